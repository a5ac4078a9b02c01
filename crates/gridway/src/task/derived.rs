//! Grids that a solver works out from the user's, and keeps up as that is edited.
//!
//! Blocked cells, a call's own costs, a footprint and a radius each turn a grid into another, on
//! which every kernel runs as usual. The first query pays for the whole map. Later ones pay only
//! for the cells around those that have changed.

use std::collections::BTreeMap;

use crate::cell::Cell;
use crate::error::Result;
use crate::grid::{Bookmark, Grid, Mask, distance};
use crate::place::Place;

/// Enough for movers of a few sizes to take turns on one map.
const MOST_KEPT: usize = 6;

/// How to get one grid from another.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Recipe {
    /// Cells with other costs. Later ones win, and one that is not finite makes a wall.
    Patches(Vec<(Place, f64)>),
    Footprint(usize, usize),
    Radius(f64),
}

/// The most recently used comes last.
#[derive(Default)]
pub(crate) struct DerivedGrids(Vec<Derived>);

struct Derived {
    recipe: Recipe,
    /// How far it has followed its source.
    seen: Bookmark,
    grid: Grid,
}

impl DerivedGrids {
    /// Applies each of `recipes` to the result of the one before. Returns `grid` and every result.
    pub(super) fn of<'a>(
        &'a mut self,
        grid: &'a Grid,
        recipes: Vec<Recipe>,
    ) -> Result<Vec<&'a Grid>> {
        self.0.retain(|kept| !kept.seen.grid_is_gone());
        let mut chain: Vec<Derived> = Vec::new();
        for recipe in recipes {
            let source = chain.last().map_or(grid, |last| &last.grid);
            let follows = |kept: &Derived| {
                kept.recipe.is_like(&recipe) && source.journal().since(&kept.seen).is_some()
            };
            let kept = self.0.iter().position(follows).map(|at| self.0.remove(at));
            let updated = kept.map(|kept| kept.update(source, &recipe)).transpose()?;
            let grid = updated.flatten().map_or_else(|| recipe.apply(source), Ok)?;
            let seen = source.journal().bookmark();
            chain.push(Derived { recipe, seen, grid });
        }
        let count = chain.len();
        self.0
            .drain(..(self.0.len() + count).saturating_sub(MOST_KEPT));
        self.0.append(&mut chain);
        let results = self.0[self.0.len() - count..].iter().map(|kept| &kept.grid);
        Ok(std::iter::once(grid).chain(results).collect())
    }
}

impl Derived {
    /// Its grid, brought up to date; `None` if starting afresh is quicker.
    fn update(mut self, source: &Grid, recipe: &Recipe) -> Result<Option<Grid>> {
        let edits = source.journal().since(&self.seen).unwrap_or_default();
        if edits.is_empty() && self.recipe == *recipe {
            return Ok(Some(self.grid));
        }
        if let (Recipe::Patches(old), Recipe::Patches(new)) = (&self.recipe, recipe) {
            let patched = || old.iter().chain(new).flat_map(|patch| patch.0.cells());
            if patched().nth(1024 + source.cell_count() / 32).is_some() {
                return Ok(None);
            }
            let own = |cell| (cell, (source.is_wall(cell), source.cost_at(cell)));
            let mut wanted: BTreeMap<_, _> =
                patched().chain(edits.iter().copied()).map(own).collect();
            for (cell, cost) in new
                .iter()
                .flat_map(|(place, cost)| place.cells().map(|cell| (cell, *cost)))
            {
                wanted.entry(cell).and_modify(|own| {
                    *own = if cost.is_finite() {
                        (own.0, cost)
                    } else {
                        (true, own.1)
                    }
                });
            }
            for (cell, (is_wall, cost)) in wanted {
                self.grid.set_wall(cell, is_wall)?;
                self.grid.set_cost(cell, cost)?;
            }
            return Ok(Some(self.grid));
        }
        let margin = recipe.margin();
        let side = margin.saturating_mul(4).saturating_add(1);
        if side.saturating_mul(side).saturating_mul(edits.len()) > source.cell_count() {
            return Ok(None);
        }
        for &edit in edits {
            self.grid.set_cost(edit, source.cost_at(edit))?;
            let around = |margin: usize| {
                let span =
                    |at: usize, size: usize| at.saturating_sub(margin)..size.min(at + margin + 1);
                (span(edit.row, source.rows()), span(edit.col, source.cols()))
            };
            // A cell within the margin depends only on cells within twice that.
            let ((rows, cols), (near_rows, near_cols)) = (around(2 * margin), around(margin));
            let is_floor =
                |cell: Cell| !source.is_wall((rows.start + cell.row, cols.start + cell.col));
            let floor = recipe.narrow(&Mask::from_fn(rows.len(), cols.len(), is_floor)?);
            for (row, col) in near_rows.flat_map(|row| near_cols.clone().map(move |col| (row, col)))
            {
                self.grid
                    .set_wall((row, col), !floor.get((row - rows.start, col - cols.start)))?;
            }
        }
        Ok(Some(self.grid))
    }
}

impl Recipe {
    /// Whether a grid made by one can be brought up to date for the other.
    fn is_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Patches(_), Self::Patches(_))) || self == other
    }

    fn apply(&self, source: &Grid) -> Result<Grid> {
        let Self::Patches(patches) = self else {
            return Ok(source.with_floor(self.narrow(source.floor())));
        };
        let mut grid = source.clone();
        for (place, cost) in patches {
            place
                .cells()
                .try_for_each(|cell| grid.set_cost(cell, *cost))?;
        }
        Ok(grid)
    }

    /// The cells of `floor` where the mover fits.
    fn narrow(&self, floor: &Mask) -> Mask {
        match *self {
            Self::Patches(_) => floor.clone(),
            Self::Footprint(rows, cols) => floor.eroded(rows, cols),
            Self::Radius(radius) => distance::clear_of_walls(floor, radius),
        }
    }

    /// How many rows or columns away a wall can matter.
    fn margin(&self) -> usize {
        match *self {
            Self::Patches(_) => 0,
            Self::Footprint(rows, cols) => rows.max(cols) - 1,
            Self::Radius(radius) => radius.ceil() as usize,
        }
    }
}
