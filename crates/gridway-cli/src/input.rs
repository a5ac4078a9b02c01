//! The map that `solve` and `field` work on: any map file, or the cases of a judge's input.

use std::path::{Path, PathBuf};

use gridway_io::query::{Options, Query};
use gridway_io::{Map, Picture, read};

use crate::status::Result;
use crate::terminal;

#[derive(clap::Args)]
pub struct Input {
    /// A text map, table, picture, NumPy array, Moving AI map or ROS map; - is standard input
    #[arg(value_name = "MAP")]
    path: PathBuf,
}

/// One map, and all the options that apply to it.
pub struct Case {
    pub map: Map,
    pub options: Options,
    /// Only the first case is saved to a file.
    pub is_first: bool,
}

impl Input {
    /// Reads the cases. There is at least one.
    pub fn read(&self, options: &Options, _saves: bool) -> Result<Vec<Case>> {
        Ok(vec![Case {
            map: read::from_path(&self.path, &options.hints())?,
            options: options.clone(),
            is_first: true,
        }])
    }

    /// The files that were read, which no output may replace.
    pub fn sources<'a>(&'a self, case: &'a Case) -> Vec<&'a Path> {
        let mut sources = vec![self.path.as_path()];
        sources.extend(case.map.picture().and_then(Picture::path));
        sources
    }

    /// Says on standard error what was assumed, and what is in doubt.
    pub fn explain(&self, case: &Case, query: &Query) {
        terminal::note(format_args!("read as {}", query.assumptions(&case.map)));
        query.warnings(&case.map).iter().for_each(terminal::warn);
    }
}
