/* The GBA's objects. */
#include "console/gba/state.h"

enum {
    GBA_AFFINE_OBJECT = 0x0100, /* an entry's first word */
    GBA_DOUBLE_OR_HIDDEN = 0x0200,
    GBA_OBJECT_MOSAIC = 0x1000,
    GBA_DEEP_OBJECT = 0x2000
};

typedef enum gba_object_kind {
    GBA_PLAIN,
    GBA_SEMI_TRANSPARENT,
    GBA_WINDOWING,
    GBA_UNSEEN
} gba_object_kind;

/* Bitmaps take the first half of the objects' tiles, which then read as clear. */
enum { GBA_OBJECT_TILES_AT = 0x10000, GBA_OBJECT_TILES = 1024, GBA_BITMAP_TILES = 512 };

/* A line's time is in steps of two cycles. Looking at an entry takes one, and starting an affine
 * object five. */
enum { GBA_LINE_STEPS = 616, GBA_HBLANK_FREE_STEPS = 482, GBA_AFFINE_START = 5 };

/* An entry of OAM, as far as its picture goes. */
typedef struct gba_object {
    sprqi_sat_entry entry;
    int across, down;              /* in tiles */
    int tile, tile_step, row_step; /* in tiles of 32 bytes */
    bool is_affine;
} gba_object;

SPRQI_INLINE gba_object gba_object_at(const gba_console *gba, int slot) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_GBA].sat;
    gba_object object = {.entry = sprqi_sat_load(layout, gba->latched_oam, slot)};
    int cells = sprqi_sat_cells(layout, &object.entry, 0);
    object.across = cells ? cells >> 4 : 1;
    object.down = cells ? cells & 15 : 1;
    object.tile = sprqi_sat_get(&object.entry, layout->tile);
    object.tile_step = object.entry.units[0] & GBA_DEEP_OBJECT ? 2 : 1;
    object.row_step = gba->console.latches[GBA_OBJECT_CONTROL] & GBA_1D_OBJECTS
                          ? object.across * object.tile_step
                          : 32;
    object.is_affine = object.entry.units[0] & GBA_AFFINE_OBJECT;
    return object;
}

/* With 2D mapping, a row of an object wraps within its row of 32 tiles. */
SPRQI_INLINE void gba_set_columns(const gba_console *gba, const gba_object *object,
                                  sprqi_sprite *sprite) {
    bool is_1d = gba->console.latches[GBA_OBJECT_CONTROL] & GBA_1D_OBJECTS;
    unsigned across_mask = (is_1d ? GBA_OBJECT_TILES : 32) * 8 - 1,
             first = (unsigned)object->tile * 8;
    for (int half = 0; half < (object->across + 3) / 4; half++)
        sprite->columns[half] = (first & ~across_mask) * SPRQI_EACH_WORD +
                                (sprqi_sprite_columns(first, 8U * (unsigned)object->tile_step,
                                                      object->across, sprite->flip_x, half) &
                                 across_mask * SPRQI_EACH_WORD);
    sprite->gap = (uint16_t)(8 * (object->row_step - object->tile_step));
    sprite->memory = gba->vram + GBA_OBJECT_TILES_AT;
    sprite->kind = object->tile_step == 2 ? SPRQI_SPRITE_DEEP : SPRQI_SPRITE_TILED;
}

/* Counts texels, so that a tile of 32 bytes has 64 of them at 4 bits and 32 at 8. */
SPRQI_INLINE sprqi_texture gba_object_texture(const gba_console *gba, const gba_object *object) {
    unsigned unit = 64U / (unsigned)object->tile_step, first = (unsigned)object->tile * unit;
    bool is_1d = gba->console.latches[GBA_OBJECT_CONTROL] & GBA_1D_OBJECTS;
    unsigned across_mask = (is_1d ? GBA_OBJECT_TILES : 32) * unit - 1;
    sprqi_texture texture = {.memory = gba->vram + GBA_OBJECT_TILES_AT,
                             .width = (uint16_t)(8 * object->across),
                             .height = (uint16_t)(8 * object->down),
                             .first = (uint16_t)(first & ~across_mask),
                             .block_down = (uint16_t)((unsigned)object->row_step * unit),
                             .first_across = (uint16_t)first,
                             .block_across = 64,
                             .across_mask = (uint16_t)across_mask,
                             .row_step = 8,
                             .spacing = 1,
                             .offset_mask = (uint16_t)(GBA_OBJECT_TILES * unit - 1),
                             .last_offset = 0xFFFF,
                             .least_offset =
                                 (uint16_t)(gba->planned_bitmap ? GBA_BITMAP_TILES * unit : 0)};
    return texture;
}

