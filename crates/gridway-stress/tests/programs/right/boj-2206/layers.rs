fn main() {
    let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let rows: Vec<&[u8]> = lines[1..].iter().map(String::as_bytes).collect();
    let goal = (rows.len() - 1, rows[0].len() - 1);
    let mut fewest_broken = vec![vec![2; goal.1 + 1]; goal.0 + 1];
    let mut layer = vec![(0usize, 0usize, 0)];
    let mut length = 1;
    while !layer.is_empty() && layer.iter().all(|&(row, col, _)| (row, col) != goal) {
        for (row, col, broken) in std::mem::take(&mut layer) {
            let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
            for (row, col) in [(up, col), (row, left), (row + 1, col), (row, col + 1)] {
                let Some(cell) = rows.get(row).and_then(|cells| cells.get(col)) else {
                    continue;
                };
                let broken = broken + cell - b'0';
                if broken < fewest_broken[row][col] {
                    fewest_broken[row][col] = broken;
                    layer.push((row, col, broken));
                }
            }
        }
        length += 1;
    }
    println!("{}", if layer.is_empty() { -1 } else { length });
}
