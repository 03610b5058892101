/* The cells of a tile layer, in each of their encodings. */
#include "base/bytes.h"
#include "base/memory.h"
#include "io/tiled/reader.h"

#include <inttypes.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define BLANKS " \t\r\n"

typedef enum cell_encoding { CELLS_CSV, CELLS_BASE64 } cell_encoding;
typedef enum cell_packing { CELLS_PLAIN, CELLS_ZLIB, CELLS_GZIP, CELLS_ZSTD } cell_packing;

typedef struct cell_format {
    cell_encoding encoding;
    cell_packing packing;
} cell_format;

static int base64_digit(char letter) {
    return letter >= 'A' && letter <= 'Z'   ? letter - 'A'
           : letter >= 'a' && letter <= 'z' ? letter - 'a' + 26
           : letter >= '0' && letter <= '9' ? letter - '0' + 52
           : letter == '+'                  ? 62
           : letter == '/'                  ? 63
                                            : -1;
}

bool sprqi_tiled_decode_base64(tiled_reader *reader, const json_t *text, sprq_blob *bytes) {
    size_t length = json_string_length(text);
    const char *letters = json_string_value(text);
    *bytes = (sprq_blob){SPRQI_NEW(uint8_t, length + 1), 0};
    if (!bytes->data)
        TILED_NO_MEMORY(reader);
    unsigned bits = 0, bit_count = 0;
    for (size_t at = 0; at < length && !TILED_FAILED(reader); at++) {
        int digit = base64_digit(letters[at]);
        if (digit >= 0) {
            bits = bits << 6 | (unsigned)digit;
            bit_count += 6;
        } else if (!strchr("=" BLANKS, letters[at])) {
            TILED_FAIL(reader, SPRQ_ERROR_DATA, "character %zu of the data is not base64", at + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    if (TILED_FAILED(reader))
        sprq_blob_free(bytes);
    return !TILED_FAILED(reader);
}

/* The decoders below fill no more than their room, and return how much the data holds: any number
 * past the room, if it is too much. */

static size_t cells_inflate(tiled_reader *reader, sprq_blob packed, sprq_buffer room) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = room.data,
                       .avail_out = (uInt)room.size};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (result == Z_OK)
        result = inflate(&stream, Z_FINISH);
    bool overflows = result == Z_BUF_ERROR && stream.avail_in > 0;
    if (result == Z_MEM_ERROR)
        TILED_NO_MEMORY(reader);
    else if (result != Z_STREAM_END && !overflows)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "the compressed data is damaged: %s",
                   stream.msg ? stream.msg : "it ends early");
    inflateEnd(&stream);
    return overflows ? SIZE_MAX : stream.total_out;
}

static size_t cells_unpack(tiled_reader *reader, cell_packing packing, sprq_blob packed,
                           sprq_buffer room) {
    if (packing == CELLS_PLAIN) {
        memcpy(room.data, packed.data, SPRQI_MIN(packed.size, room.size));
        return packed.size;
    }
    if (packing != CELLS_ZSTD)
        return cells_inflate(reader, packed, room);
    size_t size = ZSTD_decompress(room.data, room.size, packed.data, packed.size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
        TILED_NO_MEMORY(reader);
    else if (ZSTD_isError(size) && ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "the compressed data is damaged: %s",
                   ZSTD_getErrorName(size));
    return ZSTD_isError(size) ? SIZE_MAX : size;
}

static size_t cells_from_base64(tiled_reader *reader, cell_packing packing, const json_t *text,
                                uint32_t *cells, size_t count) {
    sprq_blob packed;
    if (!sprqi_tiled_decode_base64(reader, text, &packed))
        return 0;
    size_t size = cells_unpack(reader, packing, packed, sprqi_buffer(cells, count * 4));
    sprq_blob_free(&packed);
    for (size_t i = 0; i < SPRQI_MIN(count, size / 4); i++)
        cells[i] = sprqi_load_le32((const uint8_t *)&cells[i]);
    return size > count * 4 ? SIZE_MAX : size / 4;
}

static size_t cells_from_csv(tiled_reader *reader, const char *text, uint32_t *cells,
                             size_t count) {
    size_t found = 0;
    for (text += strspn(text, BLANKS); *text && found <= count; found++) {
        uint64_t gid = 0;
        const char *start = text;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        if (text == start || gid > UINT32_MAX) {
            TILED_FAIL(reader, SPRQ_ERROR_DATA, "value %zu of the data is not a gid", found + 1);
            break;
        }
        if (found < count)
            cells[found] = (uint32_t)gid;
        while (*text == ',' || (*text > 0 && *text <= ' '))
            text++;
    }
    return found;
}

static size_t cells_from_list(tiled_reader *reader, const json_t *list, uint32_t *cells,
                              size_t count) {
    for (size_t i = 0; i < SPRQI_MIN(count, json_array_size(list)); i++)
        cells[i] =
            (uint32_t)sprqi_tiled_whole(reader, json_array_get(list, i), "a gid", 0, UINT32_MAX, 0);
    return json_array_size(list);
}

static void cells_decode(tiled_reader *reader, cell_format format, const json_t *data,
                         tiled_box box, uint32_t *cells) {
    size_t count = (size_t)box.width * box.height, found;
    if (!json_is_string(data))
        found = cells_from_list(reader, data, cells, count);
    else if (format.encoding == CELLS_CSV)
        found = cells_from_csv(reader, json_string_value(data), cells, count);
    else
        found = cells_from_base64(reader, format.packing, data, cells, count);
    if (found > count)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "the data has more than the %dx%d cells it should",
                   box.width, box.height);
    else if (found < count)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "the data has %zu cells, but should have %dx%d", found,
                   box.width, box.height);
}

