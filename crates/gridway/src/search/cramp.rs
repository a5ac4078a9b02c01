//! How cramped each cell is, for the route that keeps to the middle.

use crate::cell::Cell;
use crate::error::Result;
use crate::grid::Grid;
use crate::parts::Effort;

/// The bits that one move's cramp may take, with the weight of a turn.
pub(super) const BITS: u32 = u16::BITS + 2;
/// What a straight and a diagonal move add to a clearance: close to 1 : √2.
const STRIDES: (u16, u16) = (5, 7);

/// Row after row: the inverse square of a rough distance to the nearest wall or border.
pub(super) fn of_cells(grid: &Grid, effort: &Effort) -> Result<Vec<u16>> {
    effort.allow(grid.cell_count().saturating_mul(size_of::<u16>()))?;
    let (cols, (straight, diagonal)) = (grid.cols(), STRIDES);
    let cells = (0..grid.rows()).flat_map(|row| (0..cols).map(move |col| Cell { row, col }));
    let open = |cell| if grid.is_wall(cell) { 0 } else { u16::MAX };
    let mut clearances: Vec<u16> = cells.map(open).collect();
    for _ in 0..2 {
        let mut above = vec![0; cols + 2];
        for row in clearances.chunks_mut(cols) {
            let mut left: u16 = 0;
            for (own, up) in row.iter_mut().zip(above.windows(3)) {
                let beside = left.min(up[1]).saturating_add(straight);
                left = beside
                    .min(up[0].min(up[2]).saturating_add(diagonal))
                    .min(*own);
                *own = left;
            }
            above[1..=cols].copy_from_slice(row);
        }
        // Turned half way round, the same sweep covers the other four directions.
        clearances.reverse();
    }
    for own in &mut clearances {
        let cells = f32::from((*own).max(straight)) / f32::from(straight);
        *own = (f32::from(u16::MAX) / (cells * cells)).ceil() as u16;
    }
    Ok(clearances)
}
