//! Fast special cases. The planner alone decides which is tried, and with what work budget.
//!
//! A kernel keeps its scratch memory between queries, but its route must depend on the task alone,
//! never on what that memory held.

pub(crate) mod crumble;
pub(crate) mod eight;
pub(crate) mod four;
pub(crate) mod jumps;
pub(crate) mod runs;
pub(crate) mod table;
pub(crate) mod weighted;
