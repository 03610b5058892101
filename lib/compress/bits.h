/* Streams of bits that are used from the top of each byte. */
#ifndef SPRQI_COMPRESS_BITS_H
#define SPRQI_COMPRESS_BITS_H

#include "compress/decoder.h"

enum { BITS_PEEKED = 57 };

SPRQI_INLINE uint64_t sprqi_load_be64(const uint8_t *bytes) {
    return (uint64_t)sprqi_load_be32(bytes) << 32 | sprqi_load_be32(bytes + 4);
}

SPRQI_INLINE void sprqi_store_be64(uint8_t *bytes, uint64_t word) {
    uint8_t native[8];
    memcpy(native, &word, sizeof word);
    word = sprqi_load_be64(native);
    memcpy(bytes, &word, sizeof word);
}

/* At least BITS_PEEKED bits from bit `position` of the stream, at the top of the result. */
SPRQI_INLINE uint64_t sprqi_bits_peek(const sprqi_decoder *decoder, uint64_t position) {
    uint64_t at = position / 8, bits = 0;
    if (at + 8 <= decoder->size)
        return sprqi_load_be64(decoder->stream + at) << position % 8;
    for (int shift = 56; at < decoder->size; at++, shift -= 8)
        bits |= (uint64_t)decoder->stream[at] << shift;
    return bits << position % 8;
}

/* Counts as read every byte that the bits before `position` touch. */
SPRQI_INLINE void sprqi_bits_reach(sprqi_decoder *decoder, uint64_t position) {
    decoder->read = (size_t)((position + 7) / 8);
}

/* Writes to memory that has 8 bytes to spare. */
typedef struct sprqi_bit_writer {
    uint8_t *to;
    uint64_t bits;
    unsigned count; /* how many low bits do not yet fill a byte */
} sprqi_bit_writer;

/* `count` is from 1 to 56. */
SPRQI_INLINE void sprqi_bits_put(sprqi_bit_writer *writer, uint64_t value, unsigned count) {
    writer->bits = writer->bits << count | value;
    writer->count += count;
    sprqi_store_be64(writer->to, writer->bits << (64 - writer->count));
    writer->to += writer->count / 8;
    writer->count %= 8;
}

/* The end of what has been written, with the last byte filled up with zeros. */
SPRQI_INLINE uint8_t *sprqi_bits_end(const sprqi_bit_writer *writer) {
    return writer->to + (writer->count > 0);
}

#endif
