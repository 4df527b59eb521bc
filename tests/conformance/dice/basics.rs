//! Conformance of `basics`.
