//! The bridge to rand 0.9.

use super::older_rand::{Source, adapter, implement_for_generators, seed_from};
use rand_core_09::{RngCore, TryRngCore};

adapter! {
    /// Lets this crate's dice draw from a generator of rand 0.9. It needs the `rand_09` feature.
    ///
    /// The other way needs no adapter: with that feature, this crate's generators implement rand
    /// 0.9's `RngCore` and `SeedableRng`.
    ///
    /// ```
    /// # mod rand { pub use rand_core_09::RngCore; }
    /// use seedroll::{dice::Dice, rng::Rand09};
    ///
    /// fn damage(rng: &mut impl rand::RngCore) -> i64 {
    ///     Dice::constant::<2, 6>().roll(&mut Rand09::new(rng))
    /// }
    /// assert_eq!(damage(&mut seedroll::Mulberry32::new(1)), 5);
    /// ```
    Rand09, rand_core_09
}

implement_for_generators! {
    rand_core_09,
    draws: {},
    seeds: {
        fn from_rng(rng: &mut impl RngCore) -> Self {
            rand_core::SeedableRng::from_rng(&mut Rand09(rng))
        }

        fn try_from_rng<R: TryRngCore>(rng: &mut R) -> Result<Self, R::Error> {
            seed_from(Fallible(rng))
        }
    }
}

struct Fallible<'a, R>(&'a mut R);

impl<R: TryRngCore> Source for Fallible<'_, R> {
    type Error = R::Error;

    fn word(&mut self) -> Result<u32, R::Error> {
        self.0.try_next_u32()
    }

    fn double_word(&mut self) -> Result<u64, R::Error> {
        self.0.try_next_u64()
    }

    fn bytes(&mut self, bytes: &mut [u8]) -> Result<(), R::Error> {
        self.0.try_fill_bytes(bytes)
    }
}
