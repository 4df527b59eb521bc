//! Walks back through the PID loop of many Pokémon at once.
//!
//! The game draws a nature and then PIDs until one has it. So from the PID that it kept, each stop
//! two draws further back is a place where the loop may have begun, if the draw before gives that
//! nature. The walk ends at an earlier PID of the same nature, which the game would have kept.
//!
//! Walks differ in length, so they share a pool of lanes that is topped up after every round.

use super::anchors::Anchors;
use super::lanes::{flags_to_bits, pop_bit};
use crate::pokemon::Nature;
use crate::rng::affine::Affine;
use crate::simd::{HAS_VECTORS, dispatch};

/// The size of the pool and of a round decide the order of results, so every target has the same.
const LANES: usize = 64;
const STOPS: usize = 16;

const BACK: Affine = Affine::LCG.inverse();

/// The jump back to each stop of a round.
const TO_STOP: [Affine; STOPS] = {
    let mut jumps = [Affine::IDENTITY; STOPS];
    let mut stop = 0;
    while stop < STOPS {
        jumps[stop] = BACK.pow(2 * stop as u32);
        stop += 1;
    }
    jumps
};
const TO_NEXT_ROUND: Affine = BACK.pow(2 * STOPS as u32);

/// Multiplying by this maps the multiples of 25, and only them, to their quotients.
const INVERSE_OF_25: u32 = 0xC28F_5C29;
/// What Sinnoh divides a draw by to get a nature.
const SINNOH_DIVISOR: u32 = 0xFFFF / 25 + 1;

/// How the draw before the loop picks a nature.
#[derive(Clone, Copy, Debug)]
pub(super) struct NatureRule {
    /// By division as in Sinnoh, or else by remainder.
    pub(super) divides: bool,
    pub(super) synchronize: Option<Nature>,
}

/// A place where the PID loop may have begun.
#[derive(Clone, Copy, Debug)]
pub(super) struct LoopStart {
    /// The state just before the PID that the game kept.
    pub(super) kept: u32,
    /// The state just before the loop's first PID.
    pub(super) state: u32,
}

#[derive(Clone)]
pub(super) struct Walks {
    kept: [u32; LANES],
    /// Each lane's first stop in the latest round, or in the coming one if the lane is new.
    at: [u32; LANES],
    /// A bit for each stop of the latest round that is a start, and has not been taken.
    starts: [u16; LANES],
    /// The lanes that are still walking, and those that have yet to begin.
    walking: u64,
    /// The lanes with starts: those left in this sweep of the pool, and those for the next.
    sweep: u64,
    next_sweep: u64,
}

impl Walks {
    pub(super) const IDLE: Self = Self {
        kept: [0; LANES],
        at: [0; LANES],
        starts: [0; LANES],
        walking: 0,
        sweep: 0,
        next_sweep: 0,
    };

    pub(super) fn clear(&mut self) {
        (self.walking, self.sweep, self.next_sweep) = (0, 0, 0);
    }

    /// Fills `starts` with the next starts of the anchors' loops, and says how many it wrote. That is
    /// fewer only at the end.
    pub(super) fn collect(
        &mut self,
        anchors: &mut Anchors,
        rule: NatureRule,
        starts: &mut [LoopStart],
    ) -> usize {
        dispatch(
            #[inline(always)]
            |_| {
                let mut count = 0;
                loop {
                    count += self.drain(starts.get_mut(count..).unwrap_or_default());
                    if count >= starts.len() {
                        return count;
                    }
                    while self.walking != u64::MAX && anchors.replenish() {
                        let taken = self.top_up(anchors.ready());
                        anchors.consume(taken);
                    }
                    if self.walking == 0 {
                        return count;
                    }
                    self.round(rule);
                }
            },
        )
    }

    /// Begins walks from as many of these states before PIDs as fit, and says how many that was.
    /// Every start must have been taken.
    #[inline(always)]
    fn top_up(&mut self, kept: &[u32]) -> usize {
        let mut free = !self.walking;
        let count = kept.len().min(free.count_ones() as usize);
        for &kept in kept.iter().take(count) {
            let lane = pop_bit(&mut free);
            self.kept[lane] = kept;
            self.at[lane] = kept;
        }
        self.walking = !free;
        count
    }

