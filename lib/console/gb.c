/* The Game Boy's front end. */
#include "sprq/gb.h"

#include "console/front_end.h"

enum gb_latch { GB_WINDOW_ARMED, GB_WINDOW_ROW };

enum gb_lcdc {
    GB_BACKGROUND_ON = 0x01, /* in colour mode: the background may be in front of objects */
    GB_OBJECTS_ON = 0x02,
    GB_TALL_OBJECTS = 0x04,
    GB_BACKGROUND_MAP = 0x08,
    GB_UNSIGNED_TILES = 0x10,
    GB_WINDOW_ON = 0x20,
    GB_WINDOW_MAP = 0x40,
    GB_LCD_ON = 0x80
};

enum { GB_WIDTH = 160, GB_HEIGHT = 144, GB_OBJECTS = 40 };

/* From the back: value 0 of the background, objects that are behind, the background, other objects,
 * and tiles with priority. The object bit is the index's top bit, and ranks lie above it. */
enum { GB_SHADED_OBJECT = 8, GB_COLOUR_OBJECT = 32 };

typedef struct gb_console {
    sprq_console console;
    sprq_gb_desc desc;
    const uint8_t *vram, *registers;
    sprq_rgba shades[4];
    int object_bit;

    sprqi_merge_rules merge;
    int seen_lcdc; /* what the layers' formats were set for */

    /* What the palette and the plan were made from. */
    uint8_t seen_shades[3], seen_colours[2][SPRQ_GB_PALETTES_SIZE], seen_oam[SPRQ_GB_OAM_SIZE];
    bool seen_tall;

    sprqi_tile_layer layers[2]; /* the background and the window */
    sprqi_lines_ahead ahead[2];
} gb_console;

static sprq_size gb_size(const sprq_console *console) {
    sprq_size size = {GB_WIDTH, GB_HEIGHT};
    (void)console;
    return size;
}

static void gb_set_colour(gb_console *gb, int index, unsigned code) {
    sprq_rgba colour = sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_BGR555], code);
    if (gb->desc.model == SPRQ_GB_DMG) {
        colour = gb->shades[code];
    } else if (gb->desc.lcd_colours) {
        /* The screen lets each channel bleed into the others. */
        unsigned r = colour.r, g = colour.g, b = colour.b;
        colour.r = (uint8_t)((13 * r + 2 * g + b) / 16);
        colour.g = (uint8_t)((12 * g + 4 * b) / 16);
        colour.b = (uint8_t)((3 * r + 2 * g + 11 * b) / 16);
    }
    sprqi_palette_set(&gb->console.compositor.palette, index,
                      sprqi_console_pixel(&gb->console, colour, code & 0x7FFF, (unsigned)index));
}

static const uint8_t *gb_colour_ram(const gb_console *gb, bool objects) {
    return (const uint8_t *)(objects ? gb->desc.object_palettes : gb->desc.background_palettes)
        .data;
}

SPRQI_INLINE void gb_update_shades(gb_console *gb, bool stale) {
    bool coloured = gb->desc.model == SPRQ_GB_DMG_ON_CGB;
    for (int objects = 0; coloured && objects < 2; objects++)
        stale |=
            sprqi_changed(&gb->console, gb->seen_colours[objects], gb_colour_ram(gb, objects), 16);
    const uint8_t *shades = gb->registers + SPRQ_GB_BGP;
    if (!stale && memcmp(gb->seen_shades, shades, sizeof gb->seen_shades) == 0)
        return;
    for (int palette = 0; palette < 3; palette++) {
        if (!sprqi_changed(&gb->console, gb->seen_shades + palette, shades + palette, 1) && !stale)
            continue;
        for (int value = 0; value < 4; value++) {
            unsigned code = gb->seen_shades[palette] >> 2 * value & 3;
            if (coloured)
                code = sprqi_load_le16(gb->seen_colours[palette > 0] + palette / 2 * 8 + 2 * code);
            gb_set_colour(gb, (palette ? GB_SHADED_OBJECT : 0) + palette / 2 * 4 + value, code);
        }
    }
}

