use gridway_maps::{Ends, Family, Map};

fn steps(map: &Map) -> Option<usize> {
    let mut seen = map.walls().to_vec();
    let mut queue = std::collections::VecDeque::from([(map.start, 0)]);
    while let Some(((row, col), steps)) = queue.pop_front() {
        if row >= map.rows() || col >= map.cols() || seen[row * map.cols() + col] {
            continue;
        }
        if (row, col) == map.goal {
            return Some(steps);
        }
        seen[row * map.cols() + col] = true;
        let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let around = [(above, col), (row + 1, col), (row, left), (row, col + 1)];
        queue.extend(around.map(|cell| (cell, steps + 1)));
    }
    None
}

#[test]
fn every_size_has_the_promised_ends() {
    let sides = [1, 2, 3, 4, 5, 6, 7, 12, 33, 64];
    for family in Family::with_hostile() {
        for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|c| (rows, c))) {
            for ends in Ends::ALL {
                let map = family.generate(rows, cols, ends, (rows * cols) as u64);
                let case = format!("{family:?} {ends:?}\n{}", map.to_text());
                assert!(!map.is_wall(map.start.0, map.start.1), "{case}");
                assert!(!map.is_wall(map.goal.0, map.goal.1), "{case}");
                assert_eq!(map.start == map.goal, rows * cols == 1, "{case}");
                let corners = ends == Ends::Corners;
                let parted = corners && family.parts_the_corners() && rows.max(cols) > 2;
                assert_eq!(steps(&map).is_none(), parted, "{case}");
                if corners {
                    assert_eq!((map.start, map.goal), ((0, 0), (rows - 1, cols - 1)));
                }
            }
        }
    }
}

#[test]
fn winding_routes_cross_much_of_the_map() {
    use Family::{SnakeCols, SnakeRows, Spiral, Stairs};
    for family in [SnakeRows, SnakeCols, Spiral, Stairs] {
        let map = family.generate(61, 80, Ends::Corners, 0);
        assert!(steps(&map).unwrap() > 61 * 80 * 2 / 5, "{}", map.to_text());
    }
}

#[test]
fn the_seed_decides_the_map() {
    let maze = |seed| Family::Maze.generate(21, 21, Ends::Random, seed);
    assert_eq!(maze(1), maze(1));
    assert_ne!(maze(1), maze(2));
}

#[test]
fn names_lead_back_to_their_families() {
    for family in Family::ALL {
        assert_eq!(Family::from_name(family.name()), Some(family));
    }
    assert_eq!(Family::from_name("mazes"), None);
}

#[test]
fn bands_lead_back_and_forth() {
    for family in [Family::Bands, Family::SteepBands, Family::ShallowBands] {
        let map = family.generate(200, 200, Ends::Corners, 0);
        assert!(steps(&map).unwrap() > 8 * 400, "{}", map.to_text());
    }
}
