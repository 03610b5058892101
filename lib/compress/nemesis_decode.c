#include "compress/nemesis.h"

#include "compress/bits.h"
#include "compress/formats.h"

typedef struct nemesis_run {
    uint32_t pixels;
    uint8_t pixel_bits;
    uint8_t code_bits; /* 0 for an escape, and where there is no code */
} nemesis_run;

SPRQI_INLINE nemesis_run nemesis_make_run(unsigned pixel, unsigned length, unsigned code_bits) {
    const nemesis_run run = {.pixels = pixel * 0x11111111 >> (32 - 4 * length),
                             .pixel_bits = (uint8_t)(4 * length),
                             .code_bits = (uint8_t)code_bits};
    return run;
}

/* Fills in the run that each 8 bits start with. */
SPRQI_INLINE sprq_status nemesis_read_table(sprqi_decoder *decoder, nemesis_run *runs) {
    unsigned pixel = 0;
    for (unsigned byte; (byte = sprqi_decoder_byte(decoder)) != NEMESIS_TABLE_END;) {
        size_t offset = decoder->read - 1;
        if (byte >= NEMESIS_SELECT || offset == 2) { /* the game does not test the first */
            pixel = byte & 15;
            continue;
        }
        unsigned bits = byte & 15, code = sprqi_decoder_byte(decoder);
        if (bits == 0 || bits > NEMESIS_LONGEST_CODE || code >> bits != 0)
            return sprqi_decoder_fail(decoder, offset, "has an impossible code in its table");
        unsigned step = 1U << (NEMESIS_LONGEST_CODE - bits);
        for (unsigned row = code * step; row < (code + 1) * step; row++) {
            if (row >= NEMESIS_ESCAPE || runs[row].code_bits != 0)
                return sprqi_decoder_fail(decoder, offset, "has a code that overlaps another");
            runs[row] = nemesis_make_run(pixel, (byte >> 4) + 1, bits);
        }
    }
    return SPRQ_OK;
}

static void nemesis_undo_xor(uint8_t *rows, size_t size) {
    uint32_t previous = 0, row;
    for (size_t at = 0; at < size; at += sizeof row) {
        memcpy(&row, rows + at, sizeof row);
        previous ^= row;
        memcpy(rows + at, &previous, sizeof row);
    }
}

sprq_status sprqi_nemesis_decode(sprqi_decompression *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    size_t header = sprqi_decoder_word(&decoder, true), tiles = header % NEMESIS_XOR;
    if (tiles > NEMESIS_MOST_TILES)
        return sprqi_decoder_fail(&decoder, 0, "has more than 8192 tiles");
    size_t size = (tiles ? tiles : (size_t)NEMESIS_MOST_TILES) * NEMESIS_TILE_SIZE;
    nemesis_run runs[256];
    memset(runs, 0, sizeof runs);
    SPRQI_TRY(nemesis_read_table(&decoder, runs));
    SPRQI_TRY(sprqi_decompression_reserve(job, size));

    /* The game stops after the last row, even in the middle of a run. */
    sprqi_bit_writer pixels = {.to = job->output.data};
    const uint8_t *end = pixels.to + size;
    uint64_t position = 8 * (uint64_t)decoder.read;
    while (pixels.to < end) {
        uint64_t bits = sprqi_bits_peek(&decoder, position);
        SPRQI_UNROLL
        for (int code = 0; code < BITS_PEEKED / NEMESIS_ESCAPE_BITS; code++) {
            if (pixels.to >= end)
                break;
            nemesis_run run = runs[bits >> 56];
            if (run.code_bits == 0) {
                if (bits >> 56 < NEMESIS_ESCAPE) {
                    sprqi_bits_reach(&decoder, position + NEMESIS_LONGEST_CODE);
                    return sprqi_decoder_fail(&decoder, (size_t)(position / 8),
                                              "has a code that is not in its table");
                }
                unsigned escape = (unsigned)(bits >> (64 - NEMESIS_ESCAPE_BITS));
                run = nemesis_make_run(escape & 15, (escape >> 4 & 7) + 1, NEMESIS_ESCAPE_BITS);
            }
            sprqi_bits_put(&pixels, run.pixels, run.pixel_bits);
            bits <<= run.code_bits;
            position += run.code_bits;
        }
    }
    if (header & NEMESIS_XOR)
        nemesis_undo_xor(job->output.data, size);
    sprqi_bits_reach(&decoder, position);
    decoder.done = size;
    return sprqi_decoder_finish(&decoder);
}
