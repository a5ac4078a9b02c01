//! Cuts bands of rows and columns out of a case.

use crate::dice::Dice;
use crate::generate::Generator;
use gridway::Cell;
use gridway_judge::Case;
use std::ops::Range;

/// Up to this many places for a band are all tried; more are sampled.
const PLACES: usize = 10;

/// The rows and the columns to remove.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    rows: Range<usize>,
    cols: Range<usize>,
}

/// The cuts that are `width` wide and leave a legal size.
pub(super) fn cuts(generator: &Generator, case: &Case, width: usize, dice: &mut Dice) -> Vec<Cut> {
    let [rows, cols] = generator.sides();
    let row_bands = bands(case.rows, *rows.start(), width, dice);
    let col_bands = bands(case.cols, *cols.start(), width, dice);
    let cut = |rows: &Range<usize>, cols: &Range<usize>| Cut {
        rows: rows.clone(),
        cols: cols.clone(),
    };
    if !generator.problem.layout.square {
        let across = row_bands.iter().map(|rows| cut(rows, &(0..0)));
        let mut cuts: Vec<Cut> = across
            .chain(col_bands.iter().map(|cols| cut(&(0..0), cols)))
            .collect();
        dice.shuffle(&mut cuts);
        return cuts;
    }
    let pairs = row_bands
        .iter()
        .flat_map(|rows| col_bands.iter().map(move |cols| cut(rows, cols)));
    let mut cuts: Vec<Cut> = pairs.collect();
    dice.shuffle(&mut cuts);
    cuts.truncate(if width == 1 { 4 * PLACES } else { PLACES });
    cuts
}

fn bands(side: usize, least: usize, width: usize, dice: &mut Dice) -> Vec<Range<usize>> {
    if side < least + width {
        return Vec::new();
    }
    let last = side - width;
    let mut starts: Vec<usize> = (1..last).step_by(width.div_ceil(2)).collect();
    dice.shuffle(&mut starts);
    starts.truncate(PLACES - 2);
    starts.extend([0, last]);
    starts
        .into_iter()
        .map(|start| start..start + width)
        .collect()
}

/// The case without the cut. Markers that were in it move to the nearest cell that is left.
pub(super) fn crop(generator: &Generator, case: &Case, cut: &Cut, dice: &mut Dice) -> Case {
    let (rows, cols) = (case.rows - cut.rows.len(), case.cols - cut.cols.len());
    let step_back = dice.percent(50);
    let shift = |index: usize, band: &Range<usize>, side: usize| match index {
        _ if band.contains(&index) => band.start.saturating_sub(step_back.into()).min(side - 1),
        _ if index >= band.end => index - band.len(),
        _ => index,
    };
    let moved = |cell: Cell| {
        Cell::from((
            shift(cell.row, &cut.rows, rows),
            shift(cell.col, &cut.cols, cols),
        ))
    };
    let (mut cells, mut displaced) = (Vec::with_capacity(rows * cols), Vec::new());
    for (row, symbols) in case.cells.chunks(case.cols).enumerate() {
        for (col, &symbol) in symbols.iter().enumerate() {
            if !cut.rows.contains(&row) && !cut.cols.contains(&col) {
                cells.push(symbol);
            } else if generator.is_required(symbol) {
                displaced.push((moved((row, col).into()), symbol));
            }
        }
    }
    for (cell, symbol) in displaced {
        let target = &mut cells[cell.row * cols + cell.col];
        if !generator.is_required(*target) {
            *target = symbol;
        }
    }
    let mut cropped = Case {
        rows,
        cols,
        cells,
        numbers: case.numbers.clone(),
        from: case.from.map(moved),
        to: case.to.map(moved),
    };
    generator.mend(&mut cropped, dice);
    cropped
}
