//! The `gen4` module.
