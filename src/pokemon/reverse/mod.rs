//! The `reverse` module.
