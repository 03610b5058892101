/* The Game Boy's registers and tables, described to the compositor. */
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

    sprqi_tiles tiles[2];         /* signed and unsigned numbering */
    sprqi_cell_format formats[2]; /* by GB_BACKGROUND_ON */

    /* What the palette and the plan were made from. */
    uint8_t seen_shades[3], seen_colours[2][SPRQ_GB_PALETTES_SIZE], seen_oam[SPRQ_GB_OAM_SIZE];
    bool seen_tall;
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
        unsigned r = colour.r, g = colour.g, b = colour.b;
        colour.r = (uint8_t)((13 * r + 2 * g + b) / 16);
        colour.g = (uint8_t)((12 * g + 4 * b) / 16);
        colour.b = (uint8_t)((3 * r + 2 * g + 11 * b) / 16);
    }
    sprqi_palette_set(
        &gb->console.compositor.palette, index,
        sprqi_pixel_encode(gb->console.format, colour, code & 0x7FFF, (unsigned)index));
}

static const uint8_t *gb_colour_ram(const gb_console *gb, bool objects) {
    return (const uint8_t *)(objects ? gb->desc.object_palettes : gb->desc.background_palettes)
        .data;
}

static void gb_update_shades(gb_console *gb, bool stale) {
    bool coloured = gb->desc.model == SPRQ_GB_DMG_ON_CGB;
    for (int objects = 0; coloured && objects < 2; objects++)
        stale |= sprqi_changed(gb->seen_colours[objects], gb_colour_ram(gb, objects), 16);
    const uint8_t *shades = gb->registers + SPRQ_GB_BGP;
    if (!stale && memcmp(gb->seen_shades, shades, sizeof gb->seen_shades) == 0)
        return;
    for (int palette = 0; palette < 3; palette++) {
        if (!sprqi_changed(gb->seen_shades + palette, shades + palette, 1) && !stale)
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
        uint64_t changed = sprqi_changed_words(gb->seen_colours[objects], ram, 32, stale);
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
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[system];
    sprqi_plan *plan = &gb->console.compositor.plan;
    uint8_t ranks[GB_OBJECTS];
    if (by_x)
        gb_rank_by_x(gb->seen_oam, ranks);
    for (int slot = 0; slot < GB_OBJECTS; slot++) {
        int index = by_x ? ranks[slot] : slot;
        sprqi_sat_entry entry = sprqi_sat_load(layout, gb->seen_oam, slot);
        sprqi_sprite *sprite = sprqi_place_sprite(plan, index, slot, layout, &entry, gb->seen_tall);
        int tile = sprqi_sat_get(&entry, layout->bank) << 8 | sprqi_sat_get(&entry, layout->tile);
        int rank = sprqi_sat_get(&entry, layout->priority) ? 1 : 3;
        sprite->columns[0] = (uint16_t)((tile & ~(int)gb->seen_tall) * 16);
        sprite->tag =
            (uint8_t)(rank * gb->object_bit | sprqi_sat_get(&entry, layout->palette) << 2);
        plan->claims[index].turn = (uint8_t)slot;
    }
}

static void gb_update_plan(gb_console *gb) {
    bool tall = gb->registers[SPRQ_GB_LCDC] & GB_TALL_OBJECTS;
    if (!sprqi_changed(gb->seen_oam, gb->desc.oam.data, sizeof gb->seen_oam) &&
        !gb->console.plan_is_stale && tall == gb->seen_tall)
        return;
    gb->seen_tall = tall;
    if (gb->desc.model == SPRQ_GB_CGB)
        gb_list_objects(gb, SPRQ_SYSTEM_CGB, gb->desc.order_by_x);
    else
        gb_list_objects(gb, SPRQ_SYSTEM_GB, true);
    sprqi_console_plan(&gb->console, GB_OBJECTS, GB_WIDTH, GB_HEIGHT);
}

static void gb_describe_map(const gb_console *gb, unsigned map_bit, int scroll_x, int scroll_y,
                            sprqi_plane *plane) {
    unsigned lcdc = gb->registers[SPRQ_GB_LCDC];
    const uint8_t *cells = gb->vram + (lcdc & map_bit ? 0x1C00 : 0x1800);
    bool in_colour = gb->desc.model == SPRQ_GB_CGB;
    plane->tiles = &gb->tiles[(lcdc & GB_UNSIGNED_TILES) != 0];
    plane->format = &gb->formats[lcdc & GB_BACKGROUND_ON];
    plane->cells = in_colour || (lcdc & GB_BACKGROUND_ON) ? cells : NULL;
    plane->more_cells = cells + (in_colour ? SPRQ_GB_BANK_SIZE : 0);
    plane->columns = plane->row_pitch = 32;
    plane->y_mask = 0xFF;
    plane->scroll_x = scroll_x;
    plane->scroll_y = scroll_y;
}

/* Draws lines up to the one that arms the window, or all that are left, and returns the next. */
static int gb_draw_run(gb_console *gb, const sprqi_target *target, int line, int end_line) {
    const uint8_t *registers = gb->registers;
    uint16_t *latches = gb->console.latches;
    bool window_on = registers[SPRQ_GB_LCDC] & GB_WINDOW_ON;
    if (window_on && line == registers[SPRQ_GB_WY])
        latches[GB_WINDOW_ARMED] = true;
    if (window_on && !latches[GB_WINDOW_ARMED] && line < registers[SPRQ_GB_WY])
        end_line = SPRQI_MIN(end_line, (int)registers[SPRQ_GB_WY]);

    sprqi_layer *layer = &gb->console.picture.layers[0];
    int window_x = registers[SPRQ_GB_WX] - 7, begin = SPRQI_MAX(window_x, 0);
    bool active = window_on && latches[GB_WINDOW_ARMED] && window_x < GB_WIDTH;
    layer->inset_begin = active && begin > 0 ? begin : (int)GB_WIDTH;
    gb_describe_map(gb, GB_BACKGROUND_MAP, registers[SPRQ_GB_SCX], registers[SPRQ_GB_SCY],
                    &layer->plane);
    if (active)
        gb_describe_map(gb, GB_WINDOW_MAP, begin - window_x, latches[GB_WINDOW_ROW] - line,
                        begin > 0 ? &layer->inset : &layer->plane);
    sprqi_console_compose(&gb->console, target, line, end_line);
    if (active && target->x_end == GB_WIDTH)
        latches[GB_WINDOW_ROW] = (uint16_t)(latches[GB_WINDOW_ROW] + end_line - line);
    return end_line;
}

static void gb_draw_blank(gb_console *gb, const sprqi_target *target, int first_line,
                          int end_line) {
    gb_set_colour(gb, 0, gb->desc.model == SPRQ_GB_DMG ? 0 : 0x7FFF);
    gb->console.palette_is_stale = true;
    gb->console.picture.layers[0].plane.cells = NULL;
    gb->console.picture.sprite_tiles = NULL;
    sprqi_console_compose(&gb->console, target, first_line, end_line);
}

static void gb_draw(sprq_console *console, const sprqi_target *target, int first_line,
                    int end_line) {
    gb_console *gb = (gb_console *)console;
    unsigned lcdc = gb->registers[SPRQ_GB_LCDC];
    if (first_line == 0 && target->x_begin == 0)
        console->latches[GB_WINDOW_ARMED] = console->latches[GB_WINDOW_ROW] = 0;
    if (!(lcdc & GB_LCD_ON)) {
        gb_draw_blank(gb, target, first_line, end_line);
        return;
    }
    if (gb->desc.model == SPRQ_GB_CGB)
        gb_update_colours(gb, console->palette_is_stale);
    else
        gb_update_shades(gb, console->palette_is_stale);
    console->palette_is_stale = false;
    console->picture.sprite_tiles = lcdc & GB_OBJECTS_ON ? &gb->tiles[1] : NULL;
    if (lcdc & GB_OBJECTS_ON) {
        gb_update_plan(gb);
        sprqi_console_note_overflow(console, SPRQI_LINE_TOO_MANY, first_line, end_line);
    }
    for (int line = first_line; line < end_line;)
        line = gb_draw_run(gb, target, line, end_line);
}

static void gb_describe_formats(gb_console *gb) {
    static const uint8_t pages[2][4] = {{4, 5, 2, 3}, {0, 1, 2, 3}};
    bool in_colour = gb->desc.model == SPRQ_GB_CGB;
    unsigned object_bit = in_colour ? GB_COLOUR_OBJECT : GB_SHADED_OBJECT;
    for (unsigned i = 0; i < 2; i++) {
        sprqi_tiles_init(&gb->tiles[i], SPRQ_TILES_GB);
        for (int bank = 0; bank < (in_colour ? 8 : 4); bank++)
            gb->tiles[i].banks[bank] =
                gb->vram + bank / 4 * SPRQ_GB_BANK_SIZE + pages[i][bank % 4] * SPRQI_BANK_SIZE;
        sprqi_cell_format_init(&gb->formats[i],
                               sprqi_map_layouts[in_colour ? SPRQ_MAP_CGB : SPRQ_MAP_BYTE], 2,
                               i * 2 * object_bit, i * 4 * object_bit);
    }
    sprqi_picture *picture = &gb->console.picture;
    sprqi_merge_rules merge = {3, 0xFF, (uint8_t)(2 * object_bit - 1), (uint8_t)(object_bit - 1),
                               false};
    picture->width = picture->layers[0].inset_end = GB_WIDTH;
    picture->layer_count = 1;
    picture->merge = merge;
    gb->object_bit = (int)object_bit;
    gb->console.compositor.palette.entries = 2 * gb->object_bit;
    gb->console.compositor.plan.rules.sprites = sprqi_sat_layouts[SPRQ_SYSTEM_GB].line_sprites;
}

sprq_status sprq_gb_create(const sprq_gb_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_ends[2] = {{SPRQ_SYSTEM_GB, gb_size, gb_draw},
                                                  {SPRQ_SYSTEM_CGB, gb_size, gb_draw}};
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
    SPRQI_TRY(sprqi_console_create(&front_ends[has_colour], sizeof(gb_console), console, error));

    gb_console *gb = (gb_console *)*console;
    gb->desc = given;
    gb->vram = (const uint8_t *)given.vram.data;
    gb->registers = (const uint8_t *)given.registers.data;
    memcpy(gb->shades, given.shades.size > 0 ? given.shades.data : greys, sizeof greys);
    for (int shade = 0; shade < 4; shade++)
        gb->shades[shade].a = 255;
    gb_describe_formats(gb);
    return SPRQ_OK;
}
