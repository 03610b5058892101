#include "compose/strips.h"

static const uint8_t strips_empty_line[SPRQI_MAX_WIDTH] = {0};

SPRQI_INLINE void strips_copy_halves(uint8_t *chunk, const void *low, const void *high) {
    uint64_t halves[2];
    memcpy(&halves[0], low, 8);
    memcpy(&halves[1], high, 8);
    memcpy(chunk, halves, sizeof halves);
}

SPRQI_INLINE void strips_read_nes(const sprqi_plane *plane, size_t column, size_t row,
                                  uint8_t (*chunk)[16], uint8_t (*end)[16]) {
    int areas_offset = sprqi_nes_attribute_offset(0, (int)row),
        shift = sprqi_nes_attribute_shift(0, (int)row);
    for (; chunk < end; chunk++, column += 8) {
        const uint8_t *table = column & 32 ? plane->more_cells : plane->cells;
        /* The two left areas, then the two right ones, each at the bottom of a byte. */
        uint32_t areas = (uint32_t)sprqi_load_le16(table + areas_offset + column % 32 / 4) >> shift;
        uint8_t high[8] = {0};
        sprqi_store_le32(high, areas | areas >> 2 << 16);
        strips_copy_halves(*chunk, table + row * 32 + column % 32, high);
    }
}

/* Copies the chunks that hold `cells` cells of a row of the map from `column`, a multiple of 8. */
SPRQI_INLINE void strips_read_row(const sprqi_plane *plane, size_t column, size_t row, size_t cells,
                                  sprqi_cell_run *run) {
    sprqi_map_storage storage = plane->format->storage;
    size_t columns = (size_t)plane->columns;
    run->is_decoded = false;
    size_t row_start = row * (size_t)plane->row_pitch;
    uint8_t (*chunk)[16] = run->chunks, (*end)[16] = chunk + (cells + 7) / 8;
    if (storage <= SPRQI_MAP_BE_WORDS && columns % 8 == 0) {
        const uint8_t *words = plane->cells + row_start * 2;
        for (; chunk < end; chunk++, column = column + 8 == columns ? 0 : column + 8)
            memcpy(*chunk, words + column * 2, sizeof *chunk);
    } else if (storage <= SPRQI_MAP_BE_WORDS) {
        for (size_t cell = 0; cell < cells; cell++)
            memcpy(&chunk[cell / 8][cell % 8 * 2],
                   plane->cells + (row_start + (column + cell) % columns) * 2, 2);
    } else if (storage == SPRQI_MAP_NES_QUADRANTS) {
        strips_read_nes(plane, column, row, chunk, end);
    } else {
        const uint8_t *low = plane->cells + row_start, *high = plane->more_cells + row_start;
        for (; chunk < end; chunk++, column = column + 8 == columns ? 0 : column + 8)
            strips_copy_halves(*chunk, low + column, high + column);
    }
}

/* Copies a line's cells, from the pair that holds `x`, when each pair has its own scroll. */
static void strips_read_columns(const sprqi_plane *plane, int line, size_t x, sprqi_cell_run *run) {
    /* A fixed count, in 16 bits, which compilers make vectors of. */
    enum { PAIRS = 24 };
    uint16_t ys[PAIRS], offsets[PAIRS], rows[2 * PAIRS];
    memcpy(ys, plane->column_y + (x % 16 == 0), sizeof ys);
    bool tall = plane->format->height_bits == 4;
    uint16_t y_mask = (uint16_t)plane->y_mask, last_row = tall ? 15 : 7;
    uint16_t line_pitch = (uint16_t)(plane->row_pitch * 2 / (last_row + 1));
    uint16_t across = (uint16_t)(x / 16 * 4), last_byte = (uint16_t)(plane->columns * 2 - 1);
    for (int pair = 0; pair < PAIRS; pair++, across += 4) {
        uint16_t y = (uint16_t)((uint16_t)line + ys[pair]) & y_mask, row = y & last_row;
        rows[2 * pair] = rows[2 * pair + 1] = row;
        offsets[pair] = (uint16_t)((uint16_t)(y - row) * line_pitch + (across & last_byte));
    }
    memcpy(run->cell_rows, rows, sizeof rows);
    const uint8_t *words = plane->cells;
    for (int first = 0; first < PAIRS; first += 12) {
        SPRQI_UNROLL
        for (int pair = first; pair < first + 12; pair++)
            memcpy((uint8_t *)run->chunks + pair * 4, words + offsets[pair], 4);
    }
}

