//! `--show` and pictures.

use gridway_maps::{Ends, Family};

use crate::run::{command, finish, gridway, root};

const ROUTE: [u8; 3] = [0x00, 0x72, 0xb2];
const REACHED: [u8; 3] = [0xa6, 0xd4, 0xec];

pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn decode(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut samples).unwrap().width as usize;
        let pixels = samples.as_chunks().0.to_vec();
        Self { width, pixels }
    }

    pub fn count(&self, colour: [u8; 3]) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == colour).count()
    }
}

/// What `--show` prints for a map whose rows are parted by `|`, with its lines parted likewise.
fn show(map: &str, args: &str) -> String {
    let args = ["solve", "-", "--show"]
        .into_iter()
        .chain(args.split_whitespace());
    gridway(args, map.replace('|', "\n"))
        .stdout
        .replace('\n', "|")
}

fn saved(map: impl AsRef<[u8]>, name: &str, args: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let start = ["solve", "-", "-o", path.to_str().unwrap()];
    let run = gridway(start.into_iter().chain(args.split_whitespace()), map);
    std::fs::read(path).unwrap_or_else(|_| panic!("{run:#?}"))
}

/// The words of an SVG file, which must be well formed.
fn words(svg: Vec<u8>) -> Vec<String> {
    let svg = String::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn each_kind_of_move_has_its_line() {
    for (map, args, drawing) in [
        ("S#E|...", "", "S#E|╰─╯|"),
        (
            "S...E|.....|.....",
            "--moves 8 --via 2,2",
            "S...E|.╲.╱.|..1..|",
        ),
        ("S...E|.....", "--moves knight", "S...E|..•..|"),
        ("S...|###.|###E", "--moves slide", "S──╮|###│|###E|"),
        ("🐭🧱🧀|⬜⬜⬜", "", "🐭🧱🧀|╰───╯ |"),
    ] {
        let shown = show(map, args);
        assert!(shown.starts_with(drawing), "{shown}");
    }
}

#[test]
fn each_board_has_its_layout_and_marks() {
    for (map, args, drawing) in [
        ("S..|...|.E.", "--moves hex-odd-r", "S . . | ╲ . .|. E . |"),
        (
            "S.|..|.E",
            "--moves hex-odd-q --via 1,0 --to 2,0",
            "S  |│ .|1  |│ .|G  |  E|",
        ),
        (
            "S..E",
            "--one-way 0,1=right --blocked SE",
            "S→─E|S start   E goal   → one way",
        ),
        (".S#E.", "--wrap cols", "•S#E•|"),
        ("S..#..E", "--portals 0,1=0,5=1", "SP.#.pE|"),
        ("S.E.|....", "--footprint 2", "S─Eo|oooo|"),
        (
            "S.#E||#...",
            "--volume",
            "          |0     1   |S•#E  #•─•|",
        ),
    ] {
        let shown = show(map, args);
        assert!(shown.starts_with(drawing), "{shown}");
    }
}

#[test]
fn hexagons_are_drawn_at_every_size() {
    for (side, name) in [(5, "hex-odd-r"), (90, "hex-even-q"), (450, "hex-even-r")] {
        let map = Family::Open
            .generate(side, side, Ends::Corners, 1)
            .to_text();
        let picture = Picture::decode(&saved(map, "a.png", &format!("--moves {name}")));
        assert!(picture.count(ROUTE) > 500, "{name}");
    }
    let svg = String::from_utf8(saved(
        "S.|.E".replace('|', "\n"),
        "a.svg",
        "--moves hex-odd-r",
    ));
    let is_hexagon = |line: &&str| {
        let outline = line.split_once("z\"").map(|parts| parts.0);
        outline.is_some_and(|sides| sides.matches(['l', 'v']).count() == 5)
    };
    assert!(svg.unwrap().lines().filter(is_hexagon).count() >= 4);
}

#[test]
fn mirrors_face_the_beam() {
    let spiral = "S...!|****.|!.E*.|.***.|!...!";
    for ends in ["--from S --to E", "--from E --to S"] {
        let shown = show(spiral, &format!("--wall * --turn-at ! {ends}"));
        assert!(
            shown.starts_with(r"S───\|****│|/─E*│|│***│|\───/|"),
            "{shown}"
        );
        assert_eq!(shown.matches(['/', '\\']).count(), 4);
    }
}

#[test]
fn marks_are_told_apart() {
    let rules = "--key 0,1=0,2 --via 0,3 --collect 0,4 --wall-passes 1 --hazard 0,8";
    assert_eq!(
        show("S....#E#.", rules),
        "SkD1c%E#^|S start   E goal   % passed wall   1 stop   k key   c to collect   D door   \
         ^ hazard   ─ route|cost 6, 6 steps, 0 turns|"
    );
    // A key to every wall marks only those that are entered.
    assert!(show("Sk#E|####", "--wall # --key k=#").starts_with("SkDE|####|"));
    // A letter that the map uses for something else is not taken for a mark.
    assert!(show("..S.E", "--from 0,0 --to 0,1").starts_with("@GS.E|"));
}

#[test]
fn no_route_shows_what_was_reached() {
    assert!(show("S.#.E|..#..", "").starts_with("S+#.E|++#..|"));
    assert!(Picture::decode(&saved("S.#.E", "a.png", "")).count(REACHED) > 36 * 36);
    assert_eq!(
        Picture::decode(&saved("S...E", "a.png", "")).count(REACHED),
        0
    );
}

#[test]
fn json_keeps_standard_output_to_itself() {
    let run = gridway(["solve", "-", "--show", "--json"], "S.E").says("S─E");
    assert_eq!(run.json()["cost"], 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_it_is_turned_off() {
    if !gridway_testkit::installed("script") {
        return;
    }
    let has_colour = |no_color| {
        let mut terminal = std::process::Command::new("script");
        terminal.args([
            "-qec",
            r#""$GRIDWAY" solve examples/maze.txt --show"#,
            "/dev/null",
        ]);
        terminal
            .env("GRIDWAY", env!("CARGO_BIN_EXE_gridway"))
            .current_dir(root());
        terminal.env("TERM", "xterm").env("NO_COLOR", no_color);
        finish(&mut terminal, "").ends(0).stdout.contains('\x1b')
    };
    assert!(has_colour(""));
    assert!(!has_colour("1"));
}

#[test]
fn a_large_map_is_shrunk_to_fit_and_its_pictures_are_small() {
    let map = Family::Rooms
        .generate(1500, 1500, Ends::Corners, 1)
        .to_text();
    let mut narrow = command(["solve", "-", "--show"]);
    let shown = finish(narrow.env("COLUMNS", "60").env("LINES", "30"), &map).stdout;
    assert!(
        shown.starts_with('S') && shown.lines().count() <= 30,
        "{shown}"
    );
    assert!(
        shown.lines().all(|line| line.chars().count() <= 60),
        "{shown}"
    );
    let png = saved(&map, "a.png", "");
    assert!(png.len() < 200_000 && Picture::decode(&png).count(ROUTE) > 10_000);
    assert!(saved(&map, "a.svg", "").len() < 200_000);
}

#[test]
fn a_map_past_the_largest_picture_is_shrunk() {
    let picture = Picture::decode(&saved(format!("S{}E", ".".repeat(9000)), "a.png", ""));
    assert!(picture.width < 4096 && picture.count(ROUTE) > 2000);
}

#[test]
fn a_legend_names_what_is_drawn_and_symbols_stay_text() {
    let words = words(saved(
        "S<&#E",
        "a.svg",
        "--wall # --key <=& --wall-passes 1",
    ));
    for word in [
        "<",
        "&",
        "route",
        "start",
        "goal",
        "key",
        "door",
        "passed wall",
        "wall",
    ] {
        assert!(
            words.iter().any(|drawn| drawn == word),
            "{word} in {words:?}"
        );
    }
    assert!(!words.iter().any(|word| word == "stop"));
}

#[test]
fn a_route_of_no_moves_is_drawn() {
    assert!(show(".", "--from 0,0 --to 0,0").starts_with("S|"));
    assert!(words(saved(".", "a.svg", "--from 0,0 --to 0,0"))[0].starts_with("cost 0"));
    assert!(Picture::decode(&saved(".", "a.png", "--from 0,0 --to 0,0")).width > 36);
}

#[test]
fn a_route_is_drawn_over_its_source_picture() {
    let source = std::fs::read(root().join("examples/maze.png")).unwrap();
    let picture = Picture::decode(&saved(source, "a.png", ""));
    let source_walls = [30, 30, 30];
    assert!(picture.count(source_walls) > 50_000 && picture.count(ROUTE) > 3000);
}

#[test]
fn a_route_takes_the_middle_of_a_wide_corridor_at_no_cost() {
    // An L of corridors 9 pixels wide, open at the top left and the bottom right.
    let is_floor =
        |row, col| (row < 40 && (1..10).contains(&col)) || ((31..40).contains(&row) && col > 0);
    let rows = |floor: &str, wall: &str| -> String {
        let row = |row| (0..41).map(move |col| if is_floor(row, col) { floor } else { wall });
        (0..41).flat_map(|nth| row(nth).chain(["\n"])).collect()
    };
    for moves in ["4", "8"] {
        let args = [
            "solve", "-", "--from", "0,5", "--to", "35,40", "--json", "--moves", moves,
        ];
        let answer = gridway(args, format!("P1\n41 41\n{}", rows("0", "1"))).json();
        assert_eq!(answer["cost"], gridway(args, rows(".", "#")).json()["cost"]);
        let path = answer["path"].as_array().unwrap();
        let in_middle = path
            .iter()
            .filter(|cell| cell[1] == 5 || cell[0] == 35)
            .count();
        assert!(in_middle + 12 > path.len(), "{answer}");
    }
}
