//! The problems that ask about many cells, or many routes.

use std::collections::BTreeSet;

use gridway_judge::Case;

use super::board::*;

pub fn number(id: &str, case: &Case, board: &Board) -> Option<i64> {
    let (first, last) = ((0, 0), (case.rows as i32 - 1, case.cols as i32 - 1));
    let number = case.numbers.first().copied().unwrap_or(1);
    let flood = |from: &str, walls: &str| board.flood(&board.all(from), &FOUR, walls);
    let count = |costs: Costs, is_counted: &dyn Fn(At, i64) -> bool| {
        Some(
            costs
                .into_iter()
                .filter(|&(at, cost)| is_counted(at, cost))
                .count() as i64,
        )
    };
    // The cells that some choice of these holds, as the bits of a number say.
    let choices = |cells: Vec<At>| {
        (0..1 << cells.len()).map(move |bits| {
            Vec::from_iter(
                cells
                    .iter()
                    .copied()
                    .filter(|&at| bits & bit(&cells, at) != 0),
            )
        })
    };
    match id {
        "boj-7576" | "boj-7569" => {
            let steps = [&FOUR[..], &[(last.0 + 2, 0), (-last.0 - 2, 0)]].concat();
            board.farthest(&board.all("1"), &steps, "-", "0")
        }
        "lc-994" => board.farthest(&board.all("2"), &FOUR, "0", "1"),
        "agc033-a" => board.farthest(&board.all("#"), &FOUR, "", "."),
        "lc-1162" => board
            .farthest(&board.all("1"), &FOUR, "", "0")
            .filter(|&most| most > 0),
        "boj-17086" => board.farthest(&board.all("1"), &square(1), "", "0"),
        "boj-17141" | "boj-17142" => {
            let goals = if id == "boj-17141" { "02" } else { "0" };
            let chosen = choices(board.all("2")).filter(|chosen| chosen.len() as i64 == number);
            chosen
                .filter_map(|chosen| board.farthest(&chosen, &FOUR, "1", goals))
                .min()
        }
        "boj-2589" => board
            .all("L")
            .into_iter()
            .flat_map(|at| board.flood(&[at], &FOUR, "W").into_values())
            .max(),
        "boj-2146" | "lc-934" => {
            let gaps = board.all("1").into_iter().flat_map(|at| {
                let island = board.flood(&[at], &FOUR, "0");
                let others = board
                    .all("1")
                    .into_iter()
                    .filter(move |other| !island.contains_key(other));
                others.map(move |other| manhattan(at, other) - 1)
            });
            gaps.min()
        }
        "lc-317" => {
            let sum = |house: At| -> Option<i64> {
                let costs = board.walk(&[house], &FOUR, |at, to| {
                    (board.is(at, "0") && board.is(to, "01")).then_some(1)
                });
                board
                    .all("1")
                    .iter()
                    .map(|building| costs.get(building))
                    .sum()
            };
            board.all("0").into_iter().filter_map(sum).min()
        }
        "boj-9376" => {
            // One door more at a time, from all that the outside reaches so far.
            let (board, prisoners) = (board.ringed(), board.all("$"));
            let mut opened = BTreeSet::from([BTreeSet::<At>::new()]);
            (0..).find(|_| {
                let mut more = BTreeSet::new();
                let is_out = opened.iter().any(|doors| {
                    let is_shut = |at: At| board.is(at, "#") && !doors.contains(&at);
                    let seen = board.walk(&[(-1, -1)], &FOUR, |at, to| {
                        (!is_shut(at) && board.open(to, "*")).then_some(1)
                    });
                    let shut = seen.keys().filter(|&&at| is_shut(at));
                    more.extend(shut.map(|&door| doors.iter().copied().chain([door]).collect()));
                    prisoners.iter().all(|prisoner| seen.contains_key(prisoner))
                });
                opened = more;
                is_out
            })
        }
        "boj-18405" => {
            let viruses = board.1.iter().filter(|(_, kind)| **kind > 0);
            let (time, kind) = viruses
                .map(|(&cell, &kind)| (manhattan(cell, at(case.to.unwrap())), kind))
                .min()?;
            (time <= case.numbers[1]).then_some(kind)
        }
        "boj-21736" => count(flood("I", "X"), &|at, _| board.is(at, "P")).filter(|&met| met > 0),
        "abc088-d" => Some(board.all(".").len() as i64 - board.steps(vec![first], last, "#")? - 1),
        "aoc-2023-21" => {
            let step = |cells: BTreeSet<At>, _| {
                cells
                    .into_iter()
                    .flat_map(|at| board.around(at, &FOUR, "#"))
                    .collect()
            };
            Some(
                (0..64)
                    .fold(BTreeSet::from_iter(board.all("S")), step)
                    .len() as i64,
            )
        }
        "swea-1953" => {
            let opens = |at, way: usize| board.is(at, ["1345", "1256", "1367", "1247"][way]);
            let costs = board.walk(&[at(case.from.unwrap())], &FOUR, |at, to| {
                (0..4)
                    .any(|way| {
                        add(at, FOUR[way]) == to && opens(at, way) && opens(to, (way + 2) % 4)
                    })
                    .then_some(1)
            });
            count(costs, &|_, cost| cost < number)
        }
        "abc311-d" => {
            let slides = |at| FOUR.map(|way| board.ray(at, way, |at| board.is(at, ".")));
            let rests = spread([(1, 1)], |at| {
                slides(at)
                    .iter()
                    .filter_map(|ray| Some((*ray.last()?, 1)))
                    .collect()
            });
            let touched = rests
                .into_keys()
                .flat_map(|at| slides(at).concat().into_iter().chain([at]));
            Some(BTreeSet::from_iter(touched).len() as i64)
        }
        "boj-9328" => {
            // The legend has `.`, `$` and `*` before the keys.
            let board = board.ringed();
            let mut keys = String::from_iter(
                case.lists[0]
                    .iter()
                    .map(|key| (b'A' + key.numbers[0] as u8 - 3) as char),
            );
            loop {
                let is_open = |at| {
                    board.open(at, "*") && (!board.0[&at].is_uppercase() || board.is(at, &keys))
                };
                let seen = board.walk(&[(-1, -1)], &FOUR, |_, to| is_open(to).then_some(1));
                let mut found = seen
                    .keys()
                    .map(|at| board.0[at])
                    .filter(char::is_ascii_lowercase);
                match found.find(|key| !keys.contains(key.to_ascii_uppercase())) {
                    Some(key) => keys.push(key.to_ascii_uppercase()),
                    None => return count(seen, &|at, _| board.is(at, "$")),
                }
            }
        }
        "aoc-2024-16-part2" => {
            let costs = |starts: Vec<(At, usize)>| {
                spread(starts, |(at, way)| {
                    let ahead = board
                        .around(at, &[FOUR[way]], "#")
                        .into_iter()
                        .map(|to| ((to, way), 1));
                    ahead
                        .chain([1, 3].map(|by| ((at, (way + by) % 4), 1000)))
                        .collect()
                })
            };
            let (there, back) = (
                costs(vec![(board.all("S")[0], 0)]),
                costs((0..4).map(|way| (board.all("E")[0], way)).collect()),
            );
            let through = |(&(at, way), cost): (&(At, usize), &i64)| {
                Some((cost + back.get(&(at, (way + 2) % 4))?, at))
            };
            let totals = BTreeSet::from_iter(there.iter().filter_map(through));
            Some(
                totals
                    .iter()
                    .filter(|total| total.0 == totals.first().unwrap().0)
                    .count() as i64,
            )
        }
        other => panic!("{other} has no model"),
    }
}

