//! Readers for the fields that several Pokémon vector files share.

use crate::vectors::Field;
use seedroll::pokemon::encounter::{Encounter, EncounterKind, Encountered, Lead, ShinyRule, Slot};
use seedroll::pokemon::search::Filter;
use seedroll::pokemon::{
    Game, GenderRatio, IvRanges, Ivs, Method, Nature, Pid, Pokemon, TrainerId,
};
use serde_json::Value;

/// The row's `game`.
pub fn game(row: &Value) -> Game {
    row.at("game").text().parse().unwrap()
}

/// The row's `tid` and `sid`.
pub fn trainer(row: &Value) -> TrainerId {
    TrainerId::new(row.at("tid").int(), row.at("sid").int())
}

/// The `gender_ratio` of a row or a slot.
pub fn gender_ratio(row: &Value) -> GenderRatio {
    GenderRatio::new(row.at("gender_ratio").int())
}

/// A field such as `1`, `"1"` or `"H1"`.
pub fn method(field: &Value) -> Method {
    field
        .as_str()
        .map_or_else(|| field.to_string(), str::to_owned)
        .parse()
        .unwrap()
}

/// A field with six IVs.
pub fn ivs(field: &Value) -> Ivs {
    Ivs::new(field.ints().try_into().expect("six IVs")).unwrap()
}

/// A field with a nature's number.
pub fn nature(field: &Value) -> Nature {
    Nature::from_index(field.int()).unwrap()
}

/// An entry's `pid` and `ivs`.
pub fn pokemon(entry: &Value) -> Pokemon {
    Pokemon::new(Pid::new(entry.at("pid").int()), ivs(entry.at("ivs")))
}

/// The row's `min_ivs`, `max_ivs`, `natures` and `shiny_only`.
pub fn filter(row: &Value) -> Filter {
    let ranges = IvRanges::new(ivs(row.at("min_ivs")), ivs(row.at("max_ivs"))).unwrap();
    let mut filter = Filter::builder().ivs(ranges);
    if let Some(natures) = row.at("natures").optional() {
        filter = filter.natures(natures.list().iter().map(nature));
    }
    if row.at("shiny_only").flag() {
        filter = filter.shiny(trainer(row));
    }
    filter.build().unwrap()
}

/// Checks an entry's `pid`, `nature`, `ability`, `gender` and `shiny`.
pub fn check_pid(entry: &Value, pid: Pid, ratio: GenderRatio, trainer: TrainerId) {
    assert_eq!(pid, Pid::new(entry.at("pid").int()), "{entry}");
    assert_eq!(
        pid.nature().index(),
        entry.at("nature").int::<u8>(),
        "{entry}"
    );
    assert_eq!(
        pid.ability().index(),
        entry.at("ability").int::<u8>(),
        "{entry}"
    );
    assert_eq!(
        pid.gender(ratio).name(),
        entry.at("gender").text(),
        "{entry}"
    );
    assert_eq!(pid.is_shiny(trainer), entry.at("shiny").flag(), "{entry}");
}

/// Checks what [`check_pid`] does, and `ivs`.
pub fn check_pokemon(entry: &Value, pokemon: Pokemon, ratio: GenderRatio, trainer: TrainerId) {
    check_pid(entry, pokemon.pid(), ratio, trainer);
    assert_eq!(
        pokemon.ivs().to_array()[..],
        entry.at("ivs").ints::<u8>(),
        "{entry}"
    );
}

/// The encounter of a row of any `static_*`, `wild_*`, `search_static_*` or `search_wild_*` file.
pub fn encounter(row: &Value) -> Encounter {
    let method_name = row.at("method").text();
    let by_region = matches!(method_name, "J" | "K");
    let kind = match row.get("encounter") {
        Some(kind) => kind.text().parse().unwrap(),
        None if by_region => EncounterKind::Scripted,
        None if row.get("roamer_bug").is_some_and(Field::flag) => EncounterKind::Roamer,
        None => EncounterKind::Stationary,
    };
    let slots: Vec<Slot> = match row.get("slots") {
        Some(slots) => {
            let read = |entry: &Value| {
                slot(
                    entry,
                    entry.at("min_level").int(),
                    entry.at("max_level").int(),
                )
            };
            slots.list().iter().map(read).collect()
        }
        None => vec![slot(row, 50, 50)],
    };
    let mut builder = Encounter::builder(game(row), kind, &slots).lead(lead(row));
    if !by_region {
        builder = builder.method(method(row.at("method")));
    }
    if let Some(rate) = row.get("rate").and_then(Field::optional) {
        builder = builder.rate(rate.int());
    }
    let shiny_rule = match row.get("shiny_rule").map(Field::text) {
        None | Some("random") => ShinyRule::Random,
        Some("never") => ShinyRule::Never(trainer(row)),
        Some("always") => ShinyRule::Always(trainer(row)),
        Some(other) => panic!("unknown shiny rule {other}"),
    };
    builder.shiny_rule(shiny_rule).build().unwrap()
}

fn slot(entry: &Value, min_level: u8, max_level: u8) -> Slot {
    Slot::new(
        entry.at("species").int(),
        gender_ratio(entry),
        min_level..=max_level,
    )
    .unwrap()
}

fn lead(row: &Value) -> Lead {
    match row.get("lead").map(Field::text) {
        None => Lead::None,
        Some("synchronize") => Lead::Synchronize(nature(row.at("lead_nature"))),
        Some(name) => name.parse().unwrap(),
    }
}

/// Checks a wild entry's `slot` and `level`.
pub fn check_slot_and_level(entry: &Value, met: Encountered) {
    assert_eq!(met.slot(), entry.at("slot").int::<u8>(), "{entry}");
    assert_eq!(
        met.level().value(),
        entry.at("level").int::<u8>(),
        "{entry}"
    );
}
