use crate::*;

const YAML: &str = "image: map.pgm\nresolution: 0.5\norigin: [2.0, -1.0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.196\n";
const GREYS: &str = "P2 6 1 255 0 50 101 150 205 254\n";

fn open(yaml: impl AsRef<[u8]>, picture: impl AsRef<[u8]>) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    std::fs::write(folder.path().join("map.pgm"), picture).unwrap();
    read::from_path(&folder.path().join("map.yaml"), &plain())
}

#[test]
fn each_mode_gives_the_occupancies_of_nav2() {
    for (mode, negate, occupancies, walls) in [
        ("", "0", "100,100,100,-1,-1,0", "#####."),
        ("mode: Trinary\n", "true", "0,-1,-1,-1,100,100", ".#####"),
        ("mode: scale\n", "0", "100,100,100,53,0,0", "###..."),
        ("mode: raw\n", "1", "0,50,-1,-1,-1,-1", "..####"),
    ] {
        let map = open(
            YAML.replace("negate: 0", &format!("{mode}negate: {negate}")),
            GREYS,
        )
        .unwrap();
        assert_eq!(
            (symbols(&map), meaning(&map)),
            (occupancies.into(), walls.into())
        );
        assert_eq!(map.warnings().len(), usize::from(mode.contains("scale")));
    }
}

#[test]
fn transparent_pixels_are_unknown() {
    let picture = pictures::png(
        2,
        png::ColorType::GrayscaleAlpha,
        png::BitDepth::Eight,
        &[254, 255, 254, 254],
        |_| {},
    );
    assert_eq!(symbols(&open(YAML, picture).unwrap()), "0,-1");
}

#[test]
fn freeing_the_unmapped_grey_warns_only_if_there_is_some() {
    let loose = YAML.replace("0.196", "0.25");
    assert!(open(&loose, GREYS).unwrap().warnings()[0].contains("free_thresh 0.25"));
    assert!(
        open(&loose, GREYS.replace("205", "254"))
            .unwrap()
            .warnings()
            .is_empty()
    );
}

#[test]
fn yaml_may_be_written_in_any_style() {
    let block = YAML.replace("[2.0, -1.0, 0]", "\n- 2.0\n- -1.0\n- 0");
    let extras = format!(
        "---\n# a map\nrobot: {{image: x, sizes: [1, 2]}}\n{}",
        YAML.replace("map.pgm", "'map.pgm' # ours")
    );
    let flow = format!("{{{}}}", YAML.trim().replace('\n', ", "));
    for yaml in [block, extras, flow, YAML.replace('\n', "\r\n")] {
        let map = open(&yaml, GREYS).unwrap();
        assert_eq!(
            map.frame().unwrap().metres(Cell::new(0, 1)),
            (2.75, -0.75),
            "{yaml}"
        );
    }
}

#[test]
fn cells_and_metres_convert_both_ways_at_any_yaw() {
    let picture = format!("P2 4 3 255 {}", "254 ".repeat(12));
    for (yaw, top_left) in [
        (0.0, (2.25, 0.25)),
        (std::f64::consts::FRAC_PI_2, (0.75, -0.75)),
        (std::f64::consts::PI, (1.75, -2.25)),
    ] {
        let map = open(YAML.replace(", 0]", &format!(", {yaw}]")), &picture).unwrap();
        let frame = map.frame().unwrap();
        let (x, y) = frame.metres(Cell::new(0, 0));
        assert!((x - top_left.0).hypot(y - top_left.1) < 1e-12, "{x},{y}");
        for cell in (0..12).map(|index| Cell::new(index / 4, index % 4)) {
            let (x, y) = frame.metres(cell);
            assert_eq!(frame.cell(x + 0.2, y - 0.2), Ok(cell));
        }
        assert_eq!(frame.cell(2.0, -1.0), Ok(Cell::new(2, 0)));
        assert!(frame.cell(9.0, 0.0).is_err() && frame.cell(f64::NAN, 0.0).is_err());
    }
}

#[test]
fn bad_yaml_is_refused_with_its_key() {
    for (good, bad, words) in [
        ("0.5", "0", "line 2: `resolution`"),
        ("0.5", "0,5", "line 2: `resolution`"),
        (", 0]", "]", "line 3: `origin`"),
        ("negate: 0\n", "", "needs `negate`"),
        ("negate: 0", "negate: 0\nmode: binary", "line 5: `mode`"),
        ("negate: 0", "negate: 0\nnegate: 1", "twice"),
        ("0]", "0", "bad YAML"),
        ("map.pgm", "gone.pgm", "gone.pgm"),
        ("map.pgm", "map.yaml", "no PNG"),
    ] {
        let error = open(YAML.replace(good, bad), GREYS).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(
        open(
            format!("{YAML}deep: {}{}", "[".repeat(99), "]".repeat(99)),
            GREYS
        )
        .unwrap_err()
        .is_limit()
    );
    assert_refused(YAML, &plain(), "map.pgm");
}

#[test]
fn free_floor_costs_one_and_occupancy_adds_to_it() {
    let yaml = YAML.replace("negate", "mode: scale\nnegate");
    let pictures = |name: &str| Ok((name.into(), GREYS.into()));
    let map = read::from_bytes_with(yaml.into(), &weighted(), &pictures).unwrap();
    assert_eq!(costs(&map), "#,#,#,1.53,1,1");
}
