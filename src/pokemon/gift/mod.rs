//! The `gift` module.
