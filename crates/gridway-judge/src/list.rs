//! Lists of records in an input: cells and shapes that paint the board, moves, and questions.

use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct List {
    pub name: String,
    pub kind: ListKind,
    /// The numbers of one record, in the input's order, with their names.
    pub fields: Vec<(&'static str, Field)>,
    /// Whether commas stand between them, rather than spaces.
    pub commas: bool,
    /// How many records the judge allows.
    pub count: RangeInclusive<usize>,
    /// Whether the judge promises that no two records are the same.
    pub distinct: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListKind {
    Cells,
    /// Each by two opposite corners.
    Rectangles,
    /// Each the cells within some steps of its centre, with the judge's range of that number.
    Diamonds(RangeInclusive<i64>),
    /// Offsets for a row of the move table.
    Moves,
    /// Each gives the goal, or both ends, of a trip of its own.
    Trips,
    /// One word that names keys which are held from the start, or else `none`.
    Keys {
        none: String,
    },
}

/// Where a [`Record`](crate::Record) keeps one of its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Row(usize),
    Col(usize),
    Number(usize),
}

impl List {
    /// Whether its records use this one of their two cells. A trip starts on 0 and ends on 1.
    pub fn has_cell(&self, index: usize) -> bool {
        let mut fields = self.fields.iter();
        fields.any(|&(_, field)| field == Field::Row(index))
    }

    /// A record as the problem file writes it, such as `row col`.
    pub fn record_name(&self) -> String {
        let names: Vec<&str> = self.fields.iter().map(|&(name, _)| name).collect();
        names.join(if self.commas { "," } else { " " })
    }
}
