//! The one pool of threads: it runs numbered items, with the results of a single thread.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// The most threads that are started, however many are asked for.
const MOST_THREADS: usize = 256;
/// Small enough to share the work evenly, and large enough that taking a share costs nothing.
const SHARES_PER_THREAD: usize = 64;
/// How often the calling thread looks for an interruption while it waits for the others.
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

/// For the project's fronts: runs the items `0..count`. None of it is promised.
#[doc(hidden)]
pub struct Pool {
    count: usize,
    threads: usize,
    next: AtomicUsize,
    interrupted: AtomicBool,
}

/// The first item of a share, and its results or its first error.
type Share<T, E> = (usize, Result<Vec<T>, E>);

impl Pool {
    /// 0 threads stands for one on each core.
    pub fn new(count: usize, threads: usize) -> Self {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = NonZero::new(threads).map_or_else(cores, NonZero::get);
        Self {
            count,
            threads: threads.min(count).clamp(1, MOST_THREADS),
            next: AtomicUsize::new(0),
            interrupted: AtomicBool::new(false),
        }
    }

    /// The result of `work` for each item, or the error of the first to have one.
    ///
    /// The calling thread works with `own`, and each other with a `fresh` state. The calling
    /// thread also asks `is_interrupted` now and then. Once that holds, results are missing.
    pub fn run<W, T: Send, E: Send>(
        self,
        (own, fresh): (&mut W, impl Fn() -> W + Sync),
        work: impl Fn(&mut W, usize) -> Result<T, E> + Sync,
        mut is_interrupted: impl FnMut() -> bool,
    ) -> Result<Vec<T>, E> {
        let mut watch = || {
            if is_interrupted() {
                self.close();
                self.interrupted.store(true, Relaxed);
            }
        };
        if self.threads == 1 {
            return self.run_share(0..self.count, own, &work, &mut watch);
        }
        let mut shares = thread::scope(|scope| {
            let (done, helped) = mpsc::channel();
            for _ in 1..self.threads {
                let (done, pool, fresh, work) = (done.clone(), &self, &fresh, &work);
                let help = move || {
                    done.send(pool.drain(&mut fresh(), work, &mut || ()))
                        .is_ok()
                };
                // If the system has no more threads, those that it gave do all the work.
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            drop(done);
            let mut shares = self.drain(own, &work, &mut watch);
            loop {
                match helped.recv_timeout(WATCH_INTERVAL) {
                    Ok(more) => shares.extend(more),
                    Err(RecvTimeoutError::Timeout) => watch(),
                    Err(RecvTimeoutError::Disconnected) => return shares,
                }
            }
        });
        shares.sort_unstable_by_key(|share| share.0);
        let mut results = Vec::with_capacity(self.count);
        for (_, share) in shares {
            results.extend(share?);
        }
        Ok(results)
    }

    /// Works on shares, in their order, until none is left.
    fn drain<W, T, E>(
        &self,
        state: &mut W,
        work: &impl Fn(&mut W, usize) -> Result<T, E>,
        watch: &mut impl FnMut(),
    ) -> Vec<Share<T, E>> {
        let size = self.count.div_ceil(self.threads * SHARES_PER_THREAD);
        let take = || Some(self.next.fetch_add(size, Relaxed)).filter(|&first| first < self.count);
        let run = |first| {
            let items = first..self.count.min(first + size);
            (first, self.run_share(items, state, work, watch))
        };
        std::iter::from_fn(take).map(run).collect()
    }

    fn run_share<W, T, E>(
        &self,
        items: Range<usize>,
        state: &mut W,
        work: &impl Fn(&mut W, usize) -> Result<T, E>,
        watch: &mut impl FnMut(),
    ) -> Result<Vec<T>, E> {
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            watch();
            if self.interrupted.load(Relaxed) {
                break;
            }
            // Earlier shares are all under way, so the first error is still found.
            results.push(work(state, item).inspect_err(|_| self.close())?);
        }
        Ok(results)
    }

    fn close(&self) {
        self.next.store(self.count, Relaxed);
    }
}
