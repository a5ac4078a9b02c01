//! Legal inputs and accepted outputs.

use gridway::Solver;
use gridway_judge::{Problem, Standard, Verdict};

use crate::lines;

fn check_input(id: &str, input: &str, standard: Standard) -> Verdict {
    let problem = Problem::named(id).unwrap();
    problem
        .check_input(&mut Solver::new(), lines(input).as_bytes(), standard)
        .unwrap()
}

fn check_output(id: &str, input: &str, output: &str) -> Verdict {
    let (problem, input, output) = (Problem::named(id).unwrap(), lines(input), lines(output));
    problem
        .check_output(&mut Solver::new(), input.as_bytes(), output.as_bytes())
        .unwrap()
}

#[track_caller]
fn assert_rejected(verdict: Verdict, words: &str) {
    assert!(
        matches!(&verdict, Verdict::Rejected(why) if why.contains(words)),
        "{verdict:?} lacks {words:?}"
    );
}

#[test]
fn each_promise_of_a_place_a_list_or_a_number_is_held_to() {
    #[rustfmt::skip]
    let inputs = [
        ("lc-1293", "[[0,0]]/3", "`K` is 3, but the problem allows 1 to 2"),
        ("lc-2290", "[[0]]", "the number of cells is 1"),
        ("lc-778", "[[0,1],[1,2]]", "1 is in the grid twice"),
        ("lc-778", "[[0,1],[2,4]]", "allows 0 to 3"),
        ("lc-934", "[[1,0,1],[0,0,0],[1,0,0]]", "`OtherIslands`"),
        ("boj-14497", "1 3/1 1 1 3/0*#", "promised at `from`"),
        ("boj-16469", "2 2/00/00/1 1/1 1/2 2", "two of the Villains are the same"),
        ("boj-24463", "5 5/+.+++/+...+/+.+.+/+...+/+++.+", "a cycle"),
        ("boj-24463", "3 4/++++/..../++++", "odd"),
        ("aoc-2021-15", "11/10", "the number of cells of `0`"),
    ];
    for (id, input, words) in inputs {
        let problem = Problem::named(id).unwrap();
        let verdict = problem.check_input(
            &mut Solver::new(),
            lines(input).as_bytes(),
            Standard::Stated,
        );
        assert!(
            matches!(&verdict, Ok(Verdict::Rejected(why)) if why.contains(words)),
            "{id}: {verdict:?}"
        );
    }
}

#[test]
fn each_limit_and_promise_is_enforced() {
    let eleven_cases = "1 1/o/".repeat(11) + "0 0";
    #[rustfmt::skip]
    let illegal = [
        ("ghost-ship", "2 1/SE", "rows is 1, but the problem allows 2 to 1500"),
        ("ghost-ship", "1 2/S/E", "columns is 1"),
        ("ghost-ship", "2 2/SE/O", "line 3, column 2"),
        ("ghost-ship", "2000000 2/", "limit"),
        ("boj-14442", "1 1 11/0", "`K` is 11, but the problem allows 1 to 10"),
        ("boj-4991", "12 1/o***********/0 0", "`*` (dirt) is 11"),
        ("boj-4991", &eleven_cases, "case 11, from line 21: an input holds at most 10 cases"),
        ("boj-4991", "0 0", "no case"),
        ("boj-2151", "2/#./.#", "there is no route"),
        ("boj-2206", "1 2/01", "is `1` (wall), but `0` (floor) is promised"),
        ("boj-17836", "3 3 9/2 0 0/0 0 0/0 0 0", "is `2` (sword)"),
        ("boj-7576", "2 2/-1 -1/-1 -1", "every cell is `-1`"),
        ("abc007-c", "3 4/2 2/2 3/####/#.../####", "the border cell"),
        ("lc-505", "[[0,0]]/[0,1]/[0,1]", "the start is the goal"),
        ("lc-864", "@bB", "`b` (key) but no `a` (key)"),
        ("lc-864", "@a.", "`a` (key) but no `A` (lock)"),
        ("lc-864", "@aAB", "`B` (lock) but no `b` (key)"),
        ("lc-864", "@..", "key symbols is 0"),
    ];
    for (id, input, words) in illegal {
        assert_rejected(check_input(id, input, Standard::Stated), words);
    }
}

#[test]
fn edge_cases_that_the_judge_allows_are_legal() {
    let legal = [
        ("lc-1091", "[[1]]"),
        ("boj-7576", "2 2/0 0/0 0"),
        ("boj-4991", "1 1/o/0 0"),
        ("boj-1194", "1 4/0A11"),
    ];
    for (id, input) in legal {
        assert_eq!(
            check_input(id, input, Standard::Assumed),
            Verdict::Accepted,
            "{id}"
        );
    }
}

#[test]
fn assumptions_bind_only_generated_inputs() {
    assert!(check_input("aoc-2024-16", "S.E", Standard::Stated).is_accepted());
    assert_rejected(
        check_input("aoc-2024-16", "S.E", Standard::Assumed),
        "border",
    );
}

#[test]
fn numbers_are_compared_line_by_line() {
    let check = |output| check_output("boj-4485", "1/5/2/1 2/3 4/0", output);
    assert!(check("\u{feff}Problem 1:  5 \r//Problem 2: 7").is_accepted());
    assert_rejected(
        check("Problem 1: 5/Problem 2: 8"),
        "case 2: expected `Problem 2: 7`, but found",
    );
    assert_rejected(check("Problem 1: 5.0/Problem 2: 7"), "case 1");
    assert_rejected(check("Problem 1: 5 Problem 2: 7"), "case 1");
    assert_rejected(check("Problem 1: 5"), "the output ends");
    assert_rejected(
        check("Problem 1: 5/Problem 2: 7/7"),
        "expected the output to end",
    );
}

#[test]
fn any_shortest_route_is_accepted() {
    let check = |output| check_output("cses-1193", "2 3/A.#/.B.", output);
    assert!(check("YES/2/RD").is_accepted() && check("YES 2 DR").is_accepted());
    assert_rejected(check("YES/4/RLDR"), "the best costs 2");
    assert_rejected(check("YES/4/RRDL"), "not legal");
    assert_rejected(check("YES/1/R"), "not legal");
    assert_rejected(check("YES/3/DDR"), "not legal");
    assert_rejected(check("YES/2/UR"), "move 1 leaves the grid");
    assert_rejected(check("YES/3/RD"), "2 moves follow");
    assert_rejected(check("YES/2/rd"), "expected L, R, U or D");
    assert_rejected(check("YES/two/RD"), "the route's length");
    assert_rejected(check("YES/2"), "the output ends");
    assert_rejected(check("NO"), "expected `YES`");
    assert_rejected(
        check_output("cses-1193", "1 3/A#B", "YES/2/RR"),
        "expected `NO`",
    );
}

#[test]
fn any_safe_route_is_accepted_where_the_judge_says_so() {
    let check = |output| check_output("cses-1194", "3 5/#.###/#A..M/#####", output);
    assert!(check("YES/1/U").is_accepted());
    assert_rejected(check("YES/3/RRR"), "not legal");
    let calm = |output: &str| check_output("cses-1194", "1 3/A..", output);
    assert!(calm("YES/0").is_accepted() && calm("YES/3/RRL").is_accepted());
    assert_rejected(calm("YES/4/RLRL"), "at most 3");
}
