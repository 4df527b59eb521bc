//! From a search result to the buttons to press.
//!
//! Tell a [`Planner`] about the [`Save`](super::play::Save), and give it the seed and advance of
//! each result. Its [`Plan`]s say how to set the clock, how long to wait, what confirms the seed
//! and how to reach the advance. Sort them by [`Plan::effort`]. After a miss,
//! [`calibration`](super::calibration) gives the [`Correction`] for the next try.

mod check;
mod correction;
mod error;
mod instructions;
mod parity;
mod planner;
mod route;
mod timer;

pub use correction::Correction;
pub use error::PlanError;
pub use instructions::{Effort, Plan, Task};
pub use parity::Parity;
pub use planner::Planner;
pub use timer::Timer;
