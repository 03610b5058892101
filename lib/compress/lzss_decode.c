/* Decoding, checking and finding streams of Nintendo's LZSS formats. */
#include "compress/lzss.h"

#include "compress/formats.h"
#include "compress/gba.h"

/* Positions are offsets. An interleaved stream uses `literals` for all three. */
typedef struct lz_reader {
    const uint8_t *stream;
    size_t size, flags, references, literals;
    uint8_t *output; /* NULL to check the stream only */
    size_t decoded_size, done;
    sprq_lz_format format;
} lz_reader;

static bool lz_recognise(const uint8_t *header, sprq_lz_format *format) {
    for (int row = 0; row <= SPRQ_LZ_YAZ0; row++) {
        *format = (sprq_lz_format)row;
        if (memcmp(header, sprqi_lz_layouts[row].magic, 4) == 0)
            return true;
    }
    return false;
}

static sprq_status lz_open(sprq_bytes stream, lz_reader *reader, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("the stream", stream.data, stream.size, 0, error));
    memset(reader, 0, sizeof *reader);
    const uint8_t *header = reader->stream = (const uint8_t *)stream.data;
    if (stream.size < 4 || !lz_recognise(header, &reader->format))
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "offset 0 has no MIO0, Yay0 or Yaz0 header, and any other format must be named");
    if (stream.size < LZ_HEADER_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the stream ends at offset 0x%zX, in its header",
                          stream.size);
    const sprqi_lz_layout *layout = &sprqi_lz_layouts[reader->format];
    reader->size = stream.size;
    reader->decoded_size = sprqi_load_be32(header + 4);
    reader->flags = LZ_HEADER_SIZE;
    reader->references = layout->interleaved ? reader->flags : sprqi_load_be32(header + 8);
    reader->literals = layout->interleaved ? reader->flags : sprqi_load_be32(header + 12);
    size_t last_part = SPRQI_MAX(reader->references, reader->literals);
    if (last_part > stream.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the header points to offset 0x%zX, but the stream ends at 0x%zX",
                          last_part, stream.size);
    if (reader->decoded_size / layout->longest > (stream.size - LZ_HEADER_SIZE) / 2)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the stream ends at offset 0x%zX, too soon to hold %zu bytes",
                          stream.size, reader->decoded_size);
    if (reader->decoded_size > SPRQ_LZ_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the size at offset 4 is %zu bytes, past the limit of %d",
                          reader->decoded_size, SPRQ_LZ_MAX_SIZE);
    return SPRQ_OK;
}

static sprq_status lz_ends_early(size_t size, size_t done, size_t decoded_size, sprq_error *error) {
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the stream ends at offset 0x%zX, after %zu of its %zu bytes", size, done,
                      decoded_size);
}

#define LZ_NEED(reader, position, count)                                                           \
    if (SPRQI_UNLIKELY((position) + (count) > (reader)->size))                                     \
    return lz_ends_early((reader)->size, (reader)->done, (reader)->decoded_size, error)

/* Takes `count` literals, which is at most `most`, stopping at the end of the output. */
SPRQI_INLINE sprq_status lz_take_literals(lz_reader *reader, size_t count, size_t most, bool writes,
                                          sprq_error *error) {
    const uint8_t *from = reader->stream + reader->literals;
    size_t room = reader->decoded_size - reader->done;
    if (writes && !SPRQI_UNLIKELY(room <= most || reader->literals + most > reader->size)) {
        memcpy(reader->output + reader->done, from, most);
    } else {
        count = SPRQI_MIN(count, room);
        LZ_NEED(reader, reader->literals, count);
        for (size_t at = 0; writes && at < count; at++)
            reader->output[reader->done + at] = from[at];
    }
    reader->literals += count;
    reader->done += count;
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status lz_take_reference(lz_reader *reader, const sprqi_lz_layout *layout,
                                           bool writes, sprq_error *error) {
    size_t *position = layout->interleaved ? &reader->literals : &reader->references;
    size_t offset = *position, room = reader->decoded_size - reader->done;
    LZ_NEED(reader, offset, 2);
    size_t word = sprqi_load_be16(reader->stream + offset);
    size_t distance = word % LZ_WINDOW + 1, length = word / LZ_WINDOW + layout->length_bias;
    *position += 2;
    if (sprqi_lz_has_long_lengths(layout) && word < LZ_WINDOW) {
        LZ_NEED(reader, reader->literals, 1);
        length = (size_t)reader->stream[reader->literals++] + LZ_LONG;
    }
    if (SPRQI_UNLIKELY(distance > reader->done || length > room))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the reference at offset 0x%zX copies %s", offset,
                          length > room ? "past the end of the output"
                                        : "from before the start of the output");
    if (writes && !layout->magic && distance >= length && room >= LZ_SPARE) {
        /* The GBA's copies are short, and most need only one stride. */
        uint8_t *to = reader->output + reader->done;
        sprqi_lz_copy_stride(to, to - distance);
        if (length > LZ_STRIDE)
            memcpy(to + LZ_STRIDE, to + LZ_STRIDE - distance, LZ_LONG - LZ_STRIDE);
    } else if (writes) {
        sprqi_lz_copy_match(reader->output + reader->done, distance, length, room);
    }
    reader->done += length;
    return SPRQ_OK;
}

