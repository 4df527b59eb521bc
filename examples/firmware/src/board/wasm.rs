//! WebAssembly, started by `run-wasm.mjs`.

use core::fmt;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn print(start: *const u8, length: usize);
}

pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        print(text.as_ptr(), text.len());
        Ok(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn run() -> u32 {
    crate::report().into()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
