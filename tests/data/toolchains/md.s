/* The start of a cartridge. */
.globl _start
_start:
    .long 0xFFFE00, main
    .org 0x100
    .ascii "SEGA MEGA DRIVE "
    .org 0x1F0
    .ascii "U               "
