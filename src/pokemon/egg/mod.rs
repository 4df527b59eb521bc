//! Day care eggs.
//!
//! An egg is made in two stages, which may be a save and a reset apart. When it appears, the day
//! care holds a PID, or half of one: a [`HeldEgg`]. When the player picks it up, it gets its IVs
//! and becomes an [`Egg`].
//!
//! Describe the parents as a [`Couple`], and leave them at a [`Gen3DayCare`] or a [`Gen4DayCare`].

mod couple;
mod day_care;
mod error;
mod gen3;
mod gen4;
mod inheritance;
mod stages;

pub use couple::{Compatibility, Couple, Item, Offspring, Parent, ParentKind, ParentSlot};
pub(crate) use day_care::{DayCare, MASUDA_REROLLS};
pub use error::EggError;
pub(crate) use gen3::frame_counter;
pub use gen3::{Gen3DayCare, PickUpPattern};
pub use gen4::Gen4DayCare;
pub use stages::{Egg, HeldEgg};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/eggs-and-gifts.md")]
struct Manual;
