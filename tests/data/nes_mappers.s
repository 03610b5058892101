; Exercises the mapper whose number is MAPPER. Every other bank of the cartridge is random bytes,
; from which each frame takes its banks, modes, mirroring, scroll, sprites and some names. Banks and
; mirroring change again in the middle of the picture.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014
MMC1      = 1
MMC3      = 4
MMC2      = 9

.zeropage
frame:   .res 1
source:  .res 2
control: .res 1

.code
reset:  sei
        ldx #$FF
        txs
        lda #$40                ; no IRQs from the sound unit
        sta $4017
        ldx #3
:       bit PPUSTATUS
        bpl :-
        dex
        bne :-
        stx frame
        stx source
        jsr switch_prg
        lda #$80
        sta source+1
        jsr switch_chr
        jsr mirror_vertically
        lda #$20
        jsr seek
        ldy #0
@names: lda (source),y
        sta PPUDATA
        iny
        bne @names
        inc source+1
        lda source+1
        cmp #$88
        bne @names
        lda #$20                ; The pre-render line fetches this row. Nestopia's MMC2 misses those
        jsr seek                ; fetches, so the row must not move a latch.
:       sta PPUDATA
        iny
        cpy #32
        bne :-
        ldy #0
        lda #$3F
        jsr seek
:       sty PPUDATA
        iny
        cpy #32
        bne :-
        lda #0
        jsr seek
        bit PPUSTATUS
        lda #$80
        sta PPUCTRL
        cli
:       jmp :-

seek:   sta PPUADDR
        lda #0
        sta PPUADDR
        rts

nmi:    inc frame
        jsr switch_prg
        lda source+1            ; on to another page of $8000-$DFFF
        clc
        adc #7
        cmp #$E0
        bcc :+
        sbc #$60
:       sta source+1
        sta OAMDMA
        jsr switch_chr

.if MAPPER = MMC2
        lda #$0F
        sta PPUADDR
        lda frame
    .repeat 4
        asl
    .endrepeat
        and #$30
        ora #$C8                ; $0FD8 and $0FE8 among others
        sta PPUADDR
        lda PPUDATA
.endif
        lda frame               ; a byte of patterns, read through the port, becomes a name
        and #$1F
        jsr seek
        lda PPUDATA
        ldx PPUDATA
        lda #$21
        jsr seek
        stx PPUDATA
        lda #0
        jsr seek

        ldy #20
        lda (source),y
        sta PPUSCROLL
        iny
        lda (source),y
        and #$7F
        sta PPUSCROLL
        iny
        lda (source),y
.if MAPPER = MMC3               ; its counter needs the layers in different tables
        and #$13
        cmp #$10
        bcs :+
        ora #$08
:
.elseif MAPPER = MMC2           ; Nestopia lets any row of a tile move the first table's latch, so
        and #$03                ; only the port reads that table
        ora #$18
.else
        and #$3B
.endif
        ora #$80
        sta PPUCTRL
        lda #$1E
        sta PPUMASK

.if MAPPER = MMC3
        lda frame
        and #7
        ora #64
        sta $C000
        sta $C001
        sta $E001
        rti
irq:    sta $E000
        sta $E001
.else
        ldy #8
.endif
        ldx frame               ; so the switch moves along the lines
:       dex
        bne :-
.if MAPPER <> MMC3
        dey
        bne :-
.endif
        lda source+1
        eor #1
        sta source+1
        jsr switch_chr
.if MAPPER <> MMC3
irq:
.endif
        rti

.if MAPPER = MMC1
.macro shift_in address
    .repeat 5
        sta address
        lsr
    .endrepeat
.endmacro

; Every bank of 16 KiB ends with this code, so any mode is safe.
switch_prg:
        inc all_ones            ; resets the shifter, and the second write is missed
        lda frame
        and #$0F
        shift_in $E000
        rts
all_ones:
        .byte $FF

switch_chr:
        ldy #0
        lda (source),y
        and #$1F
        sta control
        iny
        lda (source),y
        and #$1F
        shift_in $A000
        iny
        lda (source),y
        and #$1F
        shift_in $C000
        lda control
        shift_in $8000
        rts

mirror_vertically:
        lda #$0E
        shift_in $8000
        rts

.elseif MAPPER = MMC2
switch_prg:
        lda frame
        and #$0F
        sta $A000
        rts

switch_chr:
        ldy #0
    .repeat 5, i
        lda (source),y
        sta $B000 + i * $1000
        iny
    .endrepeat
        rts

mirror_vertically:
        lda #0
        sta $F000
        rts

.else
switch_prg:
        lda frame
        ror
        ror
        ror
        and #$C0
        sta control
        ldx frame
        ora #6
        sta $8000
        stx $8001
        ora #7
        sta $8000
        dex
        stx $8001
        rts

switch_chr:
        ldy #5
:       tya
        ora control
        sta $8000
        lda (source),y
        sta $8001
        dey
        bpl :-
        sta $A000
        rts

mirror_vertically:
        lda #0
        sta $A000
        rts
.endif

.segment "VECTORS"
        .word nmi, reset, irq
