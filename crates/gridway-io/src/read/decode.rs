//! Turns a text file's bytes into a string.

use std::borrow::Cow;
use std::str::FromStr;

use crate::{Error, Result};

/// What stands in the text for bytes that did not decode.
pub(super) const UNDECODED: char = char::REPLACEMENT_CHARACTER;
/// What to say of a row that holds [`UNDECODED`].
pub(super) const NOT_DECODED: &str = "this is not in the expected encoding; name the file's own with --encoding, such as cp949 or latin1";

/// A text encoding, as `--encoding` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// Its standard name.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    /// Takes the labels of the WHATWG Encoding Standard, and the names that Windows and Python
    /// have for the same encodings.
    fn from_str(name: &str) -> Result<Self> {
        let dashed = name.to_ascii_lowercase().replace('_', "-");
        let label = match dashed.as_str() {
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" | "ms949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            "utf-8-sig" => "utf-8",
            "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            label => label,
        };
        let find = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // As in `decode`, the playground does without the encodings.
        let found = (!cfg!(target_family = "wasm")).then(|| find(label).or_else(|| find(name)));
        let found = found.flatten().map(Self);
        found.ok_or_else(|| Error::input(format!("unknown encoding {name:?}")))
    }
}

/// The text of `bytes`: in the encoding that a byte-order mark says, else in `encoding`, else in
/// UTF-8. Bytes that do not decode become U+FFFD.
pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Cow<'_, str> {
    // A browser hands over UTF-8, and the tables of other encodings would fill the playground.
    if cfg!(target_family = "wasm") {
        return String::from_utf8_lossy(bytes);
    }
    let encoding = encoding.map_or(encoding_rs::UTF_8, |named| named.0);
    encoding.decode(bytes).0
}

/// A file's text, tidied. Plain UTF-8 keeps its memory.
pub(super) fn text_of(bytes: Vec<u8>, encoding: Option<Encoding>) -> Result<String> {
    tidy(match decode(&bytes, encoding) {
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).expect("the decoder borrowed all of it")
        }
        text => text.into_owned(),
    })
}

/// Drops byte-order marks and zero-width spaces, and makes no-break spaces plain ones, HTML's too.
pub(super) fn tidy(mut text: String) -> Result<String> {
    /// A zero byte further on is reported as a control character in its row.
    const LOOKED_AT: usize = 4096;
    let head = &text[..text.floor_char_boundary(LOOKED_AT)];
    if head.contains('\0') {
        return Err(Error::input(
            "this is not text, nor a picture, array or raster that gridway reads; if it is \
             UTF-16, give --encoding utf-16le or utf-16be",
        ));
    }
    if head.contains("&nbsp;") {
        text = text.replace("&nbsp;", " ");
    }
    if !text.is_ascii() {
        text = text.replace('\u{a0}', " ");
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}'));
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    Ok(text)
}
