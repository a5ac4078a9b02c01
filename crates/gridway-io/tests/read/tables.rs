use gridway_io::{Format, Hints};

use crate::*;

const TABLE: &str = "4,1.5,7,2\n3,12,0.25,9\n8,6,5,1\n";
const COSTS: &str = "4,1.5,7,2/3,12,0.25,9/8,6,5,1";

#[test]
fn every_separator_gives_the_same_costs() {
    let decimal_commas = |between| TABLE.replace(',', between).replace('.', ",");
    let quoted = |text: String| {
        text.lines()
            .map(|l| format!("\"{}\"\n", l.replace(';', "\",\"")))
            .collect()
    };
    let tables = [
        TABLE.to_owned(),
        TABLE.replace(',', ", "),
        TABLE.replace(',', ",\t"),
        TABLE.replace(',', ";"),
        TABLE.replace(',', "\t"),
        TABLE.replace(',', " "),
        TABLE.replace(',', "   "),
        TABLE.replace('\n', ",\n"),
        TABLE.replace("12", "1.2e+01"),
        decimal_commas(";"),
        decimal_commas("\t"),
        decimal_commas(" "),
        quoted(TABLE.replace(',', ";")),
        quoted(decimal_commas(";")),
    ];
    for file in tables.iter().flat_map(|table| savings(table)) {
        let shown = String::from_utf8_lossy(&file);
        assert_eq!(costs(&load(&file, &weighted())), COSTS, "{shown:?}");
    }
}

#[test]
fn what_spreadsheets_put_around_the_cells_is_skipped() {
    let labelled = |header: &str, labels: [&str; 3]| {
        let rows = TABLE
            .lines()
            .zip(labels)
            .map(|(row, label)| format!("{label},{row}\n"));
        header.to_owned() + &rows.collect::<String>()
    };
    let files = [
        format!("Terrain costs\n{TABLE}"),
        format!("Costs,,,\n,,,\n{TABLE}"),
        format!("\"Costs, north\",,,\n{TABLE}"),
        format!("The 5\" map\n{TABLE}"),
        format!("지형,,,\n{TABLE}"),
        format!("# saved by savetxt\n{TABLE}"),
        format!("Exported,2024-05-01\nRows,3,,\n\n{TABLE}"),
        format!("sep=,\n{TABLE}"),
        format!("3,4\n{TABLE}"),
        format!("4,3,,\n{TABLE}"),
        format!("3 4\n{TABLE}"),
        format!("c0,c1,c2,c3\n{TABLE}"),
        format!("A,B,C,D\n{TABLE}"),
        format!("{TABLE},,,\n,,,\n"),
        format!("{TABLE}\nSource: a model,,,\n"),
        TABLE.replacen('\n', "\n,,,\n", 1),
        labelled(",,,,\n", ["", "", ""]),
        labelled(",0,1,2,3\n", ["0", "1", "2"]),
        labelled(",A,B,C,D\n", ["1", "2", "3"]),
        labelled("row,1,2,3,4\n", ["1", "2", "3"]),
        labelled(
            "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n",
            ["\"1\"", "\"2\"", "\"3\""],
        ),
        labelled("V1,V2,V3,V4\n", ["1", "2", "3"]),
        labelled("0,1,2,3\n", ["0", "1", "2"]),
        labelled("", ["north", "middle", "south"]),
    ];
    for file in files
        .iter()
        .flat_map(|f| [f.clone(), f.replace(',', ";"), f.replace(',', "\t")])
    {
        let map = load(&file, &weighted());
        assert_eq!(costs(&map), COSTS, "{file}");
        assert!(map.summary().contains("skipped"), "{file}");
    }
}

#[test]
fn numbers_around_a_grid_of_bits_are_labels() {
    for file in [
        "0,1,2,3,4\n0,1,0,0,0\n1,1,0,0,1\n",
        "1,2,3,4,5\n0,1,0,0,0\n1,1,0,0,1\n",
        "2 5\n0 1 0 0 0\n1 1 0 0 1\n",
        "5 2 7\n0 1 0 0 0\n1 1 0 0 1\n",
    ] {
        assert_eq!(symbols(&load(file, &plain())), "0,1,0,0,0/1,1,0,0,1");
    }
    assert_eq!(
        symbols(&load("3 2\n0 1\n1 1\n0 0\n", &plain())),
        "0,1/1,1/0,0"
    );
}

#[test]
fn data_that_looks_like_labels_is_kept() {
    for rows in [
        "1,2,3/4,5,6/7,8,9",
        "0,1,2,3/4,5,6,7",
        "2,2/1,1/1,1",
        "1,5/2,5/3,5",
        "1,2,3",
        "1.5/2/10",
    ] {
        assert_eq!(costs(&load(rows.replace('/', "\n"), &weighted())), rows);
    }
    for rows in [
        "A,B,0/0,0,0",
        "start,wall/floor,goal",
        "S,,X/,,/X,,E",
        ",,/S,,X/X,,E",
        "wall,wall,wall/S,0,E",
    ] {
        assert_eq!(symbols(&load(rows.replace('/', "\n"), &plain())), rows);
    }
}

