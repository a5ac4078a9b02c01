//! Chooses the hubs in order, and grows the tree of each.
//!
//! Any order gives exact labels, and a good one gives short labels. The best next hub is the
//! subgoal on the most routes that no hub covers yet, which a sample of trees estimates (Delling,
//! Goldberg, Pajor and Werneck, 2014). Each round draws a fresh sample, and takes hubs until most
//! of its routes are covered. Trees shrink as hubs are taken, so the last sample holds them all.

use std::collections::BinaryHeap;

use super::forest::{Link, Packing};
use super::graph::Graph;
use super::grower::Grower;
use super::hubs::Hubs;
use super::meter::{Meter, Spent};

/// A sample holds about this many links for each subgoal, and one more for every few cells: where
/// subgoals are few, a better order costs little beside the map itself.
const SAMPLE_DEPTH: usize = 16;
const CELLS_A_SAMPLED_LINK: usize = 6;
/// A round ends when only one in this many of the sample's routes is left.
const ROUND_SHRINK: u64 = 3;
/// The forecast grows trees until they have this many links for each subgoal.
const FORECAST_DEPTH: usize = 2;
/// On thirty Moving AI maps, a mean label was at least this share of the skeleton dimension: on
/// any map, and on those with fewer than [`CLUTTERED_CELLS`] cells to a subgoal.
const LABEL_SHARES: (f64, f64) = (0.3, 0.8);
const CLUTTERED_CELLS: usize = 6;
/// The least work that a link took on those maps.
const WORK_A_LINK: f64 = 400.0;
const BYTES_A_SAMPLED_LINK: usize = 20;

/// The trees of all subgoals, the most important first.
pub(crate) fn plant(
    graph: &Graph,
    cells: usize,
    packing: Packing,
    meter: &mut Meter,
) -> Result<Vec<Link>, Spent> {
    let count = graph.subgoals();
    let sample_size =
        SAMPLE_DEPTH * count + (cells / CELLS_A_SAMPLED_LINK).min(2 * SAMPLE_DEPTH * count);
    let scratch = (sample_size.saturating_mul(BYTES_A_SAMPLED_LINK))
        .saturating_add(count * Grower::BYTES_A_SUBGOAL);
    meter.allow(scratch)?;
    let mut ranking = Ranking {
        grower: Grower::new(graph, packing),
        waiting: scattered(count),
        is_hub: vec![false; count],
        forest: Vec::new(),
        sample_size,
        scratch,
    };
    ranking.forecast(cells < CLUTTERED_CELLS * count, meter)?;
    let mut sample = Sample::default();
    while !ranking.waiting.is_empty() {
        ranking.draw(&mut sample, meter)?;
        ranking.take_hubs(&mut sample, meter)?;
    }
    Ok(ranking.forest)
}

/// The numbers below `count`, in an order that spreads any few of them over the map.
fn scattered(count: usize) -> Vec<u32> {
    let mut numbers: Vec<u32> = (0..count as u32).collect();
    numbers.sort_unstable_by_key(|number| number.wrapping_mul(0x9E37_79B9));
    numbers
}

struct Ranking<'a> {
    grower: Grower<'a>,
    /// The subgoals that are not hubs yet, in the order that they will be sampled.
    waiting: Vec<u32>,
    is_hub: Vec<bool>,
    forest: Vec<Link>,
    sample_size: usize,
    /// The bytes held beside the forest and its labels.
    scratch: usize,
}

