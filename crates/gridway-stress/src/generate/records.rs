//! Draws and mends the records of a case's lists.

use std::collections::HashSet;

use gridway::Cell;
use gridway_judge::{Case, List, ListKind, Record, Role};

use super::{Generator, Scale};
use crate::dice::Dice;

/// The part of the board that a case's records and given ends are drawn in.
pub(super) struct Area {
    pub walls: Vec<Cell>,
    /// Never empty.
    pub open: Vec<Cell>,
}

impl Generator<'_> {
    /// Where the input has no grid, the terrain's walls become the cells of a list.
    pub(super) fn draw_lists(
        &self,
        case: &mut Case,
        area: &mut Area,
        scale: Scale,
        dice: &mut Dice,
    ) {
        let paints_walls = case.cells.is_empty() && self.problem.rules.get("wall").is_some();
        if case.cells.is_empty() && !paints_walls {
            area.open.append(&mut area.walls);
        }
        dice.shuffle(&mut area.walls);
        dice.shuffle(&mut area.open);
        for list in &self.problem.layout.lists {
            let (least, most) = list.count.clone().into_inner();
            let mut count = match scale {
                Scale::Largest => most,
                _ if least > most / 10 => dice.within(least..=most),
                Scale::Tiny | Scale::Small => least + dice.below(6),
                _ => least + dice.skewed((most - least) as u64) as usize,
            };
            let mut records = Vec::new();
            if list.kind == ListKind::Cells && paints_walls {
                let record = |&cell| Record {
                    cells: [cell, Cell::new(0, 0)],
                    ..Record::default()
                };
                records.extend(area.walls.iter().take(most).map(record));
                count = if least > 1 { count } else { 0 };
            }
            let missing = count.min(most).saturating_sub(records.len());
            let cell = |nth: usize, dice: &mut Dice| match list.distinct && list.fields.len() == 2 {
                true => area.open[nth % area.open.len()],
                false => dice.pick(&area.open),
            };
            let drawn =
                (0..missing).map(|nth| self.record(list, case, |dice| cell(nth, dice), dice));
            records.extend(drawn.collect::<Vec<_>>());
            case.lists.push(records);
        }
    }

    pub(super) fn record(
        &self,
        list: &List,
        case: &Case,
        cell: impl Fn(&mut Dice) -> Cell,
        dice: &mut Dice,
    ) -> Record {
        let mut record = Record::default();
        for end in (0..2).filter(|&end| list.has_cell(end)) {
            record.cells[end] = cell(dice);
        }
        match &list.kind {
            ListKind::Cells | ListKind::Trips => {}
            ListKind::Rectangles => {
                // Only a shape that reaches a side can make a route go round it.
                let side = |index: usize, count: usize, dice: &mut Dice| {
                    dice.pick(&[0, count - 1, index, index, index])
                };
                let [near, far] = record.cells;
                let is_thin = dice.percent(50);
                let near_side = |index: usize, count: usize, dice: &mut Dice| {
                    (index + dice.skewed(20) as usize).min(count - 1)
                };
                let thin_way = dice.below(2);
                record.cells = [
                    Cell::new(
                        side(near.row, case.rows, dice),
                        side(near.col, case.cols, dice),
                    ),
                    Cell::new(
                        side(far.row, case.rows, dice),
                        side(far.col, case.cols, dice),
                    ),
                ];
                match (is_thin, thin_way) {
                    (true, 0) => {
                        record.cells[1].row = near_side(record.cells[0].row, case.rows, dice)
                    }
                    (true, _) => {
                        record.cells[1].col = near_side(record.cells[0].col, case.cols, dice)
                    }
                    _ => {}
                }
            }
            ListKind::Diamonds(range) => {
                let ([centre, _], (from, to)) = (record.cells, self.problem.fixed_ends(case));
                let gap = |end: Cell| end.row.abs_diff(centre.row) + end.col.abs_diff(centre.col);
                let room = from
                    .into_iter()
                    .chain(to)
                    .map(gap)
                    .min()
                    .unwrap_or(case.rows + case.cols);
                let most = room.saturating_sub(1) / dice.pick(&[1, 1, 4]);
                let most = dice.skewed(most as u64);
                record.numbers[0] =
                    (dice.skewed(most) as i64).max(most as i64 * i64::from(dice.percent(30)));
                record.numbers[0] = record.numbers[0].clamp(*range.start(), *range.end());
            }
            ListKind::Moves => {
                record.numbers = [case.rows, case.cols].map(|side| {
                    let most = dice.pick(&[2, 2, 3, side]).min(side);
                    dice.within(0..=2 * most) as i64 - most as i64
                });
            }
            ListKind::Keys { .. } => {
                let keys = self
                    .problem
                    .legend
                    .iter()
                    .filter(|(_, entry)| entry.role == Role::Key);
                let (present, absent): (Vec<_>, Vec<_>) = keys
                    .map(|(key, _)| key)
                    .partition(|key| case.cells.contains(key));
                let keys = if present.is_empty() || dice.percent(30) {
                    [present, absent].concat()
                } else {
                    present
                };
                record.numbers[0] = keys
                    .get(dice.below(keys.len().max(1)))
                    .map_or(0, |&key| key.into());
            }
        }
        record
    }

    /// Drops repeats where they are not allowed, and adds records to a list that is too short.
    pub(super) fn mend_lists(&self, case: &mut Case, dice: &mut Dice) {
        let (rows, cols) = (case.rows, case.cols);
        for (index, list) in self.problem.layout.lists.iter().enumerate() {
            let (mut records, mut seen) = (std::mem::take(&mut case.lists[index]), HashSet::new());
            let mut is_new = |record: &Record| !list.distinct || seen.insert(*record);
            records.retain(&mut is_new);
            let anywhere = |dice: &mut Dice| Cell::new(dice.below(rows), dice.below(cols));
            let more = (0..8 * list.count.start()).map(|_| self.record(list, case, anywhere, dice));
            let missing = list.count.start().saturating_sub(records.len());
            records.extend(more.filter(is_new).take(missing));
            for record in records.iter_mut().filter(|_| list.kind == ListKind::Moves) {
                let [down, right] = record.numbers;
                record.numbers = [
                    down.clamp(-(rows as i64), rows as i64),
                    right.clamp(-(cols as i64), cols as i64),
                ];
            }
            case.lists[index] = records;
        }
    }
}
