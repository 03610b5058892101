/** MIO0, Yay0 and Yaz0: Nintendo's LZ compression, from the Nintendo 64 onwards.
 *
 * Any bytes are safe to decode. A damaged stream fails with the offset of the fault.
 */
#ifndef SPRQ_LZ_H
#define SPRQ_LZ_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The most bytes that a stream may hold once decoded. */
#define SPRQ_LZ_MAX_SIZE (1 << 30)

/** A kind of stream. */
typedef enum sprq_lz_format {
    SPRQ_LZ_MIO0,
    SPRQ_LZ_YAY0,
    SPRQ_LZ_YAZ0,
    SPRQ_LZ_FORMAT_COUNT
} sprq_lz_format;

/** How to compress. By default the bytes are those that decompilation projects expect. */
typedef struct sprq_lz_desc {
    size_t struct_size;
    sprq_lz_format format;
    sprq_tier tier;
    bool optimal; /**< Choose the matches that take the fewest bits. Slower, and never larger. */
    sprq_progress progress;
    void *user;
} sprq_lz_desc;

/** A whole, valid stream. */
typedef struct sprq_lz_stream {
    size_t offset;
    size_t size; /**< From its header to the last byte that decoding reads. */
    size_t decoded_size;
    sprq_lz_format format;
} sprq_lz_stream;

/** Returns a format's name, such as "mio0", or NULL if it is not one. */
SPRQ_API const char *sprq_lz_format_name(sprq_lz_format format);

/** Finds a format by name, in any letter case. */
SPRQ_API sprq_status sprq_lz_format_from_name(const char *name, sprq_lz_format *format,
                                              sprq_error *error);

/** Compresses `input`. Release the stream with sprq_blob_free. */
SPRQ_API sprq_status sprq_lz_compress(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                                      sprq_error *error) SPRQ_SLOW;

/** Decodes the stream that `stream` starts with, in any of the formats; other bytes may follow it.
 *
 * Release the output with sprq_blob_free.
 */
SPRQ_API sprq_status sprq_lz_decompress(sprq_bytes stream, sprq_blob *output, sprq_error *error)
    SPRQ_SLOW;

/** Reads the decoded size from a header. A size that the stream is too short to hold is refused. */
SPRQ_API sprq_status sprq_lz_decoded_size(sprq_bytes stream, size_t *size, sprq_error *error);

/** Decodes into the first sprq_lz_decoded_size bytes of `output`. The two must not overlap. */
SPRQ_API sprq_status sprq_lz_decompress_into(sprq_bytes stream, sprq_buffer output,
                                             sprq_error *error) SPRQ_SLOW;

/** Checks the whole stream that `stream` starts with, and describes it, without decoding it. */
SPRQ_API sprq_status sprq_lz_measure(sprq_bytes stream, sprq_lz_stream *measured, sprq_error *error)
    SPRQ_SLOW;

/** Finds every valid stream in `data`, such as a big-endian ROM, at any alignment and in order.
 *
 * Stores the first `capacity` of them, and sets `count` to how many there are in all. Fails with
 * SPRQ_ERROR_LIMIT once false headers have cost as much as reading the data sixteen times.
 */
SPRQ_API sprq_status sprq_lz_find(sprq_bytes data, sprq_lz_stream *streams, size_t capacity,
                                  size_t *count, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
