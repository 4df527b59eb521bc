//! Seeds, checks, the running game, plans and calibration, through the public API.

mod calibration;
mod checks;
mod fixtures;
mod plans;
mod plans_for_eggs_and_ids;
mod running;
mod seeds;

use seedroll::pokemon::gen4::Seed;

/// 2010-06-21 13:58:30 with a delay of 600, the seed of the published worked examples.
const EXAMPLE: Seed = Seed::new(0xD60D_0262);