    /// Takes every walk [`STOPS`] stops further. Every start must have been taken.
    #[inline(always)]
    fn round(&mut self, rule: NatureRule) {
        let lead = rule.synchronize.map_or(0, |nature| nature.index().into());
        match (rule.divides, rule.synchronize.is_some()) {
            (false, false) => self.round_by::<false, false>(lead),
            (false, true) => self.round_by::<false, true>(lead),
            (true, false) => self.round_by::<true, false>(lead),
            (true, true) => self.round_by::<true, true>(lead),
        }
    }

    #[inline(always)]
    fn round_by<const DIVIDES: bool, const SYNCHRONIZE: bool>(&mut self, lead: u32) {
        let mut goes_on = [0; LANES];
        let mut has_starts = [0; LANES];
        for lane in 0..LANES {
            if !HAS_VECTORS && self.walking >> lane & 1 == 0 {
                continue;
            }
            let low = Affine::LCG.apply(self.kept[lane]);
            let nature = (Affine::LCG.apply(low) & 0xFFFF_0000 | low >> 16) % 25;
            let most_quotient = u32::MAX / 25 - u32::from(nature > u32::MAX % 25);
            let has_nature = |value: u32| {
                value.wrapping_sub(nature).wrapping_mul(INVERSE_OF_25) <= most_quotient
            };
            let (mut starts, mut ends) = (0_u32, 0_u32);
            for (stop, jump) in TO_STOP.iter().enumerate() {
                let state = jump.apply(self.at[lane]);
                let draw = state >> 16;
                let picks_nature = if DIVIDES {
                    draw.wrapping_sub(nature * SINNOH_DIVISOR) < SINNOH_DIVISOR
                } else {
                    has_nature(draw)
                };
                let coin = if DIVIDES { 0x8000 } else { 1 };
                let synchronizes = SYNCHRONIZE & (nature == lead) & (draw & coin == 0);
                starts |= u32::from(picks_nature | synchronizes) << stop;
                let earlier_pid = state & 0xFFFF_0000 | BACK.apply(state) >> 16;
                ends |= u32::from(has_nature(earlier_pid)) << stop;
            }
            // The stop at which a walk ends can still be a start.
            starts &= ends ^ ends.wrapping_sub(1);
            self.starts[lane] = starts as u16;
            self.at[lane] = TO_NEXT_ROUND.apply(self.at[lane]);
            has_starts[lane] = u8::from(starts != 0);
            goes_on[lane] = u8::from(ends == 0);
        }
        self.sweep = self.walking & flags_to_bits(&has_starts);
        self.walking &= flags_to_bits(&goes_on);
    }

    /// Writes as many of the latest round's starts as fit, and says how many that was.
    #[inline(always)]
    fn drain(&mut self, room: &mut [LoopStart]) -> usize {
        const FROM_NEXT_ROUND: [Affine; STOPS] = {
            let mut jumps = TO_STOP;
            let mut stop = 0;
            while stop < STOPS {
                jumps[stop] = TO_NEXT_ROUND.inverse().then(jumps[stop]);
                stop += 1;
            }
            jumps
        };
        let (mut sweep, mut next_sweep) = (self.sweep, self.next_sweep);
        let mut taken = 0;
        while let Some(start) = room.get_mut(taken) {
            if sweep == 0 {
                sweep = core::mem::take(&mut next_sweep);
                if sweep == 0 {
                    break;
                }
            }
            let lane = pop_bit(&mut sweep);
            let starts = self.starts[lane];
            let stop = starts.trailing_zeros() as usize % STOPS;
            self.starts[lane] = starts & starts.wrapping_sub(1);
            next_sweep |= u64::from(self.starts[lane] != 0) << lane;
            *start = LoopStart {
                kept: self.kept[lane],
                state: FROM_NEXT_ROUND[stop].apply(self.at[lane]),
            };
            taken += 1;
        }
        (self.sweep, self.next_sweep) = (sweep, next_sweep);
        taken
    }
}
