/* The PC Engine's front end. */
#include "sprq/pce.h"

#include "console/front_end.h"

enum {
    PCE_COLLISION_ON = 0x01, /* CR */
    PCE_OVERFLOW_ON = 0x02,
    PCE_SPRITES_ON = 0x40,
    PCE_BACKGROUND_ON = 0x80,
    PCE_TILE_FETCH = 0x03, /* MWR; with both bits there is time for only two planes */
    PCE_SPRITE_FETCH = 0x0C,
    PCE_TWO_PLANE_SPRITES = 0x04,
    PCE_TALL_MAP = 0x40,
    PCE_GREY = 0x80 /* the VCE's control */
};

enum pce_latch {
    PCE_ROW, /* of the map, on the line being drawn */
    PCE_LAST_BYR,
    PCE_BYR_WRITTEN,
    PCE_FRAME_MWR,
    PCE_BURST /* both layers were off when the frame began, so all of it is border */
};

enum { PCE_ENTRIES = 512, PCE_BORDER = 256, PCE_GREY_CODE = 512, PCE_CELL_SIZE = 128 };

/* A rank's lowest bit picks the sprites' half of the palette. */
enum { PCE_RANK_BEHIND = 0x11, PCE_RANK_BACKGROUND = 0x20, PCE_RANK_FRONT = 0x31 };

typedef struct pce_console {
    sprq_console console;
    const uint8_t *vram, *sat, *palette, *registers, *vce_control;
    unsigned seen_grey, seen_settings;
    uint8_t seen_sat[SPRQ_PCE_SAT_SIZE], seen_palette[SPRQ_PCE_PALETTE_SIZE];
    sprqi_pixel pixels[PCE_ENTRIES];
    sprqi_tile_layer layer;
    sprqi_winners winners;
} pce_console;

SPRQI_INLINE unsigned pce_register(const pce_console *pce, sprq_pce_register number) {
    return sprqi_load_le16(pce->registers + 2 * number);
}

static sprq_size pce_size(const sprq_console *console) {
    const pce_console *pce = (const pce_console *)console;
    int width = 8 * ((int)(pce_register(pce, SPRQ_PCE_HDR) & 127) + 1);
    int height = (int)(pce_register(pce, SPRQ_PCE_VDW) & 511) + 1;
    sprq_size size = {SPRQI_MIN(width, (int)SPRQI_MAX_WIDTH),
                      SPRQI_MIN(height, (int)SPRQI_MAX_LINES)};
    return size;
}

static void pce_note_write(sprq_console *console, unsigned address) {
    if (address == SPRQ_PCE_BYR)
        console->latches[PCE_BYR_WRITTEN] = true;
}

static SPRQI_NOINLINE void pce_update_palette(pce_console *pce, unsigned grey) {
    bool stale = sprqi_take_stale(&pce->console, SPRQI_STALE_PALETTE) || grey != pce->seen_grey;
    for (int first = 0; first < PCE_ENTRIES; first += 64) {
        uint64_t changed =
            sprqi_update_words(pce->seen_palette + 2 * first, pce->palette + 2 * first, 64, stale);
        for (; changed != 0; changed &= changed - 1) {
            unsigned entry = (unsigned)(first + sprqi_lowest_bit(changed));
            unsigned code = sprqi_load_le16(pce->palette + 2 * entry) % PCE_GREY_CODE;
            sprq_rgba colour = sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_PCE], code);
            if (grey)
                colour.r = colour.g = colour.b = sprqi_colour_grey(colour), code += PCE_GREY_CODE;
            pce->pixels[entry] = sprqi_console_pixel(&pce->console, colour, code, entry);
        }
    }
    pce->seen_grey = grey;
}

