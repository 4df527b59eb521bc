//! The `calibration` module.
