//! Chooses among the kernels that find the fewest steps.

use std::mem::take;

use super::corridors::Corridors;
use super::flood::Flood;
use super::hops::Hops;
use super::passes::{Passes, Trip};
use super::queue::{Errand, MOST_PASSES, Queue};
use super::tiles::{Way, surroundings};
use super::{CORRIDORS, FLOOD, HOPS, PASSES, Progress, QUEUE};
use crate::kernel::Effort;
use crate::path::Path;
use crate::task::Task;
use crate::{Cell, Grid, Mask, Place, Result};

/// The terms on which a kernel is tried.
#[derive(Clone, Copy)]
struct Terms {
    /// Its first credit is one cell for this many of the map, so a wrong guess costs little.
    share: usize,
    /// And this many more.
    base: usize,
    /// How many cells the next kernel reaches in the time of one visit to a tile.
    visit_cost: isize,
}

const USUAL: Terms = Terms {
    share: 256,
    base: 256,
    visit_cost: 3,
};
/// Where a maze is likely, and the rivals are corridors and hops. Small maps get no credit.
const IN_MAZE: Terms = Terms {
    share: 4096,
    base: 0,
    visit_cost: 8,
};
/// The credit that a forced kernel gets.
const ENDLESS: isize = isize::MAX / 2;

/// The floods from the two ends take turns of this many visits.
const FLOOD_TURN: usize = 64;
/// The flood that is behind gets one visit for this many of the other's.
const TRAILING_SHARE: usize = 16;

/// With several ends, there is a flood to each of this many targets, from this many sources.
const MOST_TARGETS: usize = 4;
const MOST_SOURCES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Steps {
    floods: [Flood; 2],
    corridors: Corridors,
    hops: Hops,
    passes: Passes,
    queue: Queue,
}

/// One query, as each kernel in turn is given it.
struct Job<'a> {
    grid: &'a Grid,
    floor: &'a Mask,
    ends: [&'a Place; 2],
    passes: usize,
    effort: &'a mut Effort,
    path: Option<&'a mut Path>,
}

/// Returns the result of a search unless it is unfinished.
macro_rules! attempt {
    ($search:expr) => {
        match $search? {
            Progress::Unfinished => {}
            finished => return Ok(finished),
        }
    };
}

impl Job<'_> {
    /// A kernel's first credit, or `None` if it is not to be tried.
    fn credit(&self, kernel: &str, terms: Terms) -> Option<isize> {
        let credit = terms.base + self.grid.cell_count() / terms.share;
        match self.effort.forced {
            Some(forced) => (forced == kernel).then_some(ENDLESS),
            None => (credit > 0).then_some(credit as isize),
        }
    }

    /// Notes a kernel's work, and has `trace` write the route if one was found and is wanted.
    fn conclude(
        &mut self,
        (kernel, work): (&'static str, usize),
        progress: Progress,
        trace: impl FnOnce(&mut Path),
    ) -> Result<Progress> {
        self.effort.note(kernel, work as u64);
        if let (Progress::Found(_), Some(path)) = (progress, self.path.as_deref_mut()) {
            trace(path);
        }
        Ok(progress)
    }
}

impl Steps {
    pub fn solve(
        &mut self,
        task: &Task,
        goals: &Place,
        effort: &mut Effort,
        path: Option<&mut Path>,
    ) -> Result<Progress> {
        let (grid, floor) = (task.grid, task.grid.floor());
        // A route that never moves away from its goal enters fewer walls than this.
        let passes = (task.rules.wall_passes as usize).min(floor.rows() + floor.cols());
        let job = &mut Job {
            grid,
            floor,
            ends: [task.starts, goals],
            passes,
            effort,
            path,
        };
        match (task.starts.single(), goals.single()) {
            (Some(start), Some(goal)) if passes > 0 => {
                attempt!(self.pass_flood(job, [start, goal]))
            }
            (Some(start), Some(goal)) => attempt!(self.between_cells(job, [start, goal])),
            _ if passes == 0 => attempt!(self.between_sets(job)),
            _ => {}
        }
        self.queue(job, usize::MAX)
    }

