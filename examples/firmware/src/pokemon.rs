//! Predicts what the Pokémon games will do, and searches for what a player wants.

use crate::{Failed, input};
use core::fmt::Write;
use seedroll::PokeLcg;
use seedroll::pokemon::clock::DateTime;
use seedroll::pokemon::egg::{Compatibility, Couple, Gen4DayCare, Parent, ParentKind};
use seedroll::pokemon::encounter::{Encounter, EncounterKind, Lead, Slot};
use seedroll::pokemon::gen4::{Delay, Seed};
use seedroll::pokemon::play::{Action, RunningGame, Save};
use seedroll::pokemon::search::{
    AdvanceSearch, Filter, IdFilter, IdSeedSearch, SeedSearch, SeedWindow,
};
use seedroll::pokemon::storage::{self, Record};
use seedroll::pokemon::{
    Game, GenderRatio, Ivs, Method, Nature, Pokemon, TrainerId, gen3, reverse,
};

const PLAYER: TrainerId = TrainerId::new(12345, 54321);

pub fn report(out: &mut dyn Write) -> Result<(), Failed> {
    // Called through pointers, so that only one of them is on the stack at a time.
    let parts = input([seed_check, flawless, wild, seeds, trainer_ids, egg, stored]);
    parts.iter().try_for_each(|part| part(out))
}

fn describe(out: &mut dyn Write, pokemon: Pokemon) -> Result<(), Failed> {
    let (pid, ivs) = (pokemon.pid(), pokemon.ivs());
    Ok(writeln!(
        out,
        "{pid} {} {ivs} {}",
        pokemon.nature(),
        pokemon.hidden_power()
    )?)
}

fn seed_check(out: &mut dyn Write) -> Result<(), Failed> {
    let time: DateTime = input("2000-01-01 23:00:00").parse()?;
    let seed = Seed::from_clock(time, Delay::new(input(70_000)));
    write!(out, "{time} with delay 70000 gives {seed}, and then")?;
    let mut game = RunningGame::new(Save::new(Game::Platinum), seed)?;
    for _ in 0..6 {
        if let Some(sign) = game.apply(Action::CoinToss)?.sign() {
            write!(out, " {sign}")?;
        }
    }
    Ok(writeln!(out)?)
}

fn flawless(out: &mut dyn Write) -> Result<(), Failed> {
    let mut sources: [_; 6] = [0; 6];
    for (state, source) in sources
        .iter_mut()
        .zip(reverse::from_ivs(Method::One, input(Ivs::PERFECT)))
    {
        *state = source.state();
    }
    // Results come in no promised order.
    sources.sort_unstable();
    for mut rng in sources.map(PokeLcg::new) {
        let origin = gen3::Origin::of(&rng);
        write!(out, "advance {} of {}: ", origin.advance(), origin.seed())?;
        describe(out, Method::One.generate(&mut rng))?;
    }
    Ok(())
}

fn wild(out: &mut dyn Write) -> Result<(), Failed> {
    let tentacool = Slot::new(72, GenderRatio::EVEN, 5..=35)?;
    let surfing = Encounter::builder(input(Game::Emerald), EncounterKind::Surf, &[tentacool; 5]);
    let surfing = surfing.lead(Lead::Synchronize(Nature::Timid)).build()?;
    let shiny = Filter::builder().shiny(PLAYER).build()?;
    let hits = AdvanceSearch::new(&surfing, &shiny, &PokeLcg::new(0), 0..=50_000)?;
    if let Some(hit) = hits.min_by_key(|hit| hit.advance()) {
        write!(
            out,
            "the first shiny is at advance {}, level {}: ",
            hit.advance(),
            hit.encountered().level()
        )?;
        describe(out, hit.pokemon())?;
    }
    Ok(())
}

fn seeds(out: &mut dyn Write) -> Result<(), Failed> {
    let dialga = Slot::new(483, GenderRatio::GENDERLESS, 47..=47)?;
    let encounter =
        Encounter::builder(input(Game::Diamond), EncounterKind::Stationary, &[dialga]).build()?;
    let perfect = Filter::builder().ivs(Ivs::PERFECT).build()?;
    let hits = SeedSearch::new(
        &encounter,
        &perfect,
        SeedWindow::from_low_halves(600..=2000)?,
        0..=200,
    )?;
    let (count, least) = hits.fold((0, None), |(count, least), hit| {
        let this = (hit.advance(), hit.seed().value());
        (count + 1, Some(this.min(least.unwrap_or(this))))
    });
    Ok(writeln!(
        out,
        "{count} ways to a flawless Dialga; the least advance and its seed: {least:?}"
    )?)
}

fn trainer_ids(out: &mut dyn Write) -> Result<(), Failed> {
    let wanted = IdFilter::ANY.with_shiny(input(0xF942_6F72).into());
    let hits = IdSeedSearch::new(wanted, SeedWindow::from_low_halves(5000..=5003)?)?;
    let least = hits.map(|hit| hit.seed().value()).min();
    Ok(writeln!(
        out,
        "the least seed whose IDs make 0xF9426F72 shiny: {least:X?}"
    )?)
}

fn egg(out: &mut dyn Write) -> Result<(), Failed> {
    let mother = Parent::new(ParentKind::Female, Ivs::PERFECT);
    let couple = Couple::new(
        mother,
        Parent::new(ParentKind::Ditto, Ivs::ZERO),
        Compatibility::Medium,
    )?;
    let day_care = Gen4DayCare::new(Game::HeartGold, couple)?.with_masuda(PLAYER);
    let seed = Seed::new(input(0x0118_1170));
    let held = day_care.hold(None, &mut seed.twister());
    write!(out, "a Masuda egg: ")?;
    describe(out, day_care.pick_up(held, &mut seed.lcg()).pokemon())
}

fn stored(out: &mut dyn Write) -> Result<(), Failed> {
    let mut bytes = [0; 136];
    for (at, word) in input([
        (0, 0x4E47_D410),
        (8, 25),
        (12, PLAYER.value()),
        (0x38, 0x0384_613D),
    ]) {
        bytes[at..at + 4].copy_from_slice(&u32::to_le_bytes(word));
    }
    let checksum = storage::update_checksum(&mut bytes)?;
    storage::encrypt(&mut bytes)?;
    write!(
        out,
        "checksum {checksum:04X} encrypts to {:02X?}: ",
        &bytes[8..16]
    )?;
    describe(out, Record::read(&bytes)?.pokemon())
}
