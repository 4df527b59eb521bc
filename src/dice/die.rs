//! The one rule that turns words into faces. It decides values, so it can never change.
//!
//! `face = 1 + floor(sides · (w1·2^32 + w2) / 2^64)`, where `w2` is drawn only if it can matter.

use core::num::NonZeroU32;
use rand_core::Rng;

/// Thumb-1 and 16-bit cores have no 32×32→64-bit multiply, and the library call for it costs more
/// than the rest of a roll.
const NARROW_MULTIPLY: bool = cfg!(any(
    all(target_arch = "arm", not(target_has_atomic = "32")),
    target_pointer_width = "16",
));

#[inline(always)]
pub(crate) fn roll_die<R: Rng + ?Sized>(rng: &mut R, sides: NonZeroU32) -> u32 {
    face_from(sides.get(), || rng.next_u32())
}

#[inline(always)]
pub(super) fn face_from(sides: u32, mut draw: impl FnMut() -> u32) -> u32 {
    let word = draw();
    let face = face_of(word, sides);
    let fraction = word.wrapping_mul(sides);
    if is_close(fraction, sides) {
        face + carry(fraction, sides, draw())
    } else {
        face
    }
}

/// The face that one word gives, unless its fraction [`is_close`].
#[inline(always)]
pub(super) fn face_of(word: u32, sides: u32) -> u32 {
    1 + if NARROW_MULTIPLY && sides >> 16 == 0 {
        high_product_by_halves(word, sides)
    } else {
        high_product(word, sides)
    }
}

/// Whether the low half of `word · sides` is so near the next face that a second word decides.
#[inline(always)]
pub(super) fn is_close(fraction: u32, sides: u32) -> bool {
    fraction > sides.wrapping_neg()
}

#[cold]
fn carry(fraction: u32, sides: u32, second_word: u32) -> u32 {
    let (_, carried) = fraction.overflowing_add(high_product(second_word, sides));
    carried.into()
}

#[inline(always)]
fn high_product(word: u32, sides: u32) -> u32 {
    ((u64::from(word) * u64::from(sides)) >> 32) as u32
}

/// [`high_product`] for `sides` below 2^16.
#[inline(always)]
fn high_product_by_halves(word: u32, sides: u32) -> u32 {
    ((word >> 16) * sides + (((word & 0xFFFF) * sides) >> 16)) >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrow_multiply_equals_the_wide_one() {
        let mut rng = crate::Mulberry32::new(3);
        for sides in 1..=0xFFFF {
            for word in [0, 0xFFFF, u32::MAX, u32::MAX / sides, rng.next_u32()] {
                assert_eq!(
                    high_product_by_halves(word, sides),
                    high_product(word, sides)
                );
            }
        }
    }
}
