/* The Mega Drive's registers and tables, described to the compositor. */
#include "sprq/md.h"

#include "console/front_end.h"

enum md_register {
    MD_MODE_1 = 0,
    MD_MODE_2 = 1,
    MD_PLANE_A = 2,
    MD_WINDOW = 3,
    MD_PLANE_B = 4,
    MD_SPRITES = 5,
    MD_BACKDROP = 7,
    MD_MODE_3 = 11,
    MD_MODE_4 = 12,
    MD_HSCROLL = 13,
    MD_PLANE_SIZE = 16,
    MD_WINDOW_X = 17,
    MD_WINDOW_Y = 18
};

enum {
    MD_BLANK_LEFT = 0x20,    /* mode 1 */
    MD_DISPLAY_ON = 0x40,    /* mode 2 */
    MD_240_LINES = 0x08,     /* mode 2 */
    MD_COLUMN_SCROLL = 0x04, /* mode 3 */
    MD_H40 = 0x01,           /* mode 4 */
    MD_INTERLACE_2 = 0x06,   /* mode 4 */
    MD_LIGHTING = 0x08,      /* mode 4 */
    MD_WINDOW_AFTER = 0x80
};

/* Plane A beats B by bit 6, and loses it before the sprites, which have it too. */
enum { MD_FRONT = 0x40, MD_PRIORITY = 0x80, MD_SAT_ENTRIES = 80 };

typedef struct md_console {
    sprq_console console;
    const uint8_t *vram, *cram, *vsram, *registers, *sprite_cache;
    int cache_stride;
    bool vram_big_endian, cram_big_endian, cram_packed;

    sprqi_tiles tiles;
    sprqi_cell_format formats[2][2]; /* by interlace, then A and B */
    uint16_t line_x[2][SPRQI_MAX_LINES];
    uint16_t column_y[2][SPRQI_SCROLL_COLUMNS];

    /* What the palette and the plan were made from. */
    uint8_t seen_cram[SPRQ_MD_CRAM_SIZE];
    uint8_t seen_sat[8 * MD_SAT_ENTRIES], seen_cache[8 * MD_SAT_ENTRIES];
    int seen_backdrop;

    /* What the picture was described from. */
    uint8_t seen_registers[SPRQ_MD_REGISTER_COUNT];
    bool seen_whole_lines, plane_a_shows;
    sprq_size size;
} md_console;

static bool md_is_interlaced(const md_console *md) {
    return (md->registers[MD_MODE_4] & MD_INTERLACE_2) == MD_INTERLACE_2;
}

static sprq_size md_size(const sprq_console *console) {
    const md_console *md = (const md_console *)console;
    sprq_size size = {md->registers[MD_MODE_4] & MD_H40 ? 320 : 256,
                      (md->registers[MD_MODE_2] & MD_240_LINES ? 240 : 224)
                          << md_is_interlaced(md)};
    return size;
}

/* Levels are B << 8 | G << 4 | R. */
SPRQI_INLINE void md_set_levels(md_console *md, int index, int shown_index, unsigned levels) {
    static const uint8_t brightness[16] = {0,   27,  49,  71,  87,  103, 119, 130,
                                           146, 157, 174, 190, 206, 228, 255, 255};
    sprq_rgba colour = {brightness[levels & 15], brightness[levels >> 4 & 15],
                        brightness[levels >> 8], 255};
    sprqi_palette_set(
        &md->console.compositor.palette, index,
        sprqi_pixel_encode(md->console.format, colour, levels, (unsigned)shown_index));
}

static void md_set_colour(md_console *md, int index, int entry) {
    unsigned word = sprqi_load16(md->cram + 2 * entry, md->cram_big_endian);
    unsigned normal =
        md->cram_packed ? (word & 0700) << 3 | (word & 070) << 2 | (word & 07) << 1 : word & 0xEEE;
    md_set_levels(md, index, entry, normal);
    if (md->console.compositor.palette.entries > 64) {
        md_set_levels(md, index + SPRQI_SHADOW, entry + SPRQI_SHADOW, normal / 2);
        md_set_levels(md, index + SPRQI_HIGHLIGHT, entry + SPRQI_HIGHLIGHT, normal / 2 + 0x777);
    }
}

