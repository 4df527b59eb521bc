//! Runs each seed of a window forwards.

use super::wish::Wish;
use crate::pokemon::search::advances::AdvanceScan;
use crate::pokemon::search::{AdvanceHit, SeedWindow};
use core::ops::{Range, RangeInclusive};

#[derive(Clone)]
pub(super) struct Forward {
    window: SeedWindow,
    /// The window's seeds that are still to be begun, and the one that `scan` is aimed at.
    seeds: Range<u32>,
    seed: u32,
    scan: AdvanceScan,
}

impl Forward {
    /// Starts on these seeds of the window.
    pub(super) fn new(
        wish: &Wish,
        window: SeedWindow,
        seeds: Range<u32>,
        advances: RangeInclusive<u32>,
    ) -> Self {
        Self {
            window,
            seeds,
            seed: 0,
            scan: AdvanceScan::new(&wish.encounter, &wish.filter, advances),
        }
    }

    /// The next result, and its seed.
    pub(super) fn next(&mut self) -> Option<(u32, AdvanceHit)> {
        loop {
            if let Some(hit) = self.scan.next() {
                return Some((self.seed, hit));
            }
            self.seed = self.window.seed_at(self.seeds.next()?);
            self.scan.aim(self.seed);
        }
    }
}