SPRQI_INLINE size_t strips_scroll_x(const sprqi_plane *plane, int line) {
    return plane->line_x ? plane->line_x[line] : (size_t)plane->scroll_x;
}

SPRQI_INLINE unsigned strips_tile_row(const sprqi_plane *plane, unsigned y) {
    return y & ((1U << plane->format->height_bits) - 1);
}

SPRQI_INLINE size_t strips_map_row(const sprqi_plane *plane, unsigned y) {
    return (y & plane->y_mask) >> plane->format->height_bits;
}

/* Says whether the run already holds these cells of a map that is kept in tables 32 wide. */
SPRQI_INLINE bool strips_run_serves(const sprqi_plane *plane, size_t column, size_t row,
                                    size_t cells, sprqi_strips *strips) {
    size_t place = row << 16 | column << 8 | (cells + 7) / 8;
    bool changed = place != strips->seen_place || plane->format != strips->seen_format;
    strips->seen_place = place;
    strips->seen_format = plane->format;
    changed |= sprqi_changed(strips->seen_row, plane->cells + row * 32, 32);
    changed |= sprqi_changed(strips->seen_row + 32, plane->more_cells + row * 32, 32);
    if (plane->format->storage == SPRQI_MAP_NES_QUADRANTS) {
        int areas = sprqi_nes_attribute_offset(0, (int)row);
        changed |= sprqi_changed(strips->seen_row + 64, plane->cells + areas, 8);
        changed |= sprqi_changed(strips->seen_row + 72, plane->more_cells + areas, 8);
    }
    return !changed && strips->run.is_decoded;
}

/* Returns the line's first pixel, which lies within the first 8 of `pixels`. */
SPRQI_INLINE uint8_t *strips_expand_line(const sprqi_expand_kernels *kernels,
                                         const sprqi_plane *plane, int line, int width,
                                         sprqi_strips *strips, uint8_t *pixels) {
    size_t x = strips_scroll_x(plane, line),
           skipped = x % (plane->column_y ? 16 : (size_t)SPRQI_CHUNK);
    size_t column = x / SPRQI_CHUNK * 8, end = (skipped + (size_t)width + 7) / 8;
    unsigned y = (unsigned)(line + plane->scroll_y);
    size_t row = strips_map_row(plane, y);
    if (plane->column_y)
        strips_read_columns(plane, line, x, &strips->run);
    else if (!plane->tiles->planar || !strips_run_serves(plane, column, row, end, strips))
        strips_read_row(plane, column, row, end, &strips->run);
    kernels->line(plane, &strips->run, skipped / 8, end, strips_tile_row(plane, y), pixels);
    return pixels + x % 8;
}

/* Expands `span` pixels from `x` of the eight lines around map line `y`, and returns that pixel. */
static uint8_t *strips_expand_strip(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                                    size_t x, unsigned y, int span, sprqi_strips *strips) {
    size_t end = (x % SPRQI_CHUNK + (size_t)span + 7) / 8;
    strips_read_row(plane, x / SPRQI_CHUNK * 8, strips_map_row(plane, y), end, &strips->run);
    kernels->strip(plane, &strips->run, x % SPRQI_CHUNK / 8, end, strips_tile_row(plane, y & ~7U),
                   strips->rows[y & 8]);
    return strips->rows[y % 16] + x % 8;
}

/* Expands lines that share a row of tiles as one strip, unless single lines would be faster. */
SPRQI_INLINE bool strips_expand_together(const sprqi_expand_kernels *kernels,
                                         const sprqi_plane *plane, int line, int count, int width,
                                         sprqi_strips *strips, uint8_t **lines) {
    enum { LINES_A_STRIP_COSTS = 3 };
    if (!kernels->strip || plane->column_y || count < LINES_A_STRIP_COSTS)
        return false;
    unsigned y = (unsigned)(line + plane->scroll_y);
    if (!plane->line_x) {
        uint8_t *first =
            strips_expand_strip(kernels, plane, (size_t)plane->scroll_x, y, width, strips);
        for (int i = 0; i < count; i++)
            lines[i] = first + i * SPRQI_STRIP_PITCH;
        return true;
    }
    int x = plane->line_x[line], last_x = plane->columns * 8 - 1, half = plane->columns * 4;
    int shifts[8] = {0}, least = 0, most = 0;
    for (int i = 1; i < count; i++) {
        shifts[i] = ((plane->line_x[line + i] - x + half) & last_x) - half;
        least = SPRQI_MIN(least, shifts[i]);
        most = SPRQI_MAX(most, shifts[i]);
    }
    int span = width + most - least;
    if (span > (SPRQI_MAX_CHUNKS - 1) * SPRQI_CHUNK || span * LINES_A_STRIP_COSTS > count * width)
        return false;
    uint8_t *first =
        strips_expand_strip(kernels, plane, (size_t)((x + least) & last_x), y, span, strips);
    for (int i = 0; i < count; i++)
        lines[i] = first + (i * SPRQI_STRIP_PITCH + shifts[i] - least);
    return true;
}