/* Reverses the bits within each of the low `count` bytes. */
SPRQI_INLINE uint32_t lz_reverse_bits(uint32_t flags, int count) {
    if (count == 1) /* one product spreads the bits out, and the next gathers them */
        return (uint8_t)((flags * UINT64_C(0x80200802) & 0x0884422110) * 0x0101010101 >> 32);
    flags = (flags & 0x55555555) << 1 | (flags >> 1 & 0x55555555);
    flags = (flags & 0x33333333) << 2 | (flags >> 2 & 0x33333333);
    return (flags & 0x0F0F0F0F) << 4 | (flags >> 4 & 0x0F0F0F0F);
}

/* Each turn takes a whole run of literals and the reference after it, so that nothing branches on a
 * single flag. */
SPRQI_INLINE sprq_status lz_take_all(lz_reader *reader, const sprqi_lz_layout *layout, bool writes,
                                     sprq_error *error) {
    size_t *position = layout->interleaved ? &reader->literals : &reader->flags;
    const int flag_bytes = layout->interleaved ? 1 : 4, items = 8 * flag_bytes;
    while (reader->done < reader->decoded_size) {
        LZ_NEED(reader, *position, flag_bytes);
        const uint8_t *bytes = reader->stream + *position;
        uint32_t flags = layout->interleaved ? *bytes : sprqi_load_le32(bytes);
        flags ^= (uint8_t)~layout->literal_flags;
        *position += flag_bytes;
        if (flags == 0xFFFFFFFF >> (32 - items)) {
            SPRQI_TRY(lz_take_literals(reader, items, items, writes, error));
            continue;
        }
        /* Bit n is now set if item n is a reference, or lies past the last item. */
        uint64_t references = ~(uint64_t)lz_reverse_bits(flags, flag_bytes);
        for (int item = 0;; references &= references - 1) {
            int next = sprqi_lowest_bit(references);
            SPRQI_TRY(lz_take_literals(reader, (size_t)(next - item), items, writes, error));
            if (next == items || reader->done == reader->decoded_size)
                break;
            SPRQI_TRY(lz_take_reference(reader, layout, writes, error));
            item = next + 1;
        }
    }
    return SPRQ_OK;
}

static size_t lz_stream_size(const lz_reader *reader) {
    return SPRQI_MAX(reader->flags, SPRQI_MAX(reader->references, reader->literals));
}

/* Works on a copy of the reader, which can then live in registers. */
static sprq_status lz_decode(lz_reader *opened, sprq_error *error) {
    lz_reader reader = *opened;
    if (reader.format == SPRQ_LZ_MIO0)
        SPRQI_TRY(lz_take_all(&reader, &sprqi_lz_layouts[SPRQ_LZ_MIO0], true, error));
    else if (reader.format == SPRQ_LZ_YAY0)
        SPRQI_TRY(lz_take_all(&reader, &sprqi_lz_layouts[SPRQ_LZ_YAY0], true, error));
    else if (reader.format == SPRQ_LZ_YAZ0)
        SPRQI_TRY(lz_take_all(&reader, &sprqi_lz_layouts[SPRQ_LZ_YAZ0], true, error));
    else
        SPRQI_TRY(lz_take_all(&reader, &sprqi_gba_lz77_layout, true, error));
    opened->flags = reader.flags;
    opened->references = reader.references;
    opened->literals = reader.literals;
    return SPRQ_OK;
}

static sprq_status lz_decode_job(lz_reader *reader, sprqi_decompression *job) {
    SPRQI_TRY(sprqi_decompression_reserve(job, reader->decoded_size));
    reader->output = job->output.data;
    SPRQI_TRY(lz_decode(reader, job->error));
    job->output.size = reader->decoded_size;
    job->bytes_read = lz_stream_size(reader);
    return SPRQ_OK;
}

