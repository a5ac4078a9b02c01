//! Counts that tell what kind of map a grid is, for choosing a kernel.
//!
//! Edits keep the counts exact, so an edited grid is planned as a fresh copy of it would be.

use fearless_simd::{Level, dispatch};

use super::{Mask, PAD_ROWS};

/// How many floor cells there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Census {
    pub floor: u32,
    /// With three or four floor neighbours.
    pub junctions: u32,
    /// With at most one floor neighbour.
    pub dead_ends: u32,
    /// Diagonal to the tip of a wall: where an eight-way route may have to bend.
    pub corners: u32,
    /// At the top left of a 2×2 block of floor, which a diagonal move needs if it cuts no corner.
    pub squares: u32,
}

impl Census {
    pub fn of(floor: &Mask) -> Self {
        let first = PAD_ROWS * floor.stride();
        let mut census = Self::default();
        // Newer CPUs count the bits of a word in one instruction.
        dispatch!(Level::new(), _ => {
            for at in first..first + floor.rows() * floor.stride() {
                census.add(Self::of_word(floor, at), 1);
            }
        });
        census
    }

    /// Sets one bit of `floor`, and recounts the words around it.
    pub fn edit(&mut self, floor: &mut Mask, index: u32, is_floor: bool) {
        self.add_around(floor, index, -1);
        floor.set_bit(index, is_floor);
        self.add_around(floor, index, 1);
    }

    fn add_around(&mut self, floor: &Mask, index: u32, sign: i32) {
        let mut uncounted = 0;
        for middle in [index - floor.row_bits(), index, index + floor.row_bits()] {
            let words = uncounted.max((middle - 1) / 64)..(middle + 1) / 64 + 1;
            uncounted = words.end;
            for at in words.filter(|&at| floor.words()[at as usize] != 0) {
                self.add(Self::of_word(floor, at as usize), sign);
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, part: Self, sign: i32) {
        let add = |total: &mut u32, count: u32| {
            *total = total.wrapping_add_signed(sign * count as i32);
        };
        add(&mut self.floor, part.floor);
        add(&mut self.junctions, part.junctions);
        add(&mut self.dead_ends, part.dead_ends);
        add(&mut self.corners, part.corners);
        add(&mut self.squares, part.squares);
    }

    #[inline(always)]
    fn of_word(floor: &Mask, at: usize) -> Self {
        let words = floor.words();
        let lefts = |at: usize| words[at] << 1 | words[at - 1] >> 63;
        let rights = |at: usize| words[at] >> 1 | words[at + 1] << 63;
        let (above, below) = (at - floor.stride(), at + floor.stride());
        let (here, up, down) = (words[at], words[above], words[below]);
        let (left, right) = (lefts(at), rights(at));

        let three = up & down & (left | right) | left & right & (up | down);
        let two = up & down | left & right | (up | down) & (left | right);
        let tips = |at: usize| left & !lefts(at) | right & !rights(at);
        Self {
            floor: here.count_ones(),
            junctions: (here & three).count_ones(),
            dead_ends: (here & !two).count_ones(),
            corners: (here & (up & tips(above) | down & tips(below))).count_ones(),
            squares: (here & right & down & rights(below)).count_ones(),
        }
    }
}
