//! PokeFinder's workloads M1 to M5: Twister seeding, trainer IDs and eggs.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use seedroll::Mt19937;
use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, Parent, ParentKind};
use seedroll::pokemon::search::{EggSeedSearch, Filter, IdFilter, IdSeedSearch};
use seedroll::pokemon::search::{SeedWindow, twister_outputs};
use seedroll::pokemon::{Game, IvRanges, Ivs, Nature, TrainerId};
use std::hint::black_box;
use std::ops::RangeInclusive;
use std::sync::Once;

const PLAYER: TrainerId = TrainerId::new(12345, 54321);
const SEEDS: u32 = 1_000_000;
const FIRST_OUTPUTS: Tally = (SEEDS, 0x0DE1_7EC6);

/// How many results there are, and their sum.
type Tally = (u32, u32);

fn tally(words: impl Iterator<Item = u32>) -> Tally {
    words.fold((0, 0), |(count, sum), word| {
        (count + 1, sum.wrapping_add(word))
    })
}

fn workload(c: &mut Criterion, name: &str, expected: Tally, work: impl Fn() -> Tally) {
    let checked = Once::new();
    let mut group = c.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("seedroll", |b| {
        checked.call_once(|| assert_eq!(work(), expected));
        b.iter(&work)
    });
}

fn seeding(c: &mut Criterion) {
    // A whole generator for each seed, one at a time.
    workload(c, "M1", FIRST_OUTPUTS, || {
        tally((0..black_box(SEEDS)).map(|seed| Mt19937::new(seed).next_u32()))
    });
    workload(c, "M2", FIRST_OUTPUTS, || {
        let mut words: Vec<u32> = (0..black_box(SEEDS)).collect();
        twister_outputs(&mut words, 0);
        tally(words.into_iter())
    });
}

fn ids(c: &mut Criterion) {
    let window = SeedWindow::from_low_halves(5000..=5499).unwrap();
    workload(c, "M3", (54, 0xF548_531E), || {
        let search = IdSeedSearch::new(black_box(IdFilter::ANY.with_tid(12345)), window);
        tally(search.unwrap().map(|hit| hit.seed().value()))
    });
}

fn search_eggs(
    day_care: Gen4DayCare,
    filter: Filter,
    held: RangeInclusive<u32>,
    pick_up: RangeInclusive<u32>,
) -> Tally {
    let window = SeedWindow::from_low_halves(600..=649).unwrap();
    let (day_care, filter, held, pick_up) = black_box((day_care, filter, held, pick_up));
    let search = EggSeedSearch::new(&day_care, &filter, window, held, pick_up);
    tally(search.unwrap().map(|hit| black_box(hit).seed().value()))
}

fn eggs(c: &mut Criterion) {
    let [mother, father] =
        [ParentKind::Female, ParentKind::Male].map(|kind| Parent::new(kind, Ivs::PERFECT));
    let couple = Couple::new(mother, father, Compatibility::High).unwrap();
    let day_care = Gen4DayCare::new(Game::Platinum, couple).unwrap();

    let shiny = Filter::builder().shiny(PLAYER).natures([Nature::Adamant]);
    let shiny = shiny.build().unwrap();
    workload(c, "M4", (226, 0xDC5A_282D), || {
        search_eggs(day_care.with_masuda(PLAYER), shiny, 0..=29, 0..=0)
    });
    let strong = Filter::builder().ivs(IvRanges::at_least(30).unwrap());
    let strong = strong.build().unwrap();
    workload(c, "M5", (4281, 0x95EB_D42E), || {
        search_eggs(day_care, strong, 0..=0, 0..=99)
    });
}

/// M3's search on 20 delays, and on ten times as many.
fn scale(c: &mut Criterion) {
    let mut group = c.benchmark_group("scale_twister");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, delays) in [("1x", 20), ("10x", 200)] {
        let window = SeedWindow::from_low_halves(5000..=4999 + delays).unwrap();
        let new = || IdSeedSearch::new(black_box(IdFilter::ANY.with_tid(12345)), window).unwrap();
        group.bench_function(name, |b| b.iter(|| new().map(black_box).count()));
    }
}

criterion_group!(benches, seeding, ids, eggs, scale);
criterion_main!(benches);
