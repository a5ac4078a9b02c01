//! Some cells may be left only straight along their headings, or by a portal.

use super::{Edge, Fault, Rule};
use crate::place::Place;
use crate::rules::{Heading, Offset};
use crate::task::Task;

pub(super) struct OneWay {
    all: Place,
    by_heading: [(Offset, Place); 4],
}

impl OneWay {
    pub fn new(task: &Task) -> Self {
        let named = &task.rules.one_way;
        let cells = |heading: Heading| {
            let own = named.iter().filter(|way| way.1 == heading);
            (heading.offset(), task.union(own.map(|way| &way.0)))
        };
        Self {
            all: task.union(named.iter().map(|way| &way.0)),
            by_heading: [Heading::Up, Heading::Down, Heading::Left, Heading::Right].map(cells),
        }
    }
}

impl Rule for OneWay {
    fn apply(&self, edge: &mut Edge) -> Result<(), Fault> {
        let Some(kind) = edge.kind.filter(|_| self.all.contains(edge.from)) else {
            return Ok(());
        };
        let direction = (kind.by.0.signum(), kind.by.1.signum());
        let mut ways = self.by_heading.iter();
        match ways.any(|(way, cells)| *way == direction && cells.contains(edge.from)) {
            true => Ok(()),
            false => Err("leaves a one-way cell the wrong way"),
        }
    }
}
