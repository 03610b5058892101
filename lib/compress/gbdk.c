/* The format of GBDK's gb_decompress. Each item starts with a byte that has its kind in the top two
 * bits, and a count less one in the rest. A zero byte ends the stream. */
#include "compress/formats.h"
#include "compress/parse.h"

enum {
    GBDK_BYTE_FILL = 0x00, /* then the byte */
    GBDK_WORD_FILL = 0x40, /* then the two bytes */
    GBDK_COPY = 0x80,      /* then the distance, negated, as a little-endian word */
    GBDK_LITERALS = 0xC0,
    GBDK_LONGEST = 64
};

sprq_status sprqi_gbdk_decode(sprqi_decompression *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    for (unsigned code; (code = sprqi_decoder_byte(&decoder)) != 0;) {
        size_t offset = decoder.read - 1, count = code % GBDK_LONGEST + 1;
        if (code >= GBDK_LITERALS) {
            SPRQI_TRY(sprqi_decoder_literals(&decoder, count));
        } else if (code >= GBDK_COPY) {
            size_t distance = 0x10000 - sprqi_decoder_word(&decoder, false);
            SPRQI_TRY(sprqi_decoder_copy(&decoder, offset, distance, count));
        } else if (code >= GBDK_WORD_FILL) {
            unsigned word = sprqi_decoder_word(&decoder, false);
            SPRQI_TRY(sprqi_decoder_fill(&decoder, word & 0xFF, word >> 8, 2 * count));
        } else {
            unsigned byte = sprqi_decoder_byte(&decoder);
            SPRQI_TRY(sprqi_decoder_fill(&decoder, byte, byte, count));
        }
    }
    return sprqi_decoder_finish(&decoder);
}

static int gbdk_run_bits(size_t length) {
    return 8 * (int)((length + GBDK_LONGEST - 1) / GBDK_LONGEST);
}

static int gbdk_copy_bits(size_t length, size_t distance, bool after_literal) {
    (void)distance, (void)after_literal;
    return length < 3 ? 0 : 24; /* a shorter one is never cheaper than literals */
}

/* A fill of one byte would be the end mark. */
static int gbdk_fill_bits(size_t length, size_t period) {
    return length < 2 * period ? 0 : 8 + 8 * (int)period;
}

static const sprqi_lz_costs gbdk_costs = {.literal_bits = 8,
                                          .run_bits = gbdk_run_bits,
                                          .bands = {LZ_WIDEST_WINDOW},
                                          .longest = GBDK_LONGEST,
                                          .copy_bits = gbdk_copy_bits,
                                          .longest_period = 2,
                                          .longest_fill = GBDK_LONGEST,
                                          .fill_bits = gbdk_fill_bits};

sprq_status sprqi_gbdk_encode(sprqi_compression *job) {
    uint8_t *to;
    SPRQI_TRY(sprqi_lz_parse(job, &gbdk_costs, 0, job->size, &to));
    const sprqi_lz_item *item = job->items;
    for (size_t at = 0;; at += item++->length) {
        to =
            sprqi_put_literal_runs(to, job->input + at, item->at - at, GBDK_LITERALS, GBDK_LONGEST);
        at = item->at;
        if (item->length == 0)
            break;
        if (item->is_fill) {
            size_t period = item->distance;
            *to++ = (uint8_t)((period == 1 ? GBDK_BYTE_FILL : GBDK_WORD_FILL) +
                              item->length / period - 1);
            memcpy(to, job->input + at, period);
            to += period;
        } else {
            *to++ = (uint8_t)(GBDK_COPY + item->length - 1);
            sprqi_store_le16(to, 0x10000U - item->distance);
            to += 2;
        }
    }
    *to++ = 0;
    sprqi_compression_close(job, to);
    return SPRQ_OK;
}
