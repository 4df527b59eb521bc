//! What the example programs share: seeds, the choice of generator, output and exit codes.

#![allow(dead_code, unused_imports, reason = "each example uses only a part")]

mod generator;
mod output;

pub use generator::{Generator, RngArgs, RngKind, fresh_seed, parse_number};
pub use output::{Outcome, bar, progress_bar, run};
