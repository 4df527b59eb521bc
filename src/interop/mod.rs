//! Implementations of other crates' traits, each behind its feature.

#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(any(feature = "arbitrary", feature = "serde"))]
mod enums;
#[cfg(any(feature = "rand_08", feature = "rand_09"))]
mod older_rand;
#[cfg(feature = "rand")]
mod rand;
#[cfg(feature = "rand_08")]
pub(crate) mod rand_08;
#[cfg(feature = "rand_09")]
pub(crate) mod rand_09;
#[cfg(feature = "serde")]
mod serde;
