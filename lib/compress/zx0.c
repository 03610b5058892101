/* ZX0, which mixes whole bytes with flags.
 *
 * There are three kinds of item: a number of literals, a repeat of a number of bytes from the last
 * distance, and a copy from a new distance. The stream starts with literals. After each item, a
 * flag of 1 means a new distance, and 0 means a repeat after literals or literals after the others.
 * A number starts at 1, and while the next flag is 0 it takes in the flag after that.
 *
 * A new distance is a number h and a byte b, and comes to 128h - (b >> 1); h = 256 ends the stream.
 * The length follows, less one, and has bit 0 of b as its first flag. Version 2 inverts the bits
 * that h takes in, and version 1 does not. */
#include "compress/formats.h"

enum { ZX0_END = 256, ZX0_FIRST_DISTANCE = 1 };

/* Reads a number whose first flag is known. One that passes any limit of size is cut short. */
SPRQI_INLINE size_t zx0_number(sprqi_decoder *decoder, unsigned first_flag, unsigned inverted) {
    size_t number = 1;
    for (unsigned ends = first_flag; !ends && number <= SPRQ_LZ_MAX_SIZE;
         ends = sprqi_decoder_flag(decoder))
        number = number << 1 | (sprqi_decoder_flag(decoder) ^ inverted);
    return number;
}

sprq_status sprqi_zx0_decode(sprqi_decoding *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    const unsigned inverted = job->format == SPRQ_LZ_ZX0;
    for (size_t distance = ZX0_FIRST_DISTANCE;;) {
        size_t length = zx0_number(&decoder, sprqi_decoder_flag(&decoder), 0);
        SPRQI_TRY(sprqi_decoder_literals(&decoder, length));
        if (!sprqi_decoder_flag(&decoder)) {
            length = zx0_number(&decoder, sprqi_decoder_flag(&decoder), 0);
            SPRQI_TRY(sprqi_decoder_copy(&decoder, decoder.read - 1, distance, length));
            if (!sprqi_decoder_flag(&decoder))
                continue;
        }
        do {
            size_t high = zx0_number(&decoder, sprqi_decoder_flag(&decoder), inverted);
            if (high == ZX0_END)
                return sprqi_decoder_finish(&decoder);
            if (high > ZX0_END)
                return sprqi_decoder_fail(&decoder, decoder.read - 1, "has too great a distance");
            size_t offset = decoder.read;
            unsigned low = sprqi_decoder_byte(&decoder);
            distance = 128 * high - (low >> 1);
            length = zx0_number(&decoder, low & 1, 0) + 1;
            SPRQI_TRY(sprqi_decoder_copy(&decoder, offset, distance, length));
        } while (sprqi_decoder_flag(&decoder));
    }
}
