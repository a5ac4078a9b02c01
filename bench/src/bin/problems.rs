//! Times `gridway judge` on every built-in problem, whole process, at its largest legal size.
//!
//! Each problem gets every map family, with its other symbols scarce, sparse and dense. The slowest
//! input is reported as a share of the judge's time limit. A filter picks problems by id.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use fastrand::Rng;
use gridway::{Cell, Solver};
use gridway_bench::{Options, fastest_in_turns, gridway_binary};
use gridway_judge::{Case, Count, Problem, Role, SeriesLength, Slot, Standard, Symbol, built_in};
use gridway_maps::{Ends, Family};

/// The share of the floor that holds the symbols with no bound on their count, such as keys,
/// fires and spots for mirrors. Each of them is there at least once.
const DENSITIES: [(&str, f64); 3] = [("scarce", 0.0), ("sparse", 0.02), ("dense", 0.5)];

struct Timing {
    input: String,
    time: Duration,
    /// The kernel that answered the last case.
    kernel: String,
}

fn main() {
    let options = Options::from_args();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("input.txt");
    println!(
        "| Problem | Size | Median, ms | Slowest, ms | Of the limit | Slowest input | Kernel |"
    );
    println!("|---|---|--:|--:|--:|---|---|");
    for problem in built_in()
        .iter()
        .filter(|problem| options.keeps(&problem.id))
    {
        let inputs = inputs(problem).into_iter();
        let timings =
            inputs.filter_map(|(name, text)| time(problem, name, &text, &path, options.runs));
        let mut timings: Vec<Timing> = timings.collect();
        timings.sort_by_key(|timing| timing.time);
        let Timing {
            input,
            time,
            kernel,
        } = timings.last().expect("some input is legal");
        let limits = &problem.limits;
        println!(
            "| {} | {}×{} | {:.1} | {:.1} | {:.1}% | {input} | {kernel} |",
            problem.id,
            limits.rows.end(),
            limits.cols.end(),
            timings[timings.len() / 2].time.as_secs_f64() * 1e3,
            time.as_secs_f64() * 1e3,
            time.div_duration_f64(limits.time) * 1e2,
        );
    }
}

/// Times the command on an input, if it is legal, and checks its output.
fn time(problem: &Problem, input: String, text: &str, path: &Path, runs: usize) -> Option<Timing> {
    let (solver, bytes) = (&mut Solver::new(), text.as_bytes());
    let verdict = problem.check_input(solver, bytes, Standard::Stated);
    verdict
        .expect("a legal size reaches no limit")
        .is_accepted()
        .then_some(())?;
    fs::write(path, text).expect("the input is written");
    let mut judge = || {
        let output = Command::new(gridway_binary())
            .args(["judge", &problem.id])
            .stdin(File::open(path).expect("the input was written"))
            .output();
        output.expect("gridway runs").stdout
    };
    let (output, times) = fastest_in_turns(&input, runs, &mut [&mut judge]);
    let verdict = problem.check_output(solver, bytes, &output);
    assert!(
        verdict.is_ok_and(|verdict| verdict.is_accepted()),
        "{} on {input}",
        problem.id
    );
    Some(Timing {
        input,
        time: times[0],
        kernel: solver.report().kernel().to_owned(),
    })
}

/// Named inputs of the largest size, with the most cases and the largest numbers.
fn inputs(problem: &Problem) -> Vec<(String, String)> {
    let varies = !scattered(problem).is_empty();
    let mut inputs = Vec::new();
    for family in Family::ALL {
        for (density_name, density) in &DENSITIES[..if varies { DENSITIES.len() } else { 1 }] {
            let cases =
                (0..problem.limits.cases as u64).map(|seed| case(problem, family, *density, seed));
            let name = match varies {
                true => format!("{}, {density_name}", family.name()),
                false => family.name().to_owned(),
            };
            inputs.push((name, problem.write(&cases.collect::<Vec<_>>())));
        }
    }
    inputs
}

