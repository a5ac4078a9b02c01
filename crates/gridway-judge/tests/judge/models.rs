//! A brute force for each problem, written from its statement. None uses the engine or the rules
//! of a problem file.

use std::collections::{BTreeMap, BTreeSet};

use gridway_judge::{Case, Problem};

type At = (i32, i32);

const FOUR: [At; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [At; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const KNIGHT: [At; 8] = [
    (1, 2),
    (2, 1),
    (-1, 2),
    (2, -1),
    (1, -2),
    (-2, 1),
    (-1, -2),
    (-2, -1),
];

fn add(a: At, b: At) -> At {
    (a.0 + b.0, a.1 + b.1)
}

/// Dijkstra's search over any states.
fn least<S: Ord + Copy>(
    starts: impl IntoIterator<Item = S>,
    next: impl Fn(S, i64) -> Vec<(S, i64)>,
    done: impl Fn(S) -> bool,
) -> Option<i64> {
    let mut open: BTreeSet<(i64, S)> = starts.into_iter().map(|state| (0, state)).collect();
    let mut closed = BTreeSet::new();
    while let Some((cost, state)) = open.pop_first() {
        if done(state) {
            return Some(cost);
        }
        if closed.insert(state) {
            open.extend(
                next(state, cost)
                    .into_iter()
                    .map(|(state, more)| (cost + more, state)),
            );
        }
    }
    None
}

/// Each cell's symbol. `-1` is kept as `-`.
struct Board(BTreeMap<At, char>);

impl Board {
    fn all(&self, symbols: &str) -> Vec<At> {
        let held = self
            .0
            .iter()
            .filter(|(_, symbol)| symbols.contains(**symbol));
        held.map(|(&at, _)| at).collect()
    }

    fn is(&self, at: At, symbols: &str) -> bool {
        self.0
            .get(&at)
            .is_some_and(|&symbol| symbols.contains(symbol))
    }

    fn open(&self, at: At, walls: &str) -> bool {
        self.0.contains_key(&at) && !self.is(at, walls)
    }

    fn digit(&self, at: At) -> i64 {
        self.0[&at].to_digit(10).unwrap().into()
    }

    fn around(&self, at: At, steps: &[At], walls: &str) -> Vec<At> {
        let cells = steps.iter().map(|&step| add(at, step));
        cells.filter(|&cell| self.open(cell, walls)).collect()
    }

    /// Four-way steps of cost 1, carrying a number that `enter` updates, or refuses.
    fn carry(
        &self,
        starts: Vec<At>,
        enter: impl Fn(At, i64) -> Option<i64>,
        done: impl Fn(At, i64) -> bool,
    ) -> Option<i64> {
        let next = |(at, held), _| {
            let cells = self.around(at, &FOUR, "").into_iter();
            cells
                .filter_map(|to| Some(((to, enter(to, held)?), 1)))
                .collect()
        };
        least(starts.into_iter().map(|at| (at, 0)), next, |(at, held)| {
            done(at, held)
        })
    }

    fn steps(&self, from: Vec<At>, to: At, walls: &str) -> Option<i64> {
        self.carry(
            from,
            |at, _| self.open(at, walls).then_some(0),
            |at, _| at == to,
        )
    }

    fn tour(&self, stops: &str, walls: &str) -> Option<i64> {
        let stops: Vec<At> = stops
            .chars()
            .map(|stop| self.all(&stop.to_string())[0])
            .collect();
        stops
            .windows(2)
            .map(|leg| self.steps(vec![leg[0]], leg[1], walls))
            .sum()
    }

    fn with_keys(&self, at: At, keys: i64) -> Option<i64> {
        match self.0[&at] {
            '#' => None,
            key @ 'a'..='f' => Some(keys | 1 << (key as u8 - b'a')),
            door @ 'A'..='F' => (keys >> (door as u8 - b'A') & 1 == 1).then_some(keys),
            _ => Some(keys),
        }
    }

    /// Steps forward and quarter turns on the spot, each with its price.
    fn steer(
        &self,
        from: At,
        headings: &[usize],
        to: At,
        walls: &str,
        step: i64,
        turn: impl Fn(At) -> Option<i64>,
    ) -> Option<i64> {
        let next = |(at, heading): (At, usize), _| {
            let ahead = Some(add(at, FOUR[heading])).filter(|&cell| self.open(cell, walls));
            let turns = [1, 3].map(|by| turn(at).map(|cost| ((at, (heading + by) % 4), cost)));
            turns
                .into_iter()
                .chain([ahead.map(|cell| ((cell, heading), step))])
                .flatten()
                .collect()
        };
        least(
            headings.iter().map(|&heading| (from, heading)),
            next,
            |(at, _)| at == to,
        )
    }

    fn slides(&self, from: At, to: At, walls: &str, price: fn(i64) -> i64) -> Option<i64> {
        let slide = |mut at: At, step| {
            let mut length = 0;
            while self.open(add(at, step), walls) {
                (at, length) = (add(at, step), length + 1);
            }
            (at, price(length))
        };
        least(
            [from],
            |at, _| FOUR.map(|step| slide(at, step)).to_vec(),
            |at| at == to,
        )
    }

    fn escape(&self, start: &str, threat: &str) -> Option<i64> {
        let is_safe = |at, time| {
            self.steps(self.all(threat), at, "#")
                .is_none_or(|threat| time < threat)
        };
        let next = |at, time| {
            let cells = self.around(at, &FOUR, "#").into_iter();
            cells
                .filter(|&to| is_safe(to, time + 1))
                .map(|to| (to, 1))
                .collect()
        };
        least(self.all(start), next, |at| {
            self.around(at, &FOUR, "").len() < 4
        })
    }

    fn cheapest(&self, to: At) -> Option<i64> {
        let next = |at, _| {
            self.around(at, &FOUR, "")
                .into_iter()
                .map(|to| (to, self.digit(to)))
                .collect()
        };
        least([(0, 0)], next, |at| at == to)
    }

    /// Whole straight runs, across and down in turn.
    fn crucible(&self, to: At, shortest: i32, longest: i32) -> Option<i64> {
        let next = |(at, axis): (At, usize), _| {
            let mut runs = Vec::new();
            for step in [FOUR[axis], FOUR[axis + 2]] {
                let (mut end, mut cost) = (at, 0);
                for length in 1..=longest {
                    end = add(end, step);
                    if !self.open(end, "") {
                        break;
                    }
                    cost += self.digit(end);
                    runs.extend((length >= shortest).then_some(((end, 1 - axis), cost)));
                }
            }
            runs
        };
        least([((0, 0), 0), ((0, 0), 1)], next, |(at, _)| at == to)
    }
}

/// The number that the judge expects for a case, or the length of a shortest route that it accepts.
pub fn expected(problem: &Problem, case: &Case) -> Option<i64> {
    let symbols = case
        .cells
        .iter()
        .map(|&symbol| problem.legend[symbol].text.chars().next().unwrap());
    let cells =
        (0..case.rows as i32).flat_map(|row| (0..case.cols as i32).map(move |col| (row, col)));
    let board = Board(cells.zip(symbols).collect());
    let (first, last) = ((0, 0), (case.rows as i32 - 1, case.cols as i32 - 1));
    let given =
        |cell: Option<gridway::Cell>| cell.map(|cell| (cell.row as i32, cell.col as i32)).unwrap();
    let one = |symbol| board.all(symbol)[0];
    let number = case.numbers.first().copied().unwrap_or(1);
    let cells_on = |steps: i64| steps + 1;
    let any_way = &[0, 1, 2, 3];
    match problem.id.as_str() {
        "ghost-ship" => board.tour("SE", "X"),
        "pg-159993" => board.tour("SLE", "X"),
        "boj-5558" => board.tour(&"S123456789"[..=number as usize], "X"),
        "cses-1193" => board.tour("AB", "#"),
        "abc007-c" => board.steps(vec![given(case.from)], given(case.to), "#"),
        "boj-2178" => board.steps(vec![first], last, "0").map(cells_on),
        "boj-2206" | "boj-14442" => {
            let enter =
                |at, broken| Some(broken + board.digit(at)).filter(|&broken| broken <= number);
            board
                .carry(vec![first], enter, |at, _| at == last)
                .map(cells_on)
        }
        "boj-1600" => {
            let next = |(at, jumps): (At, i64), _| {
                let steps = board
                    .around(at, &FOUR, "1")
                    .into_iter()
                    .map(|to| (to, jumps));
                let leaps = board
                    .around(at, &KNIGHT, "1")
                    .into_iter()
                    .map(|to| (to, jumps + 1));
                steps
                    .chain(leaps)
                    .filter(|&(_, jumps)| jumps <= number)
                    .map(|state| (state, 1))
                    .collect()
            };
            least([(first, 0)], next, |(at, _)| at == last)
        }
        "boj-1261" | "aoc-2021-15" => board.cheapest(last),
        "boj-4485" => board.cheapest(last).map(|cost| cost + board.digit(first)),
        "aoc-2023-17" => board.crucible(last, 1, 3),
        "aoc-2023-17-part2" => board.crucible(last, 4, 10),
        "boj-1194" => board.carry(
            board.all("0"),
            |at, keys| board.with_keys(at, keys),
            |at, _| board.is(at, "1"),
        ),
        "lc-864" => {
            let every = (1 << board.all("abcdef").len()) - 1;
            board.carry(
                board.all("@"),
                |at, keys| board.with_keys(at, keys),
                |_, keys| keys == every,
            )
        }
        "boj-17836" => {
            let enter = |at, sword| {
                (sword == 1 || board.open(at, "1")).then_some(sword | i64::from(board.is(at, "2")))
            };
            board
                .carry(vec![first], enter, |at, _| at == last)
                .filter(|&steps| steps <= number)
        }
        "boj-4991" => {
            let dirt = board.all("*");
            let bit = |at| {
                dirt.iter()
                    .position(|&cell| cell == at)
                    .map_or(0, |index| 1 << index)
            };
            let enter = |at, cleaned| board.open(at, "x").then_some(cleaned | bit(at));
            board.carry(board.all("o"), enter, |_, cleaned| {
                cleaned + 1 == 1 << dirt.len()
            })
        }
        "boj-7576" => {
            let days = board
                .all("0")
                .into_iter()
                .map(|at| board.steps(board.all("1"), at, "-"));
            days.collect::<Option<Vec<_>>>()
                .map(|days| days.into_iter().max().unwrap_or(0))
        }
        "boj-2151" => board.steer(one("#"), any_way, board.all("#")[1], "*", 0, |at| {
            board.is(at, "!").then_some(1)
        }),
        "boj-6087" => board.steer(one("C"), any_way, board.all("C")[1], "*", 0, |_| Some(1)),
        "pg-67259" => board.steer(first, any_way, last, "1", 100, |_| Some(500)),
        "aoc-2024-16" => board.steer(one("S"), &[0], one("E"), "#", 1, |_| Some(1000)),
        "boj-4179" => board.escape("J", "F").map(cells_on),
        "cses-1194" => board.escape("A", "M"),
        "pg-169199" => board.slides(one("R"), one("G"), "D", |_| 1),
        "lc-505" => board.slides(given(case.from), given(case.to), "1", |length| length),
        "lc-1091" => {
            let next = |at, _| {
                board
                    .around(at, &[FOUR, DIAGONAL].concat(), "1")
                    .into_iter()
                    .map(|to| (to, 1))
                    .collect()
            };
            least(board.open(first, "1").then_some(first), next, |at| {
                at == last
            })
            .map(cells_on)
        }
        other => panic!("{other} has no model"),
    }
}
