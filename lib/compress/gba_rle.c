/* The GBA BIOS's RLE. After the header, a byte c from 0x80 up repeats the next byte c - 125 times,
 * and any other is followed by c + 1 literals. */
#include "compress/formats.h"
#include "compress/gba.h"
#include "compress/parse.h"

enum { GBA_RLE_FILL = 0x80, GBA_RLE_SHORTEST = 3, GBA_RLE_MOST_LITERALS = 128 };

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

static int gba_rle_run_bits(size_t length) {
    return 8 * (int)((length + GBA_RLE_MOST_LITERALS - 1) / GBA_RLE_MOST_LITERALS);
}

static int gba_rle_fill_bits(size_t length, size_t period) {
    (void)period;
    return length < GBA_RLE_SHORTEST ? 0 : 16;
}

static const sprqi_lz_costs gba_rle_costs = {.literal_bits = 8,
                                             .run_bits = gba_rle_run_bits,
                                             .longest_period = 1,
                                             .longest_fill = GBA_RLE_SHORTEST + 127,
                                             .fill_bits = gba_rle_fill_bits};

sprq_status sprqi_gba_rle_encode(sprqi_compression *job) {
    uint8_t *to;
    SPRQI_TRY(sprqi_lz_parse(job, &gba_rle_costs, 0, job->size, &to));
    sprqi_gba_write_header(to, GBA_RLE, job->size);
    to += GBA_HEADER_SIZE;
    const sprqi_lz_item *item = job->items;
    for (size_t at = 0;; at += item++->length) {
        to = sprqi_put_literal_runs(to, job->input + at, item->at - at, 0, GBA_RLE_MOST_LITERALS);
        at = item->at;
        if (item->length == 0)
            break;
        *to++ = (uint8_t)(GBA_RLE_FILL + item->length - GBA_RLE_SHORTEST);
        *to++ = job->input[at];
    }
    sprqi_compression_close(job, to);
    sprqi_gba_pad(&job->stream);
    return SPRQ_OK;
}
