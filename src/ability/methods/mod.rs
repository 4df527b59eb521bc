//! Other ways to make six ability scores.
