//! The choice of how to confirm a seed.

use super::Task;
use super::route::Toolbox;
use crate::pokemon::gen4::ElmStage;
use crate::pokemon::play::{Action, Generator, Save};
use core::num::NonZeroU32;

/// A check is long enough when one wrong seed in 2¹² would pass it.
pub(super) const WANTED_HALF_BITS: u32 = 24;

/// A roamer's place is one of 16 or more.
pub(super) const HALF_BITS_A_ROAMER: u32 = 8;

#[derive(Default)]
pub(super) struct Check {
    pub(super) task: Option<Task>,
    /// Of the generator that decides the result.
    pub(super) advances: u32,
    /// How much it tells. Halves let one result of three count for more than one of two.
    pub(super) half_bits: u32,
}

impl Check {
    /// The check that tells the most without taking `generator` past `room` advances.
    pub(super) fn best(save: &Save, tools: Toolbox, generator: Generator, room: u32) -> Self {
        const ONE_BIT: NonZeroU32 = NonZeroU32::new(2).unwrap();
        const ONE_OF_THREE: NonZeroU32 = NonZeroU32::new(3).unwrap();
        let elm = match save.elm_stage() {
            Some(ElmStage::Pokerus) => ONE_OF_THREE,
            _ => ONE_BIT,
        };
        // An ear tells high from low, but seldom all five bands, so Chatot is the last resort.
        let checks = [
            (Action::CoinToss, Generator::Twister, ONE_BIT),
            (Action::CallElm, Generator::Lcg, elm),
            (Action::CallIrwin, Generator::Lcg, ONE_OF_THREE),
            (Action::ChatotCry, Generator::Lcg, ONE_BIT),
        ];
        let mut best = Self::default();
        for (action, drawn_from, each) in checks {
            let cost = save
                .cost_of(action)
                .ok()
                .and_then(|costs| costs.of(drawn_from).exact());
            let wanted = WANTED_HALF_BITS / each;
            let uses_room = drawn_from == generator;
            let times = if uses_room { wanted.min(room) } else { wanted };
            let half_bits = times * each.get();
            if tools.holds(action) && cost == Some(1) && half_bits > best.half_bits {
                best = Self {
                    task: Task::new(action, times),
                    advances: if uses_room { times } else { 0 },
                    half_bits,
                };
            }
        }
        best
    }
}
