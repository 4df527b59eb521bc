//! Steps each generator, forwards and back.

use crate::{Failed, input};
use core::fmt::Write;
use seedroll::rand_core::Rng;
use seedroll::{HighBits, Mt19937, Mulberry32, PokeArng, PokeLcg};

pub fn report(out: &mut dyn Write) -> Result<(), Failed> {
    let seed = input(5489);
    stream(out, "PokeLcg", &mut PokeLcg::new(seed))?;
    stream(out, "PokeArng", &mut PokeArng::new(seed))?;
    stream(out, "HighBits", &mut HighBits::new(PokeLcg::new(seed)))?;
    stream(out, "Mulberry32", &mut Mulberry32::new(seed))?;

    let far = PokeLcg::new(input(0xA7BB_009E));
    let distance = PokeLcg::new(0).distance_to(&far);
    writeln!(out, "{far:?} is {distance} advances from 0")?;
    writeln!(out, "jumping back gives {:?}", far.jump_back_pure(distance))?;

    twister(out, seed)
}

/// One Twister, reseeded in place, since it takes a sixth of the RAM.
fn twister(out: &mut dyn Write, seed: u32) -> Result<(), Failed> {
    let mut rng = Mt19937::new(seed);
    stream(out, "Mt19937", &mut rng)?;
    rng.reseed(seed);
    rng.jump(input(9_999));
    writeln!(out, "its word 10,000 is {}", rng.next_u32())?;
    rng.jump(input(1 << 40));
    writeln!(out, "2^40 words later comes {}", rng.next_u32())?;
    rng.reseed_from_key(input(&[0x123, 0x234, 0x345, 0x456]));
    stream(out, "Mt19937 from a key", &mut rng)
}

fn stream(out: &mut dyn Write, name: &str, rng: &mut dyn Rng) -> Result<(), Failed> {
    write!(out, "{name}: {} {}", rng.next_u32(), rng.next_u64())?;
    let mut bytes = [0; 301];
    rng.fill_bytes(&mut bytes);
    let sum: u32 = bytes
        .iter()
        .zip(1..)
        .map(|(&byte, place)| place * u32::from(byte))
        .sum();
    Ok(writeln!(out, ", then bytes with the weighted sum {sum}")?)
}
