/* JCAP's tables, described to the compositor. */
#include "sprq/jcap.h"

#include "console/front_end.h"

#include <assert.h>

enum {
    JCAP_TAG_SPRITE = 0x80, /* also where the sprites' colours start in the wide palette */
    JCAP_TILE_COLOURS = 256 * 16,
    JCAP_SPRITE_COLOURS = 8 * 16,
    JCAP_MAX_PARALLAX = 256 * 4,
    JCAP_MAX_MAP = 512,
    JCAP_UNUSED_LINE = 255,
    JCAP_SHEET_ROW = 16 * 32 /* bytes in a row of the sheet of cells */
};

typedef struct jcap_console {
    sprq_console console;
    sprq_jcap_desc desc;

    sprqi_tiles tiles, cells, blank_tile;
    sprqi_cell_format tile_format, palette_format;
    sprqi_pixel wide_palette[256 + JCAP_TILE_COLOURS];
    int16_t parallax_entries[SPRQI_MAX_LINES]; /* each line's, or -1 */

    /* What the palette, the plan and parallax_entries were made from. */
    uint8_t seen_tile_colours[JCAP_TILE_COLOURS], seen_sprite_colours[JCAP_SPRITE_COLOURS];
    uint8_t seen_sat[SPRQ_JCAP_SAT_SIZE], seen_parallax[JCAP_MAX_PARALLAX];
} jcap_console;

static_assert(sizeof(jcap_console) <= 128 * 1024, "the largest console must keep the stated limit");

static sprq_size jcap_size(const sprq_console *console) {
    const sprq_jcap_desc *desc = &((const jcap_console *)console)->desc;
    sprq_size size = {desc->width, desc->height};
    return size;
}

/* The compositor's own palette is free, so it holds the pixel for each colour byte. */
SPRQI_INLINE void jcap_update_colours(jcap_console *jcap, sprq_bytes colours, uint8_t *seen,
                                      int count, sprqi_pixel *wide) {
    const sprqi_compositor *compositor = &jcap->console.compositor;
    sprqi_output table = {NULL, 0, sizeof *wide, count, 1};
    table.pixels = (uint8_t *)wide;
    if (sprqi_changed(seen, colours.data, colours.size) || jcap->console.palette_is_stale)
        compositor->output->look_up(&compositor->palette, seen, 0, &table);
}

static void jcap_update_palette(jcap_console *jcap) {
    for (unsigned code = 0; jcap->console.palette_is_stale && code < 256; code++) {
        sprq_rgba colour = sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_JCAP], code);
        sprqi_palette_set(&jcap->console.compositor.palette, (int)code,
                          sprqi_pixel_encode(jcap->console.format, colour, code, code));
    }
    jcap_update_colours(jcap, jcap->desc.tile_palettes, jcap->seen_tile_colours, JCAP_TILE_COLOURS,
                        jcap->wide_palette + 256);
    jcap_update_colours(jcap, jcap->desc.sprite_palettes, jcap->seen_sprite_colours,
                        JCAP_SPRITE_COLOURS, jcap->wide_palette + JCAP_TAG_SPRITE);
    jcap->console.palette_is_stale = false;
}

/* A line uses the last entry that has started. */
static void jcap_update_parallax(jcap_console *jcap) {
    sprq_bytes table = jcap->desc.parallax;
    bool changed = table.size > 0 && sprqi_changed(jcap->seen_parallax, table.data, table.size);
    if (!changed && !jcap->console.plan_is_stale)
        return;
    int end = jcap->desc.height;
    for (int entry = (int)(table.size / 4) - 1; entry >= -1; entry--) {
        int start = entry < 0 ? 0 : jcap->seen_parallax[4 * entry];
        if (start == JCAP_UNUSED_LINE)
            continue;
        start += jcap->desc.late_parallax && start >= 6;
        while (end > start)
            jcap->parallax_entries[--end] = (int16_t)entry;
    }
}

/* The later entry is in front. */
static void jcap_update_plan(jcap_console *jcap) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[SPRQ_SYSTEM_JCAP];
    if (!sprqi_changed(jcap->seen_sat, jcap->desc.sat.data, sizeof jcap->seen_sat) &&
        !jcap->console.plan_is_stale)
        return;
    for (int index = 0, slot = layout->entries - 1; slot >= 0; index++, slot--) {
        sprqi_sat_entry entry = sprqi_sat_load(layout, jcap->seen_sat, slot);
        sprqi_sprite *sprite =
            sprqi_place_sprite(&jcap->console.compositor.plan, index, slot, layout, &entry, 0);
        sprite->tag = (uint8_t)(JCAP_TAG_SPRITE | sprqi_sat_get(&entry, layout->palette) << 4);
        sprqi_set_columns(sprite, sprqi_sat_get(&entry, layout->tile) * 32, 32);
    }
    sprqi_console_plan(&jcap->console, layout->entries, jcap->desc.width, jcap->desc.height);
}

