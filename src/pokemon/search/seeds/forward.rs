//! Runs each seed of a window forwards.

use super::wish::Wish;
use crate::PokeLcg;
use crate::pokemon::encounter::Encountered;
use crate::pokemon::search::SeedWindow;
use crate::rng::affine::Affine;
use core::ops::Range;

#[derive(Clone)]
pub(super) struct Forward {
    wish: Wish,
    window: SeedWindow,
    /// The window's seeds that are still to be begun.
    seeds: Range<u32>,
    first_advance: u32,
    advance_count: u32,
    to_first_advance: Affine,
    seed: u32,
    state: u32,
    done: u32,
}

impl Forward {
    pub(super) fn new(wish: &Wish, window: SeedWindow) -> Self {
        Self {
            wish: *wish,
            window,
            seeds: 0..0,
            first_advance: 0,
            advance_count: 0,
            to_first_advance: Affine::IDENTITY,
            seed: 0,
            state: 0,
            done: 0,
        }
    }

    /// Drops what was under way, and starts on these seeds of the window and these advances.
    pub(super) fn aim(&mut self, seeds: Range<u32>, first_advance: u32, last_advance: u32) {
        self.seeds = seeds;
        self.first_advance = first_advance;
        self.advance_count = last_advance.wrapping_sub(first_advance).wrapping_add(1);
        self.to_first_advance = Affine::LCG.pow(first_advance);
        self.done = self.advance_count;
    }

    /// The next seed, advance and result.
    pub(super) fn next(&mut self) -> Option<(u32, u32, Encountered)> {
        loop {
            if self.done >= self.advance_count {
                self.seed = self.window.seed_at(self.seeds.next()?);
                (self.state, self.done) = (self.to_first_advance.apply(self.seed), 0);
            }
            let met = self.wish.encounter.generate(&mut PokeLcg::new(self.state));
            let advance = self.first_advance.wrapping_add(self.done);
            (self.state, self.done) = (Affine::LCG.apply(self.state), self.done.wrapping_add(1));
            if let Some(met) = met.filter(|met| self.wish.filter.matches_encountered(met)) {
                return Some((self.seed, advance, met));
            }
        }
    }
}
