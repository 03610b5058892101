/* The format of GBDK's gb_decompress. Each item starts with a byte that has its kind in the top two
 * bits, and a count less one in the rest. A zero byte ends the stream. */
#include "compress/formats.h"

enum {
    GBDK_BYTE_FILL = 0x00, /* then the byte */
    GBDK_WORD_FILL = 0x40, /* then the two bytes */
    GBDK_COPY = 0x80,      /* then the distance, negated, as a little-endian word */
    GBDK_LITERALS = 0xC0,
    GBDK_LONGEST = 64
};

sprq_status sprqi_gbdk_decode(sprqi_decoding *job) {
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
