/* The GBA BIOS's RLE. After the header, a byte c from 0x80 up repeats the next byte c - 125 times,
 * and any other is followed by c + 1 literals. */
#include "codec/words.h"
#include "compress/formats.h"
#include "compress/gba.h"

enum {
    GBA_RLE_FILL = 0x80,
    GBA_RLE_SHORTEST = 3,
    GBA_RLE_LONGEST = 130,
    GBA_RLE_MOST_LITERALS = 128
};

sprq_status sprqi_gba_rle_decode(sprqi_decompression *job) {
    size_t size;
    SPRQI_TRY(sprqi_gba_read_header(job, GBA_RLE, GBA_RLE, &size));
    SPRQI_TRY(sprqi_decompression_reserve(job, size));
    sprqi_decoder decoder = sprqi_decoder_start(job, GBA_HEADER_SIZE);
    while (decoder.done < size) {
        size_t offset = decoder.read, code = sprqi_decoder_byte(&decoder);
        size_t count = code < GBA_RLE_FILL ? code + 1 : code - GBA_RLE_FILL + GBA_RLE_SHORTEST;
        if (decoder.done + count > size)
            return sprqi_decoder_fail(&decoder, offset, "runs past the size in its header");
        if (code < GBA_RLE_FILL) {
            SPRQI_TRY(sprqi_decoder_literals(&decoder, count));
        } else {
            unsigned byte = sprqi_decoder_byte(&decoder);
            SPRQI_TRY(sprqi_decoder_fill(&decoder, byte, byte, count));
        }
    }
    return sprqi_decoder_finish(&decoder);
}

/* Returns where three equal bytes next start, or `end`. */
static const uint8_t *gba_rle_find_run(const uint8_t *at, const uint8_t *end) {
    for (; end - at >= 10; at += 8) {
        uint64_t middle = sprqi_load_le64(at + 1);
        int same = sprqi_first_zero_byte((sprqi_load_le64(at) ^ middle) |
                                         (sprqi_load_le64(at + 2) ^ middle));
        if (same < 8)
            return at + same;
    }
    for (; end - at >= GBA_RLE_SHORTEST; at++)
        if (at[0] == at[1] && at[0] == at[2])
            return at;
    return end;
}

/* This needs no search to be the smallest there is. A fill is never worse than literals, so the
 * only choice is where to put one byte that is left over from whole fills. */
sprq_status sprqi_gba_rle_encode(sprqi_compression *job) {
    uint8_t *to;
    SPRQI_TRY(sprqi_compression_open(
        job, GBA_HEADER_SIZE + job->size + job->size / GBA_RLE_MOST_LITERALS + 1, &to));
    sprqi_gba_write_header(to, GBA_RLE, job->size);
    to += GBA_HEADER_SIZE;
    for (const uint8_t *at = job->input, *end = at + job->size; at < end;) {
        const uint8_t *run = gba_rle_find_run(at, end), *after = run;
        while (after < end && *after == *run)
            after++;
        if ((after - run) % GBA_RLE_LONGEST == 1) {
            if ((run - at) % GBA_RLE_MOST_LITERALS != 0) /* the literals before it have room */
                run++;
            else
                after--;
        }
        to = sprqi_put_literal_runs(to, at, (size_t)(run - at), 0, GBA_RLE_MOST_LITERALS);
        for (at = run; at < after;) {
            ptrdiff_t rest = after - at, length = SPRQI_MIN(rest, (ptrdiff_t)GBA_RLE_LONGEST);
            length -= rest - length == GBA_RLE_SHORTEST - 1; /* leave enough for a last fill */
            *to++ = (uint8_t)(GBA_RLE_FILL + length - GBA_RLE_SHORTEST);
            *to++ = *at;
            at += length;
        }
    }
    sprqi_compression_close(job, to);
    sprqi_gba_pad(&job->stream);
    return SPRQ_OK;
}
