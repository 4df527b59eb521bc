//! Are these dice fair? Pearson's chi-squared test against exact odds.

mod chi_squared;
mod error;
mod gamma;

pub use chi_squared::ChiSquared;
pub use error::ChiSquaredError;
