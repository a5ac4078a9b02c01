//! The order and form of the parts of an input.

use serde::Deserialize;

use crate::{List, ListKind};

/// One case is the header's lines, then the grid, then the footer's lines.
#[derive(Clone, Debug)]
pub struct Layout {
    pub header: Vec<Vec<Slot>>,
    pub grid: GridForm,
    pub footer: Vec<Vec<Slot>>,
    pub cases: Cases,
    /// The names of the problem's own numbers, such as `K`.
    pub numbers: Vec<String>,
    pub lists: Vec<List>,
    /// What the input calls the first row and column.
    pub first_index: i64,
    /// The rows and the columns, where the input needs a size and the problem allows only one.
    pub fixed: [Option<usize>; 2],
    /// Whether a blank line follows each layer.
    pub spaced_layers: bool,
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
    Layers,
    /// The case's own number.
    Case,
    FromRow,
    FromCol,
    ToRow,
    ToCol,
    /// A cell as chess writes it, such as `b7`.
    FromSquare,
    ToSquare,
    /// An index into [`Layout::numbers`].
    Number(usize),
    /// How many records this one of [`Layout::lists`] has.
    Length(usize),
    /// Those records. It stands alone, for all their lines.
    Records(usize),
}

impl Slot {
    pub(crate) const NAMED: [(&str, Self); 11] = [
        ("rows", Self::Rows),
        ("cols", Self::Cols),
        ("size", Self::Size),
        ("layers", Self::Layers),
        ("case", Self::Case),
        ("from-square", Self::FromSquare),
        ("to-square", Self::ToSquare),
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
    /// A JSON array of arrays of one-character strings.
    Characters,
    /// The input has no grid: the board is bare but for what its lists paint.
    None,
}

impl GridForm {
    /// Whether a symbol is one character, rather than one whole number.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Characters)
    }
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

    /// Whether the header or the footer gives the start, and the goal.
    pub fn given_ends(&self) -> [bool; 2] {
        [
            self.has(Slot::FromRow) || self.has(Slot::FromSquare),
            self.has(Slot::ToRow) || self.has(Slot::ToSquare),
        ]
    }

    /// The list whose records are trips, if there is one.
    pub fn trips(&self) -> Option<usize> {
        let mut lists = self.lists.iter();
        lists.position(|list| list.kind == ListKind::Trips)
    }

    /// The number's name in the problem file.
    pub fn name(&self, slot: Slot) -> &str {
        match slot {
            Slot::Number(index) => &self.numbers[index],
            Slot::Length(list) | Slot::Records(list) => &self.lists[list].name,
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
        let line = |slots: &Vec<Slot>| match (&slots[..], self.line_name(slots)) {
            (&[Slot::Records(list)], name) => {
                let record = self.lists[list].record_name();
                match &self.lists[list].kind {
                    ListKind::Keys { none } => format!("a word of the {name}, or `{none}`"),
                    _ if self.bracketed => {
                        format!(
                            "a JSON array of the {name}, each `[{}]`",
                            record.replace(' ', ",")
                        )
                    }
                    _ => format!("a line `{record}` for each of the {name}"),
                }
            }
            ([_, _, ..], names) if self.bracketed => format!("`[{}]`", names.replace(' ', ",")),
            (_, names) => format!("`{names}`"),
        };
        let grid = match self.grid {
            GridForm::Text => Some("a line for each row"),
            GridForm::Spaced => Some("a line of spaced numbers for each row"),
            GridForm::Matrix | GridForm::Characters => Some("a JSON array of rows"),
            GridForm::None => None,
        };
        let of_layers = if self.has(Slot::Layers) {
            " of each layer"
        } else {
            ""
        };
        let grid = grid.map(|grid| format!("{grid}{of_layers}"));
        let parts = self.header.iter().map(line).chain(grid);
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
