//! Jump point search on words (Harabor and Grastien, 2014), for maps with room to run.
//!
//! Idea: A* that queues only the cells where a wall forces a turn. A straight *ray* finds the next
//! one 56 cells at a time, in the floor's bitmap or its transpose, and a diagonal casts two rays
//! from each of its cells. Rays and diagonals that run far queue the rest of their way, so a short
//! trip on a big map touches little of it.
//!
//! Invariant: a labelled cell has been queued or has made its moves. A diagonal can therefore stop
//! at a cell that it does not improve, and no stretch of the map is swept twice for nothing.
//!
//! Worst case: a few rays of bounded length from every floor cell.

use fearless_simd::{Level, dispatch};

use super::{BUCKET_BITS, Query, Tally};
use crate::parts::{
    BEGINS, BitReader, BucketRing, DIRECTIONS, Labels, Point, RING, SPAN_BYTES, Successors,
    UNREACHED, jump_successors, sides_of,
};
use crate::{Corners, Mask};

/// The most windows that one ray reads.
const RAY_WINDOWS: usize = 6;
/// The most steps that one diagonal takes after it has stopped nearing the goal on both axes.
const DETOUR_STEPS: i32 = 12;

// A move raises an estimate by at most twice its length, and no jump may lap the queue's ring.
const _: () = {
    let longest_jump = (RAY_WINDOWS * SPAN_BYTES + 1) * 8 + 2 * (DETOUR_STEPS as usize + 1);
    assert!((2 * longest_jump) << (27 - BUCKET_BITS) < RING);
};

/// How many stops wait to be offered, at most.
const STOPS: usize = 16;

const UP: usize = 0;
const RIGHT: usize = 3;
const DOWN: usize = 1;
const LEFT: usize = 2;

pub(super) fn search(
    query: &Query,
    transposed: &Mask,
    labels: Labels,
    queue: &mut BucketRing<Point>,
) -> Tally {
    // Newer CPUs scan and shift words in fewer instructions.
    dispatch!(Level::new(), _ => match query.corners {
        Corners::Never => Search::<false>::new(query, transposed, labels, queue).run(),
        _ => Search::<true>::new(query, transposed, labels, queue).run(),
    })
}

/// Where a ray stopped on floor.
#[derive(Clone, Copy, Default)]
struct Stop {
    at: Point,
    /// The length of the route, above the ray's direction.
    packed: u64,
}

impl Stop {
    const DIRECTIONS: u64 = DIRECTIONS.len() as u64;

    #[inline(always)]
    fn new(at: Point, length: u64, direction: usize) -> Self {
        let packed = length * Self::DIRECTIONS + direction as u64;
        Self { at, packed }
    }

    #[inline(always)]
    fn length(self) -> u64 {
        self.packed / Self::DIRECTIONS
    }

    #[inline(always)]
    fn direction(self) -> usize {
        (self.packed % Self::DIRECTIONS) as usize
    }
}

