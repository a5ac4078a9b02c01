//! Bitmaps laid out along the spines of a sweep, so that it skips to the ribs that find something.
//!
//! A mask is *sheared* by rotating each row one cell further than the last, which turns diagonals
//! into columns, and then transposed. A spine that wraps round has left the map, and ends there.

use crate::Mask;
use crate::grid::{PAD_ROWS, ones};
use crate::parts::{BitReader, Point, SPAN};

/// For the sweeps whose spines take one kind of step.
pub(crate) struct Spines {
    step: Point,
    /// The cells that a spine can enter and carry on from.
    open: Mask,
    /// For level and for upright ribs, the cells whose rib can find nothing.
    barren: Vec<Mask>,
}

/// One spine: where it starts in each mask of its [`Spines`].
#[derive(Clone, Copy)]
pub(crate) struct Spine<'a> {
    spines: &'a Spines,
    start: usize,
    /// How many cells it has after its start.
    pub length: u32,
}

impl Spines {
    /// For the quadrant that `toward` points into. `floor` and `clear` come with their transposes.
    pub fn new(floor: [&Mask; 2], clear: &[Mask; 2], toward: Point, diagonals: bool) -> Self {
        let step = Point::new(toward.row, if diagonals { toward.col } else { 0 });
        let mut barren =
            vec![barren(floor[1], &clear[1], toward.col, step.transposed()).transposed()];
        barren.extend(diagonals.then(|| self::barren(floor[0], &clear[0], toward.row, step)));
        Self {
            step,
            open: sheared(&open(floor[0], &clear[0], step), step),
            barren: barren.iter().map(|mask| sheared(mask, step)).collect(),
        }
    }

    #[inline(always)]
    pub fn starting_at(&self, from: Point) -> Spine<'_> {
        let lean = self.step.row * self.step.col;
        let line = (from.col - lean * from.row).rem_euclid(self.open.rows() as i32);
        let open = BitReader::new(&self.open);
        let start = open.index(Point::new(line, from.row));
        Spine {
            spines: self,
            start,
            length: open.run(start, self.step.row > 0, u32::MAX),
        }
    }

    pub fn bytes(&self) -> usize {
        (1 + self.barren.len()) * size_of_val(self.open.words())
    }
}

impl Spine<'_> {
    /// Calls `visit` with each count of steps at which a rib may find a subgoal, in order.
    #[inline(always)]
    pub fn each_fertile(self, upright: bool, downward: bool, mut visit: impl FnMut(u32)) {
        let barren = BitReader::new(&self.spines.barren[usize::from(upright)]);
        let mut done = 0;
        while done < self.length {
            let window = match downward {
                true => barren.after(self.start + done as usize),
                false => barren.before(self.start - done as usize).reverse_bits(),
            };
            for step in ones(!window & !(u64::MAX << SPAN.min(self.length - done))) {
                visit(done + step + 1);
            }
            done += SPAN;
        }
    }
}

/// The word at `at`, with each cell replaced by its neighbour `right` columns away: -1, 0 or 1.
#[inline]
pub(crate) fn beside(words: &[u64], at: usize, right: i32) -> u64 {
    match right {
        1 => words[at] >> 1 | words[at + 1] << 63,
        -1 => words[at] << 1 | words[at - 1] >> 63,
        _ => words[at],
    }
}

/// The clear cells that `step` can enter.
fn open(floor: &Mask, clear: &Mask, step: Point) -> Mask {
    let (words, rise) = (floor.words(), step.row as isize * floor.stride() as isize);
    let mut open = clear.clone();
    for (at, word) in open.words_mut().iter_mut().enumerate() {
        if *word != 0 {
            let before = at.wrapping_add_signed(-rise);
            *word &=
                words[before] & beside(words, before, -step.col) & beside(words, at, -step.col);
        }
    }
    open
}

/// The floor, but for the cells whose rib ends at a subgoal, and sooner than the rib one `step`
/// back ends. Ribs run `down` rows at a time.
fn barren(floor: &Mask, clear: &Mask, down: i32, step: Point) -> Mask {
    let (stride, mut barren) = (floor.stride(), floor.clone());
    let mut fertile = vec![0; stride];
    for done in 0..floor.rows() {
        let row = PAD_ROWS
            + if down > 0 {
                floor.rows() - 1 - done
            } else {
                done
            };
        let row_before = row.wrapping_add_signed(-step.row as isize);
        for (word, fertile) in fertile.iter_mut().enumerate() {
            let at = row * stride + word;
            let (floor, is_clear) = (floor.words()[at], clear.words()[at]);
            let in_reach = beside(clear.words(), row_before * stride + word, -step.col);
            barren.words_mut()[at] = floor & !*fertile;
            *fertile = in_reach & (floor & !is_clear | is_clear & *fertile);
        }
    }
    barren
}

fn sheared(mask: &Mask, step: Point) -> Mask {
    let words = mask.cols().div_ceil(64);
    let mut sheared = Mask::blank(mask.rows(), words * 64);
    for row in 0..mask.rows() {
        let turn = (step.row * step.col * row as i32).rem_euclid(words as i32 * 64) as usize;
        let (low, high) = mask.row_words(row).split_at(turn / 64);
        let mut source = high
            .iter()
            .chain(low)
            .chain(high)
            .map(|&word| u128::from(word));
        let mut pair = source.next().unwrap_or(0) << 64;
        for (word, next) in sheared.row_words_mut(row).iter_mut().zip(source) {
            pair = pair >> 64 | next << 64;
            *word = (pair >> (turn % 64)) as u64;
        }
    }
    sheared.transposed()
}
