//! The LCGs and the Twister against PokeFinder.

use crate::vectors::{Field, for_each_row};
use seedroll::{Mt19937, PokeArng, PokeLcg};

/// Runs `$check` with `$lcg` as the type that the row names.
macro_rules! with_lcg {
    ($row:ident, $lcg:ident, $check:block) => {
        match $row.at("rng").text() {
            "lcg" => {
                type $lcg = PokeLcg;
                $check
            }
            "arng" => {
                type $lcg = PokeArng;
                $check
            }
            other => panic!("unknown generator {other}"),
        }
    };
}

pub fn lcg_stream() {
    for_each_row("pokemon", "lcg_stream", |row| {
        with_lcg!(row, Lcg, {
            let mut forwards = Lcg::new(row.at("seed").int());
            let mut backwards = forwards.clone();
            assert_eq!(
                [(); 8].map(|()| forwards.next_u32()),
                *row.at("next").ints::<u32>()
            );
            assert_eq!(
                [(); 4].map(|()| backwards.previous_u32()),
                *row.at("previous").ints::<u32>()
            );
        });
    });
}

pub fn lcg_jump() {
    for_each_row("pokemon", "lcg_jump", |row| {
        with_lcg!(row, Lcg, {
            let (rng, steps) = (Lcg::new(row.at("seed").int()), row.at("steps").int());
            assert_eq!(
                rng.clone().jump_pure(steps),
                Lcg::new(row.at("forward").int())
            );
            assert_eq!(
                rng.jump_back_pure(steps),
                Lcg::new(row.at("backward").int())
            );
        });
    });
}

pub fn lcg_distance() {
    for_each_row("pokemon", "lcg_distance", |row| {
        with_lcg!(row, Lcg, {
            let [from, to] = ["from", "to"].map(|name| Lcg::new(row.at(name).int()));
            assert_eq!(from.distance_to(&to), row.at("distance").int::<u32>());
        });
    });
}

pub fn mt() {
    for_each_row("pokemon", "mt", |row| {
        let mut rng = Mt19937::new(row.at("seed").int()).jump_pure(row.at("skip").int());
        assert_eq!(
            [(); 8].map(|()| rng.next_u32()),
            *row.at("outputs").ints::<u32>()
        );
    });
}
