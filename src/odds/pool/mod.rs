//! Dice rolled together, or a hand of cards.

mod dealer;
mod patterns;
mod sweep;

pub use patterns::Duel;

use super::keep::{AtLeast, Walk, Window};
use super::tally::LOOKUP_COST;
use super::{Budget, Distribution, DistributionError};
use crate::count::big::table::width_of;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;
use dashu_int::{Sign, UBig};
use dealer::{Dealer, Draw};
use sweep::sweep;

/// Dice rolled together, or a hand of cards, of which some ranks may be dropped.
///
/// Get one from [`Distribution::pool`], [`Pool::of`] or [`Deck::deal`](super::Deck::deal). Each
/// `keep_` and `drop_` acts on what the one before left, and every question is about the kept dice.
///
/// ```
/// use seedroll::odds::Distribution;
///
/// let score = Distribution::die(6)?.pool(4).drop_lowest(1).sum()?;
/// assert_eq!(score.probability(&18).to_string(), "21/1296");
/// # Ok::<(), seedroll::odds::DistributionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pool<T = i64> {
    /// Each kind of die and how many are rolled; or one deck and how many cards are dealt.
    kinds: Vec<(Distribution<T>, u32)>,
    draw: Draw,
    size: u32,
    /// The kept ranks, from 0 for the lowest.
    ranks: Range<u32>,
}

impl<T: Ord + Clone> Distribution<T> {
    /// A pool of `count` independent rolls of this.
    pub fn pool(&self, count: u32) -> Pool<T> {
        Pool {
            draw: Draw::Dice,
            ..Pool::hand(self.clone(), count)
        }
    }
}

impl<T: Ord + Clone> Pool<T> {
    /// A pool of unlike dice, with so many of each. The work of a question can double or triple
    /// with each kind of die, unless few dice are kept.
    ///
    /// # Errors
    ///
    /// If there are more than `u32::MAX` dice, or past a [limit](super#limits).
    pub fn of(
        dice: impl IntoIterator<Item = (Distribution<T>, u32)>,
    ) -> Result<Self, DistributionError> {
        let (budget, mut kinds, mut size) = (&mut Budget::default(), Vec::new(), 0_u32);
        for (die, count) in dice {
            budget.memory(die.footprint())?;
            size = size
                .checked_add(count)
                .ok_or(DistributionError::TooManyPieces)?;
            kinds.push((die, count));
        }
        Ok(Self {
            kinds,
            draw: Draw::Dice,
            size,
            ranks: 0..size,
        })
    }

    pub(super) fn hand(deck: Distribution<T>, size: u32) -> Self {
        Self {
            kinds: vec![(deck, size)],
            draw: Draw::Cards,
            size,
            ranks: 0..size,
        }
    }

    /// How many dice are kept.
    pub fn kept(&self) -> u32 {
        self.ranks.end - self.ranks.start
    }

    /// Keeps the highest `count`, or all if there are no more.
    #[must_use]
    pub fn keep_highest(self, count: u32) -> Self {
        let extra = self.kept().saturating_sub(count);
        self.drop_lowest(extra)
    }

    /// Keeps the lowest `count`, or all if there are no more.
    #[must_use]
    pub fn keep_lowest(self, count: u32) -> Self {
        let extra = self.kept().saturating_sub(count);
        self.drop_highest(extra)
    }

    /// Drops the highest `count`, or all if there are no more.
    #[must_use]
    pub fn drop_highest(mut self, count: u32) -> Self {
        self.ranks.end -= count.min(self.kept());
        self
    }

    /// Drops the lowest `count`, or all if there are no more.
    #[must_use]
    pub fn drop_lowest(mut self, count: u32) -> Self {
        self.ranks.start += count.min(self.kept());
        self
    }

    /// The die at this rank, where 1 is the highest kept.
    ///
    /// # Errors
    ///
    /// If the rank is 0 or above the number kept, or past a [limit](super#limits).
    pub fn rank(&self, rank: u32) -> Result<Distribution<T>, DistributionError> {
        if !(1..=self.kept()).contains(&rank) {
            return Err(DistributionError::NoSuchRank {
                rank,
                kept: self.kept(),
            });
        }
        let (budget, below) = (&mut Budget::default(), self.ranks.end - rank);
        if let Some(die) = self.like_dice() {
            return die.order_statistic(self.size, below, budget);
        }
        let dealer = self.dealer(Window::nearest(self.size, &(below..below + 1)), budget)?;
        let note =
            |seen: &Option<_>, face, [kept, _]: [u32; 2]| (kept > 0).then_some(face).or(*seen);
        sweep(dealer, None, None, 0, note, budget)?
            .map_within(|face| face.cloned().ok_or(DistributionError::Empty), budget)
    }

    /// The sum of a score for each kept die.
    ///
    /// # Errors
    ///
    /// If a sum overflows, or past a [limit](super#limits).
    pub fn sum_by(&self, score: impl FnMut(&T) -> i64) -> Result<Distribution, DistributionError> {
        let (budget, ranks) = (&mut Budget::default(), self.ranks.clone());
        match self.draw {
            Draw::Dice => Distribution::keep_unlike_within(&self.kinds, ranks, score, budget),
            Draw::Cards => {
                let dealer = self.dealer(Window::nearest(self.size, &ranks), budget)?;
                sum_dealt(dealer, score, budget)
            }
        }
    }

    /// How many kept dice pass a test.
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn count(
        &self,
        mut test: impl FnMut(&T) -> bool,
    ) -> Result<Distribution, DistributionError> {
        self.sum_by(|face| test(face).into())
    }

