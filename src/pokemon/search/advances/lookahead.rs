//! Shares the PID loop between neighbouring advances.
//!
//! Each advance tries about 25 PIDs for its nature, and its neighbours try the same ones. So the
//! nature of each attempt ahead is computed once, and kept as a bit.

use crate::PokeLcg;
use crate::pokemon::{Nature, Pid};

/// Attempts take two draws, so this is 64 of them for each parity.
const SPAN: usize = 128;
/// The furthest from the present advance that a loop may begin and still be helped.
const MOST_DRAWS: usize = 8;

/// A ring over the next [`SPAN`] states.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    /// The present advance's place in the ring.
    at: usize,
    states: [u32; SPAN],
    /// The nature of the attempt from each state.
    natures: [Nature; SPAN],
    /// For each nature and each parity of place, a bit for each attempt that has the nature.
    attempts: [[u64; 2]; Nature::ALL.len()],
    /// The first state beyond the ring.
    beyond: PokeLcg,
}

impl Default for Lookahead {
    fn default() -> Self {
        Self {
            at: 0,
            states: [0; SPAN],
            natures: [Nature::Hardy; SPAN],
            attempts: Default::default(),
            beyond: PokeLcg::new(0),
        }
    }
}

impl Lookahead {
    /// Makes `state` that of the present advance.
    pub(super) fn restart(&mut self, state: u32) {
        self.beyond = PokeLcg::new(state);
        (0..SPAN).for_each(|_| self.step());
    }

    /// Moves on by one advance.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        let place = self.at % SPAN;
        let (parity, bit) = (place % 2, 1 << (place / 2));
        let nature = Pid::draw(&mut self.beyond.clone()).nature();
        let passed = core::mem::replace(&mut self.natures[place], nature);
        self.attempts[passed as usize][parity] &= !bit;
        self.attempts[nature as usize][parity] |= bit;
        self.states[place] = self.beyond.state();
        self.beyond.next_u32();
        self.at = place + 1;
    }

    /// Skips attempts from `state` that lack `nature`, and gives the state before the next.
    #[inline(always)]
    pub(super) fn skip_to(&self, nature: Nature, state: u32) -> u32 {
        let mut places = (0..=MOST_DRAWS).map(|draws| (self.at % SPAN + draws) % SPAN);
        let Some(place) = places.find(|&place| self.states[place] == state) else {
            return state;
        };
        let ahead = self.attempts[nature as usize][place % 2].rotate_right(place as u32 / 2);
        // The top bits have wrapped round to attempts before `state`, so stop short of them.
        let skipped = (ahead | 1 << (63 - MOST_DRAWS / 2)).trailing_zeros() as usize;
        self.states[(place + 2 * skipped) % SPAN]
    }
}
