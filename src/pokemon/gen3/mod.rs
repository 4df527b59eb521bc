//! The `gen3` module.