/// The whole answer, for the problems where that is more than one number.
pub fn text(id: &str, case: &Case, board: &Board) -> Option<String> {
    let (first, last) = ((0, 0), (case.rows as i32 - 1, case.cols as i32 - 1));
    let grid = |between_cells: &str, between_rows: &str, cell: &dyn Fn(At) -> String| {
        let row =
            |row| Vec::from_iter((0..=last.1).map(|col| cell((row, col)))).join(between_cells);
        Vec::from_iter((0..=last.0).map(row)).join(between_rows)
    };
    let cost = |costs: &Costs, at: At, none: i64| costs.get(&at).unwrap_or(&none).to_string();
    let matrix = |costs: Costs| {
        format!(
            "[[{}]]",
            grid(",", "],[", &|at| cost(&costs, at, board.digit(at)))
        )
    };
    let spaced = |costs: Costs| {
        grid(" ", "\n", &|at| {
            cost(&costs, at, if board.is(at, "0") { 0 } else { -1 })
        })
    };
    let marked = |mark: char, is_kept: &dyn Fn(At) -> bool| {
        grid("", "\n", &|at| {
            if board.is(at, ".") && !is_kept(at) {
                mark
            } else {
                board.0[&at]
            }
            .into()
        })
    };
    let records = || case.lists[0].iter().map(|record| record.cells.map(at));
    let leaps = || board.flood(&[at(case.from.unwrap())], &KNIGHT, "");
    Some(match id {
        "lc-542" | "lc-286" => matrix(board.flood(&board.all("0"), &FOUR, "-")),
        "boj-14940" => spaced(board.flood(&board.all("2"), &FOUR, "0")),
        "cses-3217" => spaced(board.flood(&[first], &KNIGHT, "")),
        "abc272-d" => {
            let steps = square(last.0)
                .into_iter()
                .filter(|by| i64::from(by.0 * by.0 + by.1 * by.1) == case.numbers[0]);
            spaced(board.flood(&[first], &Vec::from_iter(steps), ""))
        }
        "boj-18404" => Vec::from_iter(records().map(|[_, to]| cost(&leaps(), to, -1))).join(" "),
        "uva-439" => {
            let [from, to] = [case.from, case.to].map(|end| at(end.unwrap()));
            let name = |(row, col): At| format!("{}{}", (b'a' + col as u8) as char, row + 1);
            format!(
                "To get from {} to {} takes {} knight moves.",
                name(from),
                name(to),
                leaps()[&to]
            )
        }
        "uva-11573" => {
            let currents = [
                (-1, 0),
                (-1, 1),
                (0, 1),
                (1, 1),
                (1, 0),
                (1, -1),
                (0, -1),
                (-1, -1),
            ];
            let price = |at, to| Some((add(at, currents[board.digit(at) as usize]) != to).into());
            Vec::from_iter(
                records().map(|[from, to]| cost(&board.walk(&[from], &currents, price), to, -1)),
            )
            .join("\n")
        }
        "boj-16469" => {
            let fields =
                Vec::from_iter(records().map(|[start, _]| board.flood(&[start], &FOUR, "1")));
            let time = |at: &At| {
                fields
                    .iter()
                    .try_fold(0, |most, field| Some(most.max(*field.get(at)?)))
            };
            let times = Vec::from_iter(board.0.keys().filter_map(time));
            let both = |least: &i64| {
                format!(
                    "{least}\n{}",
                    times.iter().filter(|time| *time == least).count()
                )
            };
            times.iter().min().map_or("-1".into(), both)
        }
        "boj-24463" => {
            let ends = board
                .all(".")
                .into_iter()
                .filter(|&at| board.around(at, &FOUR, "").len() < 4);
            let ends = Vec::from_iter(ends);
            let [there, back] = [0, 1].map(|end| board.flood(&[ends[end]], &FOUR, "+"));
            marked('@', &|at| {
                there
                    .get(&at)
                    .is_some_and(|cost| cost + back[&at] == there[&ends[1]])
            })
        }
        "boj-16441" => {
            let rests = spread(board.all("W"), |at| {
                let slide = |way| {
                    let end = board
                        .ray(at, way, |at| board.is(at, "+"))
                        .pop()
                        .unwrap_or(at);
                    (
                        if board.open(add(end, way), "#") {
                            add(end, way)
                        } else {
                            end
                        },
                        1,
                    )
                };
                FOUR.map(slide).into()
            });
            marked('P', &|at| rests.contains_key(&at))
        }
        "aoc-2024-18-part2" => {
            let bytes = Vec::from_iter(records().map(|[byte, _]| byte));
            let is_cut = |count: &usize| {
                !board
                    .walk(&[first], &FOUR, |_, to| {
                        (!bytes[..=*count].contains(&to)).then_some(1)
                    })
                    .contains_key(&last)
            };
            let (row, col) = bytes[(0..bytes.len()).find(is_cut).unwrap()];
            format!("{col},{row}")
        }
        _ => return None,
    })
}
