//! Searches for trainer IDs.

mod filter;
mod over_advances;
mod over_seeds;
#[cfg(test)]
mod tests;

pub use filter::IdFilter;
pub use over_advances::{IdAdvanceHit, IdAdvanceSearch};
pub use over_seeds::{IdSeedHit, IdSeedSearch};