    fn between_cells(&mut self, job: &mut Job, ends: [Cell; 2]) -> Result<Progress> {
        if ends[0] == ends[1] {
            return job.conclude((FLOOD, 0), Progress::Found(0), |path| path.begin(ends[0]));
        }
        let in_maze = ends.iter().all(|&end| is_narrow(job.floor, end));
        attempt!(self.flood_both_ways(job, ends, if in_maze { IN_MAZE } else { USUAL }));
        attempt!(self.corridors(job, ends));
        attempt!(self.hops(job, ends));
        if in_maze {
            attempt!(self.flood_both_ways(job, ends, USUAL));
        }
        Ok(Progress::Unfinished)
    }

    /// Either flood alone finds the answer, and one may be far cheaper: from a goal that is
    /// walled in, say. Both need the same number of levels, so the one ahead gets most turns.
    fn flood_both_ways(
        &mut self,
        job: &mut Job,
        ends: [Cell; 2],
        terms: Terms,
    ) -> Result<Progress> {
        let Some(credit) = job.credit(FLOOD, terms) else {
            return Ok(Progress::Unfinished);
        };
        let (floor, tracing) = (job.floor, job.path.is_some());
        job.effort.allow(2 * Flood::bytes(floor))?;
        let (mut side, mut visits, mut credit) = (0, [0; 2], credit);
        let progress = loop {
            let flood = &mut self.floods[side];
            if visits[side] == 0 {
                flood.begin(floor, [ends[side]].into_iter(), ends[1 - side], tracing);
            }
            let progress = flood.advance(
                floor,
                FLOOD_TURN + visits[side] / TRAILING_SHARE,
                usize::MAX,
                terms.visit_cost,
            );
            visits[side] = flood.visited;
            credit += take(&mut flood.gain);
            if progress != Progress::Unfinished || credit < 0 {
                break progress;
            }
            let ahead =
                usize::from(visits[1] > 0 && self.floods[1].length() > self.floods[0].length());
            let trailing_is_due = visits[1 - ahead] * TRAILING_SHARE < visits[ahead];
            side = ahead ^ usize::from(trailing_is_due);
        };
        job.conclude((FLOOD, visits[0] + visits[1]), progress, |path| {
            self.floods[side].trace(floor, path);
            if side == 0 {
                path.reverse();
            }
        })
    }

    fn corridors(&mut self, job: &mut Job, [start, goal]: [Cell; 2]) -> Result<Progress> {
        let fits = job.effort.allow(Corridors::bytes(job.floor)).is_ok();
        let Some(credit) = job.credit(CORRIDORS, IN_MAZE).filter(|_| fits) else {
            return Ok(Progress::Unfinished);
        };
        let (grid, ends) = (job.grid, [goal, start]);
        let progress = self.corridors.search(grid, ends, credit);
        job.conclude((CORRIDORS, self.corridors.scans), progress, |path| {
            self.corridors.trace(grid, ends, path);
        })
    }

    fn hops(&mut self, job: &mut Job, ends: [Cell; 2]) -> Result<Progress> {
        let floor = job.floor;
        let bytes = Hops::bytes(floor).filter(|&bytes| job.effort.allow(bytes).is_ok());
        let Some(credit) = bytes.and(job.credit(HOPS, USUAL)) else {
            return Ok(Progress::Unfinished);
        };
        let progress = self.hops.search(floor, ends, credit == ENDLESS);
        job.conclude((HOPS, self.hops.visited), progress, |path| {
            self.hops.trace(floor, ends, path)
        })
    }

    /// A short queue search first, for ends that are near or walled in, and then floods.
    fn between_sets(&mut self, job: &mut Job) -> Result<Progress> {
        let Some(credit) = job.credit(FLOOD, USUAL) else {
            return Ok(Progress::Unfinished);
        };
        let fewer = fewer_cells(job.ends);
        let holds_at_most = |side: usize, most| job.ends[side].cells().nth(most).is_none();
        let in_maze = job.ends[fewer]
            .single()
            .is_some_and(|end| is_narrow(job.floor, end));
        if !holds_at_most(fewer, MOST_TARGETS) || in_maze && credit != ENDLESS {
            return Ok(Progress::Unfinished);
        }
        if credit != ENDLESS {
            attempt!(self.queue(job, credit as usize / 8));
        }
        if job.ends[1 - fewer].cells().nth(MOST_SOURCES).is_some() {
            return Ok(Progress::Unfinished);
        }
        self.flood_to_each(job, fewer, credit)
    }