/* A cell is 16x16. The next is to its right and the one after that below it, whatever the width. */
static SPRQI_NOINLINE void pce_plan(pce_console *pce, sprq_size size, bool two_planes) {
    /* By flip_x and then by width. A word's second byte is its left half. */
    static const uint64_t columns[2][2] = {{0x0000000100000001, 0x0080008100000001},
                                           {0x0001000000010000, 0x0001000000810080}};
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_PCE].sat;
    sprqi_plan *plan = &pce->console.compositor.plan;
    for (int slot = 0; slot < layout->entries; slot++) {
        sprqi_sat_entry entry = sprqi_sat_load(layout, pce->seen_sat, slot);
        sprqi_place place = sprqi_place_of(layout, &entry, slot, 0);
        bool flip_x = sprqi_sat_get(&entry, layout->flip_x), wide = place.width == 32;
        int cell = sprqi_sat_get(&entry, layout->tile) & ~((int)wide | (place.height / 16 - 1) * 2);
        bool upper_planes = two_planes && (entry.units[2] & 1);
        place.cut_step = 16;
        sprqi_sprite *sprite =
            sprqi_place_sprite(plan, slot, place, flip_x,
                               sprqi_sat_get(&entry, layout->flip_y) ? place.height - 1U : 0);
        sprite->memory =
            pce->vram + cell * PCE_CELL_SIZE % SPRQ_PCE_VRAM_SIZE + (upper_planes ? 64 : 0);
        sprite->columns[0] = columns[flip_x][wide];
        sprite->gap = 2 * PCE_CELL_SIZE - 32;
        sprite->tag = (uint8_t)(sprqi_sat_get(&entry, layout->palette) << 4);
        sprite->rank = sprqi_sat_get(&entry, layout->priority) ? 4 : 2;
        plan->demands[slot].cost = place.width / 16;
    }
    pce->console.compositor.sprite_job.upper_planes = two_planes ? 0 : 64;
    sprqi_console_plan(&pce->console, layout->entries, size.width, size.height);
}

SPRQI_INLINE void pce_update_plan(pce_console *pce, sprq_size size) {
    sprq_console *console = &pce->console;
    bool two_planes = (console->latches[PCE_FRAME_MWR] & PCE_SPRITE_FETCH) == PCE_TWO_PLANE_SPRITES;
    unsigned settings = (unsigned)(size.height << 12 | size.width << 1) | two_planes;
    bool changed = sprqi_changed(console, pce->seen_sat, pce->sat, sizeof pce->seen_sat);
    if (sprqi_take_stale(console, SPRQI_STALE_PLAN) || changed || settings != pce->seen_settings)
        pce_plan(pce, size, two_planes);
    pce->seen_settings = settings;
    sprqi_console_filter(console);
}

/* A write to BYR loads the row counter, which still steps before the next line. */
SPRQI_INLINE void pce_start_line(pce_console *pce, int y) {
    uint16_t *latches = pce->console.latches, byr = (uint16_t)pce_register(pce, SPRQ_PCE_BYR);
    if (y == 0 || latches[PCE_BYR_WRITTEN] || byr != latches[PCE_LAST_BYR])
        latches[PCE_ROW] = byr;
    latches[PCE_ROW] = (uint16_t)(latches[PCE_ROW] + (y > 0));
    latches[PCE_LAST_BYR] = byr;
    latches[PCE_BYR_WRITTEN] = false;
}

SPRQI_INLINE const uint8_t *pce_draw_background(pce_console *pce, int width) {
    static const uint8_t widths[4] = {32, 64, 128, 128};
    unsigned mwr = pce->console.latches[PCE_FRAME_MWR], columns = widths[mwr >> 4 & 3];
    unsigned y = pce->console.latches[PCE_ROW] & (mwr & PCE_TALL_MAP ? 511U : 255U);
    const uint8_t *entries = pce->vram + y / 8 * columns * 2;
    pce->layer.format.wrap = columns - 1;
    pce->layer.tiles.value_mask =
        SPRQI_IN_EACH_BYTE((mwr & PCE_TILE_FETCH) == PCE_TILE_FETCH ? 3U : 15U);
    return sprqi_layer_draw(&pce->console.compositor.kernels, &pce->layer, entries, entries,
                            y % 8 * 2, pce_register(pce, SPRQ_PCE_BXR) % 1024, width);
}

/* Only sprite 0 collides. It is in front, so it is drawn last. */
static SPRQI_NOINLINE bool pce_first_sprite_collides(sprqi_compositor *compositor, int y) {
    static const sprqi_set first = {{1, 0}};
    uint8_t *strip = sprqi_sprite_strip(compositor);
    sprqi_sprites_draw_set(compositor, sprqi_set_without(compositor->plan.drawn[y], first), y,
                           (unsigned)y, true, false, strip);
    bool met = sprqi_sprites_draw_set(compositor, first, y, (unsigned)y, true, true, strip);
    memset(strip + SPRQI_CLASS_PLANE, 0, (size_t)compositor->plan.width);
    return met;
}

