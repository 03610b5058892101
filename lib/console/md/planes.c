/* The Mega Drive's two scrolling planes and its window. */
#include "console/md/state.h"

enum { MD_A, MD_B, MD_WINDOW_PLANE };

/* Vertical scroll by column has a value for each 16 pixels, and this many are ever on a line. */
enum { MD_PAIRS = 24 };

static void md_format_plane(md_console *md, int which) {
    sprqi_layer *layer = &md->planes[which].layer;
    sprqi_map_layout layout = sprqi_map_layouts[SPRQ_MAP_MD];
    unsigned rank = which == MD_B ? 0 : (unsigned)MD_FRONT;
    layout.storage = md->vram_big_endian ? SPRQI_MAP_BE_WORDS : SPRQI_MAP_LE_WORDS;
    sprqi_cell_format_init(&layer->format, layout, 4, 4);
    sprqi_cell_format_set_tags(&layer->format, rank, rank | MD_PRIORITY);
    if (md->interlaced) { /* tiles are twice as tall, so the top bit of their number is lost */
        layer->format.tile_size = sprqi_twice_of(64);
        layer->format.row_flip = sprqi_twice_of(60);
    }
}

void sprqi_md_describe_planes(md_console *md, bool reformats) {
    /* By the width code, of which 2 is invalid and repeats one row. A table wraps at 8 KiB. */
    static const struct {
        uint16_t columns, row_pitch, y_mask;
    } widths[4] = {{32, 64, 0x3FF}, {64, 128, 0x1FF}, {32, 0, 0x3FF}, {128, 256, 0xFF}};
    /* The scroll table has a row for the screen, the first 8 lines, each 8 lines or each line. */
    static const uint8_t hscroll_rows[4] = {0, 0x07, 0xF8, 0xFF};
    const uint8_t *registers = md->registers;
    int width_code = registers[MD_PLANE_SIZE] & 3;
    bool wide = md->size.width == 320;
    for (int which = MD_A; which <= MD_B; which++) {
        md_plane *plane = &md->planes[which];
        unsigned y_mask =
            ((registers[MD_PLANE_SIZE] & 0x30U) << 4 | 0xFF) & widths[width_code].y_mask;
        plane->row_pitch = widths[width_code].row_pitch;
        plane->column_mask = widths[width_code].columns - 1U;
        plane->y_mask = y_mask << md->interlaced | 1;
    }
    md->planes[MD_A].table = md->vram + ((registers[MD_PLANE_A] & 0x38) << 10);
    md->planes[MD_B].table = md->vram + ((registers[MD_PLANE_B] & 7) << 13);
    md_plane *window = &md->planes[MD_WINDOW_PLANE];
    window->table = md->vram + ((registers[MD_WINDOW] & (wide ? 0x3C : 0x3E)) << 10);
    window->row_pitch = wide ? 128 : 64;
    window->column_mask = window->row_pitch / 2 - 1;
    window->y_mask = 0x1FF;
    md->hscroll = md->vram + ((registers[MD_HSCROLL] & 0x3F) << 10);
    md->hscroll_rows = hscroll_rows[registers[MD_MODE_3] & 3];
    for (int which = 0; reformats && which < 3; which++)
        md_format_plane(md, which);
}

/* The pixel of the plane that is at the screen's left edge. */
SPRQI_INLINE unsigned md_scroll_x(const md_console *md, int which, int y) {
    const uint8_t *word =
        md->hscroll + 4 * ((unsigned)y >> md->interlaced & md->hscroll_rows) + 2 * which;
    return (0U - sprqi_load16(word, md->vram_big_endian)) & (md->planes[which].column_mask * 8 + 7);
}

SPRQI_INLINE sprqi_map_row md_map_row(const md_console *md, const md_plane *plane, unsigned y) {
    const uint8_t *entries =
        plane->table + ((y & plane->y_mask) >> (3 + md->interlaced)) * plane->row_pitch;
    sprqi_map_row row = {.tables = {entries, entries},
                         .wrap = plane->column_mask,
                         .row_offset = md->interlaced ? (y & 8) * 4 : 0};
    return row;
}

