//! Searches for the seeds and advances that give a wanted result.

mod advances;
mod eggs;
mod filter;
mod ids;

pub use advances::*;
pub use eggs::*;
pub use filter::*;
pub use ids::*;
