//! The forward search: which advances of one seed give a wanted Pokémon.
//!
//! A selective filter goes by `sieve`, which finds the draws that could be wanted IVs or a shiny
//! PID and walks back from them. A loose one goes by `stepper`, which tries every advance. Both
//! give the same results in the same order, so the choice between them is free to change.

mod columns;
mod lookahead;
mod nearest;
mod probe;
mod scan;
mod search;
mod sieve;
mod stepper;
#[cfg(test)]
mod tests;
mod word_test;

pub use search::{AdvanceHit, AdvanceSearch};
