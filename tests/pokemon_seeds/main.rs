//! Reversal, and the searches over all states and seeds, through the public API.

mod reversal;
mod searches;
mod windows;