/* No tile can show entry 0, so the backdrop's colour is kept there. */
static void md_update_palette(md_console *md, bool lighting) {
    sprqi_palette *palette = &md->console.compositor.palette;
    int backdrop = md->registers[MD_BACKDROP] & 63,
        entries = lighting ? 3 * 64 : 64;
    bool stale = md->console.palette_is_stale || entries > palette->entries;
    palette->entries = entries;
    uint64_t changed = sprqi_changed_words(md->seen_cram, md->cram, 64, stale);
    if (backdrop != md->seen_backdrop || (changed >> backdrop & 1))
        md_set_colour(md, 0, backdrop);
    for (changed &= ~(uint64_t)1; changed != 0; changed &= changed - 1)
        md_set_colour(md, sprqi_lowest_bit(changed), sprqi_lowest_bit(changed));
    md->seen_backdrop = backdrop;
    md->console.palette_is_stale = false;
}

/* Follows the links. A loop ends after as many steps as the table has entries. */
SPRQI_INLINE int md_list_sprites(md_console *md, const uint8_t *sat, int entries, bool big_endian) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[SPRQ_SYSTEM_MD];
    sprqi_plan *plan = &md->console.compositor.plan;
    const uint8_t *heads = md->sprite_cache ? md->sprite_cache : sat;
    int stride = md->cache_stride, count = 0, slot = 0;
    bool interlaced = md_is_interlaced(md);
    do {
        sprqi_sat_entry entry =
            sprqi_sat_load_words(heads + slot * stride, sat + slot * 8 + 4, big_endian);
        sprqi_sprite *sprite = sprqi_place_sprite(plan, count, slot, layout, &entry, 0);
        if (interlaced)
            sprqi_sprite_set_lines(
                sprite, sprqi_sat_get(&entry, sprqi_sat_md_interlaced_y) - 2 * layout->y_bias,
                2 * sprite->height, sprite->row_flip);
        sprite->tag = (uint8_t)(MD_FRONT | sprqi_sat_get(&entry, layout->priority) * MD_PRIORITY |
                                sprqi_sat_get(&entry, layout->palette) << 4);
        sprqi_set_columns(sprite, sprqi_sat_get(&entry, layout->tile) << (5 + interlaced) & 0xFFFF,
                          sprite->height * 4);
        plan->claims[count++].masks = sprqi_sat_get(&entry, layout->x) == 0;
        slot = sprqi_sat_get(&entry, layout->link);
    } while (slot != 0 && slot < entries && count < entries);
    return count;
}

static void md_update_plan(md_console *md, sprq_size size) {
    sprqi_plan *plan = &md->console.compositor.plan;
    int entries = size.width / 4;
    const uint8_t *sat =
        md->vram + ((md->registers[MD_SPRITES] & (size.width == 320 ? 0x7E : 0x7F)) << 9);
    bool changed = sprqi_changed(md->seen_sat, sat, (size_t)entries * 8);
    if (md->sprite_cache)
        changed |=
            sprqi_changed(md->seen_cache, md->sprite_cache, (size_t)entries * md->cache_stride);
    if (!changed && !md->console.plan_is_stale && plan->width == size.width &&
        plan->height == size.height)
        return;
    int count = md->vram_big_endian ? md_list_sprites(md, sat, entries, true)
                                    : md_list_sprites(md, sat, entries, false);
    plan->rules.sprites = size.width / 16;
    plan->rules.budget = size.width / 8;
    plan->fields = 1 + md_is_interlaced(md);
    sprqi_console_plan(&md->console, count, size.width, size.height);
}

SPRQI_INLINE void md_scroll_sideways(md_console *md, int which, int first_line, int end_line,
                                     sprqi_plane *plane) {
    static const uint8_t row_masks[4] = {0, 0x07, 0xF8, 0xFF};
    const uint8_t *table = md->vram + ((md->registers[MD_HSCROLL] & 0x3F) << 10) + 2 * which;
    unsigned row_mask = row_masks[md->registers[MD_MODE_3] & 3], wrap = plane->columns * 8 - 1U;
    bool interlaced = md_is_interlaced(md), big_endian = md->vram_big_endian;
    plane->scroll_x = (int)((0U - sprqi_load16(table, big_endian)) & wrap);
    plane->line_x = row_mask ? md->line_x[which] : NULL;
    for (int y = first_line; row_mask && y < end_line; y++)
        md->line_x[which][y] =
            (uint16_t)((0U - sprqi_load16(table + 4 * (y >> interlaced & row_mask), big_endian)) &
                       wrap);
}

