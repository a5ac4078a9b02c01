//! Building and editing masks and grids.

use gridway::{Cell, Grid, Mask, MaskBuilder, Moves, Solver};

use crate::harness::{SEAMS, for_seeds, pick, scattered};

#[test]
fn every_way_to_build_a_mask_agrees() {
    for_seeds(60, |rng| {
        let (rows, cols) = (rng.usize(1..5), pick(rng, &SEAMS));
        let bytes: Vec<u8> = (0..rows * cols)
            .map(|_| pick(rng, &[0, 0, 1, 128]))
            .collect();
        let holds = |cell: Cell| bytes[cell.row * cols + cell.col] != 0;
        let all = (0..rows * cols).map(|at| Cell::new(at / cols, at % cols));
        let (held, others): (Vec<Cell>, Vec<Cell>) = all.partition(|&cell| holds(cell));

        let mut mask = Mask::from_fn(rows, cols, holds).unwrap();
        assert_eq!(
            (mask.cells().collect(), mask.count()),
            (held.clone(), held.len())
        );
        assert_eq!(Mask::from_bytes(rows, cols, &bytes).as_ref(), Ok(&mask));
        let mut builder = MaskBuilder::new(cols);
        for row in 0..rows {
            let words = builder.push_row();
            words.copy_from_slice(mask.row_words(row));
            if let Some(last) = words.get_mut(cols / 64) {
                *last |= u64::MAX << (cols % 64);
            }
        }
        assert_eq!(builder.finish().as_ref(), Ok(&mask));
        mask.invert();
        assert_eq!(mask.cells().collect::<Vec<_>>(), others);
    });
}

#[test]
fn bad_shapes_and_costs_are_refused() {
    let cases = [
        (Grid::new(0, 3), "empty"),
        (Grid::from_text("", "#"), "empty"),
        (Grid::from_text("..\n.", "#"), "row 1 has 1 cells"),
        (Grid::from_costs(2, 2, vec![1.0; 3]), "need 4 values"),
        (
            Grid::from_costs(1, 2, vec![1.0, -0.5]),
            "(0, 1) has the negative cost -0.5",
        ),
    ];
    for (result, expected) in cases {
        let got = result.unwrap_err().to_string();
        assert!(got.contains(expected), "{got:?} lacks {expected:?}");
    }
}

#[test]
fn the_next_query_sees_each_edit() {
    let mut solver = Solver::new();
    for_seeds(40, |rng| {
        let (rows, cols) = (rng.usize(2..9), pick(rng, &SEAMS[1..7]));
        let mut puzzle = scattered(rng, rows, cols);
        let mut grid = puzzle.grid();
        let costs = pick(rng, &[[1.0, 1.0], [1.0, 0.0], [7.0, 0.25]]);
        for _ in 0..12 {
            let (row, col) = (rng.usize(..rows), rng.usize(..cols));
            let is_end = [puzzle.starts[0], puzzle.goals[0]].contains(&(row, col));
            puzzle.walls[row][col] = rng.bool() && !is_end;
            puzzle.costs[row][col] = pick(rng, &costs);
            puzzle.moves = pick(rng, &[Moves::Four, Moves::Eight]);
            grid.set_wall((row, col), puzzle.walls[row][col]).unwrap();
            grid.set_cost((row, col), puzzle.costs[row][col]).unwrap();
            assert_eq!(grid, puzzle.grid());
            puzzle.assert_solved_on(&grid, &mut solver);
        }
    });
}
