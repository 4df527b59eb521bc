//! The `egg` module.
