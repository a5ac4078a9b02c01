//! The rules, applied one move at a time.

use std::collections::{BTreeSet, HashMap, VecDeque};

use gridway::{Corners, Heading, Moves, Objective};

use super::{Puzzle, Spot};

type Delta = (isize, isize);

const STRAIGHTS: [Delta; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// Costs and lengths are each counted in this many parts, so that ties are exact.
const PARTS: f64 = 1e12;

fn parts(value: f64) -> u128 {
    (value * PARTS).round() as u128
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Totals {
    cost_parts: u128,
    pub steps: usize,
    pub turns: usize,
}

impl Totals {
    pub fn cost(&self) -> f64 {
        self.cost_parts as f64 / PARTS / PARTS
    }

    pub fn value(&self, objective: Objective) -> f64 {
        match objective {
            Objective::Cost => self.cost(),
            other => self.exact(other) as f64,
        }
    }

    pub fn exact(&self, objective: Objective) -> u128 {
        match objective {
            Objective::Cost => self.cost_parts,
            Objective::Steps => self.steps as u128,
            Objective::Turns => self.turns as u128,
            _ => unimplemented!("{objective:?}"),
        }
    }
}

/// All that the future of a route depends on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Walker {
    pub at: Spot,
    pub facing: Option<Delta>,
    run: u32,
    stops_served: usize,
    collected: BTreeSet<Spot>,
    keys_held: BTreeSet<usize>,
    passes_used: u32,
    jumps_used: u32,
    crumbled: BTreeSet<Spot>,
}

pub struct World<'a> {
    pub puzzle: &'a Puzzle,
    hazard_times: HashMap<Spot, usize>,
}

impl<'a> World<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut world = Self {
            puzzle,
            hazard_times: HashMap::new(),
        };
        let mut queue: VecDeque<_> = puzzle.hazard.iter().map(|&spot| (spot, 0)).collect();
        while let Some((spot, time)) = queue.pop_front() {
            if world.hazard_times.contains_key(&spot) {
                continue;
            }
            world.hazard_times.insert(spot, time);
            let around = STRAIGHTS.iter().filter_map(|&by| world.shift(spot, by));
            let open = around.filter(|&(row, col)| !puzzle.walls[row][col]);
            queue.extend(open.map(|next| (next, time + 1)));
        }
        world
    }

    pub fn begin(&self, start: Spot) -> Option<Walker> {
        let facing = self.puzzle.heading.map(|heading| match heading {
            Heading::Up => (-1, 0),
            Heading::Down => (1, 0),
            Heading::Left => (0, -1),
            _ => (0, 1),
        });
        let walker = Walker {
            facing,
            ..Walker::default()
        };
        self.arrive(walker, start, 0)
    }

    pub fn is_finished(&self, walker: &Walker) -> bool {
        let puzzle = self.puzzle;
        let shortest_run = puzzle.straight.map_or(0, |(min, _)| min);
        let mut wanted = puzzle.collect.iter();
        walker.stops_served == puzzle.stops.len()
            && wanted.all(|spot| walker.collected.contains(spot))
            && (walker.run == 0 || walker.run >= shortest_run)
    }

    pub fn successors(&self, walker: &Walker, totals: Totals) -> Vec<(Walker, Totals)> {
        let deltas = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let allowed = deltas.filter(|&(down, right): &Delta| match down * down + right * right {
            1 => self.puzzle.moves != Moves::Knight,
            2 => self.puzzle.moves == Moves::Eight,
            5 => self.puzzle.moves == Moves::Knight || walker.jumps_used < self.puzzle.jumps,
            _ => false,
        });
        allowed
            .filter_map(|by| self.step(walker.clone(), totals, by))
            .collect()
    }

    fn step(&self, mut walker: Walker, mut totals: Totals, by: Delta) -> Option<(Walker, Totals)> {
        let puzzle = self.puzzle;
        let mut to = self.shift(walker.at, by)?;
        let mut cost = parts(puzzle.costs[to.0][to.1]);
        if !self.is_open(&walker, to) {
            if !puzzle.walls[to.0][to.1] || walker.passes_used == puzzle.wall_passes {
                return None;
            }
            walker.passes_used += 1;
            cost = parts(1.0);
        }
        while puzzle.moves == Moves::Slide
            && let Some(next) = self
                .shift(to, by)
                .filter(|&next| self.is_open(&walker, next))
        {
            to = next;
            cost += parts(puzzle.costs[to.0][to.1]);
        }
        let mut length = 1.0;
        if by.0.abs() == by.1.abs() {
            let sides = [(to.0, walker.at.1), (walker.at.0, to.1)];
            match sides
                .iter()
                .filter(|&&side| !self.is_open(&walker, side))
                .count()
            {
                1 if puzzle.corners == Corners::Never => return None,
                2 if puzzle.corners != Corners::Always => return None,
                _ => length = puzzle.diagonal_cost,
            }
        }
        if (by.0 * by.1).abs() == 2 && puzzle.moves != Moves::Knight {
            walker.jumps_used += 1;
        }
        let turns = self.turn(&mut walker, by)?;
        totals.cost_parts += cost * parts(length);
        totals.cost_parts += turns as u128 * parts(puzzle.turn_cost) * parts(1.0);
        totals.steps += 1;
        totals.turns += turns;
        Some((self.arrive(walker, to, totals.steps)?, totals))
    }

    fn turn(&self, walker: &mut Walker, by: Delta) -> Option<usize> {
        let turns = match walker.facing.replace(by) {
            Some(before) if before == (-by.0, -by.1) => 2,
            Some(before) if before != by => 1,
            _ => 0,
        };
        let turn_at = self.puzzle.turn_at.as_ref();
        if turns > 0 && turn_at.is_some_and(|spots| !spots.contains(&walker.at)) {
            return None;
        }
        if let Some((min, max)) = self.puzzle.straight {
            if walker.run > 0 && (turns == 2 || (turns == 1 && walker.run < min)) {
                return None;
            }
            walker.run = if turns == 0 { walker.run + 1 } else { 1 };
            if walker.run > max {
                return None;
            }
        }
        Some(turns)
    }

    fn arrive(&self, mut walker: Walker, at: Spot, time: usize) -> Option<Walker> {
        let puzzle = self.puzzle;
        if self.hazard_times.get(&at).is_some_and(|&hit| hit <= time) {
            return None;
        }
        if puzzle.crumble && !walker.crumbled.insert(at) {
            return None;
        }
        walker.at = at;
        for stop in &puzzle.stops[walker.stops_served..] {
            if !stop.contains(&at) {
                break;
            }
            walker.stops_served += 1;
        }
        if puzzle.collect.contains(&at) {
            walker.collected.insert(at);
        }
        for (number, (keys, _)) in puzzle.keys.iter().enumerate() {
            if keys.contains(&at) {
                walker.keys_held.insert(number);
            }
        }
        Some(walker)
    }

    fn is_open(&self, walker: &Walker, spot: Spot) -> bool {
        let locks = self.puzzle.keys.iter().enumerate();
        let mut own = locks.filter(|(_, lock)| lock.1.contains(&spot)).peekable();
        match own.peek() {
            Some(_) => own.any(|(number, _)| walker.keys_held.contains(&number)),
            None => !self.puzzle.walls[spot.0][spot.1],
        }
    }

    fn shift(&self, (row, col): Spot, by: Delta) -> Option<Spot> {
        let (row, col) = (row.checked_add_signed(by.0)?, col.checked_add_signed(by.1)?);
        (row < self.puzzle.rows() && col < self.puzzle.cols()).then_some((row, col))
    }
}
