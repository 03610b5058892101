/* aPLib, which mixes whole bytes with flags. The first byte is a literal.
 *
 *   0, a byte       a literal
 *   111, 4 flags    one byte from that far back, or a zero byte for 0; it counts as a literal
 *   110, a byte b   copy 2 + (b & 1) from b >> 1; b = 0 ends the stream
 *   10, a number h  after a literal, h = 2 repeats a number of bytes from the last distance.
 *                   Otherwise h - 3 after a literal, or h - 2 after a copy, and a byte make the
 *                   distance, and a number and aplib_length_bias make the length
 *
 * A number starts at 1, takes in a flag, and goes on while the flag after that is 1. */
#include "compress/formats.h"

enum { APLIB_NEAR = 128, APLIB_MIDDLE = 1280, APLIB_FAR = 32000, APLIB_REPEAT = 2 };

SPRQI_INLINE size_t aplib_length_bias(size_t distance) {
    return distance < APLIB_NEAR ? 2 : (distance >= APLIB_MIDDLE) + (distance >= APLIB_FAR);
}

/* A number that passes any limit of size is cut short. */
SPRQI_INLINE size_t aplib_number(sprqi_decoder *decoder) {
    size_t number = 1;
    do
        number = number << 1 | sprqi_decoder_flag(decoder);
    while (sprqi_decoder_flag(decoder) && number <= SPRQ_LZ_MAX_SIZE);
    return number;
}

SPRQI_INLINE sprq_status aplib_take_near_byte(sprqi_decoder *decoder) {
    size_t distance = 0;
    SPRQI_UNROLL
    for (int bit = 0; bit < 4; bit++)
        distance = distance << 1 | sprqi_decoder_flag(decoder);
    if (distance > decoder->done)
        return sprqi_decoder_fail(decoder, decoder->read - 1,
                                  "copies from before the start of the output");
    return sprqi_decoder_put(decoder, distance ? decoder->output[decoder->done - distance] : 0);
}

sprq_status sprqi_aplib_decode(sprqi_decoding *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    SPRQI_TRY(sprqi_decoder_put(&decoder, sprqi_decoder_byte(&decoder)));
    bool after_literal = true;
    for (size_t distance = 0, length;;) {
        if (!sprqi_decoder_flag(&decoder)) {
            SPRQI_TRY(sprqi_decoder_put(&decoder, sprqi_decoder_byte(&decoder)));
            after_literal = true;
            continue;
        }
        if (!sprqi_decoder_flag(&decoder)) {
            size_t high = aplib_number(&decoder);
            if (after_literal && high == APLIB_REPEAT) {
                length = aplib_number(&decoder);
            } else {
                high = SPRQI_MIN(high - 2 - after_literal, (size_t)SPRQ_LZ_MAX_SIZE >> 8);
                distance = high << 8 | sprqi_decoder_byte(&decoder);
                length = aplib_number(&decoder) + aplib_length_bias(distance);
            }
        } else if (!sprqi_decoder_flag(&decoder)) {
            unsigned byte = sprqi_decoder_byte(&decoder);
            distance = byte >> 1;
            length = 2 + (byte & 1);
            if (distance == 0)
                return sprqi_decoder_finish(&decoder);
        } else {
            SPRQI_TRY(aplib_take_near_byte(&decoder));
            after_literal = true;
            continue;
        }
        if (distance == 0)
            return sprqi_decoder_fail(&decoder, decoder.read - 1, "has a copy with no distance");
        SPRQI_TRY(sprqi_decoder_copy(&decoder, decoder.read - 1, distance, length));
        after_literal = false;
    }
}
