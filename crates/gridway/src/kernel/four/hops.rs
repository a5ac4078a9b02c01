//! Hops: a two-ended queue search that makes two moves at a time, for one-cell mazes.
//!
//! **Idea.** Only the cells of one chessboard colour are *nodes*. In a maze drawn on a lattice
//! every hop between nodes is straight, so a quarter of the cells hold the whole map. Each node
//! is a byte with one bit for each straight hop, and a table turns those bits into queue
//! entries with no branch. Bytes are built in patches, when the search comes to them.
//!
//! **Invariant.** One side runs at a time, and stops only between levels. So when it comes to a
//! node of the other side, that node is on the other's last level, and the route is shortest.
//!
//! **Worst case.** Hops around a corner take a slow path. The search gives up on a map that has
//! more than a few, and leaves it to the plain queue.

use std::hint::select_unpredictable;

use super::Progress;
use super::list::grown;
use super::nodes::{BENT, FRESH, HOPS, Nodes, STRAIGHT};
use super::tiles::Way;
use crate::path::Path;
use crate::{Cell, Mask};

/// A queue entry is a node, then three bits for the hop back to where it was reached from.
const BACK_BITS: u32 = 3;
/// The hop back from a first node: not a straight one, so that none of those is ruled out.
const NO_HOP: u32 = 4;

/// A reached node keeps only its side's half of [`FRESH`], with the hop back in bits 4 and 5.
const SIDES: [u8; 2] = [0x40, 0x80];
/// A reached node with bent hops is this, its side in bit 3, and the hop back.
const BENT_REACHED: u8 = 0x20;

/// About how many entries a side takes in one turn.
const TURN: usize = 512;
/// How many nodes may have bent hops, besides one in [`BENT_SHARE`].
const BENT_ALLOWANCE: usize = 32;
const BENT_SHARE: usize = 8;

#[derive(Default)]
pub(super) struct Hops {
    nodes: Nodes,
    /// For each set of straight hops, what turns a node's entry into its neighbours'.
    offsets: [[u32; 4]; 16],
    offsets_pitch: usize,
    sides: [Side; 2],
    /// Where the sides met: the side that came second, and its entry.
    meeting: (usize, u32),
    bent: usize,
    pub visited: usize,
}

#[derive(Default)]
struct Side {
    end: Cell,
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// Where the level of the last entry taken ends.
    level_end: usize,
    /// How many levels have been started.
    levels: usize,
}

impl Hops {
    /// The most scratch memory that a search takes, or `None` if entries cannot name every node.
    pub fn bytes(floor: &Mask) -> Option<usize> {
        let count = Nodes::count(floor);
        (count < 1 << (u32::BITS - BACK_BITS)).then_some(2 * count)
    }

    /// Searches between two different floor cells. With `stubborn` it never gives up.
    pub fn search(&mut self, floor: &Mask, ends: [Cell; 2], stubborn: bool) -> Progress {
        self.begin(floor, ends);
        for turn in 0.. {
            // Both sides must hold their first nodes before either goes on.
            let (side, entries) = (turn % 2, if turn < 2 { 0 } else { TURN });
            if let Some(entry) = self.take_turn(floor, side, entries) {
                self.meeting = (side, entry);
                return Progress::Found(self.moves_to_meeting(0) + self.moves_to_meeting(1));
            }
            if turn > 0 && self.sides[side].tail == 0 {
                return Progress::NoRoute;
            }
            if !stubborn && self.bent > BENT_ALLOWANCE + self.visited / BENT_SHARE {
                break;
            }
        }
        Progress::Unfinished
    }

    fn begin(&mut self, floor: &Mask, ends: [Cell; 2]) {
        self.nodes.begin(floor, ends);
        if self.offsets_pitch != self.nodes.pitch {
            self.offsets_pitch = self.nodes.pitch;
            self.offsets = std::array::from_fn(|hops| offsets(hops, self.nodes.pitch));
        }
        (self.bent, self.visited) = (0, 0);
        for (side, end) in self.sides.iter_mut().zip(ends) {
            (side.end, side.head, side.tail, side.level_end, side.levels) = (end, 0, 0, 0, 0);
            side.reserve(4);
            let near = Way::ALL.map(|way| way.from(end));
            for cell in [end].into_iter().chain(near) {
                if floor.get(cell) && self.nodes.is_node(cell) {
                    side.push(self.nodes.node(cell), NO_HOP);
                }
            }
        }
    }

    /// Takes `entries` entries and then the rest of a level. Gives the entry that met the
    /// other side, if one did.
    fn take_turn(&mut self, floor: &Mask, side: usize, entries: usize) -> Option<u32> {
        let mut met = self.take(floor, side, entries);
        if met.is_none() {
            let Side {
                head,
                tail,
                level_end,
                ..
            } = self.sides[side];
            met = self.take(floor, side, if head == 0 { tail } else { level_end });
        }
        let side = &mut self.sides[side];
        self.visited += side.head;
        side.queue.copy_within(side.head..side.tail, 0);
        (side.head, side.tail, side.level_end) = (0, side.tail - side.head, 0);
        met
    }

    /// Takes the entries before position `stop` of the queue.
    fn take(&mut self, floor: &Mask, side: usize, stop: usize) -> Option<u32> {
        let entries = stop - self.sides[side].head;
        self.sides[side].reserve(HOPS.len() * (entries + 1));
        let bytes = SIDES[side];
        while let Some(entry) =
            self.sides[side].take_straight(&mut self.nodes.bytes, &self.offsets, bytes, stop)
        {
            let node = (entry >> BACK_BITS) as usize;
            match self.nodes.bytes[node] {
                0 => {
                    self.nodes.build(floor, node);
                    self.sides[side].head -= 1;
                }
                BENT => self.take_bent(floor, side, entry),
                byte if reached_by(byte).0 != side => return Some(entry),
                _ => {}
            }
        }
        None
    }