sprq_status sprqi_n64_decode(sprqi_decompression *job) {
    lz_reader reader;
    SPRQI_TRY(lz_open(job->stream, &reader, job->error));
    if (reader.format != job->format)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "offset 0 has a %s header, not %s",
                          sprqi_lz_layouts[reader.format].magic,
                          sprqi_lz_layouts[job->format].magic);
    return lz_decode_job(&reader, job);
}

sprq_status sprqi_gba_lz77_decode(sprqi_decompression *job) {
    lz_reader reader = {.stream = (const uint8_t *)job->stream.data,
                        .size = job->stream.size,
                        .literals = GBA_HEADER_SIZE,
                        .format = SPRQ_LZ_GBA_LZ77};
    SPRQI_TRY(sprqi_gba_read_header(job, GBA_LZ77, GBA_LZ77, &reader.decoded_size));
    return lz_decode_job(&reader, job);
}

sprq_status sprq_lz_decoded_size(sprq_bytes stream, size_t *size, sprq_error *error) {
    lz_reader reader;
    SPRQI_REQUIRE(size, error);
    SPRQI_TRY(lz_open(stream, &reader, error));
    *size = reader.decoded_size;
    return SPRQ_OK;
}

sprq_status sprq_lz_decompress_into(sprq_bytes stream, sprq_buffer output, sprq_error *error) {
    lz_reader reader;
    SPRQI_TRY(lz_open(stream, &reader, error));
    SPRQI_TRY(sprqi_check_size("the output", output.data, output.size, reader.decoded_size, error));
    reader.output = (uint8_t *)output.data;
    return lz_decode(&reader, error);
}

sprq_status sprq_lz_decompress(sprq_bytes stream, sprq_blob *output, sprq_error *error) {
    lz_reader reader;
    SPRQI_REQUIRE(output, error);
    memset(output, 0, sizeof *output);
    SPRQI_TRY(lz_open(stream, &reader, error));
    const sprq_lz_desc desc = {.struct_size = sizeof desc, .format = reader.format};
    return sprq_lz_decode(&desc, stream, output, NULL, error);
}

/* Adds to `bytes_read` whether or not the stream is valid. */
static sprq_status lz_measure(sprq_bytes stream, sprq_lz_stream *measured, size_t *bytes_read,
                              sprq_error *error) {
    lz_reader reader;
    SPRQI_TRY(lz_open(stream, &reader, error));
    size_t starts = reader.flags + reader.references + reader.literals;
    sprq_status status = lz_take_all(&reader, &sprqi_lz_layouts[reader.format], false, error);
    *bytes_read += reader.flags + reader.references + reader.literals - starts;
    measured->offset = 0;
    measured->size = lz_stream_size(&reader);
    measured->decoded_size = reader.decoded_size;
    measured->format = reader.format;
    return status;
}

sprq_status sprq_lz_measure(sprq_bytes stream, sprq_lz_stream *measured, sprq_error *error) {
    size_t bytes_read = 0;
    SPRQI_REQUIRE(measured, error);
    return lz_measure(stream, measured, &bytes_read, error);
}

sprq_status sprq_lz_find(sprq_bytes data, sprq_lz_stream *streams, size_t capacity, size_t *count,
                         sprq_error *error) {
    SPRQI_REQUIRE(count, error);
    *count = 0;
    SPRQI_TRY(sprqi_check_size("the data", data.data, data.size, 0, error));
    SPRQI_TRY(sprqi_check_size("streams", streams, capacity, 0, error));
    const uint8_t *bytes = (const uint8_t *)data.data;
    size_t bytes_read = 0;
    for (size_t at = 0; at + LZ_HEADER_SIZE <= data.size; at++) {
        /* Every name ends in a zero digit. */
        const void *digit = memchr(bytes + at + 3, '0', data.size - at - LZ_HEADER_SIZE + 1);
        if (!digit)
            break;
        at = (size_t)((const uint8_t *)digit - bytes) - 3;
        sprq_lz_stream found;
        if (bytes_read / 16 > data.size)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                              "there are too many false headers before offset 0x%zX", at);
        if (lz_measure(sprqi_bytes(bytes + at, data.size - at), &found, &bytes_read, NULL) !=
            SPRQ_OK)
            continue;
        found.offset = at;
        if (*count < capacity)
            streams[*count] = found;
        ++*count;
        at += found.size - 1;
    }
    return SPRQ_OK;
}
