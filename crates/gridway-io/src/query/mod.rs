//! Turns a map and options into a query for the engine, and its result into an answer.
//!
//! The command line, problem files, Python and the playground all go through here, so an option
//! means the same in each.
//!
//! ```
//! use gridway_io::query::{Options, Query};
//!
//! let mut options = Options::default();
//! options.set("via", "L")?;
//! let map = gridway_io::read::from_bytes(b"S.E.L\n#####".to_vec(), &options.hints())?;
//! let answer = Query::new(&map, &options)?.solve(&mut gridway::Solver::new())?;
//! assert_eq!(answer.route.map(|route| route.steps()), Some(6));
//! # Ok::<(), gridway_io::Error>(())
//! ```

mod answer;
mod ends;
mod options;
mod spec;
mod spot;

use std::borrow::Cow;

use gridway::{Cell, Field, Grid, Mask, Place, Prepared, Rules, Solver, Sources};

pub use answer::Answer;
pub(crate) use answer::{brief, write_number};
pub(crate) use ends::Ends;
pub use options::Options;
pub use spec::{OPTIONS, Spec, Takes};
pub use spot::Spot;
pub(crate) use spot::{CellSet, Finder};

use crate::{Frame, Map, Result};

/// All that the engine needs to find a route.
#[derive(Clone, Debug)]
pub struct Query<'g> {
    pub grid: Cow<'g, Grid>,
    pub rules: Rules,
    pub from: Place,
    pub to: Place,
    /// What it was made from.
    pub options: Options,
    /// Set with `--world`.
    frame: Option<Frame>,
}

impl Query<'static> {
    /// The query that `options` ask of `map`.
    pub fn new(map: &Map, options: &Options) -> Result<Self> {
        let finder = Finder::new(Some(map), map.rows(), map.cols(), options.world)?;
        let walls = options.wall.iter().map(|spot| finder.find("wall", spot));
        let walls = walls.collect::<Result<Vec<_>>>()?;
        let walls = (!walls.is_empty()).then(|| finder.union(walls));
        let grid = map.grid(walls.transpose()?, options.weighted)?;
        Self::with_grid(Cow::Owned(grid), Some(map), options)
    }

    /// Like [`Query::new`], to draw a map that has no usable start or goal.
    pub fn without_ends(map: &Map, options: &Options) -> Result<Self> {
        let mut options = options.clone();
        options.from = vec!["anywhere".into()];
        options.to = options.from.clone();
        Self::new(map, &options)
    }
}

impl<'g> Query<'g> {
    /// The query on a grid that is built already, so `wall` and `weighted` are not looked at.
    /// Symbols and markers come from `map`. A borrowed grid is copied only if it must change.
    pub fn with_grid(
        mut grid: Cow<'g, Grid>,
        map: Option<&Map>,
        options: &Options,
    ) -> Result<Self> {
        let finder = Finder::new(map, grid.rows(), grid.cols(), options.world)?;
        for (spot, cost) in &options.cost {
            let (set, grid) = (finder.find("cost", spot)?, grid.to_mut());
            let mut cells = set.cells(finder.rows, finder.cols);
            cells.try_for_each(|cell| grid.set_cost(cell, *cost))?;
        }
        let radius = radius_in_cells(options, finder.frame);
        let mut ends = Ends::find(&finder, options)?;
        let has_detected_end = options.from.is_empty() || options.to.is_empty();
        if let Some(margin) = map.and_then(Map::margin).filter(|_| has_detected_end) {
            ends.close_margin(grid.to_mut(), margin, radius)?;
            ends.narrow_openings(options, &ends::clear_floor(&grid, radius)?);
        }
        let floor = || ends::clear_floor(&grid, radius);
        let enterable = || {
            if radius > 0.0 {
                return floor();
            }
            let mut sets = vec![CellSet::Mask(floor()?)];
            sets.extend((options.wall_passes > Some(0)).then_some(CellSet::Anywhere));
            for (_, doors) in &options.key {
                sets.push(finder.find("key", doors)?);
            }
            finder.union(sets)
        };
        Ok(Self {
            from: ends::join(&finder, ends.from, floor)?,
            to: ends::join(&finder, ends.to, enterable)?,
            rules: rules(&finder, options)?,
            grid,
            options: options.clone(),
            frame: finder.frame,
        })
    }

    /// Finds the best route, or with `closest` the best that can be done.
    pub fn solve(&self, solver: &mut Solver) -> Result<Answer> {
        let route = match self.options.closest {
            true => solver.closest(&self.grid, &self.rules, &self.from, &self.to)?,
            false => solver.route(&self.grid, &self.rules, &self.from, &self.to)?,
        };
        Ok(Answer::new(route, solver, self.frame))
    }

    /// Like [`solve`](Self::solve), with the help of `prepared` if its walls and costs are ours.
    pub fn solve_prepared(&self, prepared: &Prepared, solver: &mut Solver) -> Result<Answer> {
        // The closest cell is found by a search of the whole region, which no index shortens.
        if self.options.closest || *self.grid != *prepared.grid() {
            return self.solve(solver);
        }
        let route = prepared.route(solver, &self.rules, &self.from, &self.to)?;
        Ok(Answer::new(route, solver, self.frame))
    }

