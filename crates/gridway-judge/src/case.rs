//! A case in a form that is easy to build and edit, and its way back to text.

use gridway::Cell;

use crate::{Cases, GridForm, Problem, Slot, Symbol};

/// One grid and the numbers that come with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub rows: usize,
    pub cols: usize,
    /// Row by row.
    pub cells: Vec<Symbol>,
    /// A value for each of [`Layout::numbers`](crate::Layout::numbers).
    pub numbers: Vec<i64>,
    /// The start, counted from 0, if the input gives it as numbers.
    pub from: Option<Cell>,
    /// The goal, likewise.
    pub to: Option<Cell>,
}

impl Problem {
    /// The cases as the judge would write them, with LF line ends. They need not be legal.
    pub fn write(&self, cases: &[Case]) -> String {
        let mut text = String::new();
        if self.layout.cases == Cases::Counted {
            text += &format!("{}\n", cases.len());
        }
        for case in cases {
            self.write_numbers(&self.layout.header, case, &mut text);
            self.write_grid(case, &mut text);
            self.write_numbers(&self.layout.footer, case, &mut text);
        }
        if self.layout.cases == Cases::UntilZeros {
            text += &self.layout.closing_line();
            text.push('\n');
        }
        text
    }

    fn write_numbers(&self, lines: &[Vec<Slot>], case: &Case, text: &mut String) {
        for line in lines {
            let values = line.iter().map(|&slot| self.slot_text(slot, case));
            let values: Vec<String> = values.collect();
            if self.layout.bracketed && values.len() > 1 {
                *text += &format!("[{}]\n", values.join(","));
            } else {
                *text += &format!("{}\n", values.join(" "));
            }
        }
    }

    fn slot_text(&self, slot: Slot, case: &Case) -> String {
        let index = |value: Option<usize>| value.unwrap_or(0) + self.layout.first_index;
        let value = match slot {
            Slot::Rows | Slot::Size => case.rows,
            Slot::Cols => case.cols,
            Slot::FromRow => index(case.from.map(|cell| cell.row)),
            Slot::FromCol => index(case.from.map(|cell| cell.col)),
            Slot::ToRow => index(case.to.map(|cell| cell.row)),
            Slot::ToCol => index(case.to.map(|cell| cell.col)),
            Slot::Number(number) => return case.numbers[number].to_string(),
        };
        value.to_string()
    }

    fn write_grid(&self, case: &Case, text: &mut String) {
        let (open, between_cells, between_rows, close) = match self.layout.grid {
            GridForm::Text => ("", None, "\n", "\n"),
            GridForm::Spaced => ("", Some(' '), "\n", "\n"),
            GridForm::Matrix => ("[[", Some(','), "],[", "]]\n"),
        };
        for (index, row) in case.cells.chunks(case.cols.max(1)).enumerate() {
            text.push_str(if index == 0 { open } else { between_rows });
            for (col, &symbol) in row.iter().enumerate() {
                text.extend(between_cells.filter(|_| col > 0));
                // Symbols are ASCII and mostly one byte, where a push beats a copy.
                text.extend(self.legend[symbol].text.bytes().map(char::from));
            }
        }
        text.push_str(close);
    }
}
