//! Pairs each wanted held egg with each wanted pick-up, in constant memory.

use super::held::{Held, HeldScan, HeldSource};
use super::{EggAdvanceHit, Span, quest::Quest};
use crate::PokeLcg;

/// The held stage is swept once for each batch of wanted pick-ups. This sets the order of results.
const BATCH: usize = 32;

#[derive(Clone, Copy, Debug)]
struct PickUp {
    advance: u32,
    state: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Pairs {
    scan: HeldScan,
    /// The next pick-up to test, and how many are left.
    ahead: PickUp,
    untested: u32,
    batch: [PickUp; BATCH],
    batch_len: usize,
    /// The egg that is being paired, and with how many of the batch it has been.
    held: Option<Held>,
    paired: usize,
}

impl Pairs {
    /// Starts with nothing to yield.
    pub(super) const fn new() -> Self {
        let nothing = PickUp {
            advance: 0,
            state: 0,
        };
        Self {
            scan: HeldScan::new(),
            ahead: nothing,
            untested: 0,
            batch: [nothing; BATCH],
            batch_len: 0,
            held: None,
            paired: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        (self.held, self.untested) = (None, 0);
    }

    pub(super) fn start(&mut self, held: HeldSource, pick_up_seed: u32, pick_ups: Span) {
        let mut lcg = PokeLcg::new(pick_up_seed);
        lcg.jump(pick_ups.first);
        self.ahead = PickUp {
            advance: pick_ups.first,
            state: lcg.state(),
        };
        (self.held, self.untested) = (None, pick_ups.len());
        self.scan.source = held;
    }

    pub(super) fn next(&mut self, quest: &Quest) -> Option<EggAdvanceHit> {
        loop {
            let held = match self.held {
                Some(held) => held,
                None => self.next_batch(quest)?,
            };
            let batch = self.batch.get(self.paired..self.batch_len);
            for pick_up in batch.unwrap_or_default() {
                self.paired = self.paired.wrapping_add(1);
                if !quest.care.holds_half() || quest.accepts_pid(held.egg.pid(), pick_up.state) {
                    let lcg = &mut PokeLcg::new(pick_up.state);
                    return Some(EggAdvanceHit {
                        held_advance: held.advance,
                        pick_up_advance: pick_up.advance,
                        held: held.egg,
                        egg: quest.care.pick_up(held.egg, lcg),
                    });
                }
            }
            (self.held, self.paired) = (self.scan.next(quest), 0);
        }
    }

    /// Gathers more pick-ups, and returns the first egg to pair with them.
    fn next_batch(&mut self, quest: &Quest) -> Option<Held> {
        self.batch_len = 0;
        while let (Some(slot), 1..) = (self.batch.get_mut(self.batch_len), self.untested) {
            *slot = self.ahead;
            self.batch_len += usize::from(quest.accepts_pick_up(slot.state));
            self.ahead = PickUp {
                advance: slot.advance.wrapping_add(1),
                state: PokeLcg::new(slot.state).next_u32(),
            };
            self.untested -= 1;
        }
        if self.batch_len == 0 {
            return None;
        }
        self.scan.rewind(quest);
        (self.held, self.paired) = (self.scan.next(quest), 0);
        if self.held.is_none() {
            self.clear();
        }
        self.held
    }
}
