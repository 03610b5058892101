/* The NES picture unit's colours, sprites and lines. */
#include "console/nes/state.h"

static sprq_size nes_size(const sprq_console *console) {
    sprq_size size = {NES_WIDTH, NES_HEIGHT};
    (void)console;
    return size;
}

static SPRQI_NOINLINE void nes_convert_palette(nes_console *nes, unsigned tint, unsigned backdrop) {
    sprq_console *console = &nes->console;
    unsigned colour_mask = tint & NES_GREYSCALE ? 0x30 : 0x3F, emphasis = (tint & NES_EMPHASIS)
                                                                          << 1;
    for (unsigned index = 0; index < SPRQ_NES_PALETTE_SIZE; index++) {
        unsigned entry = index ? index : backdrop, code = nes->palette[entry] & colour_mask;
        code |= console->format == SPRQ_PIXEL_NATIVE8 ? 0 : emphasis;
        sprqi_palette_set(&console->compositor.palette, (int)index,
                          sprqi_console_pixel(console, nes->colours[code], code, entry));
    }
    nes->seen_tint = tint;
    nes->seen_backdrop = backdrop;
}

/* While it is not rendering, the picture unit shows the palette entry that v points at. */
SPRQI_INLINE void nes_update_palette(nes_console *nes) {
    const uint16_t *latches = nes->console.latches;
    unsigned tint = latches[NES_MASK] & (NES_GREYSCALE | NES_EMPHASIS), backdrop = 0;
    /* Entries $10, $14, $18 and $1C are mirrors of those 16 below. */
    if (!nes_is_rendering(latches) && (latches[NES_V] & 0x3F00) == 0x3F00)
        backdrop = latches[NES_V] & (latches[NES_V] & 3 ? 31 : 15);
    bool changed =
        sprqi_changed(&nes->console, nes->seen_palette, nes->palette, sizeof nes->seen_palette);
    if (sprqi_take_stale(&nes->console, SPRQI_STALE_PALETTE) || changed || tint != nes->seen_tint ||
        backdrop != nes->seen_backdrop)
        nes_convert_palette(nes, tint, backdrop);
}

static SPRQI_NOINLINE void nes_find_sprite_tiles(nes_console *nes) {
    for (size_t slot = 0; slot < SPRQI_COUNT(nes->sprite_tiles); slot++)
        nes->console.compositor.plan.sprites[slot].memory =
            nes_tile_at(&nes->mapping, 8, nes->sprite_tiles[slot], 0);
    nes->sprite_pages_changed = false;
}

static SPRQI_NOINLINE void nes_plan(nes_console *nes, unsigned control) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_NES].sat;
    bool tall = control & NES_TALL_SPRITES;
    for (int slot = 0; slot < layout->entries; slot++) {
        sprqi_sat_entry entry = sprqi_sat_load(layout, nes->latched_oam, slot);
        sprqi_place place = sprqi_place_of(layout, &entry, slot, tall);
        sprqi_sprite *sprite = sprqi_place_sprite(
            &nes->console.compositor.plan, slot, place, sprqi_sat_get(&entry, layout->flip_x),
            sprqi_sat_get(&entry, layout->flip_y) ? place.height - 1U : 0);
        int tile = sprqi_sat_get(&entry, layout->tile);
        /* A tall sprite takes its pattern table from the lowest bit of its tile number. */
        nes->sprite_tiles[slot] = (uint16_t)(tall ? (tile & 1) << 8 | (tile & 0xFE)
                                                  : (control & NES_SPRITE_TABLE ? 256 : 0) + tile);

        sprite->gap = tall ? 16 : 0;
        sprqi_sprite_tag_cell(
            sprite, (unsigned)(NES_TAG_SPRITE | sprqi_sat_get(&entry, layout->palette) << 2 |
                               !sprqi_sat_get(&entry, layout->priority) * NES_TAG_FRONT));
    }
    nes->seen_control = control;
    nes->sprite_pages_changed = true;
    /* The last line still looks for the sprites of one below the picture. */
    sprqi_console_plan(&nes->console, layout->entries, NES_WIDTH, NES_HEIGHT + 1);
}

SPRQI_INLINE void nes_update_plan(nes_console *nes) {
    unsigned control = nes->console.latches[NES_CONTROL] & (NES_SPRITE_TABLE | NES_TALL_SPRITES);
    if (nes_has_fetched(nes))
        control = (control & NES_SPRITE_TABLE) | nes->fetches.sprite_size;
    if (sprqi_take_stale(&nes->console, SPRQI_STALE_PLAN) || control != nes->seen_control)
        nes_plan(nes, control);
    if (nes->sprite_pages_changed)
        nes_find_sprite_tiles(nes);
}

void sprqi_nes_update_plan(nes_console *nes) {
    nes_update_plan(nes);
}

