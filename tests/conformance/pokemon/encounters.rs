//! Conformance of `encounters`.