static void gb_update_colours(gb_console *gb, bool stale) {
    for (int objects = 0; objects < 2; objects++) {
        const uint8_t *ram = gb_colour_ram(gb, objects);
        if (!stale &&
            !sprqi_differs(&gb->console, gb->seen_colours[objects], ram, SPRQ_GB_PALETTES_SIZE))
            continue;
        uint64_t changed = sprqi_update_words(gb->seen_colours[objects], ram, 32, stale);
        for (; changed != 0; changed &= changed - 1) {
            int entry = sprqi_lowest_bit(changed);
            gb_set_colour(gb, objects * GB_COLOUR_OBJECT + entry, sprqi_load_le16(ram + 2 * entry));
        }
    }
}

/* Each slot's place from the front: by X, then by slot. Counting is faster here than sorting. */
static void gb_rank_by_x(const uint8_t *oam, uint8_t *ranks) {
    int16_t keys[GB_OBJECTS];
    for (int slot = 0; slot < GB_OBJECTS; slot++)
        keys[slot] = (int16_t)(oam[4 * slot + 1] << 6 | slot);
    for (int slot = 0; slot < GB_OBJECTS; slot++) {
        int16_t rank = 0;
        for (int other = 0; other < GB_OBJECTS; other++)
            rank = (int16_t)(rank + (keys[other] < keys[slot]));
        ranks[slot] = (uint8_t)rank;
    }
}

SPRQI_INLINE void gb_list_objects(gb_console *gb, sprq_system system, bool by_x) {
    const sprqi_sat_layout *layout = &sprqi_systems[system].sat;
    sprqi_plan *plan = &gb->console.compositor.plan;
    uint8_t ranks[GB_OBJECTS];
    plan->rules.picks_by_turn = by_x;
    if (by_x)
        gb_rank_by_x(gb->seen_oam, ranks);
    for (int slot = 0; slot < GB_OBJECTS; slot++) {
        int index = by_x ? ranks[slot] : slot;
        sprqi_sat_entry entry = sprqi_sat_load(layout, gb->seen_oam, slot);
        sprqi_place place = sprqi_place_of(layout, &entry, slot, gb->seen_tall);
        sprqi_sprite *sprite =
            sprqi_place_sprite(plan, index, place, sprqi_sat_get(&entry, layout->flip_x),
                               sprqi_sat_get(&entry, layout->flip_y) ? place.height - 1U : 0);
        int tile = sprqi_sat_get(&entry, layout->tile) & ~(int)gb->seen_tall;
        int rank = sprqi_sat_get(&entry, layout->priority) ? 1 : 3;
        sprite->memory =
            gb->vram + sprqi_sat_get(&entry, layout->bank) * SPRQ_GB_BANK_SIZE + tile * 16;
        sprqi_sprite_tag_cell(sprite, (unsigned)(rank * gb->object_bit |
                                                 sprqi_sat_get(&entry, layout->palette) << 2));
        sprite->gap = gb->seen_tall ? 16 : 0;
        plan->demands[index].turn = (uint8_t)slot;
    }
}

static SPRQI_NOINLINE void gb_plan(gb_console *gb) {
    gb->seen_tall = gb->registers[SPRQ_GB_LCDC] & GB_TALL_OBJECTS;
    if (gb->desc.model == SPRQ_GB_CGB)
        gb_list_objects(gb, SPRQ_SYSTEM_CGB, gb->desc.order_by_x);
    else
        gb_list_objects(gb, SPRQ_SYSTEM_GB, true);
    sprqi_console_plan(&gb->console, GB_OBJECTS, GB_WIDTH, GB_HEIGHT);
}

