//! Distributions, pools, large sums and ability methods, through the public API.

#![cfg(feature = "alloc")]

mod big_numbers;
mod big_sums;
mod brute_force;
mod distributions;
mod limits;
mod methods;
mod pools;
mod processes;
mod sampling;
