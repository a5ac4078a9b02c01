//! Every reader, on the ways that people save and paste maps, and on damaged files.

mod arrays;
mod damage;
mod lists;
mod moving_ai;
mod pictures;
mod rasters;
mod ros;
mod tables;
mod text;
mod tiled;
mod volumes;

use gridway::Cell;
use gridway_io::{Error, Format, Hints, Map, read};

fn plain() -> Hints {
    Hints::default()
}

fn weighted() -> Hints {
    Hints {
        weighted: true,
        ..plain()
    }
}

fn forced(format: Format) -> Hints {
    Hints {
        format: Some(format),
        ..plain()
    }
}

#[track_caller]
fn load(file: impl AsRef<[u8]>, hints: &Hints) -> Map {
    let file = file.as_ref();
    match read::from_bytes(file.to_vec(), hints) {
        Ok(map) => map,
        Err(error) => panic!("{error}, in\n{}", String::from_utf8_lossy(file)),
    }
}

/// The error that stands between a file and its grid.
#[track_caller]
fn refusal(file: impl AsRef<[u8]>, hints: &Hints) -> Error {
    let map = read::from_bytes(file.as_ref().to_vec(), hints);
    match map.and_then(|map| map.grid(None, hints.weighted).map(|_| map)) {
        Ok(map) => panic!("read as {}: {}", map.summary(), symbols(&map)),
        Err(error) => error,
    }
}

/// Asserts that the file is bad input, with a message that holds `words`.
#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, hints: &Hints, words: &str) {
    let error = refusal(file, hints);
    assert!(
        error.to_string().contains(words) && !error.is_limit(),
        "{error:?}"
    );
}

fn render(map: &Map, between: &str, cell: impl Fn(Cell) -> String) -> String {
    let row = |row| {
        (0..map.cols())
            .map(|col| cell(Cell::new(row, col)))
            .collect::<Vec<_>>()
            .join(between)
    };
    (0..map.rows()).map(row).collect::<Vec<_>>().join("/")
}

/// The map's symbols, with `/` between rows.
fn symbols(map: &Map) -> String {
    let between = if map.format().is_text() { "" } else { "," };
    render(map, between, |cell| map.symbol(cell).into())
}

/// The detected legend, drawn with `#.SE`.
#[track_caller]
fn meaning(map: &Map) -> String {
    let walls = map.walls().unwrap();
    render(map, "", |cell| {
        let symbol = match cell {
            _ if walls.get(cell) => "#",
            _ if map.start().is_ok_and(|start| start.cells.contains(&cell)) => "S",
            _ if map.goal().is_ok_and(|goal| goal.cells.contains(&cell)) => "E",
            _ => ".",
        };
        symbol.to_owned()
    })
}

/// The cost of each cell, with `#` for a wall.
#[track_caller]
fn costs(map: &Map) -> String {
    let grid = map.grid(None, true).unwrap();
    render(map, ",", |cell| match grid.is_wall(cell) {
        true => "#".to_owned(),
        false => grid.cost(cell).unwrap().to_string(),
    })
}

/// The same text as editors, chats and other systems hand it over.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let each_line = |edit: &dyn Fn(&str) -> String| text.lines().map(edit).collect::<String>();
    let texts = [
        text.to_owned(),
        text.trim_end_matches('\n').to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replacen('\n', "\r\n", 2),
        text.replace('\n', "\n\n"),
        text.replace('\n', "<br>\n"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "&nbsp;"),
        format!("\u{feff}{text}"),
        format!("\n\n{text}\n \n\x1a"),
        format!("Try this:\n```text\n{text}```\nGood luck!\n"),
        format!("~~~\n{text}~~~\n"),
        format!("maze = \"\"\"\n{text}\"\"\"\n"),
        each_line(&|line| format!("    {line}\n")),
        each_line(&|line| format!("\t{line}\n")),
        each_line(&|line| format!("> {line}\n")),
        each_line(&|line| format!("{line} \n")),
        each_line(&|line| format!("  {line}\n"))
            .trim_start()
            .to_owned(),
    ];
    let mut files: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    let marked = format!("\u{feff}{text}");
    files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    files
}
