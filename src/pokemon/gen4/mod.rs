//! Diamond, Pearl, Platinum, HeartGold and SoulSilver: seeds, seed checks and daily events.

pub mod clock;
mod seed;
mod times;

pub use seed::{Delay, Seed};
pub use times::SeedTimes;
