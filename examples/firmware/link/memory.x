/* The BBC micro:bit's nRF51822. The stack grows down from the end of RAM, and faults at its start. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
