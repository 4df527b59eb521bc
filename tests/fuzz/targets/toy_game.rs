//! A toy game with a planted bug, which one fight in 80 million reaches. See `docs/fuzzing.md`.

#![no_main]

use libfuzzer_sys::fuzz_target;
use seedroll::rand_core::Rng;
use seedroll::{ByteRng, dice::Dice};

const FULL_HEALTH: i64 = 30;

/// One blow at a troll. Returns its health afterwards.
fn strike(rng: &mut impl Rng, log: &mut Vec<(i64, u32)>) -> i64 {
    let mut d = |sides| {
        let face = Dice::new(1, sides).unwrap().roll(rng);
        log.push((face, sides));
        face
    };
    let is_critical = d(20) == 20 && d(20) == 20;
    if is_critical && d(100) == 100 && d(20) == 1 && d(100) == 13 {
        // The bug: a wild surge should do double damage, not heal.
        return FULL_HEALTH + 2 * d(8);
    }
    FULL_HEALTH - d(8)
}

fuzz_target!(|bytes: &[u8]| {
    let mut log = Vec::new();
    let health = strike(&mut ByteRng::new(bytes), &mut log);
    assert!(health < FULL_HEALTH, "a blow healed the troll: {log:?}");
});
