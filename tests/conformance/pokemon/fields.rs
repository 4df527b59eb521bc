//! Readers for the fields that several Pokémon vector files share.

use crate::vectors::Field;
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
