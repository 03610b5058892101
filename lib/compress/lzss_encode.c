/* Choosing matches, and writing them as a stream. */
#include "compress/match.h"

#include "base/error.h"
#include "base/memory.h"
#include "compress/formats.h"

/* Flags start as ones, for literals, and each reference clears its own. */
typedef struct lz_writer {
    const sprqi_lz_layout *layout;
    const uint8_t *input;
    size_t written; /* bytes of the input */
    size_t items;
    uint8_t *flags;      /* all of them, or the current byte if interleaved */
    uint8_t *references; /* unused if interleaved */
    uint8_t *literals;
} lz_writer;

enum { LZ_LITERAL_STRIDE = 16 };

SPRQI_INLINE void lz_start_group(lz_writer *writer) {
    writer->flags = writer->literals++;
    *writer->flags = 0xFF;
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

SPRQI_INLINE void lz_put_match(lz_writer *writer, bool interleaved, size_t at,
                               sprqi_lz_match match) {
    lz_put_literals(writer, interleaved, at);
    bool is_long = sprqi_lz_has_long_lengths(writer->layout) & (match.length >= LZ_LONG);
    size_t code = is_long ? 0 : match.length - writer->layout->length_bias;
    uint8_t **references = interleaved ? &writer->literals : &writer->references;
    sprqi_store_be16(*references, (unsigned)(code * LZ_WINDOW + match.distance - 1));
    *references += 2;
    *writer->literals = (uint8_t)(match.length - LZ_LONG);
    writer->literals += is_long;
    writer->flags[interleaved ? 0 : writer->items / 8] ^= (uint8_t)(0x80 >> writer->items % 8);
    writer->items++;
    writer->written = at + match.length;
    if (interleaved && writer->items % 8 == 0)
        lz_start_group(writer);
}

SPRQI_INLINE sprqi_lz_match lz_no_match(size_t length) {
    sprqi_lz_match none = {length, 0};
    return none;
}

/* The reference encoder's rule: take the best match, unless the next byte starts one that is at
 * least two longer. */
SPRQI_INLINE lz_writer lz_parse_lazily(sprqi_lz_finder *finder, lz_writer writer,
                                       bool interleaved) {
    for (size_t at = 0; (at = sprqi_lz_skip_literals(finder, at)) < finder->size;) {
        sprqi_lz_match match = sprqi_lz_improve(finder, at, lz_no_match(LZ_SHORTEST - 1));
        if (match.distance == 0) {
            at++;
            continue;
        }
        if (match.length + 2 <= finder->longest) {
            sprqi_lz_match later = sprqi_lz_improve(finder, at + 1, lz_no_match(match.length + 1));
            if (later.distance != 0) {
                match = later;
                at++;
            }
        }
        lz_put_match(&writer, interleaved, at, match);
        at += match.length;
    }
    return writer;
}

typedef struct lz_choice {
    uint16_t length, distance; /* a literal is 1 long */
} lz_choice;

/* Shortens each position's longest match to the length that leaves the fewest bits to write. Within
 * one size of reference only the three greatest lengths can win: whatever would follow a shorter
 * one can be trimmed to follow one of those. */
static void lz_choose_lengths(lz_choice *choices, size_t size, const sprqi_lz_layout *layout) {
    enum { LITERAL_BITS = 9, REFERENCE_BITS = 17, LONG_BITS = 25, RING = 512 };
    uint64_t bits_from[RING] = {0};
    size_t longest_short = sprqi_lz_has_long_lengths(layout) ? LZ_LONG - 1 : layout->longest;
    for (size_t at = size; at-- > 0;) {
        size_t longest = choices[at].length,
               greatest[] = {SPRQI_MIN(longest, longest_short), longest};
        uint64_t fewest = LITERAL_BITS + bits_from[(at + 1) % RING];
        choices[at].length = 1;
        for (int kind = 0; kind <= (longest > longest_short); kind++)
            for (size_t length = greatest[kind];
                 length >= LZ_SHORTEST && length + 3 > greatest[kind]; length--) {
                uint64_t bits = bits_from[(at + length) % RING] +
                                (length > longest_short ? LONG_BITS : REFERENCE_BITS);
                if (bits < fewest) {
                    fewest = bits;
                    choices[at].length = (uint16_t)length;
                }
            }
        bits_from[at % RING] = fewest;
    }
}

static bool lz_parse_optimally(sprqi_lz_finder *finder, lz_writer *writer) {
    lz_choice *choices = SPRQI_NEW(lz_choice, finder->size);
    if (!choices)
        return false;
    sprqi_lz_match match = lz_no_match(0);
    for (size_t at = 0; at < finder->size; at++) {
        /* The rest of the last match is the one to beat. */
        match.length = SPRQI_MAX(match.length, (size_t)LZ_SHORTEST) - 1;
        match = sprqi_lz_improve(finder, at, match);
        choices[at].length = (uint16_t)match.length;
        choices[at].distance = (uint16_t)match.distance;
    }
    lz_choose_lengths(choices, finder->size, writer->layout);
    for (size_t at = 0; at < finder->size; at += match.length) {
        match.length = choices[at].length;
        match.distance = choices[at].distance;
        if (match.length >= LZ_SHORTEST)
            lz_put_match(writer, writer->layout->interleaved, at, match);
    }
    sprqi_free(choices);
    return true;
}

static size_t lz_flag_bytes(size_t items) {
    return (items + 31) / 32 * 4;
}

/* The room that a writer needs: the most that each part can take, and a stride to spare. */
static size_t lz_writer_size(size_t input_size) {
    return lz_flag_bytes(input_size + 1) + input_size / LZ_SHORTEST * 2 + input_size +
           LZ_LITERAL_STRIDE;
}

/* Joins the header and the parts that a writer has filled since it was `empty`. */
static void lz_assemble(const lz_writer *empty, const lz_writer *full, size_t input_size,
                        sprqi_builder *stream) {
    bool interleaved = full->layout->interleaved;
    size_t flags = interleaved ? 0 : lz_flag_bytes(full->items);
    size_t references = (size_t)(full->references - empty->references);
    size_t literals = (size_t)(full->literals - empty->literals);
    uint8_t *last_flags = full->flags + (interleaved ? 0 : full->items / 8);
    *last_flags &= (uint8_t)(0xFF00 >> full->items % 8);
    if (interleaved)
        literals -= full->items % 8 == 0; /* the open group is empty */
    else
        memset(last_flags + 1, 0, 3 - full->items / 8 % 4);

    uint8_t *header = sprqi_builder_extend(stream, LZ_HEADER_SIZE + flags + references + literals);
    if (!header)
        return;
    memcpy(header, full->layout->magic, 4);
    sprqi_store_be32(header + 4, (uint32_t)input_size);
    sprqi_store_be32(header + 8, interleaved ? 0 : (uint32_t)(LZ_HEADER_SIZE + flags));
    sprqi_store_be32(header + 12,
                     interleaved ? 0 : (uint32_t)(LZ_HEADER_SIZE + flags + references));
    memcpy(header + LZ_HEADER_SIZE, empty->flags, flags);
    memcpy(header + LZ_HEADER_SIZE + flags, empty->references, references);
    memcpy(header + LZ_HEADER_SIZE + flags + references, empty->literals, literals);
}

static void lz_write(sprqi_lz_finder *finder, const sprq_lz_desc *desc, uint8_t *room,
                     sprqi_builder *stream) {
    const sprqi_lz_layout *layout = &sprqi_lz_layouts[desc->format];
    uint8_t *references = room + lz_flag_bytes(finder->size + 1);
    uint8_t *literals = layout->interleaved ? room : references + finder->size / LZ_SHORTEST * 2;
    const lz_writer empty = {layout, finder->input, 0, 0, room, references, literals};
    lz_writer writer = empty;
    if (layout->interleaved)
        lz_start_group(&writer);
    else
        memset(writer.flags, 0xFF, lz_flag_bytes(finder->size + 1));
    if (desc->optimal)
        stream->failed = !lz_parse_optimally(finder, &writer);
    else if (layout->interleaved)
        writer = lz_parse_lazily(finder, writer, true);
    else
        writer = lz_parse_lazily(finder, writer, false);
    lz_put_literals(&writer, layout->interleaved, finder->size);
    lz_assemble(&empty, &writer, finder->size, stream);
}

static sprq_status lz_compress(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                               sprq_error *error) {
    sprqi_builder memory = {NULL, 0, 0, false}, result = memory;
    size_t finder_size = sprqi_lz_finder_size(input.size);
    if (!sprqi_builder_extend(&memory, finder_size + lz_writer_size(input.size)))
        return SPRQI_NO_MEMORY(error);
    sprqi_lz_finder finder;
    sprqi_lz_finder_init(&finder, memory.data, input, sprqi_lz_layouts[desc->format].longest,
                         desc->tier);
    lz_write(&finder, desc, memory.data + finder_size, &result);
    sprqi_free(memory.data);
    return sprqi_builder_finish(&result, stream, error);
}

sprq_status sprqi_n64_encode(const sprq_lz_desc *desc, sprq_bytes input, sprq_blob *stream,
                             sprq_error *error) {
    sprq_lz_desc how = *desc;
    SPRQI_TRY(lz_compress(&how, input, stream, error));
    if (!how.optimal)
        return SPRQ_OK;

    /* Flags are rounded up to whole words, so fewer bits can still come to more bytes. */
    sprq_blob lazy = {NULL, 0};
    how.optimal = false;
    sprq_status status = lz_compress(&how, input, &lazy, error);
    bool keep_optimal = status == SPRQ_OK && stream->size <= lazy.size;
    sprq_blob_free(keep_optimal ? &lazy : stream);
    if (!keep_optimal)
        *stream = lazy;
    return status;
}
