//! Puts each case to the engine.

use std::borrow::Cow;
use std::io::Read;

use gridway::{Cell, Grid, Mask, Solver};
use gridway_io::query::{Options, Query};
use gridway_io::{Error, Format, Map, Result};

use crate::input::{Parsed, Reader};
use crate::output::{Found, measure};
use crate::rules::End;
use crate::{Case, Cases, GridForm, OutputKind, Problem, Quantity, Symbol};

/// One case as `solve` would take it: the route that these options give is the one behind the
/// judge's answer.
pub struct Trip {
    pub map: Map,
    pub options: Options,
    /// Set if the problem itself has no route to show where `solve` would see a mistake, as when
    /// a corner may be a wall. It says why.
    pub no_route: Option<String>,
    /// Whether the problem names no goal, so that `options.to` is its last stop.
    ends_at_stop: bool,
}

impl Trip {
    /// Lays a user's options over the problem's. A last stop stays a stop if they add to the trip.
    pub fn overlay(&mut self, added: Options) {
        if self.ends_at_stop && !(added.to.is_empty() && added.via.is_empty()) {
            let stop = std::mem::replace(&mut self.options.to, vec!["anywhere".into()]);
            self.options.via.extend(stop);
            self.ends_at_stop = false;
        }
        self.options.overlay(added);
    }
}

/// One case, ready for the engine.
pub(crate) struct Question {
    /// With no cells.
    pub case: Case,
    line: usize,
    /// If the cells were not kept, it holds only the symbols that the rules look for.
    map: Map,
    /// Taken by the query. None where the map gives the grid.
    floor: Option<Mask>,
    options: Options,
}

/// The goal cell that is dearest to reach.
enum Farthest {
    NoGoal,
    NoStart,
    /// With its cost, if it can be reached.
    Goal(Cell, Option<f64>),
}

impl Problem {
    /// Exactly what the judge expects for this input. The judge's own limits do not apply.
    pub fn answer(&self, solver: &mut Solver, mut input: impl Read) -> Result<String> {
        let mut reader = Reader::new(self, &mut input, self.rules.options.weighted)?;
        let (mut text, mut number) = (String::new(), 0);
        while let Some(parsed) = reader.next_case()? {
            number += 1;
            let (found, _) = self.solve(solver, &mut self.question(parsed)?)?;
            text += &self.output.print(number, found.as_ref());
        }
        Ok(text)
    }

    /// Each case of an input as a map and the options of `solve`.
    pub fn trips(&self, solver: &mut Solver, mut input: impl Read) -> Result<Vec<Trip>> {
        let mut reader = Reader::new(self, &mut input, true)?;
        let mut trips = Vec::new();
        while let Some(parsed) = reader.next_case()? {
            trips.push(self.trip(solver, self.question(parsed)?)?);
        }
        Ok(trips)
    }

    fn trip(&self, solver: &mut Solver, mut question: Question) -> Result<Trip> {
        let mut no_route = self.walled_end(&question);
        if self.output.value == Quantity::Farthest && no_route.is_none() {
            match self.farthest(solver, &mut question)? {
                Farthest::NoGoal => no_route = Some("no cell is left to reach".into()),
                Farthest::NoStart => no_route = Some("there is no cell to start from".into()),
                Farthest::Goal(cell, _) => {
                    question.options.to = vec![cell.into()];
                }
            }
        }
        Ok(Trip {
            map: question.map,
            options: question.options,
            no_route,
            ends_at_stop: self.rules.to == End::LastStop,
        })
    }

    pub(crate) fn question(&self, parsed: Parsed) -> Result<Question> {
        let Parsed {
            mut case,
            floor,
            layers,
            line,
        } = parsed;
        let holds = |symbol| layers.iter().any(|(held, _)| *held == symbol);
        let options = self
            .options(&case, holds)
            .map_err(|error| error.on_line(line))?;
        let format = match self.layout.grid {
            GridForm::Text => Format::Text,
            GridForm::Spaced | GridForm::Matrix => Format::Table,
        };
        let text = |symbol: Symbol| self.legend[symbol].text.clone();
        let map = if case.cells.is_empty() {
            let layers = layers
                .into_iter()
                .map(|(symbol, layer)| (text(symbol), layer));
            Map::from_layers(format, case.rows, case.cols, layers.collect(), "")
        } else {
            let symbols = self.legend.iter().map(|(symbol, _)| text(symbol)).collect();
            Map::from_codes(
                format,
                case.rows,
                case.cols,
                std::mem::take(&mut case.cells),
                symbols,
            )
        };
        Ok(Question {
            case,
            line,
            map,
            floor: Some(floor),
            options,
        })
    }