/* Columns left of the screen are skipped, and those right of it still take time. */
SPRQI_INLINE void gba_set_cycles(sprqi_plan *plan, int slot, bool is_affine) {
    sprqi_place *place = &plan->places[slot];
    int skipped = SPRQI_MAX(-place->x, 0) & (is_affine ? ~0 : ~1), columns = place->width - skipped;
    plan->demands[slot].cost =
        (uint16_t)(is_affine ? GBA_AFFINE_START + columns - 1 : 1 + SPRQI_MAX(columns / 2 - 2, 0));
    place->cut_step = is_affine ? 1 : 2;
    place->cut_origin = (int16_t)(skipped - (is_affine ? (int)GBA_AFFINE_START : 0));
}

SPRQI_INLINE void gba_plan_object(gba_console *gba, int slot, sprqi_place place) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_GBA].sat;
    sprqi_plan *plan = &gba->console.compositor.plan;
    gba_object object = gba_object_at(gba, slot);
    unsigned first_word = object.entry.units[0];
    gba_object_kind kind = (gba_object_kind)(first_word >> 10 & 3);
    int x = sprqi_sat_get(&object.entry, layout->x), y = sprqi_sat_get(&object.entry, layout->y);
    int magnified = first_word & GBA_DOUBLE_OR_HIDDEN ? 16 : 8;
    place.width = (uint8_t)(object.across * magnified);
    place.height = (uint8_t)(object.down * magnified);
    place.x = (int16_t)(x >= GBA_WIDTH ? x - 512 : x);
    place.y = (int16_t)(y + place.height >= 256 ? y - 256 : y);
    if (kind == GBA_UNSEEN || place.x + place.width <= 0 || place.y >= GBA_HEIGHT)
        return;
    bool flip_y = !object.is_affine && sprqi_sat_get(&object.entry, layout->flip_y);
    sprqi_sprite *sprite = sprqi_place_sprite(
        plan, slot, place, !object.is_affine && sprqi_sat_get(&object.entry, layout->flip_x),
        flip_y ? place.height - 1U : 0);
    sprite->tag =
        (uint8_t)(object.tile_step == 2 ? 0 : sprqi_sat_get(&object.entry, layout->palette) << 4);
    sprite->rank =
        (uint8_t)(GBA_CLASS_OPAQUE | (3 - sprqi_sat_get(&object.entry, layout->priority)) << 2 |
                  (kind == GBA_SEMI_TRANSPARENT) * GBA_CLASS_SEMI |
                  (first_word & GBA_OBJECT_MOSAIC ? (int)GBA_CLASS_MOSAIC : 0));
    sprite->clear_only = kind == GBA_WINDOWING;
    gba_set_cycles(plan, slot, object.is_affine);

    int end_tile = object.tile + object.down * object.row_step + object.across * object.tile_step;
    if (object.is_affine ||
        (gba->planned_bitmap && (object.tile < GBA_BITMAP_TILES || end_tile > GBA_OBJECT_TILES))) {
        sprite->kind = SPRQI_SPRITE_SAMPLED;
        gba->textures[slot] = gba_object_texture(gba, &object);
        sprqi_set_add(&gba->sampled, slot);
    } else {
        gba_set_columns(gba, &object, sprite);
    }
    if (first_word & GBA_OBJECT_MOSAIC)
        sprqi_set_add(&gba->mosaic, slot);
    if (kind != GBA_PLAIN)
        sprqi_set_add(kind == GBA_WINDOWING ? &gba->windowing : &gba->semi_transparent, slot);
}

