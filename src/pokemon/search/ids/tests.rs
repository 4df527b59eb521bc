//! Both searches against brute force.

use super::*;
use crate::pokemon::search::{Search, SearchError, SeedWindow};
use crate::pokemon::{Game, Pid, TrainerId, gen3, ids::Gen3NewGame};
use crate::simd::for_each_level;
use core::num::NonZeroU32;
use std::vec::Vec;

/// Filters that `known` passes.
fn filters(known: TrainerId) -> [IdFilter; 6] {
    let (tid, sid) = (known.tid(), known.sid());
    let pid = Pid::new(known.value() ^ 0x1234_1231);
    let any = IdFilter::ANY;
    [
        any,
        any.with_tid(tid),
        any.with_sid(sid),
        any.with_shiny(pid),
        any.with_sid(sid).with_shiny(pid),
        any.with_tid(tid).with_sid(sid).with_shiny(pid),
    ]
}

fn passes(filter: IdFilter, ids: TrainerId) -> bool {
    filter.tid().is_none_or(|tid| tid == ids.tid())
        && filter.sid().is_none_or(|sid| sid == ids.sid())
        && filter.shiny().is_none_or(|pid| pid.is_shiny(ids))
}

fn in_parts<S: Search, T: Ord>(search: S, key: impl Fn(S::Item) -> T) -> Vec<T> {
    let parts = search.split(NonZeroU32::new(3).unwrap());
    let mut found: Vec<T> = parts.flatten().map(key).collect();
    found.sort();
    found
}

#[test]
fn a_window_gives_what_another_twister_does() {
    let all: Vec<(u32, TrainerId)> = (0..256 * 24)
        .map(|index| {
            let seed = (index / 24) << 24 | (index % 24) << 16 | 5000;
            let mut twister = rand_mt::Mt::new(seed);
            twister.next_u32();
            (seed, TrainerId::from_value(twister.next_u32()))
        })
        .collect();
    let window = SeedWindow::from_low_halves(5000..=5000).unwrap();
    for filter in filters(all[6143].1) {
        let mut expected = all.clone();
        expected.retain(|&(_, ids)| passes(filter, ids));
        assert!(!expected.is_empty());
        for_each_level(|| {
            let search = IdSeedSearch::new(filter, window).unwrap();
            assert_eq!(
                in_parts(search, |hit| (hit.seed().value(), hit.ids())),
                expected
            );
        });
    }
}

#[test]
fn advances_give_what_replaying_each_does() {
    for (game, advances) in [
        (Game::Sapphire, 100..=70_000),
        (Game::FireRed, u32::MAX - 3000..=u32::MAX),
    ] {
        let new_game = Gen3NewGame::new(game, gen3::Seed::new(0x5A0)).unwrap();
        let all = advances.clone().map(|at| (at, new_game.ids_at(at)));
        let all: Vec<_> = all.collect();
        for filter in filters(new_game.ids_at(*advances.end())) {
            let mut expected = all.clone();
            expected.retain(|&(_, ids)| passes(filter, ids));
            assert!(!expected.is_empty());
            let search = IdAdvanceSearch::new(new_game, filter, advances.clone()).unwrap();
            assert_eq!(in_parts(search, |hit| (hit.advance(), hit.ids())), expected);
        }
    }
}

#[test]
fn contradictions_are_refused() {
    let is_impossible = |error| matches!(error, Some(SearchError::Impossible { .. }));
    let window = SeedWindow::from_low_halves(0..=0).unwrap();
    let emerald = Gen3NewGame::new(Game::Emerald, gen3::Seed::new(8)).unwrap();
    let shiny = IdFilter::ANY.with_sid(0).with_shiny(Pid::new(0));

    assert!(is_impossible(
        IdSeedSearch::new(shiny.with_tid(8), window).err()
    ));
    assert!(IdSeedSearch::new(shiny.with_tid(7), window).is_ok());
    for filter in [shiny, IdFilter::ANY.with_tid(9)] {
        assert!(is_impossible(
            IdAdvanceSearch::new(emerald, filter, 0..=9).err()
        ));
    }
}
