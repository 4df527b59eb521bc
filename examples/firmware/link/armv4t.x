/* For QEMU's user mode, which faults if code shares a page with data. */
ENTRY(_start)
SECTIONS {
  . = 0x10000;
  .text : { KEEP(*(.text.start)) *(.text*) }
  .rodata : ALIGN(0x10000) { *(.rodata*) }
  .data : ALIGN(0x10000) { LONG(0) *(.data* .bss*) . = ALIGN(8) + 16K; _stack = .; }
  /DISCARD/ : { *(.ARM.exidx*) }
}
