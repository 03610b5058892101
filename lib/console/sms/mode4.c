#include "console/sms/mode4.h"

enum mode4_register {
    MODE4_CONTROL_1 = 0,
    MODE4_CONTROL_2 = 1,
    MODE4_NAME_TABLE = 2,
    MODE4_SPRITE_TABLE = 5,
    MODE4_SPRITE_TILES = 6,
    MODE4_BACKDROP = 7,
    MODE4_SCROLL_X = 8,
    MODE4_SCROLL_Y = 9
};

enum {
    MODE4_SHIFT_SPRITES = 0x08, /* control 1 */
    MODE4_BLANK_LEFT = 0x20,
    MODE4_LOCK_TOP = 0x40,
    MODE4_LOCK_RIGHT = 0x80,
    MODE4_ZOOM = 0x01, /* control 2 */
    MODE4_TALL_SPRITES = 0x02,
    MODE4_DISPLAY_ON = 0x40,
    MODE4_UPPER_TILES = 0x04 /* sprite tiles */
};

/* The chip reads the vertical scroll only once a frame. */
enum mode4_latch { MODE4_FRAME_SCROLL_Y };

/* From the back: the background, sprites, and opaque pixels of tiles with priority. */
enum { MODE4_SPRITE_COLOURS = 0x10, MODE4_RANK_SPRITE = 0x20, MODE4_RANK_PRIORITY = 0x40 };

enum { MODE4_END_OF_LIST = 0xD0, MODE4_LOCKED_LINES = 16, MODE4_LOCKED_X = 192 };

void sprqi_mode4_init(sprqi_mode4 *chip, const void *vram, const void *registers) {
    chip->vram = (const uint8_t *)vram;
    chip->registers = (const uint8_t *)registers;
    for (int i = 0; i < 2; i++) {
        sprqi_tile_layer *layer = &chip->layers[i];
        sprqi_layer_set_tiles(layer, sprqi_fetch_planar_4(), 0, vram);
        sprqi_cell_format_init(&layer->format, sprqi_map_layouts[SPRQ_MAP_SMS], 4, 4);
        sprqi_cell_format_set_tags(&layer->format, 0, MODE4_RANK_PRIORITY);
    }
}

static SPRQI_NOINLINE void mode4_plan(sprq_console *console, const sprqi_mode4 *chip, int height) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_SMS].sat;
    const sprqi_line_rules rules = {.sprites = layout->line_sprites};
    sprqi_plan *plan = &console->compositor.plan;
    unsigned settings = chip->seen_settings;
    bool zoomed = settings & MODE4_ZOOM, tall = settings & MODE4_TALL_SPRITES;
    int count = 0;
    for (; count < layout->entries; count++) {
        /* In the taller modes that Y is on the screen, so it does not end the list. */
        if (height == 192 && chip->seen_sat[count] == MODE4_END_OF_LIST)
            break;
        sprqi_sat_entry entry = sprqi_sat_load(layout, chip->seen_sat, count);
        sprqi_place place = sprqi_place_of(layout, &entry, count, 2 * zoomed + tall);
        place.x = (int16_t)(place.x - (settings & MODE4_SHIFT_SPRITES ? 8 : 0));
        place.y = (int16_t)(place.y < height ? place.y : place.y - 256);
        int tile = (sprqi_sat_get(&entry, layout->tile) & ~(int)tall) +
                   (settings & MODE4_UPPER_TILES ? 256 : 0);
        sprqi_sprite *sprite = sprqi_place_sprite(plan, count, place, false, 0);
        sprite->memory = chip->vram + 32 * tile;
        sprqi_sprite_tag_cell(sprite, MODE4_RANK_SPRITE | MODE4_SPRITE_COLOURS);
    }
    plan->rules = rules;
    plan->wraps = true;
    /* One-cell sprites use nothing else of the job. */
    console->compositor.sprite_job.drawer =
        zoomed ? sprqi_sprites_planar_4_doubled() : sprqi_sprites_planar_4();
    sprqi_console_plan(console, count, SPRQI_MODE4_WIDTH, height);
}

SPRQI_INLINE void mode4_update_plan(sprq_console *console, sprqi_mode4 *chip, int height) {
    const uint8_t *registers = chip->registers;
    unsigned settings =
        (registers[MODE4_CONTROL_1] & MODE4_SHIFT_SPRITES) |
        (registers[MODE4_CONTROL_2] & (MODE4_TALL_SPRITES | (chip->is_basic ? 0 : MODE4_ZOOM))) |
        (registers[MODE4_SPRITE_TILES] & MODE4_UPPER_TILES) | (unsigned)height << 8;
    const uint8_t *sat = chip->vram + ((registers[MODE4_SPRITE_TABLE] & 0x7E) << 7);
    bool changed = sprqi_changed(console, chip->seen_sat, sat, sizeof chip->seen_sat);
    if (sprqi_take_stale(console, SPRQI_STALE_PLAN) || changed || settings != chip->seen_settings) {
        chip->seen_settings = settings;
        mode4_plan(console, chip, height);
    }
}

