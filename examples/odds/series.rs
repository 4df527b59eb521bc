//! One expression's odds, and the totals that tables and charts show them for.

use crate::common::Outcome;
use crate::dice_common::{Entry, percent};
use seedroll::notation::Odds;
use seedroll::odds::Distribution;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub struct Series {
    pub canonical: String,
    /// The expression with its labels and comment.
    pub name: String,
    pub odds: Odds,
}

impl Series {
    pub fn new(entry: &Entry) -> Outcome<Self> {
        let expression = &entry.expression;
        Ok(Self {
            odds: expression.odds().map_err(|error| entry.explain(error))?,
            canonical: expression.to_string(),
            name: format!("{expression:#}"),
        })
    }

    pub fn totals(&self) -> &Distribution {
        self.odds.distribution()
    }

    /// The name, cut to at most `length` characters.
    pub fn short_name(&self, length: usize) -> String {
        if self.name.chars().count() <= length {
            return self.name.clone();
        }
        self.name.chars().take(length - 1).chain(['…']).collect()
    }

    pub fn depth_note(&self) -> Option<String> {
        let (depth, chance) = (self.odds.depth()?, percent(self.odds.chance_cut_short()));
        Some(format!(
            "explosions stop at depth {depth}, which cuts short {chance} of rolls"
        ))
    }
}

/// Each possible total alone if there are at most `most`, and otherwise that many equal ranges or fewer.
pub fn bins(series: &[Series], most: u32) -> Vec<RangeInclusive<i64>> {
    let totals = series
        .iter()
        .flat_map(|series| series.totals().values().iter().take(most as usize + 1));
    let totals: BTreeSet<i64> = totals.copied().collect();
    if totals.len() <= most as usize {
        return totals.into_iter().map(|total| total..=total).collect();
    }
    let lowest = totals.first().copied().unwrap_or_default();
    let highest = series
        .iter()
        .map(|series| *series.totals().max())
        .max()
        .unwrap_or_default();
    let reach = highest.abs_diff(lowest) / u64::from(most);
    let from = |start: i64| start..=start.saturating_add_unsigned(reach).min(highest);
    let next = |bin: &RangeInclusive<i64>| (*bin.end() < highest).then(|| from(bin.end() + 1));
    std::iter::successors(Some(from(lowest)), next).collect()
}
