//! Which moves are worth making from a cell, given the move that entered it.
//!
//! Among equally short routes it is enough to follow those that make their diagonal moves first
//! (Harabor and Grastien, 2011). So a route keeps its direction, or leaves a diagonal for one of its
//! two parts, unless a wall has just barred the way by which the turn could have come sooner.

use super::compass::STEPS;
use crate::Corners;

/// The arrival of a route that has not moved yet.
pub(super) const START: usize = STEPS.len();

/// By arrival and 3×3 block of floor: one bit for each direction to move in.
pub(super) type Successors = [[u8; 512]; START + 1];

#[inline]
pub(super) fn successors(corners: Corners) -> &'static Successors {
    static NEVER: Successors = table(Corners::Never);
    static ONE: Successors = table(Corners::One);
    static ALWAYS: Successors = table(Corners::Always);
    match corners {
        Corners::Never => &NEVER,
        Corners::One => &ONE,
        Corners::Always => &ALWAYS,
    }
}

/// The moves that follow an arrival where there are no walls.
#[inline(always)]
pub(super) const fn natural(arrival: usize) -> u8 {
    let turns: u8 = if arrival % 2 == 1 { 0b1000_0011 } else { 1 };
    turns.rotate_left(arrival as u32)
}

const fn table(corners: Corners) -> Successors {
    let mut table = [[0; 512]; START + 1];
    let mut block = 0;
    while block < 512 {
        let open = open_directions(block);
        let legal = legal_moves(open, corners);
        table[START][block] = legal;
        let mut arrival = 0;
        while arrival < START {
            let turns = forced(open, arrival, 1, corners) | forced(open, arrival, 7, corners);
            table[arrival][block] = legal & (natural(arrival) | turns);
            arrival += 1;
        }
        block += 1;
    }
    table
}

const fn open_directions(block: usize) -> u8 {
    let (mut open, mut direction) = (0, 0);
    while direction < STEPS.len() {
        let step = STEPS[direction];
        open |= (block >> (4 + 3 * step.row + step.col) & 1) << direction;
        direction += 1;
    }
    open as u8
}

const fn legal_moves(open: u8, corners: Corners) -> u8 {
    const STRAIGHT: u8 = 0b0101_0101;
    let (before, after) = (open.rotate_left(1), open.rotate_right(1));
    open & match corners {
        Corners::Never => STRAIGHT | before & after,
        Corners::One => STRAIGHT | before | after,
        Corners::Always => u8::MAX,
    }
}

/// The turns to one side that a wall forces. `side` is 1 for clockwise and 7 for the other way.
const fn forced(open: u8, arrival: usize, side: usize, corners: Corners) -> u8 {
    let slight = 1 << ((arrival + side) % 8);
    let square = 1 << ((arrival + 2 * side) % 8);
    let sharp = 1 << ((arrival + 3 * side) % 8);
    match (matches!(corners, Corners::Never), arrival % 2 == 1) {
        (true, false) if open & sharp == 0 => slight | square,
        (false, false) if open & square == 0 => slight,
        (false, true) if open & sharp == 0 => square,
        _ => 0,
    }
}
