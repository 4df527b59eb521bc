//! The arguments and output that the Pokémon examples share.

#![allow(dead_code, unused_imports, reason = "each example uses only a part")]

mod encounter;
mod filter;
mod report;
mod table;

pub use encounter::EncounterArgs;
pub use filter::FilterArgs;
pub use report::Report;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A `value_parser` for `N`, or `MIN-MAX` or `MIN..MAX` with both ends included.
pub fn parse_range<T>(text: &str) -> Result<RangeInclusive<T>, String>
where
    T: FromStr<Err: Display> + PartialOrd,
{
    let ends = ["..=", "..", "-"]
        .iter()
        .find_map(|mark| text.split_once(mark));
    let (min, max) = ends.unwrap_or((text, text));
    let read = |end: &str| {
        end.trim()
            .parse::<T>()
            .map_err(|error| format!("expected N or MIN-MAX: {error}"))
    };
    let range = read(min)?..=read(max)?;
    if range.is_empty() {
        return Err("the range ends before it starts".into());
    }
    Ok(range)
}
