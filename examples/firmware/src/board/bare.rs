//! Cortex-M0, RISC-V and ARMv4T, which print and exit through the debugger or emulator.

use core::fmt;
use semihosting::io::{Write, stdout};
use semihosting::process::exit;

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let written = stdout().and_then(|mut out| out.write_all(text.as_bytes()));
        written.map_err(|_| fmt::Error)
    }
}

extern "C" fn run() -> ! {
    exit(crate::report().into())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}

#[cfg(board = "cortex-m0")]
#[cortex_m_rt::entry]
fn start() -> ! {
    run()
}

#[cfg(board = "riscv")]
core::arch::global_asm!(
    ".section .text.start, \"ax\"",
    ".global _start",
    "_start:",
    "la sp, _stack",
    "call {run}",
    run = sym run,
);

// The core starts in Arm state, and `bx` switches it to Thumb.
#[cfg(board = "armv4t")]
core::arch::global_asm!(
    ".section .text.start, \"ax\"",
    ".arm",
    ".global _start",
    "_start:",
    "ldr sp, =_stack",
    "ldr r0, ={run}",
    "bx r0",
    ".ltorg",
    ".thumb",
    run = sym run,
);
