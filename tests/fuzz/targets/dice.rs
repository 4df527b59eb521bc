//! Rolls follow the documented rule, and exact sums equal a plain convolution.

#![no_main]

use libfuzzer_sys::fuzz_target;
use num_bigint::BigUint;
use seedroll::ByteRng;
use seedroll::ability::Score;
use seedroll::count::Probability;
use seedroll::dice::Dice;

fn slow_face(sides: u32, rng: &mut ByteRng<'_>) -> u32 {
    let sides = u128::from(sides);
    let first = u128::from(rng.next_u32());
    let needs_more = first * sides % (1 << 32) > (1 << 32) - sides;
    let second = if needs_more { rng.next_u32().into() } else { 0 };
    1 + ((sides * (first << 32 | second)) >> 64) as u32
}

fn check_rolls(dice: Dice, rng: ByteRng<'_>) {
    let mut after = rng.clone();
    let faces: Vec<u32> = (0..dice.count())
        .map(|_| slow_face(dice.sides(), &mut after))
        .collect();
    let total = faces.iter().map(|&face| i64::from(face)).sum();
    assert_eq!(dice.roll_pure(rng.clone()), (total, after.clone()));
    assert!(dice.faces(&mut rng.clone()).eq(faces.iter().copied()));

    let mut buffer = vec![0; faces.len()];
    assert_eq!(dice.fill_faces_pure(rng.clone(), &mut buffer).1, after);
    assert_eq!(buffer, faces);

    let mut twin = rng.clone();
    let mut four = [0; 4].map(|_| slow_face(6, &mut twin));
    four.sort_unstable();
    assert_eq!(
        u32::from(Score::roll_pure(rng).0.value()),
        four[1..].iter().sum()
    );
}

/// The ways to roll each total from 0.
fn slow_ways(dice: Dice) -> Vec<BigUint> {
    let sides = dice.sides() as usize;
    (0..dice.count()).fold(vec![BigUint::from(1u8)], |ways, _| {
        let mut window = BigUint::ZERO;
        let totals = 0..ways.len() + sides;
        let next = totals.map(|total| {
            let earlier = |back| total.checked_sub(back).and_then(|at| ways.get(at));
            window += earlier(1).unwrap_or(&BigUint::ZERO);
            window -= earlier(sides + 1).unwrap_or(&BigUint::ZERO);
            window.clone()
        });
        next.collect()
    })
}

fn check_sums(dice: Dice, low: i64, high: i64, level: Probability) {
    let ways = slow_ways(dice);
    let within = |low, high| -> BigUint {
        (0..)
            .zip(&ways)
            .filter(|(total, _)| (low..=high).contains(total))
            .map(|(_, ways)| ways)
            .sum()
    };
    let outcomes = within(0, i64::MAX);
    let expected = [(low, low), (i64::MIN, low), (low, i64::MAX), (low, high)]
        .map(|(low, high)| within(low, high).to_string());
    let big = |count: seedroll::count::Count| BigUint::from_bytes_le(&count.to_le_bytes());
    let reaches = |total| within(0, total) * big(level.outcomes()) >= big(level.ways()) * &outcomes;

    macro_rules! compare {
        ($sums:ident) => {
            let found = [
                $sums.ways(low),
                $sums.ways_at_most(low),
                $sums.ways_at_least(low),
                $sums.ways_within(low..=high),
            ];
            assert_eq!(found.map(|ways| ways.to_string()), expected);
            let quantile = $sums.quantile(level);
            assert!(reaches(quantile) && (quantile == dice.min_total() || !reaches(quantile - 1)));
        };
    }
    let unbounded = dice.big_sums().unwrap();
    compare!(unbounded);
    assert_eq!(dice.sums().is_ok(), outcomes.bits() <= 256);
    if let Ok(sums) = dice.sums() {
        compare!(sums);
        assert!(
            sums.table()
                .map(|row| big(row.ways()))
                .eq(ways.into_iter().skip(dice.count() as usize))
        );
    }
}

fuzz_target!(|input: (Dice, [i16; 2], i64, Probability, ByteRng<'_>)| {
    let (dice, [low, high], any_total, level, rng) = input;
    let (count, sides) = (u64::from(dice.count()), u64::from(dice.sides()));
    if count <= 300 {
        check_rolls(dice, rng);
    }
    if (count + 1) * (count + 1) * sides <= 40_000 {
        check_sums(dice, low.into(), high.into(), level);
    } else if let Ok(sums) = dice.sums() {
        // Too many totals to list, but the ways must still be symmetric and add up.
        let total = dice.min_total() + any_total.rem_euclid(dice.distinct_totals() as i64);
        assert_eq!(
            sums.ways(total),
            sums.ways(dice.min_total() + dice.max_total() - total)
        );
        assert_eq!(
            sums.at_most(any_total).complement(),
            sums.within(any_total.saturating_add(1)..=i64::MAX)
        );
        assert_eq!(
            sums.ways_at_most(total - 1).checked_add(sums.ways(total)),
            Some(sums.ways_at_most(total))
        );
    }
});
