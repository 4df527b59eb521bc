//! Generators for tests: one that a fuzzer steers, and one that plays a script.

mod bytes;
mod overrun;
mod script;

pub use bytes::ByteRng;
pub use script::ScriptedRng;
