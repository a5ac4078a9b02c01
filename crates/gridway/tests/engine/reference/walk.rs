//! The rules, applied one move at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use gridway::{Corners, Moves, Objective};

use super::board::offset_of;
use super::{Delta, Puzzle, Row, Spot};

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
    worst_parts: u128,
}

impl Totals {
    pub fn cost(&self) -> f64 {
        self.cost_parts as f64 / PARTS / PARTS
    }

    pub fn value(&self, objective: Objective) -> f64 {
        match objective {
            Objective::Cost => self.cost(),
            Objective::Worst => self.worst_parts as f64 / PARTS / PARTS,
            other => self.exact(other) as f64,
        }
    }

    pub fn exact(&self, objective: Objective) -> u128 {
        match objective {
            Objective::Cost => self.cost_parts,
            Objective::Steps => self.steps as u128,
            Objective::Turns => self.turns as u128,
            Objective::Worst => self.worst_parts,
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
    fuel_used: u32,
    rows_used: BTreeMap<usize, u32>,
    pub mode: Option<&'static str>,
}

/// A move that has been made.
pub struct Made {
    pub walker: Walker,
    pub totals: Totals,
    pub row: Option<usize>,
    pub portal: Option<usize>,
    /// Before any wrap. A slide has that of its first cell, and a portal none.
    pub offset: Option<Delta>,
}

pub struct World<'a> {
    pub puzzle: &'a Puzzle,
    walls: Vec<Vec<bool>>,
    hazard_times: HashMap<Spot, usize>,
}

impl<'a> World<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let [hazard_walls, walls] = puzzle.walls_for_trip();
        let mut world = Self {
            puzzle,
            walls,
            hazard_times: HashMap::new(),
        };
        let mut queue: VecDeque<_> = puzzle.hazard.iter().map(|&spot| (spot, 0)).collect();
        while let Some((spot, time)) = queue.pop_front() {
            if world.hazard_times.contains_key(&spot) {
                continue;
            }
            world.hazard_times.insert(spot, time);
            let around = puzzle
                .sides(spot)
                .into_iter()
                .filter_map(|(by, _)| puzzle.shift(spot, by));
            let open = around.filter(|&(row, col)| !hazard_walls[row][col]);
            queue.extend(open.map(|next| (next, time + 1)));
        }
        world
    }

    pub fn begin(&self, start: Spot) -> Option<Walker> {
        if self.walls[start.0][start.1] {
            return None;
        }
        let walker = Walker {
            facing: self
                .puzzle
                .heading
                .map(|heading| self.puzzle.way_of(heading)),
            mode: self.puzzle.first_mode,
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
            && puzzle
                .last_mode
                .is_none_or(|mode| walker.mode == Some(mode))
            && (walker.run == 0 || walker.run >= shortest_run)
    }

    pub fn successors(&self, walker: &Walker, totals: Totals) -> Vec<Made> {
        let (puzzle, mut all) = (self.puzzle, Vec::new());
        let mut add = |made: Option<(Walker, Totals)>, row, portal, offset| {
            all.extend(made.map(|(walker, totals)| Made {
                walker,
                totals,
                row,
                portal,
                offset,
            }));
        };
        let deltas = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        let is_named = puzzle.table.is_none() && puzzle.hexagons().is_none();
        let allowed = deltas.filter(|&(down, right): &Delta| match down * down + right * right {
            1 => is_named && puzzle.moves != Moves::Knight,
            2 => puzzle.moves == Moves::Eight,
            5 => puzzle.moves == Moves::Knight || walker.jumps_used < puzzle.jumps,
            _ => false,
        });
        let hex_sides = puzzle
            .hexagons()
            .map_or(Vec::new(), |_| puzzle.sides(walker.at));
        for (by, way) in allowed.map(|by| (by, by)).chain(hex_sides) {
            add(
                self.named(walker.clone(), totals, by, way),
                None,
                None,
                Some(by),
            );
        }
        for (number, row) in puzzle.table.iter().flatten().enumerate() {
            for &by in &row.by {
                for times in 1..=row.reach as isize {
                    let made = self.of_row(walker.clone(), totals, (number, row), by, times);
                    add(made, Some(number), None, Some((by.0 * times, by.1 * times)));
                }
            }
        }
        for (number, (entrances, exits, cost)) in puzzle.portals.iter().enumerate() {
            for &exit in exits.iter().filter(|_| entrances.contains(&walker.at)) {
                let price = parts(*cost) * parts(1.0);
                let made = self
                    .is_open(walker, exit)
                    .then(|| self.pay(walker.clone(), totals, exit, price));
                add(made.flatten(), None, Some(number), None);
            }
        }
        all
    }

    fn named(
        &self,
        mut walker: Walker,
        totals: Totals,
        by: Delta,
        way: Delta,
    ) -> Option<(Walker, Totals)> {
        let puzzle = self.puzzle;
        let mut cells = vec![puzzle.shift(walker.at, by)?];
        self.enter(&mut walker, cells[0])?;
        while puzzle.moves == Moves::Slide
            && let Some(next) = puzzle
                .shift(cells[cells.len() - 1], by)
                .filter(|&next| self.is_open(&walker, next))
        {
            cells.push(next);
            if cells.len() > puzzle.rows() + puzzle.cols() {
                return None;
            }
        }
        let mut length = 1.0;
        if puzzle.moves == Moves::Eight && by.0.abs() == by.1.abs() {
            let sides = [(by.0, 0), (0, by.1)].into_iter();
            match sides.filter(|&side| !self.is_clear(&walker, side)).count() {
                1 if puzzle.corners == Corners::Never => return None,
                2 if puzzle.corners != Corners::Always => return None,
                _ => length = puzzle.diagonal_cost,
            }
        }
        if (by.0 * by.1).abs() == 2 && puzzle.moves != Moves::Knight {
            walker.jumps_used += 1;
        }
        let price = self.price(&walker, &cells, length);
        self.go(walker, totals, cells[cells.len() - 1], (by, way), price)
    }

    fn of_row(
        &self,
        mut walker: Walker,
        totals: Totals,
        (number, row): (usize, &Row),
        by: Delta,
        times: isize,
    ) -> Option<(Walker, Totals)> {
        let to = self.puzzle.shift(walker.at, (by.0 * times, by.1 * times))?;
        let passed = (1..times).map(|times| (by.0 * times, by.1 * times));
        let is_allowed = row.mode.is_none_or(|mode| walker.mode == Some(mode))
            && row
                .leaving
                .as_ref()
                .is_none_or(|on| on.contains(&walker.at))
            && passed
                .chain(row.clear.iter().copied())
                .all(|by| self.is_clear(&walker, by));
        is_allowed.then_some(())?;
        match &row.landing {
            None => self.enter(&mut walker, to)?,
            Some(on) => {
                let opens = self.walls[to.0][to.1] && self.puzzle.radius == 0.0;
                (on.contains(&to) && (opens || self.is_open(&walker, to))).then_some(())?;
            }
        }
        if let Some(uses) = row.uses {
            let used = walker.rows_used.entry(number).or_default();
            *used = Some(*used + 1).filter(|&used| used <= uses)?;
        }
        walker.mode = row.then.or(walker.mode);
        let size = by.0.abs().max(by.1.abs());
        let divisor = (1..=size).rfind(|divisor| by.0 % divisor == 0 && by.1 % divisor == 0);
        let way = divisor.map_or(by, |divisor| (by.0 / divisor, by.1 / divisor));
        let price = self.price(&walker, &[to], row.length) + parts(row.fee) * parts(1.0);
        self.go(walker, totals, to, (by, way), price)
    }

    /// Takes a pass if the cell needs one.
    fn enter(&self, walker: &mut Walker, to: Spot) -> Option<()> {
        if !self.is_open(walker, to) {
            let has_pass =
                walker.passes_used < self.puzzle.wall_passes && self.puzzle.radius == 0.0;
            (self.walls[to.0][to.1] && has_pass).then_some(())?;
            walker.passes_used += 1;
        }
        Some(())
    }

    fn price(&self, walker: &Walker, cells: &[Spot], length: f64) -> u128 {
        let cost = |spot: Spot| match self.is_open(walker, spot) || !self.walls[spot.0][spot.1] {
            true => parts(self.puzzle.costs[spot.0][spot.1]),
            false => parts(1.0),
        };
        let lefts = std::iter::once(&walker.at).chain(cells);
        let each = lefts
            .zip(cells)
            .map(|(&left, &entered)| match self.puzzle.charges_mean {
                true => (cost(left) + cost(entered)) * parts(length) / 2,
                false => cost(entered) * parts(length),
            });
        each.sum()
    }

    /// Applies the rules that portals are free of.
    fn go(
        &self,
        mut walker: Walker,
        mut totals: Totals,
        to: Spot,
        (by, way): (Delta, Delta),
        mut price: u128,
    ) -> Option<(Walker, Totals)> {
        let (puzzle, from) = (self.puzzle, walker.at);
        let mut ways_out = puzzle.one_way.iter().filter(|way| way.0 == from).peekable();
        if ways_out.peek().is_some() {
            ways_out.find(|way| offset_of(way.1) == (by.0.signum(), by.1.signum()))?;
        }
        if let Some(heights) = &puzzle.heights {
            let rise = heights[to.0][to.1] - heights[from.0][from.1];
            let (most, each) = if rise > 0.0 {
                puzzle.climb
            } else {
                puzzle.drop
            };
            (rise.abs() <= most + 1e-9).then_some(())?;
            price += parts(rise.abs()) * parts(each);
        }
        if way != (0, 0) {
            let turns = self.turn(&mut walker, way)?;
            price += turns as u128 * parts(puzzle.turn_cost) * parts(1.0);
            totals.turns += turns;
        }
        self.pay(walker, totals, to, price)
    }

    fn pay(
        &self,
        mut walker: Walker,
        mut totals: Totals,
        to: Spot,
        price: u128,
    ) -> Option<(Walker, Totals)> {
        if let Some(fuel) = self.puzzle.fuel {
            (walker.fuel_used < fuel).then_some(())?;
            walker.fuel_used = if self.puzzle.refuel.contains(&to) {
                0
            } else {
                walker.fuel_used + 1
            };
        }
        totals.cost_parts += price;
        totals.worst_parts = totals.worst_parts.max(price);
        totals.steps += 1;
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
        let is_wall = self.walls[spot.0][spot.1];
        match own.peek() {
            Some(_) if !is_wall || self.puzzle.radius == 0.0 => {
                own.any(|(number, _)| walker.keys_held.contains(&number))
            }
            _ => !is_wall,
        }
    }

    fn is_clear(&self, walker: &Walker, by: Delta) -> bool {
        self.puzzle
            .shift(walker.at, by)
            .is_some_and(|spot| self.is_open(walker, spot))
    }
}
