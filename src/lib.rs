//! Game randomness that can be replayed, counted exactly and run backwards.

#![no_std]
#![cfg_attr(not(feature = "simd"), forbid(unsafe_code))]
#![cfg_attr(feature = "simd", deny(unsafe_code))]
#![warn(missing_docs, unreachable_pub)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod ability;
pub mod count;
pub mod dice;
mod interop;
#[cfg(feature = "alloc")]
pub mod notation;
#[cfg(feature = "alloc")]
pub mod odds;
pub mod pokemon;
pub mod rng;
mod simd;
pub mod stats;
mod text;

pub use rand_core;
pub use rng::high_bits::HighBits;
pub use rng::lcg::{PokeArng, PokeLcg};
pub use rng::mt::Mt19937;
pub use rng::mulberry::Mulberry32;
pub use rng::pure::pure;
pub use rng::testing::{ByteRng, ScriptedRng};
