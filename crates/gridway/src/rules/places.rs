//! Every place that the rules name.

use super::Rules;
use crate::error::{Result, Role};
use crate::place::Place;

/// The rules are taken apart with no `..`, so a new one does not compile until it is listed here.
macro_rules! try_each_place {
    ($name:ident $(, $mutable:tt)?) => {
        #[inline]
        pub(crate) fn $name(
            &$($mutable)? self,
            mut visit: impl FnMut(&$($mutable)? Place, Role) -> Result<()>,
        ) -> Result<()> {
            let Self {
                stops, collect, turn_at, hazard, refuel, blocked, locks, one_way, costs, portals, table,
                moves: _, corners: _, diagonal_cost: _, wall_passes: _, jumps: _, turn_cost: _,
                heading: _, straight: _, crumble: _, radius: _, first: _, second: _, prefer: _,
                fuel: _, first_mode: _, last_mode: _, wrap: _, footprint: _, charge: _, heights: _,
                climb: _, drop: _, stack: _, leave_margin: _, inflate: _, inflate_falloff: _,
                inflate_cost: _,
            } = self;
            for (number, stop) in (1..).zip(stops) {
                visit(stop, Role::Stop(number))?;
            }
            let mut other = |place: &$($mutable)? Place| visit(place, Role::Other);
            for places in [collect, turn_at, hazard, refuel, blocked] {
                for place in places {
                    other(place)?;
                }
            }
            for lock in locks {
                other(&$($mutable)? lock.keys)?;
                other(&$($mutable)? lock.doors)?;
            }
            for (place, _) in one_way {
                other(place)?;
            }
            for (place, _) in costs {
                other(place)?;
            }
            for portal in portals {
                other(&$($mutable)? portal.entrances)?;
                other(&$($mutable)? portal.exits)?;
            }
            for row in IntoIterator::into_iter(table).flatten() {
                for place in [&$($mutable)? row.leaving, &$($mutable)? row.landing].into_iter().flatten() {
                    other(place)?;
                }
            }
            Ok(())
        }
    };
}

impl Rules {
    try_each_place!(try_each_place);
    try_each_place!(try_each_place_mut, mut);
}
