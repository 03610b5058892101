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
#include "compress/parse.h"

enum {
    ZX0_END = 256,
    ZX0_FIRST_DISTANCE = 1,
    ZX0_LONGEST = 0xFFFF, /* the consoles' routines count in 16 bits */
    ZX0_LONG_RUN = 60000
};

/* Reads a number whose first flag is known. One that passes any limit of size is cut short. */
SPRQI_INLINE size_t zx0_number(sprqi_decoder *decoder, unsigned first_flag, unsigned inverted) {
    size_t number = 1;
    for (unsigned ends = first_flag; !ends && number <= SPRQ_LZ_MAX_SIZE;
         ends = sprqi_decoder_flag(decoder))
        number = number << 1 | (sprqi_decoder_flag(decoder) ^ inverted);
    return number;
}

sprq_status sprqi_zx0_decode(sprqi_decompression *job) {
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

/* Each item's cost includes the flag before it. Runs of literals that near the limit are made dear,
 * so that the parser breaks them at some short match. */
static int zx0_run_bits(size_t length) {
    return 1 + sprqi_gamma_bits(length) +
           (length > ZX0_LONG_RUN ? (int)(length - ZX0_LONG_RUN) : 0);
}

static int zx0_copy_bits(size_t length, size_t distance, bool after_literal) {
    (void)after_literal;
    return length < 2
               ? 0
               : 1 + sprqi_gamma_bits((distance + 127) / 128) + 7 + sprqi_gamma_bits(length - 1);
}

static int zx0_repeat_bits(size_t length) {
    return 1 + sprqi_gamma_bits(length);
}

static const sprqi_lz_costs zx0_costs = {
    .literal_bits = 8,
    .run_bits = zx0_run_bits,
    .bands = {128 * 1, 128 * 3, 128 * 7, 128 * 15, 128 * 31, 128 * 63, 128 * 127, 128 * 255},
    .longest = ZX0_LONGEST,
    .copy_bits = zx0_copy_bits,
    .shortest_repeat = 1,
    .first_distance = ZX0_FIRST_DISTANCE,
    .repeat_bits = zx0_repeat_bits};

/* Writes all of a number but its first flag, which says whether it is 1. */
static void zx0_put_number_tail(sprqi_flag_writer *writer, size_t number, unsigned inverted) {
    for (int bit = sprqi_highest_bit(number); bit-- > 0;)
        sprqi_flags_put(writer, ((number >> bit & 1) ^ inverted) << 1 | (bit == 0), 2);
}

static void zx0_put_number(sprqi_flag_writer *writer, size_t number, unsigned inverted) {
    sprqi_flags_put(writer, number == 1, 1);
    zx0_put_number_tail(writer, number, inverted);
}

sprq_status sprqi_zx0_encode(sprqi_compression *job) {
    const unsigned inverted = job->desc.format == SPRQ_LZ_ZX0;
    sprqi_flag_writer writer = {.to = NULL};
    SPRQI_TRY(sprqi_lz_parse(job, &zx0_costs, 0, job->size, &writer.to));
    const sprqi_lz_item *item = job->items;
    for (size_t at = 0, distance = ZX0_FIRST_DISTANCE;; at = item->at + item->length, item++) {
        size_t literals = item->at - at;
        if (literals > ZX0_LONGEST)
            return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                              "%s cannot hold more than %d bytes in a row with nothing to copy, as "
                              "there are from offset 0x%zX",
                              sprq_lz_format_name(job->desc.format), ZX0_LONGEST, at);
        if (literals > 0) {
            sprqi_flags_put(&writer, 0, at > 0);
            zx0_put_number(&writer, literals, 0);
            memcpy(writer.to, job->input + at, literals);
            writer.to += literals;
        }
        if (item->length == 0)
            break;
        bool repeats = literals > 0 && item->distance == distance;
        sprqi_flags_put(&writer, !repeats, 1);
        if (repeats) {
            zx0_put_number(&writer, item->length, 0);
            continue;
        }
        distance = item->distance;
        zx0_put_number(&writer, (distance + 127) / 128, inverted);
        *writer.to++ = (uint8_t)(-distance << 1 | (item->length == 2));
        zx0_put_number_tail(&writer, item->length - 1, 0);
    }
    sprqi_flags_put(&writer, 1, 1);
    zx0_put_number(&writer, ZX0_END, inverted);
    sprqi_compression_close(job, writer.to);
    return SPRQ_OK;
}
