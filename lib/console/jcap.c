/* JCAP's front end. */
#include "sprq/jcap.h"

#include "console/front_end.h"

#include <assert.h>

enum {
    JCAP_TILE_COLOURS = 256 * 16,
    JCAP_SPRITE_COLOURS = 8 * 16,
    JCAP_MAX_PARALLAX = 256 * 4,
    JCAP_MAX_MAP = 512,
    JCAP_UNUSED_LINE = 255,
    JCAP_SHEET_ROW = 16 * 8 /* the rows of cells between one 8 lines of a sprite and the next */
};

/* A rank's low bits are the page of the palette. The sprites' colours follow the tiles'. */
enum { JCAP_PAGES = 31, JCAP_RANK_TILE = 32, JCAP_RANK_SPRITE = 64 | JCAP_TILE_COLOURS / 256 };

typedef struct jcap_console {
    sprq_console console;
    sprq_jcap_desc desc;

    sprqi_tile_layer layer;
    sprqi_winners winners;
    uint8_t entries[2 * SPRQI_MAX_CELLS]; /* a line's, since the map may have any width */
    sprqi_pixel wide_palette[JCAP_TILE_COLOURS + JCAP_SPRITE_COLOURS];
    int16_t parallax_entries[SPRQI_MAX_LINES]; /* each line's, or -1 */

    /* What the palette, the plan and parallax_entries were made from. */
    uint8_t seen_tile_colours[JCAP_TILE_COLOURS], seen_sprite_colours[JCAP_SPRITE_COLOURS];
    uint8_t seen_sat[SPRQ_JCAP_SAT_SIZE], seen_parallax[JCAP_MAX_PARALLAX];
} jcap_console;

static_assert(sizeof(jcap_console) <= 128 * 1024, "a console must keep the stated limit");

static sprq_size jcap_size(const sprq_console *console) {
    const sprq_jcap_desc *desc = &((const jcap_console *)console)->desc;
    sprq_size size = {desc->width, desc->height};
    return size;
}

/* The compositor's own palette is free, so it holds the pixel for each colour byte. */
SPRQI_INLINE void jcap_update_colours(jcap_console *jcap, sprq_bytes colours, uint8_t *seen,
                                      int count, bool stale, sprqi_pixel *wide) {
    const sprqi_compositor *compositor = &jcap->console.compositor;
    sprqi_output table = {.pixel_size = sizeof *wide, .width = count, .rows = 1};
    table.pixels = (uint8_t *)wide;
    if (sprqi_changed(&jcap->console, seen, colours.data, colours.size) || stale)
        compositor->kernels.look_up(&compositor->palette, seen, 0, &table);
}

static void jcap_update_palette(jcap_console *jcap) {
    bool stale = sprqi_take_stale(&jcap->console, SPRQI_STALE_PALETTE);
    for (unsigned code = 0; stale && code < 256; code++) {
        sprq_rgba colour = sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_JCAP], code);
        sprqi_palette_set(&jcap->console.compositor.palette, (int)code,
                          sprqi_console_pixel(&jcap->console, colour, code, code));
    }
    jcap_update_colours(jcap, jcap->desc.tile_palettes, jcap->seen_tile_colours, JCAP_TILE_COLOURS,
                        stale, jcap->wide_palette);
    jcap_update_colours(jcap, jcap->desc.sprite_palettes, jcap->seen_sprite_colours,
                        JCAP_SPRITE_COLOURS, stale, jcap->wide_palette + JCAP_TILE_COLOURS);
}

/* A line uses the last entry that has started. */
static void jcap_update_parallax(jcap_console *jcap) {
    sprq_bytes table = jcap->desc.parallax;
    bool changed = table.size > 0 &&
                   sprqi_changed(&jcap->console, jcap->seen_parallax, table.data, table.size);
    if (!sprqi_take_stale(&jcap->console, SPRQI_STALE_REGISTERS) && !changed)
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
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_JCAP].sat;
    bool changed =
        sprqi_changed(&jcap->console, jcap->seen_sat, jcap->desc.sat.data, sizeof jcap->seen_sat);
    if (!sprqi_take_stale(&jcap->console, SPRQI_STALE_PLAN) && !changed)
        return;
    for (int index = 0, slot = layout->entries - 1; slot >= 0; index++, slot--) {
        sprqi_sat_entry entry = sprqi_sat_load(layout, jcap->seen_sat, slot);
        sprqi_place place = sprqi_place_of(layout, &entry, slot, 0);
        bool flip_x = sprqi_sat_get(&entry, layout->flip_x);
        sprqi_sprite *sprite =
            sprqi_place_sprite(&jcap->console.compositor.plan, index, place, flip_x,
                               sprqi_sat_get(&entry, layout->flip_y) ? place.height - 1U : 0);
        sprite->memory =
            (const uint8_t *)jcap->desc.cells.data + sprqi_sat_get(&entry, layout->tile) * 32;
        sprite->columns[0] = sprqi_sprite_columns(0, 8, place.width / 8, flip_x, 0);
        sprite->gap = JCAP_SHEET_ROW - 8;
        sprite->tag = (uint8_t)(sprqi_sat_get(&entry, layout->palette) << 4);
        sprite->rank = 2;
    }
    sprqi_console_plan(&jcap->console, layout->entries, jcap->desc.width, jcap->desc.height);
}

