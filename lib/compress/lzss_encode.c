/* Writing Nintendo's LZSS formats, from the reference encoder's parse or the cheapest. */
#include "compress/lzss.h"

#include "compress/formats.h"
#include "compress/gba.h"
#include "compress/parse.h"
#include "compress/parse_lazily.h"

/* Flags start as those of literals, and each reference flips its own. */
typedef struct lz_writer {
    const sprqi_lz_layout *layout;
    const uint8_t *input;
    size_t written; /* bytes of the input */
    size_t items;
    uint8_t *flags;      /* all of them, or the current byte if interleaved */
    uint8_t *references; /* unused if interleaved */
    uint8_t *literals;
} lz_writer;

enum { LZ_LITERAL_STRIDE = 16, LZ_LAZY_PROGRESS_INTERVAL = 16384 };

SPRQI_INLINE void lz_start_group(lz_writer *writer) {
    writer->flags = writer->literals++;
    *writer->flags = writer->layout->literal_flags;
}

/* Writes the input up to `end` as literals. An interleaved stream always has a group open. */
SPRQI_INLINE void lz_put_literals(lz_writer *writer, bool interleaved, size_t end) {
    size_t count = end - writer->written;
    size_t room = interleaved ? 8 - writer->items % 8 : (size_t)LZ_LITERAL_STRIDE;
    const uint8_t *from = writer->input + writer->written;
    writer->items += count;
    for (; count >= room; room = interleaved ? 8 : LZ_LITERAL_STRIDE) {
        memcpy(writer->literals, from, LZ_LITERAL_STRIDE);
        writer->literals += room;
        from += room;
        count -= room;
        if (interleaved)
            lz_start_group(writer);
    }
    memcpy(writer->literals, from, LZ_LITERAL_STRIDE);
    writer->literals += count;
}

SPRQI_INLINE void lz_put_match(lz_writer *writer, bool interleaved, sprqi_lz_item match) {
    lz_put_literals(writer, interleaved, match.at);
    bool is_long = sprqi_lz_has_long_lengths(writer->layout) & (match.length >= LZ_LONG);
    size_t code = is_long ? 0 : match.length - writer->layout->length_bias;
    uint8_t **references = interleaved ? &writer->literals : &writer->references;
    sprqi_store_be16(*references, (unsigned)(code * LZ_WINDOW + match.distance - 1));
    *references += 2;
    *writer->literals = (uint8_t)(match.length - LZ_LONG);
    writer->literals += is_long;
    writer->flags[interleaved ? 0 : writer->items / 8] ^= (uint8_t)(0x80 >> writer->items % 8);
    writer->items++;
    writer->written = (size_t)match.at + match.length;
    if (interleaved && writer->items % 8 == 0)
        lz_start_group(writer);
}

SPRQI_INLINE lz_writer lz_put_each(lz_writer writer, bool interleaved, const sprqi_lz_item *items) {
    for (; items->length > 0; items++)
        lz_put_match(&writer, interleaved, *items);
    return writer;
}

static void lz_put_items(lz_writer *writer, const sprqi_lz_item *items) {
    *writer = writer->layout->interleaved ? lz_put_each(*writer, true, items)
                                          : lz_put_each(*writer, false, items);
}

static void lz_put_lazy_parse(lz_writer *writer, sprqi_lz_finder *finder,
                              sprqi_progress *progress) {
    sprqi_lz_item items[LZ_LAZY_ITEMS];
    for (size_t at = 0, reported = 0; at < finder->size;) {
        if (at - reported >= LZ_LAZY_PROGRESS_INTERVAL &&
            !sprqi_progress_step(progress, reported = at, finder->size))
            return;
        at = sprqi_lz_parse_lazily(finder, at, items);
        lz_put_items(writer, items);
    }
}

static size_t lz_flag_bytes(size_t items) {
    return (items + 31) / 32 * 4;
}

/* The room that a writer needs: the most that each part can take, and a stride to spare. */
static size_t lz_writer_size(size_t input_size) {
    return lz_flag_bytes(input_size + 1) + input_size / LZ_SHORTEST * 2 + input_size +
           LZ_LITERAL_STRIDE;
}

/* Joins a header and the parts that a writer has filled since it was `empty`. They become the
 * job's stream, unless it has one already that is no larger. */
