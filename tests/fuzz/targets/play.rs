//! A running game keeps to its price list, and its generators stay where its counts say.

#![no_main]

use libfuzzer_sys::fuzz_target;
use seedroll::pokemon::egg::{Couple, Gen3DayCare, Gen4DayCare};
use seedroll::pokemon::encounter::Encounter;
use seedroll::pokemon::play::{
    Action, Cost, Generator, InitialSeed, Pace, RunningGame, Save, Terrain,
};
use seedroll::pokemon::{gen3, gen4};

fn save_with(encounter: Encounter, couple: Couple, [party, steps, rate]: [u8; 3]) -> Save {
    let game = encounter.game();
    let save = Save::new(game).with_terrain(Terrain::new(rate, Pace::Walking));
    let save = save.with_encounter(encounter).unwrap_or(save);
    let save = save.with_party(1 + party % 6, 0).unwrap_or(save);
    let save = save.with_friendship_steps(steps % 128).unwrap_or(save);
    let gen3 = Gen3DayCare::new(game, couple).map(|day_care| save.with_gen3_day_care(day_care));
    let gen4 = Gen4DayCare::new(game, couple).map(|day_care| save.with_gen4_day_care(day_care));
    gen3.or(gen4).ok().and_then(Result::ok).unwrap_or(save)
}

fuzz_target!(
    |input: (u32, [u8; 3], [(Action, u8); 6], Couple, Encounter)| {
        let (seed, details, actions, couple, encounter) = input;
        let seed: InitialSeed = match encounter.game().generation() {
            3 => gen3::Seed::new(seed as u16).into(),
            _ => gen4::Seed::new(seed).into(),
        };
        let Ok(mut game) = RunningGame::new(save_with(encounter, couple, details), seed) else {
            return;
        };

        for (action, times) in actions {
            let (repeated, at_once) = game.clone().repeat_pure(action, (times % 8).into());
            for _ in 0..times % 8 {
                let (before, costs) = (game.clone(), game.save().cost_of(action));
                if game.apply(action).is_err() {
                    assert_eq!(game, before, "a refused {action:?} changed the game");
                    break;
                }
                for generator in [Generator::Lcg, Generator::Twister] {
                    let allowed = match costs.unwrap().of(generator) {
                        Cost::Exact(cost) => cost..=cost,
                        Cost::Between { min, max } => min..=max,
                        Cost::AtLeast(min) => min..=u32::MAX,
                        _ => return,
                    };
                    if let (Some(from), Some(to)) =
                        (before.advance(generator), game.advance(generator))
                    {
                        assert!(
                            allowed.contains(&((to - from) as u32)),
                            "{action:?} cost {}",
                            to - from
                        );
                    }
                }
            }
            if repeated.is_ok() {
                assert_eq!(at_once, game, "repeating {action:?}");
            }
            if let (Some(rng), Some(advance)) = (game.lcg(), game.advance(Generator::Lcg)) {
                assert_eq!(*rng, seed.lcg().jump_pure(advance as u32));
            }
        }
    }
);