/* Signed tile numbers count from the middle of the 4 KiB that start at 0x800. */
static SPRQI_NOINLINE void gb_format_layers(gb_console *gb, unsigned lcdc) {
    bool is_signed = !(lcdc & GB_UNSIGNED_TILES);
    unsigned rank = lcdc & GB_BACKGROUND_ON ? 2U * (unsigned)gb->object_bit : 0;
    for (int i = 0; i < 2; i++) {
        sprqi_cell_format *format = &gb->layers[i].format;
        format->tile_toggle = sprqi_twice_of(is_signed ? 0x80 : 0);
        format->first_tile = sprqi_twice_of(is_signed ? 0x800 : 0);
        sprqi_cell_format_set_tags(format, rank, 2 * rank);
    }
    gb->seen_lcdc = (int)lcdc;
}

/* `which` is 0 for the background and 1 for the window. */
SPRQI_INLINE uint8_t *gb_draw_map(gb_console *gb, int which, unsigned x, unsigned y, int width,
                                  int lines) {
    sprqi_tile_layer *layer = &gb->layers[which];
    if (gb->ahead[which].count > 0)
        return sprqi_layer_next(&gb->ahead[which]);
    unsigned lcdc = gb->registers[SPRQ_GB_LCDC];
    bool in_colour = gb->desc.model == SPRQ_GB_CGB;
    if (!(in_colour || (lcdc & GB_BACKGROUND_ON)) ||
        (gb->console.hidden_layers & SPRQ_HIDE_LAYER_1 << which))
        return sprqi_layer_clear(layer, GB_WIDTH);
    const uint8_t *tiles = gb->vram +
                           (lcdc & (which ? GB_WINDOW_MAP : GB_BACKGROUND_MAP) ? 0x1C00 : 0x1800) +
                           y % 256 / 8 * 32;
    const sprqi_map_row row = {{tiles, in_colour ? tiles + SPRQ_GB_BANK_SIZE : tiles}};
    const sprqi_kernels *kernels = &gb->console.compositor.kernels;
    if (sprqi_layer_draws_ahead(kernels, layer, y % 8, lines))
        return sprqi_layer_draw_ahead(kernels, layer, &gb->ahead[which], row, 0, y % 8, x, width,
                                      lines);
    return sprqi_layer_draw(kernels, layer, row.tables[0], row.tables[1], y % 8 * 2, x, width);
}

SPRQI_INLINE bool gb_has_objects(const gb_console *gb, int line) {
    const sprqi_plan *plan = &gb->console.compositor.plan;
    return (gb->registers[SPRQ_GB_LCDC] & GB_OBJECTS_ON) &&
           (plan->flags[line] != 0 || !sprqi_set_is_empty(plan->drawn[line]));
}

/* Demos write a register a dozen times a line. Where only the background shows, each part of the
 * line fetches no more than its own tiles. */
static SPRQI_NOINLINE void gb_draw_bare_part(gb_console *gb, sprqi_target *target, int line) {
    sprqi_compositor *compositor = &gb->console.compositor;
    unsigned x = (unsigned)target->x_begin + gb->registers[SPRQ_GB_SCX];
    const uint8_t *strip =
        gb_draw_map(gb, 0, x, (unsigned)line + gb->registers[SPRQ_GB_SCY], target->row.width, 1);
    compositor->kernels.merge_narrow(&gb->merge, strip, NULL, sprqi_sprite_strip(compositor),
                                     target->row.width, compositor->indices + target->x_begin);
    sprqi_show_indices(compositor, target, compositor->indices);
}

