//! What is measured. Each part is a function whose inputs the compiler cannot see.

use core::hint::black_box;
use seedroll::ability::Character;
use seedroll::count::Probability;
use seedroll::dice::{Dice, Sums};
use seedroll::pokemon::encounter::{Encounter, EncounterKind, Slot};
use seedroll::pokemon::search::{AdvanceSearch, Filter};
use seedroll::pokemon::storage::Record;
use seedroll::pokemon::{Game, GenderRatio, Ivs, Method, TrainerId, reverse};
use seedroll::stats::ChiSquared;
use seedroll::{Mt19937, Mulberry32, PokeArng, PokeLcg};

pub struct State {
    lcg: PokeLcg,
    arng: PokeArng,
    mulberry: Mulberry32,
    twister: Mt19937,
    d6: Dice,
    three_d6: Sums,
    twenty_d100: Sums,
    chance: Probability,
    surfing: Encounter,
    shiny: Filter,
    record: [u8; 136],
}

impl State {
    #[inline(never)]
    pub fn new() -> Self {
        let tentacool = Slot::new(72, GenderRatio::EVEN, 20..=30).unwrap();
        Self {
            lcg: PokeLcg::new(1),
            arng: PokeArng::new(1),
            mulberry: Mulberry32::new(1),
            twister: Mt19937::new(1),
            d6: Dice::constant::<1, 6>(),
            three_d6: Sums::constant::<3, 6>(),
            twenty_d100: Sums::constant::<20, 100>(),
            chance: Probability::ZERO,
            surfing: Encounter::builder(Game::Platinum, EncounterKind::Surf, &[tentacool; 5])
                .build()
                .unwrap(),
            shiny: Filter::builder()
                .shiny(TrainerId::new(1, 2))
                .build()
                .unwrap(),
            record: [0; 136],
        }
    }
}

pub struct Part {
    pub symbol: &'static str,
    pub title: &'static str,
    /// The size of the value that a program keeps.
    pub ram: usize,
    /// How many calls to average over.
    pub calls: u32,
    pub call: extern "C" fn(&mut State) -> u32,
}

macro_rules! parts {
    ($(#[doc = $title:literal] $symbol:ident($state:pat, keeps $kept:ty, $calls:literal calls) $body:block)*) => {
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $symbol($state: &mut State) -> u32 $body
        )*
        pub const PARTS: &[Part] = &[$(Part {
            symbol: stringify!($symbol),
            title: $title,
            ram: size_of::<$kept>(),
            calls: $calls,
            call: $symbol,
        }),*];
    };
}

/// Keeps the work behind a value that is not a word.
#[inline(always)]
fn keep<T>(value: T) -> u32 {
    black_box(&value);
    0
}

parts! {
    /// `PokeLcg::next_u32`
    lcg_step(state, keeps PokeLcg, 100 calls) {
        state.lcg.next_u32()
    }
    /// `PokeLcg::jump` by 2^32 − 1
    lcg_jump(state, keeps PokeLcg, 1 calls) {
        keep(state.lcg.jump(black_box(u32::MAX)))
    }
    /// `PokeArng::next_u32`
    arng_step(state, keeps PokeArng, 100 calls) {
        state.arng.next_u32()
    }
    /// `Mulberry32::next_u32`
    mulberry_step(state, keeps Mulberry32, 100 calls) {
        state.mulberry.next_u32()
    }
    /// `Mt19937::reseed`
    twister_reseed(state, keeps Mt19937, 1 calls) {
        keep(state.twister.reseed(black_box(5489)))
    }
    /// `Mt19937::next_u32`, twist included
    twister_step(state, keeps Mt19937, 624 calls) {
        state.twister.next_u32()
    }
    /// `Mt19937::jump` by 2^40
    twister_jump(state, keeps Mt19937, 1 calls) {
        keep(state.twister.jump(black_box(1 << 40)))
    }
    /// A constant d6, from `Mulberry32`
    constant_d6(state, keeps (), 600 calls) {
        Dice::constant::<1, 6>().roll(&mut state.mulberry) as u32
    }
    /// A d6 chosen at run time
    any_d6(state, keeps Dice, 600 calls) {
        state.d6.roll(&mut state.mulberry) as u32
    }
    /// `Character::roll`
    character(state, keeps Character, 100 calls) {
        keep(Character::roll(&mut state.mulberry))
    }
    /// `Dice::sums` for 20d100
    odds_prepare(state, keeps Sums, 1 calls) {
        keep(state.twenty_d100.dice().sums())
    }
    /// Exact odds of 10 on 3d6
    odds_small(state, keeps Sums, 1 calls) {
        state.chance = state.three_d6.probability(black_box(10));
        0
    }
    /// Exact odds of 1,010 on 20d100
    odds_large(state, keeps Sums, 1 calls) {
        state.chance = state.twenty_d100.probability(black_box(1010));
        0
    }
    /// Exact odds of 1,010 or more on 20d100
    odds_tail(state, keeps Sums, 1 calls) {
        state.chance = state.twenty_d100.at_least(black_box(1010));
        0
    }
    /// Chi-squared test of six bins
    fairness(_, keeps ChiSquared, 1 calls) {
        keep(ChiSquared::test(black_box(&[90, 110, 95, 105, 98, 102]), black_box([1.0 / 6.0; 6])).map(|test| test.p_value()))
    }
    /// A Pokémon by Method 1
    method_one(state, keeps PokeLcg, 100 calls) {
        keep(black_box(Method::One).generate(&mut state.lcg))
    }
    /// A wild encounter by Method J
    encounter(state, keeps Encounter, 100 calls) {
        keep(state.surfing.generate(&mut state.lcg))
    }
    /// States from six IVs
    reverse_ivs(_, keeps (), 1 calls) {
        reverse::from_ivs(black_box(Method::One), black_box(Ivs::PERFECT)).map(keep).sum()
    }
    /// Reading a generation 4 record
    record(state, keeps Record, 1 calls) {
        keep(Record::read(black_box(&state.record)))
    }
    /// `AdvanceSearch` of 10,000 advances for a shiny
    advance_search(state, keeps AdvanceSearch, 1 calls) {
        let search = AdvanceSearch::new(&state.surfing, &state.shiny, &state.lcg, 0..=black_box(9_999));
        search.map_or(0, |hits| hits.map(keep).sum())
    }
}
