//! The sum of some ranks of like dice.
//!
//! Every method here walks the faces from the kept end, and fixes the face of the last kept die.
//! Each knows its cost ahead, and the cheapest runs.

mod at_least;
mod fair;
mod few_dropped;
mod horner;
mod job;
mod multiplier;
mod window;

pub(super) use at_least::AtLeast;

use super::budget::cost;
use super::lattice::{Lattice, hands};
use super::tally::LOOKUP_COST;
use super::{Budget, Distribution, DistributionError, Pool};
use crate::count::big::table::{Table, width_of};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use job::Job;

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
            if lattice.span == 0 {
                return totals.distribution(Table::of_words(vec![1]));
            }
            if cost([hands(self.len(), window.kept), LOOKUP_COST]) < totals.rows() {
                return Pool::sum_by_sweep([(self, count)], &ranks, score, budget);
            }
            let width = width_of(&budget.power(&self.total(), count)?);
            let mut ways = budget.table(totals.rows(), width)?;
            let places = scores.iter().map(|&score| lattice.place_of(score));
            Job::new(self, places, window, &ways).add_ways(&mut ways, budget)?;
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
}
