//! What the Pokémon games of generations 3 and 4 do with their generators.

pub mod calibration;
pub mod clock;
pub mod egg;
pub mod encounter;
pub mod gen3;
pub mod gen4;
pub mod gift;
pub mod ids;
pub mod plan;
pub mod play;
pub mod reverse;
pub mod search;
pub mod storage;
mod traits;

pub use traits::*;
