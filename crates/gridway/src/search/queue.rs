//! Priority queues for searches whose keys never fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) trait Queue<K>: Default {
    fn clear(&mut self);
    fn push(&mut self, key: K, item: u32);
    fn pop(&mut self) -> Option<(K, u32)>;
}

impl<K: Ord> Queue<K> for BinaryHeap<(Reverse<K>, u32)> {
    fn clear(&mut self) {
        self.clear();
    }

    fn push(&mut self, key: K, item: u32) {
        self.push((Reverse(key), item));
    }

    fn pop(&mut self) -> Option<(K, u32)> {
        self.pop().map(|(Reverse(key), item)| (key, item))
    }
}

/// Files each item by the highest bit in which its key differs from the last key taken, so an
/// item moves at most once for each bit. Of equal keys, the newest comes out first.
#[derive(Default)]
pub(crate) struct RadixHeap<K> {
    last: K,
    /// Bucket 0 holds the keys equal to `last`.
    buckets: Vec<Vec<(K, u32)>>,
}

pub(crate) trait RadixKey: Copy + Ord + Default {
    const BITS: usize;
    /// The position of the highest differing bit, counted from 1; 0 for equal keys.
    fn bucket(self, last: Self) -> usize;
}

macro_rules! radix_key {
    ($($integer:ty),*) => {$(
        impl RadixKey for $integer {
            const BITS: usize = <$integer>::BITS as usize;

            #[inline]
            fn bucket(self, last: Self) -> usize {
                (<$integer>::BITS - (self ^ last).leading_zeros()) as usize
            }
        }
    )*};
}
radix_key!(u64, u128);

impl<K: RadixKey> Queue<K> for RadixHeap<K> {
    /// Also readies a new heap for use.
    fn clear(&mut self) {
        self.last = K::default();
        self.buckets.resize_with(K::BITS + 1, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn push(&mut self, key: K, item: u32) {
        debug_assert!(key >= self.last);
        self.buckets[key.bucket(self.last)].push((key, item));
    }

    #[inline]
    fn pop(&mut self) -> Option<(K, u32)> {
        if self.buckets[0].is_empty() {
            let lowest = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
            let (below, rest) = self.buckets.split_at_mut(lowest);
            self.last = rest[0].iter().map(|&(key, _)| key).min()?;
            for (key, item) in rest[0].drain(..) {
                below[key.bucket(self.last)].push((key, item));
            }
        }
        self.buckets[0].pop()
    }
}
