//! Conformance of `fields`.
