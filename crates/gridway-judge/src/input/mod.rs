//! Reads a judge's input as it streams by, one case at a time.

mod board;
mod codes;
mod grid;
mod numbers;
mod records;
mod source;

use std::io::Read;

use gridway::Mask;
use gridway_io::{Layer, Result, counted};

use self::codes::Codes;
use self::grid::GridReader;
use self::numbers::Numbers;
pub use self::records::MAX_RECORDS;
use self::records::Written;
pub use self::source::MAX_LINE_BYTES;
use self::source::Source;
pub(crate) use self::source::{Position, quote};
use crate::{Case, Cases, GridForm, Problem, SeriesLength, Slot, Symbol};

/// One case as it was read.
pub(crate) struct Parsed {
    /// Its `cells` are empty unless they were asked for.
    pub case: Case,
    /// The cells that hold no wall's symbol. None if the input has no grid.
    pub floor: Option<Mask>,
    /// The cells of each marker that is there, and of each other symbol that the rules look for.
    pub layers: Vec<(Symbol, Layer)>,
    /// The line on which it starts.
    pub line: usize,
    /// Its number in the output: the one that the input gives it, or else its place, from 1.
    pub number: i64,
}

pub(crate) struct Reader<'a> {
    problem: &'a Problem,
    source: Source<'a>,
    codes: Codes,
    keep_cells: bool,
    /// How many cases are still to come, where that is known.
    remaining: Option<u64>,
    /// The number of rows in the last case.
    rows: usize,
    cases_read: i64,
}

impl Problem {
    /// Reads every case of an input. They need not keep the judge's limits and promises.
    pub fn parse(&self, mut input: impl Read) -> Result<Vec<Case>> {
        let mut reader = Reader::new(self, &mut input, true)?;
        let mut cases = Vec::new();
        while let Some(parsed) = reader.next_case()? {
            cases.push(parsed.case);
        }
        Ok(cases)
    }
}

impl<'a> Reader<'a> {
    pub fn new(problem: &'a Problem, input: &'a mut dyn Read, keep_cells: bool) -> Result<Self> {
        let mut source = Source::new(input)?;
        if source.peek()?.is_none() {
            let message = format!("the input is empty: expected {}", problem.layout.in_words());
            return Err(Position::START.error(message));
        }
        let remaining = match problem.layout.cases {
            Cases::One => Some(1),
            Cases::Counted => Some(case_count(&mut source)?),
            Cases::UntilZeros | Cases::UntilEnd => None,
        };
        Ok(Self {
            problem,
            source,
            codes: Codes::new(&problem.legend),
            keep_cells,
            remaining,
            rows: 0,
            cases_read: 0,
        })
    }

    /// The next case. The last one is given only if nothing follows that should not.
    pub fn next_case(&mut self) -> Result<Option<Parsed>> {
        let layout = &self.problem.layout;
        let at_end = self.source.peek()?.is_none();
        let start = self.source.position();
        if self.remaining == Some(0) || (at_end && layout.cases == Cases::UntilEnd) {
            return self.expect_end().map(|()| None);
        }
        if at_end && layout.cases == Cases::UntilZeros {
            let zeros = layout.closing_line();
            let message = format!("expected another case or the closing line `{zeros}`");
            return Err(start.error(format!("{message}, but the input ends")));
        }
        let mut numbers = Numbers::default();
        let mut lists = vec![Written::new(); layout.lists.len()];
        for (index, slots) in layout.header.iter().enumerate() {
            self.read_line(slots, &mut numbers, &mut lists)?;
            if index == 0 && layout.cases == Cases::UntilZeros && numbers.are_all_zero() {
                self.remaining = Some(0);
                return self.next_case();
            }
        }
        self.cases_read += 1;
        let parsed = self.read_rest(numbers, lists, start.line)?;
        self.remaining = self.remaining.map(|count| count - 1);
        if self.remaining == Some(0) {
            self.expect_end()?;
        }
        Ok(Some(parsed))
    }