static tiled_box cells_read_box(tiled_reader *reader, const json_t *source) {
    const int most = TILED_MAX_DISTANCE;
    return (tiled_box){.x = sprqi_tiled_int(reader, source, "x", -most, most, 0),
                       .y = sprqi_tiled_int(reader, source, "y", -most, most, 0),
                       .width = sprqi_tiled_int(reader, source, "width", 0, most, -1),
                       .height = sprqi_tiled_int(reader, source, "height", 0, most, -1)};
}

static bool cells_allocate(tiled_reader *reader, tiled_box box, tiled_layer *layer) {
    size_t count = (size_t)box.width * box.height;
    reader->cells += (int64_t)box.width * box.height;
    if (reader->cells > SPRQ_TILED_MAX_CELLS)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "its %dx%d cells take the map past the limit of %d",
                   box.width, box.height, SPRQ_TILED_MAX_CELLS);
    if (TILED_FAILED(reader))
        return false;
    layer->cells = SPRQI_NEW(uint32_t, count);
    if (!layer->cells)
        TILED_NO_MEMORY(reader);
    layer->about.column = box.x;
    layer->about.columns = box.width;
    layer->about.row = box.y;
    layer->about.rows = box.height;
    layer->about.cells = sprqi_bytes(layer->cells, count * sizeof *layer->cells);
    return !TILED_FAILED(reader);
}

static void cells_read_chunk(tiled_reader *reader, cell_format format, const json_t *chunk,
                             tiled_layer *layer) {
    tiled_box box = cells_read_box(reader, chunk);
    uint32_t *cells = SPRQI_NEW(uint32_t, (size_t)box.width *box.height);
    if (cells)
        cells_decode(reader, format, json_object_get(chunk, "data"), box, cells);
    else
        TILED_NO_MEMORY(reader);
    for (size_t y = 0; cells && !TILED_FAILED(reader) && box.width > 0 && y < (size_t)box.height;
         y++)
        memcpy(layer->cells + (box.y - layer->about.row + y) * layer->about.columns +
                   (box.x - layer->about.column),
               cells + y * box.width, box.width * sizeof *cells);
    sprqi_free(cells);
    TILED_ERROR_AT(reader, "the chunk at %d, %d", box.x, box.y);
}

static void cells_read_chunks(tiled_reader *reader, cell_format format, const json_t *source,
                              tiled_layer *layer) {
    const json_t *chunk;
    tiled_box all = {0};
    double area = 0;
    TILED_EACH(reader, source, "chunks", chunk) {
        tiled_box box = cells_read_box(reader, chunk);
        all = tiled_box_union(all, box);
        area += (double)box.width * box.height;
    }
    if (area > (double)all.width * all.height)
        TILED_FAIL(reader, SPRQ_ERROR_DATA, "its chunks overlap");
    cells_allocate(reader, all, layer);
    TILED_EACH(reader, source, "chunks", chunk) {
        cells_read_chunk(reader, format, chunk, layer);
    }
}

static void cells_check_tiles(tiled_reader *reader, const tiled_layer *layer) {
    size_t columns = (size_t)layer->about.columns;
    uint32_t checked = 0;
    for (size_t i = 0; !TILED_FAILED(reader) && i < columns * layer->about.rows; i++) {
        uint32_t gid = layer->cells[i] & SPRQ_TILED_GID_MASK;
        if (gid == 0)
            layer->cells[i] = 0;
        else if (gid == checked || sprqi_tiled_tile_by_gid(reader->map, gid) >= 0)
            checked = gid;
        else
            TILED_FAIL(reader, SPRQ_ERROR_DATA, "cell %d, %d: no tileset has gid %" PRIu32,
                       layer->about.column + (int)(i % columns),
                       layer->about.row + (int)(i / columns), gid);
    }
}

static bool cells_are_absent(const json_t *data) {
    const char *text = json_string_value(data);
    return text ? text[strspn(text, BLANKS)] == 0 : json_array_size(data) == 0;
}

void sprqi_tiled_read_cells(tiled_reader *reader, const json_t *source, tiled_layer *layer) {
    static const char *const encodings[] = {"csv", "base64"};
    static const char *const packings[] = {"none", "zlib", "gzip", "zstd"};
    cell_format format = {sprqi_tiled_choice(reader, source, "encoding", SPRQI_NAMES(encodings)),
                          sprqi_tiled_choice(reader, source, "compression", SPRQI_NAMES(packings))};
    const json_t *data = json_object_get(source, "data");
    if (json_object_get(source, "chunks") || (reader->is_infinite && cells_are_absent(data))) {
        cells_read_chunks(reader, format, source, layer);
    } else {
        tiled_box box = cells_read_box(reader, source);
        if (cells_allocate(reader, box, layer))
            cells_decode(reader, format, data, box, layer->cells);
    }
    cells_check_tiles(reader, layer);
}
