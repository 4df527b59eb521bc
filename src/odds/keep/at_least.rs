//! Tails of the binomial distribution, one from the last.

use crate::count::big::table::width_of;
use crate::odds::budget::{cost, product_cost};
use crate::odds::{Budget, DistributionError};
use alloc::vec::Vec;
use dashu_int::UBig;

/// The ways for `spare + hits` dice to hit at least `hits` times, for `hits` = 0, 1, 2 and so on.
pub(in crate::odds) struct AtLeast {
    /// The weight of a hit, and of a hit or a miss.
    hit: UBig,
    either: UBig,
    spare: u64,
    hits: u64,
    pub(in crate::odds) ways: UBig,
    /// The ways for exactly `hits` hits and then one more miss, which is one too many.
    spoilt: UBig,
}

impl AtLeast {
    pub(in crate::odds) fn new(
        hit: &UBig,
        miss: &UBig,
        spare: u32,
        budget: &mut Budget,
    ) -> Result<Self, DistributionError> {
        let either = hit + miss;
        Ok(Self {
            ways: budget.power(&either, spare)?,
            spoilt: budget.power(miss, spare)? * miss,
            hit: hit.clone(),
            either,
            spare: spare.into(),
            hits: 0,
        })
    }

    /// Adds a die, and asks for one more hit.
    pub(in crate::odds) fn advance(&mut self) -> &UBig {
        self.ways *= &self.either;
        self.hits += 1;
        if !self.spoilt.is_zero() {
            self.ways -= &self.spoilt;
            self.spoilt *= &self.hit * (self.spare + self.hits);
            self.spoilt /= self.hits;
        }
        &self.ways
    }

    /// The steps for one advance, with a die and a pool of these widths.
    pub(in crate::odds) fn advance_cost(die_width: usize, width: usize) -> u64 {
        cost([5, product_cost(die_width as u64, width as u64)])
    }

    /// The ways for `hits + spare` dice to hit at least `hits` times.
    pub(in crate::odds) fn ways(
        hit: &UBig,
        miss: &UBig,
        hits: u32,
        spare: u32,
        budget: &mut Budget,
    ) -> Result<UBig, DistributionError> {
        let all = budget.power(&(hit + miss), hits + spare)?;
        // Counting the failures instead takes fewer advances.
        if hits > spare + 1 {
            return Ok(all - Self::ways(miss, hit, spare + 1, hits - 1, budget)?);
        }
        let mut tail = Self::new(hit, miss, spare, budget)?;
        budget.work(cost([
            hits.into(),
            Self::advance_cost(width_of(&tail.either), width_of(&all)),
        ]))?;
        for _ in 0..hits {
            tail.advance();
        }
        Ok(tail.ways)
    }
}

/// C(`count`, 0), C(`count`, 1) and so on, to C(`count`, `last`).
pub(super) fn binomials(count: u32, last: u32) -> Vec<UBig> {
    let mut row = Vec::with_capacity(last as usize + 1);
    row.push(UBig::ONE);
    for chosen in 0..last {
        row.push(&row[chosen as usize] * (count - chosen) / (chosen + 1));
    }
    row
}