SPRQI_INLINE void pce_draw_line(pce_console *pce, int y, int width) {
    static const uint8_t sprite_ranks[16] = {0, PCE_RANK_BEHIND, PCE_RANK_FRONT};
    sprq_console *console = &pce->console;
    sprqi_compositor *compositor = &console->compositor;
    unsigned control = pce_register(pce, SPRQ_PCE_CR);
    sprqi_sources sources = {.page_mask = 1};
    if ((control & PCE_OVERFLOW_ON) && (compositor->plan.flags[y] & SPRQI_LINE_OVER_BUDGET))
        console->overflow = true;
    bool has_sprites =
        (control & PCE_SPRITES_ON) && !sprqi_set_is_empty(sprqi_sprites_shown(compositor, y));
    if ((control & PCE_SPRITES_ON) && (control & PCE_COLLISION_ON) && !console->collision &&
        sprqi_set_has(compositor->plan.drawn[y], 0))
        console->collision = pce_first_sprite_collides(compositor, y);
    if (has_sprites)
        sprqi_sprites_draw(compositor, y, (unsigned)y, false);
    if ((control & PCE_BACKGROUND_ON) && !(console->hidden_layers & SPRQ_HIDE_LAYER_1))
        sprqi_sources_add(&sources, pce_draw_background(pce, width), 0);
    if (has_sprites)
        sprqi_sources_add(&sources, sprqi_rank_sprites(compositor, sprite_ranks, width), 0);
    compositor->kernels.wide.merge(&sources, width, &pce->winners, NULL);
}

static void pce_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    pce_console *pce = (pce_console *)console;
    sprq_size size = pce_size(console);
    unsigned grey = pce->vce_control ? *pce->vce_control & PCE_GREY : 0;
    if (first_line == 0 && target->x_begin == 0) {
        console->latches[PCE_FRAME_MWR] = (uint16_t)pce_register(pce, SPRQ_PCE_MWR);
        console->latches[PCE_BURST] =
            !(pce_register(pce, SPRQ_PCE_CR) & (PCE_BACKGROUND_ON | PCE_SPRITES_ON));
    }
    if ((console->stale & SPRQI_STALE_PALETTE) || grey != pce->seen_grey ||
        sprqi_differs(console, pce->seen_palette, pce->palette, sizeof pce->seen_palette))
        pce_update_palette(pce, grey);
    pce_update_plan(pce, size);
    for (int y = first_line; y < end_line; y++) {
        if (target->x_begin == 0)
            pce_start_line(pce, y);
        if (!console->latches[PCE_BURST])
            pce_draw_line(pce, y, size.width);
        for (int x = 0; console->latches[PCE_BURST] && x < size.width; x++)
            pce->winners.entries[x] = PCE_BORDER;
        sprqi_show_entries(&console->compositor, target, pce->pixels, pce->winners.entries);
    }
}

sprq_status sprq_pce_create(const sprq_pce_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_PCE,
                                              .struct_size = sizeof(pce_console),
                                              .choose_kernels = sprqi_choose_wide_kernels,
                                              .size = pce_size,
                                              .draw = pce_draw,
                                              .note_write = pce_note_write,
                                              .codes = 2 * PCE_GREY_CODE,
                                              .keeps_flags = true,
                                              .overflow_bit = 0x02,
                                              .collision_bit = 0x01};
    sprq_pce_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_PCE_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, sat, SPRQ_PCE_SAT_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, palette, SPRQ_PCE_PALETTE_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_PCE_REGISTERS_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, vce_control, 0, error);
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));

    pce_console *pce = (pce_console *)*console;
    sprqi_compositor *compositor = &pce->console.compositor;
    pce->vram = (const uint8_t *)given.vram.data;
    pce->sat = (const uint8_t *)given.sat.data;
    pce->palette = (const uint8_t *)given.palette.data;
    pce->registers = (const uint8_t *)given.registers.data;
    pce->vce_control = given.vce_control.size > 0 ? (const uint8_t *)given.vce_control.data : NULL;
    sprqi_layer_set_tiles(&pce->layer, sprqi_fetch_wide_planar_4_paired(), 0, pce->vram);
    sprqi_cell_format_init(&pce->layer.format, sprqi_map_layouts[SPRQ_MAP_PCE], 4, 2);
    sprqi_cell_format_set_ranks(&pce->layer.format, PCE_RANK_BACKGROUND, PCE_RANK_BACKGROUND);
    sprqi_sprite_job_init(&compositor->sprite_job, sprqi_sprites_wide_planar_4_apart(), 0, 0xFFFF);
    compositor->plan.rules.budget = sprqi_systems[SPRQ_SYSTEM_PCE].sat.line_budget;
    return SPRQ_OK;
}