/// `CUTS` says whether a diagonal move may pass the corner of a wall.
struct Search<'a, const CUTS: bool> {
    query: Query<'a>,
    /// For level rays and for upright ones: the floor, and the goal's index in it.
    planes: [(BitReader<'a>, usize); 2],
    successors: &'static Successors,
    labels: Labels<'a>,
    queue: &'a mut BucketRing<Point>,
    /// They are offered together, so that no ray waits on a branch or a cache miss of the last.
    stops: [Stop; STOPS],
    stop_count: usize,
    best: u64,
    work: u64,
}

impl<'a, const CUTS: bool> Search<'a, CUTS> {
    #[inline]
    fn new(
        query: &Query<'a>,
        transposed: &'a Mask,
        labels: Labels<'a>,
        queue: &'a mut BucketRing<Point>,
    ) -> Self {
        let with_goal = |plane: BitReader<'a>, goal| (plane, plane.index(goal));
        Self {
            query: *query,
            planes: [
                with_goal(query.floor, query.goal),
                with_goal(BitReader::new(transposed), query.goal.transposed()),
            ],
            successors: jump_successors(query.corners),
            labels,
            queue,
            stops: [Default::default(); STOPS],
            stop_count: 0,
            best: UNREACHED,
            work: 0,
        }
    }

    #[inline(always)]
    fn run(mut self) -> Tally {
        let query = self.query;
        self.queue.begin(query.level(query.start, 0));
        self.offer(query.start, 0, BEGINS);
        while let Some(at) = self.queue.pop() {
            if self.queue.level << BUCKET_BITS >= self.best {
                break;
            }
            let (length, arrival) = self.labels.get(at);
            let estimate = length + query.lengths.between(at, query.goal);
            // An entry on another level is left over from a longer route.
            if estimate >> BUCKET_BITS == self.queue.level && estimate < self.best {
                self.expand(at, length, arrival);
            }
        }
        Tally {
            work: self.work,
            ceiling: (self.queue.level + RING as u64) << BUCKET_BITS,
        }
    }

    #[inline(always)]
    fn expand(&mut self, at: Point, length: u64, arrival: usize) {
        self.work += 1;
        if at == self.query.goal {
            return self.arrive(length, arrival);
        }
        let moves = self.moves(at, arrival);
        // Each direction gets a copy of the code, in which its steps are constants.
        macro_rules! follow {
            ($method:ident: $($direction:expr),*) => {$(
                if moves & 1 << $direction != 0 {
                    self.$method::<$direction>(at, length);
                }
            )*};
        }
        follow!(ray: UP, RIGHT, DOWN, LEFT);
        follow!(diagonal: 6, 5, 7, 4);
        self.offer_stops();
    }

    #[inline(always)]
    fn moves(&self, at: Point, arrival: usize) -> u8 {
        let floor = self.planes[0].0;
        self.successors[arrival][usize::from(floor.neighbourhood(floor.index(at)))]
    }

    #[inline(always)]
    fn ray<const DIRECTION: usize>(&mut self, from: Point, length: u64) {
        self.cast(from, self.indices(from), length, DIRECTION);
    }

    /// Where a cell is in each plane.
    #[inline(always)]
    fn indices(&self, at: Point) -> [usize; 2] {
        [
            self.planes[0].0.index(at),
            self.planes[1].0.index(at.transposed()),
        ]
    }

    /// Notes the cell where a ray stops. Says whether the ray could move at all.
    #[inline(always)]
    fn cast(&mut self, from: Point, indices: [usize; 2], length: u64, direction: usize) -> bool {
        let upright = matches!(direction, UP | DOWN);
        let (plane, goal) = self.planes[usize::from(upright)];
        let index = indices[usize::from(upright)];
        let ((run, ends_on_floor), to_goal) = match direction {
            RIGHT | DOWN => (scan_forward::<CUTS>(plane, index), goal.wrapping_sub(index)),
            _ => (scan_back::<CUTS>(plane, index), index.wrapping_sub(goal)),
        };
        let straight = self.query.lengths.straight;
        if to_goal <= run {
            self.arrive(length + to_goal as u64 * straight, direction);
        }
        let end = from.ahead(Point::step(direction), run as i32);
        self.stops[self.stop_count % STOPS] =
            Stop::new(end, length + run as u64 * straight, direction);
        self.stop_count += usize::from(ends_on_floor);
        run > 1 || ends_on_floor
    }

    #[inline(always)]
    fn diagonal<const DIRECTION: usize>(&mut self, mut at: Point, mut length: u64) {
        let (
            step,
            Query {
                goal,
                lengths,
                floor,
                ..
            },
        ) = (Point::step(DIRECTION), self.query);
        let nearing = ((goal.row - at.row) * step.row).min((goal.col - at.col) * step.col);
        let [upright, level] = const { sides_of(DIRECTION) };
        let mut indices = self.indices(at);
        let offsets = [
            floor.offset(step),
            self.planes[1].0.offset(step.transposed()),
        ];
        for _ in 0..nearing.max(0) + DETOUR_STEPS {
            indices = [0, 1].map(|plane| indices[plane].wrapping_add(offsets[plane]));
            (at, length) = (at.ahead(step, 1), length + lengths.diagonal);
            if !self.labels.improve(at, length, DIRECTION) {
                return;
            }
            self.work += 1;
            if self.stop_count + 2 > STOPS {
                self.offer_stops();
            }
            let moves = if CUTS { self.moves(at, DIRECTION) } else { 0 };
            if moves & !(1 << DIRECTION | 1 << upright | 1 << level) != 0 {
                return self.queue.push(self.query.level(at, length), at);
            }
            let sides_open =
                self.cast(at, indices, length, upright) & self.cast(at, indices, length, level);
            let goes_on = match CUTS {
                true => moves & 1 << DIRECTION != 0,
                false => sides_open & floor.bit(indices[0].wrapping_add(offsets[0])),
            };
            if !goes_on {
                return;
            }
        }
        self.offer(at.ahead(step, 1), length + lengths.diagonal, DIRECTION);
    }

    #[inline(always)]
    fn offer(&mut self, at: Point, length: u64, arrival: usize) {
        if self.labels.improve(at, length, arrival) {
            self.queue.push(self.query.level(at, length), at);
        }
    }

    #[inline(always)]
    fn offer_stops(&mut self) {
        let mut improved = 0;
        for at in 0..std::mem::take(&mut self.stop_count) {
            let stop = self.stops[at % STOPS];
            self.stops[improved % STOPS] = stop;
            improved += usize::from(
                self.labels
                    .improve(stop.at, stop.length(), stop.direction()),
            );
        }
        for stop in &self.stops[..improved] {
            self.queue
                .push(self.query.level(stop.at, stop.length()), stop.at);
        }
    }

    #[cold]
    fn arrive(&mut self, length: u64, arrival: usize) {
        self.labels.improve(self.query.goal, length, arrival);
        self.best = self.best.min(length);
    }
}

/// How far past `index` a ray stops, and whether it stops on floor rather than on a wall.
///
/// It stops where a wall beside it has just ended or, if corners can be cut, one cell sooner.
#[inline(always)]
fn scan_forward<const CUTS: bool>(plane: BitReader, index: usize) -> (usize, bool) {
    let (mut byte, mut unseen) = (index / 8, !1 << (index % 8));
    for _ in 0..RAY_WINDOWS {
        let [above, here, below] = plane.stack(byte);
        let openings = above & !(above << 1) | below & !(below << 1);
        let stops = (openings >> u32::from(CUTS) | !here) & unseen;
        if stops != 0 {
            let stop = stops.trailing_zeros() as usize;
            return (byte * 8 + stop - index, here >> stop & 1 != 0);
        }
        (byte, unseen) = (byte + SPAN_BYTES, u64::MAX << 7);
    }
    (byte * 8 + 7 - index, true)
}

/// The mirror image of [`scan_forward`].
#[inline(always)]
fn scan_back<const CUTS: bool>(plane: BitReader, index: usize) -> (usize, bool) {
    let (mut byte, mut unseen) = (index / 8 - 7, (1 << (56 + index % 8)) - 1);
    for _ in 0..RAY_WINDOWS {
        let [above, here, below] = plane.stack(byte);
        let openings = above & !(above >> 1) | below & !(below >> 1);
        let stops = (openings << u32::from(CUTS) | !here) & unseen;
        if let Some(stop) = stops.checked_ilog2() {
            return (index - byte * 8 - stop as usize, here >> stop & 1 != 0);
        }
        (byte, unseen) = (byte - SPAN_BYTES, u64::MAX >> 7);
    }
    (index - byte * 8 - 56, true)
}
