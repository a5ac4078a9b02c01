//! A parallel search whose result is that of the same search on one thread.

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The index of the first item for which `attempt` gives something, and what it gave.
///
/// Every earlier item is attempted in full, and a few later ones may be. An attempt gets a
/// function that says when an earlier item has won, and may then give up.
pub(crate) fn first<I: Send, T: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: usize,
    attempt: impl Fn(I, &dyn Fn() -> bool) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let winner = AtomicUsize::new(usize::MAX);
    let mut items = items.enumerate();
    let open = std::iter::from_fn(|| (winner.load(Relaxed) == usize::MAX).then(|| items.next())?);
    let try_item = |(index, item)| {
        let found = attempt(item, &|| winner.load(Relaxed) < index)?;
        winner.fetch_min(index, Relaxed);
        Some((index, found))
    };
    match ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| {
            let finds = open.par_bridge().filter_map(try_item);
            finds.min_by_key(|(index, _)| *index)
        }),
        Err(_) => open.filter_map(try_item).next(),
    }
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
