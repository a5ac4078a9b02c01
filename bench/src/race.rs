//! Runs contestants in turns and prints a Markdown table.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::{Answer, Options};

/// One table. The first contestant is ours, and each ratio is another's time over its time.
pub struct Race<'a> {
    options: &'a Options,
    title: String,
    contestants: Vec<String>,
    cases: Vec<(String, Vec<Duration>)>,
    against_fastest: bool,
}

impl<'a> Race<'a> {
    /// An empty table with a column for each contestant.
    pub fn new(options: &'a Options, title: &str, contestants: &[&str]) -> Self {
        Self {
            options,
            title: title.to_owned(),
            contestants: contestants.iter().map(|&name| name.to_owned()).collect(),
            cases: Vec::new(),
            against_fastest: false,
        }
    }

    /// Gives one ratio a case, against its fastest rival, in place of one for each rival.
    #[must_use]
    pub fn against_fastest(mut self) -> Self {
        self.against_fastest = true;
        self
    }

    /// Whether the arguments ask for this case. Ask before building its input.
    pub fn wants(&self, case: &str) -> bool {
        self.options.keeps(&format!("{} {case}", self.title))
    }

    /// Times one case, and returns the answer on which all agreed.
    ///
    /// # Panics
    /// If two answers differ.
    pub fn run<T: Answer>(&mut self, case: &str, contestants: &mut [&mut dyn FnMut() -> T]) -> T {
        let (answer, times) = fastest_in_turns(case, self.options.runs, contestants);
        self.record(case, times);
        answer
    }

    /// Adds a case that was timed in some other way, with a time for each contestant.
    pub fn record(&mut self, case: &str, times: Vec<Duration>) {
        assert_eq!(times.len(), self.contestants.len(), "{case}: one time each");
        self.cases.push((case.to_owned(), times));
    }

    /// Prints the table with each ratio's geometric mean and worst case, unless no case ran.
    pub fn print(&self) {
        if !self.cases.is_empty() {
            println!("### {}\n\n{}", self.title, self.table());
        }
    }

    fn table(&self) -> String {
        let mut header = self.contestants.clone();
        match &self.contestants[1..] {
            [_, _, ..] if self.against_fastest => header.push("Speed-up over the fastest".into()),
            [_] => header.push("Speed-up".into()),
            rivals => header.extend(rivals.iter().map(|name| format!("Speed-up over {name}"))),
        }
        let mut table = line("Case", header.iter().cloned());
        table += &line("---", header.iter().map(|_| "---:".into()));
        let ratios: Vec<_> = self.cases.iter().map(|case| self.ratios(&case.1)).collect();
        for ((case, times), ratios) in self.cases.iter().zip(&ratios) {
            let times = times.iter().map(|&time| show_time(time));
            table += &line(case, times.chain(ratios.iter().map(|&r| show_ratio(r))));
        }
        if self.cases.len() > 1 && self.contestants.len() > 1 {
            table += &self.summary("**Geometric mean**", &ratios, geometric_mean);
            table += &self.summary("**Worst**", &ratios, least);
        }
        table
    }

    fn ratios(&self, times: &[Duration]) -> Vec<f64> {
        let ratio = |rival: &Duration| rival.div_duration_f64(times[0]);
        if self.against_fastest {
            times[1..].iter().min().map(ratio).into_iter().collect()
        } else {
            times[1..].iter().map(ratio).collect()
        }
    }

    fn summary(&self, name: &str, ratios: &[Vec<f64>], reduce: fn(&[f64]) -> f64) -> String {
        let reduced = (0..ratios[0].len()).map(|rival| {
            let column: Vec<f64> = ratios.iter().map(|case| case[rival]).collect();
            format!("**{}**", show_ratio(reduce(&column)))
        });
        let blanks = self.contestants.iter().map(|_| String::new());
        line(name, blanks.chain(reduced))
    }
}

/// Runs the contestants in turns, `runs` times each. Gives their answer and each one's best time.
///
/// # Panics
/// If any answer differs from the first.
pub fn fastest_in_turns<T: Answer>(
    case: &str,
    runs: usize,
    contestants: &mut [&mut dyn FnMut() -> T],
) -> (T, Vec<Duration>) {
    let mut fastest = vec![Duration::MAX; contestants.len()];
    let mut first: Option<T> = None;
    for _ in 0..runs {
        for (index, contestant) in contestants.iter_mut().enumerate() {
            let started = Instant::now();
            let answer = black_box(contestant());
            fastest[index] = fastest[index].min(started.elapsed());
            match &first {
                Some(first) => assert!(
                    first.agrees(&answer),
                    "{case}: contestant {index} answered {:.300}, but the first {:.300}",
                    format!("{answer:?}"),
                    format!("{first:?}"),
                ),
                None => first = Some(answer),
            }
        }
    }
    (first.expect("a race has a contestant and a run"), fastest)
}

/// The geometric mean of some positive numbers.
pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

fn line(first: &str, rest: impl Iterator<Item = String>) -> String {
    format!("| {first} | {} |\n", rest.collect::<Vec<_>>().join(" | "))
}

fn show_time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1e-4 => format!("{} µs", three_figures(seconds * 1e6)),
        seconds => format!("{} ms", three_figures(seconds * 1e3)),
    }
}

fn show_ratio(ratio: f64) -> String {
    format!("{}×", three_figures(ratio))
}

fn three_figures(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_ends_with_the_mean_and_the_worst() {
        let options = Options::default();
        let mut race = Race::new(&options, "Title", &["ours", "a", "b"]).against_fastest();
        race.record("one", [1, 2, 3].map(Duration::from_millis).to_vec());
        race.record("two", [10, 900, 80].map(Duration::from_micros).to_vec());
        let expected = "| Case | ours | a | b | Speed-up over the fastest |
| --- | ---: | ---: | ---: | ---: |
| one | 1.00 ms | 2.00 ms | 3.00 ms | 2.00× |
| two | 10.0 µs | 0.90 ms | 80.0 µs | 8.00× |
| **Geometric mean** |  |  |  | **4.00×** |
| **Worst** |  |  |  | **2.00×** |
";
        assert_eq!(race.table(), expected);
    }

    #[test]
    #[should_panic(expected = "contestant 1 answered inf")]
    fn answers_must_agree() {
        fastest_in_turns("case", 1, &mut [&mut || 1.0, &mut || f64::INFINITY]);
    }
}
