//! Rolls, sums, ability scores and the chi-squared test.

use crate::vectors::{Field, for_each_row};
use num_bigint::BigUint;
use seedroll::Mulberry32;
use seedroll::ability::{Character, Score};
use seedroll::dice::{Dice, Row};
use seedroll::stats::ChiSquared;
use serde_json::Value;

fn dice_of(row: &Value) -> Dice {
    Dice::new(row.at("count").int(), row.at("sides").int()).unwrap()
}

pub fn mulberry32() {
    for_each_row("dice", "mulberry32", |row| {
        let mut rng = Mulberry32::new(row.at("seed").int());
        match row.at("kind").text() {
            "stream" => {
                // The period is 2^32, so a longer skip wraps.
                rng.jump(row.at("skip").int::<u64>() as u32);
                assert_eq!(
                    [(); 8].map(|()| rng.next_u32()),
                    *row.at("outputs").ints::<u32>()
                );
            }
            "roll" => check_roll(row, &mut rng),
            "character" => {
                let character = Character::roll(&mut rng);
                let faces: Vec<Vec<u8>> = row.at("dice").list().iter().map(Field::ints).collect();
                assert_eq!(
                    character.scores().map(|score| score.faces().to_vec()),
                    *faces
                );
                assert_eq!(
                    character.scores().map(|score| score.value()),
                    *row.at("scores").ints::<u8>()
                );
                assert_eq!(character.hit_points(), row.at("hitpoints").int::<i32>());
            }
            other => panic!("unknown kind {other}"),
        }
        assert_eq!(rng.state(), row.at("state").int::<u32>());
    });
}

fn check_roll(row: &Value, rng: &mut Mulberry32) {
    let dice = dice_of(row);
    let (faces, after) = dice.faces_pure(rng.clone());
    assert_eq!(faces.collect::<Vec<_>>(), row.at("faces").ints::<u32>());
    let total = dice.roll(rng);
    assert_eq!((total, &after), (row.at("total").int(), &*rng));
    if let Some(ways) = row.get("ways") {
        let expected = format!("{}/{}", ways.text(), row.at("denominator").text());
        assert_eq!(
            dice.sums().unwrap().probability(total).to_string(),
            expected
        );
    }
}

pub fn sums() {
    for_each_row("dice", "sums", |row| {
        #[cfg(feature = "alloc")]
        super::big_sums::check_row(row);

        let dice = dice_of(row);
        assert_eq!(dice.distinct_totals(), row.at("distinct").int::<u64>());
        let outcomes: BigUint = row.at("denominator").text().parse().unwrap();
        assert_eq!(dice.sums().is_ok(), outcomes.bits() <= 256);
        let Ok(sums) = dice.sums() else { return };

        assert_eq!(sums.outcomes().to_string(), outcomes.to_string());
        let entries = row.at("rows").list();
        for entry in entries {
            let total = entry[0].int();
            let found = [
                sums.ways(total),
                sums.ways_at_most(total),
                sums.ways_at_least(total),
            ];
            assert_eq!(
                found.map(|ways| ways.to_string()),
                [1, 2, 3].map(|at| entry[at].text())
            );
        }
        if row.at("complete").flag() {
            let table = sums
                .table()
                .map(|row| (row.total(), row.ways().to_string()));
            assert!(
                table.eq(entries
                    .iter()
                    .map(|entry| (entry[0].int(), entry[1].text().into())))
            );
        }
    });
}

pub fn ability() {
    for_each_row("dice", "ability", |row| match row.at("kind").text() {
        "modifier" => {
            let score = Score::new(row.at("score").int());
            assert_eq!(score.modifier(), row.at("modifier").int::<i32>());
            let mut scores = [Score::new(10); 6];
            scores[2] = score;
            assert_eq!(
                Character::new(scores).hit_points(),
                row.at("hitpoints").int::<i32>()
            );
        }
        "score" => {
            let score = Score::from_faces(row.at("dice").ints().try_into().unwrap());
            assert_eq!(score.unwrap().value(), row.at("score").int::<u8>());
        }
        "ways" | "distribution" => {
            #[cfg(feature = "alloc")]
            super::ability_odds::check_row(row);
        }
        other => panic!("unknown kind {other}"),
    });
}

fn real(value: &Value) -> f64 {
    value.text().parse().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, scale: f64) {
    assert!(
        (found - expected).abs() <= 1e-9 * scale,
        "{found:e} is not {expected:e}"
    );
}

fn check_tail(result: ChiSquared, row: &Value) {
    let [statistic, p, ln_p] = ["statistic", "p", "ln_p"].map(|name| real(row.at(name)));
    assert_eq!(result.degrees_of_freedom(), row.at("df").int::<u32>());
    assert_near(result.statistic(), statistic, statistic);
    assert_near(result.p_value(), p, p.max(f64::MIN_POSITIVE));
    assert_near(result.ln_p_value(), ln_p, ln_p.abs().max(1.0));
}

/// The chance of each possible value. `None` if that takes `alloc`, and it is off.
fn chances(expression: &str) -> Option<Vec<f64>> {
    let chance = |row: Row| row.probability().to_f64();
    if expression == "4d6kh3" {
        return Some(Score::table().map(chance).collect());
    }
    if let Ok(Ok(sums)) = expression.parse::<Dice>().map(|dice| dice.sums()) {
        return Some(sums.table().map(chance).collect());
    }
    #[cfg(feature = "alloc")]
    return {
        let odds = seedroll::notation::Expression::parse(expression)
            .unwrap()
            .odds()
            .unwrap();
        Some(
            odds.distribution()
                .iter()
                .map(|(_, chance)| chance.to_f64())
                .collect(),
        )
    };
    #[cfg(not(feature = "alloc"))]
    None
}

pub fn chi2() {
    for_each_row("dice", "chi2", |row| {
        let df = row.at("df").int();
        let statistic = real(row.at("statistic"));
        match row.at("kind").text() {
            "tail" => check_tail(ChiSquared::from_statistic(statistic, df).unwrap(), row),
            "critical" => {
                let result = ChiSquared::from_p_value(real(row.at("p")), df).unwrap();
                assert_near(result.statistic(), statistic, statistic);
            }
            "counts" => {
                let Some(chances) = chances(row.at("expr").text()) else {
                    return;
                };
                let observed = row.at("observed").ints();
                let result = ChiSquared::test_with_minimum(&observed, chances, 0).unwrap();
                check_tail(result, row);
                let (top, bottom) = row.at("statistic_exact").text().split_once('/').unwrap();
                let exact = top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap();
                assert_near(result.statistic(), exact, exact);
            }
            other => panic!("unknown kind {other}"),
        }
    });
}
