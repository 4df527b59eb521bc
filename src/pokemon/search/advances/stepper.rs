//! Tries every advance in turn. It is the route for filters that many advances pass.

use super::lookahead::Lookahead;
use super::{AdvanceHit, scan::Query};
use crate::PokeLcg;
use crate::pokemon::encounter::{Choice, Encountered, Goal, PidDraw};
use core::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Stepper {
    /// The advance that `rng` and `lookahead` are at.
    at: Option<u64>,
    rng: PokeLcg,
    lookahead: Option<Lookahead>,
}

impl Stepper {
    pub(super) fn new(query: &Query) -> Self {
        let Query {
            encounter, filter, ..
        } = query;
        let loops_for_nature =
            !encounter.kind.is_bare() && encounter.pid_draw() == PidDraw::LowFirst;
        // Keeping the lookahead costs about a tenth of a loop for each advance.
        let loops_often = filter.nature_mask().count_ones() > 2;
        let is_long = query.length() > 8;
        Self {
            at: None,
            rng: PokeLcg::new(0),
            lookahead: (loops_for_nature && loops_often && is_long).then(Lookahead::default),
        }
    }

    /// Drops its place, as the query's start has changed.
    pub(super) fn forget(&mut self) {
        self.at = None;
    }

    /// The first hit in `left`, which is moved past it.
    pub(super) fn next(&mut self, query: &Query, left: &mut Range<u64>) -> Option<AdvanceHit> {
        if self.at != Some(left.start) {
            self.rng = PokeLcg::new(query.state_at(left.start));
            if let Some(lookahead) = &mut self.lookahead {
                lookahead.restart(self.rng.state());
            }
        }
        let mut rng = self.rng.clone();
        let hit = left.find_map(|advance| {
            let state = rng.state();
            let found = wanted_from(query, state, self.lookahead.as_ref());
            rng.next_u32();
            if let Some(lookahead) = &mut self.lookahead {
                lookahead.step();
            }
            found.map(|encountered| AdvanceHit {
                advance: advance as u32,
                state,
                encountered,
            })
        });
        (self.at, self.rng) = (Some(left.start), rng);
        hit
    }
}

/// `Encounter::generate`, stopping as soon as the filter is sure to fail.
#[inline(always)]
fn wanted_from(query: &Query, state: u32, lookahead: Option<&Lookahead>) -> Option<Encountered> {
    let Query {
        encounter, filter, ..
    } = query;
    let mut rng = PokeLcg::new(state);
    let choice @ Choice { slot, level, goal } = encounter.choose(&mut rng)?;
    if !(filter.accepts_slot(slot) && filter.accepts_level(level)) {
        return None;
    }
    if let Goal::Nature(nature) | Goal::NatureAndGender(nature, ..) = goal {
        if !filter.accepts_nature(nature) && !encounter.seeks_perfect_iv() {
            return None;
        }
        if let Some(lookahead) = lookahead {
            rng = PokeLcg::new(lookahead.skip_to(nature, rng.state()));
        }
    }
    let pokemon = encounter.create(choice, &mut rng);
    filter
        .matches(pokemon, encounter.slot(slot).ratio)
        .then(|| encounter.finish(choice, pokemon, &mut rng))
}