/* The dot at which the search for the next line's sprites sets the overflow flag, or 0. It takes
 * two dots to look at a sprite and six to copy it. After eight it steps through OAM diagonally,
 * taking any byte for a Y. */
static int nes_overflow_dot(const nes_console *nes, int line) {
    unsigned height = nes->seen_control & NES_TALL_SPRITES ? 16 : 8;
    for (int slot = 0, found = 0, byte = 0; slot < 64; slot++) {
        bool in_range = (unsigned)(line - nes->oam[4 * slot + byte]) < height;
        if (found == 8 && in_range)
            return NES_SEARCH_DOT + 2 * (slot + 1) + 6 * found;
        byte = found == 8 ? (byte + 1) & 3 : 0;
        found += in_range;
    }
    return 0;
}

/* Lines drawn ahead are of no use once a sprite has moved the background's latch. */
SPRQI_INLINE unsigned nes_watch_sprites(nes_console *nes, int y, unsigned saw_fd) {
    saw_fd = sprqi_nes_watch_sprites(nes, y, saw_fd);
    if ((saw_fd ^ nes->row.saw_fd) >> nes_background_table(nes->console.latches[NES_CONTROL]) & 1)
        nes->ahead.count = 0;
    return saw_fd;
}

/* Finds the first pixel at which sprite 0 and the background are both opaque. */
static SPRQI_NOINLINE void nes_look_for_hit(nes_console *nes, const sprqi_target *target, int y,
                                            const uint8_t *background) {
    static const sprqi_set alone = {{1, 0}};
    sprq_console *console = &nes->console;
    uint8_t *strip = sprqi_sprite_strip(&console->compositor);
    int left = console->compositor.plan.places[0].x;
    int x = SPRQI_MAX(SPRQI_MAX(left, console->latches[NES_MASK] & NES_SPRITES_LEFT ? 0 : 8),
                      target->x_begin);
    /* The last column never reports a hit. */
    int end = SPRQI_MIN(SPRQI_MIN(left + 8, NES_WIDTH - 1), target->x_end);
    sprqi_sprites_draw_set(&console->compositor, alone, y, (unsigned)y, false, false, strip);
    while (x < end && !(strip[x] && (background[x] & 3)))
        x++;
    if (x < end)
        console->hit_x = x, console->hit_line = y;
    memset(strip + left, 0, 8);
}

/* Draws the line that `v` points at, and returns NES_SAW_FD as its fetches leave it. */
SPRQI_INLINE unsigned nes_draw_pixels(nes_console *nes, sprqi_target *target, int y, unsigned v,
                                      unsigned control, int lines) {
    static const sprqi_merge_rules merge = {.value_mask = SPRQI_IN_EACH_BYTE(3),
                                            .index_mask = SPRQI_IN_EACH_BYTE(31)};
    sprq_console *console = &nes->console;
    sprqi_compositor *compositor = &console->compositor;
    unsigned mask = console->latches[NES_MASK], saw_fd = console->latches[NES_SAW_FD] & 3U;
    if (nes->mapping.watches_fetches)
        saw_fd = nes_watch_sprites(nes, y, saw_fd);
    uint8_t *background;
    if (nes->ahead.count > 0) {
        background = sprqi_layer_next(&nes->ahead);
    } else if (nes_has_fetched(nes)) {
        saw_fd = sprqi_nes_use_fetched_sprites(nes, y);
        background = sprqi_nes_draw_fetched_background(nes, &saw_fd);
    } else {
        background = sprqi_nes_draw_background(nes, v, control, lines, &saw_fd);
    }
    if (!(mask & NES_BACKGROUND_ON))
        memset(background, 0, NES_WIDTH);
    else if (!(mask & NES_BACKGROUND_LEFT))
        memset(background, 0, 8);
    if (mask & NES_SPRITES_ON) {
        sprqi_console_filter(console);
        if (console->hit_line < 0 && sprqi_set_has(compositor->plan.drawn[y], 0))
            nes_look_for_hit(nes, target, y, background);
        sprqi_sprites_draw_run(compositor, y, nes->mapping.watches_fetches ? 1 : lines);
        if (!(mask & NES_SPRITES_LEFT))
            memset(sprqi_sprite_strip(compositor), 0, 8);
    }
    if (console->hidden_layers & SPRQ_HIDE_LAYER_1)
        memset(background, 0, NES_WIDTH);
    sprqi_show_strips(compositor, target, &merge, background, NULL, 0, NES_WIDTH);
    return saw_fd;
}

/* The last line fetches for one below the picture. */
static SPRQI_NOINLINE void nes_fetch_line_below(nes_console *nes) {
    uint16_t *latches = nes->console.latches;
    nes_copy_scroll(nes, NES_HEIGHT);
    latches[NES_LATCHED] = NES_HEIGHT + 1;
    if (nes->mapping.watches_fetches) {
        latches[NES_SAW_FD] =
            (uint16_t)sprqi_nes_watch_sprites(nes, NES_HEIGHT, latches[NES_SAW_FD]);
        sprqi_nes_watch_unseen_cells(nes, 2);
    }
    latches[NES_V] = nes_move_right(latches[NES_V], 2);
}