/* Gives each pair of columns' scroll, from the one that the screen's left edge cuts, and says
 * whether they differ. Games often leave this mode on while they all agree. */
SPRQI_INLINE bool md_read_column_scroll(const md_console *md, int which, uint16_t *scrolls) {
    bool big_endian = md->cram_big_endian;
    uint16_t differences = 0;
    /* The cut pair has no word of its own. At 320 pixels it gets what is left on the chip's bus. */
    scrolls[0] = md->size.width == 320 ? sprqi_load16(md->vsram + 76, big_endian) &
                                             sprqi_load16(md->vsram + 78, big_endian)
                                       : 0;
    for (int pair = 0; pair < 20; pair++) {
        scrolls[1 + pair] = sprqi_load16(md->vsram + 4 * pair + 2 * which, big_endian);
        differences |= scrolls[1 + pair] ^ scrolls[0];
    }
    return differences & md->planes[which].y_mask;
}

/* Gives NULL if the columns all agree. */
static SPRQI_NOINLINE uint8_t *md_draw_by_column(md_console *md, int which, int y, unsigned x,
                                                 int width) {
    md_plane *plane = &md->planes[which];
    uint16_t scrolls[MD_PAIRS + 1] = {0}, offsets[MD_PAIRS];
    SPRQI_ALIGNED(32) uint16_t rows[2 * MD_PAIRS], entries[2 * MD_PAIRS];
    if (!md_read_column_scroll(md, which, scrolls))
        return NULL;
    /* A fixed count, in 16 bits, which compilers make vectors of. */
    const uint16_t *pair_scrolls = scrolls + (x % 16 == 0);
    uint16_t y_mask = (uint16_t)plane->y_mask, last_row = md->interlaced ? 15 : 7;
    uint16_t line_pitch = (uint16_t)(plane->row_pitch / (last_row + 1U));
    uint16_t across = (uint16_t)(x / 16 * 4), last_byte = (uint16_t)(plane->column_mask * 2 + 1);
    for (int pair = 0; pair < MD_PAIRS; pair++, across += 4) {
        uint16_t down = (uint16_t)((uint16_t)y + pair_scrolls[pair]) & y_mask,
                 row = down & last_row;
        rows[2 * pair] = rows[2 * pair + 1] = (uint16_t)(row * 4);
        offsets[pair] = (uint16_t)((uint16_t)(down - row) * line_pitch + (across & last_byte));
    }
    for (int pair = 0; pair < MD_PAIRS; pair++)
        memcpy(entries + 2 * pair, plane->table + offsets[pair], 4);
    const sprqi_map_row row = {.tables = {(const uint8_t *)entries, (const uint8_t *)entries},
                               .wrap = 63,
                               .row_offsets = rows};
    return sprqi_layer_draw(&md->console.compositor.kernels, &plane->layer, SPRQI_DECODE_WORDS,
                            &row, x % 16, width);
}

/* Draws a band wide enough for the scroll of each of its lines, unless single lines cost less. */
static SPRQI_NOINLINE uint8_t *md_draw_band(md_console *md, int which, int y, unsigned down,
                                            int width, int lines) {
    md_plane *plane = &md->planes[which];
    int x = (int)md_scroll_x(md, which, y), last_x = (int)plane->column_mask * 8 + 7;
    int half = last_x / 2, least = 0, most = 0, count = SPRQI_MIN(lines, 8 - (int)(down % 8));
    for (int i = 1; md->hscroll_rows && i < count; i++) {
        int shift = (((int)md_scroll_x(md, which, y + i) - x + half) & last_x) - half;
        least = SPRQI_MIN(least, shift);
        most = SPRQI_MAX(most, shift);
    }
    int span = width + most - least;
    if (span > SPRQI_MAX_WIDTH || 3 * span > count * width)
        return NULL;
    sprqi_map_row row = md_map_row(md, plane, down);
    plane->band_x = (unsigned)((x + least) & last_x);
    return sprqi_layer_draw_ahead(&md->console.compositor.kernels, &plane->layer,
                                  SPRQI_DECODE_WORDS, &row, down % 8, 4, plane->band_x, span,
                                  count) -
           least;
}

