//! The `advances` module.
