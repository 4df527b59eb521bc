//! Prints a record.

use crate::common::Outcome;
use seedroll::pokemon::reverse::{self, Source};
use seedroll::pokemon::{gen3::Origin, storage::Record};
use serde_json::json;
use std::io::Write;

/// Raikou, Entei, Suicune, Latias and Latios, which lose most of their IVs in generation 3.
const ROAMERS: [u16; 5] = [243, 244, 245, 380, 381];

fn sources(record: &Record) -> Vec<Source> {
    let whole: Vec<_> = reverse::from_pokemon(record.pokemon()).collect();
    let roams = record.species().is_some_and(|one| ROAMERS.contains(&one));
    if whole.is_empty() && roams {
        reverse::from_roamer(record.pokemon()).collect()
    } else {
        whole
    }
}

/// A generation 4 seed has 32 bits, so any state could be one.
fn origin(record: &Record, source: Source) -> Option<Origin> {
    (record.format().generation() == 3).then(|| Origin::of(&source.lcg()))
}

pub fn write_json(out: &mut dyn Write, record: &Record) -> Outcome {
    let (pokemon, trainer) = (record.pokemon(), record.trainer());
    let describe = |source: &Source| {
        let origin = origin(record, *source);
        json!({
            "method": source.method().number().to_string(),
            "state": format!("{:#010X}", source.state()),
            "seed": origin.map(|origin| origin.seed().to_string()),
            "advance": origin.map(Origin::advance),
        })
    };
    let object = json!({
        "pid": pokemon.pid().to_string(),
        "tid": trainer.tid(),
        "sid": trainer.sid(),
        "species": record.species(),
        "ivs": pokemon.ivs().to_array(),
        "species_stored": record.stored_species(),
        "nature": pokemon.nature().name(),
        "shiny": pokemon.is_shiny(trainer),
        "is_egg": record.is_egg(),
        "generation": record.format().generation(),
        "size": record.format().size(),
        "encoding": record.encoding().to_string(),
        "checksum": format!("{:#06X}", record.checksum()),
        "block_order": record.block_order().to_string(),
        "pid_iv_matches": sources(record).iter().map(describe).collect::<Vec<_>>(),
    });
    Ok(writeln!(out, "{object}")?)
}

pub fn write_table(out: &mut dyn Write, record: &Record) -> Outcome {
    let (pokemon, trainer) = (record.pokemon(), record.trainer());
    let species = match record.species() {
        Some(number) => format!("National No. {number}"),
        None => format!("unknown (stored as {})", record.stored_species()),
    };
    let egg = if record.is_egg() { ", in an egg" } else { "" };
    let shiny = if pokemon.is_shiny(trainer) {
        "yes"
    } else {
        "no"
    };
    let mut rows = vec![
        (
            "Record",
            format!("{}, {}", record.format(), record.encoding()),
        ),
        ("Checksum", format!("{:#06X}", record.checksum())),
        ("Species", species + egg),
        ("TID/SID", trainer.to_string()),
        ("PID", pokemon.pid().to_string()),
        ("Nature", pokemon.nature().to_string()),
        ("Shiny", shiny.to_owned()),
        ("IVs", format!("{} (HP/Atk/Def/SpA/SpD/Spe)", pokemon.ivs())),
        ("Hidden Power", pokemon.hidden_power().to_string()),
    ];
    let sources = sources(record);
    rows.extend(
        sources
            .iter()
            .map(|&source| ("Made by", show_source(record, source))),
    );
    if sources.is_empty() {
        let usual = "as is usual for eggs, events and Cute Charm";
        rows.push(("Made by", format!("none of Methods 1 to 4, {usual}")));
    }
    for (name, value) in rows {
        writeln!(out, "{name:<14}{value}")?;
    }
    Ok(())
}

fn show_source(record: &Record, source: Source) -> String {
    let mut text = format!("{} from state {:#010X}", source.method(), source.state());
    if source.pokemon() != record.pokemon() {
        text += ", with a roamer's IVs cut short";
    }
    if let Some(origin) = origin(record, source) {
        let (advance, seed) = (origin.advance(), origin.seed());
        text += &format!(" (advance {advance} of the nearest initial seed, {seed})");
    }
    text
}
