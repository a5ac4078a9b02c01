//! The front door for any-angle routes.

use super::Solver;
use crate::any_angle::is_on_floor;
use crate::grid::CostRange;
use crate::report::DeadEnd;
use crate::task::Setting;
use crate::{Cell, Ending, Error, Grid, Point, Polyline, Result, Role, Rules};

impl Solver {
    /// The shortest line from one point to another, or `None` if walls part them.
    ///
    /// The line stays on the floor squares, their edges included, and never passes through a point
    /// where two walls touch only at their corners. The ends are taken to 2^-40 of a cell. Nothing
    /// is prepared, so the grid may be edited between calls.
    ///
    /// # Errors
    /// An end is off the map or inside a wall; the floor has costs other than 1; `rules` hold
    /// anything but a [radius](Rules::radius); or the memory limit is hit.
    ///
    /// ```
    /// use gridway::{Grid, Point, Rules, Solver};
    ///
    /// let grid = Grid::from_text("....\n###.\n....", "#")?;
    /// let line = Solver::new().any_angle(&grid, &Rules::new(), (0, 0), (2.0, 2.5))?.unwrap();
    /// assert_eq!(line.waypoints()[1], Point::new(0.5, 2.5));
    /// assert_eq!(line.length(), 6.5_f64.sqrt() + 1.5);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn any_angle(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<Option<Polyline>> {
        self.engine.effort.report.clear();
        let clear = Setting::new(grid, rules, &[], &mut self.derived)?.grid;
        check_plain(clear, rules)?;
        let ends = [from.into(), to.into()];
        check_end(grid, clear, ends[0], Role::Start)?;
        check_end(grid, clear, ends[1], Role::Goal)?;
        let line = self.any_angle.solve(clear, ends, &self.engine.effort);
        let report = &mut self.engine.effort.report;
        let ending = match line {
            Ok(Some(_)) => Ending::Found,
            Ok(None) => {
                report.dead_end = Some(DeadEnd::Leg { index: 0, stops: 0 });
                Ending::NoRoute
            }
            Err(_) => Ending::Failed,
        };
        report.record("any-angle", ending, self.any_angle.work());
        line
    }

    /// [`Solver::any_angle`] for each `(start, goal)` of `trips`, as [`Solver::routes`] does it.
    pub fn any_angle_routes<P: Into<Point> + Copy + Sync>(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        trips: &[(P, P)],
    ) -> Result<Vec<Option<Polyline>>> {
        self.batch(trips, |solver, &(from, to)| {
            solver.any_angle(grid, rules, from, to)
        })
    }
}

impl Grid {
    /// The shortest line from one point to another, or `None` if walls part them.
    ///
    /// This is [`Solver::any_angle`] with no radius. For many queries, keep a [`Solver`].
    pub fn any_angle(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<Option<Polyline>> {
        Solver::new().any_angle(self, &Rules::new(), from, to)
    }
}

fn check_plain(grid: &Grid, rules: &Rules) -> Result<()> {
    let reason = if *rules != Rules::new().radius(rules.radius) {
        "an any-angle route takes no rule but a radius: the others speak of moves from cell to \
         cell, and a line makes none"
    } else if grid.cost_range() != CostRange::UNIT {
        "an any-angle route takes no cell costs: the cheapest line would bend wherever the cost \
         changes, and no exact method finds it"
    } else {
        return Ok(());
    };
    Err(Error::unsupported(reason.into()))
}

/// `clear` is what the radius leaves of `grid`.
fn check_end(grid: &Grid, clear: &Grid, point: Point, role: Role) -> Result<()> {
    let (rows, cols) = (grid.rows(), grid.cols());
    let spans = |side: usize, value| (-0.5..=side as f64 - 0.5).contains(value);
    let cell = Cell::new(point.row.round() as usize, point.col.round() as usize);
    if !(spans(rows, &point.row) && spans(cols, &point.col)) {
        if Point::from(cell) == point {
            grid.floor().check_cell(cell, role)?;
        }
        return Err(Error::invalid(format!(
            "{role} {point} is off the map, which spans from (-0.5, -0.5) to {}",
            Point::new(rows as f64 - 0.5, cols as f64 - 0.5)
        )));
    }
    let cell = Cell::new(cell.row.min(rows - 1), cell.col.min(cols - 1));
    match is_on_floor(clear, point) {
        true => Ok(()),
        false if is_on_floor(grid, point) => Err(Error::NearWall { role, cell }),
        false => Err(Error::OnWall { role, cell }),
    }
}
