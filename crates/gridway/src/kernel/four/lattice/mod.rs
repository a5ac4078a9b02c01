//! A bidirectional BFS that makes two moves at a time, for one-cell mazes.
//!
//! **Idea.** Only the cells of one chessboard colour are *nodes*. In a maze drawn on a lattice
//! every hop between nodes is straight, so a quarter of the cells hold the whole map. Each node
//! is a byte with one bit for each straight hop, and a table turns those bits into queue
//! entries with no branch. Bytes are built in patches, when the search comes to them.
//!
//! **Invariant.** Both sides share one queue, and in each level the first side's entries come
//! first. So the first entry to find its node taken by the other side lies on a shortest route.
//!
//! **Worst case.** Hops around a corner take a slow path. The search gives up on a map that has
//! more than a few, and leaves it to another kernel.

mod nodes;

use std::hint::select_unpredictable;

use self::nodes::{BENT, FRESH, HOPS, Nodes, STRAIGHT};
use super::conclude;
use crate::kernel::four::tiles::Way;
use crate::parts::{Effort, Outcome};
use crate::parts::{List, grown};
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Mask, Place};

/// A queue entry is a node, a bit for its side, and three for the hop back to where it came from.
const NODE_SHIFT: u32 = 4;
const SIDE: u32 = 8;
const BACK: u32 = 7;
/// The hop back from a first node: not a straight one, so that none of those is ruled out.
const NO_HOP: u32 = 4;

/// A reached node keeps only its side's half of [`FRESH`], with the hop back in bits 4 and 5.
/// But one with bent hops becomes this, with the low bits of the entry that reached it.
const BENT_REACHED: u8 = 0x20;

/// The fewest entries that are taken between two looks at the queue as a whole.
const BATCH: usize = 512;
/// One node in this many may have bent hops. The work budget counts any more.
const BENT_SHARE: usize = 16;

#[derive(Default)]
pub(crate) struct LatticeBfs {
    nodes: Nodes,
    /// For each set of straight hops, what turns a node's entry into its neighbours'.
    offsets: [[u32; 4]; 16],
    offsets_pitch: usize,
    queue: Vec<u32>,
    head: usize,
    tail: usize,
    /// Where the level of the last entry taken ends.
    level_end: usize,
    /// How many levels have been started.
    levels: usize,
    bent: usize,
    /// The ways and lengths of a route's straight runs.
    runs: List<(u8, u32)>,
    visited: usize,
}

/// Why a batch ended.
enum Stop {
    /// The entry before the head found its node taken by the other side.
    Met,
    TooBent,
    BatchDone,
}

