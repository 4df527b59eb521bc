//! Rolling `Dice`, one at a time or in lanes.

use super::Dice;
use super::die::{face_from, face_of, guess_from_top_half, is_close, roll_die};
use crate::pure;
use crate::simd::{HAS_VECTORS, dispatch};
use core::fmt;
use core::iter::FusedIterator;
use rand_core::Rng;

/// How many dice are rolled together.
const LANES: usize = 64;
/// Up to this many sides, a guess from 16 bits is wrong seldom enough to be the quicker way.
const SMALL_DIE: u32 = 20;

impl Dice {
    /// Rolls the dice and returns their total.
    ///
    /// A die nearly always takes one word and never more than two, so this ends for every
    /// generator. Its relative bias is at most `sides / 2^64`.
    #[inline]
    pub fn roll<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        // The commonest roll, and on small cores the loop below would double its cost.
        if self.count == 1 {
            return roll_die(rng, self.sides).into();
        }
        self.roll_many(rng)
    }

    fn roll_many<R: Rng + ?Sized>(&self, rng: &mut R) -> i64 {
        let mut left = usize::from(self.count);
        let mut total = 0;
        if HAS_VECTORS && left >= LANES {
            total = total_in_lanes(rng, self.sides(), left / LANES);
            left %= LANES;
        }
        for _ in 0..left {
            total += i64::from(roll_die(rng, self.sides));
        }
        total
    }

    /// The pure form of [`roll`](Self::roll).
    #[must_use]
    pub fn roll_pure<G: Rng + Clone>(&self, rng: G) -> (i64, G) {
        pure(rng, |rng| self.roll(rng))
    }

    /// The faces that [`roll`](Self::roll) would add up, in order. Each is rolled when it is asked
    /// for.
    pub fn faces<'r, R: Rng + ?Sized>(&self, rng: &'r mut R) -> Faces<&'r mut R> {
        Faces::new(self, rng)
    }

    /// The pure form of [`faces`](Self::faces). The generator that comes back is past all the
    /// faces, however many are looked at.
    #[must_use = "this returns the faces and the next generator"]
    pub fn faces_pure<G: Rng + Clone>(&self, rng: G) -> (Faces<G>, G) {
        (Faces::new(self, rng.clone()), self.roll_pure(rng).1)
    }

    /// Writes the same faces as [`faces`](Self::faces) to the start of `buffer`, and returns that
    /// part. It is several times faster for many dice.
    ///
    /// ```
    /// use seedroll::{Mulberry32, dice::Dice};
    ///
    /// let mut buffer = [0; 8];
    /// let faces = Dice::constant::<2, 6>().fill_faces(&mut Mulberry32::new(1), &mut buffer)?;
    /// assert_eq!(faces, [4, 1]);
    /// # Ok::<(), seedroll::dice::BufferTooShort>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `buffer` has no room for all the dice. Nothing is drawn.
    pub fn fill_faces<'b, R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        buffer: &'b mut [u32],
    ) -> Result<&'b mut [u32], BufferTooShort> {
        let too_short = BufferTooShort {
            needed: self.count.into(),
            found: buffer.len(),
        };
        let faces = buffer.get_mut(..too_short.needed).ok_or(too_short)?;
        let mut singles = &mut *faces;
        if HAS_VECTORS && singles.len() >= LANES {
            let (blocks, rest) = singles.as_chunks_mut();
            fill_in_lanes(rng, self.sides(), blocks);
            singles = rest;
        }
        for face in singles {
            *face = roll_die(rng, self.sides);
        }
        Ok(faces)
    }

    /// The pure form of [`fill_faces`](Self::fill_faces).
    #[must_use = "this returns the next generator"]
    pub fn fill_faces_pure<'b, G: Rng + Clone>(
        &self,
        rng: G,
        buffer: &'b mut [u32],
    ) -> (Result<&'b mut [u32], BufferTooShort>, G) {
        pure(rng, |rng| self.fill_faces(rng, buffer))
    }
}

fn fill_in_lanes<R: Rng + ?Sized>(rng: &mut R, sides: u32, blocks: &mut [[u32; LANES]]) {
    dispatch(
        #[inline(always)]
        move |_| {
            for block in blocks {
                roll_block(rng, sides, block);
            }
        },
    );
}

fn total_in_lanes<R: Rng + ?Sized>(rng: &mut R, sides: u32, blocks: usize) -> i64 {
    dispatch(
        #[inline(always)]
        move |_| {
            let mut total = 0;
            let mut faces = [0; LANES];
            for _ in 0..blocks {
                roll_block(rng, sides, &mut faces);
                for face in faces {
                    total += i64::from(face);
                }
            }
            total
        },
    )
}

