//! The small rules and accessors that no vector file reaches, against the games' published rules.

mod breeding;
mod places;
mod seeds;
mod storage;
mod traits;
