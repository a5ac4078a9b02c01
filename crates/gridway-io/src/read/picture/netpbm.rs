//! Rewrites a Netpbm header without its comments, which the decoder takes only between numbers.

/// How far a header is looked for.
const LOOKED_AT: usize = 1 << 16;

pub(super) struct Header<'a> {
    pub text: String,
    /// The sample that stands for white, if the format has more than two.
    pub white: Option<u32>,
    pub raster: &'a [u8],
}

/// The header, if the bytes begin with one. A text map may have the title `P1`.
pub(super) fn header(bytes: &[u8]) -> Option<Header<'_>> {
    let [b'P', kind @ b'1'..=b'6', ..] = *bytes else {
        return None;
    };
    let has_white = !b"14".contains(&kind);
    let (mut text, mut at) = (format!("P{}", char::from(kind)), 2);
    // The byte at `at`, where a comment counts as the line end that closes it.
    let mut next = || {
        let head = bytes.get(at..bytes.len().min(LOOKED_AT))?;
        let length = match *head.first()? {
            b'#' => memchr::memchr2(b'\n', b'\r', head)?,
            _ => 0,
        };
        at += length + 1;
        Some(head[length])
    };
    next().filter(u8::is_ascii_whitespace)?;
    let mut number = 0_u32;
    for _ in 0..2 + usize::from(has_white) {
        let mut byte = std::iter::from_fn(&mut next).find(|byte| !byte.is_ascii_whitespace())?;
        number = 0;
        while !byte.is_ascii_whitespace() {
            let digit = char::from(byte).to_digit(10)?;
            (number, byte) = (number.saturating_mul(10).saturating_add(digit), next()?);
        }
        text += &format!(" {number}");
    }
    Some(Header {
        text: text + "\n",
        white: has_white.then_some(number),
        raster: &bytes[at..],
    })
}

impl Header<'_> {
    /// The raster of a plain file, which may have comments too, without them.
    pub fn uncommented(&self) -> Option<Vec<u8>> {
        let is_plain = self.text.as_bytes()[1] <= b'3';
        let lines = self.raster.split(|byte| b"\r\n".contains(byte));
        let lines = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
        (is_plain && self.raster.contains(&b'#')).then(|| lines.collect::<Vec<_>>().join(&b'\n'))
    }
}
