/* Kosinski, Sega's LZSS, and its moduled form.
 *
 *   flags   bytes        meaning
 *   1       b            a literal
 *   00xy    b            copy xy + 2 from 256 - b
 *   01      lo hi        copy (hi & 7) + 2 from 8192 - (hi >> 3 << 8 | lo)
 *   01      lo hi n      the same if hi & 7 is 0: copy n + 1; 0 ends the stream, and 1 does nothing
 *
 * Flags come in little-endian words, lowest first. The game fetches the next word as soon as it
 * takes the last flag of one, so that word precedes the bytes of the item in progress. */
#include "compress/formats.h"

enum {
    KOSINSKI_WINDOW = 8192,
    KOSINSKI_SHORT_WINDOW = 256,
    KOSINSKI_MODULE_SIZE = 4096,
    KOSINSKI_MODULE_ALIGNMENT = 16,
    /* The game's queue takes the first size to mean the second. */
    KOSINSKI_MISREAD_SIZE = 0xA000,
    KOSINSKI_MISREAD_AS = 0x8000
};

SPRQI_INLINE void kosinski_fetch_flags(sprqi_decoder *decoder) {
    decoder->flags = 0x10000 | sprqi_decoder_word(decoder, false);
}

SPRQI_INLINE unsigned kosinski_flag(sprqi_decoder *decoder) {
    unsigned flag = decoder->flags & 1;
    if ((decoder->flags >>= 1) == 1)
        kosinski_fetch_flags(decoder);
    return flag;
}

/* Decodes the stream at `offset` onto the end of the job's output. */
static sprq_status kosinski_decode_from(sprqi_decoding *job, size_t offset) {
    sprqi_decoder decoder = sprqi_decoder_start(job, offset);
    const size_t start = decoder.done = job->output.size;
    kosinski_fetch_flags(&decoder);
    for (;;) {
        if (kosinski_flag(&decoder)) {
            SPRQI_TRY(sprqi_decoder_put(&decoder, sprqi_decoder_byte(&decoder)));
            continue;
        }
        size_t distance, length;
        if (kosinski_flag(&decoder)) {
            offset = decoder.read;
            unsigned word = sprqi_decoder_word(&decoder, false);
            distance = KOSINSKI_WINDOW - (word >> 11 << 8 | (word & 0xFF));
            length = (word >> 8 & 7) + 2;
            if (length == 2) {
                length = sprqi_decoder_byte(&decoder) + 1;
                if (length == 1)
                    return sprqi_decoder_finish(&decoder);
                if (length == 2)
                    continue;
            }
        } else {
            length = 2 + 2 * kosinski_flag(&decoder);
            length += kosinski_flag(&decoder);
            offset = decoder.read;
            distance = KOSINSKI_SHORT_WINDOW - sprqi_decoder_byte(&decoder);
        }
        if (distance > decoder.done - start)
            return sprqi_decoder_fail(&decoder, offset,
                                      "copies from before the start of the output");
        SPRQI_TRY(sprqi_decoder_copy(&decoder, offset, distance, length));
    }
}

sprq_status sprqi_kosinski_decode(sprqi_decoding *job) {
    return kosinski_decode_from(job, 0);
}

/* Modules are aligned from the end of the header, which is two bytes long. */
static size_t kosinski_module_padding(size_t offset) {
    return (2 - offset) % KOSINSKI_MODULE_ALIGNMENT;
}

/* The game moves as many bytes as the header says, and some of its files decode to more. */
sprq_status sprqi_kosinski_m_decode(sprqi_decoding *job) {
    sprqi_decoder header = sprqi_decoder_start(job, 0);
    size_t size = sprqi_decoder_word(&header, true);
    if (size == 0)
        return sprqi_decoder_fail(&header, 0, "gives a size of 0");
    size = size == KOSINSKI_MISREAD_SIZE ? (size_t)KOSINSKI_MISREAD_AS : size;
    SPRQI_TRY(sprqi_decoding_reserve(job, size));
    job->max_size = size + KOSINSKI_MODULE_SIZE;
    job->bytes_read = header.read;
    while (job->output.size < size) {
        size_t end = SPRQI_MIN(job->output.size + KOSINSKI_MODULE_SIZE, size);
        size_t offset = job->bytes_read + kosinski_module_padding(job->bytes_read);
        SPRQI_TRY(kosinski_decode_from(job, offset));
        if (job->output.size < end)
            return sprqi_decoder_fail(&header, offset, "has a module with too few bytes");
        job->output.size = end;
    }
    return SPRQ_OK;
}
