//! Answers that measure one best route.

use gridway::Solver;
use gridway_io::Result;
use gridway_io::query::Query;

use super::outcome::Outcome;
use crate::output::measure;
use crate::question::Question;
use crate::{OutputKind, Quantity};

pub fn best(solver: &mut Solver, question: &mut Question) -> Result<Outcome> {
    let (output, query) = (&question.problem.output, question.query()?);
    let (quantity, (first, _)) = (output.value, query.options.minimize.unwrap_or_default());
    let Query {
        grid,
        rules,
        from,
        to,
        ..
    } = &query;
    let counts_start = matches!(
        quantity,
        Quantity::CostWithStart | Quantity::Highest | Quantity::Lowest
    );
    let needs_route =
        output.kind == OutputKind::Moves || counts_start || quantity.objective() != first;
    let (least, route) = if needs_route {
        let route = solver.route(grid, rules, from, to)?;
        (
            route
                .as_ref()
                .map(|route| measure(route, quantity.objective())),
            route,
        )
    } else {
        (solver.minimum(grid, rules, from, to)?, None)
    };
    let start = route
        .as_ref()
        .and_then(|route| grid.cost(route.start()))
        .unwrap_or(0.0);
    let value = least.and_then(|least| match quantity {
        Quantity::Cells => Some(least + 1.0),
        Quantity::CostWithStart => Some(least + start),
        Quantity::Highest => Some(least.max(start)),
        // Only a cell with no number costs nothing, and a route of those has no lowest number.
        Quantity::Lowest => (least.max(start) > 0.0).then(|| question.ceiling - least.max(start)),
        _ => Some(least),
    });
    Ok(Outcome {
        route: route.map(|route| (route, query)),
        ..Outcome::of(value)
    })
}