static const uint8_t *jcap_draw_tiles(jcap_console *jcap, int line) {
    const sprq_jcap_desc *desc = &jcap->desc;
    int entry = jcap->parallax_entries[line];
    uint32_t scroll = entry < 0 ? 0 : sprqi_load_le32(jcap->seen_parallax + 4 * entry);
    int x = (int)(scroll >> 20) % (desc->map_columns * 8);
    int y = ((int)(scroll >> 8 & 0xFFF) + line) % (desc->map_rows * 8);
    const uint8_t *words = (const uint8_t *)desc->map.data + y / 8 * desc->map_columns * 2;
    int cells = (x % 8 + desc->width + 7) / 8;
    for (int cell = 0, column = x / 8, count; cell < cells; cell += count, column = 0) {
        count = SPRQI_MIN(cells - cell, desc->map_columns - column);
        memcpy(jcap->entries + 2 * cell, words + 2 * column, 2 * (size_t)count);
    }
    return sprqi_layer_draw(&jcap->console.compositor.kernels, &jcap->layer, jcap->entries,
                            jcap->entries, (unsigned)y % 8 * 4, (size_t)x % 8, desc->width);
}

static void jcap_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    static const uint8_t sprite_ranks[16] = {0, JCAP_RANK_SPRITE};
    jcap_console *jcap = (jcap_console *)console;
    sprqi_compositor *compositor = &console->compositor;
    jcap_update_palette(jcap);
    jcap_update_parallax(jcap);
    jcap_update_plan(jcap);
    sprqi_console_filter(console);
    for (int line = first_line; line < end_line; line++) {
        sprqi_sources sources = {.page_mask = JCAP_PAGES};
        console->collision |=
            sprqi_sprites_draw(compositor, line, (unsigned)line, !console->collision);
        if (!(console->hidden_layers & SPRQ_HIDE_LAYER_1))
            sprqi_sources_add(&sources, jcap_draw_tiles(jcap, line), 0);
        if (!sprqi_set_is_empty(compositor->plan.drawn[line]))
            sprqi_sources_add(&sources,
                              sprqi_rank_sprites(compositor, sprite_ranks, jcap->desc.width), 0);
        compositor->kernels.wide.merge(&sources, jcap->desc.width, &jcap->winners, NULL);
        sprqi_show_entries(compositor, target, jcap->wide_palette, jcap->winners.entries);
    }
}

static void jcap_init(jcap_console *jcap) {
    sprqi_compositor *compositor = &jcap->console.compositor;
    unsigned pixel_order = sprqi_tile_layouts[SPRQ_TILES_JCAP].pixel_order;
    sprqi_layer_set_tiles(&jcap->layer, sprqi_fetch_wide_packed_4(), pixel_order,
                          jcap->desc.tiles.data);
    jcap->layer.tiles.clear_value = UINT32_MAX; /* value 0 of a tile is a colour like any other */
    sprqi_cell_format_init(&jcap->layer.format, sprqi_map_layouts[SPRQ_MAP_JCAP], 4, 4);
    jcap->layer.format.wrap = SPRQI_MAX_CELLS - 1;
    sprqi_cell_format_set_ranks(&jcap->layer.format, JCAP_RANK_TILE, JCAP_RANK_TILE);
    sprqi_sprite_job_init(&compositor->sprite_job, sprqi_sprites_wide_packed_4(), pixel_order,
                          0xFFFF);
    compositor->palette.entries = 256;
    compositor->palette.has_alpha = true; /* all four bytes of an entry are wanted */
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
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_JCAP,
                                              .struct_size = sizeof(jcap_console),
                                              .choose_kernels = sprqi_choose_wide_kernels,
                                              .size = jcap_size,
                                              .draw = jcap_draw,
                                              .codes = 256,
                                              .fits_native8 = true,
                                              .fits_index8 = true};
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
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));
    ((jcap_console *)*console)->desc = given;
    jcap_init((jcap_console *)*console);
    return SPRQ_OK;
}
