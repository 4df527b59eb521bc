//! The `eggs` module.
