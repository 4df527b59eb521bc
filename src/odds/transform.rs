//! New distributions from old, for values of any type.

use super::budget::{cost, product_cost};
use super::tally::{LOOKUP_COST, Tally, WordTally};
use super::{Budget, Distribution, DistributionError};
use crate::count::BigCount;
use crate::count::big::table::width_of;
use alloc::vec::Vec;
use core::cmp::Ordering;
use dashu_int::UBig;
use dashu_int::ops::Gcd;

impl<T> Distribution<T> {
    /// The distribution of a function of the value. The function may use the value many times, and
    /// it is the same roll each time.
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn map<U: Ord>(
        &self,
        mut function: impl FnMut(&T) -> U,
    ) -> Result<Distribution<U>, DistributionError> {
        self.map_within(|value| Ok(function(value)), &mut Budget::default())
    }

    /// The distribution of a function of two independent rolls. `a.combine(&a, …)` rolls `a` twice.
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn combine<U, V: Ord>(
        &self,
        other: &Distribution<U>,
        mut function: impl FnMut(&T, &U) -> V,
    ) -> Result<Distribution<V>, DistributionError> {
        self.combine_within(
            other,
            |left, right| Ok(function(left, right)),
            &mut Budget::default(),
        )
    }

    /// Rolls this, and then whatever `next` chooses for its value.
    ///
    /// # Errors
    ///
    /// The first error from `next`, or past a [limit](super#limits).
    pub fn and_then<U: Ord>(
        &self,
        mut next: impl FnMut(&T) -> Result<Distribution<U>, DistributionError>,
    ) -> Result<Distribution<U>, DistributionError> {
        self.and_then_within(|value, _| next(value), &mut Budget::default())
    }

    /// The distribution given that a condition holds, which is also that of rolling again until it
    /// does.
    ///
    /// # Errors
    ///
    /// If the condition never holds, or past a [limit](super#limits).
    #[doc(alias = "reroll_until", alias = "condition", alias = "filter")]
    pub fn given(&self, condition: impl FnMut(&T) -> bool) -> Result<Self, DistributionError>
    where
        T: Clone,
    {
        self.given_within(condition, &mut Budget::default())
    }

    pub(crate) fn map_within<U: Ord, E: From<DistributionError>>(
        &self,
        mut function: impl FnMut(&T) -> Result<U, E>,
        budget: &mut Budget,
    ) -> Result<Distribution<U>, E> {
        budget.keeping(|budget| {
            budget.work(self.tally_cost(1))?;
            let mut tally = Tally::default();
            for (value, ways) in self.weights() {
                tally.add(function(value)?, ways.0, budget)?;
            }
            Ok(tally.finish(budget)?)
        })
    }

    pub(crate) fn combine_within<U, V: Ord, E: From<DistributionError>>(
        &self,
        other: &Distribution<U>,
        mut function: impl FnMut(&T, &U) -> Result<V, E>,
        budget: &mut Budget,
    ) -> Result<Distribution<V>, E> {
        budget.keeping(|budget| {
            budget.work(self.combine_cost(other))?;
            if width_of(&budget.times(&self.total(), &other.total())?) == 1 {
                let (ours, theirs) = (self.ways_table(budget)?, other.ways_table(budget)?);
                let mut tally = WordTally::new();
                for (row, left) in self.values.iter().enumerate() {
                    for (column, right) in other.values.iter().enumerate() {
                        let ways = ours.row(row)[0] * theirs.row(column)[0];
                        tally.add(function(left, right)?, ways, budget)?;
                    }
                }
                return Ok(tally.finish());
            }
            let mut tally = Tally::default();
            for (left, left_ways) in self.weights() {
                for (right, right_ways) in other.weights() {
                    tally.add(function(left, right)?, right_ways.0 * &left_ways.0, budget)?;
                }
            }
            Ok(tally.finish(budget)?)
        })
    }

