//! Static and wild encounters, forwards.

use super::fields;
use crate::vectors::{Field, for_each_row};
use seedroll::PokeLcg;
use seedroll::pokemon::encounter::Encountered;
use serde_json::Value;

/// Checks the fields that all entries have, and gives `check` the rest.
fn for_each_entry(stem: &str, check: impl Fn(&Value, Option<Encountered>)) {
    for_each_row("pokemon", stem, |row| {
        let encounter = fields::encounter(row);
        let first: u32 = row.at("advance").int();
        let entries = row.at("results").list();
        assert_eq!(entries.len(), row.at("count").int::<usize>());

        let mut rng = PokeLcg::new(row.at("seed").int());
        rng.jump(first);
        for (entry, advance) in entries.iter().zip(u64::from(first)..) {
            assert_eq!(entry.at("advance").int::<u64>(), advance);
            let (met, _) = encounter.generate_pure(rng.clone());
            check(entry, met);
            if let Some(met) = met {
                let ratio = encounter.slots()[usize::from(met.slot())].gender_ratio();
                fields::check_pokemon(entry, met.pokemon(), ratio, fields::trainer(row));
                assert_eq!(met.gender().name(), entry.at("gender").text());
            }
            rng.next_u32();
        }
    });
}

fn check_static(entry: &Value, met: Option<Encountered>) {
    let hidden_power = met.expect("it always appears").pokemon().hidden_power();
    assert_eq!(
        hidden_power.kind().index(),
        entry.at("hidden_power_type").int::<u8>()
    );
    assert_eq!(
        hidden_power.power(),
        entry.at("hidden_power_power").int::<u8>()
    );
}

fn check_wild(entry: &Value, met: Option<Encountered>) {
    assert_eq!(met.is_some(), entry.at("appears").flag(), "{entry}");
    if let Some(met) = met {
        fields::check_slot_and_level(entry, met);
    }
}

pub fn static_gen3() {
    for_each_entry("static_gen3", check_static);
}

pub fn static_gen4() {
    for_each_entry("static_gen4", check_static);
}

pub fn wild_gen3() {
    for_each_entry("wild_gen3", check_wild);
}

pub fn wild_gen4_j() {
    for_each_entry("wild_gen4_j", check_wild);
}

pub fn wild_gen4_k() {
    for_each_entry("wild_gen4_k", check_wild);
}
