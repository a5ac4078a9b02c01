//! Cuts bands of rows and columns out of a case.

use crate::dice::Dice;
use crate::generate::Generator;
use gridway::Cell;
use gridway_judge::Case;
use std::ops::Range;

/// Up to this many places for a band are all tried; more are sampled.
const PLACES: usize = 10;

/// The rows, the columns and the layers to remove.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    rows: Range<usize>,
    cols: Range<usize>,
    layers: Range<usize>,
}

/// The cuts that are `width` wide and leave a legal size.
pub(super) fn cuts(generator: &Generator, case: &Case, width: usize, dice: &mut Dice) -> Vec<Cut> {
    let [rows, cols] = generator.sides();
    let row_bands = bands(case.rows, *rows.start(), width, dice);
    let col_bands = bands(case.cols, *cols.start(), width, dice);
    let cut = |rows: &Range<usize>, cols: &Range<usize>| Cut {
        rows: rows.clone(),
        cols: cols.clone(),
        layers: 0..0,
    };
    let layers = bands(
        case.layers(),
        *generator.problem.limits.layers.start(),
        width,
        dice,
    );
    let layer_cuts = layers.into_iter().map(|layers| Cut {
        layers,
        ..cut(&(0..0), &(0..0))
    });
    if !generator.problem.layout.square {
        let across = row_bands.iter().map(|rows| cut(rows, &(0..0)));
        let mut cuts: Vec<Cut> = across
            .chain(col_bands.iter().map(|cols| cut(&(0..0), cols)))
            .chain(layer_cuts)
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
    cuts.extend(layer_cuts);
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
    let layers = case.layers() - cut.layers.len();
    let (mut cells, mut values, mut displaced) = (Vec::new(), Vec::new(), Vec::new());
    for (line, symbols) in case.cells.chunks(case.cols).enumerate() {
        let (layer, row) = (line / case.rows, line % case.rows);
        let is_kept = !cut.rows.contains(&row) && !cut.layers.contains(&layer);
        for (col, &symbol) in symbols.iter().enumerate() {
            if is_kept && !cut.cols.contains(&col) {
                cells.push(symbol);
                values.extend(case.values.get(line * case.cols + col));
            } else if generator.is_required(symbol) {
                let (cell, layer) = (moved((row, col).into()), shift(layer, &cut.layers, layers));
                displaced.push(((layer * rows + cell.row) * cols + cell.col, symbol));
            }
        }
    }
    for (at, symbol) in displaced {
        if !generator.is_required(cells[at]) {
            cells[at] = symbol;
        }
    }
    let mut cropped = Case {
        rows,
        cols,
        cells,
        values,
        numbers: case.numbers.clone(),
        lists: case.lists.clone(),
        ..*case
    };
    cropped.move_cells(moved);
    generator.mend(&mut cropped, dice);
    cropped
}