impl LatticeBfs {
    pub fn route(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Outcome {
        let floor = task.grid.floor();
        let fits = Self::bytes(floor).is_some_and(|bytes| effort.allow(bytes).is_ok());
        let Some(ends) = task
            .single_ends(goals)
            .filter(|[start, goal]| fits && start != goal)
        else {
            return Outcome::GaveUp;
        };
        let outcome = self.search(floor, ends, effort.budget);
        effort.spend(self.visited as u64);
        conclude(outcome, path, |path| self.trace(floor, ends, path))
    }

    /// The most scratch memory that a search takes, or `None` if entries cannot name every node.
    fn bytes(floor: &Mask) -> Option<usize> {
        let count = Nodes::count(floor);
        (count < 1 << (u32::BITS - NODE_SHIFT)).then_some(2 * count)
    }

    /// Searches between two different floor cells.
    fn search(&mut self, floor: &Mask, ends: [Cell; 2], budget: u64) -> Outcome<usize> {
        self.begin(floor, ends);
        loop {
            let stop = self.take_batch(floor, budget);
            self.visited += self.head;
            match stop {
                Stop::Met => {
                    let off_node = ends.iter().filter(|&&end| !self.nodes.is_node(end)).count();
                    let hops = self.hops_to_meeting(0) + self.hops_to_meeting(1);
                    return Outcome::Found(2 * hops + off_node);
                }
                Stop::TooBent => return Outcome::GaveUp,
                Stop::BatchDone => {}
            }
            self.queue.copy_within(self.head..self.tail, 0);
            (self.level_end, self.tail) = (self.level_end - self.head, self.tail - self.head);
            self.head = 0;
            let goes_on = |side| {
                self.queue[..self.tail]
                    .iter()
                    .any(|entry| entry & SIDE == side)
            };
            if !goes_on(0) || !goes_on(SIDE) {
                return Outcome::NoRoute;
            }
        }
    }

    fn begin(&mut self, floor: &Mask, ends: [Cell; 2]) {
        self.nodes.begin(floor, ends);
        if self.offsets_pitch != self.nodes.pitch {
            self.offsets_pitch = self.nodes.pitch;
            self.offsets = std::array::from_fn(|hops| offsets(hops, self.nodes.pitch));
        }
        (self.head, self.tail, self.level_end, self.levels) = (0, 0, 0, 0);
        (self.bent, self.visited) = (0, 0);
        self.reserve(2 * Way::ALL.len());
        for (end, side) in ends.into_iter().zip([0, SIDE]) {
            if self.nodes.is_node(end) {
                self.push(end, side | NO_HOP);
                continue;
            }
            for near in Way::ALL.map(|way| way.from(end)) {
                if floor.get(near) {
                    self.push(near, side | NO_HOP);
                }
            }
        }
    }

    fn reserve(&mut self, entries: usize) {
        if self.queue.len() < self.tail + entries {
            self.queue = grown(std::mem::take(&mut self.queue), self.tail + entries);
        }
    }

    fn push(&mut self, cell: Cell, low_bits: u32) {
        self.queue[self.tail] = (self.nodes.node(cell) as u32) << NODE_SHIFT | low_bits;
        self.tail += 1;
    }

    fn take_batch(&mut self, floor: &Mask, budget: u64) -> Stop {
        let stop = self.tail.max(BATCH);
        self.reserve(HOPS.len() * stop);
        while let Some(entry) = self.take_straight(stop) {
            let node = (entry >> NODE_SHIFT) as usize;
            match self.nodes.bytes[node] {
                0 => {
                    self.nodes.build(floor, node);
                    self.head -= 1;
                }
                BENT if self.bent as u64
                    > budget + ((self.visited + self.head) / BENT_SHARE) as u64 =>
                {
                    return Stop::TooBent;
                }
                BENT => self.take_bent(floor, entry),
                byte if (reached_by(byte) ^ entry) & SIDE != 0 => return Stop::Met,
                _ => {}
            }
        }
        Stop::BatchDone
    }

    /// The fast path. Takes the entries before `stop`, or up to one whose node is unbuilt, bent
    /// or the other side's, which it returns.
    #[inline(never)]
    fn take_straight(&mut self, stop: usize) -> Option<u32> {
        const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        /// For an entry's low bits: the byte that it leaves, and the hops that do not lead back.
        const MARKS: [u8; 16] = [
            0x4E, 0x5D, 0x6B, 0x77, 0x4F, 0x4F, 0x4F, 0x4F, //
            0x8E, 0x9D, 0xAB, 0xB7, 0x8F, 0x8F, 0x8F, 0x8F,
        ];
        let (bytes, queue) = (&mut self.nodes.bytes[..], &mut self.queue[..]);
        let (mut head, mut tail, mut unusual) = (self.head, self.tail, None);
        let (mut level_end, mut levels) = (self.level_end, self.levels);
        while head < tail && head < stop {
            levels += usize::from(head == level_end);
            level_end = select_unpredictable(head == level_end, tail, level_end);
            let entry = queue[head];
            head += 1;
            let (byte, mark) = (
                &mut bytes[(entry >> NODE_SHIFT) as usize],
                MARKS[entry as usize % 16],
            );
            if *byte & mark & FRESH == 0 {
                unusual = Some(entry);
                break;
            }
            let hops = usize::from(*byte & mark & STRAIGHT);
            *byte = select_unpredictable(*byte >= FRESH, mark & !STRAIGHT, *byte);
            let next = self.offsets[hops].map(|offset| (entry & !BACK).wrapping_add(offset));
            queue[tail..][..4].copy_from_slice(&next);
            tail += usize::from(COUNTS[hops]);
        }
        (self.head, self.tail, self.level_end, self.levels) = (head, tail, level_end, levels);
        unusual
    }

    #[cold]
    fn take_bent(&mut self, floor: &Mask, entry: u32) {
        let node = (entry >> NODE_SHIFT) as usize;
        self.nodes.bytes[node] = BENT_REACHED | (entry & (SIDE | BACK)) as u8;
        self.bent += 1;
        let cell = self.nodes.cell(node);
        for (hop, &(down, right)) in HOPS.iter().enumerate() {
            if moves_of(floor, cell, hop).is_some() {
                self.push(cell.shifted(down, right), entry & SIDE | hop as u32 ^ 1);
            }
        }
    }

    /// If the first side made the meeting, the second had yet to begin that level.
    fn hops_to_meeting(&self, side: usize) -> usize {
        let by_first = self.queue[self.head - 1] & SIDE == 0;
        self.levels - 1 - usize::from(by_first && side == 1)
    }

    /// Writes the route that was found, from the first end to the second.
    fn trace(&mut self, floor: &Mask, ends: [Cell; 2], path: &mut Path) {
        let entry = self.queue[self.head - 1];
        let node = (entry >> NODE_SHIFT) as usize;
        let mut backs = [entry, reached_by(self.nodes.bytes[node])].map(|entry| entry & BACK);
        backs.rotate_left(usize::from(entry & SIDE != 0));
        path.begin(self.nodes.cell(node));
        for side in 0..2 {
            self.collect_runs(floor, node, backs[side] as u8, self.hops_to_meeting(side));
            for &(way, moves) in self.runs.items() {
                let (down, right) = Way::ALL[usize::from(way % 4)].offset();
                path.push(down, right, moves);
            }
            if path.end() != ends[side] {
                path.move_to(ends[side]);
            }
            if side == 0 {
                path.reverse();
            }
        }
    }

    /// Follows the hops back from `node`, with no branch on whether the route turns.
    fn collect_runs(&mut self, floor: &Mask, mut node: usize, mut back: u8, hops: usize) {
        let steps = Way::ALL.map(|way| way.next(0, self.nodes.pitch));
        let mut moves = 0;
        self.runs.clear();
        for _ in 0..hops {
            let hop = back;
            if let Some(&step) = steps.get(usize::from(hop)) {
                (node, moves) = (node.wrapping_add(step), moves + 2);
            } else {
                let cell = self.nodes.cell(node);
                let ways = moves_of(floor, cell, hop.into()).expect("the search made this hop");
                ways.into_iter()
                    .for_each(|way| self.runs.push_if((way as u8, 1), true));
                node = self.nodes.node(ways[1].from(ways[0].from(cell)));
            }
            back = (reached_by(self.nodes.bytes[node]) & BACK) as u8;
            self.runs.push_if((hop, moves), (back != hop) & (moves > 0));
            moves = select_unpredictable(back == hop, moves, 0);
        }
        self.runs.push_if((back, moves), moves > 0);
    }
}

fn offsets(hops: usize, pitch: usize) -> [u32; 4] {
    let mut offsets = [0; 4];
    let ways = Way::ALL
        .into_iter()
        .filter(|&way| hops >> way as usize & 1 != 0);
    for (offset, way) in offsets.iter_mut().zip(ways) {
        *offset = (way.next(0, pitch) as u32) << NODE_SHIFT | way.back() as u32;
    }
    offsets
}

/// The low bits of the entry that reached a node.
#[inline(always)]
fn reached_by(byte: u8) -> u32 {
    u32::from(if byte & FRESH == 0 {
        byte % 16
    } else {
        byte >> 4 & !4
    })
}

/// Two moves over the floor that make up the hop from `cell`.
fn moves_of(floor: &Mask, cell: Cell, hop: usize) -> Option<[Way; 2]> {
    let (down, right) = HOPS[hop];
    let along = Way::ALL.into_iter().find(|way| way.offset().0 * down > 0);
    let across = Way::ALL.into_iter().find(|way| way.offset().1 * right > 0);
    let (one, other) = (along.or(across)?, across.or(along)?);
    let is_open =
        |ways: &[Way; 2]| floor.get(ways[0].from(cell)) && floor.get(cell.shifted(down, right));
    [[one, other], [other, one]].into_iter().find(is_open)
}
