//! Doors are shut until a route has been on one of their keys.
//!
//! [`Keys`] is the rule that picks keys up; [`Doors`] tells the moves what is open.

use super::{Fault, Layout, Rule, State};
use crate::rules::Lock;
use crate::search::state::Slot;
use crate::task::Task;
use crate::{Cell, Mask, Result};

/// The locks that can open, each with a bit of `opened`, and the cells of one of their parts.
struct Ring<'a> {
    locks: Vec<&'a Lock>,
    opened: Slot,
    cells: Mask,
}

pub(super) struct Keys<'a>(Ring<'a>);

pub(in crate::search) struct Doors<'a>(Ring<'a>);

pub(super) fn split<'a>(task: &Task<'a>, layout: &mut Layout) -> Result<(Keys<'a>, Doors<'a>)> {
    let (mut keys, mut doors) = (task.mask_of(&[]), task.mask_of(&[]));
    let mut locks = Vec::new();
    for lock in &task.rules.locks {
        lock.doors.add_to(&mut doors);
        if !lock.keys.is_empty() && !lock.doors.is_empty() {
            lock.keys.add_to(&mut keys);
            locks.push(lock);
        }
    }
    let opened = layout.flags(locks.len())?;
    let ring = |cells| Ring {
        locks: locks.clone(),
        opened,
        cells,
    };
    Ok((Keys(ring(keys)), Doors(ring(doors))))
}

impl Rule for Keys<'_> {
    fn arrive(&self, cell: Cell, _time: u32, state: &mut State) -> Result<(), Fault> {
        let ring = &self.0;
        if ring.cells.get(cell) {
            let mut opened = ring.opened.get(*state);
            for (bit, lock) in ring.locks.iter().enumerate() {
                opened |= u64::from(lock.keys.contains(cell)) << bit;
            }
            ring.opened.set(state, opened);
        }
        Ok(())
    }
}

impl Doors<'_> {
    /// Whether the door on `cell` is open, or `None` if there is no door.
    #[inline]
    pub fn is_open(&self, cell: Cell, state: State) -> Option<bool> {
        let ring = &self.0;
        ring.cells.get(cell).then(|| {
            let mut opened = crate::grid::ones(ring.opened.get(state));
            opened.any(|bit| ring.locks[bit as usize].doors.contains(cell))
        })
    }
}
