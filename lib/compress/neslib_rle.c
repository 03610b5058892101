/* neslib's RLE. The first byte is a tag, and any other value is a literal. The tag and a count
 * repeat the last literal, and the tag and 0 end the stream. */
#include "compress/formats.h"

sprq_status sprqi_neslib_rle_decode(sprqi_decoding *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    unsigned tag = sprqi_decoder_byte(&decoder), literal = tag;
    for (;;) {
        unsigned byte = sprqi_decoder_byte(&decoder);
        if (byte != tag) {
            SPRQI_TRY(sprqi_decoder_put(&decoder, literal = byte));
            continue;
        }
        size_t count = sprqi_decoder_byte(&decoder);
        if (count == 0)
            return sprqi_decoder_finish(&decoder);
        if (decoder.done == 0)
            return sprqi_decoder_fail(&decoder, 1, "has a repeat before any literal");
        SPRQI_TRY(sprqi_decoder_fill(&decoder, literal, literal, count));
    }
}