    /// Reads a line of numbers, or all the records of a list.
    fn read_line(
        &mut self,
        slots: &[Slot],
        numbers: &mut Numbers,
        lists: &mut [Written],
    ) -> Result<()> {
        let [Slot::Records(list)] = *slots else {
            return numbers.read_line(&mut self.source, &self.problem.layout, slots);
        };
        let length = numbers.get(Slot::Length(list));
        lists[list] = records::read(self.problem, list, length, &mut self.source)?;
        Ok(())
    }

    /// Reads the grid and the footer.
    fn read_rest(
        &mut self,
        mut numbers: Numbers,
        mut lists: Vec<Written>,
        line: usize,
    ) -> Result<Parsed> {
        let (problem, layout) = (self.problem, &self.problem.layout);
        let (size, own) = (numbers.size(layout)?, numbers.own(layout));
        self.check_series(&numbers)?;
        let mut case = Case {
            rows: size.rows.unwrap_or(1),
            cols: size.cols.unwrap_or(1),
            ..Case::default()
        };
        let (mut floor, mut layers) = (None, Vec::new());
        if layout.grid != GridForm::None {
            let grid = GridReader::new(problem, &self.codes, &own, size, self.keep_cells);
            let (board, values) = grid.read(&mut self.source)?;
            self.rows = board.floor.rows();
            (case.rows, case.cols) = (self.rows / size.layers, board.floor.cols());
            (case.cells, case.values) = (board.cells, values);
            (floor, layers) = (Some(board.floor), board.layers);
        }
        for slots in &layout.footer {
            self.read_line(slots, &mut numbers, &mut lists)?;
        }
        let sides = [case.rows, case.cols];
        case.numbers = numbers.own(layout);
        case.from = numbers.cell(layout, [Slot::FromRow, Slot::FromCol], sides)?;
        case.to = numbers.cell(layout, [Slot::ToRow, Slot::ToCol], sides)?;
        for (list, written) in layout.lists.iter().zip(&lists) {
            case.lists
                .push(records::place(layout, list, written, sides)?);
        }
        let given = numbers.get(Slot::Case);
        Ok(Parsed {
            case,
            floor,
            layers,
            line,
            number: given.map_or(self.cases_read, |(number, _)| number),
        })
    }

    /// Fails if the header asks for more symbols than a series has.
    fn check_series(&self, numbers: &Numbers) -> Result<()> {
        for series in &self.problem.legend.series {
            let most = series.symbols.len();
            if let SeriesLength::Number(index) = series.length
                && let Some((value, position)) = numbers.get(Slot::Number(index))
                && !(0..=most as i64).contains(&value)
            {
                let name = &self.problem.layout.numbers[index];
                let message = format!("expected `{name}` to be 0 to {most}, but found {value}");
                return Err(position.error(message));
            }
        }
        Ok(())
    }

    fn expect_end(&mut self) -> Result<()> {
        let Some(line) = self.source.line()? else {
            return Ok(());
        };
        let layout = &self.problem.layout;
        let after = match layout.cases {
            Cases::One if layout.footer.is_empty() && self.rows > 0 => counted(self.rows, "row"),
            Cases::UntilZeros => format!("the closing line `{}`", layout.closing_line()),
            _ => "the last case".to_owned(),
        };
        let found = quote(line.text);
        let message = format!("expected the input to end after {after}, but found {found}");
        Err(line.start.error(message))
    }
}

fn case_count(source: &mut Source) -> Result<u64> {
    let start = source.position();
    let text = source.line()?.map_or(&[][..], |line| line.text);
    let count = numbers::parse(text).and_then(|count| u64::try_from(count).ok());
    count.ok_or_else(|| {
        let found = quote(text);
        start.error(format!("expected the number of cases, but found {found}"))
    })
}
