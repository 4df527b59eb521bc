//! Every total with its exact chance, for other programs. Rows are written as they are made, since
//! a large table is far larger as text.

use crate::common::Outcome;
use crate::series::Series;
use seedroll::count::BigProbability;
use serde_json::json;
use std::io::Write;

pub const CSV_HEADER: &str = "expression,total,ways,outcomes,probability,at_least,at_most,depth";

pub fn write_json(out: &mut dyn Write, series: &Series, target: Option<i64>) -> Outcome {
    let totals = series.totals();
    write!(out, r#"{{"mean":"{}","pmf":["#, totals.mean())?;
    for (index, (total, chance)) in totals.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, r#"{comma}[{total},"{}"]"#, chance.reduced())?;
    }
    let fraction = |chance: &BigProbability| chance.reduced().to_string();
    let rest = json!({
        "variance": totals.variance().to_string(),
        "min": totals.min(),
        "max": totals.max(),
        "median": totals.median(),
        "depth": series.odds.depth(),
        "cut_short": fraction(series.odds.chance_cut_short()),
        "target": target,
        "at_least": target.map(|target| fraction(&totals.at_least(&target))),
        "more_than": target.map(|target| fraction(&totals.at_most(&target).complement())),
        "expression": series.canonical,
    });
    Ok(writeln!(out, "],{}", &rest.to_string()[1..])?)
}

pub fn write_csv(out: &mut dyn Write, series: &Series) -> Outcome {
    let totals = series.totals();
    let (name, outcomes) = (text_cell(&series.name), totals.outcomes().to_string());
    let depth = series
        .odds
        .depth()
        .map(|depth| depth.to_string())
        .unwrap_or_default();
    for (total, chance) in totals.iter() {
        let [exactly, at_least, at_most] =
            [&chance, &totals.at_least(total), &totals.at_most(total)].map(BigProbability::to_f64);
        writeln!(
            out,
            "{name},{total},{},{outcomes},{exactly:?},{at_least:?},{at_most:?},{depth}",
            chance.ways()
        )?;
    }
    Ok(())
}

/// A quoted cell that no spreadsheet takes for a formula.
fn text_cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };

    let text = text.replace('"', "\"\"");
    format!("\"{guard}{text}\"")
}
