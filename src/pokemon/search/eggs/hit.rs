//! What the egg searches find.

use crate::pokemon::egg::{Egg, HeldEgg};
use crate::pokemon::gen4::Seed;

/// A wanted egg, and the advances of its two stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EggHit {
    pub(super) held_advance: u32,
    pub(super) pick_up_advance: u32,
    pub(super) held: HeldEgg,
    pub(super) egg: Egg,
}

impl EggHit {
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
}

/// A wanted generation 4 egg, and the seed that serves for both its stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct EggSeedHit {
    pub(super) seed: Seed,
    pub(super) hit: EggHit,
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
}
