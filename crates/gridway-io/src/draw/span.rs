//! How numbers are spread over a ramp of colours.

/// The ranks at which a skewed span keeps its numbers.
const STEPS: usize = 32;
/// At most about this many numbers are sorted.
const SAMPLE: usize = 1 << 15;
/// Numbers are skewed if one's rank and its place from least to most differ by this share. The
/// distances across an open map differ by an eighth.
const SKEW: f64 = 0.33;

/// The least and the greatest of some numbers.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub least: f64,
    pub most: f64,
    /// The numbers at even steps of rank, if an even scale would give most of them one colour.
    quantiles: Option<Vec<f64>>,
}

impl Span {
    pub fn of(numbers: impl Iterator<Item = f64>) -> Self {
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        let (mut sample, mut every) = (Vec::new(), 1);
        for (index, number) in numbers.enumerate() {
            (least, most) = (least.min(number), most.max(number));
            sample.extend((index % every == 0).then_some(number));
            if sample.len() > SAMPLE {
                // An odd stride is less likely to keep to a few columns of the map.
                (sample, every) = (sample.into_iter().step_by(3).collect(), every * 3);
            }
        }
        let (least, most) = if least <= most {
            (least, most)
        } else {
            (0.0, 0.0)
        };
        sample.extend([least, most]);
        sample.sort_by(f64::total_cmp);
        sample.dedup();
        let even = Self {
            least,
            most,
            quantiles: None,
        };
        let at_rank = |step: usize| {
            let (below, rest) = (
                step * (sample.len() - 1) / STEPS,
                step * (sample.len() - 1) % STEPS,
            );
            let above = sample[below + usize::from(rest > 0)];
            sample[below] + (above - sample[below]) * rest as f64 / STEPS as f64
        };
        let quantiles: Vec<f64> = (0..=STEPS).map(at_rank).collect();
        let is_off =
            |(step, &number)| (even.share(number) - step as f64 / STEPS as f64).abs() > SKEW;
        let is_skewed = least < most && quantiles.iter().enumerate().any(is_off);
        Self {
            quantiles: is_skewed.then_some(quantiles),
            ..even
        }
    }

    /// How far along `number` lies, from 0 to 1.
    pub fn share(&self, number: f64) -> f64 {
        let along = |from: f64, to: f64| (number - from) / (to - from).max(f64::MIN_POSITIVE);
        let Some(quantiles) = &self.quantiles else {
            return along(self.least, self.most);
        };
        let step = quantiles[1..STEPS].partition_point(|&quantile| quantile < number);
        (step as f64 + along(quantiles[step], quantiles[step + 1])) / STEPS as f64
    }

    /// The number in the middle of the ramp, if the ramp goes by rank.
    pub fn median(&self) -> Option<f64> {
        Some(self.quantiles.as_ref()?[STEPS / 2])
    }
}

#[cfg(test)]
mod tests {
    use super::Span;

    #[test]
    fn skewed_numbers_go_by_rank_and_even_ones_by_size() {
        let even = Span::of((0..=100_000).map(f64::from));
        assert_eq!((even.median(), even.share(25_000.0)), (None, 0.25));
        let skewed = Span::of((0..100_000).map(f64::from).chain([1e12]));
        assert!((skewed.share(25_000.0) - 0.25).abs() < 0.01);
        assert_eq!((skewed.share(0.0), skewed.share(1e12)), (0.0, 1.0));
    }
}