/// The symbols of these roles that any number of cells may hold.
fn with_role(problem: &Problem, roles: &[Role]) -> Vec<Symbol> {
    let entries = problem.legend.iter();
    let found =
        entries.filter(|(_, entry)| entry.count == Count::ANY && roles.contains(&entry.role));
    found.map(|(symbol, _)| symbol).collect()
}

/// The symbols to spread over the floor. The first cost is the floor itself.
fn scattered(problem: &Problem) -> Vec<Symbol> {
    let mut symbols = with_role(
        problem,
        &[
            Role::Start,
            Role::Key,
            Role::Door,
            Role::Hazard,
            Role::TurnAt,
        ],
    );
    symbols.extend(with_role(problem, &[Role::Cost]).iter().skip(1));
    symbols
}

fn case(problem: &Problem, family: Family, density: f64, seed: u64) -> Case {
    let (rows, cols) = (*problem.limits.rows.end(), *problem.limits.cols.end());
    // A route to the border would be over at once if the border were open.
    let escapes = !with_role(problem, &[Role::Hazard]).is_empty();
    let border = usize::from(escapes || problem.expectations().border.is_some());
    let map = family.generate(rows - 2 * border, cols - 2 * border, Ends::Corners, seed);
    let index = |(row, col): (usize, usize)| (row + border) * cols + col + border;
    let (start, goal) = (index(map.start), index(map.goal));

    // Where nothing is a wall, the dearest cell draws the family's pattern.
    let floor = with_role(problem, &[Role::Floor, Role::Cost, Role::Goal]);
    let wall = with_role(problem, &[Role::Wall])
        .pop()
        .unwrap_or(floor[floor.len() - 1]);
    let mut cells = vec![wall; rows * cols];
    let inside = (0..map.rows()).flat_map(|row| (0..map.cols()).map(move |col| (row, col)));
    let mut free: Vec<usize> = inside
        .filter(|&(row, col)| !map.is_wall(row, col))
        .map(index)
        .collect();
    for cell in free.iter().copied().chain(escapes.then_some(goal + 1)) {
        cells[cell] = floor[0];
    }
    free.retain(|&cell| cell != start && cell != goal);
    Rng::with_seed(seed).shuffle(&mut free);

    let numbers: Vec<i64> = problem
        .limits
        .numbers
        .iter()
        .map(|range| *range.end())
        .collect();
    let (mut ends, mut symbols) = ([start, goal].map(Some), Vec::new());
    for symbol in markers(problem, &numbers) {
        let end = match problem.legend[symbol].role {
            Role::Start => ends[0].take().or_else(|| ends[1].take()),
            Role::Goal => ends[1].take(),
            _ => None,
        };
        match end {
            Some(end) => cells[end] = symbol,
            None => symbols.push(symbol),
        }
    }
    let scattered = scattered(problem);
    let count = scattered.len().max((free.len() as f64 * density) as usize);
    symbols.extend(scattered.iter().cycle().take(count));
    for (cell, symbol) in free.into_iter().zip(symbols) {
        cells[cell] = symbol;
    }
    let given = |slot, cell: usize| {
        problem
            .layout
            .has(slot)
            .then(|| Cell::new(cell / cols, cell % cols))
    };
    let (from, to) = (given(Slot::FromRow, start), given(Slot::ToRow, goal));
    Case {
        rows,
        cols,
        cells,
        numbers,
        from,
        to,
    }
}

/// Every symbol with a bound on its count: as often as is allowed, or else as is needed.
fn markers(problem: &Problem, numbers: &[i64]) -> Vec<Symbol> {
    let mut markers = Vec::new();
    for (symbol, entry) in problem.legend.iter() {
        if let Count::Between { min, max } = entry.count {
            markers.extend(vec![symbol; if max == usize::MAX { min } else { max }]);
        }
    }
    for series in &problem.legend.series {
        let length = match &series.length {
            SeriesLength::Number(index) => numbers[*index] as usize,
            SeriesLength::Between(range) => *range.end(),
        };
        markers.extend(
            series
                .symbols
                .iter()
                .take(length)
                .chain(series.partners.iter().take(length)),
        );
    }
    markers
}
