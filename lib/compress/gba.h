/* The header that the GBA BIOS's formats share: a type, then 24 bits of decoded size. */
#ifndef SPRQI_COMPRESS_GBA_H
#define SPRQI_COMPRESS_GBA_H

#include "compress/decoder.h"

enum {
    GBA_HEADER_SIZE = 4,
    GBA_LZ77 = 0x10,
    GBA_HUFFMAN_4 = 0x24,
    GBA_HUFFMAN_8 = 0x28,
    GBA_RLE = 0x30,
    GBA_BEST_RATIO = 65 /* that of RLE, which turns two bytes into 130 */
};

/* Reads the decoded size of a stream that has one of two types. */
SPRQI_INLINE sprq_status sprqi_gba_read_header(const sprqi_decompression *job, unsigned type,
                                               unsigned other_type, size_t *size) {
    const uint8_t *header = (const uint8_t *)job->stream.data;
    const char *name = sprq_lz_format_name(job->format);
    if (job->stream.size < GBA_HEADER_SIZE)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "the %s stream ends at offset 0x%zX, in its header", name,
                          job->stream.size);
    if (header[0] != type && header[0] != other_type)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "offset 0 has type 0x%02X, which is not %s",
                          header[0], name);
    *size = sprqi_load_le32(header) >> 8;
    if (*size / GBA_BEST_RATIO > job->stream.size)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "the %s stream ends at offset 0x%zX, too soon to hold %zu bytes", name,
                          job->stream.size, *size);
    return SPRQ_OK;
}

SPRQI_INLINE void sprqi_gba_write_header(uint8_t *header, unsigned type, size_t size) {
    sprqi_store_le32(header, (uint32_t)size << 8 | type);
}

/* The BIOS needs a stream to start at a multiple of 4, so each is padded to keep the next there. */
SPRQI_INLINE void sprqi_gba_pad(sprqi_builder *stream) {
    sprqi_builder_append(stream, "\0\0", -stream->size % 4);
}

#endif
