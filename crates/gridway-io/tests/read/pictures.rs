use gridway::Grid;
use gridway_maps::{Ends, Family};
use image::codecs::jpeg::JpegEncoder;
use png::{BitDepth, ColorType};

use crate::*;

/// A PNG of these samples, which hold whole rows of whole bytes.
pub fn png(
    cols: usize,
    color: ColorType,
    depth: BitDepth,
    data: &[u8],
    set_up: impl Fn(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let rows = data.len() / (cols * color.samples() * depth as usize).div_ceil(8);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, cols as u32, rows as u32);
    encoder.set_color(color);
    encoder.set_depth(depth);
    set_up(&mut encoder);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(data)
        .unwrap();
    file
}

#[test]
fn every_kind_of_png_is_read() {
    use BitDepth::{Eight, Four, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let kinds: [(_, _, &[u8]); 13] = [
        (Grayscale, One, &[0b0100_0000]),
        (Grayscale, Two, &[0b0011_0000]),
        (Grayscale, Four, &[0x1e]),
        (Grayscale, Eight, &[0, 1]),
        (Grayscale, Eight, &[170, 220]),
        (Grayscale, Sixteen, &[1, 255, 240, 0]),
        (Grayscale, Sixteen, &[0, 0, 0, 1]),
        (GrayscaleAlpha, Eight, &[0, 255, 0, 0]),
        (GrayscaleAlpha, Sixteen, &[0, 0, 255, 255, 0, 0, 0, 0]),
        (Rgb, Eight, &[0, 0, 200, 255, 255, 200]),
        (Rgb, Sixteen, &[0, 9, 0, 9, 0, 9, 250, 0, 250, 0, 250, 0]),
        (Rgba, Eight, &[0, 0, 0, 255, 0, 0, 0, 0]),
        (
            Rgba,
            Sixteen,
            &[0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0],
        ),
    ];
    let mut files: Vec<_> = kinds
        .iter()
        .map(|&(color, depth, data)| png(2, color, depth, data, |_| {}))
        .collect();
    for (depth, data) in [
        (One, &[0x40][..]),
        (Two, &[0x10]),
        (Four, &[1]),
        (Eight, &[0, 1]),
    ] {
        files.push(png(2, Indexed, depth, data, |e| {
            e.set_palette(&[0, 0, 0, 255, 255, 255][..])
        }));
        files.push(png(2, Indexed, depth, data, |e| {
            e.set_palette(&[0; 6][..]);
            e.set_trns(&[255, 0][..]);
        }));
    }
    files.push(png(2, Grayscale, Eight, &[90, 0], |e| {
        e.set_trns(&[0, 0][..])
    }));
    let netpbm: [&[u8]; 8] = [
        b"P1\n# a map\n2 1\n1 0\n",
        b"P2 2 1 9 0 9\n",
        b"P3 2 1 255 0 0 0 9 255 9\n",
        b"P4 2 1\n\x80",
        b"P5 2 1 65535\n\0\0\xff\0",
        b"P2#a\n2#b\n1#c\n9#d\n0#e\n9\n",
        b"P5 2 1 255#a\n#\xff",
        b"P6 2 1 255\n\0\0\0\xff\xff\xff",
    ];
    files.extend(netpbm.map(Vec::from));
    for (index, file) in files.iter().enumerate() {
        assert_eq!(meaning(&load(file, &plain())), "#.", "file {index}");
        assert_eq!(
            meaning(&load(
                file,
                &Hints {
                    invert: true,
                    ..plain()
                }
            )),
            ".#",
            "file {index}"
        );
    }
}

/// A maze of 6 by 9 rooms with one route, as walls by row, and its two openings.
fn maze(seed: u64) -> (Vec<Vec<bool>>, [(usize, usize); 2]) {
    let inside = Family::Maze.generate(11, 17, Ends::Corners, seed);
    let ends = [
        [(0, 1), (12, 17)],
        [(3, 0), (9, 18)],
        [(0, 3), (0, 15)],
        [(11, 0), (12, 9)],
    ][seed as usize % 4];
    let is_wall = |row: usize, col: usize| match (row, col) {
        (1..=11, 1..=17) => inside.is_wall(row - 1, col - 1),
        cell => !ends.contains(&cell),
    };
    (
        (0..13)
            .map(|row| (0..19).map(|col| is_wall(row, col)).collect())
            .collect(),
        ends,
    )
}

/// How a maze is drawn: as anti-aliased lines with round ends, through the centres of its walls.
#[derive(Clone, Copy, Debug)]
struct Pen {
    pitch: f64,
    width: f64,
    margin: f64,
    ink: [u8; 3],
    paper: [u8; 3],
}

impl Pen {
    fn cell(&self, pixel: usize) -> f64 {
        (pixel as f64 + 0.5 - self.margin) / self.pitch
    }

    /// The number of columns, and the RGB samples.
    fn draw(&self, walls: &[Vec<bool>]) -> (usize, Vec<u8>) {
        let [rows, cols] =
            [12.0, 18.0].map(|cells| (cells * self.pitch + 2.0 * self.margin).ceil() as usize);
        let is_wall = |row: f64, col: f64| {
            row >= 0.0
                && col >= 0.0
                && walls.get(row as usize).and_then(|r| r.get(col as usize)) == Some(&true)
        };
        let pixel = |index: usize| {
            let (y, x) = (self.cell(index / cols), self.cell(index % cols));
            let (row, col) = (y.round(), x.round());
            let mut distance = f64::MAX;
            for (down, right) in [(0.0, 0.0), (y - row, 0.0), (0.0, x - col)] {
                let step = |offset: f64| if offset == 0.0 { 0.0 } else { offset.signum() };
                if is_wall(row, col) && is_wall(row + step(down), col + step(right)) {
                    distance = distance.min((y - row - down).hypot(x - col - right));
                }
            }
            let cover = (self.width / 2.0 - distance * self.pitch + 0.5).clamp(0.0, 1.0);
            [0, 1, 2].map(|c| {
                (f64::from(self.ink[c]) * cover + f64::from(self.paper[c]) * (1.0 - cover)) as u8
            })
        };
        (cols, (0..rows * cols).flat_map(pixel).collect())
    }
}

#[test]
fn drawn_mazes_are_solved_through_their_known_corridors() {
    let colours = [
        ([0; 3], [255; 3]),
        ([255, 0, 0], [0; 3]),
        ([40, 60, 140], [250, 240, 210]),
        ([255; 3], [30; 3]),
    ];
    let strokes = [
        (6.0, 2.0, 1.0),
        (7.3, 4.6, 21.4),
        (9.5, 7.0, 3.5),
        (8.0, 1.6, 12.2),
        (10.0, 5.0, 40.0),
    ];
    for seed in 0..40 {
        let (walls, ends) = maze(seed);
        let ((ink, paper), (pitch, width, margin)) =
            (colours[seed as usize / 10], strokes[seed as usize % 5]);
        let pen = Pen {
            pitch,
            width,
            margin,
            ink,
            paper,
        };
        let (cols, rgb) = pen.draw(&walls);
        let mut file = Vec::new();
        match seed % 3 {
            0 => JpegEncoder::new_with_quality(&mut file, 70)
                .encode(
                    &rgb,
                    cols as u32,
                    (rgb.len() / 3 / cols) as u32,
                    image::ExtendedColorType::Rgb8,
                )
                .unwrap(),
            _ => file = png(cols, ColorType::Rgb, BitDepth::Eight, &rgb, |_| {}),
        }
        // Thick light lines could as well be corridors, so they need the option.
        let invert = ink[0] > paper[0] && width * 3.0 > pitch;
        let map = load(file, &Hints { invert, ..plain() });
        let mut grid = map.grid(None, false).unwrap();
        let [start, goal] = [map.start(), map.goal()]
            .map(|end| end.unwrap_or_else(|e| panic!("{e}: {seed} {pen:?}")).cells[0]);
        (map.margin().into_iter().flat_map(gridway::Mask::cells))
            .for_each(|cell| grid.set_wall(cell, true).unwrap());
        let route = grid.route(start, goal).unwrap().unwrap();
        // Rooms lie between the lines at even coordinates.
        let room = |pixel: usize, last: f64| {
            ((pen.cell(pixel) / 2.0).floor() * 2.0 + 1.0).clamp(1.0, last) as usize
        };
        let mut rooms: Vec<_> = route
            .path()
            .map(|cell| Cell::new(room(cell.row, 11.0), room(cell.col, 17.0)))
            .collect();
        rooms.dedup();
        let known = Grid::from_walls(
            gridway::Mask::from_fn(13, 19, |cell| walls[cell.row][cell.col]).unwrap(),
        );
        let known = known.route(ends[0], ends[1]).unwrap().unwrap();
        let known: Vec<_> = known
            .path()
            .filter(|cell| cell.row % 2 == 1 && cell.col % 2 == 1)
            .collect();
        assert_eq!(rooms, known, "{seed} {pen:?}");
    }
}

fn pbm(rows: &str) -> String {
    let (cols, count) = (rows.find('/').unwrap(), rows.split('/').count());
    format!(
        "P1 {cols} {count}\n{}\n",
        rows.replace('#', "1 ")
            .replace('.', "0 ")
            .replace('/', "\n")
    )
}

#[test]
fn the_ends_are_the_two_openings_and_specks_outside_are_margin() {
    let captioned = load(
        pbm("#.#.#.#.#/........./#.#######/#.......#/#######.#"),
        &plain(),
    );
    assert_eq!(captioned.start().unwrap().cells, [Cell::new(2, 1)]);
    let map = load(
        pbm("#......../........./..#.###../..#...#../..###.#../........."),
        &plain(),
    );
    assert_eq!(
        meaning(&map),
        "#......../........./..#S###../..#...#../..###E#../........."
    );
    assert_eq!(map.margin().unwrap().count(), 54 - 15);
    for (rows, openings) in [
        ("#####/#...#/#####", "found 0"),
        ("#.###/#...#/#####", "found 1"),
        ("#.###/....#/###.#", "found 3"),
        (
            "#.##########/#...#......./#.#.#......./#.#........./#.#.#......./#...#......./#####.......",
            "found 0",
        ),
    ] {
        let map = load(pbm(rows), &plain());
        assert!(
            map.start().unwrap_err().message().contains(openings),
            "{rows}"
        );
    }
}

#[test]
fn coloured_dots_do_not_shut_the_openings() {
    let colour = |symbol| match symbol {
        b'#' => [0; 3],
        b'.' => [255; 3],
        b'r' => [200, 0, 0],
        _ => [0, 120, 0],
    };
    let file = png(
        5,
        ColorType::Rgb,
        BitDepth::Eight,
        &b"#r####...####g#".map(colour).concat(),
        |_| {},
    );
    assert_eq!(meaning(&load(file, &plain())), "#S###/#...#/###E#");
}

#[test]
fn an_end_on_a_light_pixel_makes_the_dark_ones_walls() {
    let line = |row: usize| {
        (0..40).map(move |col| {
            if row.is_multiple_of(13) || col % 39 == 0 {
                '.'
            } else {
                '#'
            }
        })
    };
    let file = pbm(&(0..40)
        .map(|row| line(row).collect())
        .collect::<Vec<String>>()
        .join("/"));
    let is_wall = |hints| load(&file, &hints).walls().unwrap().get((0, 0));
    assert!(is_wall(plain()));
    assert!(!is_wall(Hints {
        marks: vec!["0,0".into()],
        ..plain()
    }));
}

#[test]
fn a_header_alone_allocates_nothing() {
    let claiming = |side: u32| {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, side, side)
            .write_header()
            .unwrap();
        writer
            .write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 3, 0])
            .unwrap();
        drop(writer);
        file
    };
    assert!(refusal(claiming(60_000), &plain()).is_limit());
    assert!(refusal("P5 100000 100000 255\n\0", &plain()).is_limit());
    assert_refused(claiming(12_000), &plain(), "too short");
    assert_refused("P5 9000 9000 255\n\0", &plain(), "too short");
}