impl Ranking<'_> {
    fn draw(&mut self, sample: &mut Sample, meter: &mut Meter) -> Result<(), Spent> {
        let (count, mut trees) = (self.is_hub.len(), 0);
        sample.links.clear();
        while trees < self.waiting.len() && sample.links.len() < self.sample_size {
            self.grower
                .grow(self.waiting[trees], &mut sample.links, meter)?;
            trees += 1;
        }
        sample.is_whole = trees == self.waiting.len();
        self.waiting.rotate_left(trees);

        let tree_size = sample.links.len() / trees;
        meter.report(1.0 - f64::from(tree_size.ilog2() + 1) / f64::from(count.ilog2() + 1));
        sample.index(count);
        Ok(())
    }

    fn take_hubs(&mut self, sample: &mut Sample, meter: &mut Meter) -> Result<(), Spent> {
        let scored = self
            .waiting
            .iter()
            .map(|&subgoal| (sample.score(subgoal), subgoal));
        let mut candidates: BinaryHeap<_> = scored.collect();
        let enough = sample.uncovered / ROUND_SHRINK;
        while let Some((old_score, subgoal)) = candidates.pop() {
            // Scores only fall, so one that has not fallen is the highest.
            let score = sample.score(subgoal);
            if score < old_score {
                candidates.push((score, subgoal));
                continue;
            }
            self.grower.grow(subgoal, &mut self.forest, meter)?;
            self.grower.label_last_tree();
            self.is_hub[subgoal as usize] = true;
            self.allow_links(self.forest.len(), meter)?;
            sample.cover(subgoal);
            meter.spend(std::mem::take(&mut sample.work))?;
            if sample.uncovered <= enough && !sample.is_whole {
                break;
            }
        }
        self.waiting
            .retain(|&subgoal| !self.is_hub[subgoal as usize]);
        Ok(())
    }

    /// Gives up at once if a few whole trees foretell labels that are far past the budget.
    fn forecast(&mut self, is_cluttered: bool, meter: &mut Meter) -> Result<(), Spent> {
        let (count, mut links, mut skeletons) = (self.is_hub.len(), Vec::new(), 0.0);
        for &root in &self.waiting {
            let before = links.len();
            self.grower.grow(root, &mut links, meter)?;
            skeletons += self.grower.skeleton_of_last_tree() * (links.len() - before) as f64;
            if links.len() > FORECAST_DEPTH * count {
                break;
            }
        }
        let label = skeletons / links.len().max(1) as f64;
        let links = count as f64
            * label
            * if is_cluttered {
                LABEL_SHARES.1
            } else {
                LABEL_SHARES.0
            };
        self.allow_links(links as usize, meter)?;
        meter.foresee((links * WORK_A_LINK) as u64)
    }

    fn allow_links(&self, links: usize, meter: &Meter) -> Result<(), Spent> {
        meter.allow(
            links
                .saturating_mul(Hubs::BYTES_A_LINK)
                .saturating_add(self.scratch),
        )
    }
}

/// Some trees, each laid out depth first. A link stands for the route from its root.
#[derive(Default)]
struct Sample {
    links: Vec<Link>,
    /// Whether every waiting subgoal has its tree here.
    is_whole: bool,
    /// For each link, how many links it and those below it span, and how many are uncovered.
    spans: Vec<u32>,
    routes: Vec<u32>,
    uncovered: u64,
    /// Where each subgoal's links are: `places[starts[subgoal]..starts[subgoal + 1]]`.
    starts: Vec<u32>,
    places: Vec<u32>,
    work: u64,
}

impl Sample {
    fn index(&mut self, subgoals: usize) {
        let refill = |list: &mut Vec<u32>, length, value| {
            list.clear();
            list.resize(length, value);
        };
        refill(&mut self.spans, self.links.len(), 1);
        refill(&mut self.places, self.links.len(), 0);
        refill(&mut self.starts, subgoals + 1, 0);
        for (place, link) in self.links.iter().enumerate().rev() {
            self.starts[link.subgoal as usize] += 1;
            if link.parent as usize != place {
                self.spans[link.parent as usize] += self.spans[place];
            }
        }
        for subgoal in 0..subgoals {
            self.starts[subgoal + 1] += self.starts[subgoal];
        }
        for (place, link) in (0..).zip(&self.links) {
            let start = &mut self.starts[link.subgoal as usize];
            *start -= 1;
            self.places[*start as usize] = place;
        }
        self.routes.clone_from(&self.spans);
        self.uncovered = self.links.len() as u64;
    }

    fn places_of(&self, subgoal: u32) -> std::ops::Range<usize> {
        self.starts[subgoal as usize] as usize..self.starts[subgoal as usize + 1] as usize
    }

    /// How many uncovered routes pass `subgoal`. A subgoal near a sampled root looks better than it
    /// is, so its two best trees count for little.
    fn score(&mut self, subgoal: u32) -> u64 {
        let places = &self.places[self.places_of(subgoal)];
        self.work += 32 + 4 * places.len() as u64;
        let (mut sum, mut best, mut second) = (0, 0, 0);
        for &place in places {
            let routes = u64::from(self.routes[place as usize]);
            (sum, best, second) = (sum + routes, best.max(routes), second.max(best.min(routes)));
        }
        match self.is_whole {
            true => sum,
            false => sum + 64 * (sum - best - second),
        }
    }

    /// Takes out the routes that pass `hub`.
    fn cover(&mut self, hub: u32) {
        for at in self.places_of(hub) {
            let place = self.places[at] as usize;
            let covered = self.routes[place];
            if covered == 0 {
                continue;
            }
            self.uncovered -= u64::from(covered);
            self.routes[place..][..self.spans[place] as usize].fill(0);
            let mut child = place;
            while self.links[child].parent as usize != child {
                child = self.links[child].parent as usize;
                self.routes[child] -= covered;
                self.work += 2;
            }
        }
    }
}
