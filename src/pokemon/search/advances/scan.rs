//! What the forward search was asked, and the route that it takes.

use super::AdvanceHit;
use super::sieve::Sieve;
use super::stepper::Stepper;
use crate::PokeLcg;
use crate::pokemon::encounter::Encounter;
use crate::pokemon::search::Filter;
use core::ops::Range;

/// Yields the hits among the advances in `left`, in ascending order.
#[derive(Clone, Debug)]
pub(super) struct AdvanceScan {
    pub(super) query: Query,
    route: Route,
    /// The advances still to search.
    pub(super) left: Range<u64>,
}

/// What was asked for.
#[derive(Clone, Debug)]
pub(super) struct Query {
    pub(super) encounter: Encounter,
    pub(super) filter: Filter,
    /// The state at advance 0.
    pub(super) start: u32,
    pub(super) first: u32,
    pub(super) last: u32,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box one in")]
enum Route {
    Sieve(Sieve),
    Stepper(Stepper),
}

impl AdvanceScan {
    pub(super) fn new(query: Query) -> Self {
        let route = match Sieve::new(&query) {
            Some(sieve) => Route::Sieve(sieve),
            None => Route::Stepper(Stepper::new(&query)),
        };
        Self {
            query,
            route,
            left: 0..0,
        }
    }
}

impl Iterator for AdvanceScan {
    type Item = AdvanceHit;

    #[inline]
    fn next(&mut self) -> Option<AdvanceHit> {
        match &mut self.route {
            Route::Sieve(sieve) => sieve.next(&self.query, &mut self.left),
            Route::Stepper(stepper) => stepper.next(&self.query, &mut self.left),
        }
    }
}

impl Query {
    #[inline]
    pub(super) fn advances(&self) -> Range<u64> {
        self.first.into()..u64::from(self.last) + 1
    }

    pub(super) fn length(&self) -> u64 {
        self.advances().end.saturating_sub(self.first.into())
    }

    /// The state at `advance`, which wraps as the generator does.
    pub(super) fn state_at(&self, advance: u64) -> u32 {
        let mut rng = PokeLcg::new(self.start);
        rng.jump(advance as u32);
        rng.state()
    }
}
