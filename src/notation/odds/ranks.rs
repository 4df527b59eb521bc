//! A keep that other modifiers follow, so that which dice survive matters and not only their sum.
//!
//! This goes through the faces in order, not through the dice: at each face it chooses how many of the
//! dice not yet placed show it. See A. J. Liu, "Icepool: Efficient Computation of Dice Pool
//! Probabilities", AIIDE 2022.

use super::Counted;
use super::counts::Counts;
use super::part::Subtotal;
use super::pools::Pools;
use super::tally::{self, Key, Tally};
use crate::notation::tree::Keep;
use crate::odds::Budget;
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::vec::Vec;
use dashu_int::UBig;
use dashu_int::ops::BitTest;

/// How a kept die is remembered. The less that is, the more states merge.
#[derive(Clone, Copy)]
pub(super) enum Remembered {
    Score(i64),
    Kind(u32),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    unplaced: Counts,
    /// Ranks to pass over, then ranks to keep.
    skip: u32,
    take: u32,
    kept: Subtotal<Counts>,
}

impl Key for State {
    fn items(&self) -> usize {
        self.unplaced.items() + self.kept.items()
    }
}

/// The dice that survive, with their ways out of `outcomes`.
pub(super) struct Survivors {
    pub(super) sets: Tally<Subtotal<Counts>>,
    pub(super) outcomes: UBig,
}

impl Pools {
    pub(super) fn survivors(
        self,
        keeps: &[Keep],
        remember: impl Fn(i64) -> Remembered,
        budget: &mut Budget,
    ) -> Counted<Survivors> {
        // For each kind, the ways of the faces that are still to come.
        let mut remaining: Vec<UBig> = self.kinds.0.iter().map(|die| die.outcomes().0).collect();
        let mut faces = Vec::new();
        for (kind, die) in (0u32..).zip(&self.kinds.0) {
            let rows = tally::rows(die, budget)?;
            budget.work(200 * rows.len() as u64)?;
            faces.extend(rows.into_iter().map(|(face, ways)| (face, kind, ways)));
        }
        // Starting at the nearer end fills the kept ranks soonest.
        let downward = self.pools.states(budget)?.next().is_none_or(|pool| {
            let window = pool.window(keeps);
            pool.size() - window.start <= window.end
        });
        faces.sort_unstable_by_key(|&(face, kind, _)| (if downward { !face } else { face }, kind));

        let mut most = BTreeMap::new();
        for (kind, count) in self.pools.states(budget)?.flat_map(Counts::iter) {
            if !remaining[kind as usize].is_one() {
                most.entry(kind)
                    .and_modify(|most| *most = count.max(*most))
                    .or_insert(count);
            }
        }
        let most: Counts = most.into_iter().collect();
        let outcomes = fall_anyhow(self.outcomes, most.iter(), &remaining, budget)?;

        let mut sets = Tally::new();
        let mut states = Tally::new();
        for (pool, ways) in self.pools {
            // Smaller pools are padded with dice that nobody looks at, to share one denominator.
            let padding = most
                .iter()
                .map(|(kind, count)| (kind, count - pool.of(kind)));
            let ways = fall_anyhow(ways, padding, &remaining, budget)?;
            budget.work(4 * keeps.len() as u64)?;
            let window = pool.window(keeps);
            let skip = if downward {
                pool.size() - window.end
            } else {
                window.start
            };
            let take = window.end - window.start;
            let skip = if take == 0 { 0 } else { skip };
            states.add(
                State {
                    unplaced: pool,
                    skip,
                    take,
                    kept: Subtotal::default(),
                },
                ways,
                budget,
            )?;
        }

        for (face, kind, face_ways) in faces {
            if states.is_empty() {
                break;
            }
            remaining[kind as usize] -= &face_ways;
            let remembered = remember(face);
            let mut known_choices = BTreeMap::new();
            for (state, ways) in core::mem::replace(&mut states, Tally::new()) {
                let (dice, needed) = (state.unplaced.of(kind), state.skip + state.take);
                let choices = match known_choices.entry((dice, needed)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(choices(
                        dice,
                        needed,
                        &face_ways,
                        &remaining[kind as usize],
                        budget,
                    )?),
                };
                for (showing, choice_ways) in
                    (0..).zip(&*choices).filter(|(_, ways)| !ways.is_zero())
                {
                    let ways = tally::product(&ways, choice_ways, budget)?;
                    let mut state = state.clone();
                    state.place(kind, showing, remembered)?;
                    if showing < needed {
                        states.add(state, ways, budget)?;
                    } else {
                        let others = state.unplaced.iter().filter(|&(other, _)| other != kind);
                        let ways = fall_anyhow(ways, others, &remaining, budget)?;
                        sets.add(state.kept, ways, budget)?;
                    }
                }
            }
        }
        Ok(Survivors { sets, outcomes })
    }
}

impl State {
    fn place(&mut self, kind: u32, dice: u32, remembered: Remembered) -> Counted<()> {
        self.unplaced.remove(kind, dice);
        let skipped = dice.min(self.skip);
        let taken = dice - skipped;
        self.skip -= skipped;
        self.take -= taken;
        match remembered {
            Remembered::Score(score) => self.kept.settle(score, taken)?,
            Remembered::Kind(kind) => self.kept.rest.add(kind, taken),
        }
        Ok(())
    }
}

/// `ways`, times the ways for `dice` to show any of their remaining faces.
fn fall_anyhow(
    ways: UBig,
    mut dice: impl Iterator<Item = (u32, u32)>,
    remaining: &[UBig],
    budget: &mut Budget,
) -> Counted<UBig> {
    dice.try_fold(ways, |ways, (kind, count)| {
        tally::product(
            &ways,
            &tally::power(&remaining[kind as usize], count, budget)?,
            budget,
        )
    })
}

/// The ways for 0, 1, 2… of `dice` to show a face, given the ways of that face and of those to come.
///
/// An entry below `needed` leaves the other dice to be counted later. Entry `needed` is for that many
/// or more, and counts the other dice too, since they no longer matter.
fn choices(
    dice: u32,
    needed: u32,
    face: &UBig,
    later: &UBig,
    budget: &mut Budget,
) -> Counted<Vec<UBig>> {
    let mut choices = Vec::new();
    let mut ways = UBig::ONE;
    for showing in 0..needed.min(dice.saturating_add(1)) {
        // At a kind's last face, all its dice must show it.
        let possible = showing == dice || !later.is_zero();
        let choice = if possible { ways.clone() } else { UBig::ZERO };
        budget.memory(64 + choice.bit_len() as u64 / 8)?;
        choices.push(choice);
        ways = tally::product(&ways, &(face * (dice - showing)), budget)?;
        ways = tally::quotient(&ways, &(showing + 1).into(), budget)?;
    }
    if needed <= dice {
        let mut fewer = UBig::ZERO;
        for ways in &choices {
            fewer = tally::product(&(fewer + ways), later, budget)?;
        }
        let fewer = tally::product(&fewer, &tally::power(later, dice - needed, budget)?, budget)?;
        choices.push(tally::power(&(face + later), dice, budget)? - fewer);
    }
    Ok(choices)
}
