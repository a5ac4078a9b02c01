//! The problems with moves of their own.

use gridway_judge::Case;

use super::board::*;

pub fn number(id: &str, case: &Case, board: &Board) -> Option<i64> {
    let (first, last) = ((0, 0), (case.rows as i32 - 1, case.cols as i32 - 1));
    let [from, to] = [case.from, case.to].map(|end| end.map_or(first, at));
    let one = |symbol| board.all(symbol)[0];
    let number = case.numbers.first().copied().unwrap_or(1);
    let walk = |from: At, to: At, steps: &[At], price: &dyn Fn(At, At) -> Option<i64>| {
        board.walk(&[from], steps, price).get(&to).copied()
    };
    let hops = |from: At, to: At, next: &dyn Fn(At) -> Vec<At>| {
        least(
            [from],
            |at, _| next(at).into_iter().map(|to| (to, 1)).collect(),
            |at| at == to,
        )
    };
    // The state holds the index of the last step, or 4 before the first.
    let restless = |start: At, may_follow: fn(usize, usize) -> bool, stops: &str, goal: &str| {
        let stops = board.all(stops);
        let next = |(at, way, seen): (At, usize, i64), _| {
            let ways = (0..4).filter(|&next| {
                (way == 4 || may_follow(way, next)) && board.open(add(at, FOUR[next]), "#")
            });
            ways.map(|way| (add(at, FOUR[way]), way))
                .map(|(to, way)| ((to, way, seen | bit(&stops, to)), 1))
                .collect()
        };
        least([(start, 4, 0)], next, |(at, _, seen)| {
            seen + 1 == 1 << stops.len() && board.is(at, goal)
        })
    };
    match id {
        "boj-1175" => restless(one("S"), |way, next| way != next, "C", "C"),
        "abc387-d" => restless(one("S"), |way, next| way % 2 != next % 2, "", "G"),
        "boj-16509" => hops(from, to, &|at| {
            let slants = FOUR.into_iter().flat_map(|way| {
                [-1, 1].map(|side| (way, (way.0 + side * way.1, way.1 + side * way.0)))
            });
            let paths = slants.map(|(way, slant)| {
                [0, 1, 2].map(|n| add(add(at, way), (n * slant.0, n * slant.1)))
            });
            paths
                .filter(|path| !path[..2].contains(&to) && board.open(path[2], ""))
                .map(|path| path[2])
                .collect()
        }),
        "boj-23563" => walk(one("S"), one("E"), &FOUR, &|at, to| {
            let is_by_wall = |at| board.around(at, &FOUR, "#").len() < 4;
            board
                .open(to, "#")
                .then_some((!(is_by_wall(at) && is_by_wall(to))).into())
        }),
        "boj-31575" => walk(first, last, &FOUR[..2], &|_, to| {
            board.is(to, "1").then_some(1)
        }),
        "agc043-a" => {
            let flips = walk(first, last, &FOUR[..2], &|at, to| {
                Some((board.is(at, ".") && board.is(to, "#")).into())
            });
            Some(flips? + i64::from(board.is(first, "#")))
        }
        "boj-13903" => {
            let steps = Vec::from_iter(
                case.lists[0]
                    .iter()
                    .map(|step| (step.numbers[0] as i32, step.numbers[1] as i32)),
            );
            let top = Vec::from_iter(board.all("1").into_iter().filter(|at| at.0 == 0));
            let costs = board.flood(&top, &steps, "0").into_iter();
            costs
                .filter(|(at, _)| at.0 == last.0)
                .map(|(_, cost)| cost)
                .min()
        }
        "boj-11607" => hops(first, last, &|at| {
            let length = board.digit(at) as i32;
            board.around(at, &FOUR.map(|way| (way.0 * length, way.1 * length)), "")
        }),
        "boj-17391" => hops(first, last, &|at| {
            let ray = |&way| board.ray(at, way, |to| manhattan(at, to) <= board.digit(at));
            FOUR[..2].iter().flat_map(ray).collect()
        }),
        "abc170-f" => hops(from, to, &|at| {
            let ray = |way| {
                board.ray(at, way, |to| {
                    manhattan(at, to) <= number && board.is(to, ".")
                })
            };
            FOUR.into_iter().flat_map(ray).collect()
        }),
        "abc184-e" => hops(one("S"), one("G"), &|at| {
            let letter = Some(board.0[&at]).filter(char::is_ascii_lowercase);
            [
                board.around(at, &FOUR, "#"),
                board.all(&String::from_iter(letter)),
            ]
            .concat()
        }),
        "abc176-d" => walk(from, to, &square(2), &|at, to| {
            board.is(to, ".").then_some((manhattan(at, to) > 1).into())
        }),
        "abc213-e" => walk(first, last, &square(2), &|at, to| {
            (manhattan(at, to) < 4).then_some((manhattan(at, to) > 1 || board.is(to, "#")).into())
        }),
        "abc308-d" => {
            let enter = |at, count: i64| {
                board
                    .is(at, &"snukes"[count as usize + 1..][..1])
                    .then_some((count + 1) % 5)
            };
            board
                .carry(vec![first], enter, |at, _| at == last)
                .filter(|_| board.is(first, "s"))
        }
        "lc-1368" => walk(first, last, &FOUR, &|at, to| {
            Some((add(at, FOUR[[0, 2, 1, 3][board.digit(at) as usize - 1]]) != to).into())
        }),
        "pg-121690" => {
            let is_safe = |to: &At| case.lists[0].iter().all(|trap| at(trap.cells[0]) != *to);
            let next = |(at, has_jumped): (At, bool), _| {
                let jumps = FOUR.map(|way| (2 * way.0, 2 * way.1));
                let jumps = board
                    .around(at, if has_jumped { &[] } else { &jumps }, "")
                    .into_iter()
                    .map(|to| (to, true));
                let all = board
                    .around(at, &FOUR, "")
                    .into_iter()
                    .map(|to| (to, has_jumped))
                    .chain(jumps);
                all.filter(|(to, _)| is_safe(to))
                    .map(|state| (state, 1))
                    .collect()
            };
            least([(first, false)], next, |(at, _)| at == last)
        }
        "boj-16933" => {
            let next = |(at, broken, is_day): (At, i64, bool), _| {
                let cells = board
                    .around(at, &FOUR, if is_day { "" } else { "1" })
                    .into_iter();
                let states = cells
                    .map(|to| (to, broken + board.digit(to)))
                    .chain([(at, broken)]);
                states
                    .filter(|state| state.1 <= number)
                    .map(|(to, broken)| ((to, broken, !is_day), 1))
                    .collect()
            };
            Some(least([(first, 0, true)], next, |(at, ..)| at == last)? + 1)
        }
        "boj-1726" => {
            let [facing, wanted] = [0, 1].map(|end| [0, 2, 1, 3][case.numbers[end] as usize - 1]);
            let next = |(at, way): (At, usize), _| {
                let ahead = board.ray(at, FOUR[way], |to| {
                    manhattan(at, to) <= 3 && board.is(to, "0")
                });
                let turns = [1, 3].map(|by| (at, (way + by) % 4));
                ahead
                    .into_iter()
                    .map(|to| (to, way))
                    .chain(turns)
                    .map(|state| (state, 1))
                    .collect()
            };
            least([(from, facing)], next, |state| state == (to, wanted))
        }
        "boj-14461" => {
            let next = |(at, count): (At, i64), _| {
                let cells = board.around(at, &FOUR, "").into_iter();
                cells
                    .map(|to| ((to, (count + 1) % 3), number + count / 2 * board.digit(to)))
                    .collect()
            };
            least([(first, 0)], next, |(at, _)| at == last)
        }
        "lc-3568" => {
            let litter = board.all("L");
            let next = |(at, seen, energy): (At, i64, i64), _| {
                let cells = board
                    .around(at, &FOUR, "X")
                    .into_iter()
                    .filter(|_| energy > 0);
                let left = |to| {
                    if board.is(to, "R") {
                        number
                    } else {
                        energy - 1
                    }
                };
                cells
                    .map(|to| ((to, seen | bit(&litter, to), left(to)), 1))
                    .collect()
            };
            least([(one("S"), 0, number)], next, |(_, seen, _)| {
                seen + 1 == 1 << litter.len()
            })
        }
        "boj-20926" => {
            let slide = |from: At, way: At| {
                let passed = board.ray(from, way, |at| !board.is(at, "RHE"));
                let time = passed.iter().filter_map(|at| board.1.get(at)).sum();
                let end = passed.last().copied().unwrap_or(from);
                match board.0.get(&add(end, way))? {
                    'R' => Some((end, time)),
                    'E' => Some((add(end, way), time)),
                    _ => None,
                }
            };
            least(
                [one("T")],
                |at, _| FOUR.into_iter().filter_map(|way| slide(at, way)).collect(),
                |at| board.is(at, "E"),
            )
        }
        _ => super::cells::number(id, case, board),
    }
}
