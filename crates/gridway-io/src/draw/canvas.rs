//! A rectangle of characters with their colours, and its way onto a terminal.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::part::Part;

/// What a character stands for, which gives it its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Floor,
    Wall,
    Reached,
    Route,
    /// A tenth of a field's range, from 0 to 9.
    Heat(usize),
    Mark(Part),
}

impl Ink {
    /// The parameters of an ANSI colour code. These are the 256-colour set's nearest to those of
    /// pictures, and marks bring their own background, so they read on light and dark terminals.
    fn code(self) -> Cow<'static, str> {
        const HEAT: [u8; 10] = [229, 193, 157, 115, 79, 74, 38, 32, 68, 104];
        Cow::Borrowed(match self {
            Self::Floor => "2",
            Self::Wall => "38;5;245;48;5;239",
            Self::Reached => "38;5;74",
            Self::Route => "1;38;5;33",
            Self::Heat(tenth) => return format!("38;5;16;48;5;{}", HEAT[tenth]).into(),
            Self::Mark(Part::Start) => "1;38;5;16;48;5;36",
            Self::Mark(Part::Goal) => "1;38;5;231;48;5;166",
            Self::Mark(Part::Stop(_)) => "1;38;5;16;48;5;175",
            Self::Mark(Part::Collect) => "1;38;5;16;48;5;227",
            Self::Mark(Part::Key) => "1;38;5;214",
            Self::Mark(Part::Door) => "1;38;5;16;48;5;214",
            Self::Mark(Part::Hazard) => "1;38;5;166",
            Self::Mark(Part::PassedWall) => "1;38;5;16;48;5;117",
            Self::Mark(Part::Mirror(_)) => "1;38;5;16;48;5;231",
            Self::Mark(Part::Named(_)) => "1;38;5;36",
            Self::Mark(Part::Entrance | Part::Exit) => "1;38;5;175",
            Self::Mark(Part::Blocked) => "1;38;5;231;48;5;60",
            Self::Mark(Part::Wait) => "1;38;5;231;48;5;33",
            Self::Mark(Part::TurnSpot | Part::OneWay(..)) => "1",
        })
    }

    /// Appends `text`, in this ink if `colour` is on.
    pub fn write(self, text: &str, colour: bool, out: &mut String) {
        if colour {
            *out += &format!("\x1b[{}m{text}\x1b[0m", self.code());
        } else {
            *out += text;
        }
    }
}

/// One place in the drawing.
#[derive(Clone)]
pub struct Tile {
    pub glyph: String,
    pub ink: Ink,
}

impl Tile {
    pub fn new(glyph: impl ToString, ink: Ink) -> Self {
        let glyph = glyph.to_string();
        Self { glyph, ink }
    }
}

/// The tiles as lines of `cols`. If any glyph is wide, as emoji are, all are made so.
pub fn render(tiles: &[Tile], cols: usize, colour: bool) -> String {
    let is_wide = tiles.iter().any(|tile| tile.glyph.width() > 1);
    let mut out = String::new();
    for row in tiles.chunks(cols) {
        for run in row.chunk_by(|a, b| a.ink == b.ink) {
            let mut text = String::new();
            for tile in run {
                text += &tile.glyph;
                if is_wide && tile.glyph.width() < 2 {
                    let leads_right = tile.ink == Ink::Route && "─╭╰├┬┴┼".contains(&tile.glyph);
                    text.push(if leads_right { '─' } else { ' ' });
                }
            }
            run[0].ink.write(&text, colour, &mut out);
        }
        out.push('\n');
    }
    out
}

/// A map's symbol, if it is safe to print and takes one or two columns.
pub fn printable(symbol: &str) -> Option<&str> {
    let is_safe = !symbol.contains(char::is_control) && (1..=2).contains(&symbol.width());
    is_safe.then_some(symbol)
}
