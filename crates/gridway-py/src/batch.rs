//! Runs many searches on several threads, with the results of one, and stops for Ctrl-C.
//!
//! Python runs signal handlers only on a thread that it knows, so the calling thread looks for
//! signals between its searches, and while it waits for the others.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::error::Result;
use crate::values::size;
use crate::worker::{Worker, with_worker};

/// The most threads that a batch starts, however many are asked for.
const MAX_THREADS: usize = 256;
/// Small enough to share the work evenly, and large enough that taking a share costs nothing.
const SHARES_PER_THREAD: usize = 64;
/// Each look for signals takes the GIL, which can mean a wait of 5 ms.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// How to run a batch.
pub struct Batch {
    /// What an error calls one of the items.
    pub noun: &'static str,
    pub count: usize,
    pub threads: Threads,
    pub memory_limit: usize,
}

/// The argument `threads`, where 0 stands for one on each core.
#[derive(Clone, Copy)]
pub struct Threads(pub usize);

impl FromPyObject<'_, '_> for Threads {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(size("threads", &value)?))
    }
}

/// The first item of a share, and its results or its first error.
type Share<T> = (usize, gridway_io::Result<Vec<T>>);

impl Batch {
    /// The result of `work` for each item, or the error of the first to have one.
    /// Call it without the GIL.
    pub fn run<T: Send>(
        &self,
        work: impl Fn(&mut Worker, usize) -> gridway_io::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = NonZero::new(self.threads.0).map_or_else(cores, NonZero::get);
        let threads = threads.min(self.count).clamp(1, MAX_THREADS);
        let queue = Queue::new(self.count, threads);
        let mut signals = Signals::new();
        let mut shares = thread::scope(|scope| {
            let (done, helped) = mpsc::channel();
            for _ in 1..threads {
                let (done, queue, work) = (done.clone(), &queue, &work);
                let help = move || done.send(self.drain(queue, work, || ()));
                // If the system has no more threads, those that it gave do all the work.
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            drop(done);
            let mut watch = || queue.interrupt_if(signals.arrived());
            let mut shares = self.drain(&queue, &work, &mut watch);
            loop {
                match helped.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(more) => shares.extend(more),
                    Err(RecvTimeoutError::Timeout) => watch(),
                    Err(RecvTimeoutError::Disconnected) => return shares,
                }
            }
        });
        signals.finish()?;
        shares.sort_unstable_by_key(|share| share.0);
        let mut results = Vec::with_capacity(self.count);
        for (_, share) in shares {
            results.extend(share?);
        }
        Ok(results)
    }

    /// Works on shares until none is left, and calls `watch` before each item.
    fn drain<T>(
        &self,
        queue: &Queue,
        work: &impl Fn(&mut Worker, usize) -> gridway_io::Result<T>,
        mut watch: impl FnMut(),
    ) -> Vec<Share<T>> {
        with_worker(self.memory_limit, |worker| {
            let mut run = |items: Range<usize>| {
                let mut results = Vec::with_capacity(items.len());
                for item in items {
                    watch();
                    if queue.interrupted.load(Relaxed) {
                        break;
                    }
                    results.push(work(worker, item).map_err(|error| {
                        // Earlier shares are all under way, so the first error is still found.
                        queue.close();
                        error.in_file(format_args!("{} {item}", self.noun))
                    })?);
                }
                Ok(results)
            };
            let shares = std::iter::from_fn(|| queue.take());
            shares.map(|items| (items.start, run(items))).collect()
        })
    }
}

/// Hands out the items in shares, in order.
struct Queue {
    count: usize,
    share: usize,
    next: AtomicUsize,
    interrupted: AtomicBool,
}

impl Queue {
    fn new(count: usize, threads: usize) -> Self {
        Self {
            count,
            share: count.div_ceil(threads * SHARES_PER_THREAD),
            next: AtomicUsize::new(0),
            interrupted: AtomicBool::new(false),
        }
    }

    fn take(&self) -> Option<Range<usize>> {
        let first = self.next.fetch_add(self.share, Relaxed);
        (first < self.count).then(|| first..self.count.min(first + self.share))
    }

    fn close(&self) {
        self.next.store(self.count, Relaxed);
    }

    fn interrupt_if(&self, wanted: bool) {
        if wanted {
            self.close();
            self.interrupted.store(true, Relaxed);
        }
    }
}

/// Lets Python's signal handlers run now and then during work without the GIL.
pub struct Signals {
    checked: Instant,
    raised: Option<PyErr>,
}

impl Signals {
    pub fn new() -> Self {
        Self {
            checked: Instant::now(),
            raised: None,
        }
    }

    /// Whether a handler has raised an exception, as that of Ctrl-C does.
    pub fn arrived(&mut self) -> bool {
        if self.raised.is_none() && self.checked.elapsed() >= SIGNAL_INTERVAL {
            self.raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            self.checked = Instant::now();
        }
        self.raised.is_some()
    }

    /// Passes that exception on.
    pub fn finish(self) -> PyResult<()> {
        self.raised.map_or(Ok(()), Err)
    }
}