SPRQI_INLINE void nes_draw_line(nes_console *nes, sprqi_target *target, int y, int lines) {
    sprq_console *console = &nes->console;
    uint16_t *latches = console->latches;
    nes_update_plan(nes);
    if (!console->overflow && (console->compositor.plan.flags[y + 1] & SPRQI_LINE_FULL)) {
        int dot = nes_overflow_dot(nes, y);
        console->overflow = dot > target->x_begin && dot <= target->x_end;
    }
    if (target->x_begin == 0 && latches[NES_LATCHED] != y + 1)
        nes_copy_scroll(nes, y);
    latches[NES_LATCHED] = 0;
    unsigned v = latches[NES_V];
    bool scroll_changes = (v ^ latches[NES_T]) & (NES_COARSE_X | NES_RIGHT_TABLE);
    unsigned saw_fd =
        nes_draw_pixels(nes, target, y, v, latches[NES_CONTROL], scroll_changes ? 1 : lines);
    if (target->x_end < NES_WIDTH)
        return;
    nes->fetches.any = false;
    latches[NES_V] = nes_move_down(v, 1);
    latches[NES_SAW_FD] = (uint16_t)saw_fd;
    if (y == NES_HEIGHT - 1)
        nes_fetch_line_below(nes);
}

static void nes_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    nes_console *nes = (nes_console *)console;
    nes_update_palette(nes);
    bool differs = sprqi_differs(console, nes->latched_oam, nes->oam, sizeof nes->latched_oam);
    int latch_line = sprqi_console_latch_line(console, target, first_line, NES_WIDTH, differs);
    for (int y = first_line;; y++) {
        if (y == latch_line) {
            memcpy(nes->latched_oam, nes->oam, sizeof nes->latched_oam);
            sprqi_console_latched(console);
        }
        if (y == end_line)
            return;
        if (nes_is_rendering(console->latches)) {
            nes_draw_line(nes, target, y,
                          y < latch_line || nes_has_fetched(nes) ? 1 : end_line - y);
        } else {
            console->latches[NES_LATCHED] = 0;
            nes->fetches.any &= target->x_end < NES_WIDTH;
            sprqi_show_index(&console->compositor, target, 0);
        }
    }
}

static void nes_init(nes_console *nes, const sprq_nes_desc *desc) {
    static const uint8_t blank_tile[16] = {0};
    sprqi_compositor *compositor = &nes->console.compositor;
    nes->palette = (const uint8_t *)desc->palette.data;
    nes->oam = (const uint8_t *)desc->oam.data;
    nes->nametable_pages = desc->nametables;
    nes->console.latched_table = sprqi_buffer(nes->latched_oam, sizeof nes->latched_oam);
    for (unsigned code = 0; code < SPRQI_NES_CODES; code++)
        nes->colours[code] = sprqi_nes_colour(desc->nes_master, code);
    for (size_t cell = 0; cell < SPRQI_COUNT(nes->row.tiles); cell++)
        nes->row.tiles[cell] = blank_tile;
    sprqi_layer_set_tiles(&nes->layer, sprqi_fetch_planar_2_apart(), 0, NULL);
    nes->layer.tiles.banked = nes->row.tiles;

    sprqi_sprite_job_init(&compositor->sprite_job, sprqi_sprites_planar_2_apart(), 0, 0);
    compositor->palette.entries = SPRQ_NES_PALETTE_SIZE;
    compositor->plan.rules.sprites = sprqi_systems[SPRQ_SYSTEM_NES].sat.line_sprites;
}

sprq_status sprq_nes_create(const sprq_nes_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_NES,
                                              .struct_size = sizeof(nes_console),
                                              .choose_kernels = sprqi_choose_one_layer_kernels,
                                              .size = nes_size,
                                              .draw = nes_draw,
                                              .codes = SPRQI_NES_CODES,
                                              .fits_native8 = true,
                                              .fits_index8 = true,
                                              .overflow_bit = 0x20,
                                              .hit_bit = 0x40,
                                              .further_latches = 1};
    sprq_nes_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, chr, SPRQ_NES_CHR_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, palette, SPRQ_NES_PALETTE_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, oam, SPRQ_NES_OAM_SIZE, error);
    SPRQI_TRY(sprqi_nes_palette_check(given.nes_master, error));
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));
    nes_init((nes_console *)*console, &given);
    sprq_nes_map_chr(*console, 0, given.chr, NULL);
    sprq_status status = sprq_nes_set_mirroring(*console, given.mirroring, error);
    if (status != SPRQ_OK) {
        sprq_console_destroy(*console);
        *console = NULL;
    }
    return status;
}
