//! Reversal, and the searches over all seeds for static and wild encounters.

use super::fields;
use crate::vectors::{Field, for_each_row};
use seedroll::PokeLcg;
use seedroll::pokemon::encounter::Encountered;
use seedroll::pokemon::search::{SeedSearch, SeedWindow, StateSearch};
use seedroll::pokemon::{Method, Pid, reverse};
use serde_json::Value;

/// Pairs what was found with the row's `results`, which are sorted.
fn beside_results<T, K: Ord>(
    row: &Value,
    found: impl Iterator<Item = T>,
    key: impl FnMut(&T) -> K,
) -> impl Iterator<Item = (T, &Value)> {
    let mut found: Vec<T> = found.collect();
    found.sort_by_key(key);
    let expected = row.at("results").list();
    assert_eq!(found.len(), expected.len(), "the number of results");
    found.into_iter().zip(expected)
}

pub fn reverse_ivs() {
    for_each_row("pokemon", "reverse_ivs", |row| {
        let (method, ivs) = (fields::method(row.at("method")), fields::ivs(row.at("ivs")));
        let sources = reverse::from_ivs(method, ivs);
        for (source, entry) in beside_results(row, sources, |source| source.state()) {
            assert_eq!(source.state(), entry.at("seed").int::<u32>());
            assert_eq!(source.pokemon().pid(), Pid::new(entry.at("pid").int()));
            assert_eq!(source.pokemon().ivs(), ivs);
            let mut rng = source.lcg();
            rng.jump(if method == Method::Two { 4 } else { 3 });
            assert_eq!(rng.state(), entry.at("iv_state").int::<u32>());
        }
    });
}

pub fn reverse_pid() {
    for_each_row("pokemon", "reverse_pid", |row| {
        let pid = Pid::new(row.at("pid").int());
        for method in [Method::One, Method::Two, Method::Four] {
            let sources = reverse::from_pid(method, pid);
            for (source, entry) in beside_results(row, sources, |source| source.state()) {
                let ivs = entry.at(&format!("ivs_method_{}", method.number()));
                assert_eq!(source.state(), entry.at("seed").int::<u32>());
                assert_eq!(source.pokemon().pid(), pid);
                assert_eq!(source.pokemon().ivs(), fields::ivs(ivs));
            }
        }
    });
}

/// Checks a result against its entry, and that it replays from `rng`.
fn check_result(row: &Value, entry: &Value, met: Encountered, mut rng: PokeLcg) {
    assert_eq!(met.pokemon(), fields::pokemon(entry), "{entry}");
    if row.get("slots").is_some() {
        fields::check_slot_and_level(entry, met);
    }
    assert_eq!(
        fields::encounter(row).generate(&mut rng),
        Some(met),
        "{entry}"
    );
}

fn check_states(row: &Value) {
    let search = StateSearch::new(&fields::encounter(row), &fields::filter(row)).unwrap();
    for (hit, entry) in beside_results(row, search, |hit| hit.state()) {
        assert_eq!(hit.state(), entry.at("seed").int::<u32>());
        check_result(row, entry, hit.encountered(), hit.lcg());
    }
}

fn check_seeds(row: &Value) {
    let window = SeedWindow::from_low_halves(row.at("min_delay").int()..=row.at("max_delay").int());
    let advances = row.at("min_advance").int()..=row.at("max_advance").int();
    let (encounter, filter) = (fields::encounter(row), fields::filter(row));
    let search = SeedSearch::new(&encounter, &filter, window.unwrap(), advances).unwrap();
    for (hit, entry) in beside_results(row, search, |hit| (hit.seed().value(), hit.advance())) {
        assert_eq!(hit.seed().value(), entry.at("seed").int::<u32>());
        assert_eq!(hit.advance(), entry.at("advance").int::<u32>());
        let mut rng = hit.seed().lcg();
        rng.jump(hit.advance());
        check_result(row, entry, hit.encountered(), rng);
    }
}

pub fn search_static_gen3() {
    for_each_row("pokemon", "search_static_gen3", check_states);
}

pub fn search_wild_gen3() {
    for_each_row("pokemon", "search_wild_gen3", check_states);
}

pub fn search_static_gen4() {
    for_each_row("pokemon", "search_static_gen4", check_seeds);
}

pub fn search_wild_gen4() {
    for_each_row("pokemon", "search_wild_gen4", check_seeds);
}
