//! Internal to gridway: seeded families of generated maps, at any size from 1×1 up.
//!
//! The same family, size, ends and seed give the same map on every platform.
//!
//! ```
//! use gridway_maps::{Ends, Family};
//!
//! let map = Family::SnakeRows.generate(3, 4, Ends::Corners, 1);
//! assert_eq!(map.to_text(), "S...\n###.\n...E\n");
//! ```

mod family;
mod map;
mod mazes;
mod regions;
mod rooms;
mod scatter;
mod winding;

pub use family::{Ends, Family};
pub use map::Map;

/// Whole-number cell costs drawn evenly from `costs`, row by row.
pub fn random_costs(cells: usize, costs: std::ops::RangeInclusive<u8>, seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..cells).map(|_| rng.u8(costs.clone())).collect()
}

/// A number under `bound`. `Rng::usize` would draw differently on 32-bit platforms.
fn below(rng: &mut fastrand::Rng, bound: usize) -> usize {
    rng.u64(..bound as u64) as usize
}
