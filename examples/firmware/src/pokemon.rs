//! Predicts what the Pokémon games will do.

use crate::{Failed, input};
use core::fmt::Write;
use seedroll::pokemon::clock::DateTime;
use seedroll::pokemon::gen4::{Coin, Delay, Seed};
use seedroll::pokemon::{Method, gen3};

pub fn report(out: &mut dyn Write) -> Result<(), Failed> {
    let time: DateTime = input("2000-01-01 23:00:00").parse()?;
    let seed = Seed::from_clock(time, Delay::new(input(70_000)));
    write!(out, "{time} with delay 70000 gives {seed}, and the coins ")?;
    let mut twister = seed.twister();
    (0..10).try_for_each(|_| out.write_char(Coin::draw(&mut twister).letter()))?;
    writeln!(out)?;

    let mut rng = Seed::new(input(0x5214_0289)).lcg().jump_pure(113);
    let origin = gen3::Origin::of(&rng);
    writeln!(
        out,
        "{rng:?} is advance {} of {}",
        origin.advance(),
        origin.seed()
    )?;
    let found = Method::One.generate(&mut rng);
    Ok(writeln!(
        out,
        "{} {} {} {}",
        found.pid(),
        found.nature(),
        found.ivs(),
        found.hidden_power()
    )?)
}
