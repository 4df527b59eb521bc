//! Drawing a value from a distribution.

use super::Distribution;
use rand_core::Rng;

/// Part of the frozen rule.
const MAX_WORDS: usize = 256;

impl<T> Distribution<T> {
    /// Draws a value, each with its exact chance.
    ///
    /// Words from `next_u32` are the digits, in base 2^32, of a fraction *u* below 1. The result is
    /// the lowest value whose [chance at most](Self::at_most) is above *u*. One word is
    /// always drawn, and another only while the digits still to come could change the result. So
    /// the result and the number of words depend on the chances alone, not on how the distribution
    /// was built, and nearly every draw takes one word. The order is that of `T`: reordering the
    /// variants of a loot table's enum changes replays, and reordering its rows does not.
    ///
    /// After 256 words the rest count as zeros, so that a draw ends for every generator. That
    /// changes no chance by as much as 2^-8192. This rule will never change.
    ///
    /// ```
    /// use seedroll::{Mulberry32, odds::Distribution};
    ///
    /// let loot = Distribution::weighted([("coin", 5), ("gem", 1)])?;
    /// assert_eq!(*loot.sample(&mut Mulberry32::new(1)), "coin");
    /// # Ok::<(), seedroll::odds::DistributionError>(())
    /// ```
    pub fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> &T {
        let first = rng.next_u32();
        let quick = self
            .at_most
            .as_words()
            .and_then(|at_most| settled_by_one_word(at_most, first));
        &self.values[quick.unwrap_or_else(|| self.settle(first, rng))]
    }

    /// [`sample`](Self::sample), with the generator passed in and handed back.
    #[must_use]
    pub fn sample_pure<G: Rng + Clone>(&self, mut rng: G) -> (&T, G) {
        (self.sample(&mut rng), rng)
    }

    fn settle<R: Rng + ?Sized>(&self, first: u32, rng: &mut R) -> usize {
        let outcomes = self.total();
        // The digits so far put u · outcomes · 2^(32 · words) in low..low + outcomes.
        let mut low = &outcomes * first;
        let mut words = 1;
        loop {
            let outcome = &low >> (32 * words);
            let index = self.at_most.first_reaching(&(outcome + 1_u8));
            if words == MAX_WORDS || &low + &outcomes <= self.at_most.get(index) << (32 * words) {
                return index;
            }
            low = (low << 32) + &outcomes * rng.next_u32();
            words += 1;
        }
    }
}

#[inline]
fn settled_by_one_word(at_most: &[u64], word: u32) -> Option<usize> {
    let outcomes = u128::from(*at_most.last()?);
    let low = outcomes * u128::from(word);
    let index = at_most.partition_point(|&ways| ways <= (low >> 32) as u64);
    (low + outcomes <= u128::from(*at_most.get(index)?) << 32).then_some(index)
}
