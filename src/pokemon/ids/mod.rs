//! The trainer IDs that a new game gets.

mod new_game;

pub(crate) use new_game::GEN4_ID_ADVANCE;
pub use new_game::{Gen3NewGame, IdError, from_gen4_seed};
