//! Traces anchors to the states that an encounter starts from, a batch at a time.

use super::anchors::{Anchors, Clues, Draws};
use super::walk::{LoopStart, NatureRule, Walks};
use super::wish::Wish;
use crate::PokeLcg;
use crate::pokemon::encounter::{Choice, Encounter, Encountered, Goal, Lead, PidDraw, Starts};
use crate::pokemon::{Family, Level, Method};
use crate::rng::affine::Affine;
use crate::simd::{HAS_VECTORS, dispatch};
use core::ops::Range;

/// The most results in a batch. It has no effect on their order.
const BATCH: usize = if HAS_VECTORS { 256 } else { 8 };

/// How an encounter is traced back from an anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tracing {
    /// It starts at the anchor.
    Direct,
    /// It has one loop that seeks only a nature, which lanes can walk.
    Lanes,
    /// Only the model knows.
    Model,
}

impl Tracing {
    pub(super) fn of(wish: &Wish) -> Self {
        let encounter = &wish.encounter;
        let loop_seeks_gender =
            encounter.game.generation() == 3 && encounter.lead.charmed_gender().is_some();
        if !wish.pid_is_two_draws() {
            Self::Model
        } else if encounter.kind.is_bare() {
            Self::Direct
        } else if encounter.pid_draw() != PidDraw::LowFirst
            || encounter.seeks_perfect_iv()
            || encounter.pokeblock.is_some()
            || loop_seeks_gender
        {
            Self::Model
        } else {
            Self::Lanes
        }
    }
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to put one on")]
enum Tracer {
    Direct,
    Lanes(Walks),
    Model(Starts),
}

/// Results, as the states that they start from and what those give.
#[derive(Clone)]
pub(super) struct Batch {
    starts: [u32; BATCH],
    met: [Encountered; BATCH],
    len: usize,
}

impl Batch {
    #[inline(always)]
    pub(super) fn starts(&self) -> &[u32] {
        self.starts.get(..self.len).unwrap_or_default()
    }

    /// What one of the [`starts`](Self::starts) gives.
    #[inline(always)]
    pub(super) fn met(&self, index: usize) -> Encountered {
        self.met[index % BATCH]
    }

    #[inline(always)]
    fn push(&mut self, start: u32, met: Encountered) {
        let index = self.len % BATCH;
        (self.starts[index], self.met[index], self.len) = (start, met, index + 1);
    }

    #[inline(always)]
    fn retain(&mut self, wanted: impl Fn(&Encountered) -> bool) {
        for index in 0..core::mem::take(&mut self.len).min(BATCH) {
            let (start, met) = (self.starts[index], self.met[index]);
            self.push(start, met);
            self.len -= usize::from(!wanted(&met));
        }
    }
}

/// Finds every start behind a range of clues.
#[derive(Clone)]
pub(super) struct Backward {
    wish: Wish,
    screen_is_enough: bool,
    draws: Draws,
    anchors: Anchors,
    tracer: Tracer,
    batch: Batch,
}

impl Backward {
    pub(super) fn new(wish: &Wish, clues: Clues) -> Self {
        let encounter = &wish.encounter;
        Self {
            wish: *wish,
            screen_is_enough: wish.screen_is_enough(),
            draws: Draws::of(encounter.method),
            anchors: Anchors::new(encounter.method, clues, wish.screen(clues)),
            tracer: match Tracing::of(wish) {
                Tracing::Direct => Tracer::Direct,
                Tracing::Lanes => Tracer::Lanes(Walks::IDLE),
                Tracing::Model => Tracer::Model(Starts::new(encounter)),
            },
            batch: Batch {
                starts: [0; BATCH],
                met: [first_slot(encounter); BATCH],
                len: 0,
            },
        }
    }

    /// Drops what was under way, and starts on these clues.
    pub(super) fn aim(&mut self, clues: Range<u32>) {
        self.anchors.aim(clues);
        self.batch.len = 0;
        match &mut self.tracer {
            Tracer::Direct => {}
            Tracer::Lanes(walks) => walks.clear(),
            Tracer::Model(starts) => *starts = Starts::new(&self.wish.encounter),
        }
    }

    pub(super) const fn wish(&self) -> &Wish {
        &self.wish
    }