/* Draws lines up to the one that arms the window, or all that are left, and returns the next. */
SPRQI_INLINE int gb_draw_run(gb_console *gb, sprqi_target *target, int line, int end_line) {
    sprqi_compositor *compositor = &gb->console.compositor;
    const uint8_t *registers = gb->registers;
    uint16_t *latches = gb->console.latches;
    unsigned lcdc = registers[SPRQ_GB_LCDC];
    if ((lcdc & GB_WINDOW_ON) && line == registers[SPRQ_GB_WY])
        latches[GB_WINDOW_ARMED] = true;
    if ((lcdc & GB_WINDOW_ON) && !latches[GB_WINDOW_ARMED] && line < registers[SPRQ_GB_WY])
        end_line = SPRQI_MIN(end_line, (int)registers[SPRQ_GB_WY]);

    int window_x = registers[SPRQ_GB_WX] - 7; /* WX counts from left of the screen */
    bool active = (lcdc & GB_WINDOW_ON) && latches[GB_WINDOW_ARMED] && window_x < GB_WIDTH;
    bool shown = active && !(gb->console.hidden_layers & SPRQ_HIDE_LAYER_2);
    int edge = shown ? SPRQI_MAX(window_x, 0) : (int)GB_WIDTH;
    if (target->row.width < GB_WIDTH && !active && !gb_has_objects(gb, line)) {
        gb_draw_bare_part(gb, target, line);
        return end_line;
    }
    for (; line < end_line; line++) {
        if (lcdc & GB_OBJECTS_ON) {
            gb->console.overflow |= (compositor->plan.flags[line] & SPRQI_LINE_TOO_MANY) != 0;
            sprqi_sprites_draw_run(compositor, line, end_line - line);
        }
        uint8_t *strip = NULL;
        if (edge > 0)
            strip = gb_draw_map(gb, 0, registers[SPRQ_GB_SCX],
                                (unsigned)line + registers[SPRQ_GB_SCY], edge, end_line - line);
        if (shown) {
            uint8_t *window = gb_draw_map(gb, 1, (unsigned)(edge - window_x),
                                          latches[GB_WINDOW_ROW], GB_WIDTH - edge, end_line - line);
            if (strip)
                memcpy(strip + edge, window, (size_t)(GB_WIDTH - edge));
            else
                strip = window;
        }
        sprqi_show_strips(compositor, target, &gb->merge, strip, NULL, 0, GB_WIDTH);
        /* The window counts only the lines on which it is drawn. */
        if (active && target->x_end == GB_WIDTH)
            latches[GB_WINDOW_ROW]++;
    }
    return end_line;
}

static SPRQI_NOINLINE void gb_draw_blank(gb_console *gb, sprqi_target *target, int lines) {
    gb_set_colour(gb, 0, gb->desc.model == SPRQ_GB_DMG ? 0 : 0x7FFF);
    gb->console.stale |= SPRQI_STALE_PALETTE;
    while (lines-- > 0)
        sprqi_show_index(&gb->console.compositor, target, 0);
}

static void gb_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    gb_console *gb = (gb_console *)console;
    unsigned lcdc = gb->registers[SPRQ_GB_LCDC];
    if (first_line == 0 && target->x_begin == 0)
        console->latches[GB_WINDOW_ARMED] = console->latches[GB_WINDOW_ROW] = 0;
    if (!(lcdc & GB_LCD_ON)) {
        gb_draw_blank(gb, target, end_line - first_line);
        return;
    }
    if (gb->desc.model == SPRQ_GB_CGB)
        gb_update_colours(gb, sprqi_take_stale(console, SPRQI_STALE_PALETTE));
    else
        gb_update_shades(gb, sprqi_take_stale(console, SPRQI_STALE_PALETTE));
    if ((int)lcdc != gb->seen_lcdc)
        gb_format_layers(gb, lcdc);
    if (lcdc & GB_OBJECTS_ON) {
        bool changed = sprqi_changed(console, gb->seen_oam, gb->desc.oam.data, sizeof gb->seen_oam);
        if (sprqi_take_stale(console, SPRQI_STALE_PLAN) || changed ||
            gb->seen_tall != ((lcdc & GB_TALL_OBJECTS) != 0))
            gb_plan(gb);
        sprqi_console_filter(console);
    }
    for (int line = first_line; line < end_line;)
        line = gb_draw_run(gb, target, line, end_line);
}

