//! Ruby, Sapphire, Emerald, FireRed and LeafGreen: their 16-bit seeds.

mod seed;
mod times;

pub use seed::{Origin, Revision, Seed};
pub use times::SeedTimes;
