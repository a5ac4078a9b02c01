//! A problem in words, as `gridway problems ID` shows it.

use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

use crate::{Cases, Count, Entry, Problem, Promises, SeriesLength, Symbol};

/// The width of the column of labels.
const INDENT: usize = 11;

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}\n", self.id, self.title)?;
        if !self.description.is_empty() {
            writeln!(f, "{}\n", self.description)?;
        }
        let function = self.function.iter().map(|function| {
            let names: Vec<&str> = function
                .arguments
                .iter()
                .map(|argument| &*argument.name)
                .collect();
            let class = function
                .class
                .as_ref()
                .map_or(String::new(), |class| format!("{class}."));
            format!("{class}{}({})", function.name, names.join(", "))
        });
        section(f, "Source", &self.source)?;
        section(f, "Aliases", &self.aliases.join(", "))?;
        section(f, "Function", &function.collect::<String>())?;
        section(f, "Input", &self.layout.in_words())?;
        section(f, "Legend", &self.legend_in_words().join("\n"))?;
        section(f, "Rules", &self.rules_in_words())?;
        section(f, "Limits", &self.limits_in_words().join(", "))?;
        section(
            f,
            "Promises",
            &self.promises_in_words(&self.promises).join("\n"),
        )?;
        section(
            f,
            "Assumed",
            &self.promises_in_words(&self.assumptions).join("\n"),
        )?;
        self.sample.as_ref().map_or(Ok(()), |sample| {
            let (input, output) = (sample.input.trim_end(), sample.output.trim_end());
            writeln!(f, "\nSample input\n{input}\n\nSample output\n{output}")
        })
    }
}

fn section(f: &mut Formatter<'_>, mut label: &str, text: &str) -> fmt::Result {
    text.lines()
        .try_for_each(|line| writeln!(f, "{:INDENT$}{line}", std::mem::take(&mut label)))
}

fn span<T: Display>(range: &RangeInclusive<T>) -> String {
    format!("{} to {}", range.start(), range.end())
}

impl Problem {
    /// A line for each run of symbols that mean the same.
    fn legend_in_words(&self) -> Vec<String> {
        let entries: Vec<(Symbol, &Entry)> = self.legend.iter().collect();
        let runs = entries.chunk_by(|(_, a), (_, b)| (&a.means, a.count) == (&b.means, b.count));
        runs.map(|run| {
            let texts: Vec<&str> = run.iter().map(|(_, entry)| &*entry.text).collect();
            let (symbol, entry) = run[0];
            format!(
                "{}  {}{}",
                texts.join(" "),
                entry.means,
                self.count_in_words(symbol)
            )
        })
        .collect()
    }

    fn count_in_words(&self, symbol: Symbol) -> String {
        let series = self
            .legend
            .series
            .iter()
            .find(|series| series.symbols.contains(&symbol));
        match (
            self.legend[symbol].count,
            series.map(|series| &series.length),
        ) {
            (Count::ANY, _) => String::new(),
            (Count::Between { min, max }, _) if min == max => format!(" (exactly {min})"),
            (
                Count::Between {
                    min,
                    max: usize::MAX,
                },
                _,
            ) => format!(" (at least {min})"),
            (Count::Between { min, max }, _) => format!(" ({min} to {max})"),
            (_, Some(SeriesLength::Between(range))) => {
                format!(" (the first {}, once each)", span(range))
            }
            (_, Some(&SeriesLength::Number(index))) => {
                format!(" (the first {}, once each)", self.layout.numbers[index])
            }
            (_, None) => " (once each, with its partner)".into(),
        }
    }

    fn rules_in_words(&self) -> String {
        let rules = self
            .rules
            .written
            .iter()
            .map(|(name, value)| format!("{name} {value}"));
        rules.collect::<Vec<_>>().join(", ")
    }

    fn limits_in_words(&self) -> Vec<String> {
        let limits = &self.limits;
        let mut words = match self.layout.square {
            true => vec![format!("size {}", span(&limits.rows))],
            false => vec![
                format!("rows {}", span(&limits.rows)),
                format!("cols {}", span(&limits.cols)),
            ],
        };
        let numbers = self.layout.numbers.iter().zip(&limits.numbers);
        words.extend(numbers.map(|(name, range)| format!("{name} {}", span(range))));
        if self.layout.cases != Cases::One {
            words.push(format!("{} cases", limits.cases));
        }
        words.push(format!("{} s", limits.time.as_secs_f64()));
        words.push(format!("{} MB", limits.megabytes));
        words
    }

    fn promises_in_words(&self, promises: &Promises) -> Vec<String> {
        let name = |symbol| self.legend.name(symbol);
        let sentences = [
            promises.solvable.then(|| "there is a route".into()),
            promises
                .distinct_ends
                .then(|| "the start is not the goal".into()),
            promises
                .ends
                .map(|symbol| format!("the ends are {}", name(symbol))),
            promises
                .border
                .map(|symbol| format!("the border is all {}", name(symbol))),
            promises
                .not_all
                .map(|symbol| format!("not every cell is {}", name(symbol))),
        ];
        sentences.into_iter().flatten().collect()
    }
}
