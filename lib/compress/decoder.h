/* What the decoders share: bounded input, and output that grows up to a cap. */
#ifndef SPRQI_COMPRESS_DECODER_H
#define SPRQI_COMPRESS_DECODER_H

#include "base/error.h"
#include "base/memory.h"
#include "compress/copy.h"
#include "sprq/lz.h"

/* One call of sprq_lz_decode, which owns the output whether or not decoding succeeds. */
typedef struct sprqi_decompression {
    sprq_lz_format format;
    sprq_bytes stream;
    size_t max_size;
    sprq_error *error;
    sprqi_builder output;
    size_t room; /* how much output may be written; LZ_SPARE more bytes may be scribbled on */
    size_t bytes_read;
} sprqi_decompression;

/* Makes room for `size` bytes of output in all. */
SPRQI_PRIVATE sprq_status sprqi_decompression_reserve(sprqi_decompression *job, size_t size);

/* Reports `fault` in the item at `offset`. If decoding has `read` past the end of the stream, that
 * is reported instead. */
SPRQI_PRIVATE void sprqi_decompression_report(const sprqi_decompression *job, size_t read,
                                              size_t offset, const char *fault);

/* Makes room for the item that has been `read`, unless it lies past the end of the stream. */
SPRQI_PRIVATE sprq_status sprqi_decompression_grow(sprqi_decompression *job, size_t read,
                                                   size_t size);

/* A decoder's place in its job. It is only passed to inline functions, so it lives in registers.
 *
 * Bytes past the end of the stream read as zeros. That spares each read a way to fail: the overrun
 * is reported when the output next grows, at a fault, or at the end. */
typedef struct sprqi_decoder {
    sprqi_decompression *job;
    const uint8_t *stream;
    size_t size, read;
    uint8_t *output;
    size_t room, done;
    unsigned flags; /* unread bits, with a one to mark where they end */
} sprqi_decoder;

SPRQI_INLINE sprqi_decoder sprqi_decoder_start(sprqi_decompression *job, size_t offset) {
    const sprqi_decoder decoder = {.job = job,
                                   .stream = (const uint8_t *)job->stream.data,
                                   .size = job->stream.size,
                                   .read = offset,
                                   .output = job->output.data,
                                   .room = job->room};
    return decoder;
}

SPRQI_INLINE sprq_status sprqi_decoder_fail(const sprqi_decoder *decoder, size_t offset,
                                            const char *fault) {
    sprqi_decompression_report(decoder->job, decoder->read, offset, fault);
    return SPRQ_ERROR_DATA;
}

/* Fails if more has been read than the stream holds. */
SPRQI_INLINE sprq_status sprqi_decoder_check(const sprqi_decoder *decoder) {
    return decoder->read > decoder->size ? sprqi_decoder_fail(decoder, 0, "") : SPRQ_OK;
}

SPRQI_INLINE sprq_status sprqi_decoder_finish(const sprqi_decoder *decoder) {
    decoder->job->output.size = decoder->done;
    decoder->job->bytes_read = decoder->read;
    return sprqi_decoder_check(decoder);
}

SPRQI_INLINE unsigned sprqi_decoder_byte(sprqi_decoder *decoder) {
    size_t at = decoder->read++;
    return SPRQI_UNLIKELY(at >= decoder->size) ? 0 : decoder->stream[at];
}

SPRQI_INLINE unsigned sprqi_decoder_word(sprqi_decoder *decoder, bool big_endian) {
    size_t at = decoder->read;
    decoder->read += 2;
    return SPRQI_UNLIKELY(decoder->read > decoder->size)
               ? 0
               : sprqi_load16(decoder->stream + at, big_endian);
}

/* The next flag of ZX0 or aPLib, whose bytes of flags are read only when a flag is needed. */
SPRQI_INLINE unsigned sprqi_decoder_flag(sprqi_decoder *decoder) {
    decoder->flags <<= 1;
    if (SPRQI_UNLIKELY((decoder->flags & 0xFF) == 0))
        decoder->flags = sprqi_decoder_byte(decoder) << 1 | 1;
    return decoder->flags >> 8 & 1;
}

/* Makes room for `count` more bytes of output. */
SPRQI_INLINE sprq_status sprqi_decoder_reserve(sprqi_decoder *decoder, size_t count) {
    if (!SPRQI_UNLIKELY(decoder->done + count > decoder->room))
        return SPRQ_OK;
    SPRQI_TRY(sprqi_decompression_grow(decoder->job, decoder->read, decoder->done + count));
    decoder->output = decoder->job->output.data;
    decoder->room = decoder->job->room;
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status sprqi_decoder_put(sprqi_decoder *decoder, unsigned byte) {
    SPRQI_TRY(sprqi_decoder_reserve(decoder, 1));
    decoder->output[decoder->done++] = (uint8_t)byte;
    return SPRQ_OK;
}

/* Moves `count` bytes from the stream to the output. */
SPRQI_INLINE sprq_status sprqi_decoder_literals(sprqi_decoder *decoder, size_t count) {
    size_t from = decoder->read;
    decoder->read += count;
    SPRQI_TRY(sprqi_decoder_reserve(decoder, count));
    if (decoder->read + LZ_SPARE <= decoder->size) {
        sprqi_lz_copy_strides(decoder->output + decoder->done, decoder->stream + from, count);
    } else {
        SPRQI_TRY(sprqi_decoder_check(decoder));
        memcpy(decoder->output + decoder->done, decoder->stream + from, count);
    }
    decoder->done += count;
    return SPRQ_OK;
}

/* Writes `count` bytes that alternate between `even` and `odd`. */
SPRQI_INLINE sprq_status sprqi_decoder_fill(sprqi_decoder *decoder, unsigned even, unsigned odd,
                                            size_t count) {
    SPRQI_TRY(sprqi_decoder_reserve(decoder, count));
    sprqi_lz_fill(decoder->output + decoder->done, even, odd, count);
    decoder->done += count;
    return SPRQ_OK;
}

/* Repeats earlier output, for the item at `offset` in the stream. */
SPRQI_INLINE sprq_status sprqi_decoder_copy(sprqi_decoder *decoder, size_t offset, size_t distance,
                                            size_t length) {
    if (SPRQI_UNLIKELY(distance - 1 >= decoder->done))
        return sprqi_decoder_fail(decoder, offset, "copies from before the start of the output");
    SPRQI_TRY(sprqi_decoder_reserve(decoder, length));
    uint8_t *to = decoder->output + decoder->done;
    enum { LZ_BYTEWISE = 4 }; /* a wide load would wait for the bytes that were just stored */
    if (length <= LZ_BYTEWISE) {
        SPRQI_UNROLL
        for (size_t at = 0; at < LZ_BYTEWISE; at++)
            to[at] = (to - distance)[at];
    } else {
        sprqi_lz_copy_match(to, distance, length, length + LZ_SPARE);
    }
    decoder->done += length;
    return SPRQ_OK;
}

#endif
