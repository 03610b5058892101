/* The NES picture unit's tables, described to the compositor. */
#include "base/names.h"
#include "console/nes_state.h"

/* From the back: backdrop, sprites that are behind, background, other sprites. */
enum { NES_TAG_SPRITE = 0x10, NES_TAG_FRONT = 0x20 };

static sprq_size nes_size(const sprq_console *console) {
    sprq_size size = {NES_WIDTH, NES_HEIGHT};
    (void)console;
    return size;
}

static void nes_update_palette(nes_console *nes) {
    const uint16_t *latches = nes->console.latches;
    unsigned tint = latches[NES_MASK] & (NES_GREYSCALE | NES_EMPHASIS), backdrop = 0;
    if (!nes_is_rendering(latches) && (latches[NES_V] & 0x3F00) == 0x3F00)
        backdrop = latches[NES_V] & (latches[NES_V] & 3 ? 31 : 15);
    if (!sprqi_changed(nes->seen_palette, nes->palette, sizeof nes->seen_palette) &&
        !nes->console.palette_is_stale && tint == nes->seen_tint && backdrop == nes->seen_backdrop)
        return;
    unsigned colour_mask = tint & NES_GREYSCALE ? 0x30 : 0x3F;
    unsigned emphasis = (tint & NES_EMPHASIS) << 1;
    for (unsigned index = 0; index < SPRQ_NES_PALETTE_SIZE; index++) {
        unsigned entry = index ? index : backdrop,
                 code = (nes->palette[entry] & colour_mask) | emphasis;
        unsigned shown = nes->console.format == SPRQ_PIXEL_NATIVE8 ? code & 0x3F : code;
        sprqi_palette_set(
            &nes->console.compositor.palette, (int)index,
            sprqi_pixel_encode(nes->console.format, nes->colours[code], shown, entry));
    }
    nes->seen_tint = tint;
    nes->seen_backdrop = backdrop;
    nes->console.palette_is_stale = false;
}

