//! Adding whole-number distributions.

use super::budget::{cost, product_cost};
use super::lattice::{Lattice, hands};
use super::tally::LOOKUP_COST;
use super::{Budget, Distribution, DistributionError};
use crate::count::big::recurrence::{FACTOR_LIMIT, fair_power, weighted_power};
use crate::count::big::table::{Table, width_of};
use crate::dice::Dice;
use alloc::vec::Vec;
use dashu_int::{Sign, UBig};

impl Distribution<i64> {
    /// A fair die numbered from 1.
    ///
    /// # Errors
    ///
    /// If it has no sides, or past a [limit](super#limits).
    pub fn die(sides: u32) -> Result<Self, DistributionError> {
        Self::dice_within(1, sides, &mut Budget::default())
    }

    /// The sum of `count` independent rolls of this. The sum of none is 0.
    ///
    /// # Errors
    ///
    /// If a sum overflows, or past a [limit](super#limits).
    pub fn sum_of(&self, count: u32) -> Result<Self, DistributionError> {
        self.sum_of_within(count, &mut Budget::default())
    }

    /// A roll of this plus an independent roll of `other`.
    ///
    /// # Errors
    ///
    /// If a sum overflows, or past a [limit](super#limits).
    pub fn plus(&self, other: &Self) -> Result<Self, DistributionError> {
        self.plus_within(other, &mut Budget::default())
    }

    /// A roll of this minus an independent roll of `other`.
    ///
    /// # Errors
    ///
    /// If a difference overflows, or past a [limit](super#limits).
    pub fn minus(&self, other: &Self) -> Result<Self, DistributionError> {
        self.minus_within(other, &mut Budget::default())
    }

    pub(crate) fn dice_within(
        count: u32,
        sides: u32,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        if sides == 0 {
            return Err(DistributionError::Empty);
        }
        let totals = Lattice::of_die(sides).times(count)?;
        budget.keeping(|budget| totals.distribution(fair_sums(count, sides, budget)?))
    }

    pub(crate) fn sum_of_within(
        &self,
        count: u32,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        budget.keeping(|budget| {
            let faces = self.lattice(budget)?;
            let totals = faces.times(count)?;
            if count == 0 || self.len() == 1 {
                return totals.distribution(Table::of_words(alloc::vec![1]));
            }
            if count == 1 {
                budget.rows(self.len() as u64, self.width())?;
                return Ok(self.clone());
            }
            if let Some(sides) = self.fair_sides(faces) {
                return totals.distribution(fair_sums(count, sides, budget)?);
            }
            let width = width_of(&budget.power(&self.total(), count)?);
            let (terms, limbs) = (self.len() as u64, cost([totals.rows(), width as u64]));
            let by_rule = cost([limbs, 2 * terms + 6]);
            let by_squaring = cost([2, product_cost(limbs / 2, limbs / 2)]);
            let one_by_one = cost([hands(self.len(), count), count.into(), 3 * LOOKUP_COST]);
            if one_by_one < by_rule.min(by_squaring) {
                return self.add_one_by_one(count, budget);
            }
            // Whichever way it is made, the result must fit.
            budget.rows(totals.rows(), width)?;
            match self.small_terms(faces, count) {
                Some(terms) if by_rule < by_squaring => {
                    budget.work(by_rule)?;
                    totals.distribution(weighted_power(&terms, count, width))
                }
                _ => self.add_by_squaring(count, budget),
            }
        })
    }

    pub(crate) fn plus_within(
        &self,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        let (few, many) = if self.len() < other.len() {
            (self, other)
        } else {
            (other, self)
        };
        budget.keeping(|budget| {
            let (few_values, many_values) = (few.lattice(budget)?, many.lattice(budget)?);
            let totals = few_values.plus(many_values)?;
            if let [shift] = few.values[..] {
                budget.rows(many.len() as u64, many.width())?;
                let values = many.values.iter().map(|value| value + shift).collect();
                return Ok(Self {
                    values,
                    at_most: many.at_most.clone(),
                });
            }
            let (few_values, many_values) =
                (few_values.refined(totals), many_values.refined(totals));
            let width = width_of(&budget.times(&few.total(), &many.total())?);
            let limbs = |values: Lattice| cost([values.rows(), width as u64]);
            let by_rows = cost([limbs(many_values), few.len() as u64, few.width() as u64, 2]);
            let at_once = product_cost(limbs(few_values), limbs(many_values));
            let dense = by_rows
                .min(at_once)
                .saturating_add(cost([limbs(totals), 16]));
            if few.combine_cost(many) < dense {
                return few.combine_within(many, |left, right| Ok(left + right), budget);
            }
            budget.work(by_rows.min(at_once))?;
            let source = many.spread(many_values, width, budget)?;
            if at_once < by_rows {
                // The copies of the factors, the product and the scratch space of the transform.
                budget.memory(cost([limbs(totals), 80]))?;
                return totals
                    .distribution(source.product(&few.spread(few_values, width, budget)?));
            }
            let mut ways = budget.table(totals.rows(), width)?;
            for (&value, factor) in few.weights() {
                let place = few_values.place_of(value);
                ways.add_scaled(place, &source, 0..source.len(), Sign::Positive, &factor.0);
            }
            totals.distribution(ways)
        })
    }