#[test]
fn a_cut_picture_is_refused() {
    let greys: Vec<u8> = (0..4096_u32)
        .map(|index| (index * index % 251) as u8)
        .collect();
    let mut jpeg = Vec::new();
    JpegEncoder::new(&mut jpeg)
        .encode(&greys, 64, 64, image::ExtendedColorType::L8)
        .unwrap();
    let pgm = [b"P5 64 64 255\n", &greys[..]].concat();
    for file in [
        jpeg,
        pgm,
        png(64, ColorType::Grayscale, BitDepth::Eight, &greys, |_| {}),
    ] {
        assert_eq!(load(&file, &plain()).rows(), 64);
        assert!(!refusal(&file[..file.len() * 2 / 3], &plain()).is_limit());
    }
    assert_refused(
        "S.E\n",
        &Hints {
            invert: true,
            ..plain()
        },
        "--invert",
    );
}

/// A picture with four pixels a side for each symbol.
fn painted(rows: &str, ground: [[u8; 4]; 2]) -> image::RgbaImage {
    let rows: Vec<&[u8]> = rows.split('/').map(str::as_bytes).collect();
    let (width, height) = (4 * rows[0].len() as u32, 4 * rows.len() as u32);
    image::RgbaImage::from_fn(width, height, |x, y| {
        image::Rgba(match rows[y as usize / 4][x as usize / 4] {
            b'#' => ground[0],
            b'.' => ground[1],
            b'r' => [220, 0, 0, 255],
            b'g' => [0, 230, 0, 255],
            _ => [0, 0, 200, 255],
        })
    })
}

