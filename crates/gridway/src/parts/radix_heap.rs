//! A priority queue for searches whose keys never fall below the last one taken.

/// Files each item by the highest bit in which its key differs from the last key taken, so an
/// item moves at most once for each bit. Of equal keys, the newest comes out first.
pub(crate) struct RadixHeap<K, T> {
    last: K,
    /// Bucket 0 holds the keys equal to `last`.
    buckets: Vec<Vec<(K, T)>>,
    /// A bit for each bucket that may hold something.
    occupied: [u64; 5],
}

pub(crate) trait RadixKey: Copy + Ord + Default {
    /// The position of the highest differing bit, counted from 1; 0 for equal keys.
    fn bucket(self, last: Self) -> usize;
}

impl RadixKey for u64 {
    #[inline]
    fn bucket(self, last: Self) -> usize {
        (Self::BITS - (self ^ last).leading_zeros()) as usize
    }
}

impl RadixKey for u128 {
    #[inline]
    fn bucket(self, last: Self) -> usize {
        (Self::BITS - (self ^ last).leading_zeros()) as usize
    }
}

impl RadixKey for (u128, u128) {
    #[inline]
    fn bucket(self, last: Self) -> usize {
        match self.0.bucket(last.0) {
            0 => self.1.bucket(last.1),
            upper => upper + u128::BITS as usize,
        }
    }
}

impl<K: RadixKey, T> Default for RadixHeap<K, T> {
    fn default() -> Self {
        Self {
            last: K::default(),
            buckets: Vec::new(),
            occupied: [0; 5],
        }
    }
}

impl<K: RadixKey, T> RadixHeap<K, T> {
    /// Also readies a new heap for use.
    pub fn clear(&mut self) {
        (self.last, self.occupied) = Default::default();
        self.buckets.resize_with(8 * size_of::<K>() + 1, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
    }

    pub fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    #[inline]
    pub fn push(&mut self, key: K, item: T) {
        debug_assert!(key >= self.last);
        let bucket = key.bucket(self.last);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.buckets[bucket].push((key, item));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(K, T)> {
        if self.buckets[0].is_empty() {
            self.spill_lowest()?;
        }
        self.buckets[0].pop()
    }

    fn spill_lowest(&mut self) -> Option<()> {
        self.occupied[0] &= !1;
        let at = self.occupied.iter().position(|&word| word != 0)?;
        let lowest = at * 64 + self.occupied[at].trailing_zeros() as usize;
        self.occupied[at] &= self.occupied[at] - 1;
        let keys = self.buckets[lowest].iter().map(|&(key, _)| key);
        let (least, most) = (keys.clone().min()?, keys.max()?);
        self.last = least;
        if least == most {
            self.buckets.swap(0, lowest);
            return Some(());
        }
        let mut spilled = std::mem::take(&mut self.buckets[lowest]);
        for (key, item) in spilled.drain(..) {
            self.push(key, item);
        }
        self.buckets[lowest] = spilled;
        Some(())
    }
}
