//! Numbers that a problem file takes from the input, such as `K` or `rows + cols - 1`.

use crate::Case;

/// A sum of whole numbers and names of the input's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amount {
    /// As the file gives it.
    pub text: String,
    /// Each with its sign.
    terms: Vec<(i64, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Literal(i64),
    Own(usize),
    Rows,
    Cols,
    Cells,
    Side,
}

impl Amount {
    /// `names` are the problem's own numbers.
    pub fn parse(text: &str, names: &[String]) -> Option<Self> {
        let term = |word: &str| match word {
            "rows" => Some(Term::Rows),
            "cols" => Some(Term::Cols),
            "cells" => Some(Term::Cells),
            "size" => Some(Term::Side),
            _ => (word.parse().ok().map(Term::Literal))
                .or_else(|| names.iter().position(|name| name == word).map(Term::Own)),
        };
        let (mut sign, mut terms) = (1, Vec::new());
        for (index, piece) in text.split_inclusive(['+', '-']).enumerate() {
            let word = piece.trim_end_matches(['+', '-']).trim();
            if index > 0 || !word.is_empty() {
                terms.push((sign, term(word)?));
            }
            sign = if piece.ends_with('-') { -1 } else { 1 };
        }
        let is_whole = !terms.is_empty() && !text.ends_with(['+', '-']);
        is_whole.then(|| Self {
            text: text.to_owned(),
            terms,
        })
    }

    /// Its value in one case.
    pub fn of(&self, case: &Case) -> i64 {
        let value = |term| match term {
            Term::Literal(value) => value,
            Term::Own(index) => case.numbers[index],
            Term::Rows => case.rows as i64,
            Term::Cols => case.cols as i64,
            Term::Cells => (case.rows as i64).saturating_mul(case.cols as i64),
            Term::Side => case.rows.max(case.cols) as i64,
        };
        let terms = self.terms.iter();
        terms.fold(0, |sum: i64, &(sign, term)| {
            sum.saturating_add(value(term).saturating_mul(sign))
        })
    }
}
