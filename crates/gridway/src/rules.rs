//! What a route may do and what makes one best, as the user states it.

use std::f64::consts::SQRT_2;

use crate::Place;

/// The moves that a route is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Diagonals too: see [`Rules::corners`] and [`Rules::diagonal_cost`].
    Eight,
    /// A chess knight's moves. Each has length 1 and clears walls.
    Knight,
    /// Four ways, on until a wall, a shut door or the border. A slide is one step and costs
    /// every cell that it enters. Stops, keys and goals count only where it ends.
    Slide,
}

/// How many of the two cells beside a diagonal move may be walls or shut doors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Neither.
    #[default]
    Never,
    /// One of them.
    One,
    /// Both.
    Always,
}

/// The way that a route faces before its first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heading {
    /// Toward row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Toward column 0.
    Left,
    /// Away from column 0.
    Right,
}

/// What a best route has least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Objective {
    /// Each move's length times the cost of the cell that it enters, plus turn costs.
    #[default]
    Cost,
    /// Moves.
    Steps,
    /// Changes of heading: one for any angle, two for a reversal.
    Turns,
}

/// The rules of a search. [`Rules::new`] is four moves and the least cost; each method adds a
/// twist.
///
/// The start counts as visited, for stops, keys and cells to collect. Rules combine freely, but
/// for these, which give [`Error::Unsupported`](crate::Error::Unsupported):
///
/// - [`crumble`](Self::crumble) with anything but four moves, cell costs, a radius, several
///   starts or goals and one stop;
/// - a [`hazard`](Self::hazard), unless steps come first or every move costs 1;
/// - rules about turns, with knight's moves or jumps;
/// - slides with wall passes, jumps, straight runs or a hazard.
///
/// ```
/// use gridway::{Grid, Mask, Objective, Rules, Solver};
///
/// // Light goes from door to door, and may be turned only by a mirror on a `!`.
/// let house = "#.!\n.*.\n!.#";
/// let grid = Grid::from_text(house, "*")?;
/// let rules = Rules::new()
///     .turn_at(Mask::from_text(house, "!")?)
///     .minimize(Objective::Turns);
/// assert_eq!(Solver::new().minimum(&grid, &rules, (0, 0), (2, 2))?, Some(1.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Rules {
    pub(crate) moves: Moves,
    pub(crate) corners: Corners,
    pub(crate) diagonal_cost: f64,
    pub(crate) stops: Vec<Place>,
    pub(crate) collect: Vec<Place>,
    pub(crate) locks: Vec<Lock>,
    pub(crate) wall_passes: u32,
    pub(crate) jumps: u32,
    pub(crate) turn_cost: f64,
    pub(crate) turn_at: Vec<Place>,
    pub(crate) heading: Option<Heading>,
    pub(crate) straight: Option<(u32, u32)>,
    pub(crate) hazard: Vec<Place>,
    pub(crate) crumble: bool,
    pub(crate) radius: f64,
    pub(crate) first: Objective,
    pub(crate) second: Option<Objective>,
}

/// Doors, and the keys of which any one opens them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lock {
    pub keys: Place,
    pub doors: Place,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl Rules {
    /// Four moves, the least cost, and nothing else.
    pub const fn new() -> Self {
        Self {
            moves: Moves::Four,
            corners: Corners::Never,
            diagonal_cost: SQRT_2,
            stops: Vec::new(),
            collect: Vec::new(),
            locks: Vec::new(),
            wall_passes: 0,
            jumps: 0,
            turn_cost: 0.0,
            turn_at: Vec::new(),
            heading: None,
            straight: None,
            hazard: Vec::new(),
            crumble: false,
            radius: 0.0,
            first: Objective::Cost,
            second: None,
        }
    }

    /// The kind of move.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// Whether diagonal moves may cut corners.
    pub fn corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// A diagonal move's length, from 1 to 2. The default is √2.
    pub fn diagonal_cost(mut self, length: f64) -> Self {
        self.diagonal_cost = length;
        self
    }

    /// Adds a stop: the route visits any one of its cells, after the stops added before.
    /// Goals and later stops may be crossed early, and one cell may serve several stops in a row.
    pub fn via(mut self, stop: impl Into<Place>) -> Self {
        self.stops.push(stop.into());
        self
    }

    /// Adds cells that the route must all visit, in any order. Time and memory double with each
    /// cell; about 20 are practical on a large map.
    pub fn collect(mut self, cells: impl Into<Place>) -> Self {
        self.collect.push(cells.into());
        self
    }

    /// Shuts `doors` until the route has been on one of `keys`; from then on they are floor.
    /// Walls may be doors. Keys are not used up, and a door named twice opens with either key.
    pub fn key(mut self, keys: impl Into<Place>, doors: impl Into<Place>) -> Self {
        self.locks.push(Lock {
            keys: keys.into(),
            doors: doors.into(),
        });
        self
    }

    /// Lets the route enter walls up to `count` times, each as a cell of cost 1. Entering the
    /// same wall again counts again. A shut door cannot be passed unless it is a wall.
    pub fn wall_passes(mut self, count: u32) -> Self {
        self.wall_passes = count;
        self
    }

    /// Also allows up to `count` knight's moves.
    pub fn jumps(mut self, count: u32) -> Self {
        self.jumps = count;
        self
    }

    /// Adds `cost` for each turn; a reversal is two.
    pub fn turn_cost(mut self, cost: f64) -> Self {
        self.turn_cost = cost;
        self
    }

    /// Lets the heading change only on these cells, and on those of earlier calls.
    pub fn turn_at(mut self, cells: impl Into<Place>) -> Self {
        self.turn_at.push(cells.into());
        self
    }

    /// The heading before the first move. Without one, the first move is no turn.
    pub fn heading(mut self, heading: Heading) -> Self {
        self.heading = Some(heading);
        self
    }

    /// Makes every straight run, the first and last too, `min` to `max` moves long, and forbids
    /// a move that undoes the one before. A route of no moves is legal.
    pub fn straight(mut self, min: u32, max: u32) -> Self {
        self.straight = Some((min, max));
        self
    }

    /// Adds cells that a hazard holds at move 0. It spreads one four-way step a move, through
    /// shut doors but never into a wall, and the route must reach each cell strictly before it.
    pub fn hazard(mut self, cells: impl Into<Place>) -> Self {
        self.hazard.push(cells.into());
        self
    }

    /// Whether the floor breaks behind the route, so that no cell is used twice.
    pub fn crumble(mut self, crumbles: bool) -> Self {
        self.crumble = crumbles;
        self
    }

    /// Keeps the route to cells whose centre is more than `radius` from every wall's centre.
    /// The border of the map is no wall, and a radius of 0 changes nothing.
    ///
    /// A solver works out those cells once, and again after each edit of the grid.
    pub fn radius(mut self, radius: f64) -> Self {
        self.radius = radius;
        self
    }

    /// What to minimize.
    pub fn minimize(mut self, objective: Objective) -> Self {
        self.first = objective;
        self
    }

    /// What to minimize among the routes that tie.
    pub fn then_minimize(mut self, objective: Objective) -> Self {
        self.second = Some(objective);
        self
    }
}

impl Heading {
    pub(crate) fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}
