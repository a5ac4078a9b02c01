//! Each thread's scratch memory, which it keeps from call to call.

use std::cell::Cell;

use gridway::{Field, Route, Solver};

/// A solver, and a route and a field for it to write on.
pub struct Worker {
    pub solver: Solver,
    pub draft: Route,
    pub field: Field,
    memory_limit: usize,
}

impl Worker {
    pub fn new(memory_limit: usize) -> Self {
        Self {
            solver: Solver::new().with_memory_limit(memory_limit),
            draft: Route::default(),
            field: Field::default(),
            memory_limit,
        }
    }
}

thread_local! {
    /// Empty while the worker is in use, so a call from a signal handler gets one of its own.
    static IDLE: Cell<Option<Box<Worker>>> = const { Cell::new(None) };
}

/// Lends this thread's worker to `work`.
pub fn with_worker<T>(memory_limit: usize, work: impl FnOnce(&mut Worker) -> T) -> T {
    let idle = IDLE
        .take()
        .filter(|worker| worker.memory_limit == memory_limit);
    let mut worker = idle.unwrap_or_else(|| Box::new(Worker::new(memory_limit)));
    let result = work(&mut worker);
    IDLE.set(Some(worker));
    result
}
