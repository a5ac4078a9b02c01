//! Plain searches over a board of symbols, for the models to be written in.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use gridway_judge::{Case, Problem};

pub type At = (i32, i32);

pub const FOUR: [At; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const DIAGONAL: [At; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub const KNIGHT: [At; 8] = [
    (1, 2),
    (2, 1),
    (-1, 2),
    (2, -1),
    (1, -2),
    (-2, 1),
    (-1, -2),
    (-2, -1),
];

pub fn add(a: At, b: At) -> At {
    (a.0 + b.0, a.1 + b.1)
}

/// Dijkstra's search over any states.
pub fn least<S: Ord + Copy>(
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

pub type Costs = BTreeMap<At, i64>;

/// The least cost of every state that can be reached.
pub fn spread<S: Ord + Copy>(
    starts: impl IntoIterator<Item = S>,
    next: impl Fn(S) -> Vec<(S, i64)>,
) -> BTreeMap<S, i64> {
    let costs = RefCell::new(BTreeMap::new());
    let noted = |state, cost| {
        costs.borrow_mut().insert(state, cost);
        next(state)
    };
    least(starts, noted, |_| false);
    costs.into_inner()
}

pub fn manhattan(a: At, b: At) -> i64 {
    i64::from((a.0 - b.0).abs() + (a.1 - b.1).abs())
}

/// Each offset of the square that reaches this far each way.
pub fn square(reach: i32) -> Vec<At> {
    (-reach..=reach)
        .flat_map(|down| (-reach..=reach).map(move |right| (down, right)))
        .collect()
}

pub fn at(cell: gridway::Cell) -> At {
    (cell.row as i32, cell.col as i32)
}

/// Each cell's symbol, with `-1` as `-` and a bare board as `.`; and each cell's number.
#[derive(Clone)]
pub struct Board(pub BTreeMap<At, char>, pub Costs);

impl Board {
    /// Layers lie one below another, with a row of no cells between.
    pub fn new(problem: &Problem, case: &Case) -> Self {
        let mut board = Self(BTreeMap::new(), Costs::new());
        for index in 0..case.rows * case.cols * case.layers() {
            let (row, col) = (index / case.cols, index % case.cols);
            let cell = ((row + row / case.rows) as i32, col as i32);
            let text = case
                .cells
                .get(index)
                .map_or(".", |&symbol| &problem.legend[symbol].text);
            board.0.insert(cell, text.chars().next().unwrap());
            board.1.extend(
                case.values
                    .get(index)
                    .copied()
                    .or(text.parse().ok())
                    .map(|value| (cell, value)),
            );
        }
        board
    }

    /// The board with a ring of floor round it.
    pub fn ringed(&self) -> Self {
        let mut ringed = self.clone();
        for (&cell, step) in self
            .0
            .keys()
            .flat_map(|cell| square(1).into_iter().map(move |step| (cell, step)))
        {
            ringed.0.entry(add(cell, step)).or_insert('.');
        }
        ringed
    }

    /// The costs by these steps, each of which `price` prices or refuses by its two cells.
    pub fn walk(&self, from: &[At], steps: &[At], price: impl Fn(At, At) -> Option<i64>) -> Costs {
        spread(from.to_vec(), |at| {
            let cells = self.around(at, steps, "").into_iter();
            cells.filter_map(|to| Some((to, price(at, to)?))).collect()
        })
    }

    pub fn flood(&self, from: &[At], steps: &[At], walls: &str) -> Costs {
        self.walk(from, steps, |_, to| self.open(to, walls).then_some(1))
    }

    /// The cost of the dearest cell that holds one of `goals`, if all are reached.
    pub fn farthest(&self, from: &[At], steps: &[At], walls: &str, goals: &str) -> Option<i64> {
        let costs = self.flood(from, steps, walls);
        self.all(goals)
            .iter()
            .try_fold(0, |most, goal| Some(most.max(*costs.get(goal)?)))
    }

    /// The least limit under which steps that are no worse lead from one cell to the other.
    pub fn bottleneck(&self, from: At, to: At, badness: impl Fn(At, At) -> i64) -> Option<i64> {
        let pairs = self.0.keys().flat_map(|&at| {
            self.around(at, &square(1), "")
                .into_iter()
                .map(move |to| (at, to))
        });
        let limits = Vec::from_iter(
            pairs
                .map(|(at, to)| badness(at, to))
                .collect::<BTreeSet<_>>(),
        );
        let fails = |&limit: &i64| {
            let costs = self.walk(&[from], &FOUR, |at, to| {
                (badness(at, to) <= limit).then_some(1)
            });
            badness(from, from) > limit || !costs.contains_key(&to)
        };
        limits.get(limits.partition_point(fails)).copied()
    }

    /// The distance from a cell to the nearest that holds one of `symbols`.
    pub fn nearest(&self, at: At, symbols: &str) -> i64 {
        self.all(symbols)
            .into_iter()
            .map(|other| manhattan(at, other))
            .min()
            .unwrap_or(i64::MAX)
    }

    /// The cells entered by sliding one way while `goes_on` allows it.
    pub fn ray(&self, from: At, step: At, goes_on: impl Fn(At) -> bool) -> Vec<At> {
        let cells = std::iter::successors(Some(add(from, step)), |&at| Some(add(at, step)));
        cells
            .take_while(|&at| self.0.contains_key(&at) && goes_on(at))
            .collect()
    }

    /// The fewest moves that visit every cell that holds one of `stops`, and end where `ends` says.
    pub fn visit(
        &self,
        from: &str,
        stops: &str,
        walls: &str,
        ends: impl Fn(At) -> bool,
    ) -> Option<i64> {
        let stops = self.all(stops);
        let enter = |at, seen| self.open(at, walls).then_some(seen | bit(&stops, at));
        self.carry(self.all(from), enter, |at, seen| {
            seen + 1 == 1 << stops.len() && ends(at)
        })
    }

    pub fn all(&self, symbols: &str) -> Vec<At> {
        let held = self
            .0
            .iter()
            .filter(|(_, symbol)| symbols.contains(**symbol));
        held.map(|(&at, _)| at).collect()
    }

    pub fn is(&self, at: At, symbols: &str) -> bool {
        self.0
            .get(&at)
            .is_some_and(|&symbol| symbols.contains(symbol))
    }

    pub fn open(&self, at: At, walls: &str) -> bool {
        self.0.contains_key(&at) && !self.is(at, walls)
    }

    pub fn digit(&self, at: At) -> i64 {
        self.1[&at]
    }

    pub fn around(&self, at: At, steps: &[At], walls: &str) -> Vec<At> {
        let cells = steps.iter().map(|&step| add(at, step));
        cells.filter(|&cell| self.open(cell, walls)).collect()
    }

    /// Four-way steps of cost 1, carrying a number that `enter` updates, or refuses.
    pub fn carry(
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

    pub fn steps(&self, from: Vec<At>, to: At, walls: &str) -> Option<i64> {
        self.carry(
            from,
            |at, _| self.open(at, walls).then_some(0),
            |at, _| at == to,
        )
    }

    pub fn tour(&self, stops: &str, walls: &str) -> Option<i64> {
        let stops: Vec<At> = stops
            .chars()
            .map(|stop| self.all(&stop.to_string())[0])
            .collect();
        stops
            .windows(2)
            .map(|leg| self.steps(vec![leg[0]], leg[1], walls))
            .sum()
    }

    pub fn with_keys(&self, at: At, keys: i64) -> Option<i64> {
        match self.0[&at] {
            '#' => None,
            key @ 'a'..='z' => Some(keys | 1 << (key as u8 - b'a')),
            door @ 'A'..='Z' => (keys >> (door as u8 - b'A') & 1 == 1).then_some(keys),
            _ => Some(keys),
        }
    }

    /// Steps forward and quarter turns on the spot, each with its price.
    pub fn steer(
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

    pub fn slides(&self, from: At, to: At, walls: &str, price: fn(i64) -> i64) -> Option<i64> {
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

    pub fn escape(&self, start: &str, threat: &str) -> Option<i64> {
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

    pub fn cheapest(&self, to: At) -> Option<i64> {
        let next = |at, _| {
            self.around(at, &FOUR, "")
                .into_iter()
                .map(|to| (to, self.digit(to)))
                .collect()
        };
        least([(0, 0)], next, |at| at == to)
    }

    /// Whole straight runs, across and down in turn.
    pub fn crucible(&self, to: At, shortest: i32, longest: i32) -> Option<i64> {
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

/// The bit that stands for a cell of a list, or 0 for any other.
pub fn bit(cells: &[At], at: At) -> i64 {
    cells
        .iter()
        .position(|&cell| cell == at)
        .map_or(0, |index| 1 << index)
}