SPRQI_INLINE void md_scroll_down(md_console *md, int which, sprqi_plane *plane) {
    bool big_endian = md->cram_big_endian;
    plane->scroll_y = sprqi_load16(md->vsram + 2 * which, big_endian);
    plane->column_y = NULL;
    if (!(md->registers[MD_MODE_3] & MD_COLUMN_SCROLL))
        return;
    uint16_t *columns = md->column_y[which];
    uint16_t last_pair =
        sprqi_load16(md->vsram + 76, big_endian) & sprqi_load16(md->vsram + 78, big_endian);
    columns[0] = md->registers[MD_MODE_4] & MD_H40 ? last_pair : 0;
    unsigned differences = 0;
    for (int column = 0; column < 20; column++) {
        columns[1 + column] = sprqi_load16(md->vsram + 4 * column + 2 * which, big_endian);
        differences |= columns[1 + column] ^ columns[0];
    }
    /* Games often leave this mode on while all the columns agree. */
    plane->column_y = differences & plane->y_mask ? columns : NULL;
}

/* `which` is 0 for plane A and 1 for B. */
SPRQI_INLINE void md_describe_plane(md_console *md, int which) {
    /* By the width code, of which 2 is invalid and repeats one row. A table wraps at 8 KiB. */
    static const uint8_t columns[4] = {32, 64, 32, 128}, pitches[4] = {32, 64, 0, 128};
    static const uint16_t y_masks[4] = {0x3FF, 0x1FF, 0x3FF, 0xFF};
    const uint8_t *registers = md->registers;
    sprqi_plane *plane = &md->console.picture.layers[which].plane;
    int width_code = registers[MD_PLANE_SIZE] & 3;
    unsigned y_mask = ((registers[MD_PLANE_SIZE] & 0x30U) << 4 | 0xFF) & y_masks[width_code];
    bool interlaced = md_is_interlaced(md);
    plane->tiles = &md->tiles;
    plane->format = &md->formats[interlaced][which];
    plane->cells = md->vram + (which ? (registers[MD_PLANE_B] & 7) << 13
                                     : (registers[MD_PLANE_A] & 0x38) << 10);
    plane->columns = columns[width_code];
    plane->row_pitch = pitches[width_code];
    plane->y_mask = y_mask << interlaced | 1;
}

/* Describes plane A and the window, which with `whole_lines` covers the screen's width. */
static void md_describe_front(md_console *md, bool whole_lines) {
    sprqi_layer *layer = &md->console.picture.layers[0];
    int width = md->console.picture.width;
    int edge = SPRQI_MIN((md->registers[MD_WINDOW_X] & 31) * 16, width);
    bool after = md->registers[MD_WINDOW_X] & MD_WINDOW_AFTER;
    int begin = after && !whole_lines ? edge : 0, end = after || whole_lines ? width : edge;
    bool covers_plane = end - begin == width;
    layer->inset_begin = begin;
    layer->inset_end = covers_plane ? begin : end;
    layer->late_after_inset = end > 0 && end < width;
    md->plane_a_shows = !covers_plane;
    md_describe_plane(md, 0);
    if (begin == end)
        return;
    int columns = width == 320 ? 64 : 32;
    const uint8_t *cells =
        md->vram + ((md->registers[MD_WINDOW] & (width == 320 ? 0x3C : 0x3E)) << 10);
    sprqi_plane window = {&md->tiles, &md->formats[md_is_interlaced(md)][0],
                          cells,      NULL,
                          columns,    columns,
                          0x1FF,      begin,
                          0,          NULL,
                          NULL};
    *(covers_plane ? &layer->plane : &layer->inset) = window;
}

static void md_describe_registers(md_console *md) {
    const uint8_t *registers = md->registers;
    sprqi_picture *picture = &md->console.picture;
    bool display_on = registers[MD_MODE_2] & MD_DISPLAY_ON;
    md->size = md_size(&md->console);
    picture->width = md->size.width;
    picture->merge.lighting = display_on && (registers[MD_MODE_4] & MD_LIGHTING);
    picture->sprite_tiles = display_on ? &md->tiles : NULL;
    picture->layers[0].hide_left = picture->layers[1].hide_left = picture->hide_sprites_left =
        registers[MD_MODE_1] & MD_BLANK_LEFT;
    md_describe_front(md, md->seen_whole_lines);
    md_describe_plane(md, 1);
    if (!display_on)
        picture->layers[0].plane.cells = picture->layers[1].plane.cells = NULL;
}

