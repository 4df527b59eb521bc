//! The search for generation 4 eggs over a window of seeds.

use super::block::{BLOCK, Block};
use super::{EggSeedHit, Span, pairs::Pairs, pick_up_sieve::PickUpSieve};
use super::{quest::Quest, twister_sieve};
use crate::pokemon::search::{Cursor, Fingerprint, Identify, Work, impl_search};
use crate::pokemon::search::{Filter, SearchError, SeedWindow};
use crate::pokemon::{egg::Gen4DayCare, gen4::Seed};
use core::ops::RangeInclusive;

/// A unit is one block of seeds, with up to this many bits' worth of each kind of advance.
const HELD_BITS: u32 = 16;
const PICK_UP_BITS: u32 = 10;

/// Every seed in a window, and every pair of its advances, that gives a wanted generation 4 egg.
///
/// One seed serves for both stages here. It is far easier to get the PID under one seed, save, and
/// get the IVs under another: for that, search twice, each time with half the filter and `0..=0`
/// for the other stage.
///
/// Whether an Everstone works is up to the LCG when the egg appears, so each outcome is a result
/// of its own: see [`EggSeedHit::held`]. The filter's slots and levels play no part.
///
/// ```
/// use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, Parent, ParentKind};
/// use seedroll::pokemon::search::{EggSeedSearch, Filter, SeedWindow};
/// use seedroll::pokemon::{Game, Ivs, Nature, TrainerId};
///
/// let player = TrainerId::new(12345, 54321);
/// let parent = |kind| Parent::new(kind, Ivs::PERFECT);
/// let couple = Couple::new(parent(ParentKind::Male), parent(ParentKind::Ditto), Compatibility::Medium)?;
/// let day_care = Gen4DayCare::new(Game::Platinum, couple)?.with_masuda(player);
/// let filter = Filter::builder().shiny(player).natures([Nature::Adamant]).build()?;
/// let window = SeedWindow::from_low_halves(600..=649)?;
///
/// let hit = EggSeedSearch::new(&day_care, &filter, window, 0..=29, 0..=0)?.next().unwrap();
/// let mut twister = hit.seed().twister();
/// twister.jump(hit.held_advance().into());
/// let egg = day_care.pick_up(day_care.hold(None, &mut twister), &mut hit.seed().lcg());
/// assert!(egg.pid().is_shiny(player) && egg == hit.egg());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "searches are lazy"]
pub struct EggSeedSearch(Cursor<WindowWork>);

impl EggSeedSearch {
    /// Searches the Twister's advances `held` and the LCG's advances `pick_up` of each seed.
    ///
    /// # Errors
    ///
    /// If a range is empty, or no egg of these parents can pass the filter.
    pub fn new(
        day_care: &Gen4DayCare,
        filter: &Filter,
        window: SeedWindow,
        held: RangeInclusive<u32>,
        pick_up: RangeInclusive<u32>,
    ) -> Result<Self, SearchError> {
        let quest = Quest::new(day_care.0, filter, 0)?;
        Ok(Self(Cursor::new(WindowWork {
            window,
            held: Span::new(held)?,
            pick_ups: Span::new(pick_up)?,
            sieve: PickUpSieve::new(&quest),
            quest,
            block: Block::new(),
            seed: Seed::new(0),
            pairs: Pairs::new(),
        })))
    }
}

impl_search!(EggSeedSearch => EggSeedHit);

#[derive(Clone, Debug)]
struct WindowWork {
    quest: Quest,
    window: SeedWindow,
    held: Span,
    pick_ups: Span,
    sieve: PickUpSieve,
    block: Block,
    /// The seed that `pairs` is working on.
    seed: Seed,
    pairs: Pairs,
}

impl Identify for WindowWork {
    fn identify(&self, print: &mut Fingerprint) {
        print.name("egg seeds").add(&self.quest).add(&self.window);
        print.add(&self.held).add(&self.pick_ups);
    }
}

impl Work for WindowWork {
    type Item = EggSeedHit;

    fn units(&self) -> u64 {
        u64::from(self.window.seed_count() / BLOCK as u32)
            .saturating_mul(self.held.pieces(HELD_BITS).get())
            .saturating_mul(self.pick_ups.pieces(PICK_UP_BITS).get())
    }

    fn begin(&mut self, mut unit: u64) {
        self.block.pick_ups = self.pick_ups.piece(PICK_UP_BITS, &mut unit);
        self.block.held = self.held.piece(HELD_BITS, &mut unit);
        self.block.base = self
            .window
            .seed_at((unit as u32).wrapping_mul(BLOCK as u32));
        self.pairs.clear();
        self.sieve.run(&self.quest, &mut self.block);
        twister_sieve::run(&self.quest, &mut self.block);
    }

    fn next_in_unit(&mut self) -> Option<EggSeedHit> {
        loop {
            if let Some(hit) = self.pairs.next(&self.quest) {
                let seed = self.seed;
                return Some(EggSeedHit { seed, hit });
            }
            let (held, pick_ups) = self.block.take()?;
            self.seed = Seed::new(held.seed);
            self.pairs.start(held, held.seed, pick_ups);
        }
    }
}
