//! Costs between many cells, each in the way that is quickest for the index and the rules.

use super::Prepared;
use crate::index::hubs::Hubs;
use crate::index::subgoals::Subgoals;
use crate::index::sweep::Sight;
use crate::parts::Elbow;
use crate::{Cell, Result, Rules, Solver, Sources};

/// From this many goals on, a field from each start is less work than a search for each pair.
const GOALS_FOR_A_FIELD: usize = 100;
/// A generous guess at one cell's merged label.
const BYTES_A_LABEL: usize = 2048;

type Table = Vec<Vec<Option<f64>>>;

impl Prepared {
    /// The cost from each of `starts` (a row) to each of `goals` (a column), as
    /// [`Prepared::cost`] gives it. With hubs and plain rules, an entry takes a small part of the
    /// time of a query.
    ///
    /// # Errors
    /// As for a query, or the table is past the solver's memory limit.
    ///
    /// ```
    /// use gridway::{Grid, Moves, Prepared, Solver};
    ///
    /// let map = Prepared::new(Grid::from_text("...#.", "#")?, Moves::Four)?;
    /// let table = map.table(&mut Solver::new(), &map.rules(), &[(0, 0)], &[(0, 2), (0, 4)])?;
    /// assert_eq!(table, [[Some(2.0), None]]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn table<C: Into<Cell> + Copy>(
        &self,
        solver: &mut Solver,
        rules: &Rules,
        starts: &[C],
        goals: &[C],
    ) -> Result<Vec<Vec<Option<f64>>>> {
        let row_bytes = goals.len().saturating_mul(size_of::<Option<f64>>());
        let label_bytes = goals.len().saturating_mul(BYTES_A_LABEL);
        solver.allow(
            starts
                .len()
                .saturating_mul(row_bytes)
                .saturating_add(label_bytes),
        )?;
        let [starts, goals] = [starts, goals].map(|cells| cells.iter().map(|&cell| cell.into()));
        let (starts, goals): (Vec<Cell>, Vec<Cell>) = (starts.collect(), goals.collect());
        // A cell that is no floor is left to a query, which words the error.
        let on_floor = starts
            .iter()
            .chain(&goals)
            .all(|&cell| !self.grid.is_wall(cell));
        let is_plain = on_floor && *rules == self.rules();
        match &self.index.network {
            Some((subgoals, hubs)) if is_plain => {
                Ok(self.table_by_hubs(subgoals, hubs, &starts, &goals))
            }
            _ if is_plain && goals.len() >= GOALS_FOR_A_FIELD => {
                self.table_by_fields(solver, &starts, &goals)
            }
            _ => solver.batch(&starts, |solver, &start| {
                goals
                    .iter()
                    .map(|&goal| self.cost(solver, rules, start, goal))
                    .collect()
            }),
        }
    }

    fn table_by_hubs(
        &self,
        subgoals: &Subgoals,
        hubs: &Hubs,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Table {
        let (mut sight, mut by_hub, lengths) = (Sight::default(), Vec::new(), subgoals.lengths());
        let mut label = |cell: Cell, by_hub: &mut Vec<u64>| {
            sight.look(subgoals, self.grid.floor(), cell.into());
            sight.gates.append(&mut sight.dead_ends);
            hubs.merge(subgoals.measured(cell.into(), &sight.gates), by_hub)
        };
        let goal_labels: Vec<_> = goals.iter().map(|&goal| label(goal, &mut by_hub)).collect();
        let row = |&start: &Cell| {
            let by_subgoals = hubs.lengths(&label(start, &mut by_hub), &goal_labels, &mut by_hub);
            let costs = goals.iter().zip(by_subgoals).map(|(&goal, length)| {
                let (start, goal) = (start.into(), goal.into());
                let least = Some(lengths.between(start, goal));
                let is_direct = || Elbow::new(start, goal, subgoals.diagonals).is_clear(&self.grid);
                let length = if length != least && is_direct() {
                    least
                } else {
                    length
                };
                length.map(|length| lengths.cost(length))
            });
            costs.collect()
        };
        starts.iter().map(row).collect()
    }

    fn table_by_fields(
        &self,
        solver: &mut Solver,
        starts: &[Cell],
        goals: &[Cell],
    ) -> Result<Table> {
        solver.batch(starts, |solver, &start| {
            let field = solver.field(&self.grid, &self.rules(), &Sources::new(start))?;
            Ok(goals.iter().map(|&goal| field.cost(goal)).collect())
        })
    }
}
