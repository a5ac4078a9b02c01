//! Finds what a root sees within its wedge: the goal, and the corners where a line could bend next.
//!
//! All is in the root's frame. A cone always has some width, which is why none slips between two
//! walls that touch at their corners. Where a cone closes to a single ray at a corner, the wedge of
//! that corner holds the ray.

use super::frame::{FINE_BITS, Fine, Frame, ONE, length};
use super::ray::Ray;
use super::{Root, Search};
use crate::parts::SPAN;

/// A cone's estimate takes two square roots, so it is worked out once in this many rows. On game
/// maps 8 to 64 were equally fast.
const ROWS_PER_ESTIMATE: i64 = 16;
/// A wall that goes on for this many cells is not followed to see whether its corner is a dead end.
const NOOK_CELLS: i64 = SPAN as i64 - 1;
/// A cone is dropped only for a route that is shorter by more than rounding could explain.
const CLEARLY_SHORTER: f64 = 1.0 - 1e-11;

/// The part of a wedge that gets as far as the line `y`. The steep ray has the lesser `x`.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    root: u32,
    y: i64,
    steep: Ray,
    shallow: Ray,
}

impl Root {
    #[inline(always)]
    fn toward(&self, x: i64, y: i64) -> Fine {
        self.position.to(Fine::whole(x, y))
    }

    /// No route through `cone` to `goal` is shorter than this.
    #[inline(always)]
    fn estimate(&self, cone: &Cone, goal: Fine) -> f64 {
        let [root_x, root_y] = self.position.in_cells();
        let [goal_x, goal_y] = self.position.to(goal).in_cells();
        let before = cone.y as f64 - root_y;
        // A goal on the root's side of the line is as far away as its mirror image.
        let after = (goal_y - before).abs();
        let x = (goal_x * before / (before + after))
            .max(cone.steep.rounded() - root_x)
            .min(cone.shallow.rounded() - root_x);
        self.length + length(x, before) + length(goal_x - x, after)
    }

    /// Whether a route of length `rival` to the corner `(x, y)` beats this root all along that line
    /// as far as `ray`. Its lead shrinks on the way, so only the far end need be tried.
    #[inline(always)]
    fn is_beaten(&self, rival: Option<f64>, x: i64, y: i64, ray: Ray) -> bool {
        rival.is_some_and(|rival| {
            let ([root_x, root_y], end) = (self.position.in_cells(), ray.rounded());
            let own = self.length + length(end - root_x, y as f64 - root_y);
            rival + (end - x as f64).abs() < own * CLEARLY_SHORTER
        })
    }
}

