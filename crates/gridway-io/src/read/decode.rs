//! Turns a text file's bytes into a string.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

/// The first bytes of files that people take for maps, and what to do with each.
const FOREIGN: [(&[u8], &str); 8] = [
    (
        b"PK\x03\x04",
        "a zip archive, such as .xlsx or .npz; save it as .csv or .npy",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an Office document; save it as .csv or plain text",
    ),
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"%PDF-", "a PDF; save the maze as PNG"),
    (b"GIF8", "a GIF; save it as PNG"),
    (b"RIFF", "a WebP or other RIFF file; save it as PNG"),
    (b"<svg", "an SVG drawing; save it as PNG"),
    (b"{\\rtf", "rich text; save it as plain text"),
];

/// Decodes UTF-8, UTF-16 or, failing those, CP949, and tidies the text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Error::input(format!("this is {advice}")));
    }
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let text = match marked.or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| EUC_KR.decode(error.as_bytes()).0.into_owned()),
    };
    tidy(text)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark. This keeps the tables of other encodings out
/// of programs that need no more.
pub fn decode_unicode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// Drops byte-order marks and zero-width spaces, and makes no-break spaces plain ones.
pub(super) fn tidy(mut text: String) -> Result<String> {
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(Error::input(
            "this is not text, nor a PNG, JPEG, PBM, PGM or NumPy file",
        ));
    }
    if !text.is_ascii() {
        text = text.replace('\u{a0}', " ");
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(text)
}

/// In UTF-16 the zero half of each ASCII character gives the byte order away.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes.as_chunks::<2>().0.iter().take(4096);
    let ascii = |text: usize| {
        let is_ascii = |pair: &&[u8; 2]| pair[1 - text] == 0 && pair[text].is_ascii();
        pairs.clone().filter(is_ascii).count()
    };
    match (ascii(0), ascii(1)) {
        (little, big) if little > 4 * big => Some(UTF_16LE),
        (little, big) if big > 4 * little => Some(UTF_16BE),
        _ => None,
    }
}
