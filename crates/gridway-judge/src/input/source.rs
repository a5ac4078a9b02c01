//! Hands out an input's lines from 64 KB reads, and knows where each one stands.

use std::io::{ErrorKind, Read};

use gridway_io::{Error, Result};

/// The most bytes in one line, or in an input that holds a JSON array.
pub const MAX_LINE_BYTES: usize = 256 << 20;

/// Small enough to stay in the cache, and to cost few page faults.
const READ_BYTES: usize = 64 << 10;

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position after `text`, which starts here.
    pub fn after(self, text: &[u8]) -> Self {
        let (line, column, tail) = match memchr::memrchr(b'\n', text) {
            Some(last) => {
                let ends = memchr::memchr_iter(b'\n', text).count();
                (self.line + ends, 1, &text[last + 1..])
            }
            None => (self.line, self.column, text),
        };
        let characters = tail.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        Self {
            line,
            column: column + characters,
        }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.line, self.column)
    }

    /// Names this position in `error`.
    pub fn blame(self, error: impl Into<Error>) -> Error {
        error.into().at(self.line, self.column)
    }
}

/// A piece of the input.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a [u8],
    pub start: Position,
}

impl<'a> Span<'a> {
    pub fn position(&self, offset: usize) -> Position {
        self.start.after(&self.text[..offset.min(self.text.len())])
    }

    pub fn end(&self) -> Position {
        self.start.after(self.text)
    }

    /// Where `part`, which is a slice of this span's text, starts in it.
    pub fn offset_of(&self, part: &[u8]) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// The words between white space and, in JSON, commas.
    pub fn words(&self, json: bool) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.text
            .split(move |&byte| byte.is_ascii_whitespace() || (json && byte == b','))
            .filter(|word| !word.is_empty())
    }
}

/// A piece of the input as a message quotes it: short, and with nothing invisible.
pub fn quote(text: &[u8]) -> String {
    const MOST_SHOWN: usize = 24;
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * (MOST_SHOWN + 1))]);
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == MOST_SHOWN => return format!("`{shown}…`"),
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    format!("`{shown}`")
}

/// An input that is being read.
pub struct Source<'a> {
    reader: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    exhausted: bool,
    position: Position,
}

impl<'a> Source<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Result<Self> {
        let mut source = Self {
            reader,
            buffer: vec![0; READ_BYTES],
            start: 0,
            end: 0,
            exhausted: false,
            position: Position::START,
        };
        while source.end < 3 && source.refill()? {}
        match source.unread() {
            [0xEF, 0xBB, 0xBF, ..] => source.start = 3,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => source.decode_utf16()?,
            _ => {}
        }
        Ok(source)
    }

    /// Where the next byte stands.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Skips white space, blank lines included, and shows the byte after it.
    pub fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            let blank = self.unread().len() - self.unread().trim_ascii_start().len();
            if blank > 0 {
                self.advance(blank);
            }
            if let Some(&byte) = self.unread().first() {
                return Ok(Some(byte));
            }
            if !self.refill()? {
                return Ok(None);
            }
        }
    }

    /// The next line that is not blank, without the white space around it.
    pub fn line(&mut self) -> Result<Option<Span<'_>>> {
        if self.peek()?.is_none() {
            return Ok(None);
        }
        let mut searched = 0;
        let length = loop {
            if let Some(found) = memchr::memchr2(b'\n', b'\r', &self.unread()[searched..]) {
                break searched + found + 1;
            }
            searched = self.unread().len();
            if !self.refill()? {
                break searched;
            }
        };
        let (offset, start) = (self.start, self.position);
        self.start += length;
        // After a carriage return, the line is counted when its line feed is skipped.
        self.position = match self.buffer[self.start - 1] {
            b'\n' => Position {
                line: start.line + 1,
                column: 1,
            },
            _ => Position {
                column: start.column + length,
                ..start
            },
        };
        let text = self.buffer[offset..self.start].trim_ascii_end();
        Ok(Some(Span { text, start }))
    }

    /// All that is unread. It stays unread until [`Self::advance`].
    pub fn rest(&mut self) -> Result<Span<'_>> {
        while self.refill()? {}
        Ok(Span {
            text: self.unread(),
            start: self.position,
        })
    }

    pub fn advance(&mut self, bytes: usize) {
        self.position = self.position.after(&self.unread()[..bytes]);
        self.start += bytes;
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads more, keeping what is unread. False at the end of the input.
    fn refill(&mut self) -> Result<bool> {
        if self.exhausted {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end >= MAX_LINE_BYTES {
            let megabytes = MAX_LINE_BYTES >> 20;
            let message = format!("a line or a JSON array may take at most {megabytes} MB");
            return Err(self.position.blame(Error::limit(message)));
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                other => {
                    break other.map_err(|error| Error::input(format!("cannot read: {error}")))?;
                }
            }
        };
        self.end += count;
        self.exhausted = count == 0;
        Ok(count > 0)
    }

    /// Windows PowerShell's `>` writes UTF-16 with a byte-order mark.
    fn decode_utf16(&mut self) -> Result<()> {
        let text = gridway_io::read::decode(self.rest()?.text, None);
        self.buffer = text.into_owned().into_bytes();
        (self.start, self.end) = (0, self.buffer.len());
        Ok(())
    }
}
