//! A* cell by cell on a ring of buckets, for maps so cluttered that jumps are short.
//!
//! Idea: a bucket holds the cells whose estimates are nearly equal, first in first out, and they
//! are handled in batches with no branch that depends on the map.
//!
//! Invariant: estimates never fall along a route, so once a bucket is used up, every cell with a
//! lower estimate has its true length. Within a bucket a cell may be improved and queued again.
//!
//! Worst case: every floor cell is visited, some of them a few times.

use super::{BUCKET_BITS, Query, Tally};
use crate::parts::{BEGINS, DIRECTIONS, Labels, Point, jump_successors};

/// One move raises an estimate by at most two diagonals, which is half of this ring.
const RING: usize = 32;
/// A move is one byte: five bits for its place in the batch, and three for its direction.
const BATCH: usize = 32;
const MOVES: usize = BATCH * DIRECTIONS.len();
/// A bucket sheds the cells that are done with once there are this many.
const SPENT_CELLS: usize = 1024;

/// For each set of directions, its members as bytes and their count.
static MEMBERS: [(u64, usize); 256] = {
    let mut members = [(0, 0); 256];
    let mut set = 1usize;
    while set < members.len() {
        let (rest, count) = members[set & (set - 1)];
        members[set] = (rest << 8 | set.trailing_zeros() as u64, count + 1);
        set += 1;
    }
    members
};

#[derive(Default)]
pub(super) struct AStar {
    ring: Vec<Vec<Point>>,
}

/// Cells with the lengths of the routes to them, on their way from one bucket to others.
struct Batch {
    cells: [(Point, u64); BATCH],
    moves: [u8; MOVES + DIRECTIONS.len()],
    improved: [(Point, u64); MOVES],
}

impl AStar {
    pub fn search(&mut self, query: &Query, labels: &mut Labels) -> Tally {
        self.ring.resize_with(RING, Vec::new);
        self.ring.iter_mut().for_each(Vec::clear);
        let mut batch = Batch {
            cells: [Default::default(); BATCH],
            moves: [0; MOVES + DIRECTIONS.len()],
            improved: [Default::default(); MOVES],
        };
        labels.improve(query.start, 0, BEGINS);
        let mut level = query.level(query.start, 0);
        self.ring[level as usize % RING].push(query.start);
        let (mut work, mut last_busy) = (0, level);
        while level < last_busy + RING as u64 && level << BUCKET_BITS < labels.get(query.goal).0 {
            let bucket = level as usize % RING;
            if !self.ring[bucket].is_empty() {
                work += self.use_up(bucket, &mut batch, query, labels);
                last_busy = level;
            }
            level += 1;
        }
        Tally {
            work,
            ceiling: (level + RING as u64) << BUCKET_BITS,
        }
    }

    /// Returns how many cells passed through the bucket.
    #[inline]
    fn use_up(
        &mut self,
        bucket: usize,
        batch: &mut Batch,
        query: &Query,
        labels: &mut Labels,
    ) -> u64 {
        let ring = &mut self.ring[..RING];
        let (mut spent, mut work) = (0, 0);
        while spent < ring[bucket].len() {
            if spent >= SPENT_CELLS.max(ring[bucket].len() / 2) {
                ring[bucket].drain(..std::mem::take(&mut spent));
            }
            let cells = &ring[bucket][spent..];
            let cells = &cells[..cells.len().min(BATCH)];
            spent += cells.len();
            work += cells.len() as u64;
            let moves = batch.list_moves(cells, query, labels);
            for &(at, length) in batch.make_moves(moves, query, labels) {
                ring[query.level(at, length) as usize % RING].push(at);
            }
        }
        ring[bucket].clear();
        work
    }
}

impl Batch {
    /// Returns how many moves there are.
    #[inline(always)]
    fn list_moves(&mut self, cells: &[Point], query: &Query, labels: &Labels) -> usize {
        let (successors, floor) = (jump_successors(query.corners), query.floor);
        let (mut count, mut places) = (0, 0u64);
        for (&at, kept) in cells.iter().zip(&mut self.cells) {
            let (length, arrival) = labels.get(at);
            *kept = (at, length);
            let directions = successors[arrival][usize::from(floor.neighbourhood(floor.index(at)))];
            let (members, more) = MEMBERS[usize::from(directions)];
            self.moves[count % MOVES..][..8].copy_from_slice(&(members | places).to_le_bytes());
            count += more;
            places = places.wrapping_add(u64::from_le_bytes([8; 8]));
        }
        count
    }

    /// Returns the cells that the moves improved.
    #[inline(always)]
    fn make_moves(&mut self, count: usize, query: &Query, labels: &mut Labels) -> &[(Point, u64)] {
        let mut improved = 0;
        for &code in &self.moves[..count] {
            let ((from, length), direction) =
                (self.cells[usize::from(code / 8)], usize::from(code % 8));
            let (to, length) = (
                from.ahead(Point::step(direction), 1),
                length + query.lengths.of(direction),
            );
            self.improved[improved % MOVES] = (to, length);
            improved += usize::from(labels.improve(to, length, direction));
        }
        &self.improved[..improved]
    }
}
