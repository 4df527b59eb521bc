//! What the egg searches find.

use crate::pokemon::Pokemon;
use crate::pokemon::egg::{Egg, HeldEgg};
use crate::pokemon::gen4::Seed;

/// A wanted egg, and the advances of its two stages.
///
/// ```
/// # use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, Parent, ParentKind};
/// use seedroll::pokemon::search::{EggAdvanceSearch, EggStage, Filter};
/// use seedroll::pokemon::{Game, Ivs, gen4};
///
/// # let parent = |kind| Parent::new(kind, Ivs::PERFECT);
/// # let couple = Couple::new(parent(ParentKind::Male), parent(ParentKind::Ditto), Compatibility::Low)?;
/// # let day_care = Gen4DayCare::new(Game::Platinum, couple)?;
/// let stage = || EggStage::new(gen4::Seed::new(0xD60D_0262), 0..=0);
/// let hit = EggAdvanceSearch::gen4(&day_care, &Filter::ANY, stage(), stage())?.next().unwrap();
/// assert_eq!((hit.held_advance(), hit.pokemon().pid().value()), (0, 0xE400_2A5B));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EggAdvanceHit {
    pub(super) held_advance: u32,
    pub(super) pick_up_advance: u32,
    pub(super) held: HeldEgg,
    pub(super) egg: Egg,
}

impl EggAdvanceHit {
    /// The advance at which the egg must appear: the Twister's in generation 4, and in generation 3
    /// the LCG's as the check begins.
    pub const fn held_advance(self) -> u32 {
        self.held_advance
    }

    /// The LCG's advance at which the egg must be picked up.
    pub const fn pick_up_advance(self) -> u32 {
        self.pick_up_advance
    }

    /// The egg as it waits. Its [`inherited_nature`](HeldEgg::inherited_nature) tells whether an
    /// Everstone has to work or to fail.
    pub const fn held(self) -> HeldEgg {
        self.held
    }

    /// The egg as it is picked up.
    pub const fn egg(self) -> Egg {
        self.egg
    }

    /// Its PID and IVs.
    pub const fn pokemon(self) -> Pokemon {
        self.egg.pokemon()
    }
}

/// A wanted generation 4 egg, and the seed that serves for both its stages.
///
/// ```
/// # use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, Parent, ParentKind};
/// use seedroll::pokemon::search::{EggSeedSearch, Filter, SeedWindow};
/// use seedroll::pokemon::{Game, Ivs};
///
/// # let parent = |kind| Parent::new(kind, Ivs::PERFECT);
/// # let couple = Couple::new(parent(ParentKind::Male), parent(ParentKind::Ditto), Compatibility::Low)?;
/// # let day_care = Gen4DayCare::new(Game::Platinum, couple)?;
/// let window = SeedWindow::from_low_halves(600..=600)?;
/// let hit = EggSeedSearch::new(&day_care, &Filter::ANY, window, 0..=0, 0..=0)?.next().unwrap();
/// assert_eq!(hit.held().pid().value(), hit.seed().twister().next_u32());
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EggSeedHit {
    pub(super) seed: Seed,
    pub(super) hit: EggAdvanceHit,
}

impl EggSeedHit {
    /// The seed.
    pub const fn seed(self) -> Seed {
        self.seed
    }

    /// The Twister's advance at which the egg must appear.
    pub const fn held_advance(self) -> u32 {
        self.hit.held_advance
    }

    /// The LCG's advance at which the egg must be picked up.
    pub const fn pick_up_advance(self) -> u32 {
        self.hit.pick_up_advance
    }

    /// The egg as it waits. Its [`inherited_nature`](HeldEgg::inherited_nature) tells whether an
    /// Everstone has to work or to fail.
    pub const fn held(self) -> HeldEgg {
        self.hit.held
    }

    /// The egg as it is picked up.
    pub const fn egg(self) -> Egg {
        self.hit.egg
    }

    /// Its PID and IVs.
    pub const fn pokemon(self) -> Pokemon {
        self.hit.egg.pokemon()
    }
}
