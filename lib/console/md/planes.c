/* The Mega Drive's two scrolling planes and its window. */
#include "console/md/state.h"

enum { MD_A, MD_B, MD_WINDOW_PLANE };

/* Vertical scroll by column has a value for each 16 pixels, and this many are ever on a line. */
enum { MD_PAIRS = 24 };

static void md_format_plane(md_console *md, int which) {
    sprqi_tile_layer *layer = &md->planes[which].layer;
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
    } widths[4] = {{.columns = 32, .row_pitch = 64, .y_mask = 0x3FF},
                   {.columns = 64, .row_pitch = 128, .y_mask = 0x1FF},
                   {.columns = 32, .row_pitch = 0, .y_mask = 0x3FF},
                   {.columns = 128, .row_pitch = 256, .y_mask = 0xFF}};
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
        plane->x_mask = widths[width_code].columns * 8 - 1U;
        plane->y_mask = y_mask << md->interlaced | 1;
    }
    /* Each of these registers holds the top bits of a table's address. At 320 pixels the window's
     * table is twice as large, so the chip ignores the lowest of them. */
    md->planes[MD_A].table = md->vram + ((registers[MD_PLANE_A] & 0x38) << 10);
    md->planes[MD_B].table = md->vram + ((registers[MD_PLANE_B] & 7) << 13);
    md_plane *window = &md->planes[MD_WINDOW_PLANE];
    window->table = md->vram + ((registers[MD_WINDOW] & (wide ? 0x3C : 0x3E)) << 10);
    window->row_pitch = wide ? 128 : 64;
    window->x_mask = window->row_pitch * 4 - 1;
    window->y_mask = 0x1FF;
    md->hscroll = md->vram + ((registers[MD_HSCROLL] & 0x3F) << 10);
    md->hscroll_rows = hscroll_rows[registers[MD_MODE_3] & 3];
    for (int which = 0; which < 3; which++) {
        if (reformats)
            md_format_plane(md, which);
        md->planes[which].layer.format.wrap = md->planes[which].x_mask / 8;
    }

    /* The window covers whole lines on one side of its edge, and some columns on the other. */
    int width = md->size.width, edge_x = SPRQI_MIN((registers[MD_WINDOW_X] & 31) * 16, width);
    bool right = registers[MD_WINDOW_X] & MD_WINDOW_AFTER,
         below = registers[MD_WINDOW_Y] & MD_WINDOW_AFTER;
    const sprqi_pixel_span whole = {0, width},
                           columns = {right ? edge_x : 0, right ? width : edge_x};
    md->window_edge = (registers[MD_WINDOW_Y] & 31) * 8 << md->interlaced;
    md->window_spans[below] = whole;
    md->window_spans[!below] = columns;
    if (md->console.hidden_layers & SPRQ_HIDE_LAYER_3)
        memset(md->window_spans, 0, sizeof md->window_spans);
}

/* The pixel of the plane that is at the screen's left edge. */
SPRQI_INLINE unsigned md_scroll_x(const md_console *md, int which, int y) {
    const uint8_t *word =
        md->hscroll + 4 * ((unsigned)y >> md->interlaced & md->hscroll_rows) + 2 * which;
    return (0U - sprqi_load16(word, md->vram_big_endian)) & md->planes[which].x_mask;
}

SPRQI_INLINE const uint8_t *md_entries(const md_console *md, const md_plane *plane, unsigned y) {
    return plane->table + ((y & plane->y_mask) >> 3 >> md->interlaced) * plane->row_pitch;
}

SPRQI_INLINE unsigned md_row_offset(const md_console *md, unsigned y) {
    return (y & (md->interlaced ? 15 : 7)) * 4;
}

SPRQI_INLINE uint8_t *md_fetch(md_console *md, md_plane *plane, unsigned x, unsigned y, int width) {
    const uint8_t *entries = md_entries(md, plane, y);
    return sprqi_layer_draw(&md->console.compositor.kernels, &plane->layer, entries, entries,
                            md_row_offset(md, y), x, width);
}

static uint8_t *md_fetch_ahead(md_console *md, md_plane *plane, unsigned x, unsigned y, int width,
                               int lines) {
    const sprqi_map_row row = {{md_entries(md, plane, y), md_entries(md, plane, y)}};
    return sprqi_layer_draw_ahead(&md->console.compositor.kernels, &plane->layer, &plane->ahead,
                                  row, md_row_offset(md, y & ~7U), y % 8, x, width, lines);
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
    uint16_t across = (uint16_t)(x / 16 * 4), last_byte = (uint16_t)(plane->x_mask / 4);
    for (int pair = 0; pair < MD_PAIRS; pair++, across += 4) {
        uint16_t down = (uint16_t)((uint16_t)y + pair_scrolls[pair]) & y_mask,
                 row = down & last_row;
        rows[2 * pair] = rows[2 * pair + 1] = (uint16_t)(row * 4);
        offsets[pair] = (uint16_t)((uint16_t)(down - row) * line_pitch + (across & last_byte));
    }
    for (int pair = 0; pair < MD_PAIRS; pair++)
        memcpy(entries + 2 * pair, plane->table + offsets[pair], 4);
    sprqi_cell_format *format = &plane->layer.format;
    format->wrap = 63;
    format->row_offsets = rows;
    uint8_t *strip =
        sprqi_layer_draw(&md->console.compositor.kernels, &plane->layer, (const uint8_t *)entries,
                         (const uint8_t *)entries, 0, x % 16, width);
    format->wrap = plane->x_mask / 8;
    format->row_offsets = NULL;
    return strip;
}

