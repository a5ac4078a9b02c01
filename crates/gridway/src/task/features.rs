//! What sets a task apart from the plainest one: four moves at unit cost between two cells.

use crate::{Error, Result};

bitflags::bitflags! {
    /// A rule that can have no effect on the best route sets no flag.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Features: u64 {
        const EIGHT = 1;
        const KNIGHT = 1 << 1;
        const SLIDE = 1 << 2;
        /// Diagonals may pass beside walls.
        const CUT_CORNERS = 1 << 3;
        /// A diagonal does not count √2; `Task::ticks` says what it does count.
        const ODD_DIAGONAL = 1 << 4;
        /// Cell costs count. Without this a kernel ignores any that the grid has.
        const COSTS = 1 << 5;
        const MANY_STARTS = 1 << 6;
        const MANY_GOALS = 1 << 7;
        const VIA = 1 << 8;
        /// Some stop has several cells.
        const WIDE_STOPS = 1 << 9;
        const COLLECT = 1 << 10;
        const KEYS = 1 << 11;
        const WALL_PASSES = 1 << 12;
        const JUMPS = 1 << 13;
        const TURN_COST = 1 << 14;
        const TURN_AT = 1 << 15;
        const HEADING = 1 << 16;
        const STRAIGHT = 1 << 17;
        const HAZARD = 1 << 18;
        /// With a stop; without one, a best route uses no cell twice anyway.
        const CRUMBLE = 1 << 19;
        /// The first objective is turns.
        const FEWEST_TURNS = 1 << 20;
        /// There is a second objective.
        const TIE_BREAK = 1 << 21;
        /// A move pays the mean cost of its two ends. Only with `COSTS`.
        const MEAN = 1 << 22;
        /// Only with `COSTS`, in a field toward its sources: as the search spreads, each move pays
        /// for the cell that it spreads from, and not the one that it reaches.
        const LEAVE = 1 << 23;
    }
}

impl Features {
    pub const MANY_ENDS: Self = Self::MANY_STARTS.union(Self::MANY_GOALS);
    pub const DIAGONALS: Self = Self::EIGHT
        .union(Self::CUT_CORNERS)
        .union(Self::ODD_DIAGONAL);
    /// Those under which a route carries nothing from one leg into the next.
    pub const STATELESS: Self = Self::DIAGONALS
        .union(Self::KNIGHT)
        .union(Self::SLIDE)
        .union(Self::COSTS)
        .union(Self::MANY_ENDS);
    /// Those that look at the heading, beside an objective of turns.
    pub const STEERING: Self = Self::TURN_COST.union(Self::TURN_AT).union(Self::STRAIGHT);

    /// Refuses the rules that do not combine. `timed` says that the first objective counts moves.
    pub(super) fn check_combination(self, counts_turns: bool, timed: bool) -> Result<()> {
        let steers = counts_turns || self.intersects(Self::STEERING | Self::HEADING);
        let with_crumble =
            Self::CRUMBLE | Self::COSTS | Self::VIA | Self::WIDE_STOPS | Self::TIE_BREAK;
        let not_with_slides = Self::WALL_PASSES | Self::JUMPS | Self::STRAIGHT | Self::HAZARD;
        let reason = if self.contains(Self::CRUMBLE) && (steers || !with_crumble.contains(self)) {
            CRUMBLE_REFUSAL
        } else if self.contains(Self::SLIDE) && self.intersects(not_with_slides) {
            "slides do not combine with wall passes, jumps, straight runs or a hazard: \
             those count single moves, and a slide has no set length"
        } else if steers && self.intersects(Self::KNIGHT | Self::JUMPS) {
            "rules about turns (a turn cost, turn cells, a heading, straight runs or minimized \
             turns) do not combine with knight's moves or jumps, which have no heading"
        } else if self.contains(Self::HAZARD) && !timed {
            "a hazard needs steps to be minimized first, or cost where every move costs 1: \
             otherwise the best way to a cell may get there too late"
        } else {
            return Ok(());
        };
        Err(Error::unsupported(reason.into()))
    }
}

pub(super) const CRUMBLE_REFUSAL: &str = "a crumbling floor combines only with four moves, cell \
    costs, a radius, several starts or goals and at most one stop: with more, no fast exact \
    method is known for routes that never use a cell twice";