SPRQI_INLINE uint8_t *mode4_draw_columns(sprq_console *console, sprqi_tile_layer *layer,
                                         const uint8_t *names, unsigned x, unsigned y, int width) {
    const uint8_t *entries = names + y / 8 * 64;
    return sprqi_layer_draw(&console->compositor.kernels, layer, entries, entries, y % 8 * 4,
                            x % 256, width);
}

SPRQI_INLINE uint8_t *mode4_draw_background(sprq_console *console, sprqi_mode4 *chip, unsigned y,
                                            int height) {
    const uint8_t *registers = chip->registers;
    unsigned control = registers[MODE4_CONTROL_1], table = registers[MODE4_NAME_TABLE];
    if (console->hidden_layers & SPRQ_HIDE_LAYER_1)
        return sprqi_layer_clear(&chip->layers[0], SPRQI_MODE4_WIDTH);
    /* The taller modes have a map of 32 rows, not 28, which starts 0x700 into a block of 4 KiB. */
    const uint8_t *names =
        chip->vram + (height == 192 ? (table & 14) << 10 : (table & 12) << 10 | 0x700);
    unsigned scroll =
        (control & MODE4_LOCK_TOP) && y < MODE4_LOCKED_LINES ? 0 : registers[MODE4_SCROLL_X];
    unsigned down = y + (console->latches[MODE4_FRAME_SCROLL_Y] & 255U);
    uint8_t *strip = mode4_draw_columns(console, &chip->layers[0], names, 0 - scroll,
                                        height == 192 ? down % 224 : down % 256, SPRQI_MODE4_WIDTH);
    if (control & MODE4_LOCK_RIGHT) { /* the last eight columns then ignore the vertical scroll */
        int edge = MODE4_LOCKED_X + (int)scroll % 8, width = SPRQI_MODE4_WIDTH - edge;
        memcpy(
            strip + edge,
            mode4_draw_columns(console, &chip->layers[1], names, (unsigned)edge - scroll, y, width),
            (size_t)width);
    }
    if (!(control & MODE4_BLANK_LEFT)) /* the chip fetches no tile left of the fine scroll */
        memset(strip, 0, scroll % 8);
    return strip;
}

SPRQI_INLINE void mode4_draw_sprites(sprq_console *console, int y) {
    console->collision |=
        sprqi_sprites_draw(&console->compositor, y, (unsigned)y, !console->collision);
}

/* Lines that the screen does not show still set the flags. */
static void mode4_pass_lines(sprq_console *console, bool display_on, int first_line, int end_line) {
    for (int y = first_line; y < end_line; y++) {
        console->overflow |= (console->compositor.plan.flags[y] & SPRQI_LINE_TOO_MANY) != 0;
        if (!display_on || console->collision ||
            sprqi_set_is_empty(console->compositor.plan.drawn[y]))
            continue;
        mode4_draw_sprites(console, y);
        memset(sprqi_sprite_strip(&console->compositor), 0, SPRQI_MODE4_WIDTH);
    }
}

void sprqi_mode4_draw(sprq_console *console, sprqi_mode4 *chip, sprqi_target *target,
                      int first_line, int end_line) {
    static const sprqi_merge_rules merge = {.value_mask = SPRQI_IN_EACH_BYTE(15),
                                            .index_mask = SPRQI_IN_EACH_BYTE(31),
                                            .clear_mask = SPRQI_IN_EACH_BYTE(31)};
    sprqi_compositor *compositor = &console->compositor;
    const uint8_t *registers = chip->registers;
    int height = sprqi_mode4_height(chip), left = 0, top = 0;
    if (chip->cropped.width > 0) {
        left = (SPRQI_MODE4_WIDTH - chip->cropped.width) / 2;
        top = (height - chip->cropped.height) / 2;
    }
    bool display_on = registers[MODE4_CONTROL_2] & MODE4_DISPLAY_ON;
    unsigned backdrop = MODE4_SPRITE_COLOURS + (registers[MODE4_BACKDROP] & 15U);
    mode4_update_plan(console, chip, height);
    if (console->stale & SPRQI_STALE_FILTER)
        sprqi_console_ask_filter(console, left, top);
    if (first_line == 0 && target->x_begin == 0) {
        console->latches[MODE4_FRAME_SCROLL_Y] = registers[MODE4_SCROLL_Y];
        mode4_pass_lines(console, display_on, 0, top);
    }
    for (int y = top + first_line; y < top + end_line; y++) {
        console->overflow |= (compositor->plan.flags[y] & SPRQI_LINE_TOO_MANY) != 0;
        if (!display_on) {
            sprqi_show_index(compositor, target, backdrop);
            continue;
        }
        uint8_t *background = mode4_draw_background(console, chip, (unsigned)y, height);
        mode4_draw_sprites(console, y);
        if (registers[MODE4_CONTROL_1] & MODE4_BLANK_LEFT)
            memset(background, (int)backdrop, 8), memset(sprqi_sprite_strip(compositor), 0, 8);
        sprqi_show_strips(compositor, target, &merge, background, NULL, left, SPRQI_MODE4_WIDTH);
    }
    if (end_line == chip->cropped.height && target->x_end == chip->cropped.width)
        mode4_pass_lines(console, display_on, top + end_line, height);
}
