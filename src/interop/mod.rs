//! Other crates' traits for our types.
