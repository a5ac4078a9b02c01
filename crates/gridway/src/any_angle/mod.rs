//! The shortest line between two points: A* over the walls' corners, which are found by sweeping
//! cones of sight across the rows of the bitmap, much as Anya does (Harabor and others, 2016).
//!
//! A shortest line bends only at a convex corner, and only round its wall. So from a corner (a
//! *root*) it goes on within a wedge: between the direction in which it came and the wall's next
//! edge. Each wedge has a [`Frame`] in which that edge is the `x` axis, so one sweep serves all
//! eight cases, and a thin wedge crosses few rows.
//!
//! Invariant: every corner at which a line from a root could bend next is offered to the search,
//! or lies beyond a corner in the same direction that was. What can be seen is decided in
//! integers. Only lengths are rounded, so a route is best to within their rounding.
//!
//! Each corner is a root once. Wedges may overlap, so the worst case is every corner sweeping the
//! whole map. In practice a cone soon meets a wall, or a corner with a better route, and ends.

mod frame;
mod ray;
mod sweep;

use std::collections::BinaryHeap;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::parts::Effort;
use crate::{Grid, Point, Polyline, Result};
use frame::{FINE_BITS, Fine, Floor, Frame, ONE};
use sweep::Cone;

/// A cone is swept on until its estimate is this many cells above the least in the queue. On game
/// maps 1 to 16 were equally fast, and never stopping took 1.2 times as long.
const SLACK: f64 = 4.0;

/// The start, or a corner with the best route to it so far.
#[derive(Clone, Copy)]
struct Root {
    frame: Frame,
    /// Where it lies in its frame. Only the start may be off the origin.
    position: Fine,
    /// Its wedge spans from this direction to the `x` axis.
    arrival: Fine,
    length: f64,
    parent: Option<u32>,
    /// A shorter route to the same corner has been found since.
    is_stale: bool,
}

/// Marks an index in the queue as that of a root, and not of a cone.
const IS_ROOT: u32 = 1 << 31;

/// Scratch memory, which is kept from one search to the next.
#[derive(Default)]
pub(crate) struct AnyAngle {
    roots: Vec<Root>,
    /// For each corner that was reached, a number that names it and its best root.
    corners: HashTable<(u32, u32)>,
    /// Each entry is an estimate and an index, packed so that the least estimate comes first, and
    /// of equal ones the newest root.
    queue: BinaryHeap<u128>,
    /// The cones that wait in the queue, and the slots among them that are free.
    cones: Vec<Cone>,
    free_cones: Vec<u32>,
    /// The cones that the sweep under way has split off.
    branches: Vec<Cone>,
}

struct Search<'a> {
    memory: &'a mut AnyAngle,
    floor: Floor<'a>,
    /// More than the number of any column.
    width: i64,
    goal: Fine,
    /// The shortest route so far, and its last root.
    best: f64,
    last: Option<u32>,
    /// A cone whose estimate passes this goes back to the queue.
    horizon: f64,
}

/// Whether `point`, which is on the map, lies on a floor square or its edge.
pub(crate) fn is_on_floor(grid: &Grid, point: Point) -> bool {
    let floor = Floor::new(grid);
    let holds = |frame| floor.seen_from(frame).is_floor(0, 0);
    Frame::around(Fine::of(point)).into_iter().any(holds)
}

impl AnyAngle {
    /// The shortest line between two points of the floor.
    pub fn solve(
        &mut self,
        grid: &Grid,
        [from, to]: [Point; 2],
        effort: &Effort,
    ) -> Result<Option<Polyline>> {
        self.roots.clear();
        self.corners.clear();
        self.queue.clear();
        self.cones.clear();
        self.free_cones.clear();
        let (start, goal) = (Fine::of(from), Fine::of(to));
        let mut search = Search {
            memory: self,
            floor: Floor::new(grid),
            width: grid.cols() as i64 + 1,
            goal,
            best: f64::INFINITY,
            last: None,
            horizon: 0.0,
        };
        search.begin(start);
        let last = search.run(effort)?;
        Ok(last.map(|last| {
            let bends = self.bends(last, start, goal).into_iter().rev();
            let mut waypoints = vec![from];
            waypoints.extend(bends.map(Fine::point).chain([to]));
            waypoints.dedup();
            Polyline { waypoints }
        }))
    }

    /// The number of roots that the last search made.
    pub fn work(&self) -> u64 {
        self.roots.len() as u64
    }