    /// The answer, if there is a route, and the query that gave it, if one was needed.
    pub(crate) fn solve(
        &self,
        solver: &mut Solver,
        question: &mut Question,
    ) -> Result<(Option<Found>, Option<Query<'static>>)> {
        let line = question.line;
        let in_case = |error: Error| match error.is_limit() && self.layout.cases == Cases::One {
            true => error,
            false => error.on_line(line),
        };
        let (found, query) = if self.walled_end(question).is_some() {
            (None, None)
        } else if self.output.value == Quantity::Farthest {
            let value = match self.farthest(solver, question).map_err(in_case)? {
                Farthest::NoGoal => Some(0.0),
                Farthest::NoStart => None,
                Farthest::Goal(_, cost) => cost,
            };
            (value.map(|value| Found { value, route: None }), None)
        } else {
            let query = question.query().map_err(in_case)?;
            (self.best(solver, &query).map_err(in_case)?, Some(query))
        };
        let found = found.map(|found| Found {
            value: found.value + f64::from(self.output.add),
            ..found
        });
        let found = found.filter(|found| self.output.admits(found.value, &question.case));
        Ok((found, query))
    }

    fn best(&self, solver: &mut Solver, query: &Query) -> Result<Option<Found>> {
        let Query {
            grid,
            rules,
            from,
            to,
            ..
        } = query;
        let (quantity, (first, _)) = (
            self.output.value,
            query.options.minimize.unwrap_or_default(),
        );
        let needs_route = self.output.kind == OutputKind::Moves
            || quantity == Quantity::CostWithStart
            || quantity.objective() != first;
        let (least, route) = if needs_route {
            let route = solver.route(grid, rules, from, to)?;
            (
                route
                    .as_ref()
                    .map(|route| measure(route, quantity.objective())),
                route,
            )
        } else {
            (solver.minimum(grid, rules, from, to)?, None)
        };
        let extra = match (quantity, &route) {
            (Quantity::Cells, _) => 1.0,
            (Quantity::CostWithStart, Some(route)) => grid.cost(route.start()).unwrap_or(0.0),
            _ => 0.0,
        };
        Ok(least.map(|least| Found {
            value: least + extra,
            route,
        }))
    }

    fn farthest(&self, solver: &mut Solver, question: &mut Question) -> Result<Farthest> {
        let cells_of = |end| match end {
            End::Marked(symbol) => question.map.cells_with(&self.legend[symbol].text).map(Some),
            _ => Ok(None),
        };
        let is_empty = |cells: &Mask| cells.cells().next().is_none();
        let Some(goals) = cells_of(self.rules.to)?.filter(|goals| !is_empty(goals)) else {
            return Ok(Farthest::NoGoal);
        };
        if cells_of(self.rules.from)?.as_ref().is_some_and(is_empty) {
            return Ok(Farthest::NoStart);
        }
        let field = question.query()?.field(solver, None)?;
        // A fold runs the bitmap's nested loops as loops, which a `for` over its cells does not.
        let nearest = (Cell::new(0, 0), f64::NEG_INFINITY);
        let (cell, cost) = goals.cells().fold(nearest, |farthest, cell| {
            let cost = field.cost(cell).unwrap_or(f64::INFINITY);
            if cost > farthest.1 {
                (cell, cost)
            } else {
                farthest
            }
        });
        Ok(Farthest::Goal(cell, cost.is_finite().then_some(cost)))
    }

    /// Where the problem does not rule out a wall on an end, such a case simply has no route.
    fn walled_end(&self, question: &Question) -> Option<String> {
        let floor = question
            .floor
            .as_ref()
            .filter(|_| self.promises.ends.is_none())?;
        let options = &question.options;
        let is_door = |cell: &Cell| {
            options.key.iter().any(|(_, doors)| {
                let doors = doors.cells("key", Some(&question.map), floor.rows(), floor.cols());
                doors.is_ok_and(|doors| doors.contains(cell))
            })
        };
        let opens = |cell: &Cell| options.wall_passes > Some(0) || is_door(cell);
        let (from, to) = self.fixed_ends(&question.case);
        let is_wall =
            |cell: &Cell| cell.row < floor.rows() && cell.col < floor.cols() && !floor.get(*cell);
        let start = from
            .filter(is_wall)
            .map(|cell| format!("the start {cell} is a wall"));
        let goal = to.filter(is_wall).filter(|cell| !opens(cell));
        start.or(goal.map(|cell| format!("the goal {cell} is a wall")))
    }
}

impl Question {
    /// Moves the floor into the grid, so that it is never copied.
    fn query(&mut self) -> Result<Query<'static>> {
        match self.floor.take().filter(|_| !self.options.weighted) {
            Some(floor) => {
                let grid = Cow::Owned(Grid::from_floor(floor));
                Query::with_grid(grid, Some(&self.map), &self.options)
            }
            None => Query::new(&self.map, &self.options),
        }
    }
}
