//! The `ids` module.