impl Search<'_> {
    /// Looks along the wedge's sides that are lines of the grid and at its first row, and sweeps on.
    pub(super) fn open_wedge(&mut self, id: u32) {
        let root = self.memory.roots[id as usize];
        if root.is_stale {
            return;
        }
        let (frame, position) = (root.frame, root.position);
        if position.y == 0 {
            self.follow_axis(id, frame, position.x);
        }
        if position.x == 0 && root.arrival.x == 0 {
            self.follow_axis(id, frame.transposed(), position.y);
        }
        let wall = self.floor.seen_from(frame).next_wall(0, 0, i64::MAX);
        let goal = frame.locate(self.goal);
        if (0..=ONE).contains(&goal.y) && (0..=wall * ONE).contains(&goal.x) {
            return self.reach_goal(id);
        }
        let steep = Ray::from_root(position.x, root.arrival).advanced();
        if steep.ceil() <= wall {
            self.offer(id, frame.moved_to(wall, 1), root.toward(wall, 1));
        }
        if steep.floor() < wall {
            self.sweep(Cone {
                root: id,
                y: 1,
                steep,
                shallow: Ray::new(wall, root.toward(wall, 1)),
            });
        }
    }

    /// Goes along the `x` axis from `start`, in cell 0, until a wall on either side ends or the way
    /// is shut.
    fn follow_axis(&mut self, root: u32, mut frame: Frame, start: i64) {
        let goal = frame.locate(self.goal);
        let mut x = 0;
        let reach = loop {
            let view = self.floor.seen_from(frame);
            let end = view.next_wall(x, 0, i64::MAX);
            let wall_above = view.next_wall(x, -1, end + 1);
            frame = frame.upside_down();
            if wall_above > end {
                x = end;
                continue;
            }
            let corner = view.next_floor(wall_above, -1, end);
            if corner >= end {
                break end;
            }
            let arrival = Fine {
                x: 0,
                y: corner * ONE - start,
            };
            self.offer(root, frame.moved_to(corner, 0).transposed(), arrival);
            break corner;
        };
        if goal.y == 0 && (0..=reach * ONE).contains(&goal.x) {
            self.reach_goal(root);
        }
    }

    /// Offers the origin of `frame`, whose cell (0, -1) is a wall, as the next bend after `root`.
    /// If it has a route as short already, gives that one's length.
    ///
    /// Four in five corners of a game map lead only into the nook under the next step of a slanted
    /// wall. They are known by two reads, and never reach the queue.
    #[inline(always)]
    fn offer(&mut self, root: u32, frame: Frame, arrival: Fine) -> Option<f64> {
        let view = self.floor.seen_from(frame);
        // The corner is convex if there is floor on both sides of it, under the wall.
        let depth = view.next_wall(-1, 0, NOOK_CELLS);
        let roof = view.next_floor(0, -1, NOOK_CELLS);
        let is_nook = (depth <= roof)
            & (depth < NOOK_CELLS)
            & (arrival.cross(Fine { x: depth, y: 1 }) > 0)
            & !(0..=ONE).contains(&frame.locate(self.goal).y);
        if is_nook | (depth <= 0) {
            return None;
        }
        self.reach_corner(root, frame, arrival)
    }

    /// Sweeps a cone, and all that it splits into, until each ends or is suspended.
    pub(super) fn sweep(&mut self, cone: Cone) {
        let root = self.memory.roots[cone.root as usize];
        match root.frame.x_step {
            _ if root.is_stale => {}
            1 => self.sweep_facing::<1>(&root, cone),
            _ => self.sweep_facing::<-1>(&root, cone),
        }
    }

    fn sweep_facing<const X_STEP: i64>(&mut self, root: &Root, first: Cone) {
        let frame = root.frame.facing::<X_STEP>();
        let (view, goal) = (self.floor.seen_from(frame), frame.locate(self.goal));
        let goal_row = (goal.y - 1) >> FINE_BITS;
        let mut next = Some(first);
        while let Some(mut cone) = next {
            let mut due = cone.y + ROWS_PER_ESTIMATE;
            loop {
                if cone.y >= due {
                    due = cone.y + ROWS_PER_ESTIMATE;
                    let estimate = root.estimate(&cone, goal);
                    if estimate > self.horizon {
                        self.suspend(cone, estimate);
                        break;
                    }
                }
                let Cone { root: id, y, .. } = cone;
                let (steep, shallow) = (cone.steep.advanced(), cone.shallow.advanced());
                let first_cell = cone.steep.floor();
                let wall = view.next_wall(first_cell, y, shallow.ceil());
                if y == goal_row && wall > first_cell && goal.x <= wall * ONE {
                    let sight = root.position.to(goal);
                    if sight.cross(steep.direction()) >= 0 && sight.cross(shallow.direction()) <= 0
                    {
                        // No corner that this root sees leads there sooner.
                        self.memory.branches.clear();
                        return self.reach_goal(id);
                    }
                }
                if wall >= shallow.ceil() {
                    (cone.y, cone.steep, cone.shallow) = (y + 1, steep, shallow);
                    continue;
                }

                // What passes before the wall is bounded by its lower corner.
                let mut passes_before = steep.floor() < wall;
                if wall > first_cell && steep.ceil() <= wall {
                    let corner = frame.moved_to(wall, y + 1);
                    let rival = self.offer(id, corner, root.toward(wall, y + 1));
                    passes_before &= !root.is_beaten(rival, wall, y + 1, steep);
                }

                // What passes after it is bounded by its upper corner, and has yet to cross the row.
                let last = cone.shallow.floor();
                if wall < last
                    && let gap = view.next_floor(wall, y, last + 1)
                    && gap <= last
                {
                    let (corner, arrival) = (frame.moved_to(gap, y), root.toward(gap, y));
                    let rival = self.offer(id, corner.transposed(), arrival.transposed());
                    if gap < cone.shallow.ceil() && !root.is_beaten(rival, gap, y, cone.shallow) {
                        cone.steep = Ray::new(gap, arrival);
                        if !passes_before {
                            continue;
                        }
                        self.memory.branches.push(cone);
                    }
                }
                if !passes_before {
                    break;
                }
                let shallow = Ray::new(wall, root.toward(wall, y + 1));
                (cone.y, cone.steep, cone.shallow) = (y + 1, steep, shallow);
            }
            next = self.memory.branches.pop();
        }
    }
}
