use gridway_io::read::scenario::{self, Trip};

use crate::*;

pub const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n";

#[test]
fn terrain_letters_are_no_markers() {
    for file in savings(MAP) {
        assert_eq!(meaning(&load(file, &plain())), "..../####");
    }
}

#[test]
fn the_header_must_be_true() {
    assert_refused(MAP.replace("height 2", "height 3"), &plain(), "has 2 rows");
    assert_refused(MAP.replace("@OTW", "@OT"), &plain(), "line 6, column 4");
    assert_refused(MAP.replace("2\nwidth 4", "4\nwidth 2"), &plain(), "swapped");
    assert_refused(MAP.replace("2", "two"), &plain(), "line 2");
    assert_refused(MAP.replace("T", "?"), &plain(), "line 6, column 3");
    assert!(refusal(MAP.replace("2", "99999999999999999999999"), &plain()).is_limit());
}

#[test]
fn scenarios_give_x_before_y() {
    let (map, start, goal) = ("maps/my arena.map".into(), Cell::new(1, 3), Cell::new(0, 2));
    let expected = [Trip {
        layers: None,
        line: 2,
        map,
        rows: 2,
        cols: 4,
        start,
        goal,
        length: 1.41,
    }];
    let tabs = "version 1\n7\tmaps/my arena.map\t4\t2\t3\t1\t2\t0\t1.41";
    assert_eq!(scenario::parse(tabs).unwrap(), expected);
    let spaces = tabs.replace('\t', " ").replace("1\n", "1.0\r\n") + "\r\n\r\n";
    assert_eq!(scenario::parse(spaces).unwrap(), expected);
    for (good, bad, line) in [
        ("\t3\t", "\t-3\t", 2),
        ("1.41", "nan", 2),
        ("\t4\t2", "", 2),
        ("n 1", "n 2", 1),
    ] {
        assert_eq!(
            scenario::parse(tabs.replace(good, bad)).unwrap_err().line(),
            Some(line)
        );
    }
    assert_refused(tabs, &plain(), "gridway scen");
}

#[test]
fn a_map_is_sought_beside_its_scenario_first() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let find = || scenario::find_map(&path("a.scen"), "maps/a.map");
    assert!(find().unwrap_err().message().contains("--map"));
    std::fs::create_dir(path("maps")).unwrap();
    for name in ["maps/a.map", "a.map"] {
        std::fs::write(path(name), MAP).unwrap();
        assert_eq!(find().unwrap(), path(name));
    }
}
