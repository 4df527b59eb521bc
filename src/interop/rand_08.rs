//! The bridge to rand 0.8, whose traits are in rand_core 0.6.

use super::older_rand::{Source, adapter, implement_for_generators, seed_from};
use rand_core_06::{Error, RngCore};

adapter! {
    /// Lets this crate's dice draw from a generator of rand 0.8. It needs the `rand_08` feature.
    ///
    /// The other way needs no adapter: with that feature, this crate's generators implement rand
    /// 0.8's `RngCore` and `SeedableRng`.
    ///
    /// ```
    /// # mod rand { pub use rand_core_06::RngCore; }
    /// use seedroll::{dice::Dice, rng::Rand08};
    ///
    /// fn damage(rng: &mut impl rand::RngCore) -> i64 {
    ///     Dice::constant::<2, 6>().roll(&mut Rand08::new(rng))
    /// }
    /// assert_eq!(damage(&mut seedroll::Mulberry32::new(1)), 5);
    /// ```
    Rand08, rand_core_06
}

implement_for_generators! {
    rand_core_06,
    draws: {
        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
            rand_core::Rng::fill_bytes(self, bytes);
            Ok(())
        }
    },
    seeds: {
        fn from_rng<R: RngCore>(rng: R) -> Result<Self, Error> {
            seed_from(Rand08(rng))
        }
    }
}

impl<R: RngCore> Source for Rand08<R> {
    type Error = Error;

    fn word(&mut self) -> Result<u32, Error> {
        Ok(self.0.next_u32())
    }

    fn double_word(&mut self) -> Result<u64, Error> {
        Ok(self.0.next_u64())
    }

    fn bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.try_fill_bytes(bytes)
    }
}
