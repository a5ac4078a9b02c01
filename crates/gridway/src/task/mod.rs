//! A checked question, in the form that kernels read.

mod features;
mod measure;
mod setting;

use std::f64::consts::SQRT_2;

pub(crate) use features::Features;
pub(crate) use setting::{Clearance, Setting};

use crate::grid::CostRange;
use crate::ticks::Ticks;
use crate::{Cell, Corners, Error, Grid, Mask, Moves, Objective, Place, Result, Rules};

/// All of a query but where it ends. Its places are resolved and on the map, and its starts are
/// floor. Consult `rules` only for what `features` announces.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub grid: &'a Grid,
    pub rules: &'a Rules,
    pub starts: &'a Place,
    /// Without `MANY_STARTS` and `MANY_GOALS`, which the planner adds for each leg.
    pub features: Features,
    /// `Cost` also where the user asked for steps and every move costs 1.
    pub first: Objective,
    pub second: Option<Objective>,
    /// The unit of the cost objective; [`Ticks::UNIT`] if cost is not an objective.
    pub ticks: Ticks,
    /// The range of the costs of cells that a route can enter.
    pub costs: CostRange,
    /// The floor before a radius narrowed it, which is where a hazard spreads.
    pub whole_floor: &'a Mask,
}

impl<'a> Task<'a> {
    #[inline]
    pub fn new(setting: &'a Setting, starts: &'a Place) -> Result<Self> {
        let (grid, rules) = (setting.grid, &*setting.rules);
        let costs = cost_range(grid, rules);
        let mut features = stated_features(rules, costs);
        let uneven = Features::COSTS | Features::SLIDE | Features::TURN_COST;
        let cost_is_steps = !features.intersects(uneven) && diagonal_length(rules) == 1.0;
        let merged = |objective| match objective {
            Objective::Steps if cost_is_steps => Objective::Cost,
            other => other,
        };
        let first = merged(rules.first);
        let second = rules.second.map(merged).filter(|&second| second != first);
        features.set(Features::FEWEST_TURNS, first == Objective::Turns);
        features.set(Features::TIE_BREAK, second.is_some());

        let mut task = Self {
            grid,
            rules,
            starts,
            features,
            first,
            second,
            ticks: Ticks::UNIT,
            costs,
            whole_floor: setting.whole_floor,
        };
        let timed = first == Objective::Steps || (first == Objective::Cost && cost_is_steps);
        features.check_combination(task.minimizes(Objective::Turns), timed)?;
        if rules.crumble && rules.stops.len() > 1 {
            return Err(Error::unsupported(features::CRUMBLE_REFUSAL.into()));
        }
        task.drop_idle_features();
        Ok(task)
    }