    /// The corners from `last` back to the start, but for those that the line only grazes.
    fn bends(&self, last: u32, start: Fine, goal: Fine) -> Vec<Fine> {
        let mut bends = Vec::new();
        let (mut root, mut after) = (&self.roots[last as usize], goal);
        while let Some(parent) = root.parent {
            let corner = root.frame.origin();
            root = &self.roots[parent as usize];
            let before = root.parent.map_or(start, |_| root.frame.origin());
            if before.to(corner).cross(corner.to(after)) != 0 {
                bends.push(corner);
                after = corner;
            }
        }
        bends
    }

    /// What is in use, doubled since each list may be about to grow.
    fn bytes(&self) -> usize {
        2 * (size_of_val(&self.roots[..])
            + size_of_val(&self.cones[..])
            + size_of_val(self.queue.as_slice())
            + self.corners.len() * size_of::<(u32, u32)>())
    }

    #[inline(always)]
    fn enqueue(&mut self, estimate: f64, index: u32) {
        self.queue
            .push(u128::from(!estimate.to_bits()) << 64 | u128::from(index));
    }
}

impl Search<'_> {
    /// The start is a root in each quarter of the plane that begins with floor.
    fn begin(&mut self, start: Fine) {
        let mut frames = Frame::around(start);
        // The newest root comes first, and the one that faces the goal may see it at once.
        frames.sort_unstable_by_key(|frame| {
            let ahead = frame.locate(start).to(frame.locate(self.goal));
            ahead.x + ahead.y
        });
        for frame in frames {
            if self.floor.seen_from(frame).is_floor(0, 0) {
                self.add_root(Root {
                    frame,
                    position: frame.locate(start),
                    arrival: Fine { x: 0, y: ONE },
                    length: 0.0,
                    parent: None,
                    is_stale: false,
                });
            }
        }
    }

    /// The last root of the shortest line.
    fn run(&mut self, effort: &Effort) -> Result<Option<u32>> {
        while let Some(entry) = self.memory.queue.pop() {
            let (estimate, index) = (f64::from_bits(!(entry >> 64) as u64), entry as u32);
            if estimate >= self.best {
                break;
            }
            self.horizon = self.best.min(estimate + SLACK);
            if index & IS_ROOT != 0 {
                self.open_wedge(index & !IS_ROOT);
            } else {
                self.memory.free_cones.push(index);
                self.sweep(self.memory.cones[index as usize]);
            }
            effort.allow(self.memory.bytes())?;
        }
        Ok(self.last)
    }

    #[inline(always)]
    fn add_root(&mut self, root: Root) {
        let rest = root.position.to(root.frame.locate(self.goal)).length();
        let index = self.memory.roots.len() as u32;
        self.memory.enqueue(root.length + rest, index | IS_ROOT);
        self.memory.roots.push(root);
    }

    /// Records that the origin of `frame` is reached from `parent` by the line `arrival`. If an
    /// earlier route is as short, gives its length instead.
    #[inline(never)]
    fn reach_corner(&mut self, parent: u32, frame: Frame, arrival: Fine) -> Option<f64> {
        let AnyAngle { roots, corners, .. } = &mut *self.memory;
        let length = roots[parent as usize].length + arrival.length();
        let corner = frame.origin();
        let name = ((corner.y >> FINE_BITS) * self.width + (corner.x >> FINE_BITS)) as u32;
        let hash = |name: u32| {
            let spread = u64::from(name).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            spread ^ spread >> 32
        };
        let new = roots.len() as u32;
        match corners.entry(hash(name), |known| known.0 == name, |known| hash(known.0)) {
            Entry::Occupied(mut known) => {
                let old = &mut roots[known.get().1 as usize];
                if old.length <= length {
                    return Some(old.length);
                }
                (old.is_stale, known.get_mut().1) = (true, new);
            }
            Entry::Vacant(place) => drop(place.insert((name, new))),
        }
        self.add_root(Root {
            frame,
            position: Fine { x: 0, y: 0 },
            arrival,
            length,
            parent: Some(parent),
            is_stale: false,
        });
        None
    }

    /// Records that `last` sees the goal.
    #[cold]
    fn reach_goal(&mut self, last: u32) {
        let root = &self.memory.roots[last as usize];
        let length = root.length + root.position.to(root.frame.locate(self.goal)).length();
        if length < self.best {
            (self.best, self.last, self.horizon) = (length, Some(last), self.horizon.min(length));
        }
    }

    /// Puts a cone back in the queue, unless it can no longer win.
    fn suspend(&mut self, cone: Cone, estimate: f64) {
        if estimate >= self.best {
            return;
        }
        let AnyAngle {
            cones, free_cones, ..
        } = &mut *self.memory;
        let slot = free_cones.pop().unwrap_or_else(|| {
            cones.push(cone);
            cones.len() as u32 - 1
        });
        cones[slot as usize] = cone;
        self.memory.enqueue(estimate, slot);
    }
}
