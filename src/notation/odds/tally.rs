//! Big-number arithmetic and maps of counts that charge the budget before they work.

use super::{Counted, Table};
use crate::count::BigCount;
use crate::odds::{Budget, Distribution};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

/// About what it costs to make and free one small object on the heap.
pub(super) const OBJECT_WORK: u64 = 40;
/// A look-up in a map, without the length of its key.
const ENTRY_WORK: u64 = 400;
const ENTRY_BYTES: u64 = 224;

fn words(number: &UBig) -> u64 {
    number.bit_len() as u64 / 64 + 1
}

pub(super) fn product(a: &UBig, b: &UBig, budget: &mut Budget) -> Counted<UBig> {
    budget.work(OBJECT_WORK + 2 * words(a) * words(b))?;
    Ok(a * b)
}

pub(super) fn power(base: &UBig, exponent: u32, budget: &mut Budget) -> Counted<UBig> {
    if *base <= UBig::ONE && exponent > 0 {
        return Ok(base.clone());
    }
    let words = base.bit_len() as u64 * u64::from(exponent) / 64 + 1;
    budget.work(words.saturating_mul(words).saturating_add(2 * OBJECT_WORK))?;
    Ok(base.pow(exponent as usize))
}

pub(super) fn quotient(a: &UBig, b: &UBig, budget: &mut Budget) -> Counted<UBig> {
    budget.work(OBJECT_WORK + 4 * words(a) * words(b))?;
    Ok(a / b)
}

pub(super) fn least_common_multiple(a: &UBig, b: &UBig, budget: &mut Budget) -> Counted<UBig> {
    budget.work(OBJECT_WORK + 16 * words(a) * words(b))?;
    product(&quotient(a, &a.gcd(b), budget)?, b, budget)
}

/// Each value of `table` with its ways.
pub(super) fn rows(table: &Table, budget: &mut Budget) -> Counted<Vec<(i64, UBig)>> {
    let (len, words) = (table.len() as u64, words(&table.outcomes().0));
    budget.work(len * (OBJECT_WORK + words))?;
    budget.memory(len * (48 + 8 * words))?;
    Ok(table
        .weights()
        .map(|(&value, ways)| (value, ways.0))
        .collect())
}

pub(super) fn table(
    rows: impl IntoIterator<Item = (i64, UBig)>,
    budget: &mut Budget,
) -> Counted<Table> {
    let rows = rows
        .into_iter()
        .map(|(value, ways)| (value, BigCount(ways)));
    Ok(Distribution::weighted_within(rows, budget)?)
}

/// A key of a [`Tally`].
pub(super) trait Key: Ord {
    /// The number of small items that it holds on the heap.
    fn items(&self) -> usize;
}

/// The ways to reach each state.
pub(super) struct Tally<K>(BTreeMap<K, UBig>);

impl<K: Key> Tally<K> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn add(&mut self, key: K, ways: UBig, budget: &mut Budget) -> Counted<()> {
        let size = key.items() as u64 + words(&ways);
        budget.work(ENTRY_WORK + 16 * size)?;
        if let Some(earlier) = self.0.get_mut(&key) {
            *earlier += ways;
        } else if !ways.is_zero() {
            budget.memory(ENTRY_BYTES + 16 * size)?;
            self.0.insert(key, ways);
        }
        Ok(())
    }

    /// Looks at every state, and charges for that.
    pub(super) fn states(
        &self,
        budget: &mut Budget,
    ) -> Counted<impl Iterator<Item = &K> + use<'_, K>> {
        budget.work(OBJECT_WORK * self.0.len() as u64)?;
        Ok(self.0.keys())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K> IntoIterator for Tally<K> {
    type Item = (K, UBig);
    type IntoIter = alloc::collections::btree_map::IntoIter<K, UBig>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
