//! Ruby, Sapphire, Emerald, FireRed and LeafGreen: their 16-bit seeds, and the lottery.

mod lottery;
mod seed;
mod times;

pub use lottery::LotteryPrize;
pub use seed::{Origin, Revision, Seed};
pub use times::SeedTimes;
