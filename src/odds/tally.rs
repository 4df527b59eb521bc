//! Adds up the ways of values that arrive in any order.

use super::budget::{limbs_size, value_size};
use super::{Budget, Distribution, DistributionError};
use crate::count::big::table::{Table, width_of};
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
                budget.memory(2 * value_size::<T>() + 80 + limbs_size(&ways))?;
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

/// A tally whose ways add up to one limb. It sorts in batches, which is kinder to the caches than
/// a tree when there are many values.
pub(super) struct WordTally<T> {
    entries: Vec<(T, u64)>,
    /// How many entries are paid for.
    room: usize,
}

impl<T: Ord> WordTally<T> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            room: 0,
        }
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        value: T,
        ways: u64,
        budget: &mut Budget,
    ) -> Result<(), DistributionError> {
        if self.entries.len() == self.room {
            self.make_room(budget)?;
        }
        self.entries.push((value, ways));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Distribution<T> {
        self.merge();
        let (values, ways) = self.entries.into_iter().unzip();
        Distribution::from_ways(values, Table::of_words(ways))
    }

    /// Leaves at least half of the room free, so that merging is rare.
    fn make_room(&mut self, budget: &mut Budget) -> Result<(), DistributionError> {
        self.merge();
        let used = self.entries.len();
        let more = (2 * used as u64).max(64).saturating_sub(self.room as u64);
        // Sorting and finishing each need as much again.
        budget.memory(more * 2 * (value_size::<T>() + 8))?;
        budget.work(more * 100)?;
        self.room += more as usize;
        self.entries.reserve_exact(self.room - used);
        Ok(())
    }

    fn merge(&mut self) {
        // The stable sort finds the run left by the last merge.
        self.entries.sort_by(|left, right| left.0.cmp(&right.0));
        self.entries.dedup_by(|later, earlier| {
            let is_repeat = later.0 == earlier.0;
            earlier.1 += if is_repeat { later.1 } else { 0 };
            is_repeat
        });
    }
}
