/* Nemesis, Sega's format for Mega Drive tiles: runs of pixels under a prefix code.
 *
 * A big-endian word holds the number of tiles, and in its top bit whether each row is XORed with
 * the one before. The code table follows, until 0xFF: 0x80 | v selects pixel value v, and a byte
 * (run - 1) << 4 | bits is followed by that run's code. Then come the codes. Six ones are an escape
 * instead, and are followed by 3 bits of run - 1 and 4 of the pixel. */
#ifndef SPRQI_COMPRESS_NEMESIS_H
#define SPRQI_COMPRESS_NEMESIS_H

enum {
    NEMESIS_TILE_SIZE = 32,
    NEMESIS_MOST_TILES = 8192, /* the game counts rows in 16 bits, so 0 means this many too */
    NEMESIS_XOR = 0x8000,
    NEMESIS_SELECT = 0x80,
    NEMESIS_TABLE_END = 0xFF,
    NEMESIS_LONGEST_RUN = 8,
    NEMESIS_LONGEST_CODE = 8,
    NEMESIS_ESCAPE = 0xFC, /* the first 8 bits from which codes are escapes */
    NEMESIS_ESCAPE_BITS = 13
};

#endif