    pub(crate) fn and_then_within<U: Ord, E: From<DistributionError>>(
        &self,
        mut next: impl FnMut(&T, &mut Budget) -> Result<Distribution<U>, E>,
        budget: &mut Budget,
    ) -> Result<Distribution<U>, E> {
        budget.keeping(|budget| {
            budget.work(self.tally_cost(1))?;
            budget.memory(self.footprint())?;
            let mut parts = Vec::new();
            for (value, ways) in self.weights() {
                parts.push((ways, budget.keeping(|budget| next(value, budget))?));
            }
            Ok(Distribution::mixture_within(parts, budget)?)
        })
    }

    pub(crate) fn given_within(
        &self,
        mut condition: impl FnMut(&T) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError>
    where
        T: Clone,
    {
        budget.keeping(|budget| {
            let mut ways = budget.table(self.len() as u64, self.width())?;
            let all_ways = self.ways_table(budget)?;
            for (index, value) in self.values.iter().enumerate() {
                if condition(value) {
                    ways.add_from(index, all_ways.row(index));
                }
            }
            Self::from_sparse_ways(ways, |index| self.values[index].clone())
        })
    }

    /// The steps to tally every value, with its ways multiplied by a number of this width.
    fn tally_cost(&self, width: usize) -> u64 {
        cost([
            self.len() as u64,
            LOOKUP_COST + product_cost(self.width() as u64, width as u64),
        ])
    }

    pub(super) fn combine_cost<U>(&self, other: &Distribution<U>) -> u64 {
        cost([self.tally_cost(other.width()), other.len() as u64])
    }
}

impl<T: Ord> Distribution<T> {
    /// Whether a roll of this is less than, equal to or greater than an independent roll of `other`.
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn compare(&self, other: &Self) -> Result<Distribution<Ordering>, DistributionError> {
        self.compare_within(other, &mut Budget::default())
    }

    pub(crate) fn compare_within(
        &self,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Distribution<Ordering>, DistributionError> {
        budget.work(cost([2, self.tally_cost(other.width())]))?;
        let (mut greater, mut equal) = (UBig::ZERO, UBig::ZERO);
        for (value, ways) in self.weights() {
            let below = other.values.partition_point(|rival| rival < value);
            greater += other.ways_before(below) * &ways.0;
            equal += other.ways(value).0 * ways.0;
        }
        let less = budget.times(&self.total(), &other.total())? - &greater - &equal;
        let ways = [
            (Ordering::Less, less),
            (Ordering::Equal, equal),
            (Ordering::Greater, greater),
        ];
        Distribution::weighted_within(ways.map(|(order, ways)| (order, BigCount(ways))), budget)
    }

    /// Picks one part by its weight, and rolls that.
    pub(crate) fn mixture_within(
        parts: Vec<(BigCount, Self)>,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        budget.keeping(|budget| {
            // Each way of a part is worth its weight over its outcomes. With those in lowest terms,
            // the common denominator is the one that a player would count.
            let (mut common, mut shares) = (UBig::ONE, Vec::with_capacity(parts.len()));
            for (BigCount(weight), part) in &parts {
                let (outcomes, others) = (part.total(), width_of(&common) + width_of(weight));
                budget.work(cost([8, others as u64 + 8, part.width() as u64 + 4]))?;
                let shared = weight.gcd(&outcomes);
                let (weight, outcomes) = (weight / &shared, outcomes / shared);
                common = budget.times(&common, &(&outcomes / (&common).gcd(&outcomes)))?;
                shares.push((weight, outcomes));
            }
            let mut tally = Tally::default();
            for ((_, part), (weight, outcomes)) in parts.into_iter().zip(shares) {
                let scale = budget.times(&(&common / outcomes), &weight)?;
                budget.work(part.tally_cost(width_of(&scale)))?;
                for (index, value) in part.values.into_iter().enumerate() {
                    tally.add(value, part.at_most.rise(index) * &scale, budget)?;
                }
            }
            tally.finish(budget)
        })
    }
}
