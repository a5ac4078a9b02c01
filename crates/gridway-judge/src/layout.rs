//! The order and form of the parts of an input.

use serde::Deserialize;

/// One case is the header's lines, then the grid, then the footer's lines.
#[derive(Clone, Debug)]
pub struct Layout {
    pub header: Vec<Vec<Slot>>,
    pub grid: GridForm,
    pub footer: Vec<Vec<Slot>>,
    pub cases: Cases,
    /// The names of the problem's own numbers, such as `K`.
    pub numbers: Vec<String>,
    /// What the input calls the first row and column: 0 or 1.
    pub first_index: usize,
    /// Whether the grid has as many rows as columns.
    pub square: bool,
    /// Whether a line of several numbers is a JSON array, as a function's arguments are.
    pub bracketed: bool,
}

/// What one number of a header or footer line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Rows,
    Cols,
    /// Both sides of a square grid.
    Size,
    FromRow,
    FromCol,
    ToRow,
    ToCol,
    /// An index into [`Layout::numbers`].
    Number(usize),
}

impl Slot {
    pub(crate) const NAMED: [(&str, Self); 7] = [
        ("rows", Self::Rows),
        ("cols", Self::Cols),
        ("size", Self::Size),
        ("from-row", Self::FromRow),
        ("from-col", Self::FromCol),
        ("to-row", Self::ToRow),
        ("to-col", Self::ToCol),
    ];
}

/// How the cells are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GridForm {
    /// A line for each row and a character for each cell.
    Text,
    /// A line for each row, of whole numbers between spaces.
    Spaced,
    /// A JSON array of arrays of whole numbers.
    Matrix,
}

/// How many cases an input holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    #[default]
    One,
    /// The first line gives their number.
    Counted,
    /// They go on until a first header line of zeros.
    UntilZeros,
    /// They go on to the end of the input.
    UntilEnd,
}

impl Layout {
    /// Whether the header or the footer holds this number.
    pub fn has(&self, slot: Slot) -> bool {
        let mut lines = self.header.iter().chain(&self.footer);
        lines.any(|line| line.contains(&slot))
    }

    /// The number's name in the problem file.
    pub fn name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Number(index) => &self.numbers[index],
            _ => {
                let named = Slot::NAMED.iter().find(|(_, named)| *named == slot);
                named.map_or("", |(name, _)| name)
            }
        }
    }

    /// A line as the problem file writes it, such as `rows cols K`.
    pub fn line_name(&self, line: &[Slot]) -> String {
        let names: Vec<&str> = line.iter().map(|&slot| self.name(slot)).collect();
        names.join(" ")
    }

    /// The order of the two sides in the header, in words.
    pub(crate) fn sides(&self) -> &'static str {
        let mut slots = self.header.iter().flatten();
        match slots.find(|slot| matches!(slot, Slot::Rows | Slot::Cols)) {
            Some(Slot::Cols) => "the columns first, then the rows",
            _ => "the rows first, then the columns",
        }
    }

    /// The line that ends an input of [`Cases::UntilZeros`].
    pub(crate) fn closing_line(&self) -> String {
        vec!["0"; self.header.first().map_or(0, Vec::len)].join(" ")
    }

    /// The whole layout as part of a sentence.
    pub fn in_words(&self) -> String {
        let line = |slots: &Vec<Slot>| match self.line_name(slots) {
            names if self.bracketed && slots.len() > 1 => {
                format!("`[{}]`", names.replace(' ', ","))
            }
            names => format!("`{names}`"),
        };
        let grid = match self.grid {
            GridForm::Text => "a line for each row",
            GridForm::Spaced => "a line of spaced numbers for each row",
            GridForm::Matrix => "a JSON array of rows",
        };
        let parts = self.header.iter().map(line).chain([grid.to_owned()]);
        let parts: Vec<String> = parts.chain(self.footer.iter().map(line)).collect();
        let case = parts.join(", then ");
        match self.cases {
            Cases::One => case,
            Cases::Counted => format!("the number of cases, and for each case {case}"),
            Cases::UntilZeros => {
                format!("cases up to a line `{}`, each {case}", self.closing_line())
            }
            Cases::UntilEnd => format!("cases to the end of the input, each {case}"),
        }
    }
}