/* Draws a band wide enough for the scroll of each of its lines, unless single lines cost less. */
static SPRQI_NOINLINE uint8_t *md_draw_band(md_console *md, int which, int y, unsigned down,
                                            int width, int lines) {
    md_plane *plane = &md->planes[which];
    int x = (int)md_scroll_x(md, which, y), last_x = (int)plane->x_mask;
    int half = last_x / 2, least = 0, most = 0, count = SPRQI_MIN(lines, 8 - (int)(down % 8));
    for (int i = 1; md->hscroll_rows && i < count; i++) {
        int shift = (((int)md_scroll_x(md, which, y + i) - x + half) & last_x) - half;
        least = SPRQI_MIN(least, shift);
        most = SPRQI_MAX(most, shift);
    }
    int span = width + most - least;
    if (span > SPRQI_MAX_WIDTH || 3 * span > count * width)
        return NULL;
    plane->band_x = (unsigned)((x + least) & last_x);
    plane->band_slack = (unsigned)(most - least);
    return md_fetch_ahead(md, plane, plane->band_x, down, span, count) - least;
}

SPRQI_INLINE uint8_t *md_draw_plane(md_console *md, int which, int y, int width, int lines) {
    md_plane *plane = &md->planes[which];
    unsigned x = md_scroll_x(md, which, y);
    if (plane->ahead.count > 0) /* a callback or the picture itself may have changed the scroll */
        return sprqi_layer_next(&plane->ahead) +
               SPRQI_MIN((x - plane->band_x) & plane->x_mask, plane->band_slack);
    if (md->console.hidden_layers & SPRQ_HIDE_LAYER_1 << which)
        return sprqi_layer_clear(&plane->layer, width);
    uint8_t *strip = md->registers[MD_MODE_3] & MD_COLUMN_SCROLL
                         ? md_draw_by_column(md, which, y, x, width)
                         : NULL;
    unsigned down = (unsigned)y + sprqi_load16(md->vsram + 2 * which, md->cram_big_endian);
    if (!strip &&
        sprqi_layer_draws_ahead(&md->console.compositor.kernels, &plane->layer, down % 8, lines))
        strip = md_draw_band(md, which, y, down, width, lines);
    return strip ? strip : md_fetch(md, plane, x, down, width);
}

static uint8_t *md_draw_window(md_console *md, int y, sprqi_pixel_span span, int lines) {
    md_plane *plane = &md->planes[MD_WINDOW_PLANE];
    if (plane->ahead.count > 0)
        return sprqi_layer_next(&plane->ahead);
    if (sprqi_layer_draws_ahead(&md->console.compositor.kernels, &plane->layer, (unsigned)y % 8,
                                lines))
        return md_fetch_ahead(md, plane, (unsigned)span.begin, (unsigned)y, span.end - span.begin,
                              lines);
    return md_fetch(md, plane, (unsigned)span.begin, (unsigned)y, span.end - span.begin);
}

static SPRQI_NOINLINE uint8_t *md_draw_with_window(md_console *md, int y, sprqi_pixel_span span,
                                                   int lines) {
    int width = md->size.width;
    if (span.end - span.begin == width)
        return md_draw_window(md, y, span, lines);
    /* Right of a window, the chip fetches plane A's cut column too late, and shows the next. */
    bool late = span.end < width;
    uint8_t *strip = md_draw_plane(md, MD_A, y, width + 16 * late, lines);
    if (late)
        memcpy(strip + span.end, strip + span.end + 16, (0 - md_scroll_x(md, MD_A, y)) % 16);
    memcpy(strip + span.begin, md_draw_window(md, y, span, lines), (size_t)(span.end - span.begin));
    return strip;
}

md_strips sprqi_md_draw_planes(md_console *md, int y, int end_line) {
    bool below = y >= md->window_edge;
    sprqi_pixel_span window = md->window_spans[below];
    int lines = (below ? end_line : SPRQI_MIN(md->window_edge, end_line)) - y;
    md_strips strips;
    strips.b = md_draw_plane(md, MD_B, y, md->size.width, end_line - y);
    strips.a = window.begin < window.end ? md_draw_with_window(md, y, window, lines)
                                         : md_draw_plane(md, MD_A, y, md->size.width, lines);
    return strips;
}