static void gb_init(gb_console *gb) {
    sprqi_compositor *compositor = &gb->console.compositor;
    bool in_colour = gb->desc.model == SPRQ_GB_CGB;
    unsigned object_bit = in_colour ? GB_COLOUR_OBJECT : GB_SHADED_OBJECT;
    for (int i = 0; i < 2; i++) {
        sprqi_tile_layer *layer = &gb->layers[i];
        sprqi_layer_set_tiles(layer, sprqi_fetch_planar_2(), 0, gb->vram);
        sprqi_cell_format_init(&layer->format,
                               sprqi_map_layouts[in_colour ? SPRQ_MAP_CGB : SPRQ_MAP_BYTE], 2, 2);
        layer->format.bank_offset = sprqi_twice_of(SPRQ_GB_BANK_SIZE);
    }
    gb->merge.value_mask = SPRQI_IN_EACH_BYTE(3);
    gb->merge.index_mask = SPRQI_IN_EACH_BYTE(2 * object_bit - 1);
    gb->merge.clear_mask = SPRQI_IN_EACH_BYTE(object_bit - 1);
    gb->object_bit = (int)object_bit;
    compositor->palette.entries = 2 * gb->object_bit;
    compositor->plan.rules.sprites = sprqi_systems[SPRQ_SYSTEM_GB].sat.line_sprites;
    sprqi_sprite_job_init(&compositor->sprite_job, sprqi_sprites_planar_2(), 0, 0);
}

#define GB_FRONT_END(which, code_count)                                                            \
    {.system = (which),                                                                            \
     .struct_size = sizeof(gb_console),                                                            \
     .choose_kernels = sprqi_choose_one_layer_kernels,                                             \
     .size = gb_size,                                                                              \
     .draw = gb_draw,                                                                              \
     .codes = (code_count),                                                                        \
     .fits_native8 = (code_count) <= 256,                                                          \
     .fits_index8 = true}

sprq_status sprq_gb_create(const sprq_gb_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_ends[2] = {GB_FRONT_END(SPRQ_SYSTEM_GB, 4),
                                                  GB_FRONT_END(SPRQ_SYSTEM_CGB, 32768)};
    static const sprq_rgba greys[4] = {
        {255, 255, 255, 255}, {170, 170, 170, 255}, {85, 85, 85, 255}, {0, 0, 0, 255}};
    sprq_gb_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_TRY(sprqi_check_range("model", given.model, SPRQ_GB_DMG, SPRQ_GB_DMG_ON_CGB, error));
    bool has_colour = given.model != SPRQ_GB_DMG;
    SPRQI_REQUIRE_MEMORY(given, vram, (size_t)SPRQ_GB_BANK_SIZE << (given.model == SPRQ_GB_CGB),
                         error);
    SPRQI_REQUIRE_MEMORY(given, oam, SPRQ_GB_OAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_GB_REGISTER_COUNT, error);
    SPRQI_REQUIRE_MEMORY(given, background_palettes, has_colour ? SPRQ_GB_PALETTES_SIZE : 0, error);
    SPRQI_REQUIRE_MEMORY(given, object_palettes, has_colour ? SPRQ_GB_PALETTES_SIZE : 0, error);
    SPRQI_REQUIRE_MEMORY(given, shades, given.shades.size > 0 ? sizeof greys : 0, error);
    SPRQI_TRY(sprqi_console_create(&front_ends[has_colour], console, error));

    gb_console *gb = (gb_console *)*console;
    gb->desc = given;
    gb->vram = (const uint8_t *)given.vram.data;
    gb->registers = (const uint8_t *)given.registers.data;
    memcpy(gb->shades, given.shades.size > 0 ? given.shades.data : greys, sizeof greys);
    for (int shade = 0; shade < 4; shade++)
        gb->shades[shade].a = 255;
    gb_init(gb);
    return SPRQ_OK;
}
