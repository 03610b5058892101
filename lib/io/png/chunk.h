/* Stepping through the chunks of a PNG file. */
#ifndef SPRQI_PNG_CHUNK_H
#define SPRQI_PNG_CHUNK_H

#include "base/bytes.h"

#include <string.h>

/* A chunk is a length and a type, then its data, then a CRC of its type and data. */
enum { SPRQI_PNG_SIGNATURE = 8, SPRQI_PNG_CHUNK_HEADER = 8, SPRQI_PNG_CHUNK_FRAMING = 12 };

typedef struct sprqi_png_chunk {
    const uint8_t *type;
    sprq_bytes data;
    uint32_t crc;
} sprqi_png_chunk;

/* Takes the chunk that `rest` starts with, unless that is not whole. */
SPRQI_INLINE bool sprqi_png_take_chunk(sprq_bytes *rest, sprqi_png_chunk *chunk) {
    const uint8_t *start = rest->data;
    if (rest->size < SPRQI_PNG_CHUNK_FRAMING ||
        sprqi_load_be32(start) > rest->size - SPRQI_PNG_CHUNK_FRAMING)
        return false;
    size_t size = sprqi_load_be32(start), framed = size + SPRQI_PNG_CHUNK_FRAMING;
    *chunk = (sprqi_png_chunk){.type = start + 4,
                               .data = sprqi_bytes(start + SPRQI_PNG_CHUNK_HEADER, size),
                               .crc = sprqi_load_be32(start + SPRQI_PNG_CHUNK_HEADER + size)};
    *rest = sprqi_bytes(start + framed, rest->size - framed);
    return true;
}

SPRQI_INLINE bool sprqi_png_chunk_is(const sprqi_png_chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

#endif
