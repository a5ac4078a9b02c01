//! A work list that is filled without branching on the data.

/// Like a `Vec`, but [`List::push_if`] always writes, so an unpredictable test costs nothing.
#[derive(Default)]
pub(crate) struct List<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub fn push_if(&mut self, item: T, wanted: bool) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = item,
            None => {
                self.slots = grown(std::mem::take(&mut self.slots), self.len + 1);
                self.slots[self.len] = item;
            }
        }
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn drop_first(&mut self, count: usize) {
        self.slots.copy_within(count..self.len, 0);
        self.len -= count;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}

/// By value, so that the caller's length can stay in a register.
#[cold]
pub(crate) fn grown<T: Copy + Default>(mut slots: Vec<T>, len: usize) -> Vec<T> {
    slots.resize(len + len / 4 + 64, T::default());
    slots
}

/// Makes an all-zero table at least `len` long. The system maps its pages only when they are used.
#[inline]
pub(crate) fn reserve_zeroed<T: Copy + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        *table = Vec::new();
        *table = vec![T::default(); len];
    }
}
