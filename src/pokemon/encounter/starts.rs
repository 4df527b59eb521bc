//! Runs an encounter backwards, from the draw of its IVs to every state that it can start from.
//!
//! The game draws PIDs until one meets its goal, so the accepted PID has a *run* of rejected
//! attempts before it. The run is walked back until an attempt that the game would surely have
//! accepted instead. Each attempt in it may have been the first, which is tested by making the
//! choices forwards from the few states just before it.

use super::choose::{DrawCounts, SHUFFLE_DRAWS};
use super::create::{MOST_TRIES, has_perfect_iv};
use super::{Encounter, Encountered, Goal, Lead, PidDraw};
use crate::PokeLcg;
use crate::pokemon::{Gender, GenderRatio, Ivs, Pid};

/// A walk back from one IV state. It holds no reference, so a search can keep it beside its
/// [`Encounter`], which every call must be given again.
#[derive(Clone, Debug)]
pub(crate) struct Starts {
    /// The run of the kept Pokémon, then those of the discarded ones before it.
    runs: [Run; MOST_TRIES],
    /// How many of `runs` are under way.
    depth: usize,
    /// The state just after the kept PID.
    after_pid: u32,
    /// How many discarded Pokémon must come before the kept one.
    fewest_discards: usize,
    goals: Goals,
    draws: DrawCounts,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    /// The accepted PID.
    pid: Pid,
    /// The state just after it.
    end: u32,
    /// The state just before the attempt that is being tested as the first. While it is `end`, the
    /// test is for a PID that is built and not drawn.
    first: u32,
    /// The number of draws before `first` to test next as the length of the choices.
    next_length: u16,
    /// The number of draws before `first` to test next as the nature draws of a retry.
    next_retry_length: u8,
    /// Whether an attempt from `first` on might have been accepted in place of `pid`.
    contested: bool,
}

/// The goals that an encounter can set, as bits, and which of them a PID is sure to meet.
#[derive(Clone, Copy, Debug)]
struct Goals {
    draw: PidDraw,
    all: u32,
    /// The hardest thing that the lead can ask of a PID beyond its bit.
    hardest: Goal,
}

impl Goals {
    fn of(encounter: &Encounter) -> Self {
        let draw = encounter.pid_draw();
        let ratios = encounter.slots().iter().map(|slot| slot.ratio);
        let ratios = ratios
            .filter(|ratio| ratio.fixed_gender().is_none())
            .map(GenderRatio::value);
        let forced_shiny = matches!(draw, PidDraw::Shiny(_));
        let rarest = |gender| {
            let ratio = if gender == Gender::Female {
                ratios.min()
            } else {
                ratios.max()
            };
            Some(Goal::Gender(gender, GenderRatio::new(ratio?)))
        };
        let hardest = match encounter.lead {
            Lead::Synchronize(nature) if forced_shiny => Some(Goal::Nature(nature)),
            lead if forced_shiny || encounter.game.generation() == 3 => {
                lead.charmed_gender().and_then(rarest)
            }
            _ => None,
        };
        let all = match draw {
            PidDraw::LowFirst if !encounter.kind.is_bare() => (1 << 25) - 1,
            PidDraw::HighFirst => encounter
                .unown
                .letters()
                .iter()
                .fold(0, |all, letter| all | 1 << (letter.index() & 31)),
            _ => 1,
        };
        Self {
            draw,
            all,
            hardest: hardest.unwrap_or(Goal::Any),
        }
    }

    /// The bit of the only goals that `pid` can meet.
    #[inline(always)]
    fn bit(&self, pid: Pid) -> u32 {
        match self.draw {
            PidDraw::HighFirst => 1 << (pid.unown_letter().index() & 31),
            _ if self.all == 1 => 1,
            _ => 1 << pid.nature().index(),
        }
    }
}

