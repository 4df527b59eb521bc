//! Conformance of `timing`.
