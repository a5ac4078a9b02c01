// WRONG on purpose: 0 to 30 jumps need 31 layers.
use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();
    let (jumps, width, height) = (numbers[0], numbers[1], numbers[2]);
    let mut seen = vec![[false; 30]; (width * height) as usize];
    let mut todo = VecDeque::from([(0, 0, jumps, 0)]);
    while let Some((x, y, left, moves)) = todo.pop_front() {
        if (x, y) == (height - 1, width - 1) {
            return println!("{moves}");
        }
        for (dx, dy) in (-2..=2i32).flat_map(|dx| (-2..=2i32).map(move |dy| (dx, dy))) {
            let left = match dx * dx + dy * dy {
                1 => left,
                5 if left > 0 => left - 1,
                _ => continue,
            };
            let (x, y) = (x + dx, y + dy);
            if (0..height).contains(&x) && (0..width).contains(&y) {
                let at = (x * width + y) as usize;
                if numbers[3 + at] == 0 && !std::mem::replace(&mut seen[at][left as usize], true) {
                    todo.push_back((x, y, left, moves + 1));
                }
            }
        }
    }
    println!("-1");
}
