//! Many queries at once, on several threads, with the results of one.

use super::Solver;
use crate::pool::Pool;
use crate::{Cell, Grid, Result, Route, Rules};

impl Solver {
    /// A best route for each `(start, goal)` of `trips`, in their order, on all cores (see
    /// [`Solver::with_threads`]). Each thread has the whole memory limit.
    ///
    /// The results do not depend on the number of threads, and an error is that of the first
    /// trip to have one. Trips that all share their start, or their goal, are answered by one field
    /// where that is quicker, so a tie may go to another route than it would alone.
    ///
    /// ```
    /// use gridway::{Grid, Rules, Solver};
    ///
    /// let grid = Grid::from_text("..#.", "#")?;
    /// let trips = [((0, 0), (0, 1)), ((0, 0), (0, 3))];
    /// let routes = Solver::new().routes(&grid, &Rules::new(), &trips)?;
    /// assert!(routes[0].is_some() && routes[1].is_none());
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn routes<C: Into<Cell> + Copy + Sync>(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        trips: &[(C, C)],
    ) -> Result<Vec<Option<Route>>> {
        let trip = |index: usize| (trips[index].0.into(), trips[index].1.into());
        let fan = self.fan(grid, rules, trips.len(), trip);
        self.share_out(trips.len(), |solver, index| {
            let (from, to) = trip(index);
            let known = fan.route(grid, index, (from, to));
            known.map_or_else(|| solver.route(grid, rules, from, to), Ok)
        })
    }

    /// Applies `work` to each item, on this solver and on fresh ones like it.
    pub(crate) fn batch<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Self, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.share_out(items.len(), |solver, index| work(solver, &items[index]))
    }

    fn share_out<R: Send>(
        &mut self,
        count: usize,
        work: impl Fn(&mut Self, usize) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let memory_limit = self.engine.effort.memory_limit;
        let fresh = || Self::new().with_memory_limit(memory_limit);
        Pool::new(count, self.threads).run((self, fresh), work, || false)
    }
}
