//! A question about a map, in the command line's names.

use gridway::{Corners, Heading, Moves, Objective};

use super::{OPTIONS, Spot};
use crate::{Error, Format, Hints, Result};

/// A question about a map, in the command line's names. The default asks for the cheapest
/// four-way route between the map's own markers.
///
/// Fill in the fields, or [`set`](Self::set) them from text. [`OPTIONS`] describes each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub format: Option<Format>,
    pub wall: Vec<Spot>,
    pub weighted: bool,
    pub invert: bool,
    pub world: bool,
    pub from: Vec<Spot>,
    pub to: Vec<Spot>,
    pub via: Vec<Spot>,
    pub collect: Vec<Spot>,
    pub closest: bool,
    /// Keys, and the doors that they open.
    pub key: Vec<(Spot, Spot)>,
    pub wall_passes: Option<u32>,
    /// Where a cell is named twice, the later cost holds.
    pub cost: Vec<(Spot, f64)>,
    pub hazard: Vec<Spot>,
    pub crumble: bool,
    pub radius: Option<f64>,
    pub moves: Option<Moves>,
    pub corners: Option<Corners>,
    pub diagonal_cost: Option<f64>,
    pub jumps: Option<u32>,
    pub turn_cost: Option<f64>,
    pub turn_at: Vec<Spot>,
    pub heading: Option<Heading>,
    pub straight: Option<(u32, u32)>,
    /// What to minimize, and what breaks ties.
    pub minimize: Option<(Objective, Option<Objective>)>,
}

impl Options {
    /// Does what `--NAME VALUE` does. A switch takes `true`, `false`, or nothing for `true`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let Some(spec) = OPTIONS.iter().find(|spec| spec.name == name) else {
            return Err(Error::input(format!("there is no option {name:?}")));
        };
        (spec.set)(self, value).map_err(|expected| {
            let value = value.escape_debug();
            Error::input(format!("--{name} takes {expected}, not '{value}'"))
        })
    }

    /// Lays `top` over these options. Its starts, goals and single values replace ours; its
    /// walls, stops, keys and other lists come after ours.
    pub fn overlay(&mut self, top: Self) {
        for (ours, theirs) in [(&mut self.from, top.from), (&mut self.to, top.to)] {
            if !theirs.is_empty() {
                *ours = theirs;
            }
        }
        self.wall.extend(top.wall);
        self.via.extend(top.via);
        self.collect.extend(top.collect);
        self.key.extend(top.key);
        self.cost.extend(top.cost);
        self.hazard.extend(top.hazard);
        self.turn_at.extend(top.turn_at);
        self.weighted |= top.weighted;
        self.invert |= top.invert;
        self.world |= top.world;
        self.closest |= top.closest;
        self.crumble |= top.crumble;
        self.format = top.format.or(self.format);
        self.wall_passes = top.wall_passes.or(self.wall_passes);
        self.radius = top.radius.or(self.radius);
        self.moves = top.moves.or(self.moves);
        self.corners = top.corners.or(self.corners);
        self.diagonal_cost = top.diagonal_cost.or(self.diagonal_cost);
        self.jumps = top.jumps.or(self.jumps);
        self.turn_cost = top.turn_cost.or(self.turn_cost);
        self.heading = top.heading.or(self.heading);
        self.straight = top.straight.or(self.straight);
        self.minimize = top.minimize.or(self.minimize);
    }

    /// What a reader should know of these options.
    pub fn hints(&self) -> Hints {
        let lists = [
            &self.from,
            &self.to,
            &self.via,
            &self.collect,
            &self.turn_at,
            &self.hazard,
        ];
        // Doors are left out, because walls may be doors.
        let marks = (lists.into_iter().flatten())
            .chain(self.key.iter().map(|(keys, _)| keys))
            .chain(self.cost.iter().map(|(cells, _)| cells));
        let fixtures = (self.key.iter().map(|(_, doors)| doors))
            .chain(self.cost.iter().map(|(cells, _)| cells));
        let typed = |spot: &Spot| spot.text().map(str::to_owned);
        Hints {
            format: self.format,
            walls: self.wall.iter().filter_map(typed).collect(),
            marks: marks.filter_map(typed).collect(),
            fixtures: fixtures.filter_map(typed).collect(),
            weighted: self.weighted,
            invert: self.invert,
            ..Hints::default()
        }
    }
}
