//! From a PID or IVs back to the generator's state, in constant time.
//!
//! These functions know only the draws for the PID and IVs. To go back to the start of a wild
//! encounter, or to a seed that a player can hit, use [`search`](super::search).

mod batch;
pub(crate) mod lattice;
mod scalar;
mod source;

pub use batch::{from_each_ivs, from_each_pid};
pub use source::{Source, Sources, from_ivs, from_pid, from_pokemon, from_roamer};
