//! Users' own problem files.

use gridway::Solver;
use gridway_judge::{MAX_FILE_BYTES, Problem, Standard, Verdict};

use crate::lines;

/// A small file that the tests vary.
const PLAIN: &str = r##"version = 1
id = "plain"
[input]
header = ["rows cols"]
grid = "text"
[legend]
"." = "floor"
"#" = "wall"
S = { means = "start", count = 1 }
E = "exit"
[rules]
wall = "#"
from = "S"
to = "E"
[output]
[limits]
[promises]
"##;

/// `PLAIN` with each old text replaced by a new one.
fn varied(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(PLAIN.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn answer(changes: &[(&str, &str)], input: &str) -> String {
    let problem = Problem::from_toml(&varied(changes)).unwrap();
    problem
        .answer(&mut Solver::new(), lines(input).as_bytes())
        .unwrap()
}

#[test]
fn a_file_of_version_1_is_read() {
    let problem = Problem::load(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/judge/version-1.toml"
    ))
    .unwrap();
    let (solver, input) = (&mut Solver::new(), &problem.sample.as_ref().unwrap().input);
    let output = problem.answer(solver, input.as_bytes()).unwrap();
    assert_eq!(output, "Case #1: 15.5\nCase #2: too far\n");
    assert!(
        problem
            .check_input(solver, input.as_bytes(), Standard::Assumed)
            .unwrap()
            .is_accepted()
    );
    assert_eq!(
        &problem.write(&problem.parse(input.as_bytes()).unwrap()),
        input
    );
}

#[test]
fn a_file_of_version_2_is_read() {
    let problem = Problem::from_toml(include_str!("version-2.toml")).unwrap();
    let (solver, input) = (&mut Solver::new(), &problem.sample.as_ref().unwrap().input);
    assert_eq!(
        problem.answer(solver, input.as_bytes()).unwrap(),
        "Day 1: 7 of 4, no\n"
    );
    assert_eq!(
        problem.check_input(solver, input.as_bytes(), Standard::Assumed),
        Ok(Verdict::Accepted)
    );
    assert_eq!(
        &problem.write(&problem.parse(input.as_bytes()).unwrap()),
        input
    );
}

#[test]
fn a_range_in_the_rules_is_each_of_its_symbols() {
    let legend = ("E = ", "'a..c' = 'key'\n'A..C' = 'door'\nE = ");
    assert_eq!(
        answer(&[legend, ("wall = \"#\"", "wall = 'a..c'")], "2 3/SbE/..."),
        "4\n"
    );
    let keys = [legend, ("[output]", "key = 'a..c=A..C'\n[output]")];
    assert_eq!(answer(&keys, "1 5/baSBE"), "6\n");
    assert_eq!(
        answer(
            &[legend, ("[output]", "via = 'a..c'\n[output]")],
            "1 5/cbSaE"
        ),
        "8\n"
    );
}

#[test]
fn a_size_that_is_set_needs_no_header() {
    let changes = [
        ("header = [\"rows cols\"]", "footer = ['K']"),
        ("[output]", "wall-passes = 'K'\n[output]"),
        ("[limits]", "[limits]\nrows = [2, 2]\nK = [0, 1]"),
    ];
    assert_eq!(answer(&changes, "S#E/.#./1"), "2\n");
}

#[test]
fn words_for_places_are_symbols_in_version_1() {
    let changes = [
        ("E = ", "'o..t' = 'pit'\nE = "),
        ("wall = \"#\"", "wall = 'top'"),
    ];
    assert_eq!(answer(&changes, "2 3/SoE/..."), "4\n");
    assert_eq!(
        answer(
            &[changes[0], changes[1], ("version = 1", "version = 2")],
            "2 3/SoE/..."
        ),
        "-1\n"
    );
}

#[test]
fn a_file_with_no_rules_checks_inputs_and_compares_outputs() {
    let text = PLAIN.replace("version = 1", "version = 2");
    let problem = Problem::from_toml(text.split("[rules]").next().unwrap()).unwrap();
    let solver = &mut Solver::new();
    assert_eq!(
        problem.check_input(solver, b"1 2\nSE", Standard::Stated),
        Ok(Verdict::Accepted)
    );
    assert!(
        problem
            .answer(solver, &b"1 2\nSE"[..])
            .unwrap_err()
            .message()
            .contains("--against")
    );
    assert!(problem.compare("1 2\n3\n", " 1  2\n\n3").is_accepted());
    assert!(!problem.compare("1 2\n3\n", "1 2\n3\n4").is_accepted());
}

#[test]
fn a_files_text_cannot_steer_a_terminal() {
    let escape = "\\u001b[2J";
    let changes = [
        (
            "[input]",
            &*format!("title = \"{escape}\"\nkorean = \"{escape}\"\n[input]"),
        ),
        ("\"exit\"", &format!("\"{escape}\"")),
    ];
    let shown = Problem::from_toml(&varied(&changes)).unwrap().to_string();
    assert!(
        !shown.contains('\x1b') && shown.matches("[2J").count() == 3,
        "{shown}"
    );
    let error = Problem::from_toml(&varied(&[("wall =", &format!("\"{escape}\" ="))])).unwrap_err();
    assert!(!error.to_string().contains('\x1b'), "{error}");
}

#[test]
fn each_mistake_of_version_2_is_named_with_its_line() {
    #[rustfmt::skip]
    let mistakes = [
        ("version = 2", "version = 1", 2, "need version 2"),
        ("\"Leaps\", \"Leaps...\"", "'Leaps...'", 21, "must give their number"),
        (", \"Piers...\"", "", 22, "needs a line \"Piers...\""),
        ("\"Reefs...\"", "'Reefs... K'", 13, "stand alone"),
        ("down,right", "down", 21, "`each` is"),
        ("Piers = ", "P = ", 22, "a name is a capital"),
        ("outside = 0", "outside = 7777", 17, "one symbol of the legend"),
        ("-1 = ", "5 = ", 27, "in the legend twice"),
        ("up-to = \"Depth\"", "up-to = 'Deep'", 26, "the name of one"),
        ("facing = \"down\", ", "", 30, "go together"),
        ("box = \"Piers\"", "box = 'Peirs'", 33, "did you mean `Piers`?"),
        ("box = \"Piers\"", "box = 'Grounded'", 33, "not in the legend"),
        ("box = ", "part = 'top', box = ", 33, "give one of"),
        ("Reefs Beam Shoals", "reached", 38, "only after the search"),
        ("uses = 1", "use = 1", 40, "use"),
        ("{Depth}", "{Deep}", 49, "only these may stand in braces"),
        ("none = \"no\"", "value = 'count'", 50, "needs `of`"),
        ("none = \"no\"", "choose = 2", 50, "`choose` needs"),
        ("Grounded = 0", "route = 0", 61, "only after the search"),
    ];
    for (old, new, line, words) in mistakes {
        let text = include_str!("version-2.toml").replacen(old, new, 1);
        let error = Problem::from_toml(&text).expect_err(new);
        assert!(
            error.message().contains(words) && error.line() == Some(line),
            "{new}: {error}"
        );
    }
    let circle = [
        ("version = 1", "version = 2"),
        ("[rules]", "[places]\nStart = 'from'\n[rules]"),
        ("\"S\"", "'Start'"),
    ];
    assert!(
        Problem::from_toml(&varied(&circle))
            .unwrap_err()
            .message()
            .contains("made from itself")
    );
}

#[test]
fn a_file_saved_on_windows_is_read() {
    let text = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
    assert_eq!(Problem::from_toml(&text).unwrap().id, "plain");
}

#[test]
fn kinds_that_no_built_in_problem_uses_work() {
    let yes_no = ("[output]", "[output]\nkind = 'yes-no'\nfound = 'Yes'");
    let until_end = ("[input]", "[input]\ncases = 'until-end'");
    assert_eq!(answer(&[yes_no, until_end], "1 2/SE/1 3/S#E"), "Yes\nNO\n");
    let tie_break = [(
        "[output]",
        "minimize = 'steps,turns'\n[output]\nvalue = 'turns'",
    )];
    assert_eq!(answer(&tie_break, "3 3/S../.../..E"), "1\n");
    assert_eq!(answer(&[("to = \"E\"", "to = '1,0'")], "2 2/#S/.."), "2\n");
    assert_eq!(
        answer(&[("[output]", "[output]\nat-most = 1")], "1 3/S.E"),
        "-1\n"
    );
}

#[test]
fn a_fraction_is_accepted_within_a_millionth() {
    let problem = Problem::from_toml(&varied(&[("[output]", "moves = 8\n[output]")])).unwrap();
    let accepts = |output: &str| {
        let verdict = problem.check_output(&mut Solver::new(), b"2 2\nS.\n.E", output.as_bytes());
        verdict.unwrap().is_accepted()
    };
    assert!(accepts("1.414214") && !accepts("1.414") && !accepts("nan"));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    #[rustfmt::skip]
    let mistakes = [
        ("version = 1", "version = 3\nnew = 1", 1, "reads versions 1 to 2 of problem files, not version 3"),
        ("version = 1\n", "", 1, "missing key `version`"),
        ("\"plain\"", "'../x'", 2, "an id is"),
        ("[input]", "colour = 1\n[input]", 3, "unknown key `colour`"),
        ("[input]", "[input", 3, "expected `]`"),
        ("\"text\"", "'csv'", 5, "unknown value `csv`"),
        ("rows cols", "rows rows", 4, "`rows` is given twice"),
        ("rows cols", "rows size", 4, "`rows` contradicts `size`"),
        ("rows cols", "h w", 4, "unknown number `h`"),
        ("rows cols", "rows cols K", 4, "`K` needs a range"),
        ("rows cols", "rows cols from-row", 4, "`from-row` needs `from-col`"),
        ("rows cols", "rows cols to-row to-col", 14, "`to` contradicts `to-row`"),
        ("header = [\"rows cols\"]", "cases = 'counted'", 4, "several cases need `rows`"),
        ("header = [\"rows cols\"]", "footer = ['K']", 4, "a footer needs `rows`"),
        ("[legend]", "first-index = 2\n[legend]", 6, "expected 0 or 1"),
        ("E = ", "EE = ", 10, "`EE` is no symbol"),
        ("E = ", "'A..Z' = ", 10, "`S` is in the legend twice"),
        ("count = 1", "cont = 1", 9, "unknown key `cont`"),
        ("count = 1", "count = 1, at-most = 2", 9, "only one of"),
        ("count = 1", "at-least = 3, at-most = 2", 9, "more than `at-most`"),
        ("count = 1", "first = 'N'", 9, "`first` must be"),
        ("count = 1", "paired-with = 'E'", 9, "`paired-with` must name"),
        ("count = 1", "count = 30000", 6, "fit no grid"),
        ("wall = \"#\"", "walls = '#'", 12, "unknown key `walls`; did you mean `wall`?"),
        ("wall = \"#\"", "wall = 'X'", 12, "`X` is not in the legend"),
        ("wall = \"#\"", "wall = '#S'", 13, "no route can start there"),
        ("from = \"S\"\n", "", 11, "need a `from`"),
        ("to = \"E\"\n", "", 11, "need a `to`"),
        ("[output]", "moves = 6\n[output]", 15, "moves takes 4, 8, knight or slide"),
        ("[output]", "jumps = [4, 8]\n[output]", 15, "jumps takes a whole number, 0 or more, not '[4, 8]'"),
        ("[output]", "jumps = 'K'\n[output]", 15, "a whole number"),
        ("[output]", "moves = 'knight'\nturn-cost = 1\n[output]", 16, "knight"),
        ("[output]", "minimize = 'steps'\n[output]\nvalue = 'turns'", 17, "not in `minimize`"),
        ("[output]", "moves = 8\n[output]\nkind = 'moves'", 17, "only the four plain moves"),
        ("[output]", "[output]\naccept = 'any'", 16, "`accept` needs"),
        ("[output]", "[output]\nat-most = 'T'", 16, "the name of one"),
        ("[output]", "[output]\nprefix = '{n} '", 16, "only `{case}`"),
        ("[limits]", "[limits]\nrows = [9, 1]", 17, "in order"),
        ("[limits]", "[limits]\nsize = [1, 9]\nrows = [1, 9]", 18, "square"),
        ("[limits]", "[limits]\nsecond = 1", 17, "did you mean `seconds`?"),
        ("[limits]", "[limits]\nseconds = nan", 17, "above 0"),
        ("[limits]", "[limits]\ncases = 3", 17, "one case unless"),
        ("[promises]", "[promises]\nborder = 'X'", 18, "one symbol of the legend"),
        ("[promises]", "[promises]\nborder = 'S'", 18, "`count`"),
        ("[promises]", "[promises]\nends = '.'", 18, "a corner or a given cell"),
        ("[promises]", "[function]\nname = 'f()'\narguments = ['a', 'b']", 18, "a name of letters"),
        ("[promises]", "[function]\nname = 'f'\narguments = ['a']", 19, "expected 2 names"),
        ("[promises]", "[sample]\ninput = \"1 2\\nSE\"\noutput = '2'", 19, "do not give the sample's output"),
        ("[promises]", "[sample]\ninput = '1 2'\noutput = '2'", 18, "in the sample's input"),
    ];
    for (old, new, line, words) in mistakes {
        let error = Problem::from_toml(&varied(&[(old, new)])).expect_err(new);
        assert!(error.message().contains(words), "{new}: {error}");
        assert_eq!(error.line(), Some(line), "{new}: {error}");
    }
}

#[test]
fn contradictions_between_sections_are_found() {
    let negative = [
        ("rows cols", "rows cols K"),
        ("[output]", "jumps = 'K'\n[output]"),
        ("[limits]", "[limits]\nK = [-1, 3]"),
    ];
    let walled_in = [
        ("from = \"S\"", "from = 'top-left'"),
        ("[promises]", "[promises]\nends = '#'"),
    ];
    for (changes, words) in [
        (&negative[..], "jumps takes"),
        (&walled_in, "start on a wall"),
    ] {
        let error = Problem::from_toml(&varied(changes)).unwrap_err();
        assert!(
            error.message().contains(words) && error.line() == Some(18),
            "{error}"
        );
    }
}

#[test]
fn huge_and_deeply_nested_files_are_refused() {
    assert!(
        Problem::from_toml(&" ".repeat(MAX_FILE_BYTES + 1))
            .unwrap_err()
            .is_limit()
    );
    let nested = format!("to = {}{}", "[".repeat(50_000), "]".repeat(50_000));
    assert!(Problem::from_toml(&varied(&[("to = \"E\"", &nested)])).is_err());
    let numbers = varied(&[
        ("\"text\"", "'spaced'"),
        (
            "\".\" = ",
            "'0..2000000000' = { means = 'x', first = [1, 2] } #",
        ),
    ]);
    assert!(
        Problem::from_toml(&numbers)
            .unwrap_err()
            .message()
            .contains("at most 200 symbols")
    );
}
