; A demo for the player and its mods: a status bar that sprite 0 holds still over a scrolling
; landscape, a hero to walk, and more coins in a row than a line can show.
; It is UxROM with CHR RAM, or with NROM defined, NROM with CHR ROM.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007
OAMDMA    = $4014
PAD       = $4016
NMI_ON    = $80

OAM        = $0200
RING       = $0500 ; packets for the NMI to write: a count, an address, and that many tiles
ring_read  = $1F
ring_write = $20

BAR_ROWS   = 6
GROUND_ROW = 24
LINE_WIDTH = 28
COINS      = 10

.zeropage
pointer: .res 2
count:   .res 1
frames:  .res 1
buttons: .res 1
scroll:  .res 2
hero_y:  .res 1
facing:  .res 1 ; the attribute that flips the hero
crowded: .res 1 ; not zero if the last picture overflowed

.segment "HEADER"
.ifdef NROM
    .byte "NES", $1A, 2, 1, $01
.else
    .byte "NES", $1A, 4, 0, $21
.endif

.segment "TEXT"
message: .asciiz "WALK WITH THE ARROW KEYS"
title:   .asciiz "LIBSPRQ DEMO"

.ifdef NROM
    .segment "CHR"
    .include "art.inc"
    .res $2000 - (art_end - scenery)
.else
    .segment "ART"
    .include "art.inc"
    .res $8000 - (art_end - scenery)
.endif

.macro ppu_seek address
    lda #>(address)
    sta PPUADDR
    lda #<(address)
    sta PPUADDR
.endmacro

.macro point_at address
    lda #<(address)
    sta pointer
    lda #>(address)
    sta pointer + 1
.endmacro

; Each upload is one transfer, and so one picture in a dump.
.macro upload first, end
    ppu_seek first - scenery
    point_at first
    ldx #(end - first) / 16
    jsr copy_tiles
.endmacro

.macro select_bank number
    lda #number
    sta banks + number ; the ROM answers too, so it must hold the same value
.endmacro

.code
banks: .byte 0, 1

palette:
    .byte $21, $01, $11, $30,  $21, $07, $1A, $28,  $21, $0F, $16, $27,  $21, $0F, $0F, $0F
    .byte $21, $0F, $24, $30,  $21, $07, $27, $30,  $21, $0F, $0F, $0F,  $21, $0F, $0F, $0F

; For each row of attributes: sky and text, then bricks, then the ground.
attributes: .byte $00, $00, $00, $00, $AA, $55, $55, $55

reset:
    sei
    ldx #$FF
    txs
    inx
    stx PPUCTRL
    stx PPUMASK
    bit PPUSTATUS
:   bit PPUSTATUS
    bpl :-
:   lda #0
    sta $00, x
    lda #$FF
    sta OAM, x
    inx
    bne :-
:   bit PPUSTATUS
    bpl :-

    ppu_seek $3F00
:   lda palette, x
    sta PPUDATA
    inx
    cpx #32
    bne :-
.ifndef NROM
    select_bank 1
    upload scenery, scenery + 16 * (BUSH + 1)
    upload font, hero
    upload hero, items
    upload items, art_end
    select_bank 0
.endif
    ppu_seek $2000
    jsr draw_screen
    jsr draw_screen
    lda #GROUND_ROW * 8 - 17
    sta hero_y
    jsr place_sprites
    bit PPUSTATUS
    lda #NMI_ON
    sta PPUCTRL

main:
    lda frames
:   cmp frames
    beq :-
    jsr read_pad
    jsr walk
    jsr place_sprites
    jsr queue_text
    jsr scroll_below_bar
    jmp main

; Copies X tiles from the pointer to the PPU.
copy_tiles:
    ldy #0
@byte:
    lda (pointer), y
    sta PPUDATA
    iny
    bne :+
    inc pointer + 1
:   tya
    and #15
    bne @byte
    dex
    bne @byte
    rts

; Fills one nametable. Y is the row and X the column; `count` makes the two screens differ.
draw_screen:
    ldy #0
@row:
    ldx #0
@cell:
    jsr choose_tile
    sta PPUDATA
    inx
    cpx #32
    bne @cell
    iny
    cpy #30
    bne @row
    ldy #0
@attribute:
    tya
    lsr
    lsr
    lsr
    tax
    lda attributes, x
    sta PPUDATA
    iny
    cpy #64
    bne @attribute
    lda #5
    sta count
    rts

