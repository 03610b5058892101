; The start of a cartridge. The stack keeps clear of the mapper's registers.
    .area _HEADER (ABS)
    .org 0
    ld sp, #0xDFF0
    jp initialise
    .area _CODE
    .area _GSINIT
initialise:
    .area _GSFINAL
    jp _main
