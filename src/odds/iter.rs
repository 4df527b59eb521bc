//! Going through a distribution's values and their chances.

use super::Distribution;
use crate::count::BigProbability;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

impl<T> Distribution<T> {
    /// Each value with its chance, rising.
    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            distribution: self,
            indices: 0..self.len(),
        }
    }
}

impl<'a, T> IntoIterator for &'a Distribution<T> {
    type Item = (&'a T, BigProbability);
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

/// Each value of a [`Distribution`] with its chance, rising.
///
/// ```
/// use seedroll::odds::Distribution;
///
/// let mut lines = Vec::new();
/// for (loot, chance) in &Distribution::weighted([("gem", 1), ("coin", 3)])? {
///     lines.push(format!("{loot} {chance}"));
/// }
/// assert_eq!(lines, ["coin 3/4", "gem 1/4"]);
/// # Ok::<(), seedroll::odds::DistributionError>(())
/// ```
#[must_use = "no chance is computed until it is asked for"]
pub struct Iter<'a, T> {
    distribution: &'a Distribution<T>,
    indices: Range<usize>,
}

impl<'a, T> Iter<'a, T> {
    fn entry(&self, index: usize) -> (&'a T, BigProbability) {
        let all = self.distribution;
        let chance = all.out_of_outcomes(all.at_most.rise(index));
        (&all.values[index], chance)
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = (&'a T, BigProbability);

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth(n).map(|index| self.entry(index))
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|index| self.entry(index))
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

// A derive would ask for `T: Clone`.
impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self {
            distribution: self.distribution,
            indices: self.indices.clone(),
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
