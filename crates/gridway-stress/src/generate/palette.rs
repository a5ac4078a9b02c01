//! A problem's symbols, sorted by how a generator may use them.

use gridway_judge::{Count, Legend, Role, Symbol};

pub(crate) struct Palette {
    /// Symbols that may fill any number of open cells, the plainest first. Never empty.
    pub grounds: Vec<Symbol>,
    /// Walls that may fill any number of cells.
    pub walls: Vec<Symbol>,
    /// All the others but those of a series: markers, keys, fires and the like.
    pub features: Vec<Symbol>,
}

impl Palette {
    pub fn new(legend: &Legend) -> Self {
        let with = |wanted: &dyn Fn(Role, Count) -> bool| -> Vec<Symbol> {
            let fits = legend
                .iter()
                .filter(|(_, entry)| wanted(entry.role, entry.count));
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
        let walls = with(&|role, count| role == Role::Wall && unbounded(count));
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
        Self {
            grounds,
            walls,
            features,
        }
    }

    /// What a cell holds when nothing about it matters.
    pub fn plain(&self) -> Symbol {
        self.grounds[0]
    }

    /// Whether any number of cells may be painted with this symbol, or painted over.
    pub fn is_terrain(&self, symbol: Symbol) -> bool {
        self.grounds.contains(&symbol) || self.walls.contains(&symbol)
    }
}
