//! Searches over every state or seed for a static or wild encounter.
//!
//! The backward routes are a chain of stages, each working on a small batch: `anchors` reverses the
//! wanted IVs or PIDs, `backward` traces those to where the encounter starts, and `reach` finds the
//! seeds that get there. `route` chooses between them and running each seed `forward`.

mod anchors;
mod backward;
mod batch;
mod cycle;
mod forward;
mod iv_grid;
mod lanes;
mod plain;
mod reach;
mod round;
mod route;
mod seed_search;
mod state_search;
#[cfg(test)]
mod tests;
mod walk;
mod wish;

pub use seed_search::{SeedHit, SeedSearch};
pub use state_search::{StateHit, StateSearch};