    pub(crate) fn minus_within(
        &self,
        other: &Self,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        budget.keeping(|budget| {
            // This one value has no negative, although a difference from it may fit.
            if *other.min() == i64::MIN {
                let minus = |a: &i64, b: &i64| a.checked_sub(*b).ok_or(DistributionError::Overflow);
                return self.combine_within(other, minus, budget);
            }
            let mut ways = other.ways_table(budget)?;
            ways.reverse();
            let negated = other.values.iter().rev().map(|value| -value).collect();
            self.plus_within(&Self::from_ways(negated, ways), budget)
        })
    }

    pub(super) fn lattice(&self, budget: &mut Budget) -> Result<Lattice, DistributionError> {
        budget.work(cost([self.len() as u64, 8]))?;
        Ok(Lattice::through(self.values.iter().copied()))
    }

    /// How many sides it has, if it is a fair die on the whole of this lattice.
    pub(super) fn fair_sides(&self, faces: Lattice) -> Option<u32> {
        let at_most = self.at_most.as_words()?;
        let is_fair = faces.rows() == self.len() as u64
            && at_most
                .windows(2)
                .all(|pair| pair[1] - pair[0] == at_most[0]);
        is_fair.then(|| u32::try_from(self.len()).ok())?
    }

    /// Each place with its weight, if they are small enough for Miller's rule.
    fn small_terms(&self, faces: Lattice, count: u32) -> Option<Vec<(usize, u64)>> {
        let outcomes = self.outcomes().to_u64()?;
        let largest = cost([outcomes, u64::from(count) + 1, faces.span]);
        let terms = self
            .weights()
            .map(|(&face, ways)| Some((faces.place_of(face), ways.to_u64()?)));
        (u128::from(largest) < FACTOR_LIMIT).then(|| terms.collect())?
    }

    fn add_one_by_one(&self, count: u32, budget: &mut Budget) -> Result<Self, DistributionError> {
        let mut sum = Self::constant(0);
        for _ in 0..count {
            let next = sum.plus_within(self, budget)?;
            budget.release(core::mem::replace(&mut sum, next).footprint());
        }
        Ok(sum)
    }

    fn add_by_squaring(&self, count: u32, budget: &mut Budget) -> Result<Self, DistributionError> {
        let half = self.sum_of_within(count / 2, budget)?;
        let even = half.plus_within(&half, budget)?;
        if count.is_multiple_of(2) {
            Ok(even)
        } else {
            even.plus_within(self, budget)
        }
    }

    /// The ways at each place of a lattice through the values.
    pub(super) fn spread(
        &self,
        lattice: Lattice,
        width: usize,
        budget: &mut Budget,
    ) -> Result<Table, DistributionError> {
        let mut spread = budget.table(lattice.rows(), width)?;
        let ways = self.ways_table(budget)?;
        for (index, &value) in self.values.iter().enumerate() {
            spread.add_from(lattice.place_of(value), ways.row(index));
        }
        Ok(spread)
    }
}

/// The total of the dice.
impl TryFrom<Dice> for Distribution<i64> {
    type Error = DistributionError;

    fn try_from(dice: Dice) -> Result<Self, DistributionError> {
        Self::dice_within(dice.count(), dice.sides(), &mut Budget::default())
    }
}

/// The ways of each total of fair dice, from the lowest.
fn fair_sums(count: u32, sides: u32, budget: &mut Budget) -> Result<Table, DistributionError> {
    let width = width_of(&budget.power(&UBig::from(sides), count)?);
    let rows = budget.rows(u64::from(count) * u64::from(sides - 1) + 1, width)?;
    budget.work(cost([rows as u64, width as u64 + 2, 3]))?;
    let mut ways = fair_power(count, sides, rows.div_ceil(2), width);
    ways.mirror(rows);
    Ok(ways)
}