/* Plans the objects that have moved, or all if the plan is stale. */
static SPRQI_NOINLINE void gba_plan(gba_console *gba, bool in_bitmap_mode) {
    static const sprqi_set none = {{0, 0}}, all = {{UINT64_MAX, UINT64_MAX}};
    sprqi_plan *plan = &gba->console.compositor.plan;
    bool lines_change =
        sprqi_take_stale(&gba->console, SPRQI_STALE_PLAN) || gba->planned_bitmap != in_bitmap_mode;
    sprqi_set moved = lines_change ? all : gba->moved;
    gba->planned_bitmap = in_bitmap_mode;
    gba->moved = none;
    gba->sampled = sprqi_set_without(gba->sampled, moved);
    gba->semi_transparent = sprqi_set_without(gba->semi_transparent, moved);
    gba->windowing = sprqi_set_without(gba->windowing, moved);
    gba->mosaic = sprqi_set_without(gba->mosaic, moved);
    while (!sprqi_set_is_empty(moved)) {
        int slot = sprqi_set_take(&moved);
        const sprqi_place nowhere = {.slot = (uint8_t)slot}, before = plan->places[slot];
        unsigned first_word = sprqi_load_le16(gba->latched_oam + 8 * slot),
                 cost = plan->demands[slot].cost;
        plan->places[slot] = nowhere;
        if ((first_word & (GBA_AFFINE_OBJECT | GBA_DOUBLE_OR_HIDDEN)) != GBA_DOUBLE_OR_HIDDEN)
            gba_plan_object(gba, slot, nowhere);
        lines_change |= plan->places[slot].y != before.y ||
                        plan->places[slot].height != before.height ||
                        plan->demands[slot].cost != cost;
    }
    gba->console.stale |= SPRQI_STALE_FILTER;
    if (!lines_change)
        return;
    bool hblank_free = gba->console.latches[GBA_OBJECT_CONTROL] & GBA_HBLANK_FREE;
    /* An object's last step overlaps the next one's start, but has to fit the line too. */
    const sprqi_line_rules rules = {.budget =
                                        (hblank_free ? GBA_HBLANK_FREE_STEPS : GBA_LINE_STEPS) - 1,
                                    .scan_cost = 1,
                                    .lead = 1};
    plan->rules = rules;
    sprqi_console_plan(&gba->console, GBA_OBJECTS, GBA_WIDTH, GBA_HEIGHT);
}

/* Samples what is on the screen of a row of an object's box, and returns the bytes that it took. */
SPRQI_INLINE size_t gba_sample_object(gba_console *gba, int slot, int y, uint8_t *values) {
    sprqi_compositor *compositor = &gba->console.compositor;
    sprqi_sprite *sprite = &compositor->plan.sprites[slot];
    sprqi_place box = compositor->plan.places[slot];
    const sprqi_texture *texture = &gba->textures[slot];
    const uint8_t *entry = gba->latched_oam + 8 * slot;
    unsigned first_word = sprqi_load_le16(entry);
    int row = (uint8_t)(y - sprite->top);
    sprqi_affine walk;
    if (first_word & GBA_AFFINE_OBJECT) {
        /* A matrix is the spare words of four entries, and turns the picture about its centre. */
        const uint8_t *matrix = gba->latched_oam + (entry[3] >> 1 & 31) * 32 + 6;
        int column = -(box.width / 2);
        row -= box.height / 2;
        walk.du = (int16_t)sprqi_load_le16(matrix);
        walk.dv = (int16_t)sprqi_load_le16(matrix + 16);
        walk.u =
            walk.du * column + (int16_t)sprqi_load_le16(matrix + 8) * row + texture->width * 128;
        walk.v =
            walk.dv * column + (int16_t)sprqi_load_le16(matrix + 24) * row + texture->height * 128;
    } else {
        walk.du = sprite->flip_x ? -256 : 256;
        walk.dv = 0;
        walk.u = sprite->flip_x ? (box.width - 1) * 256 : 0;
        walk.v = (row ^ sprite->row_flip) * 256;
    }
    sprqi_pixel_span span = {SPRQI_MAX(-box.x, 0), SPRQI_MIN((int)box.width, GBA_WIDTH - box.x)};
    span = sprqi_clip_walk(texture, walk, span);
    sprqi_sample_span(&compositor->kernels,
                      first_word & GBA_DEEP_OBJECT ? SPRQI_TEXELS_BYTES : SPRQI_TEXELS_NIBBLES,
                      texture, walk, span, 0, values, NULL);
    sprite->memory = values;
    sprite->x = (int16_t)(box.x + span.begin);
    sprite->width = (uint8_t)(span.end - span.begin);
    return (size_t)(sprite->width + 31) / 32 * 32;
}

