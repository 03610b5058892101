/* SGDK's LZ4W, which counts in big-endian words.
 *
 * A block is a word LLLL MMMM OOOOOOOO, then L literal words, then a copy of M + 1 words from
 * O + 1 back. If M is 0 and O is not, the copy is of O + 2 words, and a further word holds 1 less
 * the distance in 15 bits. A zero block ends the stream, and the word after it holds an odd last
 * byte if its top bit is set. */
#include "compress/formats.h"

enum {
    LZ4W_WINDOW = 0x4000, /* in words: the 68000 routine doubles a distance as a signed word */
    LZ4W_DISTANCE_MASK = 0x7FFF,
    LZ4W_FROM_ROM = 0x8000,
    LZ4W_HAS_ODD_BYTE = 0x8000
};

sprq_status sprqi_lz4w_decode(sprqi_decoding *job) {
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
