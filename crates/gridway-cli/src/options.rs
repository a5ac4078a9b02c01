//! Gives the command line each option of a query, from the list that all fronts share.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use gridway_io::query::{OPTIONS, Options, Shape, Spec};

/// What the help of a command that takes places ends with.
pub const PLACES_HELP: &str = "\
A PLACE is top-left, bottom-right, edge or anywhere; or ROW,COL, counted from 0; or symbols, for
every cell that holds one of them. Options that take a place may be repeated.";

/// The options of a query. Without `HAS_GOAL`, those about the goal are left out.
pub struct QueryArgs<const HAS_GOAL: bool>(pub Options);

impl<const HAS_GOAL: bool> QueryArgs<HAS_GOAL> {
    fn specs() -> impl Iterator<Item = &'static Spec> {
        OPTIONS.iter().filter(|spec| HAS_GOAL || spec.suits_fields)
    }
}

impl<const HAS_GOAL: bool> clap::Args for QueryArgs<HAS_GOAL> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::specs().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const HAS_GOAL: bool> clap::FromArgMatches for QueryArgs<HAS_GOAL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut args = Self(Options::default());
        args.update_from_arg_matches(matches)?;
        Ok(args)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for Spec { name, .. } in Self::specs() {
            for value in matches.get_raw(name).into_iter().flatten() {
                let set = self.0.set(name, &value.to_string_lossy());
                set.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}

fn argument(spec: &Spec) -> Arg {
    let arg = Arg::new(spec.name).long(spec.name);
    let arg = arg.help(spec.help).help_heading(spec.group);
    let arg = match spec.repeats {
        true => arg.action(ArgAction::Append),
        false => arg,
    };
    match spec.shape {
        Shape::Switch => arg.action(ArgAction::SetTrue),
        Shape::Word(words) => arg
            .value_name(spec.placeholder)
            .value_parser(PossibleValuesParser::new(words())),
        // Values such as -1, -1.9,0 and -|+ begin with a dash.
        _ => arg
            .value_name(spec.placeholder)
            .allow_hyphen_values(true)
            .value_parser(value),
    }
}

/// Refuses the next option in place of a value, where it would pass for symbols.
fn value(text: &str) -> Result<String, &'static str> {
    let word = text.strip_prefix("--").unwrap_or_default();
    if word.starts_with(|letter: char| letter.is_ascii_lowercase()) {
        return Err("that is another option, so this one has no value");
    }
    Ok(text.to_owned())
}
