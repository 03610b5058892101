#include "compose/strips.h"

/* A run of cells, with room for the chunks that do not lie ready in video memory. */
typedef struct strips_run {
    sprqi_cell_run run;
    uint8_t gathered[16][16];
} strips_run;

SPRQI_INLINE void strips_start_run(const sprqi_plane *plane, int chunk_count, unsigned y,
                                   sprqi_cell_run *run) {
    run->tiles = plane->tiles;
    run->format = plane->format;
    run->chunk_count = chunk_count;
    run->row = (int)(y & ((1U << plane->format->height_bits) - 1));
    run->cell_rows = NULL;
}

SPRQI_INLINE void strips_pad_run(sprqi_cell_run *run) {
    for (int chunk = run->chunk_count; chunk % 4 != 0; chunk++)
        run->chunks[chunk] = run->chunks[0];
}

SPRQI_INLINE void strips_gather_nes(const sprqi_plane *plane, unsigned column, unsigned row,
                                    uint8_t *chunk) {
    const uint8_t *table = column < 32 ? plane->cells : plane->more_cells;
    const uint8_t *areas = table + sprqi_nes_attribute_offset((int)column % 32, (int)row);
    memcpy(chunk, table + row * 32 + column % 32, 8);
    /* Each two cells get their area's bits at the bottom of a byte; the rest are ignored. */
    uint64_t both = (uint64_t)areas[0] | (uint64_t)areas[1] << 32;
    both = both >> sprqi_nes_attribute_shift(0, (int)row) & 0x0000000F0000000F;
    both = (both | both << 14) & 0x000F000F000F000F;
    both |= both << 8;
    sprqi_store_le32(chunk + 8, (uint32_t)both);
    sprqi_store_le32(chunk + 12, (uint32_t)(both >> 32));
}

/* Finds the chunks of map line `y` from `column`, which is a multiple of 8. */
SPRQI_INLINE void strips_read_row(const sprqi_plane *plane, unsigned column, unsigned y,
                                  int chunk_count, strips_run *cells) {
    sprqi_map_storage storage = plane->format->layout.storage;
    unsigned columns = (unsigned)plane->columns;
    unsigned row = (y & plane->y_mask) >> plane->format->height_bits;
    size_t row_start = (size_t)row * plane->row_pitch;
    strips_start_run(plane, chunk_count, y, &cells->run);
    for (int chunk = 0; chunk < chunk_count; chunk++) {
        uint8_t *gathered = cells->gathered[chunk];
        cells->run.chunks[chunk] = gathered;
        if (storage <= SPRQI_MAP_BE_WORDS && column + 8 <= columns) {
            cells->run.chunks[chunk] = plane->cells + (row_start + column) * 2;
        } else if (storage <= SPRQI_MAP_BE_WORDS) {
            for (unsigned cell = 0; cell < 8; cell++)
                memcpy(gathered + cell * 2,
                       plane->cells + (row_start + (column + cell) % columns) * 2, 2);
        } else if (storage == SPRQI_MAP_NES_QUADRANTS) {
            strips_gather_nes(plane, column, row, gathered);
        } else {
            memcpy(gathered, plane->cells + row_start + column, 8);
            memcpy(gathered + 8, plane->more_cells + row_start + column, 8);
        }
        for (column += 8; column >= columns;)
            column -= columns;
    }
    strips_pad_run(&cells->run);
}

SPRQI_INLINE int strips_chunks_over(unsigned x, int width) {
    return (int)((x % SPRQI_CHUNK + width + SPRQI_CHUNK - 1) / SPRQI_CHUNK);
}

/* One line in which each two cells have their own scroll. Returns the pixel at `x`. */
static uint8_t *strips_expand_columns(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                                      int line, unsigned x, int width, uint8_t *pixels) {
    strips_run cells;
    SPRQI_ALIGNED(64) uint16_t rows[16 * 8];
    const uint16_t *column_y = plane->column_y + (x % 16 == 0);
    unsigned height_bits = (unsigned)plane->format->height_bits, column = x / 16 * 2;
    int chunk_count = strips_chunks_over(x % 16, width);
    strips_start_run(plane, chunk_count, 0, &cells.run);
    for (int chunk = 0; chunk < chunk_count; chunk++) {
        cells.run.chunks[chunk] = cells.gathered[chunk];
        SPRQI_UNROLL
        for (int cell = 0; cell < 8; cell += 2, column += 2) {
            unsigned y = (line + *column_y++) & plane->y_mask;
            size_t at = (y >> height_bits) * plane->row_pitch + (column & (plane->columns - 1));
            uint32_t row_twice = (y & ((1U << height_bits) - 1)) * 0x10001;
            memcpy(&cells.gathered[chunk][cell * 2], plane->cells + at * 2, 4);
            memcpy(&rows[chunk * 8 + cell], &row_twice, sizeof row_twice);
        }
    }
    memset(&rows[chunk_count * 8], 0, 3 * 8 * sizeof *rows);
    strips_pad_run(&cells.run);
    cells.run.cell_rows = rows;
    kernels->line(&cells.run, pixels);
    return pixels + x % 16;
}

