use crate::path::Path;
use crate::step::Step;
use crate::{Cell, Heading, Objective, Rules};

/// A route and its totals.
///
/// It holds only its straight runs, and yields its cells on demand. The default route is a blank
/// for [`Solver::route_into`](crate::Solver::route_into) to fill.
///
/// ```
/// let grid = gridway::Grid::from_text("...\n##.", "#")?;
/// let route = grid.route((0, 0), (1, 2))?.expect("the top row is open");
/// assert_eq!((route.cost(), route.steps(), route.turns()), (3.0, 3, 1));
/// let path: Vec<(usize, usize)> = route.path().map(Into::into).collect();
/// assert_eq!(path, [(0, 0), (0, 1), (0, 2), (1, 2)]);
/// assert_eq!(route.corners().count(), 3);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) shape: Path,
    pub(crate) cost: f64,
    pub(crate) heading: Option<Heading>,
    pub(crate) found: bool,
    pub(crate) details: Option<Box<Details>>,
}

/// What a route's cells do not tell: under a table of moves, hexagons, a wrap, portals or a worst move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details {
    pub moves: Vec<Step>,
    pub turns: usize,
    pub worst: Option<f64>,
}

impl Route {
    /// Each move's length times the cost of the cell that it enters, plus fees, climbs and turn costs.
    ///
    /// A whole-number total is exact. Fractions count to twelve decimal places a move.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves. Takes time in proportion to the corners.
    pub fn steps(&self) -> usize {
        self.shape.steps()
    }

    /// The changes of heading: one for any angle, two for a reversal. Takes time in proportion
    /// to the corners.
    pub fn turns(&self) -> usize {
        match &self.details {
            Some(details) => details.turns,
            None => self.shape.turns(self.heading),
        }
    }

    /// The cost of its dearest move, or 0 if it has none. `None` unless
    /// [`Objective::Worst`](crate::Objective::Worst) was minimized.
    pub fn worst(&self) -> Option<f64> {
        self.details.as_ref()?.worst
    }

    /// Each move, with the row, mode or portal that it used.
    pub fn moves(&self) -> impl Iterator<Item = Step> + '_ {
        let pairs = self.path().zip(self.path().skip(1)).enumerate();
        pairs.map(|(at, (from, to))| match &self.details {
            Some(details) => details.moves[at].clone(),
            None => Step::between(from, to),
        })
    }

    /// Whether the route ends on a goal. Only [`Solver::closest`](crate::Solver::closest) gives
    /// one that does not.
    pub fn found(&self) -> bool {
        self.found
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.shape.start()
    }

    /// The last cell.
    pub fn end(&self) -> Cell {
        self.shape.end()
    }

    /// The start, then the cell where each move ends.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + '_ {
        self.shape.cells()
    }

    /// The start, then the cell where each run of equal moves ends.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let ends = self.shape.runs().iter().scan(self.start(), |cell, run| {
            *cell = run.end_from(*cell);
            Some(*cell)
        });
        std::iter::once(self.start()).chain(ends)
    }

    /// Orders routes from the best under `rules` to the worst.
    pub(crate) fn rank(&self, rules: &Rules) -> [Option<f64>; 3] {
        [Some(rules.first), rules.second, Some(Objective::Cost)].map(|objective| match objective? {
            Objective::Cost => Some(self.cost),
            Objective::Steps => Some(self.steps() as f64),
            Objective::Turns => Some(self.turns() as f64),
            Objective::Worst => self.worst(),
        })
    }

    /// Makes this equal to the default route, keeping its memory.
    pub(crate) fn blank(&mut self) {
        self.shape.begin(Cell::default());
        (self.cost, self.heading, self.found) = (0.0, None, false);
        self.details = None;
    }
}
