use gridway_io::{Format, Hints};

use crate::*;

const MAZE: &str = "#######\n#S..#.#\n#.#...#\n#.#.#.E\n#######\n";
const OPEN: &str = "S..#...\n.#...#.\n...#..E\n";

fn drawn(text: &str) -> String {
    text.trim_end().replace('\n', "/")
}

/// The text with its `#.SE` replaced.
fn with_legend(text: &str, legend: [&str; 4]) -> String {
    let swap = |c: char| {
        "#.SE"
            .find(c)
            .map_or(c.to_string(), |index| legend[index].to_owned())
    };
    text.chars().map(swap).collect()
}

#[test]
fn common_legends_are_read_however_the_file_was_saved() {
    let legends = [
        ["#", ".", "S", "E"],
        ["#", " ", "s", "g"],
        ["X", "O", "S", "F"],
        ["x", "o", "a", "b"],
        ["*", " ", "A", "B"],
        ["@", ".", "S", "G"],
        ["█", " ", "S", "E"],
        ["█", "░", "s", "e"],
        ["■", "□", "S", "E"],
        ["⬛\u{fe0f}", "⬜", "🚩", "🏁"],
        ["🧱", "  ", "S ", "E "],
    ];
    for legend in legends {
        for file in savings(&with_legend(MAZE, legend)) {
            let shown = String::from_utf8_lossy(&file);
            assert_eq!(meaning(&load(&file, &plain())), drawn(MAZE), "{shown:?}");
        }
    }
    for file in savings(OPEN) {
        assert_eq!(meaning(&load(&file, &plain())), drawn(OPEN));
    }
}

#[test]
fn titles_size_lines_and_footers_are_skipped_and_noted() {
    let tops = [
        "Maze",
        "MAZE 12",
        "Level 1",
        "# Maze",
        "#Maze",
        "=== My maze ===",
        "Case #1:",
        "map_01.txt",
        "미로",
        "1번 미로",
        "Maze\n====",
        "Maze\n\nby a model",
        "ROWS 7",
        "Q1",
        "; 12",
        "; 1",
        "5x7 #=1:2",
        "012345678",
        "--- Maze ---",
        "rows=5 cols=7",
        "{r} {c}",
        "{c} {r}",
        "{r}x{c}",
        "{r}, {c}",
        "{r} {c} 2",
        "A maze\n{c} {r}",
        "{r} {c}\nA maze",
    ];
    for (maze, floor) in [(MAZE, "."), (MAZE, " "), (OPEN, "."), (OPEN, "O")] {
        let rows = maze.lines().count().to_string();
        let body = maze.replace('.', floor);
        let titled =
            tops.map(|top| format!("{}\n{body}", top.replace("{r}", &rows).replace("{c}", "7")));
        for file in titled
            .into_iter()
            .chain([format!("{body}\nS = start, E = exit\n")])
        {
            let map = load(&file, &plain());
            assert_eq!(meaning(&map), drawn(maze), "{file}");
            assert!(map.summary().contains("skipped"), "{}", map.summary());
        }
    }
}

#[test]
fn a_korean_title_in_cp949_is_skipped() {
    let file = [
        &b"\xb9\xcc\xb7\xce \xc5\xbb\xc3\xe2\r\n"[..],
        MAZE.as_bytes(),
    ]
    .concat();
    assert_eq!(meaning(&load(file, &plain())), drawn(MAZE));
}

#[test]
fn a_named_encoding_gives_the_cells() {
    let named = |name: &str| Hints {
        encoding: Some(name.parse().unwrap()),
        ..plain()
    };
    let utf16: Vec<u8> = "S·E".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, name, rows) in [
        (&b"S\xb7\xb7E\n#\xb7\xb7#\n"[..], "latin1", "S··E/#··#"),
        (b"S,\xb7\n\xb7,E\n", "Latin_1", "S,·/·,E"),
        (b"\xa1\xe1\xa1\xe1\nS\xa1\xe0\n", "cp949", "■■/S□"),
        (&utf16, "utf-16le", "S·E"),
    ] {
        assert_eq!(symbols(&load(file, &named(name))), rows);
        assert_refused(file, &plain(), "--encoding");
    }
    assert_eq!(symbols(&load("\u{feff}S·E", &named("cp949"))), "S·E");
    let titled = b"\xb9\xcc\xb7\xce,,\n1,2,4\n3,1,1\n";
    assert_eq!(costs(&load(titled, &weighted())), "1,2,4/3,1,1");
}

