//! Conformance of `notation`.
