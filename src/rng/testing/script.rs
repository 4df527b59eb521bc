//! A generator that makes dice land as a test says.

use super::overrun::{Overrun, testing_methods};
use core::fmt;
use core::num::NonZeroU64;

/// A generator that plays a script of (face, sides) pairs, so that a test can say "the next d20 is
/// a 1".
///
/// It works for every die in this crate, and for `rand`'s `random_range(1..=sides)` on `u32` with
/// up to 2^30 sides. A generator cannot see which die is rolled, so a die with other sides lands
/// about as far along its own faces: (20, 20) gives a d6 a 6.
///
/// After the script it gives the words of `Mulberry32::new(0)`. To check that the code rolled just
/// the dice expected, assert [`is_finished_exactly`](Self::is_finished_exactly).
///
/// ```
/// use seedroll::{ScriptedRng, dice::Dice};
///
/// let mut rng = ScriptedRng::new(&[(1, 20), (6, 6), (5, 6)])?;
/// assert_eq!(Dice::constant::<1, 20>().roll(&mut rng), 1);
/// assert_eq!(Dice::constant::<2, 6>().roll(&mut rng), 11);
/// assert!(rng.is_finished_exactly());
/// # Ok::<(), seedroll::rng::ScriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ScriptedRng<'a> {
    script: &'a [(u32, u32)],
    /// A die of more than 2^31 sides may draw a second word, which must not carry into the face.
    owes_zero: bool,
    overrun: Overrun,
}

impl<'a> ScriptedRng<'a> {
    /// A generator that plays `script`, a list of (face, sides) pairs.
    ///
    /// # Errors
    ///
    /// If a face is not from 1 to its die's sides.
    pub fn new(script: &'a [(u32, u32)]) -> Result<Self, ScriptError> {
        for (index, &(face, sides)) in script.iter().enumerate() {
            if !(1..=sides).contains(&face) {
                return Err(ScriptError::NoSuchFace { index, face, sides });
            }
        }
        Ok(Self {
            script,
            owes_zero: false,
            overrun: Overrun::NONE,
        })
    }

    /// The pairs not yet played.
    #[must_use]
    pub const fn remaining(&self) -> &'a [(u32, u32)] {
        self.script
    }

    /// Whether the whole script has been played, and nothing more has been drawn.
    #[must_use]
    pub const fn is_finished_exactly(&self) -> bool {
        self.script.is_empty() && self.overrun() == 0
    }

    /// Draws one word: about the middle one of those that give the next face.
    pub fn next_u32(&mut self) -> u32 {
        if core::mem::take(&mut self.owes_zero) {
            return 0;
        }
        let Some((&(face, sides), rest)) = self.script.split_first() else {
            return self.overrun.next_u32();
        };
        self.script = rest;

        // The word times `sides` must have `face - 1` in its high half. A low half just under 2^31
        // is one that no version of `rand` rejects.
        let low_half = (i32::MAX as u32).max(sides - 1);
        let product = u64::from(face - 1) << 32 | u64::from(low_half);
        let word = (product / NonZeroU64::new(sides.into()).unwrap_or(NonZeroU64::MIN)) as u32;
        self.owes_zero = word.wrapping_mul(sides) > sides.wrapping_neg();
        word
    }
}

testing_methods!(ScriptedRng);

/// Why a [`ScriptedRng`](crate::ScriptedRng) cannot play a script.
///
/// ```
/// use seedroll::ScriptedRng;
///
/// let error = ScriptedRng::new(&[(20, 1)]).unwrap_err();
/// assert!(error.to_string().starts_with("a d1 has no face 20"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ScriptError {
    /// A face is 0, or above its die's sides.
    NoSuchFace {
        /// The pair's place in the script, from 0.
        index: usize,
        /// The face asked for.
        face: u32,
        /// The sides of its die.
        sides: u32,
    },
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::NoSuchFace { index, face, sides } = self;
        write!(
            f,
            "a d{sides} has no face {face}, at index {index} of the script; \
             a pair is (face, sides), with the face from 1 to the sides"
        )
    }
}

impl core::error::Error for ScriptError {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mulberry32;
    use crate::dice::roll_die;
    use core::num::NonZeroU32;
    use rand::RngExt;
    use std::vec::Vec;

    fn script_for(all_sides: impl Iterator<Item = u32>) -> Vec<(u32, u32)> {
        let mut rng = Mulberry32::new(7);
        all_sides
            .flat_map(|sides| [1, sides, rng.random_range(1..=sides)].map(|face| (face, sides)))
            .collect()
    }

    #[test]
    fn every_size_of_die_lands_as_scripted() {
        let mut rng = Mulberry32::new(1);
        let edges = [(1 << 31) - 1, 1 << 31, (1 << 31) + 1, u32::MAX];
        let any = (0..2000).map(|_| rng.next_u32().max(1));
        let script = script_for((1..=1000).chain(edges).chain(any));
        let mut rng = ScriptedRng::new(&script).unwrap();
        for &(face, sides) in &script {
            assert_eq!(roll_die(&mut rng, NonZeroU32::new(sides).unwrap()), face);
        }
        assert!(rng.is_finished_exactly());
    }

    #[test]
    fn rand_lands_as_scripted() {
        let script = script_for((1..=1000).chain([(1 << 30) - 1, 1 << 30]));
        let (mut single, mut prepared) = (
            ScriptedRng::new(&script).unwrap(),
            ScriptedRng::new(&script).unwrap(),
        );
        for &(face, sides) in &script {
            assert_eq!(single.random_range(1..=sides), face);
            let uniform = rand::distr::Uniform::new_inclusive(1, sides).unwrap();
            assert_eq!(prepared.sample(uniform), face);
        }
        assert!(single.is_finished_exactly() && prepared.is_finished_exactly());
    }

    #[test]
    fn too_few_and_too_many_rolls_show() {
        let mut rng = ScriptedRng::new(&[(3, 6)]).unwrap();
        assert!(!rng.is_finished_exactly());
        rng.next_u32();
        assert!(rng.is_finished_exactly());
        assert_eq!(rng.next_u32(), Mulberry32::new(0).next_u32());
        assert_eq!((rng.is_finished_exactly(), rng.overrun()), (false, 1));
    }

    #[test]
    fn impossible_faces_are_refused() {
        for (face, sides) in [(0, 6), (7, 6), (0, 0), (1, 0)] {
            let error = ScriptedRng::new(&[(1, 1), (face, sides)]).unwrap_err();
            let index = 1;
            assert_eq!(error, ScriptError::NoSuchFace { index, face, sides });
        }
    }
}
