//! An egg before and after it is picked up.

use super::ParentSlot;
use crate::pokemon::{Gender, Ivs, Nature, Pid, Pokemon, Stat};

/// An egg that waits at the day care. It survives saving, so it may be picked up under another seed.
///
/// ```
/// use seedroll::pokemon::egg::HeldEgg;
/// use seedroll::pokemon::Pid;
///
/// let held = HeldEgg::from_pid(Pid::new(0xE400_2A5B));
/// assert!(held.is_certain() && held.inherited_nature().is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeldEgg {
    pub(super) pid: Pid,
    pub(super) inherited_nature: Option<Nature>,
    pub(super) is_certain: bool,
}

impl HeldEgg {
    /// The egg of a day care that is known to hold this PID, as read from a save.
    #[inline]
    pub const fn from_pid(pid: Pid) -> Self {
        Self {
            pid,
            inherited_nature: None,
            is_certain: true,
        }
    }

    /// The PID in the save. The Masuda method may yet replace it, and in Ruby, Sapphire, FireRed
    /// and LeafGreen it is only the low half.
    #[inline]
    pub const fn pid(self) -> Pid {
        self.pid
    }

    /// The nature that an Everstone passed on, if one worked.
    #[inline]
    pub const fn inherited_nature(self) -> Option<Nature> {
        self.inherited_nature
    }

    /// Whether the game will really hold this PID.
    ///
    /// It is false only in Emerald, when an Everstone needs more than 16 candidates: by then the
    /// next video frame has drawn from the generator, at a point that depends on CPU timing.
    #[inline]
    pub const fn is_certain(self) -> bool {
        self.is_certain
    }
}

/// An egg that has been picked up. Hatching changes none of this.
///
/// ```
/// use seedroll::PokeLcg;
/// use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, HeldEgg, Parent, ParentKind, ParentSlot};
/// use seedroll::pokemon::{Game, Ivs, Pid, Stat};
///
/// let parent = |kind| Parent::new(kind, Ivs::PERFECT);
/// let couple = Couple::new(parent(ParentKind::Male), parent(ParentKind::Ditto), Compatibility::Low)?;
/// let day_care = Gen4DayCare::new(Game::Platinum, couple)?;
/// let held = HeldEgg::from_pid(Pid::new(0xE400_2A5B));
/// let egg = day_care.pick_up(held, &mut PokeLcg::new(0xD60D_0262));
/// assert_eq!(egg.inherited_from(Stat::Attack), Some(ParentSlot::First));
/// assert_eq!(egg.inherited_from(Stat::Hp), None);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Egg {
    pub(super) pokemon: Pokemon,
    pub(super) gender: Gender,
    /// In game order.
    pub(super) sources: [Option<ParentSlot>; 6],
}

impl Egg {
    /// The Pokémon inside.
    #[inline]
    pub const fn pokemon(self) -> Pokemon {
        self.pokemon
    }

    /// Its PID.
    #[inline]
    pub const fn pid(self) -> Pid {
        self.pokemon.pid()
    }

    /// Its IVs.
    #[inline]
    pub const fn ivs(self) -> Ivs {
        self.pokemon.ivs()
    }

    /// Its gender, by the couple's [`Offspring`](super::Offspring).
    #[inline]
    pub const fn gender(self) -> Gender {
        self.gender
    }

    /// The parent that this stat's IV came from, or `None` if it was drawn.
    pub const fn inherited_from(self, stat: Stat) -> Option<ParentSlot> {
        self.sources[stat.game_index() as usize]
    }
}
