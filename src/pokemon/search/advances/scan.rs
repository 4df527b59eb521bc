//! The core of the forward search, which can be aimed at one seed after another.

use super::AdvanceHit;
use super::sieve::Sieve;
use super::stepper::Stepper;
use crate::PokeLcg;
use crate::pokemon::encounter::Encounter;
use crate::pokemon::search::Filter;
use core::ops::{Range, RangeInclusive};

/// Yields the hits among the same advances of any seed, in ascending order.
#[derive(Clone, Debug)]
pub(crate) struct AdvanceScan {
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
    /// A scan with nothing to give until it is aimed.
    pub(crate) fn new(
        encounter: &Encounter,
        filter: &Filter,
        advances: RangeInclusive<u32>,
    ) -> Self {
        let (first, last) = advances.into_inner();
        let query = Query {
            encounter: *encounter,
            filter: *filter,
            start: 0,
            first,
            last,
        };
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

    /// Starts again, with `state` as advance 0.
    #[inline]
    pub(crate) fn aim(&mut self, state: u32) {
        self.query.start = state;
        self.left = self.query.advances();
        match &mut self.route {
            Route::Sieve(sieve) => sieve.forget(),
            Route::Stepper(stepper) => stepper.forget(),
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