choose_tile:
    lda #SOIL
    cpy #GROUND_ROW + 1
    bcs @done
    lda #GRASS
    cpy #GROUND_ROW
    beq @done
    lda #RULE
    cpy #BAR_ROWS - 1
    beq @done
    bcc @sky
    txa
    clc
    adc count
    cpy #GROUND_ROW - 1
    beq @bushes
    cpy #18
    beq @bricks
    cpy #9
    bne @sky
    and #15
    cmp #CLOUD_LEFT
    beq @done
    cmp #CLOUD_RIGHT
    beq @done
@sky:
    lda #SKY
@done:
    rts
@bushes:
    and #11
    bne @sky
    lda #BUSH
    rts
@bricks:
    and #12
    bne @sky
    lda #BRICK
    rts

; Leaves A in bit 7 of `buttons`, down to Right in bit 0.
read_pad:
    lda #1
    sta PAD
    sta buttons
    lsr
    sta PAD
:   lda PAD
    lsr
    rol buttons
    bcc :-
    rts

walk:
    lsr buttons
    bcc @left
    lda #0
    sta facing
    inc scroll
    bne @left
    inc scroll + 1
@left:
    lsr buttons
    bcc @down
    lda #$40
    sta facing
    lda scroll
    bne :+
    dec scroll + 1
:   dec scroll
@down:
    lsr buttons
    bcc @up
    inc hero_y
@up:
    lsr buttons
    bcc :+
    dec hero_y
:   rts

; Sprite 0 lies on the rule under the bar, sprites 1 to 4 are the hero, and the coins follow.
place_sprites:
    ldx #3
:   lda @marker, x
    sta OAM, x
    dex
    bpl :-
    .repeat 4, part
        lda hero_y
        clc
        adc #(part / 2) * 8
        sta OAM + 4 + 4 * part
        lda #HERO + part
        sta OAM + 5 + 4 * part
        lda facing
        sta OAM + 6 + 4 * part
        lsr
        lsr
        lsr
        eor #112 + (part .mod 2) * 8
        sta OAM + 7 + 4 * part
    .endrepeat
    .repeat COINS, coin
        lda frames ; they drift apart and back in line
        lsr
        lsr
        and #(coin .mod 2) * 15
        ora #96
        sta OAM + 20 + 4 * coin
        lda #COIN
        sta OAM + 21 + 4 * coin
        lda #1
        sta OAM + 22 + 4 * coin
        lda #24 * coin
        sec
        sbc scroll
        sta OAM + 23 + 4 * coin
    .endrepeat
    rts
@marker: .byte (BAR_ROWS - 1) * 8, MARKER, $20, 128

.macro queue_byte
    sta RING, x
    inx
.endmacro

; Sends one line of the bar each frame, so that a change to its text shows at once.
queue_text:
    ldx ring_write
    lda #LINE_WIDTH
    queue_byte
    lda #$20
    queue_byte
    point_at title
    ldy #2 * 32 + 2
    lda frames
    lsr
    bcc :+
    point_at message
    ldy #4 * 32 + 2
:   tya
    queue_byte
    lda #LINE_WIDTH
    sta count
    ldy #0
@tile:
    lda (pointer), y
    beq :+ ; stay on the terminator, which is also the blank tile
    iny
:   queue_byte
    dec count
    bne @tile
    lda #1
    queue_byte
    lda #$20
    queue_byte
    lda #2 * 32 + 30
    queue_byte
    lda crowded
    beq :+
    lda #'!'
:   queue_byte
    stx ring_write
    rts

scroll_below_bar:
:   bit PPUSTATUS
    bvs :-
:   bit PPUSTATUS
    bvc :-
    ldx #40 ; into the blank lines under the rule
:   dex
    bne :-
    lda scroll
    sta PPUSCROLL
    stx PPUSCROLL
    lda scroll + 1
    and #1
    ora #NMI_ON
    sta PPUCTRL
    rts

nmi:
    pha
    txa
    pha
    tya
    pha
    lda PPUSTATUS
    and #$20
    sta crowded
    lda #0
    sta OAMADDR
    lda #>OAM
    sta OAMDMA
    ldx ring_read
@packet:
    cpx ring_write
    beq @sent
    ldy RING, x
    .repeat 2
        inx
        lda RING, x
        sta PPUADDR
    .endrepeat
    inx
:   lda RING, x
    sta PPUDATA
    inx
    dey
    bne :-
    beq @packet
@sent:
    stx ring_read
    lda #NMI_ON
    sta PPUCTRL
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #$1E
    sta PPUMASK
    inc frames
    pla
    tay
    pla
    tax
    pla
ignore:
    rti

.segment "VECTORS"
    .addr nmi, reset, ignore
