//! A case as `solve` would take it, to show what is behind the judge's answer.

use std::io::Read;
use std::sync::Arc;

use gridway::{Mask, Solver};
use gridway_io::draw::Scene;
use gridway_io::query::{Answer, Options, Query, Role, Spot};
use gridway_io::{Map, Result};

use crate::input::Reader;
use crate::place::{Finding, Term};
use crate::question::{Question, number_map};
use crate::rules::End;
use crate::solve::{Outcome, Solved};
use crate::{OutputKind, Problem, Quantity, shapes};

/// One case as `solve` would take it: the route that these options give is the one behind the
/// judge's answer.
pub struct Trip {
    pub map: Map,
    pub options: Options,
    /// Set if the problem itself has no route to show where `solve` would see a mistake, as when
    /// a corner may be a wall. It says why.
    pub no_route: Option<String>,
    pub view: View,
    /// Whether the problem names no goal, so that `options.to` is its last stop.
    ends_at_stop: bool,
}

/// What a picture needs beside the route, to explain the judge's answer.
#[derive(Default)]
pub struct View {
    /// Whether the answer is about every cell, so that a field explains it and no route does.
    pub is_field: bool,
    /// Cells to point out, with what a legend calls them.
    pub marked: Option<(&'static str, Arc<Mask>)>,
    /// How the answer follows from the picture, unless it is plainly the route's own.
    pub note: Option<String>,
}

impl View {
    /// Gives `draw` the scene of a trip's query and its answer.
    pub fn draw<T>(
        &self,
        map: &Map,
        query: &Query,
        answer: &Answer,
        solver: &mut Solver,
        draw: impl FnOnce(&Scene) -> T,
    ) -> Result<T> {
        let field = self
            .is_field
            .then(|| query.field(solver, None))
            .transpose()?;
        let mut scene = match &field {
            Some(field) => Scene::of_field(Some(map), query, field)?,
            None => Scene::new(Some(map), query, answer, solver)?,
        };
        if let Some((name, cells)) = &self.marked {
            scene.point_out(name, cells);
        }
        Ok(draw(&scene))
    }
}

impl Trip {
    /// Lays a user's options over the problem's. A last stop stays a stop if they add to the trip.
    pub fn overlay(&mut self, added: Options) {
        if self.ends_at_stop && !(added.to.is_empty() && added.via.is_empty()) {
            let stop = std::mem::replace(&mut self.options.to, vec!["anywhere".into()]);
            self.options.via.extend(stop);
            self.ends_at_stop = false;
        }
        if added != Options::default() {
            self.view = View::default();
        }
        self.options.overlay(added);
    }
}

impl Problem {
    /// Each case of an input as a map and the options of `solve`.
    pub fn trips(&self, solver: &mut Solver, mut input: impl Read) -> Result<Vec<Trip>> {
        let mut reader = Reader::new(self, &mut input, true)?;
        let mut trips = Vec::new();
        let (output, value) = (&self.output, self.output.value);
        let is_shown =
            value.is_of_route() && !matches!(value, Quantity::Highest | Quantity::Lowest);
        let is_one_route = is_shown && output.of.is_none() && output.kind != OutputKind::Costs;
        while let Some(parsed) = reader.next_case()? {
            let line = parsed.line;
            // Such a route is the caller's to search for.
            let (question, outcome) =
                if is_one_route && self.has_rules() && self.layout.trips().is_none() {
                    let mut question =
                        Question::new(self, parsed).map_err(|error| error.on_line(line))?;
                    let ruled_out = question.narrow_ends()?;
                    (
                        question,
                        ruled_out.map_or(Outcome::default(), Outcome::ruled_out),
                    )
                } else {
                    let Solved {
                        question, outcome, ..
                    } = self.solve(solver, parsed)?;
                    (question, outcome)
                };
            trips.push(self.trip(question, outcome)?);
        }
        Ok(trips)
    }

