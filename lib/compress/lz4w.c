/* SGDK's LZ4W, which counts in big-endian words.
 *
 * A block is a word LLLL MMMM OOOOOOOO, then L literal words, then a copy of M + 1 words from
 * O + 1 back. If M is 0 and O is not, the copy is of O + 2 words, and a further word holds 1 less
 * the distance in 15 bits. A zero block ends the stream, and the word after it holds an odd last
 * byte if its top bit is set. */
#include "compress/formats.h"
#include "compress/parse.h"

enum {
    LZ4W_WINDOW = 0x4000, /* in words: the 68000 routine doubles a distance as a signed word */
    LZ4W_LONGEST = 257,
    LZ4W_SHORT_WINDOW = 256,
    LZ4W_SHORT_LONGEST = 16,
    LZ4W_MOST_LITERALS = 15,
    LZ4W_DISTANCE_MASK = 0x7FFF,
    LZ4W_FROM_ROM = 0x8000,
    LZ4W_HAS_ODD_BYTE = 0x8000
};

sprq_status sprqi_lz4w_decode(sprqi_decompression *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    SPRQI_TRY(sprqi_decoder_reserve(&decoder, 1)); /* so that there is somewhere to put nothing */
    for (size_t block; (block = sprqi_decoder_word(&decoder, true)) != 0;) {
        size_t offset = decoder.read - 2, length = block >> 8 & 15, low = block & 0xFF;
        SPRQI_TRY(sprqi_decoder_literals(&decoder, 2 * (block >> 12)));
        if (length > 0) {
            SPRQI_TRY(sprqi_decoder_copy(&decoder, offset, 2 * (low + 1), 2 * (length + 1)));
        } else if (low > 0) {
            size_t word = sprqi_decoder_word(&decoder, true), back = -word & LZ4W_DISTANCE_MASK;
            if (word & LZ4W_FROM_ROM)
                return sprqi_decoder_fail(&decoder, offset,
                                          "copies from the ROM before it, which is not supported");
            if (back > LZ4W_WINDOW)
                return sprqi_decoder_fail(&decoder, offset, "copies from ahead of the output");
            SPRQI_TRY(sprqi_decoder_copy(&decoder, offset, 2 * (back + 1), 2 * (low + 2)));
        }
    }
    unsigned last = sprqi_decoder_word(&decoder, true);
    if (last & LZ4W_HAS_ODD_BYTE)
        SPRQI_TRY(sprqi_decoder_put(&decoder, last));
    return sprqi_decoder_finish(&decoder);
}

/* Literals share the block of the copy after them, and need more only when there are many. */
static int lz4w_run_bits(size_t length) {
    return 16 * (int)((length / 2 - 1) / LZ4W_MOST_LITERALS);
}

static int lz4w_copy_bits(size_t length, size_t distance, bool after_literal) {
    (void)after_literal;
    if (distance / 2 <= LZ4W_SHORT_WINDOW && length / 2 <= LZ4W_SHORT_LONGEST)
        return length / 2 < 2 ? 0 : 16;
    return length / 2 < 3 ? 0 : 32;
}

static const sprqi_lz_costs lz4w_costs = {.in_words = true,
                                          .literal_bits = 8,
                                          .run_bits = lz4w_run_bits,
                                          .bands = {2 * LZ4W_SHORT_WINDOW, 2 * LZ4W_WINDOW},
                                          .longest = 2 * LZ4W_LONGEST,
                                          .copy_bits = lz4w_copy_bits};

static uint8_t *lz4w_put_block(uint8_t *to, const uint8_t *literals, size_t words, size_t copy) {
    sprqi_store_be16(to, (unsigned)(words << 12 | copy));
    memcpy(to + 2, literals, 2 * words);
    return to + 2 + 2 * words;
}

sprq_status sprqi_lz4w_encode(sprqi_compression *job) {
    uint8_t *to;
    SPRQI_TRY(sprqi_lz_parse(job, &lz4w_costs, 0, job->size / 2 * 2, &to));
    const sprqi_lz_item *item = job->items;
    for (size_t at = 0; at < job->size / 2 * 2; at = item->at + item->length, item++) {
        size_t words = (item->at - at) / 2, length = item->length / 2,
               back = item->distance / 2U - 1;
        for (; words > LZ4W_MOST_LITERALS;
             words -= LZ4W_MOST_LITERALS, at += 2 * LZ4W_MOST_LITERALS)
            to = lz4w_put_block(to, job->input + at, LZ4W_MOST_LITERALS, 0);
        if (length == 0) {
            to = lz4w_put_block(to, job->input + at, words, 0);
        } else if (back < LZ4W_SHORT_WINDOW && length <= LZ4W_SHORT_LONGEST) {
            to = lz4w_put_block(to, job->input + at, words, (length - 1) << 8 | back);
        } else {
            to = lz4w_put_block(to, job->input + at, words, length - 2);
            sprqi_store_be16(to, -back & LZ4W_DISTANCE_MASK);
            to += 2;
        }
    }
    sprqi_store_be32(to, job->size % 2 ? LZ4W_HAS_ODD_BYTE | job->input[job->size - 1] : 0);
    sprqi_compression_close(job, to + 4);
    return SPRQ_OK;
}
