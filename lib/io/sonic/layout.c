#include "io/sonic/layout.h"

#include "base/bytes.h"

static sprq_status make_plane(const level_reader *reader, sonic_plane *plane, int width,
                              int height) {
    int64_t side = 2 * (int64_t)reader->level->chunk_blocks;
    if (width * side * height * side > SPRQ_SONIC_LEVEL_MAX_CELLS)
        return SPRQI_FAIL(reader->error, SPRQ_ERROR_LIMIT,
                          "a layout of %dx%d chunks is past the limit of %d cells of 8x8", width,
                          height, SPRQ_SONIC_LEVEL_MAX_CELLS);
    /* A plane that a level does not use has one empty chunk. */
    *plane = (sonic_plane){.width = SPRQI_MAX(width, 1), .height = SPRQI_MAX(height, 1)};
    size_t count = (size_t)plane->width * (size_t)plane->height;
    plane->chunks = SPRQI_NEW(int16_t, count);
    if (!plane->chunks)
        return SPRQI_NO_MEMORY(reader->error);
    memset(plane->chunks, 0xFF, count * sizeof *plane->chunks);
    return SPRQ_OK;
}

static sprq_status fail_short_layout(const level_reader *reader, size_t needed) {
    return SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA, "the layout has %zu bytes, but needs %zu",
                      reader->layout.size, needed);
}

static sprq_status read_row(const level_reader *reader, sonic_plane *plane, int row, int width,
                            size_t offset) {
    if (offset + (size_t)width > reader->layout.size)
        return fail_short_layout(reader, offset + (size_t)width);
    for (int x = 0; x < width; x++)
        plane->chunks[row * plane->width + x] = reader->layout.data[offset + (size_t)x];
    return SPRQ_OK;
}

/* The width and height less one, and then the rows, which in the ending stop early. */
static sprq_status read_s1_plane(level_reader *reader, const char *name, int codec,
                                 sonic_plane *plane) {
    reader->layout.size = 0;
    SPRQI_TRY(sprqi_sonic_read_part(reader, name, name, codec, &reader->layout));
    const uint8_t *bytes = reader->layout.data;
    if (reader->layout.size < 2)
        return fail_short_layout(reader, 2);
    SPRQI_TRY(make_plane(reader, plane, bytes[0] + 1, bytes[1] + 1));
    for (size_t row = 0, at = 2; row < (size_t)plane->height && at < reader->layout.size;
         row++, at += (size_t)plane->width)
        SPRQI_TRY(read_row(reader, plane, (int)row, plane->width, at));
    for (int i = 0; i < plane->width * plane->height; i++) /* 0 is empty, and bit 7 marks a loop */
        if (plane->chunks[i] >= 0)
            plane->chunks[i] = (int16_t)((plane->chunks[i] & 0x7F) - 1);
    return SPRQ_OK;
}

/* Sixteen rows, each of the foreground and then the background. */
static sprq_status read_s2_plane(const level_reader *reader, size_t place, sonic_plane *plane) {
    enum { WIDTH = 128, HEIGHT = 16 };
    SPRQI_TRY(make_plane(reader, plane, WIDTH, HEIGHT));
    for (int row = 0; row < HEIGHT; row++)
        SPRQI_TRY(read_row(reader, plane, row, WIDTH, (2 * (size_t)row + place) * WIDTH));
    return SPRQ_OK;
}

/* Both widths, both heights, and both pointers for each of 32 rows. The file is at $8000 in RAM. */
static sprq_status read_s3k_plane(const level_reader *reader, size_t place, sonic_plane *plane) {
    enum { ROWS = 32, HEADER_SIZE = 8 + 4 * ROWS, ADDRESS = 0x8000 };
    if (reader->layout.size < HEADER_SIZE)
        return fail_short_layout(reader, HEADER_SIZE);
    const uint8_t *words = reader->layout.data + 2 * place;
    int width = sprqi_load_be16(words), height = sprqi_load_be16(words + 4);
    if (height > ROWS)
        return SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA,
                          "the layout has %d rows, but room for only %d", height, ROWS);
    SPRQI_TRY(make_plane(reader, plane, width, SPRQI_MAX(height, 1)));
    for (int row = 0; row < height; row++) {
        unsigned pointer = sprqi_load_be16(words + 8 + 4 * (size_t)row);
        if (pointer != 0)
            SPRQI_TRY(read_row(reader, plane, row, width, pointer ^ ADDRESS));
    }
    return SPRQ_OK;
}

sprq_status sprqi_sonic_read_layout(level_reader *reader) {
    sonic_plane *planes = reader->level->planes;
    sonic_engine engine;
    SPRQI_TRY(sprqi_sonic_read_engine(reader, "layout", &engine));
    int codec = engine == SONIC_S2 ? SPRQ_LZ_KOSINSKI : UNCOMPRESSED;
    if (engine == SONIC_S1) {
        SPRQI_TRY(sprqi_sonic_read_codec(reader, "layout", &codec));
        SPRQI_TRY(read_s1_plane(reader, "fglayout", codec, &planes[SONIC_FOREGROUND]));
        return read_s1_plane(reader, "bglayout", codec, &planes[SONIC_BACKGROUND]);
    }
    SPRQI_TRY(sprqi_sonic_read_part(reader, "layout", "layout", codec, &reader->layout));
    for (size_t place = 0; place < SONIC_PLANES; place++)
        SPRQI_TRY((engine == SONIC_S2 ? read_s2_plane : read_s3k_plane)(
            reader, place, &planes[place ? SONIC_BACKGROUND : SONIC_FOREGROUND]));
    return SPRQ_OK;
}
