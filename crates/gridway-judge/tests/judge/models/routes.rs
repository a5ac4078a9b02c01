//! The problems whose answer measures one route by ordinary moves.

use gridway_judge::Case;

use super::board::*;

/// The number that the judge expects for a case, or the length of a shortest route that it accepts.
pub fn number(id: &str, case: &Case, board: &Board) -> Option<i64> {
    let (first, last) = ((0, 0), (case.rows as i32 - 1, case.cols as i32 - 1));
    let given = |cell: Option<gridway::Cell>| at(cell.unwrap());
    let one = |symbol| board.all(symbol)[0];
    let number = case.numbers.first().copied().unwrap_or(1);
    let cells_on = |steps: i64| steps + 1;
    let any_way = &[0, 1, 2, 3];
    let breaking = |from, to, walls, most| {
        let enter = |at, broken| {
            Some(broken + i64::from(board.is(at, walls))).filter(|&broken| broken <= most)
        };
        board.carry(vec![from], enter, |at, _| at == to)
    };
    let priced = |from: &[At], to: At, price: &dyn Fn(At, At) -> Option<i64>| {
        board.walk(from, &FOUR, price).get(&to).copied()
    };
    let to_any = |from: &[At], steps: &[At], walls, is_goal: &dyn Fn(At) -> bool| {
        let costs = board.flood(from, steps, walls).into_iter();
        costs
            .filter(|&(at, _)| is_goal(at))
            .map(|(_, cost)| cost)
            .min()
    };
    let records = |list: usize| {
        case.lists[list]
            .iter()
            .map(|record| (record.cells.map(at), record.numbers))
    };
    let is_listed = |cell: At, count: usize| {
        records(0)
            .take(count)
            .any(|([listed, _], _)| listed == cell)
    };
    let middle = (last.0 / 2, last.1 / 2);
    match id {
        "boj-2665" => priced(&[first], last, &|_, to| Some(1 - board.digit(to))),
        "boj-14497" => priced(&[one("*")], one("#"), &|_, to| {
            Some(board.is(to, "1#").into())
        }),
        "boj-20046" => {
            let cost = priced(&[first], last, &|_, to| {
                board.open(to, "-").then(|| board.digit(to))
            })?;
            board.open(first, "-").then(|| cost + board.digit(first))
        }
        "lc-3286" => board
            .cheapest(last)
            .filter(|cost| cost + board.digit(first) < number),
        "boj-17198" => board.tour("LB", "R").map(|steps| steps - 1),
        "swea-1226" => board.tour("23", "1"),
        "boj-25416" => board.steps(vec![given(case.from)], one("1"), "-"),
        "lc-1730" => to_any(&[one("*")], &FOUR, "X", &|at| board.is(at, "#")),
        "lc-1926" => {
            let is_exit = |at| at != given(case.from) && board.around(at, &FOUR, "").len() < 4;
            to_any(&[given(case.from)], &FOUR, "+", &is_exit)
        }
        "boj-13565" => {
            let top: Vec<At> = board.all("0").into_iter().filter(|at| at.0 == 0).collect();
            to_any(&top, &FOUR, "1", &|at| at.0 == last.0)
        }
        "boj-6593" => {
            let steps = [&FOUR[..], &[(last.0 + 2, 0), (-last.0 - 2, 0)]].concat();
            to_any(&[one("S")], &steps, "#", &|at| board.is(at, "E"))
        }
        "boj-7562" => to_any(&[given(case.from)], &KNIGHT, "", &|at| at == given(case.to)),
        "kattis-knightjump" => to_any(&[one("K")], &KNIGHT, "#", &|at| at == first),
        // The plane has no edge, so this model's has none either.
        "lc-1197" => least(
            [middle],
            |at, _| KNIGHT.map(|by| (add(at, by), 1)).into(),
            |at| at == given(case.to),
        ),
        "boj-6146" => {
            let next = |at, _| {
                FOUR.into_iter()
                    .map(|by| (add(at, by), 1))
                    .filter(|&(to, _)| !is_listed(to, usize::MAX))
                    .collect()
            };
            least([middle], next, |at| at == given(case.to))
        }
        "aoc-2024-18" => priced(&[first], last, &|_, to| (!is_listed(to, 16)).then_some(1)),
        "boj-1584" => priced(&[first], last, &|_, (row, col)| {
            let is_in = |list| {
                records(list).any(|([a, b], _)| {
                    (a.0 - row) * (b.0 - row) <= 0 && (a.1 - col) * (b.1 - col) <= 0
                })
            };
            (!is_in(1)).then_some(is_in(0).into())
        }),
        "boj-26009" => priced(&[first], last, &|_, to| {
            records(0)
                .all(|([centre, _], [radius, _])| manhattan(centre, to) > radius)
                .then_some(1)
        }),
        "abc317-e" => {
            let guards = [">", "v", "<", "^"].into_iter().zip(FOUR);
            let guards = guards
                .flat_map(|(guard, way)| board.all(guard).into_iter().map(move |at| (at, way)));
            let seen: Vec<At> = guards
                .flat_map(|(at, way)| board.ray(at, way, |at| board.is(at, ".SG")))
                .collect();
            priced(&[one("S")], one("G"), &|_, to| {
                (board.is(to, ".G") && !seen.contains(&to)).then_some(1)
            })
        }
        "boj-16973" => priced(&[given(case.from)], given(case.to), &|_, to| {
            let mut block = (0..number as i32)
                .flat_map(|down| (0..case.numbers[1] as i32).map(move |right| (down, right)));
            block.all(|by| board.open(add(to, by), "1")).then_some(1)
        }),
        "aoc-2022-12" | "aoc-2022-12-part2" => {
            let height = |at| match board.0[&at] {
                'S' => b'a',
                'E' => b'z',
                letter => letter as u8,
            };
            let starts = board.all(if id.ends_with("part2") { "Sa" } else { "S" });
            priced(&starts, one("E"), &|at, to| {
                (height(to) <= height(at) + 1).then_some(1)
            })
        }
        "lc-675" => {
            let mut trees: Vec<(i64, At)> = board
                .1
                .iter()
                .map(|(&at, &height)| (height, at))
                .filter(|tree| tree.0 > 1)
                .collect();
            trees.sort_unstable();
            let stops = Vec::from_iter(
                [first]
                    .into_iter()
                    .chain(trees.into_iter().map(|tree| tree.1)),
            );
            stops
                .windows(2)
                .map(|leg| board.steps(vec![leg[0]], leg[1], "0"))
                .sum()
        }
        "boj-3055" => {
            let water = board.flood(&board.all("*"), &FOUR, "XD");
            let next = |at, time| {
                let cells = board.around(at, &FOUR, "X").into_iter();
                cells
                    .filter(|to| water.get(to).is_none_or(|&wet| time + 1 < wet))
                    .map(|to| (to, 1))
                    .collect()
            };
            least([one("S")], next, |at| board.is(at, "D"))
        }
        "boj-5427" => board.escape("@", "*").map(cells_on),
        "typical90-043" => board.steer(given(case.from), any_way, given(case.to), "#", 0, |_| {
            Some(1)
        }),
        "boj-22116" | "lc-1631" => board.bottleneck(first, last, |at, to| {
            (board.digit(to) - board.digit(at)).abs()
        }),
        "kattis-millionairemadness" => board.bottleneck(first, last, |at, to| {
            (board.digit(to) - board.digit(at)).max(0)
        }),
        "lc-778" => board.bottleneck(first, last, |_, to| board.digit(to)),
        "boj-3197" => {
            board.bottleneck(one("L"), board.all("L")[1], |_, to| board.nearest(to, ".L"))
        }
        "boj-2917" => board
            .bottleneck(one("V"), one("J"), |_, to| -board.nearest(to, "+"))
            .map(|worst| -worst),
        "lc-2812" => board
            .bottleneck(first, last, |_, to| -board.nearest(to, "1"))
            .map(|worst| -worst),

        "ghost-ship" => board.tour("SE", "X"),
        "pg-159993" => board.tour("SLE", "X"),
        "boj-5558" => board.tour(&"S123456789"[..=number as usize], "X"),
        "cses-1193" => board.tour("AB", "#"),
        "abc007-c" => board.steps(vec![given(case.from)], given(case.to), "#"),
        "boj-2178" | "pg-1844" => board.steps(vec![first], last, "0").map(cells_on),
        "boj-2206" | "boj-14442" => breaking(first, last, "1", number).map(cells_on),
        "lc-1293" => breaking(first, last, "1", number),
        "boj-14923" => breaking(given(case.from), given(case.to), "1", 1),
        "arc005-c" => breaking(one("s"), one("g"), "#", 2),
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
        "boj-1261" | "aoc-2021-15" | "lc-2290" | "swea-1249" => board.cheapest(last),
        "boj-4485" | "uva-929" => board.cheapest(last).map(|cost| cost + board.digit(first)),
        "aoc-2023-17" => board.crucible(last, 1, 3),
        "aoc-2023-17-part2" => board.crucible(last, 4, 10),
        "boj-1194" => board.carry(
            board.all("0"),
            |at, keys| board.with_keys(at, keys),
            |at, _| board.is(at, "1"),
        ),
        "lc-864" | "aoc-2019-18" => {
            let every = (1 << board.all("abcdefghijklmnopqrstuvwxyz").len()) - 1;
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
        "boj-4991" => board.visit("o", "*", "x", |_| true),
        "boj-17244" => board.visit("S", "X", "#", |at| board.is(at, "E")),
        "aoc-2016-24" => board.visit("0", "123456789", "#", |_| true),
        "aoc-2016-24-part2" => board.visit("0", "123456789", "#", |at| board.is(at, "0")),
        "boj-2151" => board.steer(one("#"), any_way, board.all("#")[1], "*", 0, |at| {
            board.is(at, "!").then_some(1)
        }),
        "boj-6087" => board.steer(one("C"), any_way, board.all("C")[1], "*", 0, |_| Some(1)),
        "pg-67259" => board.steer(first, any_way, last, "1", 100, |_| Some(500)),
        "aoc-2024-16" => board.steer(one("S"), &[0], one("E"), "#", 1, |_| Some(1000)),
        "boj-4179" => board.escape("J", "F").map(cells_on),
        "cses-1194" => board.escape("A", "M"),
        "pg-169199" => board.slides(one("R"), one("G"), "D", |_| 1),
        "lc-505" | "lc-490" => board.slides(given(case.from), given(case.to), "1", |length| length),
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
        _ => super::moves::number(id, case, board),
    }
}