#[test]
fn text_never_becomes_floor() {
    let level = "  ####\n###  #\n#S  E#\n######\n";
    let prose = "This is a line of the statement.\n".repeat(5);
    for (file, rows) in [
        (format!("; 12\n{level}; 13\n"), drawn(level)),
        (format!("; 1\n\n{level}Author: x\n"), drawn(level)),
        (
            "Go from S to E.\nS # E\n  #  \n".into(),
            "S # E/  #  ".into(),
        ),
        ("w=5 h=2\nS # E\n  #\n; 1\n".into(), "S # E/  #  ".into()),
        (format!("0123456\n{MAZE}"), drawn(MAZE)),
        (format!("{prose}{OPEN}{prose}"), drawn(OPEN)),
        (format!("{OPEN}0 0 2 6\n"), drawn(OPEN)),
        (format!("3 7 0 0 2 6\n{OPEN}"), drawn(OPEN)),
        (format!("<pre>\n{OPEN}</pre>\n"), drawn(OPEN)),
    ] {
        assert_eq!(symbols(&load(&file, &plain())), rows, "{file}");
    }
    for file in [
        &format!("{level}; 2\n{level}"),
        &format!("{level}\nThe next one\n\n{level}"),
        &format!("{}{OPEN}", prose.repeat(8)),
        "# Some title\nEvery word here is prose.\n",
        "S..#  <- the start\n.#..\n...E\n",
        "S..#\n.#..  a wall\n...E\n",
        "S... row zero\n#### row one\n...E row two\n",
        "<p>S...</p>\n<p>####</p>\n<p>...E</p>\n",
        "S...\\n\n####\\n\n...E\\n\n",
        "S...;\n####;\n...E;\n",
        "|S...|\n|####|\n|...E|\n",
        "0 S...\n1 ####\n2 ...E\n",
    ] {
        assert_refused(file, &plain(), "--format text");
    }
}

#[test]
fn a_line_that_fits_as_text_and_as_a_row_is_an_error() {
    for file in [
        "1234\nS##E\n",
        "S##E\n4321\n",
        "Maze\nS##E\n",
        "====\nS##E\n",
        "1: 2\nS # E\n  #\n",
        "S.#.E\n..#..\nS E\n",
    ] {
        assert_refused(file, &plain(), "--format text");
        let rows = load(file, &forced(Format::Text)).rows();
        assert_eq!(rows, file.lines().count());
    }
    assert_eq!(load("Maze\n\nS##E\n", &plain()).rows(), 1);
}

#[test]
fn a_blank_line_is_a_row_only_where_floor_is_blank() {
    for (file, rows) in [
        (
            "#####\n#S# #\n\n# #E#\n#####\n",
            "#####/#S# #/     /# #E#/#####",
        ),
        ("S#E\n\n###\n", "S#E/   /###"),
        ("S#E\n   \n", "S#E/   "),
        ("     \nS # E\n  #\n", "     /S # E/  #  "),
        ("#####\n#S#.#\n\n#..E#\n#####\n", "#####/#S#.#/#..E#/#####"),
        ("S,#,E\n,,\n#,#,#\n", "S,#,E/,,/#,#,#"),
    ] {
        assert_eq!(symbols(&load(file, &plain())), rows, "{file}");
    }
    assert_refused("S,#,E\n,#,\n,,\n", &plain(), "--format table");
}

#[test]
fn spaces_between_walls_of_digits_are_floor() {
    for rows in [
        "11 11/1   1/11 11",
        "0000/S  0/00 E",
        "111222/1    2/1 33 2/111222",
    ] {
        assert_eq!(symbols(&load(rows.replace('/', "\n"), &plain())), rows);
    }
    assert_refused("0 255 0\n255 255\n0 0 255\n", &plain(), "line 2");
}

#[test]
fn rows_that_look_like_words_or_sizes_are_kept() {
    for rows in [
        "SOOOL/XXXXO/OOOOO/OXXXX/OOOOE",
        "Sabqponm/abcryxxl/accszExk/acctuvwj/abdefghi",
        "@abcd/.###./ABCD.",
        "ab.../.#.#./....S",
        "# key #/#  S  #/#     #",
        "22/13/45",
        "1234/5678",
        "---/S-E",
        "3/1/2",
        "~~~/S.E/~~~",
        "TTTT/S..E/.##./WWWW",
        "#####/# 1 #/# 2 #/# 3 #/#####",
        "S.#.E",
        "S/./E",
        "S",
    ] {
        assert_eq!(symbols(&load(rows.replace('/', "\n"), &plain())), rows);
    }
}

