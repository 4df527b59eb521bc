//! Implementations of other crates' traits, each behind its feature.

#[cfg(any(feature = "rand_08", feature = "rand_09"))]
mod older_rand;
#[cfg(feature = "rand_08")]
pub(crate) mod rand_08;
#[cfg(feature = "rand_09")]
pub(crate) mod rand_09;
