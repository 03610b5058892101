/* The start of a cartridge. Emulators look only for the branch and the fixed byte. */
.globl _start
_start:
    b main
    .org 0xB2
    .byte 0x96
    .org 0xE0
