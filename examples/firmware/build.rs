//! Names the board, and gives the linker its memory map.

fn main() {
    println!("cargo::rerun-if-changed=link");
    println!(r#"cargo::rustc-check-cfg=cfg(board, values("cortex-m0", "armv4t", "riscv"))"#);
    let (board, script) = match std::env::var("TARGET").unwrap_or_default().as_str() {
        // cortex-m-rt's script, which includes `memory.x`.
        "thumbv6m-none-eabi" => ("cortex-m0", "link.x"),
        "thumbv4t-none-eabi" => ("armv4t", "armv4t.x"),
        "riscv32imc-unknown-none-elf" => ("riscv", "riscv.x"),
        _ => return,
    };
    println!("cargo::rustc-cfg=board=\"{board}\"");
    println!(
        "cargo::rustc-link-search={}/link",
        env!("CARGO_MANIFEST_DIR")
    );
    println!("cargo::rustc-link-arg=-T{script}");
}
