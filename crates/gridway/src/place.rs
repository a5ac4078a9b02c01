use std::sync::Arc;

use crate::{Cell, Error, Mask, Result, Role};

/// A set of cells: starts, goals, a stop, keys, doors and so on. Cheap to clone.
///
/// Calls take anything that converts into one: a cell, a `(row, col)` pair, a list or array of
/// either, or a [`Mask`].
///
/// ```
/// use gridway::{Grid, Place};
///
/// let grid = Grid::from_text("#####\n#....\n#####", "#")?;
/// let way_out = grid.route([(1, 1), (1, 2)], Place::edge())?.expect("the right is open");
/// assert_eq!(way_out.steps(), 2);
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Place(Shape);

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    One(Cell),
    List {
        /// Sorted, with no repeats.
        cells: Arc<[Cell]>,
        /// The union of their [`filter_bit`]s, which tells at once that most cells are not listed.
        filter: u64,
    },
    Mask {
        mask: Arc<Mask>,
        /// The mask's cell, if it holds just one.
        only: Option<Cell>,
    },
    Edge,
    Anywhere,
}

impl Place {
    /// The border of the grid, less the walls that a route cannot be in.
    pub fn edge() -> Self {
        Self(Shape::Edge)
    }

    /// Every cell of the grid, less the walls that a route cannot be in.
    pub fn anywhere() -> Self {
        Self(Shape::Anywhere)
    }
}

/// All but `needs_grid` and `resolved` are for places that have been resolved.
impl Place {
    /// Whether this is `edge` or `anywhere`, whose cells are not yet known.
    #[inline]
    pub(crate) fn needs_grid(&self) -> bool {
        matches!(self.0, Shape::Edge | Shape::Anywhere)
    }

    /// With `edge` and `anywhere` spelled out as cells of `allowed`.
    pub(crate) fn resolved(&self, allowed: &Mask) -> Self {
        let (rows, cols) = (allowed.rows(), allowed.cols());
        match self.0 {
            Shape::Anywhere => allowed.clone().into(),
            Shape::Edge => {
                let across = (0..cols).flat_map(|col| [(0, col), (rows - 1, col)]);
                let down = (0..rows).flat_map(|row| [(row, 0), (row, cols - 1)]);
                let mut edge = Mask::blank(rows, cols);
                for cell in across.chain(down) {
                    let index = allowed.index(cell.into());
                    edge.set_bit(index, allowed.bit(index));
                }
                edge.into()
            }
            _ => self.clone(),
        }
    }

    /// The cell, if there is exactly one.
    #[inline]
    pub(crate) fn single(&self) -> Option<Cell> {
        match self.0 {
            Shape::One(cell) => Some(cell),
            Shape::Mask { only, .. } => only,
            _ => None,
        }
    }

    /// The bitmap, if the place is held as one.
    #[inline]
    pub(crate) fn as_mask(&self) -> Option<&Mask> {
        match &self.0 {
            Shape::Mask { mask, .. } => Some(mask),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match &self.0 {
            Shape::One(own) => *own == cell,
            Shape::Mask { mask, .. } => mask.get(cell),
            Shape::List { cells, filter } => {
                filter & filter_bit(cell) != 0 && cells.binary_search(&cell).is_ok()
            }
            Shape::Edge | Shape::Anywhere => false,
        }
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let masked = self.as_mask().into_iter().flat_map(Mask::cells);
        self.listed().iter().copied().chain(masked)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.single().is_none() && self.cells().next().is_none()
    }

    /// All the cells of `places`, on a map of `floor`'s size, in a form that is quick to look in.
    pub(crate) fn union<'p>(places: impl IntoIterator<Item = &'p Self>, floor: &Mask) -> Self {
        /// A list is slower to look in than a bitmap, but costs nothing for each cell of the map.
        const WORDS_A_LISTED_CELL: usize = 256;
        let places: Vec<&Self> = places.into_iter().collect();
        let listed: usize = places.iter().map(|place| place.listed().len()).sum();
        let is_short =
            listed <= 1 || listed * WORDS_A_LISTED_CELL < floor.words().len().min(1 << 14);
        match places[..] {
            [only] if only.as_mask().is_some() => only.clone(),
            _ if is_short && places.iter().all(|place| place.as_mask().is_none()) => {
                places.iter().flat_map(|place| place.cells()).collect()
            }
            _ => {
                let mut mask = Mask::blank(floor.rows(), floor.cols());
                places.iter().for_each(|place| place.add_to(&mut mask));
                mask.into()
            }
        }
    }