static sprq_status lz_assemble(sprqi_compression *job, const lz_writer *empty,
                               const lz_writer *full) {
    bool interleaved = full->layout->interleaved;
    size_t header_size = full->layout->magic ? (size_t)LZ_HEADER_SIZE : (size_t)GBA_HEADER_SIZE;
    size_t flags = interleaved ? 0 : lz_flag_bytes(full->items);
    size_t references = (size_t)(full->references - empty->references);
    size_t literals = (size_t)(full->literals - empty->literals);
    uint8_t *last_flags = full->flags + (interleaved ? 0 : full->items / 8);
    *last_flags &= (uint8_t)(0xFF00 >> full->items % 8);
    if (interleaved)
        literals -= full->items % 8 == 0; /* the open group is empty */
    else
        memset(last_flags + 1, 0, 3 - full->items / 8 % 4);

    size_t size = header_size + flags + references + literals;
    if (job->stream.size != 0 && job->stream.size <= size)
        return SPRQ_OK;
    job->stream.size = 0;
    uint8_t *header;
    SPRQI_TRY(sprqi_compression_open(job, size, &header));
    if (full->layout->magic) {
        memcpy(header, full->layout->magic, 4);
        sprqi_store_be32(header + 4, (uint32_t)job->size);
        sprqi_store_be32(header + 8, interleaved ? 0 : (uint32_t)(header_size + flags));
        sprqi_store_be32(header + 12, interleaved ? 0 : (uint32_t)(size - literals));
    } else {
        sprqi_gba_write_header(header, GBA_LZ77, job->size);
    }
    memcpy(header + header_size, empty->flags, flags);
    memcpy(header + header_size + flags, empty->references, references);
    memcpy(header + size - literals, empty->literals, literals);
    return SPRQ_OK;
}

/* Writes `items`, or with none the reference encoder's parse. */
static sprq_status lz_write(sprqi_compression *job, const sprqi_lz_layout *layout,
                            const sprqi_lz_item *items) {
    size_t finder_size = sprqi_lz_finder_size(job->size), flag_bytes = lz_flag_bytes(job->size + 1);
    uint8_t *memory =
        (uint8_t *)sprqi_compression_scratch(job, finder_size + lz_writer_size(job->size));
    if (!memory)
        return SPRQI_NO_MEMORY(job->error);
    sprqi_lz_finder finder;
    sprqi_lz_finder_init(&finder, memory, sprqi_bytes(job->input, job->size),
                         (size_t)SPRQI_MIN(job->desc.window, (int)LZ_WINDOW), layout->longest,
                         job->desc.tier);
    uint8_t *flags = memory + finder_size, *references = flags + flag_bytes;
    const lz_writer empty = {
        .layout = layout,
        .input = finder.input,
        .flags = flags,
        .references = references,
        .literals = layout->interleaved ? flags : references + job->size / LZ_SHORTEST * 2};
    lz_writer writer = empty;
    if (layout->interleaved)
        lz_start_group(&writer);
    else
        memset(writer.flags, layout->literal_flags, flag_bytes);
    if (items)
        lz_put_items(&writer, items);
    else
        lz_put_lazy_parse(&writer, &finder, &job->progress);
    SPRQI_TRY(sprqi_progress_status(&job->progress, job->error));
    lz_put_literals(&writer, layout->interleaved, job->size);
    return lz_assemble(job, &empty, &writer);
}

static int lz_reference_bits(size_t length, size_t distance, bool after_literal) {
    (void)distance, (void)after_literal;
    return length < LZ_SHORTEST ? 0 : 1 + 16;
}

static int lz_long_reference_bits(size_t length, size_t distance, bool after_literal) {
    return lz_reference_bits(length, distance, after_literal) + (length >= LZ_LONG ? 8 : 0);
}

static sprq_status lz_write_cheapest(sprqi_compression *job, const sprqi_lz_layout *layout,
                                     uint16_t too_near) {
    const sprqi_lz_costs costs = {.is_plain = true,
                                  .literal_bits = 1 + 8,
                                  .bands = {LZ_WINDOW},
                                  .too_near = too_near,
                                  .longest = layout->longest,
                                  .copy_bits = sprqi_lz_has_long_lengths(layout)
                                                   ? lz_long_reference_bits
                                                   : lz_reference_bits};
    SPRQI_TRY(sprqi_lz_parse(job, &costs, 0, job->size, NULL));
    return lz_write(job, layout, job->items);
}

sprq_status sprqi_n64_encode(sprqi_compression *job) {
    const sprqi_lz_layout *layout = &sprqi_lz_layouts[job->desc.format];
    if (job->desc.optimal) {
        sprqi_progress_stage(&job->progress, 0.8);
        SPRQI_TRY(lz_write_cheapest(job, layout, 0));
        sprqi_progress_stage(&job->progress, 1);
    }
    /* Flags are rounded up to whole words, so the fewest bits can still come to more bytes. */
    return lz_write(job, layout, NULL);
}

/* The BIOS writes to video memory two bytes at a time. So an odd last byte is lost, and a copy from
 * a distance of 1 may read a byte that is not there yet. */
sprq_status sprqi_gba_lz77_encode(sprqi_compression *job) {
    if (!job->desc.wram && job->size % 2 != 0)
        return SPRQI_FAIL(
            job->error, SPRQ_ERROR_DATA,
            "gba-lz77 needs a multiple of 2 bytes to be safe for video memory, and the "
            "input has %zu; the wram option allows any size",
            job->size);
    SPRQI_TRY(lz_write_cheapest(job, &sprqi_gba_lz77_layout, !job->desc.wram));
    sprqi_gba_pad(&job->stream);
    return SPRQ_OK;
}
