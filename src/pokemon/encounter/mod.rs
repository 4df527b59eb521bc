//! The `encounter` module.
