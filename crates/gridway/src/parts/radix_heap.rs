//! A priority queue for searches whose keys never fall below the last one taken.

use crate::grid::ones;

/// Keys are read as digits of this many bits, so that under small whole costs most items go straight
/// to the bucket that they leave from.
const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;

/// Files each item by the highest digit in which its key differs from the last key taken, so an
/// item moves at most once for each digit. Of equal keys, the newest comes out first.
pub(crate) struct RadixHeap<K, T> {
    last: K,
    /// For each place of a digit, a bucket for each value. Those of place 0 hold one key each.
    buckets: Vec<Vec<(K, T)>>,
    /// For each place, a bit for each bucket that holds something.
    occupied: [u64; 64],
    /// A bit for each place that may hold something.
    places: u64,
    len: usize,
}

pub(crate) trait RadixKey: Copy + Ord + Default {
    /// The place of the highest digit that differs from `last`'s, or 0, and that digit.
    fn bucket(self, last: Self) -> (usize, usize);
}

macro_rules! radix_key {
    ($($key:ty),*) => {$(
        impl RadixKey for $key {
            #[inline(always)]
            fn bucket(self, last: Self) -> (usize, usize) {
                let place = (Self::BITS - 1 - ((self ^ last) | 1).leading_zeros()) / DIGIT_BITS;
                (place as usize, (self >> (place * DIGIT_BITS)) as usize % DIGITS)
            }
        }
    )*};
}
radix_key!(u64, u128);

impl<K: RadixKey, T> Default for RadixHeap<K, T> {
    fn default() -> Self {
        Self {
            last: K::default(),
            buckets: Vec::new(),
            occupied: [0; 64],
            places: 0,
            len: 0,
        }
    }
}

impl<K: RadixKey, T> RadixHeap<K, T> {
    pub fn clear(&mut self) {
        for place in ones(std::mem::take(&mut self.places)).map(|place| place as usize) {
            for digit in ones(std::mem::take(&mut self.occupied[place])) {
                self.buckets[place * DIGITS + digit as usize].clear();
            }
        }
        (self.last, self.len) = (K::default(), 0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, key: K, item: T) {
        self.len += 1;
        self.file(key, item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(K, T)> {
        if self.occupied[0] == 0 {
            self.spill_lowest()?;
        }
        let digit = self.occupied[0].trailing_zeros();
        let bucket = &mut self.buckets[digit as usize];
        let (key, item) = bucket.pop()?;
        self.occupied[0] ^= u64::from(bucket.is_empty()) << digit;
        (self.last, self.len) = (key, self.len - 1);
        Some((key, item))
    }

    #[inline(always)]
    fn file(&mut self, key: K, item: T) {
        debug_assert!(key >= self.last);
        let (place, digit) = key.bucket(self.last);
        self.places |= 1 << place;
        self.occupied[place % 64] |= 1 << digit;
        if self.buckets.len() <= place * DIGITS + digit {
            self.buckets.resize_with((place + 1) * DIGITS, Vec::new);
        }
        self.buckets[place * DIGITS + digit].push((key, item));
    }

    fn spill_lowest(&mut self) -> Option<()> {
        self.places &= !1;
        let place = ones(self.places).next()? as usize;
        let lowest = place * DIGITS + self.occupied[place].trailing_zeros() as usize;
        self.occupied[place] &= self.occupied[place] - 1;
        self.places ^= u64::from(self.occupied[place] == 0) << place;
        let keys = self.buckets[lowest].iter().map(|&(key, _)| key);
        let (least, most) = (keys.clone().min()?, keys.max()?);
        self.last = least;
        if least == most {
            let (_, digit) = least.bucket(least);
            self.buckets.swap(digit, lowest);
            (self.occupied[0], self.places) = (1 << digit, self.places | 1);
            return Some(());
        }
        let mut spilled = std::mem::take(&mut self.buckets[lowest]);
        for (key, item) in spilled.drain(..) {
            self.file(key, item);
        }
        self.buckets[lowest] = spilled;
        Some(())
    }
}
