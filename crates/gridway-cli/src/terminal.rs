//! Standard output and standard error: results, messages, colour and progress.
//!
//! Commands use these rather than `println!`, which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use gridway_io::draw::Screen;
use gridway_io::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::status::Result;

/// Writes `text` to standard output as it is.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    Ok(out.flush()?)
}

/// Lets `write` fill standard output through a buffer.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes one line to standard error, with its control characters escaped.
pub fn note(message: impl Display) {
    styled_note(printable(&message.to_string()));
}

fn styled_note(message: impl Display) {
    // A message that cannot be shown must not stop the work.
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Writes a warning to standard error.
pub fn warn(message: impl Display) {
    labelled("warning", "1;33", message);
}

pub(crate) fn error(message: impl Display) {
    labelled("error", "1;31", message);
}

fn labelled(label: &str, style: &str, message: impl Display) {
    if takes_colour(&io::stderr()) {
        let message = printable(&message.to_string()).into_owned();
        styled_note(format_args!("\x1b[{style}m{label}:\x1b[0m {message}"));
    } else {
        note(format_args!("{label}: {message}"));
    }
}

/// Whether `stream` is a terminal whose user has not turned colour off.
pub fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// What a drawing on `stream` must fit: `COLUMNS` by `LINES` if they are set, else the terminal.
pub fn screen(stream: &impl IsTerminal) -> Screen {
    /// For the lines around a drawing, and the prompt after it.
    const SPARE_LINES: usize = 5;
    let size = stream
        .is_terminal()
        .then(terminal_size::terminal_size)
        .flatten();
    let setting = |name| {
        std::env::var(name)
            .ok()?
            .parse()
            .ok()
            .filter(|&n: &usize| n > 0)
    };
    let width = setting("COLUMNS").or(size.map(|(width, _)| width.0.into()));
    let lines = setting("LINES").or(size.map(|(_, height)| height.0.into()));
    let plain = Screen::default();
    Screen {
        width: width.unwrap_or(plain.width),
        height: lines.map_or(plain.height, |lines| lines.saturating_sub(SPARE_LINES)),
        colour: takes_colour(stream),
    }
}

/// Shows a drawing on standard output, or on standard error if the first is kept for JSON.
pub fn show(json: bool, draw: impl FnOnce(&Screen) -> String) -> Result<()> {
    if json {
        styled_note(draw(&screen(&io::stderr())).trim_end());
        return Ok(());
    }
    print(draw(&screen(&io::stdout())))
}

/// A bar on standard error that counts up to `total`. It shows only on a terminal, and is wiped
/// when dropped.
pub fn progress(label: &str, total: u64) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent}% {msg}")
        .expect("the template is well formed")
        .progress_chars("=> ");
    ProgressBar::new(total)
        .with_style(style)
        .with_prefix(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
