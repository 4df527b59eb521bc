#[cfg(feature = "alloc")]
mod ability_odds;
mod basics;
#[cfg(feature = "alloc")]
mod big_sums;
#[cfg(feature = "alloc")]
mod notation;