/// Each die takes at least one word, so drawing one for each up front never draws too many. Where
/// the generator is a counter, the compiler puts that loop in lanes too.
#[inline(always)]
fn roll_block<R: Rng + ?Sized>(rng: &mut R, sides: u32, faces: &mut [u32; LANES]) {
    let mut words = [0; LANES];
    for word in &mut words {
        *word = rng.next_u32();
    }
    let mut undecided = false;
    if sides <= SMALL_DIE {
        for lane in 0..LANES {
            let guess = guess_from_top_half(words[lane], sides);
            faces[lane] = guess.face;
            undecided |= !guess.is_certain;
        }
    } else {
        for lane in 0..LANES {
            faces[lane] = face_of(words[lane], sides);
            undecided |= is_close(words[lane].wrapping_mul(sides), sides);
        }
    }
    if undecided {
        redo_block(rng, sides, &words, faces);
    }
}

#[cold]
#[inline(never)]
fn redo_block<R: Rng + ?Sized>(rng: &mut R, sides: u32, drawn: &[u32], faces: &mut [u32]) {
    let mut drawn = drawn.iter().copied();
    let mut draw = || drawn.next().unwrap_or_else(|| rng.next_u32());
    for face in faces {
        *face = face_from(draw(), sides, &mut draw);
    }
}

/// The faces of one roll, in order. See [`Dice::faces`].
///
/// ```
/// use seedroll::{Mulberry32, dice::Dice};
///
/// let mut rng = Mulberry32::new(5);
/// assert_eq!(Dice::constant::<3, 6>().faces(&mut rng).filter(|&face| face >= 5).count(), 2);
/// ```
#[derive(Clone, Debug)]
#[must_use = "no die is rolled until its face is asked for"]
pub struct Faces<R> {
    rng: R,
    left: Dice,
}

impl<R> Faces<R> {
    fn new(dice: &Dice, rng: R) -> Self {
        Self { rng, left: *dice }
    }
}

impl<R: Rng> Iterator for Faces<R> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.left.count = self.left.count.checked_sub(1)?;
        Some(roll_die(&mut self.rng, self.left.sides))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left.count.into(), Some(self.left.count.into()))
    }
}

impl<R: Rng> ExactSizeIterator for Faces<R> {}
impl<R: Rng> FusedIterator for Faces<R> {}

/// A buffer has no room for all the faces of a roll.
///
/// ```
/// use seedroll::{Mulberry32, dice::Dice};
///
/// let error = Dice::constant::<3, 6>().fill_faces(&mut Mulberry32::new(1), &mut [0; 2]).unwrap_err();
/// assert_eq!(error.to_string(), "3 dice need a buffer of at least 3 faces, not 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BufferTooShort {
    needed: usize,
    found: usize,
}

impl fmt::Display for BufferTooShort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, found } = self;
        write!(
            f,
            "{needed} dice need a buffer of at least {needed} faces, not {found}"
        )
    }
}

impl core::error::Error for BufferTooShort {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mt19937, Mulberry32, PokeLcg};
    use std::vec::Vec;

    fn check_lanes<G: Rng + Clone + Eq + fmt::Debug>(start: G) {
        // The large dice take the second word often, and the small ones almost never.
        for sides in [1, 6, 20, 100, 65_536, 20_000_003, 3_000_000_000, u32::MAX] {
            for count in [0, 1, 2, 63, 64, 65, 127, 128, 4001] {
                let dice = Dice::new(count, sides).unwrap();
                let mut after = start.clone();
                let singles: Vec<u32> = dice.faces(&mut after).collect();

                let mut buffer = [0; 4096];
                let (filled, rng) = dice.fill_faces_pure(start.clone(), &mut buffer);
                assert_eq!((&*filled.unwrap(), &rng), (&singles[..], &after), "{dice}");
                let total = singles.iter().copied().map(i64::from).sum();
                assert_eq!(dice.roll_pure(start.clone()), (total, after), "{dice}");
            }
        }
    }

    #[test]
    fn lanes_give_the_faces_and_state_of_single_rolls() {
        crate::simd::for_each_level(|| {
            check_lanes(Mulberry32::new(20_416_522));
            check_lanes(PokeLcg::new(2));
            check_lanes(Mt19937::new(3));
        });
    }
}
