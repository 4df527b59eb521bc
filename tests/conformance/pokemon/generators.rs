//! Conformance of `generators`.
