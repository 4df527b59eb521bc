//! The `filter` module.