    /// The cost of the best route to each cell, up to `max_cost`.
    pub fn field(&self, solver: &mut Solver, max_cost: Option<f64>) -> Result<Field> {
        let mut sources = Sources::new(&self.from);
        if let Some(max_cost) = max_cost {
            sources = sources.max_cost(max_cost);
        }
        Ok(solver.field(&self.grid, &self.rules, &sources)?)
    }

    /// The cells that a route from the start can end on, if it need make no stop on the way.
    pub fn reached(&self, map: Option<&Map>, solver: &mut Solver) -> Result<Mask> {
        let roaming = Options {
            via: Vec::new(),
            collect: Vec::new(),
            crumble: false,
            ..self.options.clone()
        };
        let rules = rules(&self.finder(map), &roaming)?;
        let field = solver.field(&self.grid, &rules, &Sources::new(&self.from))?;
        reached_cells(&self.grid, &field)
    }

    /// One line on how `map` was read and what was guessed about it.
    pub fn assumptions(&self, map: &Map) -> String {
        let options = &self.options;
        let mut guesses = vec![map.summary()];
        if options.wall.is_empty() {
            guesses.push(format!("walls {}", map.walls_summary()));
        }
        let ends = [
            ("start", &options.from, map.start()),
            ("goal", &options.to, map.goal()),
        ];
        for (role, given, marker) in ends {
            if let ([], Ok(marker)) = (&given[..], marker) {
                guesses.push(format!("{role} {}", marker.name));
            }
        }
        guesses.join("; ")
    }

    /// Whether `spot` matches no cell of `map`, which for a wall is likely a slip.
    pub fn misses(&self, map: &Map, spot: &Spot) -> bool {
        self.finder(Some(map)).find_some("wall", spot).is_err()
    }

    /// The floor that lies outside the radius of every wall.
    pub(crate) fn clear_floor(&self) -> Result<Mask> {
        ends::clear_floor(&self.grid, radius_in_cells(&self.options, self.frame))
    }

    pub(crate) fn finder<'a>(&self, map: Option<&'a Map>) -> Finder<'a> {
        Finder {
            map,
            rows: self.grid.rows(),
            cols: self.grid.cols(),
            frame: self.frame,
        }
    }
}

impl Options {
    /// The rules alone, for a grid of this size. Symbols come from `map`.
    pub fn rules(&self, map: Option<&Map>, rows: usize, cols: usize) -> Result<Rules> {
        rules(&Finder::new(map, rows, cols, self.world)?, self)
    }
}

fn rules(finder: &Finder, options: &Options) -> Result<Rules> {
    let (first, second) = options.minimize.unwrap_or_default();
    let mut rules = Rules::new()
        .moves(options.moves.unwrap_or_default())
        .corners(options.corners.unwrap_or_default())
        .wall_passes(options.wall_passes.unwrap_or(0))
        .jumps(options.jumps.unwrap_or(0))
        .turn_cost(options.turn_cost.unwrap_or(0.0))
        .crumble(options.crumble)
        .radius(radius_in_cells(options, finder.frame))
        .minimize(first);
    if let Some(objective) = second {
        rules = rules.then_minimize(objective);
    }
    if let Some(length) = options.diagonal_cost {
        rules = rules.diagonal_cost(length);
    }
    if let Some(heading) = options.heading {
        rules = rules.heading(heading);
    }
    if let Some((min, max)) = options.straight {
        rules = rules.straight(min, max);
    }
    for spot in &options.via {
        rules = rules.via(finder.find_some("via", spot)?);
    }
    for spot in &options.collect {
        rules = rules.collect(finder.find("collect", spot)?);
    }
    for (keys, doors) in &options.key {
        rules = rules.key(finder.find("key", keys)?, finder.find("key", doors)?);
    }
    for spot in &options.turn_at {
        rules = rules.turn_at(finder.find("turn-at", spot)?);
    }
    for spot in &options.hazard {
        rules = rules.hazard(finder.find("hazard", spot)?);
    }
    Ok(rules)
}

fn radius_in_cells(options: &Options, frame: Option<Frame>) -> f64 {
    options.radius.unwrap_or(0.0) / frame.map_or(1.0, |frame| frame.resolution())
}

fn reached_cells(grid: &Grid, field: &Field) -> Result<Mask> {
    let is_reached = |cell: Cell| field.cost(cell).is_some();
    Ok(Mask::from_fn(grid.rows(), grid.cols(), is_reached)?)
}

/// The straight-line distance between two cells' centres.
pub(crate) fn distance(a: Cell, b: Cell) -> f64 {
    let square = |gap: usize| gap as f64 * gap as f64;
    (square(a.row.abs_diff(b.row)) + square(a.col.abs_diff(b.col))).sqrt()
}