SPRQI_INLINE void md_scroll(md_console *md, int which, int first_line, int end_line) {
    sprqi_plane *plane = &md->console.picture.layers[which].plane;
    md_scroll_sideways(md, which, first_line, end_line, plane);
    md_scroll_down(md, which, plane);
}

static void md_draw(sprq_console *console, const sprqi_target *target, int first_line,
                    int end_line) {
    md_console *md = (md_console *)console;
    const uint8_t *registers = md->registers;
    if (sprqi_changed(md->seen_registers, registers, sizeof md->seen_registers) ||
        console->plan_is_stale)
        md_describe_registers(md);
    md_update_palette(md, console->picture.merge.lighting);
    if (!(registers[MD_MODE_2] & MD_DISPLAY_ON)) {
        sprqi_console_compose(console, target, first_line, end_line);
        return;
    }

    md_update_plan(md, md->size);
    sprqi_console_note_overflow(console, SPRQI_LINE_TOO_MANY, first_line, end_line);
    md_scroll(md, 1, first_line, end_line);
    int edge = (registers[MD_WINDOW_Y] & 31) * 8 << md_is_interlaced(md);
    bool after = registers[MD_WINDOW_Y] & MD_WINDOW_AFTER;
    for (int line = first_line, end; line < end_line; line = end) {
        end = line < edge ? SPRQI_MIN(edge, end_line) : end_line;
        if (md->seen_whole_lines != ((line >= edge) == after)) {
            md->seen_whole_lines = !md->seen_whole_lines;
            md_describe_front(md, md->seen_whole_lines);
        }
        if (md->plane_a_shows)
            md_scroll(md, 0, line, end);
        sprqi_console_compose(console, target, line, end);
    }
}

static void md_describe_formats(md_console *md) {
    sprqi_tiles_init(&md->tiles, SPRQ_TILES_MD);
    md->tiles.banks[0] = md->vram;
    sprqi_map_layout layout = sprqi_map_layouts[SPRQ_MAP_MD];
    if (!md->vram_big_endian) {
        md->tiles.pixel_order ^= 2;
        layout.storage = SPRQI_MAP_LE_WORDS;
    }
    /* Interlaced tiles are twice as tall, so there are half as many. */
    for (int interlaced = 0; interlaced < 2; interlaced++, layout.tile.bits--) {
        for (int which = 0; which < 2; which++) {
            unsigned rank = which ? 0 : (unsigned)MD_FRONT;
            sprqi_cell_format_init(&md->formats[interlaced][which], layout, 4, rank,
                                   rank | MD_PRIORITY);
            md->formats[interlaced][which].height_bits += interlaced;
        }
    }
    sprqi_merge_rules merge = {15, 0xFF ^ MD_FRONT, 63, 0, false};
    md->console.picture.merge = merge;
    md->console.picture.layer_count = 2;
}

sprq_status sprq_md_create(const sprq_md_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_end = {SPRQ_SYSTEM_MD, md_size, md_draw};
    sprq_md_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_MD_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, cram, SPRQ_MD_CRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, vsram, SPRQ_MD_VSRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_MD_REGISTER_COUNT, error);
    bool has_cache = given.sprite_cache.size > 0;
    int stride = has_cache && given.sprite_cache_stride ? given.sprite_cache_stride : 8;
    if (stride != 4 && stride != 8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "sprite_cache_stride is %d, but must be 4 or 8", stride);
    SPRQI_REQUIRE_MEMORY(given, sprite_cache, has_cache ? (size_t)stride * MD_SAT_ENTRIES : 0,
                         error);
    SPRQI_TRY(sprqi_console_create(&front_end, sizeof(md_console), console, error));

    md_console *md = (md_console *)*console;
    md->vram = (const uint8_t *)given.vram.data;
    md->cram = (const uint8_t *)given.cram.data;
    md->vsram = (const uint8_t *)given.vsram.data;
    md->registers = (const uint8_t *)given.registers.data;
    md->sprite_cache = has_cache ? (const uint8_t *)given.sprite_cache.data : NULL;
    md->cache_stride = stride;
    md->vram_big_endian = !given.vram_host_order || sprqi_host_is_big_endian();
    md->cram_big_endian = !given.cram_host_order || sprqi_host_is_big_endian();
    md->cram_packed = given.cram_packed;
    md_describe_formats(md);
    return SPRQ_OK;
}