#[test]
fn an_option_can_make_a_word_a_row() {
    let dashes = Hints {
        walls: vec!["-".into()],
        ..plain()
    };
    assert_eq!(load("----\nS..E\n", &dashes).rows(), 2);
    assert_eq!(load("1234\nS..E\n", &weighted()).rows(), 2);
    let file = "Sdcb\n.##.\n...E\n";
    let keys = Hints {
        marks: vec!["bcd".into()],
        ..plain()
    };
    assert_eq!(load(file, &keys).rows(), 3);
    assert_eq!(load("Maze\n.##.\nS..E\n", &forced(Format::Text)).rows(), 3);
}

#[test]
fn random_rectangles_are_read_as_they_stand() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..3000 {
        let alphabet =
            ["#.", "XO", "#...SEabAB", "0123456789", "01", "#..*!L"][round % 6].as_bytes();
        let widest = if round % 50 == 0 { 140 } else { 9 };
        let (rows, cols) = (rng.usize(1..9), rng.usize(1..widest));
        let row = |_| {
            (0..cols)
                .map(|_| char::from(alphabet[rng.usize(..alphabet.len())]))
                .collect()
        };
        let rows: Vec<String> = (0..rows).map(row).collect();
        let map = load(rows.join("\n"), &plain());
        assert_eq!(symbols(&map), rows.join("/"));
        let walls = map.cells_with("#X1").unwrap();
        let expected = rows
            .join("/")
            .replace(|c| !"#X1/".contains(c), "-")
            .replace(['X', '1'], "#");
        assert_eq!(
            render(&map, "", |cell| if walls.get(cell) { "#" } else { "-" }
                .into()),
            expected
        );
    }
}

#[test]
fn spaces_that_are_floor_survive() {
    for (file, rows) in [
        ("#####\nS #\n#   #\n### #\n", "#####/S #  /#   #/### #"),
        (
            "#####\n    #\n### #\n#\n#####\n",
            "#####/    #/### #/#    /#####",
        ),
        ("  #  \n S#E \n     \n", "  #  / S#E /     "),
        ("     \nS # E\n  #  \n", "     /S # E/  #  "),
        ("S # E\n\n  #\n", "S # E/     /  #  "),
        ("2 6\nS #\n  # E\n", "S #   /  # E "),
        ("  ###\n### #\n#S E#\n#####\n", "  ###/### #/#S E#/#####"),
        ("S  \n## \nE  \n", "S  /## /E  "),
    ] {
        assert_eq!(symbols(&load(file, &plain())), rows, "{file}");
    }
    assert_eq!(
        symbols(&load("  S #\n    # E\n", &forced(Format::Text))),
        "  S #  /    # E"
    );
}

#[test]
fn spaces_after_each_symbol_are_layout() {
    assert_eq!(symbols(&load("S  .  #\n#  .  E\n", &plain())), "S.#/#.E");
    assert_eq!(
        costs(&load("S . .\n. 10 .\n. . E\n", &weighted())),
        "1,1,1/1,10,1/1,1,1"
    );
    assert_eq!(symbols(&load("S . #\n# . E\n", &plain())), "S.#/#.E");
    assert_eq!(
        symbols(&load("# # # #\n# S   E\n# # # #\n", &plain())),
        "####/#S E/####"
    );
    assert_eq!(symbols(&load("# #\nS E\n# #\n", &plain())), "# #/S E/# #");
    assert_eq!(symbols(&load("S . #\n", &forced(Format::Text))), "S . #");
}

#[test]
fn damaged_maps_are_refused_with_the_place() {
    for (file, words) in [
        ("S....\n.#..\n....E\n", "line 2, column 5"),
        ("S...\n.#...\n....E\n", "line 1, column 5"),
        ("#ab#\n.#...\nS...E\n", "line 1, column 5"),
        ("S....\n.#...\n....E.\n", "line 3, column 6"),
        ("1234\n12345\n12345\n", "line 1, column 5"),
        ("#####\n#S  #\n#  #\n#  E#\n#####\n", "line 3, column 5"),
        ("#####\n#S  #\n#    #\n#  E#\n#####\n", "line 3, column 6"),
        ("3 5\nS....\n....E\n", "size line for 3 by 5"),
        ("4\nS....\n....E\n", "size line for 4 by 4"),
        ("2 4\n1 1\n2 4\nS...\n...E\n", "--problem"),
        ("#####\n#S\tE#\n#####\n", "line 2, column 3"),
        ("S.\x07\n..E\n", "line 1, column 3"),
        ("S..\n..E\n\nS.#\n#.E\n", "several maps"),
        ("```\nS.E\n```\n```\nE.S\n```\n", "line 4"),
        ("", "empty"),
        (" \n\n", "empty"),
        ("PK\x03\x04", "zip"),
        ("\0\0\0\0", "not text"),
    ] {
        assert_refused(file, &plain(), words);
    }
    assert_refused(b"S.\xff\n..E\n", &plain(), "--encoding");
}