static SPRQI_NOINLINE void strips_expand_singly(const sprqi_expand_kernels *kernels,
                                                const sprqi_plane *plane, int line, int count,
                                                int width, sprqi_strips *strips, uint8_t **lines) {
    for (int end = line + count; line < end; line++)
        *lines++ = strips_expand_line(kernels, plane, line, width, strips,
                                      strips->rows[(line + plane->scroll_y) & 15]);
}

/* A row of tiles is expanded whole, so it may reach into the next band. */
SPRQI_INLINE void strips_cover_band(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                                    const sprqi_band *band, int width, sprqi_strips *strips) {
    int line = band->first == band->call_first ? band->first : strips->next_line;
    memcpy(strips->lines, strips->lines + SPRQI_BAND, sizeof strips->lines / 2);
    for (int count; line < band->first + band->count; line += count) {
        uint8_t **lines = strips->lines + (line - band->first);
        count = SPRQI_MIN(8 - ((line + plane->scroll_y) & 7), band->call_end - line);
        if (!strips_expand_together(kernels, plane, line, count, width, strips, lines))
            strips_expand_singly(kernels, plane, line, count, width, strips, lines);
    }
    strips->next_line = line;
}

SPRQI_INLINE int strips_plane_width(const sprqi_layer *layer, int width) {
    return width + (layer->late_after_inset ? 16 : 0);
}

/* `inset` is NULL if the layer has none. */
SPRQI_INLINE const uint8_t *strips_finish_line(const sprqi_layer *layer, int line, uint8_t *pixels,
                                               const uint8_t *inset) {
    if (inset && layer->late_after_inset)
        memcpy(pixels + layer->inset_end, pixels + layer->inset_end + 16,
               (0 - strips_scroll_x(&layer->plane, line)) % 16);
    if (inset)
        memcpy(pixels + layer->inset_begin, inset, (size_t)(layer->inset_end - layer->inset_begin));
    if (layer->hide_left)
        memset(pixels, 0, 8);
    return pixels;
}

sprqi_lines sprqi_layer_lines(const sprqi_layer *layer, const sprqi_band *band,
                              sprqi_layer_strips *strips) {
    static const uint8_t *const empty_lines[SPRQI_BAND] = {
        strips_empty_line, strips_empty_line, strips_empty_line, strips_empty_line,
        strips_empty_line, strips_empty_line, strips_empty_line, strips_empty_line};
    if (!layer->plane.cells)
        return empty_lines;
    int inset_width = layer->inset_end - layer->inset_begin;
    strips_cover_band(strips->kernels, &layer->plane, band, strips_plane_width(layer, band->width),
                      &strips->plane);
    if (inset_width > 0)
        strips_cover_band(strips->kernels, &layer->inset, band, inset_width, strips->inset);
    for (int i = 0; (inset_width > 0 || layer->hide_left) && i < band->count; i++)
        strips_finish_line(layer, band->first + i, strips->plane.lines[i],
                           inset_width > 0 ? strips->inset->lines[i] : NULL);
    return (sprqi_lines)strips->plane.lines;
}

const uint8_t *sprqi_layer_line(const sprqi_layer *layer, int line, int width,
                                sprqi_layer_strips *strips) {
    if (!layer->plane.cells)
        return strips_empty_line;
    int inset_width = layer->inset_end - layer->inset_begin;
    const uint8_t *inset =
        inset_width <= 0 ? NULL
                         : strips_expand_line(strips->kernels, &layer->inset, line, inset_width,
                                              strips->inset, strips->inset->rows[0]);
    uint8_t *pixels =
        strips_expand_line(strips->kernels, &layer->plane, line, strips_plane_width(layer, width),
                           &strips->plane, strips->plane.rows[0]);
    return strips_finish_line(layer, line, pixels, inset);
}