impl Encounter {
    /// A number of draws after `state` within which every encounter that starts at or before
    /// `state` has made its first IV draw.
    pub(crate) fn draws_to_settle(&self, state: u32) -> u32 {
        let goals = Goals::of(self);
        let shuffle = if self.pokeblock.is_some() {
            SHUFFLE_DRAWS
        } else {
            0
        };
        let mut rng = PokeLcg::new(state);
        let mut draws = u32::from(self.draws_to_choose().most) + u32::from(shuffle);
        rng.jump(draws);
        for _ in 0..if self.seeks_perfect_iv() {
            MOST_TRIES
        } else {
            1
        } {
            // An attempt can begin at any offset, and each offset must go on to meet every goal.
            let mut longest = 0_u32;
            let mut offset = rng.clone();
            for _ in 0..goals.draw.draws() {
                let (mut unmet, mut walker, mut walked) = (goals.all, offset.clone(), 0_u32);
                while unmet != 0 {
                    let pid = goals.draw.attempt(&mut walker);
                    walked = walked.wrapping_add(goals.draw.draws());
                    if goals.hardest.is_met_by(pid) {
                        unmet &= !goals.bit(pid);
                    }
                }
                longest = longest.max(walked);
                offset.next_u16();
            }
            // The offset, the IVs and a retry's nature come on top.
            let this_try = longest.saturating_add(goals.draw.draws() + 5);
            rng.jump(this_try);
            draws = draws.saturating_add(this_try);
        }
        draws
    }

    /// The PID that is drawn just before the first IV draw that leaves `iv_state`, before any
    /// shiny lock. It is the Pokémon's, unless generation 4's Cute Charm builds one.
    #[inline(always)]
    pub(crate) fn pid_before(&self, iv_state: u32) -> Pid {
        attempt_before(
            self.pid_draw(),
            step_back(iv_state, self.method.steps_before_ivs()),
        )
        .0
    }

    /// The IVs whose first draw leaves `iv_state`.
    #[inline(always)]
    pub(crate) fn ivs_at(&self, iv_state: u32) -> Ivs {
        self.draw_ivs(&mut PokeLcg::new(step_back(
            iv_state,
            self.method.steps_before_ivs(),
        )))
    }

    /// Whether some starts build the PID instead of drawing it.
    #[inline(always)]
    pub(crate) fn can_build_pid(&self) -> bool {
        self.lead.charmed_gender().is_some()
            && self.game.generation() == 4
            && self.pid_draw() == PidDraw::LowFirst
    }
}

impl Starts {
    /// A walk with nothing to give until [`begin`](Self::begin).
    pub(crate) fn new(encounter: &Encounter) -> Self {
        let idle = Run::ending_at(0, PidDraw::LowFirst);
        Self {
            runs: [idle; MOST_TRIES],
            depth: 0,
            after_pid: 0,
            fewest_discards: 0,
            goals: Goals::of(encounter),
            draws: encounter.draws_to_choose(),
        }
    }

    /// Drops what was under way, and walks back from the state that the first IV draw leaves.
    #[inline]
    pub(crate) fn begin(&mut self, encounter: &Encounter, iv_state: u32) {
        self.after_pid = step_back(iv_state, encounter.method.steps_before_ivs());
        let [run, ..] = &mut self.runs;
        *run = Run::ending_at(self.after_pid, self.goals.draw);
        if encounter.can_build_pid() {
            run.next_length = self.draws.fewest;
        }
        self.depth = 1;
        let ivs = || encounter.method.draw_ivs(&mut PokeLcg::new(self.after_pid));
        let is_last_resort = encounter.seeks_perfect_iv() && !has_perfect_iv(ivs());
        self.fewest_discards = if is_last_resort { MOST_TRIES - 1 } else { 0 };
    }

    /// The next starting state, and what it gives.
    #[inline]
    pub(crate) fn next(&mut self, encounter: &Encounter) -> Option<(u32, Encountered)> {
        loop {
            let discards = self.depth.checked_sub(1)?;
            let run = self.runs.get_mut(discards)?;
            if let Some(length) = run.take_length(self.draws, encounter.pokeblock.is_some()) {
                let (run, start) = (*run, step_back(run.first, length.into()));
                if let Some(found) = self.confirm(encounter, run, discards, start) {
                    return Some((start, found));
                }
            } else if run.next_retry_length != 0 {
                let end = step_back(run.first, run.next_retry_length.into());
                run.next_retry_length -= 1;
                if run.follows_discard(encounter, end)
                    && let Some(earlier) = self.runs.get_mut(self.depth)
                {
                    *earlier = Run::ending_at(step_back(end, 2), self.goals.draw);
                    self.depth += 1;
                }
            } else if run.walk_back(encounter, &self.goals) {
                run.next_length = self.draws.fewest;
                // Synchronize takes up to two draws.
                run.next_retry_length = if encounter.seeks_perfect_iv() { 2 } else { 0 };
            } else {
                self.depth = discards;
            }
        }
    }

