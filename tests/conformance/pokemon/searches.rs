//! Conformance of `searches`.
