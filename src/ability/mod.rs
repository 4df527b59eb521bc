//! Ability scores.
