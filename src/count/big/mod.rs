//! Counts, probabilities and fractions of any size.

mod count;
mod fraction;
mod probability;
pub(crate) mod recurrence;
pub(crate) mod table;

pub use count::BigCount;
pub use fraction::BigFraction;
pub use probability::BigProbability;
