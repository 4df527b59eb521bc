//! The features that serve other crates. `consumer/` tests them from outside, with rand itself.

#[cfg(feature = "arbitrary")]
mod arbitrary_values;
#[cfg(all(feature = "rand_08", feature = "rand_09"))]
mod older_rand;
#[cfg(feature = "serde")]
mod refusals;
#[cfg(feature = "serde")]
mod saved_forms;
