//! Mystery Gifts, the Manaphy egg, and the event Pokémon of generation 3.
//!
//! Starters and other gifts of the story are ordinary: see [`Method`](super::Method).

mod event;
mod manaphy;
mod mystery;

pub use event::EventOrder;
pub use manaphy::ManaphyEgg;
pub use mystery::{CardPid, MysteryGift};
