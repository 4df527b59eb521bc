//! An adapter that hides an LCG's weak low bits.

use super::glue::try_rng_items;
use super::words::fill_tail;
use crate::pure;
use rand_core::{Rng, SeedableRng, TryRng};

/// Makes each word from the top halves of two of `G`'s words, the first one low.
///
/// Use it to give [`PokeLcg`](crate::PokeLcg) or [`PokeArng`](crate::PokeArng) to code that reads
/// low bits. It costs two steps a word and halves the period, and its lowest byte still comes from
/// only 24 bits of state, so prefer another generator where there is a choice.
///
/// ```
/// use seedroll::{HighBits, PokeLcg};
///
/// // The next states are 0xFD03C7B9 and 0x538CC838.
/// let mut rng = HighBits::new(PokeLcg::new(0xA7BB009E));
/// assert_eq!(rng.next_u32(), 0x538C_FD03);
/// assert_eq!(rng.into_inner().state(), 0x538CC838);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HighBits<G>(G);

impl<G> HighBits<G> {
    /// Wraps `inner`.
    #[must_use]
    pub const fn new(inner: G) -> Self {
        Self(inner)
    }

    /// The wrapped generator.
    #[must_use]
    pub const fn inner(&self) -> &G {
        &self.0
    }

    /// The wrapped generator, to jump it or step it back. One word of ours is two of its steps.
    pub const fn inner_mut(&mut self) -> &mut G {
        &mut self.0
    }

    /// Unwraps the generator.
    #[must_use]
    pub fn into_inner(self) -> G {
        self.0
    }
}

impl<G: Rng> HighBits<G> {
    /// Draws one word.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let low = self.0.next_u32() >> 16;
        low | (self.0.next_u32() & 0xFFFF_0000)
    }

    /// Draws two words and joins them, the first one low.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        let low = u64::from(self.next_u32());
        low | u64::from(self.next_u32()) << 32
    }

    /// Fills `bytes` with little-endian words, dropping the unused tail of the last.
    pub fn fill_bytes(&mut self, bytes: &mut [u8]) {
        let (words, tail) = bytes.as_chunks_mut();
        for word in words {
            *word = self.next_u32().to_le_bytes();
        }
        fill_tail(tail, || self.next_u32());
    }
}

impl<G: Rng + Clone> HighBits<G> {
    /// The pure form of [`next_u32`](Self::next_u32).
    #[must_use]
    pub fn next_u32_pure(self) -> (u32, Self) {
        pure(self, Self::next_u32)
    }

    /// The pure form of [`next_u64`](Self::next_u64).
    #[must_use]
    pub fn next_u64_pure(self) -> (u64, Self) {
        pure(self, Self::next_u64)
    }

    /// The pure form of [`fill_bytes`](Self::fill_bytes).
    #[must_use]
    pub fn fill_bytes_pure(mut self, bytes: &mut [u8]) -> Self {
        self.fill_bytes(bytes);
        self
    }
}

impl<G: Rng> TryRng for HighBits<G> {
    try_rng_items!();
}

/// Seeds the wrapped generator.
impl<G: SeedableRng> SeedableRng for HighBits<G> {
    type Seed = G::Seed;

    fn from_seed(seed: G::Seed) -> Self {
        Self(G::from_seed(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self(G::seed_from_u64(seed))
    }

    fn from_rng<R: Rng + ?Sized>(rng: &mut R) -> Self {
        Self(G::from_rng(rng))
    }

    fn try_from_rng<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        G::try_from_rng(rng).map(Self)
    }
}