    /// What `start` gives, if its choices end where `run` is and lead to the kept Pokémon.
    #[inline(always)]
    fn confirm(
        &self,
        encounter: &Encounter,
        run: Run,
        discards: usize,
        start: u32,
    ) -> Option<Encountered> {
        let mut rng = PokeLcg::new(start);
        let choice = encounter
            .choose(&mut rng)
            .filter(|_| rng.state() == run.first)?;
        let pid = match choice.goal {
            Goal::Fixed(pid) if run.first == self.after_pid => pid,
            goal if run.first != run.end
                && discards >= self.fewest_discards
                && goal.is_met_by(run.pid) =>
            {
                if run.contested {
                    encounter.draw_pid(goal, &mut rng);
                    if rng.state() != run.end {
                        return None;
                    }
                }
                let [kept, ..] = self.runs;
                kept.pid
            }
            _ => return None,
        };
        let mut rng = PokeLcg::new(self.after_pid);
        let pokemon = encounter.complete(pid, &mut rng);
        Some(encounter.finish(choice, pokemon, &mut rng))
    }
}

impl Run {
    /// A `next_length` that leaves nothing to test.
    const NO_LENGTH: u16 = u16::MAX;

    #[inline(always)]
    fn ending_at(end: u32, draw: PidDraw) -> Self {
        Self {
            pid: attempt_before(draw, end).0,
            end,
            first: end,
            next_length: Self::NO_LENGTH,
            next_retry_length: 0,
            contested: false,
        }
    }

    /// Gives each possible length of the choices in turn.
    #[inline(always)]
    fn take_length(&mut self, draws: DrawCounts, shuffles: bool) -> Option<u16> {
        let length = Some(self.next_length).filter(|&length| length != Self::NO_LENGTH)?;
        self.next_length = match length.checked_sub(draws.most) {
            Some(0) if shuffles => draws.fewest.saturating_add(SHUFFLE_DRAWS),
            Some(0 | SHUFFLE_DRAWS..) => Self::NO_LENGTH,
            _ => length + 1,
        };
        Some(length)
    }

    /// Moves to the next earlier attempt that may have been the first, if there is one.
    #[inline(always)]
    fn walk_back(&mut self, encounter: &Encounter, goals: &Goals) -> bool {
        // The usual case gets a loop of its own, with nothing else to decide in it.
        if goals.draw == PidDraw::LowFirst && goals.all != 1 && encounter.pokeblock.is_none() {
            let nature = self.pid.nature();
            let synchronized = encounter.lead == Lead::Synchronize(nature);
            let game = encounter.game;
            let has_nature = |pid: Pid| pid.nature() == nature;
            self.walk_until(PidDraw::LowFirst, goals.hardest, has_nature, |last_draw| {
                game.bounded::<25>(last_draw) == u16::from(nature.index())
                    || (synchronized && game.bounded::<2>(last_draw) == 0)
            })
        } else {
            let bit = goals.bit(self.pid);
            self.walk_until(
                goals.draw,
                goals.hardest,
                |pid| goals.bit(pid) == bit,
                |_| true,
            )
        }
    }

    #[inline(always)]
    fn walk_until(
        &mut self,
        draw: PidDraw,
        hardest: Goal,
        is_rival: impl Fn(Pid) -> bool,
        may_end_choices: impl Fn(u16) -> bool,
    ) -> bool {
        loop {
            let (pid, before) = attempt_before(draw, self.first);
            if is_rival(pid) && self.first != self.end {
                if hardest.is_met_by(pid) {
                    return false;
                }
                self.contested = true;
            }
            self.first = before;
            if may_end_choices((before >> 16) as u16) {
                return true;
            }
        }
    }

    /// Whether a Pokémon whose IVs end at `end` is discarded, and its retry leads here.
    fn follows_discard(&self, encounter: &Encounter, end: u32) -> bool {
        let mut rng = PokeLcg::new(step_back(end, 2));
        !has_perfect_iv(encounter.method.draw_ivs(&mut rng))
            && encounter.draw_nature(&mut rng) == self.pid.nature()
            && rng.state() == self.first
    }
}

/// The attempt that ends at `end`, and the state before it.
#[inline(always)]
fn attempt_before(draw: PidDraw, end: u32) -> (Pid, u32) {
    let before = step_back(end, draw.draws());
    (draw.attempt(&mut PokeLcg::new(before)), before)
}

/// Stepping beats a jump for the few steps that are usual here.
#[inline(always)]
fn step_back(state: u32, steps: u32) -> u32 {
    let mut rng = PokeLcg::new(state);
    if steps > 16 {
        rng.jump_back(steps);
    } else {
        (0..steps).for_each(|_| rng.step_back());
    }
    rng.state()
}

#[cfg(test)]
mod tests;
