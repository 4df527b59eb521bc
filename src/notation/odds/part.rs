//! A distribution over only some of the ways that dice can fall.

use super::tally::{self, Key, OBJECT_WORK, Tally};
use super::{Counted, Table};
use crate::count::{BigCount, BigProbability};
use crate::odds::{Budget, Distribution};
use alloc::vec::Vec;
use dashu_int::UBig;

/// An event, and the distribution of a value given that event.
///
/// For ordinary odds the event is certain. To find how often the depth cuts an explosion short, the
/// same routes run with the event "none is cut short".
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    /// Meaningless if `ways` is 0.
    pub(super) values: Table,
    pub(super) ways: UBig,
    pub(super) outcomes: UBig,
}

impl From<Table> for Part {
    fn from(values: Table) -> Self {
        Self {
            values,
            ways: UBig::ONE,
            outcomes: UBig::ONE,
        }
    }
}

impl Part {
    pub(super) fn constant(value: i64) -> Self {
        Distribution::constant(value).into()
    }

    pub(super) fn impossible() -> Self {
        Self {
            ways: UBig::ZERO,
            ..Self::constant(0)
        }
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.ways.is_zero()
    }

    fn is_certain(&self) -> bool {
        self.ways == self.outcomes
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        (self.is_certain() && self.values.len() == 1).then(|| *self.values.min())
    }

    pub(super) fn chance(self) -> BigProbability {
        BigProbability::counted(BigCount(self.ways), BigCount(self.outcomes))
    }

    /// A clone that is charged for.
    pub(super) fn copy(&self, budget: &mut Budget) -> Counted<Self> {
        let bytes = self.values.len() as u64 * (16 + self.values.outcomes().bits() / 8);
        budget.work(4 * OBJECT_WORK + bytes / 2)?;
        budget.memory(bytes)?;
        Ok(self.clone())
    }

    /// The same values, when the independent event of `other` must happen too.
    pub(super) fn requiring(mut self, other: &Self, budget: &mut Budget) -> Counted<Self> {
        if !other.is_certain() {
            self.ways = tally::product(&self.ways, &other.ways, budget)?;
            self.outcomes = tally::product(&self.outcomes, &other.outcomes, budget)?;
        }
        Ok(self)
    }

    /// Combines the values of two independent parts.
    #[inline(never)]
    pub(super) fn join(
        &self,
        other: &Self,
        budget: &mut Budget,
        combine: impl FnOnce(&Table, &Table, &mut Budget) -> Counted<Table>,
    ) -> Counted<Self> {
        if self.is_impossible() || other.is_impossible() {
            return Ok(Self::impossible());
        }
        let joined = Self::from(combine(&self.values, &other.values, budget)?);
        joined.requiring(self, budget)?.requiring(other, budget)
    }

    pub(super) fn plus(&self, other: &Self, budget: &mut Budget) -> Counted<Self> {
        self.join(other, budget, |a, b, budget| Ok(a.plus_within(b, budget)?))
    }

    /// The sum of independent copies.
    pub(super) fn times(&self, copies: u32, budget: &mut Budget) -> Counted<Self> {
        let mut sum = Self::from(self.values.sum_of_within(copies, budget)?);
        if !self.is_certain() {
            sum.ways = tally::power(&self.ways, copies, budget)?;
            sum.outcomes = tally::power(&self.outcomes, copies, budget)?;
        }
        Ok(sum)
    }

    /// Each of `cases` comes up in its ways out of `outcomes`. Ways that are missing are outside the event.
    pub(super) fn mix(
        mut cases: Vec<(UBig, Self)>,
        outcomes: &UBig,
        budget: &mut Budget,
    ) -> Counted<Self> {
        cases.retain(|(_, part)| !part.is_impossible());
        let mut scale = UBig::ONE;
        for (_, part) in cases.iter().filter(|(_, part)| !part.is_certain()) {
            scale = tally::least_common_multiple(&scale, &part.outcomes, budget)?;
        }
        let mut ways = UBig::ZERO;
        let mut tables = Vec::with_capacity(cases.len());
        for (mut weight, part) in cases {
            if !scale.is_one() {
                weight = tally::product(&weight, &scale, budget)?;
            }
            if !part.is_certain() {
                weight = tally::quotient(&weight, &part.outcomes, budget)?;
                weight = tally::product(&weight, &part.ways, budget)?;
            }
            ways += &weight;
            tables.push((BigCount(weight), part.values));
        }
        let values = match tables.len() {
            0 => return Ok(Self::impossible()),
            1 => tables.remove(0).1,
            _ => Distribution::mixture_within(tables, budget)?,
        };
        let outcomes = tally::product(outcomes, &scale, budget)?;
        if ways == outcomes {
            return Ok(values.into());
        }
        Ok(Self {
            values,
            ways,
            outcomes,
        })
    }

    /// The total over states that each have a settled sum and a rest, which `resolve` works out once.
    pub(super) fn total_of<R: Key>(
        states: Tally<Subtotal<R>>,
        outcomes: &UBig,
        budget: &mut Budget,
        mut resolve: impl FnMut(&R, &mut Budget) -> Counted<Self>,
    ) -> Counted<Self> {
        let mut cases = Vec::new();
        let mut sums = Vec::new();
        let mut states = states.into_iter().peekable();
        while let Some((state, ways)) = states.next() {
            sums.push((state.settled, ways));
            if states
                .peek()
                .is_some_and(|(next, _)| next.rest == state.rest)
            {
                continue;
            }
            let ways = sums.iter().map(|(_, ways)| ways).sum();
            let rest = resolve(&state.rest, budget)?;
            let total = match sums.as_slice() {
                [(0, _)] => rest,
                &[(sum, _)] => rest.plus(&Self::constant(sum), budget)?,
                _ => rest.plus(&tally::table(sums.drain(..), budget)?.into(), budget)?,
            };
            sums.clear();
            cases.push((ways, total));
        }
        Self::mix(cases, outcomes, budget)
    }
}

/// A sum of which a part is known. The order of the fields brings equal rests together.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subtotal<R> {
    pub(super) rest: R,
    pub(super) settled: i64,
}

impl<R> Subtotal<R> {
    pub(super) fn settle(&mut self, score: i64, dice: u32) -> Counted<()> {
        let sum = i128::from(self.settled) + i128::from(score) * i128::from(dice);
        self.settled = crate::notation::arithmetic::narrow(sum)?;
        Ok(())
    }
}

impl<R: Key> Key for Subtotal<R> {
    fn items(&self) -> usize {
        self.rest.items()
    }
}
