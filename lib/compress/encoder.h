/* What the encoders share. */
#ifndef SPRQI_COMPRESS_ENCODER_H
#define SPRQI_COMPRESS_ENCODER_H

#include "base/bytes.h"
#include "base/memory.h"
#include "base/progress.h"
#include "sprq/lz.h"

/* An item of a parse. The bytes between one and the next are literals. */
typedef struct sprqi_lz_item {
    uint32_t at, length;
    uint16_t distance;
    bool is_fill; /* it repeats its own first `distance` bytes, which the stream holds */
} sprqi_lz_item;

/* One call of sprq_lz_compress, which owns the memory whether or not encoding succeeds. The input's
 * size has been checked against the table of formats. */
typedef struct sprqi_compression {
    sprq_lz_desc desc;
    const uint8_t *input;
    size_t size;
    sprqi_progress progress;
    sprq_error *error;
    sprqi_builder stream;
    sprqi_builder scratch; /* working memory */
    sprqi_lz_item *items;  /* the last parse, ended by an item of no length */
    size_t item_count, item_capacity;
} sprqi_compression;

/* Gives room for `size` more bytes of the stream. Follow it with sprqi_compression_close. */
SPRQI_INLINE sprq_status sprqi_compression_open(sprqi_compression *job, size_t size, uint8_t **to) {
    *to = sprqi_builder_extend(&job->stream, size);
    return *to ? SPRQ_OK : SPRQI_NO_MEMORY(job->error);
}

SPRQI_INLINE void sprqi_compression_close(sprqi_compression *job, const uint8_t *end) {
    job->stream.size = (size_t)(end - job->stream.data);
}

/* Gives `size` bytes of working memory, not zeroed, in place of any that was given before. */
SPRQI_INLINE void *sprqi_compression_scratch(sprqi_compression *job, size_t size) {
    job->scratch.size = 0;
    return sprqi_builder_extend(&job->scratch, size);
}

/* The place of the lowest byte that is zero, or 8. */
SPRQI_INLINE int sprqi_first_zero_byte(uint64_t bytes) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t marks = (bytes - ones) & ~bytes & ones << 7;
    return marks ? sprqi_lowest_bit(marks) / 8 : 8;
}

/* Writes literals in runs of at most `most`, each after a byte that is `code` plus its length less
 * one. Returns the end of what it wrote. */
SPRQI_INLINE uint8_t *sprqi_put_literal_runs(uint8_t *to, const uint8_t *literals, size_t count,
                                             size_t code, size_t most) {
    for (size_t run; count > 0; count -= run, literals += run, to += run) {
        run = SPRQI_MIN(count, most);
        *to++ = (uint8_t)(code + run - 1);
        memcpy(to, literals, run);
    }
    return to;
}

/* Writes the flags of ZX0 and aPLib, whose bytes take their place when their first flag does. */
typedef struct sprqi_flag_writer {
    uint8_t *to, *flags;
    unsigned next_flag; /* its bit in `flags`, or 0 if that is full */
} sprqi_flag_writer;

/* Writes the low `count` bits of `flags`, highest first. */
SPRQI_INLINE void sprqi_flags_put(sprqi_flag_writer *writer, size_t flags, int count) {
    for (; count-- > 0; writer->next_flag >>= 1) {
        if (writer->next_flag == 0) {
            writer->flags = writer->to++;
            *writer->flags = 0;
            writer->next_flag = 0x80;
        }
        *writer->flags |= (uint8_t)((flags >> count & 1) * writer->next_flag);
    }
}

#endif