static void nes_update_plan(nes_console *nes) {
    const sprqi_sat_layout *layout = &sprqi_sat_layouts[SPRQ_SYSTEM_NES];
    unsigned control = nes->console.latches[NES_CONTROL] & (NES_SPRITE_TABLE | NES_TALL_SPRITES);
    if (!sprqi_changed(nes->seen_oam, nes->oam, sizeof nes->seen_oam) &&
        !nes->console.plan_is_stale && control == nes->seen_control)
        return;
    bool tall = control & NES_TALL_SPRITES;
    for (int slot = 0; slot < layout->entries; slot++) {
        sprqi_sat_entry entry = sprqi_sat_load(layout, nes->seen_oam, slot);
        sprqi_sprite *sprite =
            sprqi_place_sprite(&nes->console.compositor.plan, slot, slot, layout, &entry, tall);
        int tile = sprqi_sat_get(&entry, layout->tile);
        tile =
            tall ? (tile & 1) << 8 | (tile & 0xFE) : (control & NES_SPRITE_TABLE ? 256 : 0) + tile;
        sprite->columns[0] = (uint16_t)(tile * 16);
        sprite->tag = (uint8_t)(NES_TAG_SPRITE | sprqi_sat_get(&entry, layout->palette) << 2 |
                                !sprqi_sat_get(&entry, layout->priority) * NES_TAG_FRONT);
    }
    nes->seen_control = control;
    /* The last line still looks for the sprites of one below the picture. */
    sprqi_console_plan(&nes->console, layout->entries, NES_WIDTH, NES_HEIGHT + 1);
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

static void nes_note_overflow(nes_console *nes, const sprqi_target *target, int first_line,
                              int end_line) {
    const sprqi_plan *plan = &nes->console.compositor.plan;
    for (int y = first_line; plan->all_flags && y < end_line && !nes->console.overflow; y++)
        if (plan->flags[y + 1] & SPRQI_LINE_FULL) {
            int dot = nes_overflow_dot(nes, y);
            nes->console.overflow = dot > target->x_begin && dot <= target->x_end;
        }
}

SPRQI_INLINE void nes_compose(nes_console *nes, const sprqi_target *target, unsigned v,
                              unsigned control, int line, int count) {
    const uint16_t *latches = nes->console.latches;
    sprqi_plane *plane = &nes->console.picture.layers[0].plane;
    const uint8_t *const *tables = &nes->nametables[v & NES_LOWER_TABLE ? 2 : 0];
    memcpy(nes->background_tiles.banks, nes->tiles.banks + (control & NES_BACKGROUND_TABLE ? 4 : 0),
           4 * sizeof(const uint8_t *));
    plane->cells = latches[NES_MASK] & NES_BACKGROUND_ON ? tables[0] : NULL;
    plane->more_cells = tables[1];
    plane->scroll_x = 8 * nes_column(v) + (latches[NES_FINE_X] & 7);
    plane->scroll_y = nes_row(v) - line;
    sprqi_console_compose(&nes->console, target, line, line + count);
}

/* Draws lines from v for as long as they stay in one nametable, and returns the next line. */
static int nes_draw_run(nes_console *nes, const sprqi_target *target, int line, int end_line) {
    uint16_t *latches = nes->console.latches;
    if (target->x_begin == 0 && latches[NES_LATCHED] != line + 1)
        nes_copy_scroll(latches, line);
    latches[NES_LATCHED] = 0;
    unsigned v = latches[NES_V];
    bool scroll_changes = (v ^ latches[NES_T]) & (NES_COARSE_X | NES_RIGHT_TABLE);
    int count = scroll_changes ? 1 : SPRQI_MIN(end_line - line, nes_lines_to_wrap(v));
    if (latches[NES_FETCHING] && nes->fetched_end > target->x_begin) {
        sprqi_target before = *target, after = *target;
        before.x_end = after.x_begin = SPRQI_MIN(nes->fetched_end, target->x_end);
        count = 1;
        nes_compose(nes, &before, nes->fetched_v, nes->fetched_control, line, count);
        if (after.x_begin < after.x_end)
            nes_compose(nes, &after, v, latches[NES_CONTROL], line, count);
    } else {
        nes_compose(nes, target, v, latches[NES_CONTROL], line, count);
    }
    if (target->x_end < NES_WIDTH)
        return end_line;
    nes->fetched_end = 0;
    latches[NES_V] = nes_move_down(v, count);
    return line + count;
}

static void nes_draw(sprq_console *console, const sprqi_target *target, int first_line,
                     int end_line) {
    nes_console *nes = (nes_console *)console;
    sprqi_picture *picture = &console->picture;
    unsigned mask = console->latches[NES_MASK];
    nes_update_palette(nes);
    picture->sprite_tiles = mask & NES_SPRITES_ON ? &nes->tiles : NULL;
    if (!nes_is_rendering(console->latches)) {
        picture->layers[0].plane.cells = NULL;
        console->latches[NES_LATCHED] = 0;
        nes->fetched_end = 0;
        sprqi_console_compose(console, target, first_line, end_line);
        return;
    }
    nes_update_plan(nes);
    nes_note_overflow(nes, target, first_line, end_line);
    picture->layers[0].hide_left = !(mask & NES_BACKGROUND_LEFT);
    picture->hide_sprites_left = !(mask & NES_SPRITES_LEFT);
    for (int line = first_line; line < end_line;)
        line = nes_draw_run(nes, target, line, end_line);
}

static const sprqi_front_end nes_front_end = {SPRQ_SYSTEM_NES, nes_size, nes_draw};

sprq_status sprq_nes_map_chr(sprq_console *console, int first, sprq_bytes chr, sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("the first page", first, 0, 7, error));
    SPRQI_TRY(sprqi_check_size("chr", chr.data, chr.size, SPRQ_NES_PAGE_SIZE, error));
    size_t count = SPRQI_MIN(chr.size / SPRQ_NES_PAGE_SIZE, (size_t)(8 - first));
    for (size_t page = 0; page < count; page++)
        ((nes_console *)console)->tiles.banks[first + page] =
            (const uint8_t *)chr.data + page * SPRQ_NES_PAGE_SIZE;
    return SPRQ_OK;
}

