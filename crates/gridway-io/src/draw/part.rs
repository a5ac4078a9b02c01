//! The parts that cells play in a scene.

/// What a marked cell is to the route. Later parts are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    TurnSpot,
    /// The place of the option with this name, which has no badge of its own.
    Named(&'static str),
    /// The way that it is left, as `(down, right)`.
    OneWay(i8, i8),
    Entrance,
    Exit,
    Blocked,
    Wait,
    Hazard,
    PassedWall,
    Door,
    /// `true` for `/`, and `false` for `\`.
    Mirror(bool),
    Collect,
    Key,
    /// Counted from 1.
    Stop(usize),
    Goal,
    Start,
}

impl Part {
    /// What a legend calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::TurnSpot => "may turn",
            Self::Named(name) => name,
            Self::OneWay(..) => "one way",
            Self::Entrance => "portal",
            Self::Exit => "portal's exit",
            Self::Blocked => "blocked",
            Self::Wait => "wait",
            Self::Hazard => "hazard",
            Self::PassedWall => "passed wall",
            Self::Door => "door",
            Self::Mirror(_) => "mirror",
            Self::Key => "key",
            Self::Collect => "to collect",
            Self::Stop(_) => "stop",
            Self::Goal => "goal",
            Self::Start => "start",
        }
    }
}
