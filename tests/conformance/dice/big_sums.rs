//! `sums.jsonl` through `BigSums`.

use crate::vectors::Field;
use seedroll::count::BigCount;
use seedroll::dice::Dice;
use serde_json::Value;

pub fn check_row(row: &Value) {
    let dice = Dice::new(row.at("count").int(), row.at("sides").int()).unwrap();
    let sums = dice.big_sums().unwrap();
    let count = |value: &Value| value.text().parse::<BigCount>().unwrap();
    let outcomes = count(row.at("denominator"));
    assert_eq!(sums.outcomes(), outcomes);
    assert_eq!(dice.distinct_totals(), row.at("distinct").int::<u64>());

    let mut listed = Vec::new();
    for entry in row.at("rows").list() {
        let [total, ways, at_most, at_least] = entry.list() else {
            panic!("{entry} does not have four fields");
        };
        let total = total.int();
        let answers = [
            (sums.ways(total), sums.probability(total), ways),
            (sums.ways_at_most(total), sums.at_most(total), at_most),
            (sums.ways_at_least(total), sums.at_least(total), at_least),
            (
                sums.ways_within(total..=total),
                sums.within(total..=total),
                ways,
            ),
        ];
        for (found, chance, expected) in answers {
            assert_eq!(found, count(expected), "at {total}");
            assert_eq!((chance.ways(), chance.outcomes()), (&found, &outcomes));
        }
        listed.push((total, count(ways)));
    }
    if row.at("complete").flag() {
        listed.retain(|(_, ways)| !ways.is_zero());
        let table: Vec<_> = sums
            .table()
            .map(|row| (row.total(), row.ways().clone()))
            .collect();
        assert_eq!(table, listed);
    }
}
