//! The public face of the 256-bit count.

use super::arithmetic::{LIMBS, ratio_to_f64};
use core::cmp::Ordering;

/// An exact number of ways, from 0 to 2^256 − 1, with no heap.
///
/// It prints and parses as a decimal number.
///
/// ```
/// use seedroll::{count::Count, dice::Dice};
///
/// let outcomes = Dice::new(20, 100)?.sums()?.outcomes();
/// assert_eq!(outcomes.to_string(), format!("1{}", "0".repeat(40)));
/// assert_eq!(outcomes.to_u128(), None);
/// assert_eq!(Count::new(36).to_u64(), Some(36));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Count {
    /// Lowest first. Small cores multiply 32-bit limbs best.
    pub(super) limbs: [u32; LIMBS],
}

impl Count {
    /// No ways.
    pub const ZERO: Self = Self::new(0);
    /// One way.
    pub const ONE: Self = Self::new(1);
    /// 2^256 − 1.
    pub const MAX: Self = Self {
        limbs: [u32::MAX; LIMBS],
    };

    /// The count `value`.
    #[inline]
    #[must_use]
    pub const fn new(value: u128) -> Self {
        let mut limbs = [0; LIMBS];
        limbs[0] = value as u32;
        limbs[1] = (value >> 32) as u32;
        limbs[2] = (value >> 64) as u32;
        limbs[3] = (value >> 96) as u32;
        Self { limbs }
    }

    /// Whether this is 0.
    #[must_use]
    pub const fn is_zero(&self) -> bool {
        self.compare(&Self::ZERO).is_eq()
    }

    /// The count, if it fits.
    #[must_use]
    pub const fn to_u64(&self) -> Option<u64> {
        match self.to_u128() {
            Some(value) if value <= u64::MAX as u128 => Some(value as u64),
            _ => None,
        }
    }

    /// The count, if it fits.
    #[must_use]
    pub const fn to_u128(&self) -> Option<u128> {
        let [a, b, c, d, 0, 0, 0, 0] = self.limbs else {
            return None;
        };
        Some(a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96)
    }

    /// The nearest float.
    #[must_use]
    pub const fn to_f64(&self) -> f64 {
        ratio_to_f64(*self, Self::ONE)
    }

    /// The count as little-endian bytes.
    #[must_use]
    pub fn to_le_bytes(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        for (chunk, limb) in bytes.as_chunks_mut().0.iter_mut().zip(self.limbs) {
            *chunk = limb.to_le_bytes();
        }
        bytes
    }

    /// The count that these little-endian bytes hold.
    #[must_use]
    pub fn from_le_bytes(bytes: [u8; 32]) -> Self {
        let mut limbs = [0; LIMBS];
        for (limb, chunk) in limbs.iter_mut().zip(bytes.as_chunks().0) {
            *limb = u32::from_le_bytes(*chunk);
        }
        Self { limbs }
    }

    /// The sum, unless it is above [`MAX`](Self::MAX).
    #[must_use]
    pub const fn checked_add(mut self, other: Self) -> Option<Self> {
        if self.add(&other) { None } else { Some(self) }
    }

    /// The difference, unless it is below 0.
    #[must_use]
    pub const fn checked_sub(mut self, other: Self) -> Option<Self> {
        if self.subtract(&other) {
            None
        } else {
            Some(self)
        }
    }

    /// The product, unless it is above [`MAX`](Self::MAX).
    #[must_use]
    pub const fn checked_mul(mut self, other: Self) -> Option<Self> {
        if self.multiply(&other).is_zero() {
            Some(self)
        } else {
            None
        }
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(other)
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! count_from {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Count {
            fn from(value: $integer) -> Self {
                Self::new(value.into())
            }
        }
    )*};
}

count_from!(u8, u16, u32, u64, u128);