SPRQI_INLINE uint8_t *md_draw_plane(md_console *md, int which, int y, int width, int lines) {
    const sprqi_kernels *kernels = &md->console.compositor.kernels;
    md_plane *plane = &md->planes[which];
    unsigned x = md_scroll_x(md, which, y);
    if (plane->layer.lines_ahead > 0)
        return sprqi_layer_next(&plane->layer) +
               ((x - plane->band_x) & (plane->column_mask * 8 + 7));
    if (md->console.hidden_layers & SPRQ_HIDE_LAYER_1 << which)
        return sprqi_layer_fill(&plane->layer, 0, width);
    uint8_t *strip = NULL;
    unsigned down = (unsigned)y + sprqi_load16(md->vsram + 2 * which, md->cram_big_endian);
    if (md->registers[MD_MODE_3] & MD_COLUMN_SCROLL)
        strip = md_draw_by_column(md, which, y, x, width);
    if (!strip && sprqi_layer_wants_band(kernels, &plane->layer, down % 8, lines))
        strip = md_draw_band(md, which, y, down, width, lines);
    if (strip)
        return strip;
    sprqi_map_row row = md_map_row(md, plane, down);
    row.row_offset += down % 8 * 4;
    return sprqi_layer_draw(kernels, &plane->layer, SPRQI_DECODE_WORDS, &row, x, width);
}

static uint8_t *md_draw_window(md_console *md, int y, int begin, int end, int lines) {
    md_plane *plane = &md->planes[MD_WINDOW_PLANE];
    if (plane->layer.lines_ahead > 0)
        return sprqi_layer_next(&plane->layer);
    sprqi_map_row row = md_map_row(md, plane, (unsigned)y);
    return sprqi_layer_draw_ahead(&md->console.compositor.kernels, &plane->layer,
                                  SPRQI_DECODE_WORDS, &row, (unsigned)y % 8, 4, (size_t)begin,
                                  end - begin, lines);
}

void sprqi_md_draw_planes(md_console *md, int y, int end_line, uint8_t *strips[2]) {
    const uint8_t *registers = md->registers;
    int width = md->size.width;
    strips[MD_B] = md_draw_plane(md, MD_B, y, width, end_line - y);

    int edge_x = SPRQI_MIN((registers[MD_WINDOW_X] & 31) * 16, width);
    int edge_y = (registers[MD_WINDOW_Y] & 31) * 8 << md->interlaced;
    int lines = (y < edge_y ? SPRQI_MIN(edge_y, end_line) : end_line) - y;
    bool whole_line = (y >= edge_y) == ((registers[MD_WINDOW_Y] & MD_WINDOW_AFTER) != 0);
    bool after = registers[MD_WINDOW_X] & MD_WINDOW_AFTER;
    int begin = after && !whole_line ? edge_x : 0, end = after || whole_line ? width : edge_x;
    if (md->console.hidden_layers & SPRQ_HIDE_LAYER_3)
        begin = end = 0;
    if (end - begin == width) {
        strips[MD_A] = md_draw_window(md, y, 0, width, lines);
        return;
    }
    /* Right of a window, the chip fetches plane A's cut column too late, and shows the next. */
    bool late = end > 0 && end < width;
    uint8_t *strip = strips[MD_A] = md_draw_plane(md, MD_A, y, width + 16 * late, lines);
    if (late)
        memcpy(strip + end, strip + end + 16, (0 - md_scroll_x(md, MD_A, y)) % 16);
    if (begin < end)
        memcpy(strip + begin, md_draw_window(md, y, begin, end, lines), (size_t)(end - begin));
}
