//! Calls all of seedroll's heap-free API with opaque arguments. It is linked and never run: the
//! linker keeps the panic handler only if some call can reach it.

#![no_std]
#![no_main]
#![allow(dead_code, reason = "a run for part of the crate uses few helpers")]

mod opaque;

use opaque::*;
use seedroll::rand_core;

// Written by `calls.py`, from the crate's API and the files in `by_hand/`.
include!(env!("SEEDROLL_CALLS"));

#[unsafe(no_mangle)]
extern "C" fn _start() {
    call_everything();
    #[cfg(feature = "planted")]
    sink(planted as fn(&mut seedroll::Mulberry32, u32) -> u32);
}

#[cfg(feature = "planted")]
fn planted(rng: &mut seedroll::Mulberry32, sides: u32) -> u32 {
    rng.next_u32() % sides
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn a_panic_path_remains() -> ! {
    loop {
        sink(0);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    a_panic_path_remains()
}
