use crate::*;

fn volume() -> Hints {
    Hints {
        volume: true,
        ..plain()
    }
}

/// The number of layers, and their symbols from the first down.
fn stacked(file: impl AsRef<[u8]>, hints: &Hints) -> (Option<usize>, String) {
    let map = load(file, hints);
    (map.layers(), symbols(&map))
}

#[test]
fn blank_lines_part_the_layers_when_asked_to() {
    let expected = (Some(2), "S.#/.#./###/..E".to_owned());
    for file in [
        "S.#\n.#.\n\n###\n..E\n",
        "\r\nS.#\r\n.#.\r\n\r\n\r\n###\r\n..E\r\n\r\n",
        "2 2 3\nS.#\n.#.\n\n###\n..E\n\n0 0 0\n",
        "Floor 1\nS.#\n.#.\n\nFloor 2\n###\n..E\n",
    ] {
        assert_eq!(stacked(file, &volume()), expected, "{file}");
    }
    assert_eq!(
        stacked("0,1\n\n4,2\n", &volume()),
        (Some(2), "0,1/4,2".into())
    );
    assert_eq!(load("S.#\n\n..E\n", &plain()).layers(), None);
    assert_refused("S.#\n.#.\n\n..E\n", &volume(), "line 4");
}

#[test]
fn an_array_of_three_dimensions_is_a_volume_in_either_order() {
    let expected = (Some(2), "0,1,2/3,4,5/6,7,8/9,10,11".to_owned());
    for (fortran, data) in [
        (false, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
        (true, [0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11]),
    ] {
        let file = arrays::npy("|u1", fortran, "(2, 2, 3)", &data);
        assert_eq!(stacked(file, &plain()), expected);
    }
    let thin = arrays::npy("|u1", false, "(2L, 1L, 1L)", &[0, 1]);
    assert_eq!(load(&thin, &plain()).layers(), None);
    assert_eq!(load(&thin, &volume()).layers(), Some(2));
}

#[test]
fn a_voxel_map_lists_its_walls_as_x_y_z() {
    let expected = (Some(2), "..@/.../.../@..".to_owned());
    assert_eq!(stacked("voxel 3 2 2\n2 0 0\n0 1 1\n", &plain()), expected);
    assert_refused("voxel 3 2 2\n0 2 0\n", &plain(), "line 2");
    assert_refused("voxel 3 2 2\n0 1\n", &plain(), "line 2");
    assert!(refusal("voxel 9999 9999 9999\n", &plain()).is_limit());
    let trips = read::scenario::parse("version 1\na.3dmap\n1 2 3 4 5 6 5.2 1.0\n").unwrap();
    let trip = &trips[0];
    assert_eq!((trip.map.as_str(), trip.layers), ("a.3dmap", Some([3, 6])));
    assert_eq!((trip.start, trip.goal), (Cell::new(2, 1), Cell::new(5, 4)));
}
