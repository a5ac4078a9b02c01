//! The options that every command takes.

use gridway::Solver;

use crate::terminal;

/// The options that every command takes.
#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Any command", next_display_order = 900, about = None)]
pub struct Context {
    /// List each kernel that was tried, and its work, on standard error
    #[arg(long, global = true)]
    pub verbose: bool,

    /// The most memory that a search may take, such as 512M or 4G
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    pub memory_limit: Option<usize>,
}

impl Context {
    /// A solver that keeps to `--memory-limit`.
    pub fn solver(&self) -> Solver {
        match self.memory_limit {
            Some(bytes) => Solver::new().with_memory_limit(bytes),
            None => Solver::new(),
        }
    }

    /// With `--verbose`, says how the solver's last query went.
    pub fn report(&self, solver: &Solver) {
        if self.verbose {
            for attempt in solver.report().attempts() {
                terminal::note(format_args!("tried: {attempt}"));
            }
            let (kernel, work) = (solver.report().kernel(), solver.report().work());
            terminal::note(format_args!("kernel {kernel}, work {work}"));
        }
    }
}

/// Reads a number of bytes. `K`, `M`, `G` and `T` are powers of 1024; `B` or `iB` may follow.
pub fn parse_size(text: &str) -> Result<usize, String> {
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    let power = match unit.to_ascii_lowercase().as_str() {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 1,
        "m" | "mb" | "mib" => 2,
        "g" | "gb" | "gib" => 3,
        "t" | "tb" | "tib" => 4,
        _ => return Err("expected a size such as 512M; the units are B, K, M, G and T".into()),
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * 1024f64.powi(power)) as usize),
        _ => Err("expected a size above zero, such as 512M or 4G".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_take_units() {
        assert_eq!(parse_size("4096"), Ok(4096));
        assert_eq!(parse_size("64kb"), Ok(64 << 10));
        assert_eq!(parse_size("512 MiB"), Ok(512 << 20));
        assert_eq!(parse_size("1.5G"), Ok(3 << 29));
        for bad in ["", "0", "-1M", "G", "12 parsecs", "nan", "inf"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
