//! Places as a problem file writes them, and the ones that it defines in `[places]`.

use gridway::Cell;

use crate::{Amount, Layout, Legend, Symbol};

/// A named place: the cells of its source that pass each of its tests, in this order.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub source: Source,
    /// The least and the greatest number of a cell that is kept.
    pub numbers: Option<[Amount; 2]>,
    pub multiple_of: Option<u32>,
    /// Rows down and columns right. Cells that leave the board are lost.
    pub shift: Option<[Amount; 2]>,
    pub within: Option<String>,
    pub less: Option<String>,
    /// As the file gives it, for people to read.
    pub written: String,
}

#[derive(Clone, Debug)]
pub enum Source {
    Cells(String),
    /// Every cell, numbered by its rows plus columns from the nearest cell of this place.
    Distance(String),
    /// The least rectangle that holds this place.
    Box(String),
    /// The connected part of this place that holds its first cell.
    Part(String),
    /// The cells straight ahead of a place's, up to the first that is in `until`.
    Sight {
        from: String,
        ahead: (isize, isize),
        until: Option<String>,
    },
}

impl Definition {
    /// The places that it is made from.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &String> {
        let (first, until) = match &self.source {
            Source::Cells(of) | Source::Distance(of) | Source::Box(of) | Source::Part(of) => {
                (of, None)
            }
            Source::Sight { from, until, .. } => (from, until.as_ref()),
        };
        [Some(first), until, self.within.as_ref(), self.less.as_ref()]
            .into_iter()
            .flatten()
    }
}

/// One word of a place. A place holds the cells of all its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Symbols(Vec<Symbol>),
    At(Cell),
    /// A corner, a side or the whole board: its rows, and its columns.
    Block(Band, Band),
    Edge,
    /// The start for 0, and the goal for 1.
    End(usize),
    List(usize),
    Named(usize),
    Found(Finding),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Band {
    First,
    Last,
    All,
}

/// Cells that are known only after the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// Those that some route leads to, numbered by its cost.
    Reached,
    /// Those of one best route.
    Route,
    /// Those of any best route.
    Routes,
}

/// The first four are those of the command line, and of version 1.
const KEYWORDS: [(&str, Term); 15] = [
    ("top-left", Term::Block(Band::First, Band::First)),
    ("bottom-right", Term::Block(Band::Last, Band::Last)),
    ("edge", Term::Edge),
    ("anywhere", Term::Block(Band::All, Band::All)),
    ("top-right", Term::Block(Band::First, Band::Last)),
    ("bottom-left", Term::Block(Band::Last, Band::First)),
    ("top", Term::Block(Band::First, Band::All)),
    ("bottom", Term::Block(Band::Last, Band::All)),
    ("left", Term::Block(Band::All, Band::First)),
    ("right", Term::Block(Band::All, Band::Last)),
    ("from", Term::End(0)),
    ("to", Term::End(1)),
    ("reached", Term::Found(Finding::Reached)),
    ("route", Term::Found(Finding::Route)),
    ("best-routes", Term::Found(Finding::Routes)),
];
const COMMAND_LINE_KEYWORDS: usize = 4;

/// All that gives a place's words their meaning.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub version: i64,
    pub layout: &'a Layout,
    pub legend: &'a Legend,
    pub places: &'a [Definition],
}

impl Names<'_> {
    /// The words of a place, or what is wrong with it.
    pub fn terms(self, place: &str) -> Result<Vec<Term>, String> {
        if let Some(cell) = cell(place) {
            return Ok(vec![Term::At(cell)]);
        }
        match place.trim() {
            "" => Err("a place cannot be empty".into()),
            words => words
                .split_whitespace()
                .map(|word| self.term(word))
                .collect(),
        }
    }

    /// Whether the command line reads this place as the file does.
    pub fn is_plain(self, place: &str) -> bool {
        let keywords = &KEYWORDS[..COMMAND_LINE_KEYWORDS];
        match self.terms(place).as_deref() {
            Ok([Term::Symbols(symbols)]) => {
                !place.contains("..") && !place.contains(' ') && !symbols.is_empty()
            }
            Ok([Term::At(_)]) => true,
            _ => keywords.iter().any(|(word, _)| *word == place),
        }
    }

    fn term(self, word: &str) -> Result<Term, String> {
        let keywords = match self.version {
            1 => &KEYWORDS[..COMMAND_LINE_KEYWORDS],
            _ => &KEYWORDS[..],
        };
        let keyword = keywords.iter().find(|(known, _)| *known == word);
        let list = self.layout.lists.iter().position(|list| list.name == word);
        let named = self.places.iter().position(|place| place.name == word);
        let found = keyword.map(|(_, term)| term.clone());
        let found = found.or(list.map(Term::List)).or(named.map(Term::Named));
        if let Some(term) = found.or(cell(word).map(Term::At)) {
            return Ok(term);
        }
        let symbols = self.legend.symbols(word, self.layout.grid.is_text());
        symbols.map(Term::Symbols).map_err(|symbol| {
            let lists = self.layout.lists.iter().map(|list| &*list.name);
            let names = lists.chain(self.places.iter().map(|place| &*place.name));
            let names: Vec<&str> = names.chain(keywords.iter().map(|&(word, _)| word)).collect();
            match crate::spelling::nearest(word, names.iter().copied()) {
                Some(meant) => format!("`{word}` is no place; did you mean `{meant}`?"),
                None => format!(
                    "`{symbol}` is not in the legend; a place is symbols of {}, ROW,COL, or one of {}",
                    self.legend.alphabet(),
                    names.join(", ")
                ),
            }
        })
    }

    /// The symbols of a place, and whether it names nothing else.
    pub fn symbols(self, place: &str) -> Result<(Vec<Symbol>, bool), String> {
        let (mut all, mut is_whole) = (Vec::new(), true);
        for term in self.terms(place)? {
            match term {
                Term::Symbols(symbols) => all.extend(symbols),
                _ => is_whole = false,
            }
        }
        Ok((all, is_whole))
    }

    /// Whether a place is made from a word that is `wanted`, however indirectly.
    pub fn uses(self, place: &str, wanted: impl Fn(&Term) -> bool) -> bool {
        // A definition names only earlier ones, so one pass settles them all.
        let mut using = Vec::new();
        let uses = |place: &str, using: &[bool]| {
            let terms = self.terms(place).unwrap_or_default();
            terms.iter().any(|term| match term {
                &Term::Named(index) => using.get(index) == Some(&true),
                term => wanted(term),
            })
        };
        for definition in self.places {
            let is_using = definition.inputs().any(|input| uses(input, &using));
            using.push(is_using);
        }
        uses(place, &using)
    }
}

fn cell(text: &str) -> Option<Cell> {
    let (row, col) = text.split_once(',')?;
    Some(Cell::new(
        row.trim().parse().ok()?,
        col.trim().parse().ok()?,
    ))
}
