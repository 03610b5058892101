/* The CRC-32 of zlib, sixteen bytes at a time. */
#ifndef SPRQI_CRC_H
#define SPRQI_CRC_H

#include "base/bytes.h"

enum { CRC_SLICES = 16 };

typedef struct sprqi_crc_table {
    uint32_t after[CRC_SLICES][256]; /* [n][b]: the byte b followed by n zeros */
} sprqi_crc_table;

static inline void sprqi_crc_table_fill(sprqi_crc_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int slice = 0; slice < CRC_SLICES; slice++)
            table->after[slice][byte] = crc = sprqi_crc32_add(crc, 0);
    }
}

static inline uint32_t sprqi_crc_of(const sprqi_crc_table *table, const uint8_t *bytes,
                                    size_t length) {
    const uint8_t *end = bytes + length;
    uint32_t crc = UINT32_MAX;
    for (; end - bytes >= CRC_SLICES; bytes += CRC_SLICES) {
        uint32_t next = 0;
        /* The first four bytes go last, because only they must wait for the CRC so far. */
        SPRQI_UNROLL
        for (int i = CRC_SLICES - 1; i >= 0; i--) {
            uint32_t carried = i < 4 ? crc >> 8 * (i & 3) & 0xFF : 0;
            next ^= table->after[CRC_SLICES - 1 - i][bytes[i] ^ carried];
        }
        crc = next;
    }
    for (; bytes < end; bytes++)
        crc = crc >> 8 ^ table->after[0][(crc ^ *bytes) & 0xFF];
    return ~crc;
}

#endif
