//! Conformance of `breeding`.
