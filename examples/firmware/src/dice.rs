//! Rolls dice, prints their exact odds, and makes a character.

use crate::{Failed, input};
use core::fmt::Write;
use seedroll::Mulberry32;
use seedroll::ability::{Ability, Character};
use seedroll::dice::Dice;
use seedroll::stats::ChiSquared;

pub fn report(out: &mut dyn Write) -> Result<(), Failed> {
    let mut rng = Mulberry32::new(input(1));
    for typed in input(["2d6", "d20", "3W6", "10d10", "20d100"]) {
        roll(out, typed.parse()?, &mut rng)?;
    }
    for row in Dice::new(input(2), input(6))?.sums()?.table() {
        let chance = row.probability();
        writeln!(
            out,
            "2d6 = {:>2}: {chance:>5} {:>7}",
            row.total(),
            chance.percent()
        )?;
    }
    character(out)?;
    fairness(out, &mut rng)
}

fn roll(out: &mut dyn Write, dice: Dice, rng: &mut Mulberry32) -> Result<(), Failed> {
    write!(out, "{dice}:")?;
    let mut total = 0;
    for face in dice.faces(rng) {
        write!(out, " {face}")?;
        total += i64::from(face);
    }
    let sums = dice.sums()?;
    writeln!(out, " = {total}, where the mean is {}", dice.mean())?;
    writeln!(out, "  exactly that: {}", sums.probability(total))?;
    Ok(writeln!(
        out,
        "  that or more: {}",
        sums.at_least(total).percent()
    )?)
}

fn character(out: &mut dyn Write) -> Result<(), Failed> {
    let (hero, _) = Character::roll_pure(Mulberry32::new(input(1)));
    for ability in Ability::ALL {
        let score = hero.score(ability);
        writeln!(out, "{ability:>12} {score:>2} ({:+})", score.modifier())?;
    }
    Ok(writeln!(out, "  hit points {}", hero.hit_points())?)
}

fn fairness(out: &mut dyn Write, rng: &mut Mulberry32) -> Result<(), Failed> {
    let mut seen = [0; 6];
    for face in Dice::new(input(600), 6)?.faces(rng) {
        seen[face as usize - 1] += 1;
    }
    let p_value = ChiSquared::test(&seen, [1.0 / 6.0; 6])?.p_value();
    // Printing a float would cost 20 KB of flash.
    let (millionths, bits) = ((p_value * 1e6) as u32, p_value.to_bits());
    writeln!(
        out,
        "600d6 show {seen:?}: p = 0.{millionths:06} ({bits:#X})"
    )?;
    Ok(writeln!(
        out,
        "1000d4000000000 = {}",
        Dice::new(input(1000), 4_000_000_000)?.roll(rng)
    )?)
}
