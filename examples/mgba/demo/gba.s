@ The little of a cartridge's header that mGBA looks at.
        .global _start
_start: b       play
        .org    0xB2
        .byte   0x96
        .org    0xC0
