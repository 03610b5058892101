/* neslib's RLE. The first byte is a tag, and any other value is a literal. The tag and a count
 * repeat the last literal, and the tag and 0 end the stream. */
#include "compress/formats.h"

sprq_status sprqi_neslib_rle_decode(sprqi_decompression *job) {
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

sprq_status sprqi_neslib_rle_encode(sprqi_compression *job) {
    const uint8_t *input = job->input, *end = input + job->size;
    uint8_t used[256] = {0}, *to;
    for (const uint8_t *byte = input; byte < end; byte++)
        used[*byte] = 1;
    const uint8_t *unused = (const uint8_t *)memchr(used, 0, sizeof used);
    if (!unused)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "neslib-rle needs one unused byte value for its tag, and the input uses "
                          "all 256");
    const uint8_t tag = (uint8_t)(unused - used);
    SPRQI_TRY(sprqi_compression_open(job, job->size + 3, &to));
    *to++ = tag;
    while (input < end) {
        const uint8_t literal = *to++ = *input++;
        /* One repeat is cheaper as a literal. */
        while (end - input >= 2 && input[0] == literal && input[1] == literal) {
            const uint8_t *start = input, *limit = input + SPRQI_MIN(end - input, 255);
            while (input < limit && *input == literal)
                input++;
            *to++ = tag;
            *to++ = (uint8_t)(input - start);
        }
    }
    *to++ = tag;
    *to++ = 0;
    sprqi_compression_close(job, to);
    return SPRQ_OK;
}
