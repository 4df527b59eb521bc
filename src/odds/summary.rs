//! Means, spreads, modes and quantiles.

use super::Distribution;
use crate::count::{BigFraction, BigProbability, Probability};
use alloc::vec::Vec;
use dashu_int::IBig;

impl<T> Distribution<T> {
    /// The lowest value whose [`at_most`](Self::at_most) reaches `level`.
    pub fn quantile(&self, level: impl Into<BigProbability>) -> &T {
        let needed = level.into().ways_among(&self.total());
        &self.values[self.at_most.first_reaching(&needed)]
    }

    /// The [`quantile`](Self::quantile) of one half.
    pub fn median(&self) -> &T {
        self.quantile(Probability::HALF)
    }

    /// The likeliest values, rising.
    pub fn modes(&self) -> Vec<&T> {
        let most = self.weights().map(|(_, ways)| ways).max();
        let likeliest = self
            .weights()
            .filter(|(_, ways)| Some(ways) == most.as_ref());
        likeliest.map(|(value, _)| value).collect()
    }
}

impl<T: Copy + Into<i128>> Distribution<T> {
    /// The mean. For `bool` values, it is the chance of `true`.
    pub fn mean(&self) -> BigFraction {
        BigFraction::reduce(self.sum_over_outcomes(|value| value), &self.total())
    }

    /// The variance.
    pub fn variance(&self) -> BigFraction {
        let outcomes = self.total();
        let sum = self.sum_over_outcomes(|value| value);
        let squares = self.sum_over_outcomes(|value| value.sqr().into());
        BigFraction::reduce(squares * &outcomes - sum.sqr(), &outcomes.sqr())
    }

    /// The standard deviation.
    pub fn standard_deviation(&self) -> f64 {
        libm::sqrt(self.variance().to_f64())
    }

    fn sum_over_outcomes(&self, term: impl Fn(IBig) -> IBig) -> IBig {
        self.weights()
            .map(|(&value, ways)| term(IBig::from(value.into())) * ways.0)
            .sum()
    }
}
