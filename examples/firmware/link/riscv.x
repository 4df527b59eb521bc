/* QEMU's `virt` board, which starts at the beginning of its RAM. */
ENTRY(_start)
SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.text.start)) *(.text*) }
  .rodata : { *(.rodata* .srodata*) }
  .data : ALIGN(4K) { *(.data* .sdata* .bss* .sbss*) }
  _stack = ALIGN(16) + 16K;
  /DISCARD/ : { *(.eh_frame*) }
}
