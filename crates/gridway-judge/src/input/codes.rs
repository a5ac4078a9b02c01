//! One byte for each symbol, so that a row of any layout can be packed as text is.
//!
//! A character is its own code, and so is a one-digit number. `-1` to `-9` are their digit with
//! the top bit set. Longer numbers take the codes that are left. No code is 0.

use std::ops::RangeInclusive;

use super::source::Span;
use crate::{Legend, Symbol};

const MINUS: u8 = 0x80;

pub struct Codes {
    /// By symbol.
    codes: Vec<u8>,
    /// By code.
    symbols: [Option<Symbol>; 256],
    /// Each symbol's text with its code, sorted.
    by_text: Vec<(Vec<u8>, u8)>,
    /// Each symbol's numbers with its code, if the legend has a wide range.
    by_value: Vec<(RangeInclusive<i64>, u8)>,
}

impl Codes {
    pub fn new(legend: &Legend) -> Self {
        let mut spare = (1..=u8::MAX).filter(|code| !(code & !MINUS).is_ascii_digit());
        let mut table = Self {
            codes: Vec::new(),
            symbols: [None; 256],
            by_text: Vec::new(),
            by_value: Vec::new(),
        };
        for (symbol, entry) in legend.iter() {
            let code = match *entry.text.as_bytes() {
                [character] => character,
                [b'-', digit] => digit | MINUS,
                _ => spare
                    .next()
                    .expect("a legend has fewer symbols than spare codes"),
            };
            if legend.is_wide() {
                let numbers = entry.numbers.clone();
                table
                    .by_value
                    .extend(numbers.map(|numbers| (numbers, code)));
            }
            table.codes.push(code);
            table.symbols[usize::from(code)] = Some(symbol);
            table.by_text.push((entry.text.clone().into_bytes(), code));
        }
        table.by_text.sort_unstable();
        table
    }

    pub fn code(&self, symbol: Symbol) -> u8 {
        self.codes[usize::from(symbol)]
    }

    pub fn symbol(&self, code: u8) -> Option<Symbol> {
        self.symbols[usize::from(code)]
    }

    /// Fills `row` with the codes of the numbers in `span`. An unknown word gets a code that no
    /// symbol has. If the legend has a wide range, the numbers are added to `values`.
    pub fn read_numbers(&self, span: Span, json: bool, row: &mut Vec<u8>, values: &mut Vec<i64>) {
        if !self.by_value.is_empty() {
            row.clear();
            return row.extend(span.words(json).map(|word| {
                let value = whole_number(word);
                values.push(value.unwrap_or(0));
                let mut ranges = self.by_value.iter();
                let found = value.and_then(|value| ranges.find(|(all, _)| all.contains(&value)));
                found.map_or(0, |&(_, code)| code)
            }));
        }
        if read_digits(span.text, if json { b',' } else { b' ' }, row) {
            return;
        }
        row.clear();
        row.extend(span.words(json).map(|word| {
            let found = self
                .by_text
                .binary_search_by(|(text, _)| text[..].cmp(word));
            found.map_or(0, |index| self.by_text[index].1)
        }));
    }
}

/// A number of up to 18 digits, which cannot overflow.
fn whole_number(word: &[u8]) -> Option<i64> {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let mut value = (1..=18).contains(&digits.len()).then_some(0)?;
    for digit in digits {
        value = 10 * value + i64::from(digit.is_ascii_digit().then(|| digit - b'0')?);
    }
    Some(if digits.len() < word.len() {
        -value
    } else {
        value
    })
}

/// The fast way, for a row of one-digit numbers with or without a minus. False for any other row.
///
/// The first loop has no branch and no carried state, so it compiles to vector code. It leaves a
/// code on each digit and 0 elsewhere. The second closes the gaps, again with no branch.
fn read_digits(text: &[u8], separator: u8, row: &mut Vec<u8>) -> bool {
    let (Some(&first), Some(last)) = (text.first(), text.last()) else {
        return false;
    };
    row.resize(text.len(), 0);
    let (code, mut plain) = classify(b' ', first, separator);
    row[0] = code;
    for ((code, &before), &byte) in row[1..].iter_mut().zip(text).zip(&text[1..]) {
        let (found, fits) = classify(before, byte, separator);
        *code = found;
        plain &= fits;
    }
    let codes = &mut row[..];
    let mut count = 0;
    for index in 0..codes.len() {
        let code = codes[index];
        codes[count] = code;
        count += usize::from(code != 0);
    }
    row.truncate(count);
    plain && last.is_ascii_digit()
}

/// The code that `byte` completes, or 0, and whether it may follow `before`.
#[inline(always)]
fn classify(before: u8, byte: u8, separator: u8) -> (u8, bool) {
    let digit = byte.is_ascii_digit();
    let gap = (byte == b' ') | (byte == separator);
    let (after_digit, after_minus) = (before.is_ascii_digit(), before == b'-');
    let fits = (digit & !after_digit)
        | (gap & !after_minus)
        | ((byte == b'-') & !after_digit & !after_minus);
    let code = byte | (u8::from(after_minus) * MINUS);
    (code * u8::from(digit), fits)
}
