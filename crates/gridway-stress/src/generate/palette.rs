//! A problem's symbols, sorted by how a generator may use them.

use gridway_judge::{Count, Problem, Role, Symbol};

pub(crate) struct Palette {
    /// Symbols that may fill any number of open cells, the plainest first. Empty only with no grid.
    pub grounds: Vec<Symbol>,
    /// Walls that may fill any number of cells.
    pub walls: Vec<Symbol>,
    /// All the others but those of a series: markers, keys, fires and the like.
    pub features: Vec<Symbol>,
    /// The grounds that a move table names, in its order.
    pub stripes: Vec<Symbol>,
    /// A feature that may stand for the walls, where nothing else can.
    pub patches: Option<Symbol>,
}

impl Palette {
    pub fn new(problem: &Problem) -> Self {
        let legend = &problem.legend;
        let is_absent = |symbol: Symbol| {
            let mut counts = problem
                .promises
                .counts
                .iter()
                .chain(&problem.assumptions.counts);
            counts.any(|count| count.place == legend[symbol].text && count.most.text == "0")
        };
        let with = |wanted: &dyn Fn(Role, Count) -> bool| -> Vec<Symbol> {
            let fits = legend
                .iter()
                .filter(|&(symbol, entry)| wanted(entry.role, entry.count) && !is_absent(symbol));
            fits.map(|(symbol, _)| symbol).collect()
        };
        let unbounded = |count| {
            matches!(
                count,
                Count::Between {
                    max: usize::MAX,
                    ..
                }
            )
        };
        let mut walls = with(&|role, count| role == Role::Wall && unbounded(count));
        // Further kinds of wall, such as guards and pits, have some other part to play.
        walls.truncate(1);
        let mut grounds = with(&|role, count| role >= Role::Cost && unbounded(count));
        grounds.sort_by_key(|&symbol| legend[symbol].role != Role::Floor);
        if grounds.is_empty() {
            // Every open cell has a role, as when each is a source or a target of a spread.
            let rank = |entry: &gridway_judge::Entry| (unbounded(entry.count), entry.role);
            let plainest = legend.iter().max_by_key(|(_, entry)| rank(entry));
            grounds.extend(plainest.map(|(symbol, _)| symbol));
        }
        let mut features = with(&|_, count| count != Count::InSeries);
        features.retain(|symbol| !walls.contains(symbol) && !grounds.contains(symbol));
        let sought = problem.rules.sought.iter().copied();
        let is_stripe =
            |symbol: &Symbol| legend[*symbol].role == Role::Floor && grounds.contains(symbol);
        Self {
            stripes: sought.filter(is_stripe).collect(),
            patches: features
                .iter()
                .copied()
                .find(|&symbol| unbounded(legend[symbol].count))
                .filter(|_| walls.is_empty() && grounds.len() == 1),
            grounds,
            walls,
            features,
        }
    }

    /// What a cell holds when nothing about it matters.
    pub fn plain(&self) -> Symbol {
        self.grounds.first().copied().unwrap_or(0)
    }

    /// Whether any number of cells may be painted with this symbol, or painted over.
    pub fn is_terrain(&self, symbol: Symbol) -> bool {
        self.grounds.contains(&symbol) || self.walls.contains(&symbol)
    }
}
