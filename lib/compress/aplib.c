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
#include "compress/parse.h"

enum {
    APLIB_NEAR = 128,
    APLIB_MIDDLE = 1280,
    APLIB_FAR = 32000,
    APLIB_REPEAT = 2,
    APLIB_BYTE_REACH = 15
};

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

sprq_status sprqi_aplib_decode(sprqi_decompression *job) {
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

/* The four flags that give a byte without a literal, or -1 if none do. It may look `reach` back. */
static int aplib_near_byte(const uint8_t *byte, size_t reach) {
    for (size_t distance = 1; *byte != 0 && distance <= reach; distance++)
        if (*(byte - distance) == *byte)
            return (int)distance;
    return *byte == 0 ? 0 : -1;
}

static int aplib_literal_bits(const uint8_t *byte) {
    return *byte == 0 || memchr(byte - APLIB_BYTE_REACH, *byte, APLIB_BYTE_REACH) ? 3 + 4 : 1 + 8;
}

static int aplib_number_bits(size_t number) {
    return sprqi_gamma_bits(number) - 1;
}

static bool aplib_is_short(size_t length, size_t distance) {
    return distance < APLIB_NEAR && (length == 2 || length == 3);
}

static int aplib_copy_bits(size_t length, size_t distance, bool after_literal) {
    if (aplib_is_short(length, distance))
        return 3 + 8;
    if (length < 2 + aplib_length_bias(distance))
        return 0;
    return 2 + aplib_number_bits((distance >> 8) + 2 + after_literal) + 8 +
           aplib_number_bits(length - aplib_length_bias(distance));
}

static int aplib_repeat_bits(size_t length) {
    return 2 + aplib_number_bits(APLIB_REPEAT) + aplib_number_bits(length);
}

/* A distance's number grows at one place after a literal, and 256 farther after a copy. The 68000
 * and Z80 routines count a length in 16 bits. */
static const sprqi_lz_costs aplib_costs = {.literal_bits_at = aplib_literal_bits,
                                           .bands = {APLIB_NEAR - 1, 255, 511, APLIB_MIDDLE - 1,
                                                     1535, 3327, 3583, 7423, 7679, 15615, 15871,
                                                     APLIB_FAR - 1, 32255, LZ_WIDEST_WINDOW},
                                           .longest = 0xFFFF,
                                           .copy_bits = aplib_copy_bits,
                                           .shortest_repeat = 2,
                                           .repeat_bits = aplib_repeat_bits};

static void aplib_put_number(sprqi_flag_writer *writer, size_t number) {
    for (int bit = sprqi_highest_bit(number); bit-- > 0;)
        sprqi_flags_put(writer, (number >> bit & 1) << 1 | (bit > 0), 2);
}

static void aplib_put_literal(sprqi_flag_writer *writer, const uint8_t *input, size_t at) {
    int near_byte = aplib_near_byte(input + at, SPRQI_MIN(at, (size_t)APLIB_BYTE_REACH));
    if (near_byte >= 0) {
        sprqi_flags_put(writer, 7 << 4 | (size_t)near_byte, 3 + 4);
        return;
    }
    sprqi_flags_put(writer, 0, 1);
    *writer->to++ = input[at];
}

static void aplib_put_short_copy(sprqi_flag_writer *writer, size_t length, size_t distance) {
    sprqi_flags_put(writer, 6, 3);
    *writer->to++ = (uint8_t)(distance << 1 | (length - 2));
}

sprq_status sprqi_aplib_encode(sprqi_compression *job) {
    sprqi_flag_writer writer = {.to = NULL};
    SPRQI_TRY(sprqi_lz_parse(job, &aplib_costs, 0, job->size, &writer.to));
    *writer.to++ = job->input[0];
    const sprqi_lz_item *item = job->items;
    for (size_t at = 1, distance = 0;; at += item->length, distance = item++->distance) {
        bool after_literal = at < item->at || at == 1;
        for (; at < item->at; at++)
            aplib_put_literal(&writer, job->input, at);
        if (item->length == 0)
            break;
        if (after_literal && item->distance == distance) {
            sprqi_flags_put(&writer, 2, 2);
            aplib_put_number(&writer, APLIB_REPEAT);
            aplib_put_number(&writer, item->length);
        } else if (aplib_is_short(item->length, item->distance)) {
            aplib_put_short_copy(&writer, item->length, item->distance);
        } else {
            sprqi_flags_put(&writer, 2, 2);
            aplib_put_number(&writer, (item->distance >> 8) + 2U + after_literal);
            *writer.to++ = (uint8_t)item->distance;
            aplib_put_number(&writer, item->length - aplib_length_bias(item->distance));
        }
    }
    aplib_put_short_copy(&writer, 2, 0);
    sprqi_compression_close(job, writer.to);
    return SPRQ_OK;
}