fn saved(picture: &image::RgbaImage, format: image::ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The legend at the middle of each symbol of a [`painted`] picture.
fn meaning_by_symbol(map: &Map) -> String {
    let row = |row: &str| row.chars().skip(1).step_by(4).collect::<String>();
    let all = meaning(map);
    let rows = all.split('/').skip(1).step_by(4).map(row);
    rows.collect::<Vec<_>>().join("/")
}

const BLACK_ON_WHITE: [[u8; 4]; 2] = [[0, 0, 0, 255], [255; 4]];

#[test]
fn marks_are_floor_and_two_dots_are_the_ends_in_every_format() {
    use image::ImageFormat::{Bmp, Gif, Png, Tiff, WebP};
    let brown_on_cream = [[110, 80, 20, 255], [250, 240, 210, 255]];
    let white_on_clear = [[255; 4], [0; 4]];
    for (rows, expected) in [
        ("#######/#r...g#/#######", "#######/#E...S#/#######"),
        ("#######/#r...b#/#######", "#######/#E...S#/#######"),
        (
            "#########/#gbbbbbr#/#.......#/#########",
            "#########/#S.....E#/#.......#/#########",
        ),
    ] {
        for (ground, format) in [Bmp, Gif, Png, Tiff, WebP]
            .map(|format| (BLACK_ON_WHITE, format))
            .into_iter()
            .chain([(brown_on_cream, Png)])
        {
            let map = load(saved(&painted(rows, ground), format), &plain());
            assert_eq!(meaning_by_symbol(&map), expected, "{format:?} {ground:?}");
        }
    }
    let rows = "#########/#g......#/#.#####.#/#......r#/#########";
    let map = load(saved(&painted(rows, white_on_clear), Png), &plain());
    assert_eq!(
        meaning_by_symbol(&map),
        rows.replace('g', "S").replace('r', "E")
    );
}

#[test]
fn coloured_obstacles_stay_walls() {
    let rows = "b.b.b/...../b.#.b/..#../b.b.b";
    let file = saved(&painted(rows, BLACK_ON_WHITE), image::ImageFormat::Png);
    assert_eq!(
        meaning_by_symbol(&load(file, &plain())),
        rows.replace('b', "#")
    );
}

#[test]
fn costs_are_the_levels_that_the_file_stores() {
    let deep = png(
        3,
        ColorType::Grayscale,
        BitDepth::Sixteen,
        &[0, 2, 1, 44, 255, 255],
        |_| {},
    );
    for (file, levels) in [
        (&deep[..], "2,300,65535"),
        (b"P2 3 1 1000 1 333 1000\n", "1,333,1000"),
        (b"P2 3 1 9 1 5 9\n", "1,5,9"),
        (b"P2 3 1 255 1 5 9\n", "1,5,9"),
    ] {
        assert_eq!(costs(&load(file, &weighted())), levels);
    }
}
