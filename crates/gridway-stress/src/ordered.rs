//! A parallel search whose result is that of the same search on one thread.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The index of the first item for which `attempt` gives something, and what it gave.
///
/// Every earlier item is attempted in full, and a few later ones may be. An attempt gets a
/// function that says when an earlier item has won, and may then give up.
pub(crate) fn first<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    attempt: impl Fn(I, &dyn Fn() -> bool) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let items = Mutex::new(items.fuse().enumerate());
    let winner = AtomicUsize::new(usize::MAX);
    let best = Mutex::new(None);
    let next = || {
        let mut items = items.lock().unwrap_or_else(PoisonError::into_inner);
        (winner.load(Relaxed) == usize::MAX).then(|| items.next())?
    };
    let work = || {
        while let Some((index, item)) = next() {
            if let Some(found) = attempt(item, &|| winner.load(Relaxed) < index) {
                let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
                if index < winner.fetch_min(index, Relaxed) {
                    *best = Some((index, found));
                }
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    best.into_inner().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::AtomicBool;

    #[test]
    fn a_slow_early_find_beats_a_quick_late_one() {
        let late_found = AtomicBool::new(false);
        let found = first(0..100, 4, |index, _| {
            while index == 3 && !late_found.load(Relaxed) {
                std::thread::yield_now();
            }
            late_found.fetch_or(index == 50, Relaxed);
            [3, 50].contains(&index).then_some(index * 2)
        });
        assert_eq!(found, Some((3, 6)));
    }

    #[test]
    fn without_a_find_every_index_is_attempted_once() {
        let sum = AtomicUsize::new(0);
        let found = first(0..100, 3, |index, _| {
            sum.fetch_add(index, Relaxed);
            None::<()>
        });
        assert_eq!((found, sum.into_inner()), (None, 4950));
    }
}
