//! Pokémon traits and encounters, through the public API.

mod refusals;
mod rules;
mod special_cases;
mod text;
mod traits;

use seedroll::pokemon::encounter::{Encounter, EncounterBuilder, EncounterKind, Slot};
use seedroll::pokemon::{Game, GenderRatio};
use std::ops::RangeInclusive;

/// Its draws are D410 4E47 613D 0708 ADA9 537B EA16 A136 AFB4 03BB.
const STATE: u32 = 0xD60D_0262;

fn slot(levels: RangeInclusive<u8>) -> Slot {
    Slot::new(1, GenderRatio::EVEN, levels).unwrap()
}

/// An encounter whose slots are all `slot`.
fn uniform(game: Game, kind: EncounterKind, slot: Slot) -> EncounterBuilder {
    Encounter::builder(
        game,
        kind,
        &vec![slot; kind.slot_count(game).unwrap_or(1).into()],
    )
}
