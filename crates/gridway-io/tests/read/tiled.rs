use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use gridway::Moves;

use crate::*;

/// The second tile is flipped.
const TILES: [u32; 6] = [0, 0x8000_0005, 300, 1, 0, 5];
const SYMBOLS: &str = "0,5,300/1,0,5";

pub fn tmx(map: &str, layers: &str) -> String {
    let set =
        r#"<tileset firstgid="1"><tile id="0"><image><data>AA</data></image></tile></tileset>"#;
    format!("<?xml version=\"1.0\"?>\n<map {map}>\n{set}\n{layers}</map>\n")
}

pub fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn tmj(layer: &str) -> String {
    format!(r#"{{"layers": [{{"type": "group", "layers": [{{"type": "tilelayer", {layer}}}]}}]}}"#)
}

#[test]
fn every_layer_encoding_gives_the_same_tiles() {
    let raw = TILES.map(u32::to_le_bytes).concat();
    let (mut gzip, mut zlib) = (Vec::new(), Vec::new());
    GzEncoder::new(&mut gzip, Compression::fast())
        .write_all(&raw)
        .unwrap();
    ZlibEncoder::new(&mut zlib, Compression::fast())
        .write_all(&raw)
        .unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let listed = TILES.map(|tile| tile.to_string()).join(",\n");
    let elements = TILES.map(|tile| format!("<tile gid=\"{tile}\"/>")).concat();
    let size = r#""width": 3, "height": 2"#;
    let mut files = vec![
        tmx("", &layer("a", "encoding=\"csv\"", &listed)),
        tmx("", &layer("a", "", &elements.replace(" gid=\"0\"", ""))),
        tmj(&format!(r#"{size}, "data": [{listed}]"#)),
    ];
    for (compression, bytes) in [("", raw), ("gzip", gzip), ("zlib", zlib), ("zstd", zstd)] {
        let text = BASE64_STANDARD.encode(bytes);
        let attributes = format!(r#"encoding="base64" compression="{compression}""#);
        files.push(tmx("", &layer("a", &attributes, &format!("\n  {text}\n"))));
        files.push(tmj(&format!(
            r#"{size}, "encoding": "base64", "compression": "{compression}", "data": "{text}""#
        )));
    }
    for file in files {
        assert_eq!(symbols(&load(&file, &plain())), SYMBOLS, "{file}");
    }
}

#[test]
fn several_layers_need_a_choice() {
    let layers = [
        ("ground", "1,1,1,1,1,1"),
        ("rock &amp; ice", "0,5,300,1,0,5"),
    ];
    let [ground, rock] = layers.map(|(name, tiles)| layer(name, "encoding=\"csv\"", tiles));
    let file = tmx("", &format!("{ground}<group>{rock}</group>"));
    let choosing = |name: &str| Hints {
        layer: Some(name.into()),
        ..plain()
    };
    assert_refused(
        &file,
        &plain(),
        r#"--layer with a name or a number: 1 "ground", 2 "rock & ice""#,
    );
    assert_refused(&file, &choosing("sky"), r#"no tile layer is named "sky""#);
    for name in ["rock & ice", "2"] {
        assert_eq!(symbols(&load(&file, &choosing(name))), SYMBOLS);
    }
}

#[test]
fn hexagons_set_the_moves_even_where_the_chunks_begin_on_an_odd_line() {
    let chunks = r#"<chunk x="-1" y="2" width="2" height="1">1,2</chunk>
        <chunk x="1" y="3" width="1" height="1">3</chunk>"#;
    for (axis, index, moves) in [
        ("y", "odd", Moves::HexOddR),
        ("y", "even", Moves::HexEvenR),
        ("x", "odd", Moves::HexEvenQ),
        ("x", "even", Moves::HexOddQ),
    ] {
        let map = format!(
            r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" infinite="1""#
        );
        let map = load(tmx(&map, &layer("a", "encoding=\"csv\"", chunks)), &plain());
        assert_eq!(
            (symbols(&map), map.moves()),
            ("1,2,0/0,0,3".into(), Some(moves))
        );
    }
}

#[test]
fn other_markup_and_damaged_maps_are_refused() {
    let csv = |tiles| layer("a", "encoding=\"csv\"", tiles);
    for (file, words) in [
        (tmx("", &csv("1,2,3,4,5")), "5 tiles"),
        (tmx("", &csv("1,2,3,4,5,x")), "not a tile ID"),
        (tmx("", &layer("a", "encoding=\"base64\"", "A!")), "damaged"),
        (
            tmx("orientation=\"staggered\"", &csv("1,2,3,4,5,6")),
            "staggered",
        ),
        (tmx("", "").replace("</map>", ""), "ends before"),
        (tmx("", &"<group>".repeat(100_000)), "line 4"),
        (tmx("", ""), "no tile layer"),
        ("<?xml version=\"1.0\"?>\n<svg>S.E</svg>".into(), "SVG"),
        ("<?xml version=\"1.0\"?>\n<gpx>S.E</gpx>".into(), "\"gpx\""),
    ] {
        assert_refused(file, &plain(), words);
    }
    assert!(refusal(tmx("", &csv("1").replace('3', "99999999")), &plain()).is_limit());
}
