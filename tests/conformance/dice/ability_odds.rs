//! Conformance of `ability_odds`.
