//! Turns numbered units of work into a [`Search`](super::Search).

use super::token::{ORDER, Position};
use super::{Fingerprint, Identify, Progress, Step, Token, TokenError};
use core::num::{NonZeroU32, NonZeroU64};

/// A search as numbered units, each of which yields its own share of the results.
///
/// A unit should take some microseconds, and at worst about a millisecond. Which results a unit
/// holds, and their order in it, must be the same on every target and at every SIMD level.
///
/// Stored tokens name units, so a route's division into units never changes. A new division is a
/// new route, and the old one stays for resuming. A new order within units needs only a new
/// [`ORDER`].
pub(crate) trait Work: Identify + Clone {
    type Item;

    /// How many units the current route has.
    fn units(&self) -> u64;

    /// Drops whatever was under way and gets ready to yield the results of `unit`.
    fn begin(&mut self, unit: u64);

    /// The next result of the unit. It is not called again after `None` until the next `begin`.
    fn next_in_unit(&mut self) -> Option<Self::Item>;

    /// The same, but free to pause, where a unit may take long on a small processor.
    #[inline]
    fn step_in_unit(&mut self) -> Step<Self::Item> {
        self.next_in_unit().map_or(Step::Finished, Step::Found)
    }

    /// The rest of the unit at once, where that is quicker than one by one.
    #[inline]
    fn fold_unit<B>(&mut self, mut folded: B, fold: &mut impl FnMut(B, Self::Item) -> B) -> B {
        while let Some(item) = self.next_in_unit() {
            folded = fold(folded, item);
        }
        folded
    }

    /// Which division into units is in use.
    fn route(&self) -> u8 {
        0
    }

    /// The same search by another route, if that route exists and can serve it.
    fn by_route(self, _route: u8) -> Option<Self> {
        None
    }
}

/// A [`Work`] and the units of it that are left.
#[derive(Clone, Debug)]
pub(crate) struct Cursor<W> {
    work: W,
    at: Position,
    /// Whether `work` has begun unit `at.unit`.
    begun: bool,
}

impl<W: Work> Cursor<W> {
    pub(crate) fn new(work: W) -> Self {
        let at = Position::span(0, work.units());
        Self {
            work,
            at,
            begun: false,
        }
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Step<W::Item> {
        if !self.begun {
            if self.at.unit >= self.at.end {
                return Step::Finished;
            }
            self.work.begin(self.at.unit);
            self.begun = true;
        }
        match self.work.step_in_unit() {
            Step::Found(item) => {
                self.at.given = self.at.given.wrapping_add(1);
                return Step::Found(item);
            }
            Step::Working => {}
            Step::Finished => {
                self.at.unit = self.at.unit.saturating_add(1);
                self.at.given = 0;
                self.begun = false;
            }
        }
        Step::Working
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Option<W::Item> {
        Step::until_settled(|| self.step())
    }

    #[inline]
    pub(crate) fn fold<B>(mut self, mut folded: B, mut fold: impl FnMut(B, W::Item) -> B) -> B {
        for unit in self.at.unit..self.at.end {
            if !core::mem::take(&mut self.begun) {
                self.work.begin(unit);
            }
            folded = self.work.fold_unit(folded, &mut fold);
        }
        folded
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            done: self.at.unit.saturating_sub(self.at.first),
            total: self.at.end.saturating_sub(self.at.first),
        }
    }

    pub(crate) fn part(&self, index: u32, parts: NonZeroU32) -> Self {
        let left = self.at.end.saturating_sub(self.at.unit);
        let parts = NonZeroU64::from(parts);
        // The first parts take the odd units, so a unit that is under way always goes to part 0.
        let cut = |index: u64| {
            let index = index.min(parts.get());
            let before = (left / parts).wrapping_mul(index);
            self.at
                .unit
                .wrapping_add(before.wrapping_add(index.min(left % parts)))
        };
        let mut part = self.clone();
        part.at = Position::span(cut(index.into()), cut(u64::from(index) + 1));
        if index == 0 {
            part.at.given = self.at.given;
        } else {
            part.begun = false;
        }
        part
    }

    pub(crate) fn token(&self) -> Token {
        Token {
            route: self.work.route(),
            order: ORDER,
            search: Fingerprint::of(&self.work),
            at: self.at,
        }
    }

    /// The whole search afresh, by this route.
    pub(crate) fn by_route(self, route: u8) -> Option<Self> {
        if route == self.work.route() {
            return Some(Self::new(self.work));
        }
        self.work.by_route(route).map(Self::new)
    }

    pub(crate) fn resume(self, token: &Token) -> Result<Self, TokenError> {
        if token.search != Fingerprint::of(&self.work) {
            return Err(TokenError::OtherSearch);
        }
        let mut resumed = self.by_route(token.route).ok_or(TokenError::LaterRelease)?;
        if token.at.end > resumed.at.end {
            return Err(TokenError::Damaged);
        }
        resumed.at = Position {
            given: 0,
            ..token.at
        };
        // Under another order, the count would skip the wrong results: do the unit again instead.
        let given = if token.order == ORDER {
            token.at.given
        } else {
            0
        };
        while resumed.at.given < given {
            if matches!(resumed.step(), Step::Finished) || resumed.at.unit != token.at.unit {
                return Err(TokenError::Damaged);
            }
        }
        Ok(resumed)
    }
}

/// Makes `struct Name(Cursor<_>)` a search: `impl_search!(Name => Item)`, or `Name<'_>`.
macro_rules! impl_search {
    ($search:ty => $item:ty) => {
        impl Iterator for $search {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next()
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, init: B, fold: F) -> B {
                self.0.fold(init, fold)
            }
        }

        impl core::iter::FusedIterator for $search {}

        impl $crate::pokemon::search::Sealed for $search {}

        impl $crate::pokemon::search::Search for $search {
            #[inline]
            fn step(&mut self) -> $crate::pokemon::search::Step<$item> {
                self.0.step()
            }

            fn progress(&self) -> $crate::pokemon::search::Progress {
                self.0.progress()
            }

            fn part(&self, index: u32, parts: core::num::NonZeroU32) -> Self {
                Self(self.0.part(index, parts))
            }

            fn token(&self) -> $crate::pokemon::search::Token {
                self.0.token()
            }

            fn resume(
                self,
                token: &$crate::pokemon::search::Token,
            ) -> Result<Self, $crate::pokemon::search::TokenError> {
                self.0.resume(token).map(Self)
            }
        }
    };
}
pub(crate) use impl_search;