/* The chip holds a pixel for a block, but lets go of it where either has no mosaic or the new one
 * is nearer. */
static SPRQI_NOINLINE void gba_object_mosaic(uint8_t *strip, int block) {
    uint8_t *classes = strip + SPRQI_CLASS_PLANE, index = 0, held = 0;
    for (int x = 0, within = 0; x < GBA_WIDTH; x++, within = within + 1 == block ? 0 : within + 1) {
        if (within == 0 || !(held & classes[x] & GBA_CLASS_MOSAIC) ||
            (classes[x] & 12) > (held & 12))
            held = classes[x], index = strip[x];
        classes[x] = held, strip[x] = index;
    }
}

static void gba_set_clear_only(sprqi_plan *plan, sprqi_set set, bool clear_only) {
    while (!sprqi_set_is_empty(set))
        plan->sprites[sprqi_set_take(&set)].clear_only = clear_only;
}

bool sprqi_gba_draw_objects(gba_console *gba, int y, uint8_t *window, bool *has_window) {
    sprq_console *console = &gba->console;
    sprqi_compositor *compositor = &console->compositor;
    sprqi_plan *plan = &compositor->plan;
    unsigned mode = gba_register(gba, SPRQ_GBA_DISPCNT) & GBA_MODE;
    if ((console->stale & SPRQI_STALE_PLAN) || gba->planned_bitmap != (mode >= 3) ||
        !sprqi_set_is_empty(gba->moved))
        gba_plan(gba, mode >= 3);
    sprqi_console_filter(console);
    console->overflow |= (plan->flags[y] & SPRQI_LINE_OVER_BUDGET) != 0;
    sprqi_set shown = sprqi_sprites_shown(compositor, y);
    if (sprqi_set_is_empty(shown))
        return false;

    unsigned blocks = gba_register(gba, SPRQ_GBA_MOSAIC) >> 8;
    sprqi_set mosaic = sprqi_set_among(shown, gba->mosaic);
    for (sprqi_set left = mosaic; !sprqi_set_is_empty(left);) {
        int slot = sprqi_set_take(&left), top = plan->places[slot].y;
        plan->sprites[slot].top = (uint8_t)(y - SPRQI_MAX(y - y % (int)(blocks / 16 + 1) - top, 0));
    }
    uint8_t *values = (uint8_t *)gba->scratch;
    for (sprqi_set left = sprqi_set_among(shown, gba->sampled); !sprqi_set_is_empty(left);)
        values += gba_sample_object(gba, sprqi_set_take(&left), y, values);
    sprqi_sprites_draw(compositor, y, (unsigned)y, false);
    if (!sprqi_set_is_empty(mosaic) && blocks % 16 > 0)
        gba_object_mosaic(sprqi_sprite_strip(compositor), (int)(blocks % 16) + 1);

    sprqi_set windowing = sprqi_set_among(shown, gba->windowing);
    *has_window = window && !sprqi_set_is_empty(windowing);
    if (*has_window) {
        gba_set_clear_only(plan, windowing, false);
        sprqi_sprites_draw_set(compositor, windowing, y, (unsigned)y, !plan->limits_lifted, false,
                               window);
        gba_set_clear_only(plan, windowing, true);
    }
    return true;
}
