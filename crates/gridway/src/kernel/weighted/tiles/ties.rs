//! What the tiles' arrivals tell, as they hold every move of every best route.

use std::collections::VecDeque;

use crate::field::{Arrivals, BestMoves};
use crate::kernel::weighted::reach::Reach;
use crate::parts::{DIRECTIONS, STRAIGHT, Window};
use crate::task::Features;

/// The number and position of each source that no other reaches at less than its starting value.
pub(super) fn starts(reach: &Reach, costs: &[f64]) -> Vec<(u32, usize)> {
    let (terrain, ticks) = (&reach.terrain, reach.task.ticks);
    let seeds = (0..).zip(reach.sources.seeds(ticks));
    let starts = seeds.filter_map(|(number, (cell, head_start))| {
        let (position, own) = (
            terrain.window.position(cell),
            ticks.to_cost(head_start).ok()?,
        );
        (terrain.base + own == costs[position]).then_some((number, position))
    });
    starts.collect()
}

/// Goes breadth first along the `arrivals`, which it uses up, and shows `enter` each position and
/// the direction in which it is first entered.
fn flood(
    arrivals: &mut [u8],
    window: Window,
    queue: &mut VecDeque<usize>,
    mut enter: impl FnMut(usize, usize),
) {
    let steps =
        DIRECTIONS.map(|(down, right)| down as isize * window.cols as isize + right as isize);
    queue.iter().for_each(|&start| arrivals[start] = 0);
    while let Some(position) = queue.pop_front() {
        let next = |direction: usize| position.wrapping_add_signed(steps[direction]);
        let bit = |direction| {
            arrivals
                .get(next(direction))
                .map_or(0, |ways| ways & 1 << direction)
        };
        let onward = (0..DIRECTIONS.len()).fold(0, |bits, direction| bits | bit(direction));
        for direction in crate::grid::ones(onward.into()).map(|direction| direction as usize) {
            // In a window one or two columns wide, two directions can lead to one position.
            if std::mem::take(&mut arrivals[next(direction)]) != 0 {
                enter(next(direction), direction);
                queue.push_back(next(direction));
            }
        }
    }
}

/// Makes routes begin on `starts`. Where moves are free, the arrivals may run in circles, so each
/// cell keeps only that of its best route with the fewest moves.
pub(super) fn begin_routes(
    arrivals: &mut Vec<u8>,
    window: Window,
    starts: impl Iterator<Item = usize>,
    has_free_moves: bool,
) {
    if !has_free_moves {
        return starts.for_each(|start| arrivals[start] = 0);
    }
    let mut all = std::mem::replace(arrivals, vec![0; window.len()]);
    let keep = |position: usize, direction: usize| arrivals[position] = 1 << direction;
    flood(&mut all, window, &mut starts.collect(), keep);
}

/// Each source in turn takes the cells that its best routes lead to, and that none before it took.
pub(super) fn nearest(reach: &Reach, field: &mut Arrivals) -> Vec<Option<u32>> {
    let (window, grid) = (reach.terrain.window, reach.task.grid);
    let (mut nearest, mut queue) = (vec![None; grid.cell_count()], VecDeque::new());
    let is_whole = window == Window::whole(grid);
    let number_of = |position: usize| match is_whole {
        true => position,
        false => window.cell(position).row * grid.cols() + window.cell(position).col,
    };
    for (arrivals, cost) in field.arrivals.iter_mut().zip(&field.costs) {
        *arrivals *= u8::from(cost.is_finite());
    }
    for (source, start) in starts(reach, &field.costs) {
        if nearest[number_of(start)].is_none() {
            nearest[number_of(start)] = Some(source);
            queue.push_back(start);
            let take = |position, _| nearest[number_of(position)] = Some(source);
            flood(&mut field.arrivals, window, &mut queue, take);
        }
    }
    nearest
}

/// The search ran from the goals, so each arrival is a best move, reversed.
pub(super) fn best_moves(reach: &Reach, field: &mut Arrivals) -> BestMoves {
    let count = if reach.task.has(Features::EIGHT) {
        DIRECTIONS.len()
    } else {
        STRAIGHT
    };
    let mut moves = BestMoves::none(reach.task.grid, DIRECTIONS[..count].into());
    for (_, start) in starts(reach, &field.costs) {
        field.arrivals[start] = 0;
    }
    let cells = reach.terrain.window.cells().zip(&field.arrivals);
    for ((cell, ways), _) in cells.zip(&field.costs).filter(|(_, cost)| cost.is_finite()) {
        for (direction, is_best) in moves.flags_mut(cell).iter_mut().enumerate() {
            *is_best = ways >> (direction ^ 1) & 1 == 1;
        }
    }
    moves
}