    /// Adds these cells to a mask of the grid's size.
    pub(crate) fn add_to(&self, target: &mut Mask) {
        if let Some(mask) = self.as_mask() {
            target.combine(mask, |ours, theirs| ours | theirs);
        }
        for &cell in self.listed() {
            target.set_bit(target.index(cell), true);
        }
    }

    /// The first cell that `allowed` does not hold.
    pub(crate) fn first_outside(&self, allowed: &Mask) -> Option<Cell> {
        let Some(mask) = self.as_mask() else {
            return self.cells().find(|&cell| !allowed.get(cell));
        };
        mask.first_where(allowed, |ours, theirs| ours & !theirs)
    }

    /// Fails unless every cell lies on a map of `floor`'s size.
    pub(crate) fn check_fits(&self, floor: &Mask, role: Role) -> Result<()> {
        let size = |mask: &Mask| (mask.rows(), mask.cols());
        if let Some(mask) = self.as_mask().filter(|mask| size(mask) != size(floor)) {
            let ((rows, cols), (map_rows, map_cols)) = (size(mask), size(floor));
            return Err(Error::invalid(format!(
                "a mask of {rows} rows and {cols} columns does not fit a map of \
                 {map_rows} rows and {map_cols} columns"
            )));
        }
        let mut listed = self.listed().iter();
        listed.try_for_each(|&cell| floor.check_cell(cell, role))
    }

    #[inline]
    fn listed(&self) -> &[Cell] {
        match &self.0 {
            Shape::One(cell) => std::slice::from_ref(cell),
            Shape::List { cells, .. } => cells,
            _ => &[],
        }
    }
}

#[inline(always)]
fn filter_bit(cell: Cell) -> u64 {
    1 << (cell.row.wrapping_mul(11).wrapping_add(cell.col) % 64)
}

impl From<Cell> for Place {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(Shape::One(cell))
    }
}

impl From<(usize, usize)> for Place {
    #[inline]
    fn from(cell: (usize, usize)) -> Self {
        Self(Shape::One(cell.into()))
    }
}

impl From<&Place> for Place {
    #[inline]
    fn from(place: &Place) -> Self {
        place.clone()
    }
}

impl From<Mask> for Place {
    fn from(mask: Mask) -> Self {
        let only = match mask.cells().take(2).collect::<Vec<_>>()[..] {
            [cell] => Some(cell),
            _ => None,
        };
        let mask = Arc::new(mask);
        Self(Shape::Mask { mask, only })
    }
}

impl<C: Into<Cell>> FromIterator<C> for Place {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().map(Into::into).collect();
        cells.sort_unstable();
        cells.dedup();
        match cells[..] {
            [cell] => cell.into(),
            _ => Self(Shape::List {
                filter: cells
                    .iter()
                    .fold(0, |filter, &cell| filter | filter_bit(cell)),
                cells: cells.into(),
            }),
        }
    }
}

impl<C: Into<Cell>> From<Vec<C>> for Place {
    fn from(cells: Vec<C>) -> Self {
        cells.into_iter().collect()
    }
}

impl<C: Into<Cell> + Copy> From<&[C]> for Place {
    fn from(cells: &[C]) -> Self {
        cells.iter().copied().collect()
    }
}

impl<C: Into<Cell>, const N: usize> From<[C; N]> for Place {
    fn from(cells: [C; N]) -> Self {
        cells.into_iter().collect()
    }
}
