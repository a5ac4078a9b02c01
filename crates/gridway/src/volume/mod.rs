//! Maps of three dimensions. A volume is a tall grid of its layers, and this converts the cells.

mod rules;
mod voxel;

pub use rules::{VolumeMoves, VolumeRules};
pub use voxel::Voxel;

use crate::cell::Cell;
use crate::error::{Error, Result};
use crate::field::{Field, Sources};
use crate::grid::{Grid, Mask};
use crate::place::Place;
use crate::route::Route;
use crate::solver::Solver;

/// A box of floor and wall cells, each with a cost of entry.
///
/// Its layers times its rows may be at most [`MAX_SIDE`](crate::MAX_SIDE).
///
/// ```
/// use gridway::{Solver, Volume, VolumeRules};
///
/// // Two layers of one row each. The way round the wall is through the other layer.
/// let volume = Volume::from_walls(2, 1, 3, &[false, true, false, false, false, false])?;
/// let route = volume.route(&mut Solver::new(), &VolumeRules::new(), [(0, 0, 0)], [(0, 0, 2)])?;
/// assert_eq!(route.map(|route| route.steps()), Some(4));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    grid: Grid,
    size: [usize; 3],
}

/// A route through a [`Volume`].
#[derive(Clone, Debug, PartialEq)]
pub struct VolumeRoute {
    route: Route,
    rows: usize,
}

/// The cost of a best route to or from each cell of a [`Volume`], and those routes.
#[derive(Clone, Debug)]
pub struct VolumeField {
    field: Field,
    size: [usize; 3],
}

impl Volume {
    /// A volume with these walls, layer after layer and row after row.
    ///
    /// # Errors
    /// The size is empty or past a limit, or there is not one value for each cell.
    pub fn from_walls(layers: usize, rows: usize, cols: usize, walls: &[bool]) -> Result<Self> {
        let walls = Mask::from_bytes(
            layers.saturating_mul(rows),
            cols,
            bytemuck::cast_slice(walls),
        )?;
        Ok(Self {
            grid: Grid::from_walls(walls),
            size: [layers, rows, cols],
        })
    }

    /// A volume with these costs. An infinite or NaN cost makes a wall.
    ///
    /// # Errors
    /// As [`Volume::from_walls`], or a cost is negative.
    pub fn from_costs(layers: usize, rows: usize, cols: usize, costs: Vec<f64>) -> Result<Self> {
        let grid = Grid::from_costs(layers.saturating_mul(rows), cols, costs)?;
        Ok(Self {
            grid,
            size: [layers, rows, cols],
        })
    }

    /// The number of layers.
    pub fn layers(&self) -> usize {
        self.size[0]
    }

    /// The number of rows of each layer.
    pub fn rows(&self) -> usize {
        self.size[1]
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.size[2]
    }

    /// As [`Grid::set_wall`].
    pub fn set_wall(&mut self, voxel: impl Into<Voxel>, is_wall: bool) -> Result<()> {
        self.grid
            .set_wall(cell_of(voxel.into(), self.size)?, is_wall)
    }

    /// As [`Solver::route`].
    pub fn route(
        &self,
        solver: &mut Solver,
        rules: &VolumeRules,
        from: impl IntoIterator<Item: Into<Voxel>>,
        to: impl IntoIterator<Item: Into<Voxel>>,
    ) -> Result<Option<VolumeRoute>> {
        let route = solver.route(
            &self.grid,
            &rules.flat(self)?,
            self.place(from)?,
            self.place(to)?,
        );
        Ok(VolumeRoute::of(route?, self.size))
    }

    /// As [`Solver::routes`].
    pub fn routes<V: Into<Voxel> + Copy>(
        &self,
        solver: &mut Solver,
        rules: &VolumeRules,
        trips: &[(V, V)],
    ) -> Result<Vec<Option<VolumeRoute>>> {
        let cell = |voxel: V| cell_of(voxel.into(), self.size);
        let trips = trips.iter().map(|&(from, to)| Ok((cell(from)?, cell(to)?)));
        let routes = solver.routes(
            &self.grid,
            &rules.flat(self)?,
            &trips.collect::<Result<Vec<_>>>()?,
        );
        Ok(routes?
            .into_iter()
            .map(|route| VolumeRoute::of(route, self.size))
            .collect())
    }

    /// The cost of a best route from any of `sources` to each cell.
    pub fn field(
        &self,
        solver: &mut Solver,
        rules: &VolumeRules,
        sources: impl IntoIterator<Item: Into<Voxel>>,
    ) -> Result<VolumeField> {
        self.field_of(solver, rules, Sources::new(self.place(sources)?))
    }

    /// The cost of a best route from each cell to any of `goals`: see [`Sources::toward`].
    pub fn field_toward(
        &self,
        solver: &mut Solver,
        rules: &VolumeRules,
        goals: impl IntoIterator<Item: Into<Voxel>>,
    ) -> Result<VolumeField> {
        self.field_of(solver, rules, Sources::new(self.place(goals)?).toward(true))
    }

    fn field_of(
        &self,
        solver: &mut Solver,
        rules: &VolumeRules,
        sources: Sources,
    ) -> Result<VolumeField> {
        let field = solver.field(&self.grid, &rules.flat(self)?, &sources)?;
        Ok(VolumeField {
            field,
            size: self.size,
        })
    }

    fn place(&self, voxels: impl IntoIterator<Item: Into<Voxel>>) -> Result<Place> {
        voxels
            .into_iter()
            .map(|voxel| cell_of(voxel.into(), self.size))
            .collect()
    }
}

impl VolumeRoute {
    /// As [`Route::cost`].
    pub fn cost(&self) -> f64 {
        self.route.cost()
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.route.steps()
    }

    /// The start, then the cell where each move ends.
    pub fn path(&self) -> impl ExactSizeIterator<Item = Voxel> + Clone + '_ {
        self.route.path().map(|cell| Voxel::of(cell, self.rows))
    }

    fn of(route: Option<Route>, [_, rows, _]: [usize; 3]) -> Option<Self> {
        route.map(|route| Self { route, rows })
    }
}

impl VolumeField {
    /// The cost of `voxel`, or `None` if it was not reached or is off the volume.
    pub fn cost(&self, voxel: impl Into<Voxel>) -> Option<f64> {
        self.field.cost(voxel.into().cell(self.size)?)
    }

    /// Every cell's cost, layer after layer and row after row, infinite where unreached.
    pub fn costs(&self) -> Vec<f64> {
        self.field.costs()
    }

    /// The best route from a source to `voxel`, or in a field toward goals, from `voxel` to one.
    ///
    /// # Errors
    /// The voxel is off the volume.
    pub fn route(&self, voxel: impl Into<Voxel>) -> Result<Option<VolumeRoute>> {
        let (field, cell) = (&self.field, cell_of(voxel.into(), self.size)?);
        let route = if field.is_toward() {
            field.route_from(cell)
        } else {
            field.route_to(cell)
        };
        Ok(VolumeRoute::of(route?, self.size))
    }
}

fn cell_of(voxel: Voxel, size: [usize; 3]) -> Result<Cell> {
    let [layers, rows, cols] = size;
    voxel.cell(size).ok_or_else(|| {
        Error::invalid(format!(
            "{voxel} is off the volume, which has {layers} layers, {rows} rows and {cols} columns"
        ))
    })
}
