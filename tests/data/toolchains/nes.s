; The start of a cartridge with CHR RAM.
.import _main, zerobss, copydata
.export __STARTUP__ : absolute = 1, _frame_count
.include "zeropage.inc"

.segment "HEADER"
    .byte "NES", $1A, 2, 0

.bss
_frame_count: .res 1

.code
reset:
    sei
    ldx #$FF
    txs
:   bit $2002
    bpl :-
:   bit $2002
    bpl :-
    jsr zerobss
    jsr copydata
    lda #0
    sta sp
    lda #8
    sta sp + 1
    jmp _main
nmi:
    pha
    lda #2
    sta $4014
    inc _frame_count
    pla
    rti

.segment "VECTORS"
    .word nmi, reset, reset
