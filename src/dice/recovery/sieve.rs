//! Rules out nearly all states, in lanes.
//!
//! Neighbouring states on the cycle draw the same words, one place apart. So each word is drawn
//! once, and the first few faces are looked for in the words' top bytes, as one looks for a string.

use super::{Observation, Recoverable};
use crate::dice::die::is_close;
use crate::simd::{HAS_VECTORS, dispatch};
use core::num::NonZeroU32;

/// The states that are sifted together.
pub(super) const BLOCK: usize = if HAS_VECTORS { 2048 } else { 64 };
/// The most faces that the sieve looks at.
const DEPTH: usize = if HAS_VECTORS { 32 } else { 8 };
/// Enough faces that few blocks have a survivor.
const WANTED_ODDS: u64 = 1 << 17;
/// A larger die takes a second word too often for the faces after it to be of use.
const MOST_SIDES: u32 = 1 << 16;

/// The top bytes that a face allows: `lowest` and the `span` after it.
#[derive(Clone, Copy, Debug)]
struct Test {
    lowest: u8,
    span: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    tests: [Option<Test>; DEPTH],
    /// The different dice that would shift a later test by taking a second word.
    shifting_sides: [Option<NonZeroU32>; DEPTH],
}

impl Sieve {
    pub(super) fn new(observations: &[Observation]) -> Self {
        let mut sieve = Self {
            tests: [None; DEPTH],
            shifting_sides: [None; DEPTH],
        };
        let mut odds = 1u64;
        let mut previous = None;
        for (test, seen) in sieve.tests.iter_mut().zip(observations) {
            let mut slots = sieve.shifting_sides.iter_mut();
            if let Some(slot) = slots.find(|slot| slot.is_none() || **slot == previous) {
                *slot = previous;
            }
            *test = Some(Test::new(seen));
            previous = Some(seen.sides);
            odds *= u64::from(seen.sides().min(256));
            if odds >= WANTED_ODDS || seen.sides() > MOST_SIDES {
                break;
            }
        }
        sieve
    }

    /// Marks the states, from `cursor` on, that may roll the faces. If there are none, it moves
    /// `cursor` past the block and returns false.
    pub(super) fn sift<G: Recoverable>(&self, cursor: &mut G, survivors: &mut [u8; BLOCK]) -> bool {
        let mut words = [0; BLOCK + DEPTH];
        let (block, overlap) = words.split_at_mut(BLOCK);
        let mut after = cursor.clone();
        after.words(block);
        after.clone().words(overlap);
        let any = dispatch(
            #[inline(always)]
            |_| self.mark(&words, survivors),
        );
        if !any {
            *cursor = after;
        }
        any
    }

    #[inline(always)]
    fn mark(&self, words: &[u32; BLOCK + DEPTH], survivors: &mut [u8; BLOCK]) -> bool {
        *survivors = [u8::MAX; BLOCK];
        for sides in self
            .shifting_sides
            .iter()
            .map_while(|sides| sides.map(NonZeroU32::get))
        {
            let mut highest_fraction = 0;
            for word in words {
                highest_fraction = word.wrapping_mul(sides).max(highest_fraction);
            }
            if is_close(highest_fraction, sides) {
                return true;
            }
        }

        let mut tops = [0; BLOCK + DEPTH];
        for (top, word) in tops.iter_mut().zip(words) {
            *top = (word >> 24) as u8;
        }
        for (offset, test) in self.tests.iter().enumerate() {
            let (Some(test), Some(tops)) = (test, tops[offset..].first_chunk::<BLOCK>()) else {
                break;
            };
            for (survivor, top) in survivors.iter_mut().zip(tops) {
                *survivor &= u8::from(top.wrapping_sub(test.lowest) <= test.span).wrapping_neg();
            }
        }
        let mut any = 0;
        for survivor in survivors {
            any |= *survivor;
        }
        any != 0
    }
}

impl Test {
    /// Both words together make a fraction from (face − 1)/sides to just below face/sides.
    fn new(seen: &Observation) -> Self {
        let sides = core::num::NonZeroU64::from(seen.sides);
        let face = u64::from(seen.face);
        let lowest = ((face - 1) * 256 / sides) as u8;
        let highest = ((face * 256 - 1) / sides) as u8;
        Self {
            lowest,
            span: highest - lowest,
        }
    }
}

/// How many of `survivors` are 0 before the first that is not.
pub(super) fn leading_zeros(survivors: &[u8]) -> usize {
    let (chunks, _) = survivors.as_chunks::<16>();
    let skipped = 16 * chunks.iter().take_while(|&chunk| *chunk == [0; 16]).count();
    skipped
        + survivors
            .iter()
            .skip(skipped)
            .take_while(|&&flag| flag == 0)
            .count()
}
