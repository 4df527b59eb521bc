//! How many dice of each kind a pool holds.

use super::stage::Kinds;
use super::tally::Key;
use crate::notation::tree::{End, Keep};
use alloc::vec::Vec;
use core::ops::Range;

/// Kinds in rising order, each with a count above 0.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Counts(Vec<(u32, u32)>);

impl Key for Counts {
    fn items(&self) -> usize {
        self.0.len()
    }
}

impl FromIterator<(u32, u32)> for Counts {
    fn from_iter<I: IntoIterator<Item = (u32, u32)>>(dice: I) -> Self {
        let mut counts = Self::default();
        dice.into_iter()
            .for_each(|(kind, count)| counts.add(kind, count));
        counts
    }
}

impl Counts {
    /// Each kind with its count.
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.0.iter().copied()
    }

    pub(super) fn size(&self) -> u32 {
        self.iter().map(|(_, count)| count).sum()
    }

    fn find(&self, kind: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&kind, |&(kind, _)| kind)
    }

    pub(super) fn of(&self, kind: u32) -> u32 {
        self.find(kind).map_or(0, |index| self.0[index].1)
    }

    pub(super) fn add(&mut self, kind: u32, dice: u32) {
        match self.find(kind) {
            Ok(index) => self.0[index].1 += dice,
            Err(index) if dice > 0 => self.0.insert(index, (kind, dice)),
            Err(_) => {}
        }
    }

    pub(super) fn remove(&mut self, kind: u32, dice: u32) {
        if let Ok(index) = self.find(kind) {
            self.0[index].1 -= dice;
            if self.0[index].1 == 0 {
                self.0.remove(index);
            }
        }
    }

    /// The ranks that survive `keeps`, counting from 0 for the lowest die.
    pub(super) fn window(&self, keeps: &[Keep]) -> Range<u32> {
        window(keeps.iter().copied(), self.size())
    }

    /// Forgets dice that are sure to lose to `kept` others, so that more pools become the same.
    pub(super) fn prune(&mut self, end: End, kept: u64, kinds: &Kinds) {
        let extent = |kind: u32| {
            let die = &kinds.0[kind as usize];
            (*die.min(), *die.max())
        };
        // Removing a die never rescues another: whatever it beats, its own betters beat too.
        for index in 0..self.0.len() {
            let (kind, count) = self.0[index];
            let (low, high) = extent(kind);
            let beats = |other: u32| match end {
                End::Highest => extent(other).0 >= high,
                End::Lowest => extent(other).1 <= low,
            };
            let betters = self
                .iter()
                .filter(|&(other, _)| other != kind && beats(other));
            let places = kept.saturating_sub(betters.map(|(_, count)| u64::from(count)).sum());
            if places == 0 || low == high {
                self.0[index].1 = places.min(count.into()) as u32;
            }
        }
        self.0.retain(|&(_, count)| count > 0);
    }
}

/// The ranks that survive `keeps` in a pool of `size` dice, counting from 0 for the lowest die.
pub(super) fn window(keeps: impl Iterator<Item = Keep>, size: u32) -> Range<u32> {
    keeps.fold(0..size, |Range { start, end }, keep| {
        match keep.survivors(end - start) {
            (End::Highest, kept) => end - kept..end,
            (End::Lowest, kept) => start..start + kept,
        }
    })
}
