/* The GBA BIOS's RLE. After the header, a byte c from 0x80 up repeats the next byte c - 125 times,
 * and any other is followed by c + 1 literals. */
#include "compress/formats.h"
#include "compress/gba.h"

enum { GBA_RLE_FILL = 0x80, GBA_RLE_SHORTEST = 3 };

sprq_status sprqi_gba_rle_decode(sprqi_decoding *job) {
    size_t size;
    SPRQI_TRY(sprqi_gba_read_header(job, GBA_RLE, GBA_RLE, &size));
    SPRQI_TRY(sprqi_decoding_reserve(job, size));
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
