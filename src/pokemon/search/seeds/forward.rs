//! Runs each seed of a window forwards.

use super::wish::Wish;
use crate::PokeLcg;
use crate::pokemon::search::{AdvanceHit, AdvanceSearch, SeedWindow};
use core::ops::{Range, RangeInclusive};

#[derive(Clone)]
pub(super) struct Forward {
    /// The window's seeds that are still to be begun, and the one that `search` is of.
    seeds: Range<u32>,
    seed: u32,
    advances: RangeInclusive<u32>,
    search: Option<AdvanceSearch>,
}

impl Forward {
    /// Starts on the seeds that have these numbers in the window.
    pub(super) const fn new(seeds: Range<u32>, advances: RangeInclusive<u32>) -> Self {
        Self {
            seeds,
            seed: 0,
            advances,
            search: None,
        }
    }

    /// The next result, and its seed.
    pub(super) fn next(&mut self, wish: &Wish, window: SeedWindow) -> Option<(u32, AdvanceHit)> {
        loop {
            if let Some(hit) = self.search.as_mut().and_then(Iterator::next) {
                return Some((self.seed, hit));
            }
            self.seed = window.seed_at(self.seeds.next()?);
            let (start, advances) = (PokeLcg::new(self.seed), self.advances.clone());
            // The wish and the advances have been checked, so this is never refused.
            self.search = AdvanceSearch::new(&wish.encounter, &wish.filter, &start, advances).ok();
        }
    }
}
