//! The public search, and its division into units.

use super::scan::{AdvanceScan, Query};
use crate::PokeLcg;
use crate::pokemon::Pokemon;
use crate::pokemon::encounter::{Encounter, Encountered};
use crate::pokemon::search::{
    Cursor, Filter, Fingerprint, Identify, SearchError, Work, impl_search,
};
use core::ops::RangeInclusive;

/// Stored tokens count in these, so it never changes.
const ADVANCES_PER_UNIT: u64 = 1 << 14;

/// Finds the advances of one seed at which an encounter gives a Pokémon that passes a filter.
///
/// Results come in ascending order of advance, so the first is the nearest. It is a
/// [`Search`](crate::pokemon::search::Search): it can be split, watched, stopped and resumed.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::encounter::{Encounter, EncounterKind, Slot};
/// use seedroll::pokemon::search::{AdvanceSearch, Filter};
/// use seedroll::pokemon::{Game, GenderRatio, Ivs, Nature};
///
/// let eevee = Slot::new(133, GenderRatio::ONE_EIGHTH_FEMALE, 20..=20)?;
/// let gift = Encounter::builder(Game::Platinum, EncounterKind::Stationary, &[eevee]).build()?;
/// let flawless = Filter::builder().ivs(Ivs::PERFECT).build()?;
///
/// let mut search = AdvanceSearch::new(&gift, &flawless, &PokeLcg::new(0x5214_0289), 0..=1_000_000)?;
/// let nearest = search.next().expect("this seed is known for it");
/// assert_eq!((nearest.advance(), nearest.pokemon().nature()), (113, Nature::Modest));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is iterated"]
pub struct AdvanceSearch(Cursor<AdvanceScan>);

impl AdvanceSearch {
    /// Searches `advances` of `start`, whose present state is advance 0.
    ///
    /// # Errors
    ///
    /// If `advances` is empty, or the encounter can never pass the filter.
    pub fn new(
        encounter: &Encounter,
        filter: &Filter,
        start: &PokeLcg,
        advances: RangeInclusive<u32>,
    ) -> Result<Self, SearchError> {
        SearchError::check_advances(&advances)?;
        filter.check(encounter)?;
        Ok(Self(Cursor::new(AdvanceScan::new(Query {
            encounter: *encounter,
            filter: *filter,
            start: start.state(),
            first: *advances.start(),
            last: *advances.end(),
        }))))
    }
}

impl_search!(AdvanceSearch => AdvanceHit);

/// An advance that gives a wanted Pokémon.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::encounter::{Encounter, EncounterKind, Slot};
/// use seedroll::pokemon::search::{AdvanceSearch, Filter};
/// use seedroll::pokemon::{Game, GenderRatio, Nature};
///
/// let eevee = [Slot::new(133, GenderRatio::ONE_EIGHTH_FEMALE, 20..=20)?];
/// let gift = Encounter::builder(Game::Platinum, EncounterKind::Stationary, &eevee).build()?;
/// let timid = Filter::builder().natures([Nature::Timid]).build()?;
///
/// let mut rng = PokeLcg::new(0x5214_0289);
/// let hit = AdvanceSearch::new(&gift, &timid, &rng, 0..=1000)?.next().unwrap();
/// rng.jump(hit.advance());
/// assert_eq!(gift.generate(&mut rng), Some(hit.encountered()));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AdvanceHit {
    pub(super) advance: u32,
    pub(super) state: u32,
    pub(super) encountered: Encountered,
}

impl AdvanceHit {
    /// How many draws are made before the encounter starts.
    #[inline]
    pub const fn advance(self) -> u32 {
        self.advance
    }

    /// The generator's state at that advance, from which [`Encounter::generate`] gives the result.
    #[inline]
    pub const fn state(self) -> u32 {
        self.state
    }

    /// A generator in that state.
    #[inline]
    pub const fn lcg(self) -> PokeLcg {
        PokeLcg::new(self.state)
    }

    /// The result, with its slot and level.
    #[inline]
    pub const fn encountered(self) -> Encountered {
        self.encountered
    }

    /// The result's PID and IVs.
    #[inline]
    pub const fn pokemon(self) -> Pokemon {
        self.encountered.pokemon()
    }
}

impl Identify for AdvanceScan {
    fn identify(&self, print: &mut Fingerprint) {
        let query = &self.query;
        print
            .name("advances")
            .add(&query.encounter)
            .add(&query.filter)
            .number(query.start)
            .add(&(query.first..=query.last));
    }
}

impl Work for AdvanceScan {
    type Item = AdvanceHit;

    fn units(&self) -> u64 {
        let all = self.query.advances();
        all.end
            .saturating_sub(all.start)
            .div_ceil(ADVANCES_PER_UNIT)
    }

    #[inline]
    fn begin(&mut self, unit: u64) {
        let all = self.query.advances();
        let first = all
            .start
            .saturating_add(unit.saturating_mul(ADVANCES_PER_UNIT));
        self.left = first..all.end.min(first.saturating_add(ADVANCES_PER_UNIT));
    }

    #[inline]
    fn next_in_unit(&mut self) -> Option<AdvanceHit> {
        self.next()
    }
}
