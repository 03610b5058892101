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
#include "compress/parse.h"

enum {
    KOSINSKI_WINDOW = 8192,
    KOSINSKI_SHORT_WINDOW = 256,
    KOSINSKI_SHORT_LONGEST = 5,
    KOSINSKI_MIDDLE_LONGEST = 9,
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
static sprq_status kosinski_decode_from(sprqi_decompression *job, size_t offset) {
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

sprq_status sprqi_kosinski_decode(sprqi_decompression *job) {
    return kosinski_decode_from(job, 0);
}

/* Modules are aligned from the end of the header, which is two bytes long. */
static size_t kosinski_module_padding(size_t offset) {
    return (2 - offset) % KOSINSKI_MODULE_ALIGNMENT;
}

/* The game moves as many bytes as the header says, and some of its files decode to more. */
sprq_status sprqi_kosinski_m_decode(sprqi_decompression *job) {
    sprqi_decoder header = sprqi_decoder_start(job, 0);
    size_t size = sprqi_decoder_word(&header, true);
    if (size == 0)
        return sprqi_decoder_fail(&header, 0, "gives a size of 0");
    size = size == KOSINSKI_MISREAD_SIZE ? (size_t)KOSINSKI_MISREAD_AS : size;
    SPRQI_TRY(sprqi_decompression_reserve(job, size));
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

static int kosinski_copy_bits(size_t length, size_t distance, bool after_literal) {
    (void)after_literal;
    if (distance <= KOSINSKI_SHORT_WINDOW && length <= KOSINSKI_SHORT_LONGEST)
        return length < 2 ? 0 : 4 + 8;
    return length < 3 ? 0 : length <= KOSINSKI_MIDDLE_LONGEST ? 2 + 16 : 2 + 24;
}

static const sprqi_lz_costs kosinski_costs = {.literal_bits = 1 + 8,
                                              .bands = {KOSINSKI_SHORT_WINDOW, KOSINSKI_WINDOW},
                                              .longest = 256,
                                              .copy_bits = kosinski_copy_bits,
                                              .end_flags = 2};

typedef struct kosinski_writer {
    uint8_t *to, *word;
    unsigned flags, count;
} kosinski_writer;

/* Writes `count` flags, the lowest first. */
SPRQI_INLINE void kosinski_put_flags(kosinski_writer *writer, unsigned flags, unsigned count) {
    writer->flags |= flags << writer->count;
    writer->count += count;
    if (writer->count < 16)
        return;
    sprqi_store_le16(writer->word, writer->flags);
    writer->word = writer->to;
    writer->to += 2;
    writer->flags >>= 16;
    writer->count -= 16;
}

/* A length of 1 is the end mark. */
SPRQI_INLINE void kosinski_put_copy(kosinski_writer *writer, size_t length, size_t distance) {
    if (distance <= KOSINSKI_SHORT_WINDOW && length >= 2 && length <= KOSINSKI_SHORT_LONGEST) {
        kosinski_put_flags(writer, (unsigned)((length - 2) / 2 << 2 | length % 2 << 3), 4);
        *writer->to++ = (uint8_t)-distance;
        return;
    }
    bool has_count = length == 1 || length > KOSINSKI_MIDDLE_LONGEST;
    kosinski_put_flags(writer, 2, 2);
    *writer->to++ = (uint8_t)-distance;
    *writer->to++ =
        (uint8_t)((KOSINSKI_WINDOW - distance) >> 8 << 3 | (has_count ? 0 : length - 2));
    if (has_count)
        *writer->to++ = (uint8_t)(length - 1);
}

static sprq_status kosinski_encode_part(sprqi_compression *job, size_t start, size_t size) {
    enum { USUAL_END_DISTANCE = 512 };
    uint8_t *to;
    SPRQI_TRY(sprqi_lz_parse(job, &kosinski_costs, start, size, &to));
    kosinski_writer writer = {.to = to + 2, .word = to};
    const sprqi_lz_item *item = job->items;
    for (size_t at = 0;; at += item++->length) {
        for (; at < item->at; at++) {
            kosinski_put_flags(&writer, 1, 1);
            *writer.to++ = job->input[start + at];
        }
        if (item->length == 0)
            break;
        kosinski_put_copy(&writer, item->length, item->distance);
    }
    kosinski_put_copy(&writer, 1, USUAL_END_DISTANCE);
    sprqi_store_le16(writer.word, writer.flags);
    sprqi_compression_close(job, writer.to);
    return SPRQ_OK;
}

sprq_status sprqi_kosinski_encode(sprqi_compression *job) {
    return kosinski_encode_part(job, 0, job->size);
}

sprq_status sprqi_kosinski_m_encode(sprqi_compression *job) {
    static const uint8_t zeros[KOSINSKI_MODULE_ALIGNMENT] = {0};
    if (job->size == KOSINSKI_MISREAD_SIZE)
        return SPRQI_FAIL(
            job->error, SPRQ_ERROR_DATA,
            "kosinski-m cannot hold exactly %d bytes, which the game takes to mean %d",
            KOSINSKI_MISREAD_SIZE, KOSINSKI_MISREAD_AS);
    uint8_t *header;
    SPRQI_TRY(sprqi_compression_open(job, 2, &header));
    sprqi_store_be16(header, (unsigned)job->size);
    for (size_t start = 0; start < job->size; start += KOSINSKI_MODULE_SIZE) {
        sprqi_builder_append(&job->stream, zeros, kosinski_module_padding(job->stream.size));
        SPRQI_TRY(kosinski_encode_part(job, start,
                                       SPRQI_MIN(job->size - start, (size_t)KOSINSKI_MODULE_SIZE)));
    }
    return SPRQ_OK;
}
