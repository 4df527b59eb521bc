//! Adds up the ways of values that arrive in any order.

use super::budget::value_size;
use super::{Budget, Distribution, DistributionError};
use crate::count::big::table::width_of;
use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;
use dashu_int::{Sign, UBig};

/// The steps to find a value in a tally. Callers charge these ahead, for a whole loop at once.
pub(super) const LOOKUP_COST: u64 = 70;

pub(super) struct Tally<T>(pub(super) BTreeMap<T, UBig>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Ord> Tally<T> {
    /// Charges for what [`LOOKUP_COST`] does not cover.
    pub(super) fn add(
        &mut self,
        value: T,
        ways: UBig,
        budget: &mut Budget,
    ) -> Result<(), DistributionError> {
        // Once a tally outgrows the caches, each further level of it is a trip to memory.
        budget.work(70 * u64::from((self.0.len() >> 11 | 1).ilog2()))?;
        match self.0.entry(value) {
            Entry::Occupied(entry) => *entry.into_mut() += ways,
            Entry::Vacant(_) if ways.is_zero() => {}
            Entry::Vacant(entry) => {
                // Nodes can be half empty, and a big number has spare room.
                budget.memory(2 * value_size::<T>() + 80 + 10 * width_of(&ways) as u64)?;
                budget.work(150)?;
                entry.insert(ways);
            }
        }
        Ok(())
    }

    pub(super) fn finish(self, budget: &mut Budget) -> Result<Distribution<T>, DistributionError> {
        if self.0.is_empty() {
            return Err(DistributionError::Empty);
        }
        let outcomes: UBig = self.0.values().sum();
        let mut table = budget.table(self.0.len() as u64, width_of(&outcomes))?;
        let mut values = Vec::with_capacity(self.0.len());
        for (value, ways) in self.0 {
            table.add(values.len(), Sign::Positive, &ways);
            values.push(value);
        }
        Ok(Distribution::from_ways(values, table))
    }
}
