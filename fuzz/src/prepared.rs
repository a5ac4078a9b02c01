//! The loader of prepared maps.

use gridway::{Cell, Moves, Preparation, Prepared, Solver};
use gridway_maps::{Ends, Family};

/// Where a file states its own length.
const LENGTH: std::ops::Range<usize> = 12..20;
const CHECKSUM_BYTES: usize = size_of::<u32>();

/// The input is a file less its checksum. The length and checksum are made right, so that the
/// damage reaches the loader's deeper checks.
pub fn load(bytes: &[u8]) -> bool {
    let _ = Prepared::from_bytes(bytes);
    let mut file = bytes.to_vec();
    if let Some(length) = file.get_mut(LENGTH) {
        length.copy_from_slice(&((bytes.len() + CHECKSUM_BYTES) as u64).to_le_bytes());
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let Ok(map) = Prepared::from_bytes(&file) else {
        return false;
    };
    let floor: Vec<Cell> = map.grid().floor().cells().collect();
    let ends = floor.iter().step_by(floor.len() / 4 + 1);
    let (rules, mut solver) = (map.rules(), Solver::new());
    for (&from, &to) in ends
        .clone()
        .flat_map(|from| ends.clone().map(move |to| (from, to)))
    {
        let route = map
            .route(&mut solver, &rules, from, to)
            .expect("floor ends");
        let plain = solver
            .route(map.grid(), &rules, from, to)
            .expect("floor ends");
        let replayed = route.map(|route| {
            let path: Vec<Cell> = route.path().collect();
            gridway::check(map.grid(), &rules, from, to, &path).expect("a legal route")
        });
        assert_eq!(
            replayed.map(|route| route.cost()),
            plain.map(|route| route.cost())
        );
    }
    true
}

/// Each kind of move, at budgets that lead to each kind of index.
pub fn seeds() -> Vec<Vec<u8>> {
    let grid = Family::Random30.generate(7, 9, Ends::Corners, 1).grid();
    let mut seeds = Vec::new();
    for moves in [Moves::Four, Moves::Eight] {
        for work in (0..24).map(|power| 1 << power) {
            let map = Preparation::new(moves)
                .with_work_limit(work)
                .run(grid.clone());
            let mut file = map.expect("a grid at unit cost").to_bytes();
            file.truncate(file.len() - CHECKSUM_BYTES);
            seeds.push(file);
        }
    }
    seeds.dedup();
    seeds
}
