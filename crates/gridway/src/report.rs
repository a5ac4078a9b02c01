use crate::{Cell, Role};

/// How a solver's last query went.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) kernel: &'static str,
    pub(crate) work: u64,
    pub(crate) dead_end: Option<DeadEnd>,
}

/// Where a search for a route gave out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DeadEnd {
    /// The stops before leg `index`, counted from 0, can be reached, and no more.
    Leg { index: usize, stops: usize },
    /// A cell to collect is out of reach.
    Uncollected(Cell),
    /// Any other cause, in words.
    Because(&'static str),
}

impl Report {
    /// The name of the kernel that answered. Names may change between releases.
    pub fn kernel(&self) -> &str {
        self.kernel
    }

    /// How much the kernels did, in their own units: cells, words or states.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// If there was no route, a sentence that says which leg fails.
    pub fn reason(&self) -> Option<String> {
        Some(match self.dead_end? {
            DeadEnd::Leg { stops: 0, .. } => "the goal cannot be reached from the start".into(),
            DeadEnd::Leg { index, stops } => {
                let end = |number| match number {
                    0 => Role::Start,
                    _ if number > stops => Role::Goal,
                    _ => Role::Stop(number),
                };
                let (leg, legs) = (index + 1, stops + 1);
                let (from, to) = (end(index), end(leg));
                format!("leg {leg} of {legs} fails: {to} cannot be reached from {from}")
            }
            DeadEnd::Uncollected(cell) => format!("the cell to collect at {cell} is out of reach"),
            DeadEnd::Because(cause) => cause.into(),
        })
    }
}
