//! Works out a batch of results in lanes, for encounters whose draws fall at fixed places.
//!
//! That is most of them. The model does the rest, and tests hold the two together.

use super::anchors::Draws;
use super::batch::{BATCH, Batch, Packed};
use super::lanes::padded_len;
use super::walk::Loops;
use crate::PokeLcg;
use crate::pokemon::encounter::{Encounter, EncounterKind, HeldItem, Lead, Slot};
use crate::pokemon::{Family, Game, GenderRatio, Ivs, Nature};
use crate::rng::affine::Affine;
use core::num::NonZeroU32;

/// A spare bit of a slot's byte, set until the item has been drawn.
const ALWAYS_HOLDING: u32 = 1 << (Packed::SLOT_SHIFT + 7);

/// A slot, as the first values of a batch's last two columns.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// At the lowest level.
    place: u32,
    /// The gender byte, a byte for the number of levels, and 65,535 divided by that.
    rules: u32,
}

impl Row {
    fn of(slot: &Slot, index: u8) -> Self {
        let above_min = slot.max_level.value().wrapping_sub(slot.min_level.value());
        let levels = NonZeroU32::MIN.saturating_add(above_min.into());
        Self {
            place: Packed::place(slot.species, index, slot.min_level)
                | if slot.is_always_holding() {
                    ALWAYS_HOLDING
                } else {
                    0
                },
            rules: u32::from(slot.ratio.value()) | levels.get() << 8 | (0xFFFF / levels) << 16,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plain {
    rows: [Row; 16],
    /// From the start to the draws of the slot and the level, where they can make a difference.
    to_slot: Option<Affine>,
    to_level: Option<Affine>,
    /// From the first draw for the nature, or for Synchronize, back to before the first of all.
    from_nature: Affine,
}

impl Plain {
    pub(super) fn of(encounter: &Encounter) -> Option<Self> {
        let lead_draws_late = matches!(
            encounter.lead,
            Lead::None | Lead::Synchronize(_) | Lead::CompoundEyes | Lead::SuctionCups
        );
        if !lead_draws_late
            || encounter.kind == EncounterKind::HoneyTree
            || encounter.in_safari_zone
            || encounter.repel.is_some()
            || encounter.feebas.is_some()
            || !encounter.unown.letters().is_empty()
        {
            return None;
        }
        let mut rows = [Row::default(); 16];
        for ((row, slot), index) in rows.iter_mut().zip(encounter.slots()).zip(0..=u8::MAX) {
            *row = Row::of(slot, index);
        }
        let has_slots = encounter.chances.count > 1;
        let has_levels = encounter
            .slots()
            .iter()
            .any(|slot| slot.min_level != slot.max_level);
        let slot = u32::from(encounter.appears_below.is_some()) + u32::from(has_slots);
        let level = slot + u32::from(encounter.draws_level());
        Some(Self {
            rows,
            to_slot: has_slots.then(|| Affine::LCG.pow(slot)),
            to_level: has_levels.then(|| Affine::LCG.pow(level)),
            from_nature: Affine::LCG.pow((level + 1).wrapping_neg()),
        })
    }

    /// The most starts that one start of the PID loop can have.
    pub(super) const fn starts_per_loop(encounter: &Encounter) -> usize {
        1 + matches!(encounter.lead, Lead::Synchronize(_)) as usize
    }

    /// Begins a batch with the starts behind these starts of the PID loop, and their anchors.
    #[inline(always)]
    pub(super) fn find_starts(
        &self,
        encounter: &Encounter,
        draws: &Draws,
        loops: &Loops,
        batch: &mut Batch,
    ) {
        let game = encounter.game;
        if let Lead::Synchronize(lead) = encounter.lead {
            let mut len = 0;
            for (&anchor, &state) in loops.anchors.iter().zip(&loops.states).take(loops.len) {
                let (nature, earlier) = (
                    draws.pid(anchor).nature(),
                    const { Affine::LCG.inverse() }.apply(state),
                );
                let works = |state: u32| game.bounded::<2>((state >> 16) as u16) == 0;
                let drawn = Nature::from_remainder(game.bounded::<25>((state >> 16) as u16).into());
                for (coin, leads_here) in [
                    (earlier, !works(earlier) & (drawn == nature)),
                    (state, works(state) & (lead == nature)),
                ] {
                    (batch.starts[len % BATCH], batch.pids[len % BATCH]) =
                        (self.from_nature.apply(coin), anchor);
                    len += usize::from(leads_here);
                }
            }
            batch.len = len;
        } else {
            for index in 0..padded_len(loops.len, BATCH) {
                batch.starts[index] = self.from_nature.apply(loops.states[index]);
                batch.pids[index] = loops.anchors[index];
            }
            batch.len = loops.len;
        }
        if encounter.appears_below.is_some() {
            let mut len = 0;
            for index in 0..batch.len.min(BATCH) {
                let start = batch.starts[index];
                (batch.starts[len % BATCH], batch.pids[len % BATCH]) = (start, batch.pids[index]);
                len += usize::from(encounter.passes_rate(&mut PokeLcg::new(start)));
            }
            batch.len = len;
        }
    }

    /// Completes a batch that has its starts, and its anchors in place of its PIDs.
    #[inline(always)]
    pub(super) fn complete(
        &self,
        encounter: &Encounter,
        draws: Draws,
        kept_ivs: Ivs,
        batch: &mut Batch,
    ) {
        self.choose_slots(encounter, batch);
        let len = padded_len(batch.len, BATCH);
        if let Some(to_level) = self.to_level {
            for index in 0..len {
                let (draw, rules) = (
                    to_level.apply(batch.starts[index]) >> 16,
                    batch.traits[index],
                );
                // The reciprocal gives a quotient that is at most one short.
                let levels = rules >> 8 & 0xFF;
                let rest = draw.wrapping_sub(((draw * (rules >> 16)) >> 16) * levels);
                let above_min = if rest >= levels { rest - levels } else { rest };
                batch.places[index] =
                    batch.places[index].wrapping_add(above_min << Packed::LEVEL_SHIFT);
            }
        }
        let draws_item = encounter.game.generation() == 4 && !encounter.kind.is_bare();
        if draws_item {
            let lead = encounter.lead;
            for index in 0..len {
                let draw = (draws.after_ivs(batch.pids[index]) >> 16) as u16;
                let always = batch.places[index] & ALWAYS_HOLDING != 0;
                complete_one(
                    draws,
                    kept_ivs,
                    batch,
                    index,
                    Packed::item(HeldItem::drawn(draw, lead, always)),
                );
            }
        } else {
            for index in 0..len {
                complete_one(draws, kept_ivs, batch, index, 0);
            }
        }
    }

    #[inline(always)]
    fn choose_slots(&self, encounter: &Encounter, batch: &mut Batch) {
        let len = padded_len(batch.len, BATCH);
        let Some(to_slot) = self.to_slot else {
            let [Row { place, rules }, ..] = self.rows;
            for index in 0..len {
                (batch.places[index], batch.traits[index]) = (place, rules);
            }
            return;
        };
        // Naming the game lets the compiler drop the other way to roll.
        let rolls = match encounter.game.family() {
            Family::Sinnoh => rolls(Game::Platinum, to_slot, batch),
            _ => rolls(Game::Emerald, to_slot, batch),
        };
        let by_roll = &encounter.chances.by_roll;
        for (index, &roll) in rolls[..len].iter().enumerate() {
            let Some(&slot) = by_roll.get(usize::from(roll)) else {
                break;
            };
            let row = self.rows[usize::from(slot % 16)];
            (batch.places[index], batch.traits[index]) = (row.place, row.rules);
        }
    }
}

#[inline(always)]
fn complete_one(draws: Draws, kept_ivs: Ivs, batch: &mut Batch, index: usize, item: u32) {
    let anchor = batch.pids[index];
    let pid = draws.pid(anchor);
    let gender = pid.gender(GenderRatio::new(batch.traits[index] as u8));
    batch.pids[index] = pid.value();
    batch.ivs[index] = draws.ivs(anchor, kept_ivs).packed();
    batch.places[index] &= !ALWAYS_HOLDING;
    batch.traits[index] = gender as u32 | item;
}

/// The roll for the slot from each start.
#[inline(always)]
fn rolls(game: Game, to_slot: Affine, batch: &Batch) -> [u16; BATCH] {
    let mut rolls = [0; BATCH];
    for (roll, &start) in rolls
        .iter_mut()
        .zip(&batch.starts[..padded_len(batch.len, BATCH)])
    {
        *roll = game.bounded::<100>((to_slot.apply(start) >> 16) as u16);
    }
    rolls
}
