; The demo's tiles, in the order of pattern memory: the scenery, the font and the sprites.

.linecont +

; One bit plane of the eight characters from `column` of a row of ".123".
.macro plane_row row, column, plane
    .local bits
    bits .set 0
    .repeat 8, i
        .if .strat(row, column + i) = '.'
            bits .set bits * 2
        .else
            bits .set bits * 2 + ((.strat(row, column + i) >> plane) & 1)
        .endif
    .endrepeat
    .byte bits
.endmacro

; Eight rows of tiles side by side, with a space between them.
.macro tiles r0, r1, r2, r3, r4, r5, r6, r7
    .repeat (.strlen(r0) + 1) / 9, tile
        .repeat 2, plane
            plane_row r0, 9 * tile, plane
            plane_row r1, 9 * tile, plane
            plane_row r2, 9 * tile, plane
            plane_row r3, 9 * tile, plane
            plane_row r4, 9 * tile, plane
            plane_row r5, 9 * tile, plane
            plane_row r6, 9 * tile, plane
            plane_row r7, 9 * tile, plane
        .endrepeat
    .endrepeat
.endmacro

; Letters of 3x5 cells in colour 3, each five digits whose bits are the cells of a row.
.macro glyphs digits
    .local cells
    .repeat (.strlen(digits) + 1) / 6, glyph
        .repeat 2
            .repeat 7, row
                cells .set .strat(digits, 6 * glyph + (.strat("0112334", row) & 7))
                .byte (cells & 4) * $18 | (cells & 2) * $0C | (cells & 1) * $06
            .endrepeat
            .byte 0
        .endrepeat
    .endrepeat
.endmacro

.macro letters
    glyphs "25743 25755 65656 34443 65556 74647 74644 34553 55755 72227 11152 55655 44447 57755"
    glyphs "75555 25552 65644 25563 65655 34216 72222 55557 55552 55775 55255 55222 71247 32223"
    glyphs "44211 62226 25000 00007"
.endmacro

.enum
    SKY
    RULE
    CLOUD_LEFT
    CLOUD_RIGHT
    GRASS
    SOIL
    BRICK
    BUSH
.endenum

scenery:
    tiles "........ 33333333 ........ ........ 2.2..2.2 11111111 33333331 ...22...", \
          "........ 33333333 .....333 33...... 22222222 11131111 22222221 .222222.", \
          "........ 11111111 ...33333 3333.... 22222222 11111111 22222221 22232222", \
          "........ ........ .3333333 333333.. 22122212 11111131 11111111 22222232", \
          "........ ........ 33333333 3333333. 21112111 11111111 33313333 23222222", \
          "........ ........ 33333333 33333333 11111111 13111111 22212222 22222222", \
          "........ ........ .3333333 3333333. 11111111 11111111 22212222 .222322.", \
          "........ ........ ........ ........ 11111111 11111311 11111111 ...11..."
    .res (' ' - BUSH - 1) * 16

font:
    glyphs "00000 22202 55000 57575 36236 51245 25257 22000 12221 42224 05250 02720 00024 00700"
    glyphs "00002 11244 75557 26227 71747 71317 55711 74717 74757 71222 75757 75717 02020 02024"
    glyphs "12421 07070 42124 61202"
    letters
    letters

.enum
    HERO = $80 ; four tiles
    COIN = HERO + 4
    MARKER
.endenum

hero:
    tiles ".....111 111.....", \
          "...11222 22211...", \
          "..122222 222221..", \
          ".1222222 2222221.", \
          ".1223332 2333221.", \
          "12223132 23132221", \
          "12223132 23132221", \
          "12223332 23332221"
    tiles "12222222 22222221", \
          "12212222 22221221", \
          ".1221222 2221221.", \
          ".1222111 1112221.", \
          "..122222 222221..", \
          "...11222 22211...", \
          "..133111 111331..", \
          "..1111.. ..1111.."
items:
    tiles "..1111.. 33333333", \
          ".123321. ........", \
          "12322221 ........", \
          "12322221 ........", \
          "12222221 ........", \
          "12222221 ........", \
          ".122221. ........", \
          "..1111.. ........"
art_end:
