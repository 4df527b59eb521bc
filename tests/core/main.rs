//! The generators, counts, plain dice, ability scores and fairness test, through the public API.

mod ability;
mod count;
mod fairness;
mod generators;
mod rolls;
mod sums;
mod twister;
