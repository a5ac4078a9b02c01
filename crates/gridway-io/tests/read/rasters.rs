use std::io::Cursor;

use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use crate::*;

pub const ESRI: &str =
    "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 200\ncellsize 10\nNODATA_value 0\n4 0 2.5\n1 3 7\n";

#[test]
fn an_esri_grid_is_read_however_it_was_saved() {
    let centred = ESRI
        .replace("corner 500", "center 505")
        .replace("corner 200", "center 205");
    let spellings = [
        ESRI.to_uppercase(),
        centred,
        ESRI.replace("cellsize 10", "dx 10\ndy 10"),
        ESRI.replace("2.5\n1", "2,5 1\n"),
        ESRI.replace("NODATA_value 0\n4 0", "4 -9999"),
        ESRI.replace("value 0\n4 0", "value nan\n4 nan"),
    ];
    for file in savings(ESRI).into_iter().chain(spellings.map(Vec::from)) {
        let map = load(&file, &weighted());
        assert_eq!(costs(&map), "4,#,2.5/1,3,7");
        let frame = map.frame().unwrap();
        assert_eq!(frame.origin(), (500.0, 200.0));
        assert_eq!(frame.metres(Cell::new(0, 2)), (525.0, 215.0));
        assert_eq!(frame.cell(510.0, 210.0), Ok(Cell::new(1, 1)));
    }
}

#[test]
fn cells_with_no_data_are_walls_beside_the_named_ones() {
    let map = load(ESRI, &plain());
    let grid = map.grid(Some(map.cells_with("7").unwrap()), false).unwrap();
    assert_eq!(grid.floor().count(), 4);
    assert_eq!(map.grid(None, false).unwrap().floor().count(), 5);
    assert!(map.warnings()[0].contains("--weighted"));
}

#[test]
fn bad_esri_grids_are_refused() {
    for (good, bad, words) in [
        ("1 3 7", "1 3", "line 8"),
        ("1 3 7", "1 3 7 7", "line 8"),
        ("2.5", "two", "line 7"),
        ("cellsize 10\n", "", "`cellsize`"),
        ("cellsize 10", "cellsize 0", "above 0"),
        ("nrows 2", "nrows 2.5", "whole number"),
        ("nrows 2", "nrows 2\nnrows 2", "twice"),
    ] {
        assert_refused(ESRI.replace(good, bad), &weighted(), words);
    }
    assert!(refusal(ESRI.replace("nrows 2", "nrows 1e12"), &plain()).is_limit());
}

/// Two rows of three, in cells of 10 whose top left corner, or its centre, is at 500,220.
macro_rules! geotiff {
    ($kind:ty, $samples:expr, $no_data:expr, $is_point:expr $(, $tag:expr => $value:expr)?) => {{
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut image = encoder.new_image::<$kind>(3, 2).unwrap();
        let tags = image.encoder();
        let keys = [1, 1, 0, 1, 1025, 0, 1, 1 + u16::from($is_point)];
        let tie = [0.0, 0.0, 0.0, 500.0, 220.0, 0.0];
        tags.write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, &tie[..]).unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
        tags.write_tag(Tag::GdalNodata, $no_data).unwrap();
        $(tags.write_tag($tag, $value).unwrap();)?
        image.write_data(&$samples).unwrap();
        file.into_inner()
    }};
}

#[test]
fn a_geotiff_gives_its_stored_numbers_and_its_frame() {
    let bytes = [4, 255, 2, 1, 3, 7];
    let colours = Tag::PhotometricInterpretation;
    for file in [
        geotiff!(colortype::Gray8, bytes, "255", false),
        geotiff!(colortype::Gray8, bytes, "255", false, colours => 0_u16),
        geotiff!(colortype::Gray8, bytes, "255", false, colours => 3_u16),
        geotiff!(colortype::GrayI16, [4, -9999, 2, 1, 3, 7], "-9999", false),
        geotiff!(
            colortype::Gray32Float,
            [4., f32::MAX, 2., 1., 3., 7.],
            "3.4028235e38",
            false
        ),
        geotiff!(
            colortype::Gray64Float,
            [4., f64::NAN, 2., 1., 3., 7.],
            "nan",
            false
        ),
    ] {
        let map = load(&file, &weighted());
        assert_eq!(costs(&map), "4,#,2/1,3,7");
        assert_eq!(map.frame().unwrap().origin(), (500.0, 200.0));
        assert!(!refusal(&file[..file.len() - 20], &weighted()).is_limit());
    }
    let mut sparse = geotiff!(colortype::Gray8, bytes, "0", false);
    let count = [
        Tag::StripByteCounts.to_u16().to_ne_bytes(),
        4_u16.to_ne_bytes(),
    ]
    .concat();
    let entry = sparse.windows(4).position(|bytes| bytes == count).unwrap();
    sparse[entry + 8..][..4].fill(0);
    assert_refused(sparse, &weighted(), "sparse");
    let points = load(geotiff!(colortype::Gray8, bytes, "0", true), &weighted());
    assert_eq!(
        points.frame().unwrap().metres(Cell::new(0, 0)),
        (500.0, 220.0)
    );
    assert_refused(
        geotiff!(colortype::RGB8, [1; 18], "0", false),
        &weighted(),
        "3 bands",
    );
}
