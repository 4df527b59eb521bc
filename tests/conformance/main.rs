//! One test for each file of results that other programs computed; see `tests/vectors/README.md`.

mod dice;
mod pokemon;
mod vectors;
