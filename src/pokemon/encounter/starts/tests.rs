//! Compares walking back with generating forwards.

use super::super::samples;
use super::*;
use std::collections::BTreeMap;
use std::vec::Vec;

impl Encounter {
    /// Every start whose first IV draw leaves the generator in `iv_state`, with what it gives.
    pub(crate) fn starts(&self, iv_state: u32) -> impl Iterator<Item = (u32, Encountered)> + '_ {
        let mut starts = Starts::new(self);
        starts.begin(self, iv_state);
        core::iter::from_fn(move || starts.next(self))
    }
}

/// Generates from `start`, and gives the state that the kept Pokémon's first IV draw left.
fn forwards(encounter: &Encounter, start: u32) -> Option<(u32, Encountered)> {
    let mut rng = PokeLcg::new(start);
    let choice = encounter.choose(&mut rng)?;
    encounter.create(choice, &mut rng);
    rng.jump_back(encounter.method.steps_within_ivs());
    Some((rng.state(), encounter.generate(&mut PokeLcg::new(start))?))
}

#[test]
fn walking_back_finds_exactly_the_starts_that_lead_there() {
    const ADVANCES: u32 = 400;
    for (encounter, seed) in samples::all().iter().zip(1000..) {
        let origin = PokeLcg::new(seed);
        let advance_of = |state| origin.distance_to(&PokeLcg::new(state));
        let mut expected = BTreeMap::<_, Vec<_>>::new();
        let mut rng = origin.clone();
        for _ in 0..ADVANCES {
            if let Some((iv_state, found)) = forwards(encounter, rng.state()) {
                expected
                    .entry(iv_state)
                    .or_default()
                    .push((rng.state(), found));
            }
            rng.next_u32();
        }
        let settled = ADVANCES + encounter.draws_to_settle(rng.state());
        assert!(
            expected
                .keys()
                .all(|&iv_state| advance_of(iv_state) < settled)
        );

        // Also ask about states that no start leads to.
        for _ in 0..30 {
            expected.entry(rng.previous_u32()).or_default();
        }
        for (iv_state, starts) in expected {
            let mut found: Vec<_> = encounter.starts(iv_state).collect();
            for &(start, result) in &found {
                assert_eq!(
                    forwards(encounter, start),
                    Some((iv_state, result)),
                    "{encounter:?}"
                );
            }
            found.retain(|&(start, _)| advance_of(start) < ADVANCES);
            found.sort_by_key(|&(start, _)| advance_of(start));
            assert_eq!(found, starts, "{encounter:?}");
        }
    }
}
