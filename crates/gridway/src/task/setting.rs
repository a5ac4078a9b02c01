//! Checks a user's rules and places against a grid, and spells out what depends on it.

use std::borrow::Cow;

use crate::grid::{Revision, distance};
use crate::{Error, Grid, Mask, Place, Result, Role, Rules};

/// A grid and rules that fit it, with the radius applied and every place resolved.
pub(crate) struct Setting<'a> {
    pub grid: &'a Grid,
    pub rules: Cow<'a, Rules>,
    /// The floor before the radius narrowed it.
    pub whole_floor: &'a Mask,
    /// The cells that a route can ever be in; `None` if that is all of them.
    enterable: Option<Cow<'a, Mask>>,
}

impl<'a> Setting<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, rules: &'a Rules, clearance: &'a mut Clearance) -> Result<Self> {
        let setting = Self::with_any_stops(grid, rules, clearance)?;
        for (place, number) in setting.rules.stops.iter().zip(1..) {
            setting.check_end(place, Role::Stop(number), setting.enterable.as_deref())?;
        }
        Ok(setting)
    }

    /// As [`Setting::new`], but a stop may be empty or on a wall.
    #[inline]
    pub fn with_any_stops(
        grid: &'a Grid,
        rules: &'a Rules,
        clearance: &'a mut Clearance,
    ) -> Result<Self> {
        check_numbers(rules)?;
        let mut setting = Self {
            grid,
            rules: Cow::Borrowed(rules),
            whole_floor: grid.floor(),
            enterable: Some(Cow::Borrowed(grid.floor())),
        };
        let mut needs_grid = false;
        for (place, role) in places(rules) {
            place.check_fits(grid.floor(), role)?;
            needs_grid |= place.needs_grid();
        }
        if rules.radius > 0.0 {
            setting.narrow_to(clearance.of(grid, rules.radius));
        } else if !rules.locks.is_empty() || rules.wall_passes > 0 {
            setting.open_walls();
        }
        if needs_grid {
            setting.resolve_places();
        }
        Ok(setting)
    }

    /// The cells of `place`, if a route can start on each.
    #[inline]
    pub fn starts(&self, place: Place) -> Result<Place> {
        self.ends(place, Role::Start, Some(self.grid.floor()))
    }

    /// The cells of `place`, if a route can end on each.
    #[inline]
    pub fn goals(&self, place: Place) -> Result<Place> {
        self.ends(place, Role::Goal, self.enterable.as_deref())
    }

    /// The cells of `place`, walls too, and those among them that a route can end on.
    pub fn aims(&self, place: Place, role: Role) -> Result<(Place, Place)> {
        let aims = self.ends(place, role, None)?;
        let enterable = self.enterable.as_deref();
        let usable = |&cell: &_| enterable.is_none_or(|mask| mask.get(cell));
        let goals = aims.cells().filter(usable).collect();
        Ok((aims, goals))
    }

    /// `rules` with each stop cut down to the cells that a route can be in, if each has some.
    pub fn with_usable_stops<'r>(&self, rules: &'r Rules) -> Result<Option<Cow<'r, Rules>>> {
        let mut usable = Cow::Borrowed(rules);
        for (index, stop) in rules.stops.iter().enumerate() {
            usable.to_mut().stops[index] = self.aims(stop.clone(), Role::Stop(index + 1))?.1;
        }
        Ok((!usable.stops.iter().any(Place::is_empty)).then_some(usable))
    }

    #[inline]
    fn ends(&self, mut place: Place, role: Role, allowed: Option<&Mask>) -> Result<Place> {
        if place
            .single()
            .is_some_and(|cell| self.grid.floor().get(cell))
            && place.as_mask().is_none()
        {
            return Ok(place);
        }
        place.check_fits(self.grid.floor(), role)?;
        if place.needs_grid() {
            place = place.resolved(&self.or_everywhere(allowed));
        }
        self.check_end(&place, role, allowed)?;
        Ok(place)
    }

    fn check_end(&self, place: &Place, role: Role, allowed: Option<&Mask>) -> Result<()> {
        if place.is_empty() {
            return Err(Error::EmptyPlace { role });
        }
        match allowed.and_then(|allowed| place.first_outside(allowed)) {
            None => Ok(()),
            Some(cell) if self.whole_floor.get(cell) => Err(Error::NearWall { role, cell }),
            Some(cell) => Err(Error::OnWall { role, cell }),
        }
    }

    /// No wall is more than a radius from itself, so neither a pass nor a key opens one.
    fn narrow_to(&mut self, clear: &'a Grid) {
        self.grid = clear;
        self.enterable = Some(Cow::Borrowed(clear.floor()));
        if self.rules.wall_passes == 0 && self.rules.locks.is_empty() {
            return;
        }
        let rules = self.rules.to_mut();
        rules.wall_passes = 0;
        for lock in &mut rules.locks {
            let doors = lock.doors.resolved(clear.floor());
            lock.doors = doors.cells().filter(|&door| !clear.is_wall(door)).collect();
        }
    }

    fn open_walls(&mut self) {
        self.enterable = (self.rules.wall_passes == 0).then(|| {
            let mut enterable = self.grid.floor().clone();
            for lock in &self.rules.locks {
                if lock.doors.needs_grid() {
                    let doors = lock.doors.resolved(&self.or_everywhere(None));
                    doors.add_to(&mut enterable);
                } else {
                    lock.doors.add_to(&mut enterable);
                }
            }
            Cow::Owned(enterable)
        });
    }

    fn resolve_places(&mut self) {
        let enterable = self.or_everywhere(self.enterable.as_deref()).into_owned();
        let rules = self.rules.to_mut();
        let locks = rules.locks.iter_mut();
        let lock_places = locks.flat_map(|lock| [&mut lock.keys, &mut lock.doors]);
        let lists = [
            &mut rules.stops,
            &mut rules.collect,
            &mut rules.turn_at,
            &mut rules.hazard,
        ];
        for place in lists.into_iter().flatten().chain(lock_places) {
            *place = place.resolved(&enterable);
        }
    }

    fn or_everywhere<'m>(&self, mask: Option<&'m Mask>) -> Cow<'m, Mask> {
        let everywhere = || {
            let mut all = Mask::blank(self.grid.rows(), self.grid.cols());
            all.invert();
            Cow::Owned(all)
        };
        mask.map_or_else(everywhere, Cow::Borrowed)
    }
}

