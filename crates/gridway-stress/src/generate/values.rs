//! Draws and mends the numbers in the cells of a wide range.

use gridway_judge::{Case, Entry};

use super::Generator;
use crate::dice::Dice;

/// The least and the greatest number that a symbol's cells may hold in this case.
fn bounds(entry: &Entry, case: &Case) -> (i64, i64) {
    let (least, most) = entry.numbers.clone().map_or((0, 0), |all| all.into_inner());
    let cap = entry.up_to.as_ref().map_or(most, |cap| cap.of(case));
    (least, cap.clamp(least, most))
}

impl Generator<'_> {
    /// Numbers of a range that is often narrow, so that they tie. The terrain's walls are high.
    pub(super) fn draw_values(&self, case: &mut Case, walls: &[bool], dice: &mut Dice) {
        let Some(entry) = self
            .problem
            .legend
            .entries
            .iter()
            .find(|entry| entry.is_wide())
        else {
            return;
        };
        let (least, most) = bounds(entry, case);
        let whole = most.abs_diff(least);
        let drawn = dice.skewed(whole);
        let width = dice.pick(&[2, 4, 9, drawn, whole, whole]).min(whole) as usize;
        let base = if dice.percent(10) {
            most - width as i64
        } else {
            least
        };
        let low = dice.pick(&[width / 2, width / 4, width]);
        let value = |&is_wall: &bool| {
            base + dice.within(if is_wall {
                width - low..=width
            } else {
                0..=low
            }) as i64
        };
        case.values = walls.iter().map(value).collect();
    }

    /// Another number for the cell `at`: near its own, or that of another cell.
    pub(super) fn edit_value(case: &mut Case, at: usize, dice: &mut Dice) {
        if !case.values.is_empty() {
            let like = if dice.percent(50) {
                at
            } else {
                dice.below(case.values.len())
            };
            case.values[at] = case.values[like] + dice.pick(&[-2, -1, 0, 1, 2]);
        }
    }

    /// Brings each number into its symbol's range. Those that must differ keep their order.
    pub(super) fn mend_values(&self, case: &mut Case) {
        if !self.problem.legend.is_wide() {
            return;
        }
        case.values.resize(case.cells.len(), 0);
        for (symbol, entry) in self.problem.legend.iter() {
            let (least, most) = bounds(entry, case);
            let mut held: Vec<usize> = (0..case.cells.len())
                .filter(|&at| case.cells[at] == symbol)
                .collect();
            let (values, step) = (&mut case.values, i64::from(entry.distinct));
            if entry.distinct {
                // Ties are broken in a scattered order, or equal numbers would become a slope.
                held.sort_by_key(|&at| {
                    (values[at], (at as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
                });
            }
            let mut floor = least;
            for (nth, &at) in (0..).zip(&held) {
                let ceiling = most - step * (held.len() as i64 - 1 - nth);
                values[at] = values[at].max(floor).min(ceiling);
                floor = if entry.distinct {
                    values[at] + 1
                } else {
                    least
                };
            }
        }
    }
}
