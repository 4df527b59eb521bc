//! What every search can do besides yielding results: split, report, pause and resume.

mod cursor;
mod fingerprint;
mod interface;
#[cfg(test)]
mod tests;
mod token;

pub(crate) use cursor::{Cursor, Work, impl_search};
pub(crate) use fingerprint::{Fingerprint, Identify};
pub(crate) use interface::Sealed;
pub use interface::{Progress, Search, Step};
pub use token::{Token, TokenError};