    fn trip(&self, mut question: Question, outcome: Outcome) -> Result<Trip> {
        let note = self.note(&outcome);
        let mut options = question.options.clone();
        let (from, to) = outcome.ends.unwrap_or_default();
        for (spots, cells) in [(&mut options.from, from), (&mut options.to, to)] {
            if !cells.is_empty() {
                *spots = vec![Spot::Cells(cells)];
            }
        }
        let mut map = None;
        if self.output.value == Quantity::Lowest && !self.legend.is_wide() {
            // Costs that are numbers turned upside down would only mislead, so they shade the map's symbols.
            let (board, place) = (&mut question.board, self.rules.numbered_by("weighted"));
            let groups = board.by_number("anywhere", place)?.into_iter();
            let cost = |(number, cells)| {
                (
                    Spot::Cells(cells),
                    (question.ceiling - number as f64).max(0.0),
                )
            };
            options.cost.splice(..0, groups.map(cost));
            (options.weighted, map) = (false, Some(board.map.clone()));
        } else if self.legend.is_wide() && !options.weighted {
            // The map shows each cell's number, so it has no symbol for a wide range.
            for (_, role, spot) in options.places_mut() {
                if spot.is_symbols() || role == Role::Wall {
                    *spot = Spot::Mask(question.board.spot(spot)?);
                }
            }
            let board = &mut question.board;
            map = Some(number_map(board.rows, board.cols, board.numbers(None)?));
        } else if self.layout.grid.is_text() && outcome.ruled_out.is_none() {
            self.keep_symbols_in_sight(&mut question, &mut options)?;
        }
        let of = self.output.of.as_deref().unwrap_or_default();
        let is_reach = self
            .names()
            .uses(of, |term| *term == Term::Found(Finding::Reached));
        let name = match (self.output.kind, self.output.value) {
            (OutputKind::Map, _) => "marked",
            (_, Quantity::Count) => "counted",
            _ => "other start",
        };
        Ok(Trip {
            map: map.unwrap_or_else(|| question.into_map()),
            options,
            view: View {
                is_field: outcome.ruled_out.is_none()
                    && (is_reach || self.output.kind == OutputKind::Costs),
                marked: outcome.marked.map(|cells| (name, cells)),
                note,
            },
            no_route: outcome.ruled_out,
            ends_at_stop: self.rules.to == End::LastStop,
        })
    }

    /// A map whose walls are not all symbols is drawn without its symbols. So the other walls
    /// become blocked cells, which a picture marks.
    fn keep_symbols_in_sight(&self, question: &mut Question, options: &mut Options) -> Result<()> {
        if options.wall.iter().all(Spot::is_symbols) || options.weighted {
            return Ok(());
        }
        let mut symbols = self.rules.options.wall.clone();
        symbols.retain(|spot| {
            spot.is_symbols() && spot.text().is_some_and(|text| self.names().is_plain(text))
        });
        let (all, named) = (
            question.board.union(&options.wall)?,
            question.board.union(&symbols)?,
        );
        if shapes::combine(&named, &all, |named, all| named & all)? == *named {
            options
                .blocked
                .push(shapes::combine(&all, &named, |all, named| all & !named)?.into());
            options.wall = symbols;
        }
        Ok(())
    }

    fn note(&self, outcome: &Outcome) -> Option<String> {
        let output = &self.output;
        let value = match (output.kind, output.value) {
            (OutputKind::Costs, _) => return Some("the answer is the cost of each cell".into()),
            (OutputKind::Map, _) => {
                return Some(format!(
                    "the answer has `{}` on the marked cells",
                    output.mark
                ));
            }
            (OutputKind::Moves, _) => return None,
            (_, Quantity::Cost) => "the route's cost",
            (_, Quantity::Steps) => "the route's steps",
            (_, Quantity::Turns) => "the route's turns",
            (_, Quantity::Cells) => "the route's cells, one more than its steps",
            (_, Quantity::CostWithStart) => "the route's cost with that of its start",
            (_, Quantity::Worst) => "the cost of the route's dearest move",
            (_, Quantity::Highest) => "the highest number on the route",
            (_, Quantity::Lowest) => {
                "the lowest number on the route, whose cells cost more the lower their numbers"
            }
            (_, Quantity::Farthest) => "the cost of this route, to the goal that is reached last",
            (_, Quantity::StartNumber) => "the number on this route's start, the nearest of all",
            (_, Quantity::Diameter) => "the cost of this route, the longest of all the best ones",
            (_, Quantity::Gap) => "the cost of this route, the cheapest between two parts",
            (_, Quantity::MeetSum) => "the sum of the costs from every start to this goal",
            (_, Quantity::MeetLast) => "the cost of this route, from the last start to arrive",
            (_, Quantity::Join) => "the cost of the cells that join every start to this goal",
            (_, Quantity::Count) => "the number of counted cells",
        };
        let added = match output.add {
            0 => String::new(),
            add if add < 0 => format!(", less {}", add.unsigned_abs()),
            add => format!(", plus {add}"),
        };
        let is_obvious = matches!(
            output.value,
            Quantity::Cost | Quantity::Steps | Quantity::Turns
        ) && output.add == 0;
        let known = outcome
            .value
            .map_or(String::new(), |value| format!(", {value},"));
        match (&output.at_most, self.layout.trips()) {
            (_, Some(_)) => Some("this is the first trip of the list".into()),
            (Some(most), _) => Some(format!(
                "the answer goes by {value}{added}, with a limit of {}",
                most.text
            )),
            _ if is_obvious => None,
            _ => Some(format!("the answer{known} is {value}{added}")),
        }
    }
}