    /// The distribution of anything that can be worked out face by face.
    ///
    /// For each face that a die has, from the highest to the lowest, `step` gets the state so far,
    /// the face, and how many kept dice show it, which may be none. Rolls that reach the same state
    /// merge, so with a small state the work is polynomial in the number of dice. `step` must depend
    /// only on its arguments.
    ///
    /// ```
    /// use seedroll::odds::Distribution;
    ///
    /// let pool = Distribution::die(6)?.pool(3);
    /// let different = pool.fold(0, |&seen, _face, showing| seen + showing.min(1))?;
    /// assert_eq!(different.probability(&3).to_string(), "120/216");
    /// # Ok::<(), seedroll::odds::DistributionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn fold<S: Ord>(
        &self,
        start: S,
        step: impl FnMut(&S, &T, u32) -> S,
    ) -> Result<Distribution<S>, DistributionError> {
        self.fold_costing(0, start, step)
    }

    fn fold_costing<S: Ord>(
        &self,
        state_cost: u64,
        start: S,
        mut step: impl FnMut(&S, &T, u32) -> S,
    ) -> Result<Distribution<S>, DistributionError> {
        let budget = &mut Budget::default();
        let step = |state: &S, face, [showing, _]: [u32; 2]| step(state, face, showing);
        sweep(
            self.dealer_from_top(budget)?,
            None,
            start,
            state_cost,
            step,
            budget,
        )
    }

    /// As [`fold`](Self::fold), over the faces of two independent pools. `step` gets how many kept
    /// dice show the face in this pool, and then in `other`.
    ///
    /// # Errors
    ///
    /// Past a [limit](super#limits).
    pub fn fold_against<S: Ord>(
        &self,
        other: &Self,
        start: S,
        mut step: impl FnMut(&S, &T, u32, u32) -> S,
    ) -> Result<Distribution<S>, DistributionError> {
        let budget = &mut Budget::default();
        let step = |state: &S, face, [ours, theirs]: [u32; 2]| step(state, face, ours, theirs);
        let rival = other.dealer_from_top(budget)?;
        sweep(
            self.dealer_from_top(budget)?,
            Some(rival),
            start,
            // Two pools make many small tallies, which do not stay in the caches.
            LOOKUP_COST,
            step,
            budget,
        )
    }

    /// The sum of the scores of some ranks, for dice that are unlike or have faces far apart.
    pub(super) fn sum_by_sweep<'a>(
        dice: impl IntoIterator<Item = (&'a Distribution<T>, u32)> + Clone,
        ranks: &Range<u32>,
        mut score: impl FnMut(&T) -> i64,
        budget: &mut Budget,
    ) -> Result<Distribution, DistributionError>
    where
        T: 'a,
    {
        let size = dice
            .clone()
            .into_iter()
            .try_fold(0_u32, |size, (_, n)| size.checked_add(n));
        let window = Window::nearest(size.ok_or(DistributionError::TooManyPieces)?, ranks);
        budget.keeping(|budget| {
            if window.kept < window.count() {
                return sum_dealt(
                    Dealer::new(dice, Draw::Dice, window, budget)?,
                    score,
                    budget,
                );
            }
            dice.into_iter()
                .try_fold(Distribution::constant(0), |sum, (die, count)| {
                    let part = die.scored_sum(count, &mut score, budget)?;
                    sum.plus_within(&part, budget)
                })
        })
    }

    fn like_dice(&self) -> Option<&Distribution<T>> {
        match (self.draw, &self.kinds[..]) {
            (Draw::Dice, [(die, _)]) => Some(die),
            _ => None,
        }
    }

    fn dealer(
        &self,
        window: Window,
        budget: &mut Budget,
    ) -> Result<Dealer<'_, T>, DistributionError> {
        Dealer::new(
            self.kinds.iter().map(|(die, count)| (die, *count)),
            self.draw,
            window,
            budget,
        )
    }

    fn dealer_from_top(&self, budget: &mut Budget) -> Result<Dealer<'_, T>, DistributionError> {
        self.dealer(Window::new(self.size, &self.ranks, Walk::Down), budget)
    }
}

impl Pool<i64> {
    /// The sum of the kept dice. The sum of none is 0.
    ///
    /// # Errors
    ///
    /// If a sum overflows, or past a [limit](super#limits).
    pub fn sum(&self) -> Result<Distribution, DistributionError> {
        match self.like_dice() {
            Some(die) => die.keep_within(self.size, self.ranks.clone(), &mut Budget::default()),
            None => self.sum_by(|&face| face),
        }
    }
}

fn sum_dealt<T: Ord>(
    dealer: Dealer<'_, T>,
    mut score: impl FnMut(&T) -> i64,
    budget: &mut Budget,
) -> Result<Distribution, DistributionError> {
    let add =
        |sum: &i128, face, [kept, _]: [u32; 2]| sum + i128::from(score(face)) * i128::from(kept);
    sweep(dealer, None, 0, 0, add, budget)?.map_within(
        |&sum| i64::try_from(sum).map_err(|_| DistributionError::Overflow),
        budget,
    )
}

impl<T: Clone> Distribution<T> {
    /// The die of `count` like dice that has `below` of the others sorted before it.
    fn order_statistic(
        &self,
        count: u32,
        below: u32,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        if self.len() == 1 {
            return Ok(self.clone());
        }
        let outcomes = self.total();
        let width = width_of(&budget.power(&outcomes, count)?);
        let mut at_most = budget.table(self.len() as u64, width)?;
        for index in 0..self.len() {
            // That die is at most a value if more than `below` dice are.
            let hit = self.at_most.get(index);
            let miss: UBig = &outcomes - &hit;
            let ways = AtLeast::ways(&hit, &miss, below + 1, count - below - 1, budget)?;
            at_most.add(index, Sign::Positive, &ways);
        }
        Ok(Self {
            values: self.values.clone(),
            at_most,
        })
    }
}
