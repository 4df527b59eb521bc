//! A dice roller and Pokémon predictor that needs no allocator. It prints the same on every board.

#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg_attr(
    all(target_os = "none", target_family = "wasm"),
    path = "board/wasm.rs"
)]
#[cfg_attr(
    all(target_os = "none", not(target_family = "wasm")),
    path = "board/bare.rs"
)]
#[cfg_attr(not(target_os = "none"), path = "board/host.rs")]
mod board;
mod dice;
mod generators;
mod pokemon;

#[cfg(not(target_os = "none"))]
use board::main;
use core::fmt::Write;

/// Any error. It has been printed by the time that it is returned.
struct Failed;

impl<E: core::error::Error> From<E> for Failed {
    fn from(error: E) -> Self {
        let _ = writeln!(board::Console, "error: {error}");
        Self
    }
}

/// Prints everything, and returns the exit code.
fn report() -> u8 {
    let sections = input([generators::report, dice::report, pokemon::report]);
    let outcome = sections
        .iter()
        .try_for_each(|section| section(&mut board::Console));
    outcome.is_err().into()
}

/// Stands for something read from a button or a clock, so that the compiler cannot do the work.
fn input<T>(value: T) -> T {
    core::hint::black_box(value)
}