sprq_status sprq_nes_map_nametable(sprq_console *console, int nametable, sprq_bytes page,
                                   sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("nametable", nametable, 0, 3, error));
    SPRQI_TRY(sprqi_check_size("page", page.data, page.size, SPRQ_NES_PAGE_SIZE, error));
    ((nes_console *)console)->nametables[nametable] = (const uint8_t *)page.data;
    return SPRQ_OK;
}

static const struct {
    const char *name;
    uint8_t pages[4];
} nes_mirrorings[] = {{"horizontal", {0, 0, 1, 1}},
                      {"vertical", {0, 1, 0, 1}},
                      {"single_a", {0, 0, 0, 0}},
                      {"single_b", {1, 1, 1, 1}},
                      {"four_screen", {0, 1, 2, 3}}};

SPRQI_DEFINE_NAMES(sprq_mirroring, mirroring, nes_mirrorings, "mirroring")

sprq_status sprq_nes_set_mirroring(sprq_console *console, sprq_mirroring mirroring,
                                   sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("mirroring", mirroring, 0, SPRQ_MIRRORING_FOUR_SCREEN, error));
    nes_console *nes = (nes_console *)console;
    const uint8_t *pages = nes_mirrorings[mirroring].pages;
    SPRQI_TRY(sprqi_check_size("nametables", nes->pages.data, nes->pages.size,
                               (size_t)(pages[3] + 1) * SPRQ_NES_PAGE_SIZE, error));
    for (int table = 0; table < 4; table++)
        nes->nametables[table] =
            (const uint8_t *)nes->pages.data + pages[table] * SPRQ_NES_PAGE_SIZE;
    return SPRQ_OK;
}

static void nes_describe_formats(nes_console *nes) {
    sprqi_picture *picture = &nes->console.picture;
    sprqi_tiles_init(&nes->tiles, SPRQ_TILES_NES);
    sprqi_tiles_init(&nes->background_tiles, SPRQ_TILES_NES);
    sprqi_cell_format_init(&nes->format, sprqi_map_layouts[SPRQ_MAP_NES], 2, NES_TAG_FRONT,
                           NES_TAG_FRONT);
    sprqi_plane plane = {
        &nes->background_tiles, &nes->format, NULL, NULL, 64, 32, 0xFF, 0, 0, NULL, NULL};
    sprqi_merge_rules merge = {3, 0xFF, 31, 0, false};
    picture->width = NES_WIDTH;
    picture->layer_count = 1;
    picture->layers[0].plane = plane;
    picture->merge = merge;
    picture->lower_tile_gap = 8;
    picture->watch_first_sprite = true;
    nes->console.compositor.palette.entries = SPRQ_NES_PALETTE_SIZE;
    nes->console.compositor.plan.rules.sprites = sprqi_sat_layouts[SPRQ_SYSTEM_NES].line_sprites;
}

sprq_status sprq_nes_create(const sprq_nes_desc *desc, sprq_console **console, sprq_error *error) {
    sprq_nes_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, chr, SPRQ_NES_CHR_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, palette, SPRQ_NES_PALETTE_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, oam, SPRQ_NES_OAM_SIZE, error);
    SPRQI_TRY(sprqi_nes_palette_check(given.nes_master, error));
    SPRQI_TRY(sprqi_console_create(&nes_front_end, sizeof(nes_console), console, error));

    nes_console *nes = (nes_console *)*console;
    nes->palette = (const uint8_t *)given.palette.data;
    nes->oam = (const uint8_t *)given.oam.data;
    nes->pages = given.nametables;
    for (unsigned code = 0; code < SPRQI_NES_CODES; code++)
        nes->colours[code] = sprqi_nes_colour(given.nes_master, code);
    nes_describe_formats(nes);
    sprq_nes_map_chr(*console, 0, given.chr, NULL);
    sprq_status status = sprq_nes_set_mirroring(*console, given.mirroring, error);
    if (status != SPRQ_OK) {
        sprq_console_destroy(*console);
        *console = NULL;
    }
    return status;
}
