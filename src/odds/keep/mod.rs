//! The sum of some ranks of like dice.
//!
//! Every method here walks the faces from the kept end, and fixes the face of the last kept die.
//! Each knows its cost ahead, and the cheapest runs.

mod at_least;
mod fair;
mod horner;
mod window;

pub(super) use at_least::AtLeast;

use super::budget::cost;
use super::lattice::{Lattice, hands};
use super::tally::LOOKUP_COST;
use super::{Budget, Distribution, DistributionError, Pool};
use crate::count::big::table::width_of;
use alloc::vec::Vec;
use core::ops::Range;
use dashu_int::UBig;

/// Which way to walk through the faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Walk {
    Down,
    Up,
}

/// How many dice come before the kept ones on a walk, how many are kept, and how many come after.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) walk: Walk,
    pub(super) before: u32,
    pub(super) kept: u32,
    pub(super) after: u32,
}

impl Window {
    /// Ranks count from 0 for the lowest die, and are clipped to the pool.
    pub(super) fn new(count: u32, ranks: &Range<u32>, walk: Walk) -> Self {
        let end = ranks.end.min(count);
        let (below, kept, above) = (ranks.start, end.saturating_sub(ranks.start), count - end);
        let (before, after) = match walk {
            _ if kept == 0 => (0, count),
            Walk::Down => (above, below),
            Walk::Up => (below, above),
        };
        Self {
            walk,
            before,
            kept,
            after,
        }
    }

    /// The walk that reaches the kept dice soonest.
    pub(super) fn nearest(count: u32, ranks: &Range<u32>) -> Self {
        let down = Self::new(count, ranks, Walk::Down);
        if down.before <= down.after {
            down
        } else {
            Self::new(count, ranks, Walk::Up)
        }
    }

    pub(super) fn count(self) -> u32 {
        self.before + self.kept + self.after
    }
}

/// A face as a walk meets it.
struct Face {
    /// Where its score lies on the lattice of scores.
    place: usize,
    weight: UBig,
    /// The weight of the faces still to come.
    later: UBig,
    /// The places of this face and those before it lie in this range.
    reach: Range<usize>,
}

/// The sum of the kept dice of a pool of like weighted dice.
struct Job {
    faces: Vec<Face>,
    window: Window,
    /// The limbs of the number of outcomes of the pool, and of one die.
    width: usize,
    die_width: usize,
    rows: u64,
}

impl Job {
    /// The rows that one die spans, summed over the walk.
    fn reach(&self) -> u64 {
        self.faces.iter().map(|face| face.reach.len() as u64).sum()
    }
}

impl Distribution<i64> {
    /// The sum of some ranks of fair dice. Ranks count from 0 for the lowest die.
    pub(crate) fn keep_dice_within(
        count: u32,
        sides: u32,
        ranks: Range<u32>,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        let window = Window::nearest(count, &ranks);
        if window.kept == count || window.kept == 0 || sides <= 1 {
            return Self::dice_within(window.kept, sides, budget);
        }
        budget.keeping(|budget| {
            if let Some(sum) = fair::kept_sum(Lattice::of_die(sides), sides, window, budget)? {
                return Ok(sum);
            }
            Self::dice_within(1, sides, budget)?.keep_scored_within(count, ranks, |&v| v, budget)
        })
    }

    /// The sum of some ranks of `count` rolls of this.
    pub(crate) fn keep_within(
        &self,
        count: u32,
        ranks: Range<u32>,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        let window = Window::nearest(count, &ranks);
        if window.kept == count || window.kept == 0 || self.len() == 1 {
            return self.sum_of_within(window.kept, budget);
        }
        budget.keeping(|budget| {
            let faces = self.lattice(budget)?;
            if let Some(sides) = self.fair_sides(faces)
                && let Some(sum) = fair::kept_sum(faces, sides, window, budget)?
            {
                return Ok(sum);
            }
            self.keep_scored_within(count, ranks, |&face| face, budget)
        })
    }
}

impl<T: Ord + Clone> Distribution<T> {
    /// The sum of the scores of some ranks of `count` rolls of this.
    pub(crate) fn keep_scored_within(
        &self,
        count: u32,
        ranks: Range<u32>,
        mut score: impl FnMut(&T) -> i64,
        budget: &mut Budget,
    ) -> Result<Distribution, DistributionError> {
        let window = Window::nearest(count, &ranks);
        budget.keeping(|budget| {
            if window.kept == count || window.kept == 0 {
                return self.scored_sum(window.kept, score, budget);
            }
            // Each face gets a score and two big numbers.
            budget.rows(cost([self.len() as u64, 8]), self.width())?;
            let scores: Vec<i64> = self.values.iter().map(&mut score).collect();
            let lattice = Lattice::through(scores.iter().copied());
            let totals = lattice.times(window.kept)?;
            if cost([hands(self.len(), window.kept), LOOKUP_COST]) < totals.rows() {
                return Pool::sum_by_sweep([(self, count)], &ranks, score, budget);
            }
            let width = width_of(&budget.power(&self.total(), count)?);
            let mut ways = budget.table(totals.rows(), width)?;
            let faces = self.walk(window.walk, |index| lattice.place_of(scores[index]));
            let job = Job {
                faces,
                window,
                width,
                die_width: self.width(),
                rows: totals.rows(),
            };
            match horner::estimate(&job) {
                Some(steps) if steps < window::estimate(&job) => {
                    budget.work(steps)?;
                    horner::add_ways(&job, &mut ways, budget)?;
                }
                _ => {
                    budget.work(window::estimate(&job))?;
                    window::add_ways(&job, &mut ways, budget)?;
                }
            }
            totals.distribution(ways)
        })
    }

    /// The sum of the scores of some ranks of a pool with so many copies of each die.
    pub(crate) fn keep_unlike_within(
        dice: &[(Self, u32)],
        ranks: Range<u32>,
        score: impl FnMut(&T) -> i64,
        budget: &mut Budget,
    ) -> Result<Distribution, DistributionError> {
        match dice {
            [(die, count)] => die.keep_scored_within(*count, ranks, score, budget),
            _ => Pool::sum_by_sweep(dice.iter().map(|(die, n)| (die, *n)), &ranks, score, budget),
        }
    }

    /// The sum of the scores of `count` rolls of this.
    pub(super) fn scored_sum(
        &self,
        count: u32,
        mut score: impl FnMut(&T) -> i64,
        budget: &mut Budget,
    ) -> Result<Distribution, DistributionError> {
        let score = |face: &T| Ok::<_, DistributionError>(score(face));
        self.map_within(score, budget)?.sum_of_within(count, budget)
    }

    fn walk(&self, walk: Walk, place_of: impl Fn(usize) -> usize) -> Vec<Face> {
        let mut later = self.total();
        let (mut low, mut high) = (usize::MAX, 0);
        let meet = |step| {
            let index = if walk == Walk::Up {
                step
            } else {
                self.len() - 1 - step
            };
            let (place, weight) = (place_of(index), self.at_most.rise(index));
            later -= &weight;
            (low, high) = (low.min(place), high.max(place));
            Face {
                place,
                weight,
                later: later.clone(),
                reach: low..high + 1,
            }
        };
        (0..self.len()).map(meet).collect()
    }
}