    #[cold]
    fn take_bent(&mut self, floor: &Mask, side: usize, entry: u32) {
        let node = (entry >> BACK_BITS) as usize;
        self.nodes.bytes[node] = BENT_REACHED | (side as u8) << BACK_BITS | back_of(entry);
        self.bent += 1;
        let cell = self.nodes.cell(node);
        for (hop, &(down, right)) in HOPS.iter().enumerate() {
            let next = cell.shifted(down, right);
            if floor.get(next) && midpoint(floor, cell, hop).is_some() {
                self.sides[side].push(self.nodes.node(next), hop as u32 ^ 1);
            }
        }
    }

    fn moves_to_meeting(&self, side: usize) -> usize {
        let side = &self.sides[side];
        2 * (side.levels - 1) + usize::from(!self.nodes.is_node(side.end))
    }

    /// Writes the route that was found, from the first end to the second.
    pub fn trace(&self, floor: &Mask, path: &mut Path) {
        let (second, entry) = self.meeting;
        let node = (entry >> BACK_BITS) as usize;
        path.begin(self.nodes.cell(node));
        for (number, side) in self.sides.iter().enumerate() {
            let stored = reached_by(self.nodes.bytes[node]).1;
            let back = if number == second {
                back_of(entry)
            } else {
                stored
            };
            self.trace_side(floor, node, back.into(), side.levels - 1, path);
            if path.end() != side.end {
                path.move_to(side.end);
            }
            if number == 0 {
                path.reverse();
            }
        }
    }

    fn trace_side(
        &self,
        floor: &Mask,
        mut node: usize,
        mut back: usize,
        hops: usize,
        path: &mut Path,
    ) {
        for _ in 0..hops {
            if let Some(&way) = Way::ALL.get(back) {
                path.push(way.offset().0, way.offset().1, 2);
                node = way.next(node, self.nodes.pitch);
            } else {
                let (cell, (down, right)) = (path.end(), HOPS[back]);
                path.move_to(midpoint(floor, cell, back).expect("the search made this hop"));
                path.move_to(cell.shifted(down, right));
                node = self.nodes.node(path.end());
            }
            back = reached_by(self.nodes.bytes[node]).1.into();
        }
    }
}

impl Side {
    fn reserve(&mut self, entries: usize) {
        if self.queue.len() < self.tail + entries {
            self.queue = grown(std::mem::take(&mut self.queue), self.tail + entries);
        }
    }

    fn push(&mut self, node: usize, back: u32) {
        self.queue[self.tail] = (node as u32) << BACK_BITS | back;
        self.tail += 1;
    }

    /// The fast path. Takes entries up to `stop`, or up to one whose node is unbuilt, bent or the
    /// other side's, which it returns.
    #[inline(never)]
    fn take_straight(
        &mut self,
        bytes: &mut [u8],
        offsets: &[[u32; 4]; 16],
        side: u8,
        stop: usize,
    ) -> Option<u32> {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        const ONWARD: [u8; 8] = [14, 13, 11, 7, STRAIGHT, STRAIGHT, STRAIGHT, STRAIGHT];
        let (queue, mut unusual) = (&mut self.queue[..], None);
        let (mut head, mut tail) = (self.head, self.tail);
        let (mut level_end, mut levels) = (self.level_end, self.levels);
        while head < tail && head < stop {
            levels += usize::from(head == level_end);
            level_end = select_unpredictable(head == level_end, tail, level_end);
            let entry = queue[head];
            head += 1;
            let (byte, back) = (&mut bytes[(entry >> BACK_BITS) as usize], back_of(entry));
            if *byte & side == 0 {
                unusual = Some(entry);
                break;
            }
            let hops = usize::from(*byte & ONWARD[usize::from(back)] & STRAIGHT);
            *byte = select_unpredictable(*byte >= FRESH, side | (back & 3) << 4, *byte);
            let node = entry >> BACK_BITS << BACK_BITS;
            let next = offsets[hops].map(|offset| node.wrapping_add(offset));
            queue[tail..tail + 4].copy_from_slice(&next);
            tail += usize::from(COUNTS[hops]);
        }
        (self.head, self.tail, self.level_end, self.levels) = (head, tail, level_end, levels);
        unusual
    }
}

fn offsets(hops: usize, pitch: usize) -> [u32; 4] {
    let mut offsets = [0; 4];
    let ways = Way::ALL
        .into_iter()
        .filter(|&way| hops >> way as usize & 1 != 0);
    for (offset, way) in offsets.iter_mut().zip(ways) {
        *offset = (way.next(0, pitch) as u32) << BACK_BITS | way.back() as u32;
    }
    offsets
}

#[inline(always)]
fn back_of(entry: u32) -> u8 {
    (entry % (1 << BACK_BITS)) as u8
}

/// The side that reached a node, and the hop back from it.
#[inline(always)]
fn reached_by(byte: u8) -> (usize, u8) {
    if byte & FRESH == 0 {
        (usize::from(byte >> BACK_BITS & 1), back_of(byte.into()))
    } else {
        (usize::from(byte >> 7), byte >> 4 & 3)
    }
}

/// A floor cell that the hop from `cell` can pass over.
fn midpoint(floor: &Mask, cell: Cell, hop: usize) -> Option<Cell> {
    let (down, right) = HOPS[hop];
    let firsts = [(down.signum(), 0), (0, right.signum())].into_iter();
    firsts
        .map(|(down, right)| cell.shifted(down, right))
        .find(|&middle| middle != cell && floor.get(middle))
}