    /// Floods to each cell of end `targets` from the other, one chessboard colour at a time.
    fn flood_to_each(
        &mut self,
        job: &mut Job,
        targets: usize,
        mut credit: isize,
    ) -> Result<Progress> {
        let (floor, flood, ends) = (job.floor, &mut self.floods[0], job.ends);
        job.effort.allow(2 * Flood::bytes(floor))?;

        let mut best = None;
        for (target, colour) in ends[targets]
            .cells()
            .flat_map(|cell| [(cell, 0), (cell, 1)])
        {
            let sources = ends[1 - targets].cells();
            let sources = sources.filter(|cell| (cell.row + cell.col) % 2 == colour);
            flood.begin(floor, sources, target, job.path.is_some());
            let mut progress = Progress::Unfinished;
            while progress == Progress::Unfinished && credit >= 0 {
                progress = flood.advance(
                    floor,
                    FLOOD_TURN,
                    best.unwrap_or(usize::MAX),
                    USUAL.visit_cost,
                );
                credit += take(&mut flood.gain);
            }
            match job.conclude((FLOOD, flood.visited), progress, |path| {
                flood.trace(floor, path);
                if targets == 1 {
                    path.reverse();
                }
            })? {
                Progress::Found(length) => best = Some(length),
                Progress::NoRoute => {}
                Progress::Unfinished => return Ok(Progress::Unfinished),
            }
        }
        Ok(best.map_or(Progress::NoRoute, Progress::Found))
    }

    fn pass_flood(&mut self, job: &mut Job, [start, goal]: [Cell; 2]) -> Result<Progress> {
        if job.passes >= start.manhattan(goal) {
            return job.conclude(
                (PASSES, 0),
                Progress::Found(start.manhattan(goal)),
                |path| {
                    path.begin(start);
                    path.line_to(Cell::new(start.row, goal.col));
                    path.line_to(goal);
                },
            );
        }
        let only_choice = (job.passes > MOST_PASSES).then_some(ENDLESS);
        let Some(credit) = only_choice.or(job.credit(PASSES, USUAL)) else {
            return Ok(Progress::Unfinished);
        };
        let trip = Trip {
            floor: job.floor,
            source: goal,
            target: start,
            passes: job.passes,
            tracing: job.path.is_some(),
        };
        let progress = self.passes.search(trip, credit, job.effort)?;
        job.conclude((PASSES, self.passes.visited), progress, |path| {
            self.passes.trace(trip, path)
        })
    }

    fn queue(&mut self, job: &mut Job, patience: usize) -> Result<Progress> {
        if job.passes > MOST_PASSES {
            return Ok(Progress::Unfinished);
        }
        let sources = fewer_cells(job.ends);
        let errand = Errand {
            floor: job.floor,
            sources: job.ends[sources],
            goals: job.ends[1 - sources],
            passes: job.passes,
            tracing: job.path.is_some(),
        };
        let progress = self.queue.search(errand, patience, job.effort)?;
        job.conclude((QUEUE, self.queue.visited), progress, |path| {
            self.queue.trace(errand, path);
            if sources == 0 {
                path.reverse();
            }
        })
    }
}

/// Which of the two places has fewer cells; the first if they tie.
fn fewer_cells([starts, goals]: [&Place; 2]) -> usize {
    if starts.single().is_some() || goals.single().is_some() {
        return usize::from(starts.single().is_none());
    }
    let mut goals = goals.cells();
    usize::from(starts.cells().any(|_| goals.next().is_none()))
}

/// Whether hardly any 2×2 block of floor lies near `cell`.
fn is_narrow(floor: &Mask, cell: Cell) -> bool {
    let open = surroundings(floor, cell);
    let pairs = open & Way::Left.step(open);
    (pairs & Way::Up.step(pairs)).count_ones() <= 1
}
