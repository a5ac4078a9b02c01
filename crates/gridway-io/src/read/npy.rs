//! Reads NumPy's `.npy` files: a Python dictionary that describes an array, then its elements.

use super::Hints;
use super::limits::{MAX_PIXELS, check_size};
use super::lines::Line;
use super::text;
use crate::map::{Cells, Legend, Table};
use crate::{Error, Format, Map, Result};

const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn detect(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(super) fn read(bytes: &[u8], hints: &Hints) -> Result<Map> {
    let array = Array::parse(bytes)?;
    let (rows, cols) = (array.rows, array.cols);
    let mut map = match (array.kind, array.size) {
        (b'b' | b'u' | b'i', 1) => {
            let symbols = (0..=255)
                .map(|code| array.number(code).to_string())
                .collect();
            let codes = array.elements().map(|bits| bits as u8).collect();
            Map::from_codes(Format::Npy, rows, cols, codes, symbols)
        }
        (b'u' | b'i' | b'f', 2 | 4 | 8) => {
            let mut table = Table::default();
            table
                .numbers
                .extend(array.elements().map(|bits| array.number(bits)));
            Map::new(Format::Npy, rows, cols, Cells::Table(table))
        }
        _ => array.characters()?,
    };
    map.legend = Legend::guess(&map, hints)?;
    Ok(map)
}

struct Array<'a> {
    rows: usize,
    cols: usize,
    /// NumPy's letter for the kind of element.
    kind: u8,
    /// The bytes of an element.
    size: usize,
    is_big_endian: bool,
    is_by_column: bool,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (header, data) = split_header(bytes).ok_or_else(damaged)?;
        let descr = entry(header, "descr")?
            .split(['\'', '"'])
            .nth(1)
            .unwrap_or("");
        let (order, kind, size) = match *descr.as_bytes() {
            _ if entry(header, "descr")?.starts_with('[') => return Err(unsupported("records")),
            [order, kind @ (b'b' | b'S'), b'1'] => (order, kind, 1),
            [order, b'U', b'1'] => (order, b'U', 4),
            [order, kind @ (b'u' | b'i'), b'1'] => (order, kind, 1),
            [
                order,
                kind @ (b'u' | b'i' | b'f'),
                size @ (b'2' | b'4' | b'8'),
            ] => (order, kind, usize::from(size - b'0')),
            _ => return Err(unsupported(&format!("{descr:?}"))),
        };
        let (rows, cols) = shape(entry(header, "shape")?)?;
        check_size(rows, cols, MAX_PIXELS)?;
        if data.len() != rows * cols * size {
            return Err(Error::input(format!(
                "a {rows}x{cols} array of {descr:?} takes {} bytes, but the file has {}",
                rows * cols * size,
                data.len()
            )));
        }
        Ok(Self {
            rows,
            cols,
            kind,
            size,
            is_big_endian: order == b'>',
            is_by_column: entry(header, "fortran_order")?.starts_with("True"),
            data,
        })
    }

    /// The bits of each element, row by row.
    fn elements(&self) -> impl Iterator<Item = u64> {
        let (down, across) = match self.is_by_column {
            true => (1, self.rows),
            false => (self.cols, 1),
        };
        let row = move |row| (0..self.cols).map(move |col| row * down + col * across);
        (0..self.rows).flat_map(row).map(|index| {
            let bytes = self.data[index * self.size..][..self.size].iter();
            let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            match self.is_big_endian {
                true => bytes.fold(0, append),
                false => bytes.rev().fold(0, append),
            }
        })
    }

    fn number(&self, bits: u64) -> f64 {
        let spare = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'b', _) => f64::from(bits != 0),
            (b'i', _) => ((bits << spare).cast_signed() >> spare) as f64,
            (b'f', 2) => half_float(bits as u16),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) => f64::from_bits(bits),
            _ => bits as f64,
        }
    }

    /// An array of single characters is a text map.
    fn characters(&self) -> Result<Map> {
        let mut characters = self.elements().map(|bits| match bits {
            0 => ' ',
            _ => char::from_u32(bits as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        });
        let row = |_| characters.by_ref().take(self.cols).collect();
        let rows: Vec<String> = (0..self.rows).map(row).collect();
        let lines = rows
            .iter()
            .zip(1..)
            .map(|(text, number)| Line { number, text });
        text::exact(&lines.collect::<Vec<_>>(), Format::Text)
    }
}

/// Version 1 gives the header's length in two bytes, and later ones in four.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// The header from the value of `key` on.
fn entry<'a>(header: &'a str, key: &str) -> Result<&'a str> {
    let value = header
        .split_once(key)
        .and_then(|(_, rest)| rest.split_once(':'));
    Ok(value.ok_or_else(damaged)?.1.trim_start())
}

/// The two sides, leaving out any further ones of length 1.
fn shape(entry: &str) -> Result<(usize, usize)> {
    let inside = entry
        .strip_prefix('(')
        .and_then(|rest| rest.split_once(')'));
    let inside = inside.ok_or_else(damaged)?.0;
    let sides = inside
        .split(',')
        .map(|side| side.trim().trim_end_matches('L'));
    let sides = sides.filter(|side| !side.is_empty()).map(str::parse::<u64>);
    let sides: Vec<u64> = sides.collect::<Result<_, _>>().map_err(|_| damaged())?;
    let fit = |side: u64| usize::try_from(side).unwrap_or(usize::MAX);
    match sides[..] {
        [rows, cols] | [rows, cols, 1] | [1, rows, cols] => Ok((fit(rows), fit(cols))),
        _ => Err(Error::input(format!(
            "the array's shape is {sides:?}, but a map has two dimensions"
        ))),
    }
}

fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction / f64::from(1 << 24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 {
        -magnitude
    } else {
        magnitude
    }
}

fn damaged() -> Error {
    Error::input("this is not a whole .npy file: its header cannot be read")
}

fn unsupported(elements: &str) -> Error {
    Error::input(format!(
        "the array holds {elements}; save booleans, integers, floats or single characters"
    ))
}
