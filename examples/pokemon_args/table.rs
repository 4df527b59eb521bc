//! Reads an encounter table from the command line.

use super::parse_range;
use seedroll::pokemon::encounter::Slot;
use seedroll::pokemon::{GenderRatio, UnownLetter};

/// A `value_parser` for `SPECIES/LEVELS[/RATIO][/electric][/steel][/holding]`.
pub fn parse_slot(text: &str) -> Result<Slot, String> {
    let mut parts = text.split('/').map(str::trim);
    let (Some(species), Some(levels)) = (parts.next(), parts.next()) else {
        return Err("a slot is SPECIES/LEVELS[/RATIO][/electric][/steel][/holding], such as 81/22-26/genderless/steel".into());
    };
    let species = species
        .parse()
        .map_err(|_| "a slot's species is a number from 0 to 65535")?;

    let mut ratio = GenderRatio::EVEN;
    let mut marks: Vec<fn(Slot) -> Slot> = Vec::new();
    for part in parts {
        match part.to_ascii_lowercase().as_str() {
            "electric" => marks.push(Slot::electric),
            "steel" => marks.push(Slot::steel),
            "holding" => marks.push(Slot::always_holding),
            other => {
                ratio = other.parse().map_err(|error| {
                    format!(
                        "after a slot's levels come electric, steel, holding or a ratio; {error}"
                    )
                })?
            }
        }
    }
    let slot =
        Slot::new(species, ratio, parse_range(levels)?).map_err(|error| error.to_string())?;
    Ok(marks.iter().fold(slot, |slot, mark| mark(slot)))
}

/// Unown's letters, written together as `ABC!?`.
#[derive(Clone, Debug)]
pub struct Letters(pub Vec<UnownLetter>);

pub fn parse_letters(text: &str) -> Result<Letters, String> {
    let letters: Result<_, _> = text
        .chars()
        .map(|letter| letter.to_string().parse::<UnownLetter>())
        .collect();
    letters.map(Letters).map_err(|error| error.to_string())
}