#[test]
fn random_tables_are_read_as_they_stand_or_refused() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut refused = 0;
    for round in 0..3000 {
        let (most, hints) = [
            (2, plain()),
            (3, plain()),
            (10, weighted()),
            (300, weighted()),
        ][round % 4]
            .clone();
        let (rows, cols) = (rng.usize(1..7), rng.usize(2..7));
        let row = |_| {
            (0..cols)
                .map(|_| rng.u32(..most).to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        let rows = (0..rows).map(row).collect::<Vec<_>>().join("/");
        let file = rows
            .replace('/', "\n")
            .replace(',', [",", ";", "\t", " ", ", "][round % 5]);
        match read::from_bytes(file.clone().into(), &hints) {
            Ok(map) => assert_eq!(symbols(&map), rows, "{file}"),
            Err(error) => {
                assert!(
                    error.message().contains("--format table"),
                    "{error}: {file}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused < 15, "{refused}");
}

#[test]
fn missing_values_are_walls() {
    for missing in [
        "", "nan", "NaN", "inf", "Infinity", "NA", "#N/A", "null", "#", "X",
    ] {
        let file = format!("{missing},2,3\n4,{missing},6\n7,8,{missing}\n");
        for file in [file.replace(',', "\t"), file] {
            assert_eq!(
                costs(&load(&file, &weighted())),
                "#,2,3/4,#,6/7,8,#",
                "{file}"
            );
        }
    }
    let map = load("1,,3\n,,\n4,5,6\n", &weighted());
    assert_eq!(
        (costs(&map).as_str(), map.warnings().len()),
        ("1,#,3/#,#,#/4,5,6", 1)
    );
    let exact = Hints {
        weighted: true,
        ..forced(Format::Table)
    };
    assert_eq!(
        costs(&load("1,2,\n,,\n4,5,\n", &exact)),
        "1,2,#/#,#,#/4,5,#"
    );
}

#[test]
fn a_value_is_named_whole_and_by_its_worth() {
    let map = load("1,-1,255\n1.0,11,-1.00\n", &weighted());
    let count = |value| map.cells_with(value).unwrap().count();
    assert_eq!(
        [count("1"), count("-1"), count("255"), count("5")],
        [2, 2, 1, 0]
    );
    let grid = map.grid(Some(map.cells_with("-1").unwrap()), true).unwrap();
    assert!(grid.is_wall((0, 1)) && grid.is_wall((1, 2)) && !grid.is_wall((0, 0)));
}

#[test]
fn marked_thousands_are_read_only_when_certain() {
    assert_eq!(
        costs(&load("1.234,5;2\n3;1.000.000\n", &weighted())),
        "1234.5,2/3,1000000"
    );
    assert_eq!(
        costs(&load("\"1,234.5\",2\n3,4\n", &weighted())),
        "1234.5,2/3,4"
    );
    assert_eq!(costs(&load("1,250;2\n3;4\n", &weighted())), "1.25,2/3,4");
    assert_refused("\"1,250\",2\n3,4\n", &weighted(), "line 1: 1,250");
    assert_refused("1,5;2\n3;1.250\n", &weighted(), "line 2: 1.250");
}

#[test]
fn bad_tables_are_refused() {
    for (file, words) in [
        ("1,2,3\n4,5\n7,8,9\n", "line 2"),
        ("1,2\n4,5,6\n7,8,9\n", "line 1"),
        ("1,2,3\n4,5,6\n7,8,9,1\n", "line 3"),
        ("5 3\n1 2 3\n4 5 6\n", "line 1"),
        ("1,2,3\n4,-5,6\n", "cell 1,1 holds -5"),
        ("1,2,3\n4,-inf,6\n", "cell 1,1 holds -inf"),
        ("about 1,2,3\n4,5,6\n", "cell 0,0"),
        ("about 1,2\n4,5\n6,7\n", "cell 0,0"),
        ("1,2,3\n4,5,#DIV/0!\n", "cell 1,2"),
        ("１,2,3\n4,5,6\n", "cell 0,0"),
        ("0,1,2,3\n4,1,7,2\n3,9,2,9\n", "--format table"),
        ("2 2\n5 1\n1 7\n", "--format table"),
        ("0,5\n1,2\n2,9\n3,4\n", "first column counts up"),
        ("cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n", "four sides"),
        ("x;y;up;down;left;right\n0;0;1;0;0;1\n", "four sides"),
        ("S,t,E\n1,0,4\n2,2,1\n", "a header or a row"),
        ("#REF!,#NAME?\n1,2\n3,4\n", "cell 0,0"),
    ] {
        assert_refused(file, &weighted(), words);
    }
    assert_refused("0,1\n1,0\n", &plain(), "--wall 1 or --wall 0");
    assert_refused("3,1\n1,7\n", &plain(), "--weighted");
}
