//! Seeds from the clock and back, and the checks that confirm them.

use crate::vectors::{Field, for_each_row};
use seedroll::PokeLcg;
use seedroll::pokemon::clock::{DateTime, Year};
use seedroll::pokemon::gen3::{self, Origin, Revision};
use seedroll::pokemon::gen4::{
    self, ChatotPitch, Coin, Delay, ElmCall, ElmStage, Place, Roamer, Roamers,
};
use serde_json::Value;

fn time_of(row: &Value, second: u8) -> DateTime {
    let [month, day, hour, minute] =
        ["month", "day", "hour", "minute"].map(|part| row.at(part).int());
    DateTime::new(row.at("year").int(), month, day, hour, minute, second).unwrap()
}

fn year_of(row: &Value) -> Year {
    Year::new(row.at("year").int()).unwrap()
}

fn times_of(row: &Value) -> Vec<Vec<u8>> {
    row.at("times").list().iter().map(Field::ints).collect()
}

fn seed_of(row: &Value) -> gen4::Seed {
    gen4::Seed::new(row.at("seed").int())
}

fn lcg_of(row: &Value) -> PokeLcg {
    seed_of(row).lcg().jump_pure(row.at("advance").int())
}

pub fn seed_gen3() {
    for_each_row("pokemon", "seed_gen3", |row| {
        let seed = gen3::Seed::from_clock(time_of(row, 0), Revision::Original);
        assert_eq!(seed.value(), row.at("seed").int::<u16>());
    });
}

pub fn seed_gen4() {
    for_each_row("pokemon", "seed_gen4", |row| {
        let time = time_of(row, row.at("second").int());
        let delay = Delay::new(row.at("delay").int());
        assert_eq!(gen4::Seed::from_clock(time, delay), seed_of(row));
    });
}

pub fn origin_seed_gen3() {
    for_each_row("pokemon", "origin_seed_gen3", |row| {
        let origin = Origin::of(&PokeLcg::new(row.at("state").int()));
        assert_eq!(origin.seed().value(), row.at("origin").int::<u16>());
        assert_eq!(origin.advance(), row.at("advance").int::<u32>());
    });
}

pub fn seed_to_time_gen3() {
    for_each_row("pokemon", "seed_to_time_gen3", |row| {
        let times: Vec<_> = gen3::Seed::new(row.at("seed").int())
            .times(year_of(row), Revision::Original)
            .map(|time| vec![time.month(), time.day(), time.hour(), time.minute()])
            .collect();
        assert_eq!(times, times_of(row));
    });
}

pub fn seed_to_time_gen4() {
    for_each_row("pokemon", "seed_to_time_gen4", |row| {
        let all = seed_of(row).times(year_of(row));
        assert_eq!(all.hour(), row.at("hour").int::<u8>());
        assert_eq!(all.delay().value(), row.at("delay").int::<u32>());
        assert_eq!(
            all.clone().count(),
            row.at("count_any_second").int::<usize>()
        );
        let second: u8 = row.at("second").int();
        let times: Vec<_> = all
            .filter(|time| time.second() == second)
            .map(|time| vec![time.month(), time.day(), time.minute()])
            .collect();
        assert_eq!(times, times_of(row));
    });
}

pub fn coin_flips() {
    for_each_row("pokemon", "coin_flips", |row| {
        let mut twister = seed_of(row).twister();
        let flips: String = (0..20).map(|_| Coin::draw(&mut twister).letter()).collect();
        assert_eq!(flips, row.at("flips").text());
    });
}

pub fn elm_calls() {
    for_each_row("pokemon", "elm_calls", |row| {
        let mut rng = lcg_of(row);
        let calls: String = (0..20)
            .map(|_| ElmCall::draw(&mut rng, ElmStage::Pokerus).letter())
            .collect();
        assert_eq!(calls, row.at("calls").text());
    });
}

pub fn chatot() {
    for_each_row("pokemon", "chatot", |row| {
        let mut rng = lcg_of(row);
        let pitches: Vec<u8> = (0..row.at("count").int::<u32>())
            .map(|_| ChatotPitch::draw(&mut rng).score())
            .collect();
        assert_eq!(pitches, row.at("pitches").ints::<u8>());
    });
}

pub fn roamers() {
    let names = [
        ("raikou", Roamer::Raikou),
        ("entei", Roamer::Entei),
        ("lati", Roamer::Latias),
    ];
    for_each_row("pokemon", "roamers", |row| {
        let saved = names.iter().fold(Roamers::NONE, |saved, &(name, roamer)| {
            match row.at("previous").at(name).optional().map(Field::int) {
                None => saved,
                Some(0) => saved.with_unplaced(roamer),
                Some(route) => saved.with(roamer, Place::route(route).unwrap()).unwrap(),
            }
        });
        let (moved, rng) = saved.scatter_pure(seed_of(row).lcg());
        for (name, roamer) in names {
            let route = row.at("routes").at(name).optional().map(Field::int);
            let place = route.map(|route| Place::route(route).unwrap());
            assert_eq!(moved.place_of(roamer), place, "{name}");
        }
        let calls = seed_of(row).lcg().distance_to(&rng);
        assert_eq!(calls, row.at("rng_calls").int::<u32>());
    });
}
