//! Many queries at once, on several threads, with the results of one.

use std::num::NonZero;
use std::sync::Mutex;

use crate::{Cell, Grid, Result, Route, Rules, Solver};

/// Small enough to share the work evenly, and large enough that taking a share costs nothing.
const SHARES_PER_THREAD: usize = 16;

impl Solver {
    /// A best route for each `(start, goal)` of `trips`, in their order, on all cores (see
    /// [`Solver::with_threads`]). Each thread has the whole memory limit.
    ///
    /// The results do not depend on the number of threads, and an error is that of the first
    /// trip to have one.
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
        self.batch(trips, |solver, &(from, to)| {
            solver.route(grid, rules, from.into(), to.into())
        })
    }

    /// Applies `work` to each item, on this solver and on fresh ones like it.
    pub(crate) fn batch<T: Sync, R: Send>(
        &mut self,
        items: &[T],
        work: impl Fn(&mut Self, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = NonZero::new(self.threads).map_or_else(cores, NonZero::get);
        let threads = threads.min(items.len());
        if threads <= 1 {
            return items.iter().map(|item| work(self, item)).collect();
        }
        let shares = items.chunks(items.len().div_ceil(threads * SHARES_PER_THREAD));
        let mut results: Vec<Result<Vec<R>>> = shares.clone().map(|_| Ok(Vec::new())).collect();
        let pending = Mutex::new(shares.zip(&mut results));
        let take_share = || pending.lock().expect("taking a share cannot panic").next();
        let drain = |solver: &mut Self| {
            while let Some((share, result)) = take_share() {
                *result = share.iter().map(|item| work(solver, item)).collect();
                if result.is_err() {
                    // Earlier shares are all under way, so the first error is still found.
                    while take_share().is_some() {}
                }
            }
        };
        let memory_limit = self.engine.effort.memory_limit;
        std::thread::scope(|scope| {
            for _ in 1..threads {
                let helper = || drain(&mut Self::new().with_memory_limit(memory_limit));
                // If the system has no more threads, those that it gave do all the work.
                if std::thread::Builder::new()
                    .spawn_scoped(scope, helper)
                    .is_err()
                {
                    break;
                }
            }
            drain(self);
        });
        let mut all = Vec::with_capacity(items.len());
        for share in results {
            all.extend(share?);
        }
        Ok(all)
    }
}
