//! A brute force for each problem, written from its statement. None uses the engine or the rules
//! of a problem file.

mod board;
mod cells;
mod moves;
mod routes;

use gridway_judge::{Case, OutputKind, Problem};

/// The answer to a case, with no prefix. Of a list of moves, it is the first two lines.
pub fn expected(problem: &Problem, case: &Case) -> String {
    let (id, output, board) = (
        &*problem.id,
        &problem.output,
        board::Board::new(problem, case),
    );
    if let Some(text) = cells::text(id, case, &board) {
        return text;
    }
    match routes::number(id, case, &board) {
        Some(steps) if output.kind == OutputKind::Moves => format!("YES\n{steps}"),
        Some(value) => output.found.replace("{value}", &value.to_string()),
        None => output.none.clone(),
    }
}
