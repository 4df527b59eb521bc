//! Conformance of `big_sums`.