fn places(rules: &Rules) -> impl Iterator<Item = (&Place, Role)> {
    let stops = rules.stops.iter().zip((1..).map(Role::Stop));
    let lock_places = rules
        .locks
        .iter()
        .flat_map(|lock| [&lock.keys, &lock.doors]);
    let others = [&rules.collect, &rules.turn_at, &rules.hazard];
    let others = others.into_iter().flatten().chain(lock_places);
    stops.chain(others.map(|place| (place, Role::Other)))
}

#[inline]
fn check_numbers(rules: &Rules) -> Result<()> {
    let is_amount = |value: f64| value.is_finite() && value >= 0.0;
    let (diagonal, turn_cost, radius) = (rules.diagonal_cost, rules.turn_cost, rules.radius);
    let problem = match rules.straight {
        _ if !(1.0..=2.0).contains(&diagonal) => {
            format!("the diagonal cost must be from 1 to 2, not {diagonal}")
        }
        _ if !is_amount(turn_cost) => {
            format!("the turn cost must be finite and zero or more, not {turn_cost}")
        }
        _ if !is_amount(radius) => {
            format!("the radius must be finite and zero or more, not {radius}")
        }
        Some((min, max)) if min > max || max == 0 => format!(
            "straight runs cannot be {min} to {max} moves long: \
             the longest must be at least 1, and no less than the shortest"
        ),
        _ => return Ok(()),
    };
    Err(Error::invalid(problem))
}

/// The last grid that a solver narrowed by a radius.
#[derive(Default)]
pub(crate) struct Clearance(Option<Box<(Revision, f64, Grid)>>);

impl Clearance {
    fn of(&mut self, grid: &Grid, radius: f64) -> &Grid {
        let revision = grid.revision();
        self.0
            .take_if(|kept| kept.0 != revision || kept.1 != radius);
        let narrowed = || grid.with_floor(distance::clear_of_walls(grid.floor(), radius));
        let kept = self
            .0
            .get_or_insert_with(|| Box::new((revision, radius, narrowed())));
        &kept.2
    }
}
