//! What the fronts know of an option.

use super::value::Shape;

/// One option.
#[derive(Debug)]
pub struct Spec {
    /// Its name on the command line, in problem files and in links, without dashes in front.
    pub name: &'static str,
    /// Its name in Python.
    pub keyword: &'static str,
    /// What the help calls its value. Empty for a switch.
    pub placeholder: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// The heading that it stands under in the help.
    pub group: &'static str,
    pub stage: Stage,
    pub shape: Shape,
    /// Whether it may be given several times.
    pub repeats: bool,
    /// What the places in a value are to a route, in their order. The last stands for any more.
    pub roles: &'static [Role],
    /// Whether the best way on from a cell can depend on how a route got there.
    pub carries_state: bool,
    /// Whether it means anything to a field.
    pub suits_fields: bool,
    /// Its field in `Options`.
    pub(super) field: &'static str,
}

/// What an option acts on, which says where it is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// How a file is read.
    File,
    /// What the map's symbols mean.
    Legend,
    /// The start or the goal.
    End,
    /// How a question is put. A judge's problem has no use for it.
    Question,
    /// What a route may do, or what makes one best.
    Rule,
}

/// What a place is to a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Start,
    Goal,
    Stop,
    Collect,
    Key,
    Door,
    Hazard,
    TurnSpot,
    Cost,
    OneWay,
    Entrance,
    Exit,
    Blocked,
    /// Where a row of moves may leave or land, or ground with a height of its own.
    Ground,
    /// Any other floor. Pictures mark it with its option's name.
    Floor,
}

impl Spec {
    pub(super) const fn new(stage: Stage, name: &'static str, placeholder: &'static str) -> Self {
        Self {
            name,
            keyword: "",
            placeholder,
            help: "",
            group: "",
            stage,
            shape: Shape::Switch,
            repeats: false,
            roles: &[Role::Floor],
            carries_state: matches!(stage, Stage::Rule),
            suits_fields: true,
            field: "",
        }
    }

    /// Python's name for it, where that is not its field's.
    pub(super) const fn keyword(self, keyword: &'static str) -> Self {
        Self { keyword, ..self }
    }

    pub(super) const fn roles(self, roles: &'static [Role]) -> Self {
        Self { roles, ..self }
    }

    pub(super) const fn stateless(mut self) -> Self {
        self.carries_state = false;
        self
    }

    pub(super) const fn routes_only(mut self) -> Self {
        self.suits_fields = false;
        self
    }

    /// The role of the place at `index` among those of one value.
    pub fn role(&self, index: usize) -> Role {
        self.roles[index.min(self.roles.len() - 1)]
    }

    /// Whether a call on a grid takes it by keyword.
    pub fn is_keyword(&self) -> bool {
        matches!(self.stage, Stage::Question | Stage::Rule)
    }

    /// Its name in JavaScript, such as `turnCost`.
    pub fn camel_case(&self) -> String {
        let mut words = self.keyword.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| {
            name + &word[..1].to_uppercase() + &word[1..]
        })
    }
}
