//! The `ways` and `distribution` rows of `ability.jsonl`.

use crate::vectors::Field;
use seedroll::ability::{AbilityOdds, Floor, Method};
use seedroll::count::BigProbability;
use seedroll::notation::Expression;
use seedroll::odds::Distribution;
use serde_json::Value;

pub fn check_row(row: &Value) {
    let odds = odds_of(row.at("method").text());
    match row.at("kind").text() {
        "ways" => check_ways(odds.score(), row),
        "distribution" => {
            let found = match row.at("of").text() {
                "score" => odds.score(),
                "modifier" => odds.modifier(),
                "hitpoints" => odds.hit_points(),
                "total" => odds.total(),
                "modifier_total" => odds.modifier_total(),
                "rank" => &odds.ranks()[row.at("rank").int::<usize>() - 1],
                other => panic!("unknown subject `{other}`"),
            };
            assert_eq!(found.mean().to_string(), row.at("mean").text());
            let pmf = found
                .iter()
                .map(|(&value, chance)| (value, chance.reduced().to_string()));
            assert_eq!(pmf.collect::<Vec<_>>(), pairs(row.at("pmf")));
        }
        other => panic!("unknown kind `{other}`"),
    }
}

/// Any notation can be a method. One that has a name must give the same odds by that name.
fn odds_of(method: &str) -> AbilityOdds {
    let score = Expression::parse(method).unwrap().odds().unwrap();
    let odds = AbilityOdds::new(score.distribution(), Floor::NONE).unwrap();
    if let Ok(named) = method.parse::<Method>() {
        assert_eq!(named.odds(Floor::NONE).unwrap(), odds);
    }
    odds
}

fn check_ways(score: &Distribution, row: &Value) {
    let outcomes = row.at("denominator").text();
    let chance = |ways: &str| BigProbability::new(ways.parse().unwrap(), outcomes.parse().unwrap());
    let expected: Vec<_> = pairs(row.at("ways"))
        .into_iter()
        .map(|(value, ways)| (value, chance(&ways).unwrap()))
        .collect();
    let found: Vec<_> = score
        .iter()
        .map(|(&value, chance)| (value, chance))
        .collect();
    assert_eq!(found, expected);
}

fn pairs(list: &Value) -> Vec<(i64, String)> {
    let pair = |pair: &Value| (pair[0].int(), pair[1].text().to_owned());
    list.list().iter().map(pair).collect()
}
