//! The `traits` module.