#[test]
fn a_doubtful_legend_names_the_option() {
    assert_refused("010\n000\n", &plain(), "--wall 1 or --wall 0");
    assert_refused("S10\n00E\n", &plain(), "--wall 1 or --wall 0");
    assert_refused("123\n456\n", &plain(), "--weighted");
    for file in [
        "S#X\nX.E\n",
        "S~.\n.~E\n",
        "SO.\n.OE\n",
        " _ _\n|_  |\n|_ _|\n",
        "#**\n*.*\n**#\n",
        "█▀█\n█ ▄\n",
        "Sabc\nxopE\n",
        "SQRT\nXYZE\n",
    ] {
        assert_refused(file, &plain(), "--wall");
    }
    assert_eq!(meaning(&load("Sx.\n.XE\n", &plain())), "S#./.#E");
    let doors = Hints {
        marks: vec!["#".into()],
        ..plain()
    };
    assert_eq!(meaning(&load("#**\n..*\n*.#\n", &doors)), ".##/..#/#..");
    let map = load("S.E\n.G.\n", &plain());
    assert!(map.goal().unwrap_err().message().contains("--to"));
    assert_eq!(meaning(&load("SaA\neBE\n", &plain())), "S../..E");
    assert_eq!(
        load("S~#\n..E\n", &plain()).walls_summary(),
        "'#' (not '~')"
    );
}

#[test]
fn an_emoji_is_one_symbol() {
    let map = load("👨‍🔧🇰🇷❤️\n👍🏽👍❤\n", &plain());
    assert_eq!((map.rows(), map.cols()), (2, 3));
    let count = |symbols| map.cells_with(symbols).unwrap().count();
    assert_eq!(
        [count("❤️"), count("👍"), count("👨‍🔧🇰🇷"), count("👨")],
        [2, 1, 2, 0]
    );
}

#[test]
fn digits_are_costs_when_weighted() {
    assert_eq!(costs(&load("S19\n0#E\n", &weighted())), "1,1,9/0,#,1");
    assert_eq!(costs(&load("2 3\n119\n051\n", &weighted())), "1,1,9/0,5,1");
    assert_eq!(costs(&load("2\n19\n05\n", &weighted())), "1,9/0,5");
}

#[test]
fn thin_walls_become_cells() {
    let drawings = [
        "+--+--+\n|S    |\n+--+  +\n|E\n+--+--+\n",
        "o---o---o\n| S     |\no---o   o\n| G      \no---o---o\n",
        "+-+-+\n|A  |\n+-+ +\n|B\n+-+-+\n",
        "+---+---+\n| S     |\n|       |\n+---+   +\n|\n| E\n+---+---+\n",
    ];
    for file in drawings.into_iter().flat_map(|drawing| {
        savings(drawing)
            .into_iter()
            .chain([format!("Maze 7\n{drawing}").into()])
    }) {
        let map = load(&file, &plain());
        assert_eq!(map.format(), Format::ThinWall);
        assert_eq!(meaning(&map), "#####/#S..#/###.#/#E.../#####");
    }
    let sized = load(format!("2 2\n{}", drawings[0]), &plain());
    assert_eq!((sized.rows(), sized.cols()), (5, 5));
    assert_eq!(
        meaning(&load("+ S+--+\n|     |\n+--+E +\n", &plain())),
        "#S###/#...#/###E#"
    );
    assert_refused("+--+--+\n|S  | |\n+--+--+\n", &plain(), "line 2, column 5");
    assert_refused("+--+--+\n|S   E|\n+--+--+\n|     |\n", &plain(), "line 4");
    assert_eq!(load(drawings[0], &forced(Format::Text)).cols(), 7);
}

#[test]
fn line_art_that_is_no_lattice_is_text() {
    assert_eq!(
        meaning(&load("+-----+\n|S | E|\n+-----+\n", &plain())),
        "#######/#S.#.E#/#######"
    );
    assert_eq!(
        meaning(&load("┌─┬─┐\n│S E│\n└─┴─┘\n", &plain())),
        "#####/#S.E#/#####"
    );
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let wide_and_tall = format!("#{}#\n{}", " ".repeat(20_000), "#\n".repeat(20_000));
    let symbols: String = ('\u{2600}'..='\u{26ff}').collect();
    for file in [
        "999999999 999999999\nS.E\n",
        &".".repeat(1_000_001),
        &wide_and_tall,
        &symbols,
        &"\n".repeat(4_000_001),
    ] {
        assert!(refusal(file, &plain()).is_limit());
    }
}
