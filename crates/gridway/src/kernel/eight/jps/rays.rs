//! Straight scans along a row of the floor or of its transpose.

use crate::parts::{BitReader, SPAN};

/// The cells of a window that a ray can trust, after the one that it stands on.
const STRIDE: usize = SPAN as usize - 1;
/// A ray stops after this many cells, as if at a jump point.
pub(super) const LONGEST_RAY: usize = 6 * STRIDE;

#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// The last of them enters a wall, unless it `finds`.
    pub moves: usize,
    /// Whether it stopped on floor.
    pub finds: bool,
    /// For the rows above and below: whether a diagonal move onto it would cut no corner.
    pub sides_open: [bool; 2],
}

/// Casts a ray from `index` to higher indices or to lower ones. It stops where a wall beside it has
/// just ended or, if a diagonal `CUTS` corners, one cell sooner.
#[inline(always)]
pub(super) fn cast<const CUTS: bool>(plane: BitReader, index: usize, forward: bool) -> Ray {
    let nearer = |bits: u64, by: usize| if forward { bits >> by } else { bits << by };
    let farther = |bits: u64| if forward { bits << 1 } else { bits >> 1 };
    let own = if forward { 1 } else { 1 << 63 };
    let view = |index: usize| match forward {
        true => plane.stack(index / 8).map(|bits| bits >> (index % 8)),
        false => plane
            .stack(index / 8 - 7)
            .map(|bits| bits << (7 - index % 8)),
    };
    let first_stop = |[above, here, below]: [u64; 3]| {
        let openings = above & !farther(above) | below & !farther(below);
        let stops = (nearer(openings, usize::from(CUTS)) | !here) & !own;
        (if forward {
            stops.trailing_zeros()
        } else {
            stops.leading_zeros()
        }) as usize
    };
    let mut rows = view(index);
    let sides_open = [rows[0], rows[2]].map(|side| !(side & rows[1]) & (own | farther(own)) == 0);
    let (mut passed, mut stop) = (0, first_stop(rows));
    while stop > STRIDE {
        // Hidden from the optimizer, whose unrolled copies would crowd the instruction cache.
        if passed + STRIDE >= std::hint::black_box(LONGEST_RAY) {
            stop = STRIDE;
            break;
        }
        passed += STRIDE;
        rows = view(if forward {
            index + passed
        } else {
            index - passed
        });
        stop = first_stop(rows);
    }
    Ray {
        moves: passed + stop,
        finds: nearer(rows[1], stop) & own != 0,
        sides_open,
    }
}