/* Draws lines until the scroll changes or the map wraps, and returns the next line. */
static int jcap_draw_run(jcap_console *jcap, const sprqi_target *target, int line, int end_line) {
    int entry = jcap->parallax_entries[line], map_height = jcap->desc.map_rows * 8;
    uint32_t scroll = entry < 0 ? 0 : sprqi_load_le32(jcap->seen_parallax + 4 * entry);
    int x = (int)(scroll >> 20) % (jcap->desc.map_columns * 8);
    int y = ((int)(scroll >> 8 & 0xFFF) + line) % map_height, end = line + 1;
    while (end < end_line && jcap->parallax_entries[end] == entry && y + end - line < map_height)
        end++;
    for (int i = 0; i < 2; i++) {
        jcap->console.picture.layers[i].plane.scroll_x = x;
        jcap->console.picture.layers[i].plane.scroll_y = y - line;
    }
    sprqi_console_compose(&jcap->console, target, line, end);
    return end;
}

static void jcap_draw(sprq_console *console, const sprqi_target *target, int first_line,
                      int end_line) {
    jcap_console *jcap = (jcap_console *)console;
    jcap_update_palette(jcap);
    jcap_update_parallax(jcap);
    jcap_update_plan(jcap);
    for (int line = first_line; line < end_line;)
        line = jcap_draw_run(jcap, target, line, end_line);
}

/* The map is read twice: for its tiles, and with a blank tile for its palette numbers. */
static void jcap_describe_formats(jcap_console *jcap) {
    static const uint8_t blank[32] = {0};
    const sprq_jcap_desc *desc = &jcap->desc;
    sprqi_tiles_init(&jcap->tiles, SPRQ_TILES_JCAP);
    jcap->cells = jcap->blank_tile = jcap->tiles;
    jcap->tiles.banks[0] = (const uint8_t *)desc->tiles.data;
    jcap->cells.banks[0] = (const uint8_t *)desc->cells.data;
    jcap->blank_tile.banks[0] = blank;
    sprqi_map_layout tiles_only = sprqi_map_layouts[SPRQ_MAP_JCAP], palettes_only = tiles_only;
    tiles_only.palette.bits = palettes_only.tile.bits = 0;
    sprqi_cell_format_init(&jcap->tile_format, tiles_only, 4, 0, 0);
    sprqi_cell_format_init(&jcap->palette_format, palettes_only, 0, 0, 0);

    sprqi_picture *picture = &jcap->console.picture;
    sprqi_plane plane = {&jcap->tiles,
                         &jcap->tile_format,
                         (const uint8_t *)desc->map.data,
                         NULL,
                         desc->map_columns,
                         desc->map_columns,
                         ~0U,
                         0,
                         0,
                         NULL,
                         NULL};
    sprqi_merge_rules merge = {15, 0xFF, 0xFF, 0xFF, false};
    picture->width = desc->width;
    picture->layer_count = 2;
    picture->layers[0].plane = picture->layers[1].plane = plane;
    picture->layers[1].plane.tiles = &jcap->blank_tile;
    picture->layers[1].plane.format = &jcap->palette_format;
    picture->merge = merge;
    picture->sprite_tiles = &jcap->cells;
    picture->lower_tile_gap = JCAP_SHEET_ROW - 32;
    picture->wide_palette = jcap->wide_palette;
    jcap->console.compositor.palette.entries = 256;
    jcap->console.compositor.palette.has_alpha = true; /* all four bytes of an entry are wanted */
}

static sprq_status jcap_check_table(const char *name, sprq_bytes table, size_t entry_size,
                                    size_t least, size_t most, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size(name, table.data, table.size, least, error));
    if (table.size % entry_size != 0 || table.size > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s has %zu bytes, but must be up to %zu entries of %zu", name,
                          table.size, most / entry_size, entry_size);
    return SPRQ_OK;
}

static sprq_status jcap_check_size(const char *name, int *size, int usual, int most,
                                   sprq_error *error) {
    *size = *size ? *size : usual;
    return sprqi_check_range(name, *size, 1, most, error);
}

sprq_status sprq_jcap_create(const sprq_jcap_desc *desc, sprq_console **console,
                             sprq_error *error) {
    static const sprqi_front_end front_end = {SPRQ_SYSTEM_JCAP, jcap_size, jcap_draw};
    sprq_jcap_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_TRY(jcap_check_size("width", &given.width, 320, SPRQI_MAX_WIDTH, error));
    SPRQI_TRY(jcap_check_size("height", &given.height, 240, SPRQI_MAX_LINES, error));
    SPRQI_TRY(jcap_check_size("map_columns", &given.map_columns, 56, JCAP_MAX_MAP, error));
    SPRQI_TRY(jcap_check_size("map_rows", &given.map_rows, 34, JCAP_MAX_MAP, error));
    SPRQI_REQUIRE_MEMORY(given, tiles, SPRQ_JCAP_TILES_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, cells, SPRQ_JCAP_CELLS_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, map, (size_t)given.map_columns * given.map_rows * 2, error);
    SPRQI_REQUIRE_MEMORY(given, sat, SPRQ_JCAP_SAT_SIZE, error);
    SPRQI_TRY(
        jcap_check_table("tile_palettes", given.tile_palettes, 16, 16, JCAP_TILE_COLOURS, error));
    SPRQI_TRY(jcap_check_table("sprite_palettes", given.sprite_palettes, 16, 16,
                               JCAP_SPRITE_COLOURS, error));
    SPRQI_TRY(jcap_check_table("parallax", given.parallax, 4, 0, JCAP_MAX_PARALLAX, error));
    SPRQI_TRY(sprqi_console_create(&front_end, sizeof(jcap_console), console, error));
    ((jcap_console *)*console)->desc = given;
    jcap_describe_formats((jcap_console *)*console);
    return SPRQ_OK;
}
