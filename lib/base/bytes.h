/* Words in a stated byte order, and bit fields within them. */
#ifndef SPRQI_BYTES_H
#define SPRQI_BYTES_H

#include "base/compiler.h"
#include "sprq/base.h"

#include <string.h>

SPRQI_INLINE sprq_bytes sprqi_bytes(const void *data, size_t size) {
    sprq_bytes bytes = {data, size};
    return bytes;
}

SPRQI_INLINE sprq_buffer sprqi_buffer(void *data, size_t size) {
    sprq_buffer buffer = {data, size};
    return buffer;
}

SPRQI_INLINE bool sprqi_host_is_big_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 0;
}

SPRQI_INLINE uint16_t sprqi_load_be16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

SPRQI_INLINE uint16_t sprqi_load_le16(const uint8_t *bytes) {
    return (uint16_t)(bytes[1] << 8 | bytes[0]);
}

SPRQI_INLINE uint16_t sprqi_load16(const uint8_t *bytes, bool big_endian) {
    return big_endian ? sprqi_load_be16(bytes) : sprqi_load_le16(bytes);
}

SPRQI_INLINE uint32_t sprqi_load_be32(const uint8_t *bytes) {
    return (uint32_t)sprqi_load_be16(bytes) << 16 | sprqi_load_be16(bytes + 2);
}

SPRQI_INLINE uint32_t sprqi_load_le32(const uint8_t *bytes) {
    return (uint32_t)sprqi_load_le16(bytes + 2) << 16 | sprqi_load_le16(bytes);
}

SPRQI_INLINE void sprqi_store16(uint8_t *bytes, unsigned value, bool big_endian) {
    uint16_t word = (uint16_t)value;
    if (big_endian != sprqi_host_is_big_endian())
        word = (uint16_t)(word << 8 | word >> 8);
    memcpy(bytes, &word, sizeof word);
}

SPRQI_INLINE void sprqi_store_be16(uint8_t *bytes, unsigned value) {
    sprqi_store16(bytes, value, true);
}

SPRQI_INLINE void sprqi_store_le16(uint8_t *bytes, unsigned value) {
    sprqi_store16(bytes, value, false);
}

SPRQI_INLINE void sprqi_store_be32(uint8_t *bytes, uint32_t value) {
    sprqi_store_be16(bytes, value >> 16);
    sprqi_store_be16(bytes + 2, value);
}

SPRQI_INLINE void sprqi_store_le32(uint8_t *bytes, uint32_t value) {
    const uint8_t ordered[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                                (uint8_t)(value >> 24)};
    memcpy(bytes, sprqi_host_is_big_endian() ? (const void *)ordered : &value, sizeof value);
}

/* The position of the lowest or the highest set bit; there must be one. */
SPRQI_INLINE int sprqi_lowest_bit(uint64_t bits) {
#if SPRQI_GNU_C
    return __builtin_ctzll(bits);
#else
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
#endif
}

SPRQI_INLINE int sprqi_highest_bit(uint64_t bits) {
#if SPRQI_GNU_C
    return 63 ^ __builtin_clzll(bits);
#else
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return (int)position;
#endif
}

/* Adds a byte to the CRC-32 of zlib, which starts as all ones and is inverted at the end. */
SPRQI_INLINE uint32_t sprqi_crc32_add(uint32_t crc, uint8_t byte) {
    crc ^= byte;
    for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1) * 0xEDB88320U;
    return crc;
}

/* Baseline x86 has no instruction for this, and the builtin would call a function. */
SPRQI_INLINE int sprqi_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* Spreads keys evenly over the numbers of 1 to 64 `bits`, for hash tables. */
SPRQI_INLINE uint64_t sprqi_hash(uint64_t key, int bits) {
    return key * 0x9E3779B97F4A7C15U >> (64 - bits);
}

/* A run of bits in a word. A format that lacks the field gives it no bits. */
typedef struct sprqi_field {
    uint8_t shift, bits;
} sprqi_field;

SPRQI_INLINE uint32_t sprqi_field_max(sprqi_field field) {
    return (1U << field.bits) - 1;
}

SPRQI_INLINE uint32_t sprqi_field_mask(sprqi_field field) {
    return sprqi_field_max(field) << field.shift;
}

SPRQI_INLINE uint32_t sprqi_field_get(sprqi_field field, uint32_t word) {
    return word >> field.shift & sprqi_field_max(field);
}

SPRQI_INLINE uint32_t sprqi_field_put(sprqi_field field, uint32_t value) {
    return (value & sprqi_field_max(field)) << field.shift;
}

#endif