SPRQI_INLINE unsigned strips_scroll_x(const sprqi_plane *plane, int line) {
    return plane->line_x ? plane->line_x[line] : (unsigned)plane->scroll_x;
}

static void strips_expand_line(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                               int width, sprqi_strips *strips) {
    int line = strips->next_line++;
    unsigned x = strips_scroll_x(plane, line), y = (unsigned)(line + plane->scroll_y);
    uint8_t *pixels = strips->rows[y % 16];
    if (plane->column_y) {
        strips->lines[line & 15] = strips_expand_columns(kernels, plane, line, x, width, pixels);
        return;
    }
    strips_run cells;
    strips_read_row(plane, x / SPRQI_CHUNK * 8, y, strips_chunks_over(x, width), &cells);
    kernels->line(&cells.run, pixels);
    strips->lines[line & 15] = pixels + x % SPRQI_CHUNK;
}

/* Expands the next `count` lines, which share a row of tiles, as one strip if that is the faster.
 */
static bool strips_expand_strip(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                                int width, int count, sprqi_strips *strips) {
    enum { LINES_A_STRIP_COSTS = 3 };
    int line = strips->next_line, shifts[8] = {0}, least = 0, most = 0;
    unsigned x = strips_scroll_x(plane, line), y = (unsigned)(line + plane->scroll_y);
    if (plane->line_x) {
        int map_width = plane->columns * 8, half = map_width / 2;
        for (int i = 1; i < count; i++) {
            shifts[i] = (int)((plane->line_x[line + i] - x + half) & (map_width - 1)) - half;
            least = SPRQI_MIN(least, shifts[i]);
            most = SPRQI_MAX(most, shifts[i]);
        }
        x = (x + least) & (map_width - 1);
    }
    int chunk_count = strips_chunks_over(x, width + most - least);
    if (chunk_count > SPRQI_MAX_CHUNKS ||
        chunk_count * LINES_A_STRIP_COSTS > count * strips_chunks_over(SPRQI_CHUNK - 1, width))
        return false;

    strips_run cells;
    strips_read_row(plane, x / SPRQI_CHUNK * 8, y & ~7U, chunk_count, &cells);
    kernels->strip(&cells.run, strips->rows[y & 8]);
    for (int i = 0; i < count; i++)
        strips->lines[(line + i) & 15] =
            &strips->rows[(y + i) % 16][x % SPRQI_CHUNK] + shifts[i] - least;
    strips->next_line += count;
    return true;
}

SPRQI_INLINE void strips_cover_band(const sprqi_expand_kernels *kernels, const sprqi_plane *plane,
                                    const sprqi_band *band, int width, sprqi_strips *strips) {
    if (band->first == band->call_first)
        strips->next_line = band->first;
    while (strips->next_line < band->first + band->count) {
        int line = strips->next_line;
        int count = SPRQI_MIN(8 - ((line + plane->scroll_y) & 7), band->call_end - line);
        if (count > 2 && kernels->strip && !plane->column_y &&
            strips_expand_strip(kernels, plane, width, count, strips))
            continue;
        while (count-- > 0)
            strips_expand_line(kernels, plane, width, strips);
    }
}

void sprqi_layer_lines(const sprqi_expand_kernels *kernels, const sprqi_layer *layer,
                       const sprqi_band *band, sprqi_layer_strips *strips, const uint8_t **lines) {
    static const uint8_t empty[SPRQI_MAX_WIDTH] = {0};
    if (!layer->plane.cells) {
        for (int i = 0; i < band->count; i++)
            lines[i] = empty;
        return;
    }
    int inset_width = layer->inset_end - layer->inset_begin;
    strips_cover_band(kernels, &layer->plane, band,
                      band->width + (layer->late_after_inset ? 16 : 0), &strips->plane);
    if (inset_width > 0)
        strips_cover_band(kernels, &layer->inset, band, inset_width, &strips->inset);
    for (int i = 0, line = band->first; i < band->count; i++, line++) {
        uint8_t *pixels = strips->plane.lines[line & 15];
        if (layer->late_after_inset)
            memcpy(pixels + layer->inset_end, pixels + layer->inset_end + 16,
                   (0 - strips_scroll_x(&layer->plane, line)) % 16);
        if (inset_width > 0)
            memcpy(pixels + layer->inset_begin, strips->inset.lines[line & 15],
                   (size_t)inset_width);
        if (layer->hide_left)
            memset(pixels, 0, 8);
        lines[i] = pixels;
    }
}