    /// The same moves and costs from `starts`, with no stops and nothing to collect.
    pub fn leg<'b>(&self, starts: &'b Place) -> Task<'b>
    where
        'a: 'b,
    {
        let features = self.features & Features::STATELESS;
        Task {
            starts,
            features,
            ..*self
        }
    }

    /// This task with cost as its last objective, as a field needs, counted finely enough for
    /// starting values that are not `whole`.
    pub fn for_field(mut self, whole: bool) -> Self {
        if !self.minimizes(Objective::Cost) && self.second.is_none() {
            self.second = Some(Objective::Cost);
            self.features |= Features::TIE_BREAK;
        }
        let priced = Features::COSTS | Features::TURN_COST | Features::ODD_DIAGONAL;
        self.features -= priced;
        self.features |= stated_features(self.rules, self.costs) & (priced | Features::HEADING);
        if !self.tracks_heading() {
            self.features -= Features::HEADING;
        }
        self.ticks = self.cost_ticks(whole);
        self
    }

    /// The start and the goal, if there is one of each.
    #[inline]
    pub fn single_ends(&self, goals: &Place) -> Option<[Cell; 2]> {
        Some([self.starts.single()?, goals.single()?])
    }

    pub fn has(&self, features: Features) -> bool {
        self.features.intersects(features)
    }

    pub fn minimizes(&self, objective: Objective) -> bool {
        self.first == objective || self.second == Some(objective)
    }

    /// Whether the best route depends on which way it faces.
    pub fn tracks_heading(&self) -> bool {
        self.has(Features::STEERING) || self.minimizes(Objective::Turns)
    }

    /// Whether its legs' costs may be fractions, whose sum is exact only as that of a whole route.
    pub fn sums_rounded_legs(&self) -> bool {
        self.has(Features::VIA | Features::COLLECT)
            && self.first == Objective::Cost
            && self.ticks != Ticks::UNIT
    }

    /// The union of `places`.
    pub fn mask_of(&self, places: &[Place]) -> Mask {
        let mut mask = Mask::blank(self.grid.rows(), self.grid.cols());
        for place in places {
            place.add_to(&mut mask);
        }
        mask
    }

    #[inline]
    fn cost_ticks(&self, whole: bool) -> Ticks {
        let mut range = self.costs;
        if self.rules.turn_cost > 0.0 {
            range = range.with(self.rules.turn_cost);
        }
        range.whole &= whole;
        Ticks::new(range, diagonal_length(self.rules))
    }

    /// Clears the flags of rules that cannot change the best route, so that faster kernels apply.
    #[inline]
    fn drop_idle_features(&mut self) {
        if self.minimizes(Objective::Cost) {
            self.ticks = self.cost_ticks(true);
        } else {
            self.features -= Features::COSTS | Features::TURN_COST;
            let diagonals = self.has(Features::EIGHT);
            self.features.set(Features::ODD_DIAGONAL, diagonals);
        }
        if !self.tracks_heading() {
            self.features -= Features::HEADING;
        }
        if !self.has(Features::VIA) {
            self.features -= Features::CRUMBLE;
        }
    }
}

#[inline]
fn diagonal_length(rules: &Rules) -> f64 {
    match rules.moves {
        Moves::Eight => rules.diagonal_cost,
        _ => 1.0,
    }
}

#[inline]
fn cost_range(grid: &Grid, rules: &Rules) -> CostRange {
    let mut range = grid.cost_range();
    if rules.wall_passes > 0 {
        range = range.with(1.0);
    }
    for lock in &rules.locks {
        let doors = lock.doors.cells();
        range = doors.fold(range, |range, door| range.with(grid.cost_at(door)));
    }
    range
}

#[inline]
fn stated_features(rules: &Rules, costs: CostRange) -> Features {
    let eight = rules.moves == Moves::Eight;
    let any_cells = |places: &[Place]| places.iter().any(|place| !place.is_empty());
    let wide_stops = rules.stops.iter().any(|stop| stop.single().is_none());
    let doors = rules.locks.iter().any(|lock| !lock.doors.is_empty());
    let flags = [
        (Features::EIGHT, eight),
        (Features::KNIGHT, rules.moves == Moves::Knight),
        (Features::SLIDE, rules.moves == Moves::Slide),
        (
            Features::CUT_CORNERS,
            eight && rules.corners != Corners::Never,
        ),
        (
            Features::ODD_DIAGONAL,
            eight && rules.diagonal_cost != SQRT_2,
        ),
        (Features::COSTS, costs != CostRange::UNIT),
        (
            Features::MEAN,
            costs != CostRange::UNIT && rules.charge == crate::Charge::Mean,
        ),
        (Features::VIA, !rules.stops.is_empty()),
        (Features::WIDE_STOPS, wide_stops),
        (Features::COLLECT, any_cells(&rules.collect)),
        (Features::KEYS, doors),
        (Features::WALL_PASSES, rules.wall_passes > 0),
        (
            Features::JUMPS,
            rules.jumps > 0 && rules.moves != Moves::Knight,
        ),
        (Features::TURN_COST, rules.turn_cost > 0.0),
        (Features::TURN_AT, !rules.turn_at.is_empty()),
        (Features::HEADING, rules.heading.is_some()),
        (Features::STRAIGHT, rules.straight.is_some()),
        (Features::HAZARD, any_cells(&rules.hazard)),
        (Features::CRUMBLE, rules.crumble),
    ];
    let set = flags.into_iter().filter(|&(_, is_set)| is_set);
    set.map(|(flag, _)| flag).collect()
}