    #[inline(always)]
    pub(super) const fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Makes the next batch, which may be empty, or says that there is none.
    pub(super) fn refill(&mut self) -> bool {
        self.batch.len = 0;
        let Self {
            wish,
            draws,
            anchors,
            batch,
            ..
        } = self;
        let encounter = &wish.encounter;
        let worked = match &mut self.tracer {
            Tracer::Direct => trace_directly(encounter, draws, anchors, batch),
            Tracer::Lanes(walks) => trace_in_lanes(encounter, draws, anchors, walks, batch),
            Tracer::Model(starts) => trace_by_model(encounter, draws, anchors, starts, batch),
        };
        if !self.screen_is_enough {
            batch.retain(|met| wish.filter.matches_encountered(met));
        }
        worked
    }
}

/// Some result from the first slot.
fn first_slot(encounter: &Encounter) -> Encountered {
    let level = encounter
        .slots()
        .first()
        .map_or(Level::MIN, |slot| slot.max_level);
    let choice = Choice {
        slot: 0,
        level,
        goal: Goal::Any,
    };
    let mut rng = PokeLcg::new(0);
    encounter.finish(choice, Method::One.generate(&mut rng), &mut rng)
}

fn trace_directly(
    encounter: &Encounter,
    draws: &Draws,
    anchors: &mut Anchors,
    batch: &mut Batch,
) -> bool {
    if !anchors.replenish() {
        return false;
    }
    let ready = anchors.ready();
    let ready = ready.get(..BATCH).unwrap_or(ready);
    let (draws, ratio, kept_ivs) = (*draws, encounter.slot(0).ratio, anchors.kept_ivs());
    dispatch(
        #[inline(always)]
        |_| {
            // All else about the batch's results stays as `first_slot` made it.
            for ((start, met), &anchor) in batch.starts.iter_mut().zip(&mut batch.met).zip(ready) {
                *start = anchor;
                met.pokemon = draws.pokemon(anchor, kept_ivs);
                met.gender = met.pokemon.gender(ratio);
            }
        },
    );
    batch.len = ready.len();
    anchors.consume(batch.len);
    true
}

fn trace_in_lanes(
    encounter: &Encounter,
    draws: &Draws,
    anchors: &mut Anchors,
    walks: &mut Walks,
    batch: &mut Batch,
) -> bool {
    let rule = NatureRule {
        divides: encounter.game.family() == Family::Sinnoh,
        synchronize: match encounter.lead {
            Lead::Synchronize(nature) => Some(nature),
            _ => None,
        },
    };
    // A loop's start can have one result for each length that the draws before it can have.
    let lengths = encounter.draws_to_choose();
    let most = match lengths.most.saturating_sub(lengths.fewest) {
        0 => BATCH,
        1 => BATCH / 2,
        2 | 3 => BATCH / 4,
        _ => BATCH / 8,
    };
    let mut loops = [LoopStart { kept: 0, state: 0 }; BATCH];
    let loops = loops.get_mut(..most).unwrap_or_default();
    let count = walks.collect(anchors, rule, loops);

    let longest = Affine::LCG.pow(u32::from(lengths.most).wrapping_neg());
    for &LoopStart { kept, state } in loops.iter().take(count) {
        let pid = draws.pid(kept);
        let mut start = PokeLcg::new(longest.apply(state));
        for _ in lengths.fewest..lengths.most.saturating_add(1) {
            let mut rng = start.clone();
            if let Some(choice) = encounter.choose(&mut rng)
                && rng.state() == state
                && choice.goal == Goal::Nature(pid.nature())
            {
                let mut rng = PokeLcg::new(const { Affine::LCG.pow(2) }.apply(kept));
                let pokemon = encounter.complete(pid, &mut rng);
                batch.push(start.state(), encounter.finish(choice, pokemon, &mut rng));
            }
            start.next_u16();
        }
    }
    count != 0
}

fn trace_by_model(
    encounter: &Encounter,
    draws: &Draws,
    anchors: &mut Anchors,
    starts: &mut Starts,
    batch: &mut Batch,
) -> bool {
    // Some anchors are slow to trace, so a batch has only so many.
    for _ in 0..BATCH {
        if let Some((start, met)) = starts.next(encounter) {
            batch.push(start, met);
        } else if anchors.replenish()
            && let Some(&anchor) = anchors.ready().first()
        {
            anchors.consume(1);
            starts.begin(encounter, draws.iv_state(anchor));
        } else {
            return batch.len != 0;
        }
    }
    true
}
