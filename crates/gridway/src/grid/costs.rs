//! The cost of each cell, in the narrowest form that holds it, and the range of those costs.

use super::Mask;

/// Every cell's cost, row after row with no padding. Walls have one too, in case they open.
#[derive(Clone, Debug)]
pub(crate) enum Costs {
    Unit,
    Bytes(Vec<u8>),
    Reals(Vec<f64>),
}

impl Costs {
    pub fn from_reals(reals: Vec<f64>) -> Self {
        if reals.iter().all(|&cost| as_byte(cost).is_some()) {
            Self::Bytes(reals.iter().map(|&cost| cost as u8).collect())
        } else {
            Self::Reals(reals)
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match self {
            Self::Unit => 1.0,
            Self::Bytes(bytes) => f64::from(bytes[at]),
            Self::Reals(reals) => reals[at],
        }
    }

    /// Widens the storage of all `cells` if `cost` does not fit it.
    pub fn set(&mut self, at: usize, cost: f64, cells: usize) {
        match (&mut *self, as_byte(cost)) {
            (Self::Unit, Some(1)) => {}
            (Self::Bytes(bytes), Some(byte)) => bytes[at] = byte,
            (Self::Reals(reals), _) => reals[at] = cost,
            (Self::Unit, Some(_)) => {
                *self = Self::Bytes(vec![1; cells]);
                self.set(at, cost, cells);
            }
            (_, None) => {
                *self = Self::Reals((0..cells).map(|at| self.get(at)).collect());
                self.set(at, cost, cells);
            }
        }
    }
}

#[inline]
fn as_byte(cost: f64) -> Option<u8> {
    let byte = cost as u8;
    (f64::from(byte) == cost).then_some(byte)
}

/// Bounds on a set of costs: exact for whole numbers up to 255, else within a factor of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CostRange {
    pub least: f64,
    pub most: f64,
    pub whole: bool,
}

impl CostRange {
    pub const UNIT: Self = Self {
        least: 1.0,
        most: 1.0,
        whole: true,
    };

    pub fn with(self, cost: f64) -> Self {
        Self {
            least: self.least.min(cost),
            most: self.most.max(cost),
            whole: self.whole && cost.fract() == 0.0,
        }
    }
}

const BYTE_CLASSES: usize = 256;
const EXPONENT_CLASSES: usize = 2047;
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// How many floor cells have each cost, coarsely, so that an edit can narrow the range again.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    /// One count for each byte value, then one for each binary exponent of other costs.
    classes: Vec<u32>,
    fractions: u32,
    range: CostRange,
}

impl Tally {
    pub fn of(costs: &Costs, floor: &Mask) -> Self {
        let mut tally = Self {
            classes: vec![0; BYTE_CLASSES + EXPONENT_CLASSES],
            fractions: 0,
            range: CostRange::UNIT,
        };
        let mut walls = floor.clone();
        walls.invert();
        // Counting every cell and then taking the walls out keeps the long loop free of tests.
        match costs {
            Costs::Unit => tally.classes[1] = (floor.rows() * floor.cols()) as u32,
            Costs::Bytes(bytes) => {
                for &byte in bytes {
                    tally.classes[usize::from(byte)] += 1;
                }
            }
            Costs::Reals(reals) => {
                for &cost in reals {
                    tally.count(cost, 1);
                }
            }
        }
        for wall in walls.cells() {
            tally.count(costs.get(wall.row * floor.cols() + wall.col), -1);
        }
        tally.refresh_range();
        tally
    }

    pub fn range(&self) -> CostRange {
        self.range
    }

    /// Counts one floor cell in (`change` 1) or out (-1).
    pub fn edit(&mut self, cost: f64, change: i32) {
        if self.count(cost, change) <= 1 {
            self.refresh_range();
        }
        self.range.whole = self.fractions == 0;
    }

    /// Returns the new count of the cost's class.
    #[inline]
    fn count(&mut self, cost: f64, change: i32) -> u32 {
        let class = match as_byte(cost) {
            Some(byte) => usize::from(byte),
            None => BYTE_CLASSES + (cost.to_bits() >> MANTISSA_BITS) as usize,
        };
        if cost < crate::ticks::EXACT_LIMIT && cost != cost as i64 as f64 {
            self.fractions = self.fractions.wrapping_add_signed(change);
        }
        self.classes[class] = self.classes[class].wrapping_add_signed(change);
        self.classes[class]
    }

    fn refresh_range(&mut self) {
        let power = |exponent: usize| f64::from_bits((exponent as u64) << MANTISSA_BITS);
        let used = (0..self.classes.len()).filter(|&class| self.classes[class] > 0);
        let bounds = used.map(|class| match class.checked_sub(BYTE_CLASSES) {
            None => (class as f64, class as f64),
            Some(exponent) => (power(exponent), power(exponent + 1).min(f64::MAX)),
        });
        let (least, most) = bounds
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((1.0, 1.0));
        self.range = CostRange {
            least,
            most,
            whole: self.fractions == 0,
        };
    }
}
