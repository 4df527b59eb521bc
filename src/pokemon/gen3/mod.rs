//! Ruby, Sapphire, Emerald, FireRed and LeafGreen: their 16-bit seeds, and the lottery.

mod lottery;
mod seed;
mod times;

pub use lottery::{LotteryPrize, LotteryTicket};
pub(crate) use lottery::{matching_digits, next_lottery_state};
pub use seed::{Origin, Revision, Seed};
pub use times::SeedTimes;
