/* The GBA's four backgrounds. */
#include "console/gba/state.h"

enum { GBA_LAYER_MEMORY = 0x10000, GBA_SECOND_PAGE_AT = 0xA000, GBA_MAP_BLOCK = 0x800 };

static gba_layer_kind gba_kind_of(unsigned mode, int which) {
    static const uint8_t kinds[8][4] = {{GBA_TEXT, GBA_TEXT, GBA_TEXT, GBA_TEXT},
                                        {GBA_TEXT, GBA_TEXT, GBA_AFFINE, GBA_ABSENT},
                                        {GBA_ABSENT, GBA_ABSENT, GBA_AFFINE, GBA_AFFINE},
                                        {GBA_ABSENT, GBA_ABSENT, GBA_BITMAP, GBA_ABSENT},
                                        {GBA_ABSENT, GBA_ABSENT, GBA_BITMAP, GBA_ABSENT},
                                        {GBA_ABSENT, GBA_ABSENT, GBA_BITMAP, GBA_ABSENT}};
    return (gba_layer_kind)kinds[mode & GBA_MODE][which];
}

SPRQI_INLINE unsigned gba_tile_base(unsigned control) {
    return (control >> 2 & 3) * 0x4000;
}

SPRQI_INLINE const uint8_t *gba_map(const gba_console *gba, unsigned control) {
    return gba->vram + (control >> 8 & 31) * GBA_MAP_BLOCK;
}

static void gba_describe_text(const gba_console *gba, gba_background *background) {
    sprqi_tile_layer *layer = &background->layer;
    unsigned depth = background->control & GBA_BG_DEEP ? 8 : 4,
             base = gba_tile_base(background->control);
    const sprqi_fetcher *fetcher =
        depth == 8 ? sprqi_fetch_wide_packed_8() : sprqi_fetch_wide_packed_4();
    if (layer->tiles.fetcher != fetcher) {
        sprqi_layer_set_tiles(layer, fetcher, sprqi_tile_layouts[SPRQ_TILES_GBA4].pixel_order,
                              gba->vram);
        sprqi_cell_format_init(&layer->format, sprqi_map_layouts[SPRQ_MAP_GBA], (int)depth,
                               (int)depth);
        layer->format.page_bits = 0; /* a tile of 8 bits ignores its palette */
    }
    /* The map is made of blocks of 32x32 cells, which follow each other across and then down. */
    unsigned wide = background->control >> 14 & 1, tall = background->control >> 15;
    for (unsigned block = 0; block < 4; block++)
        background->blocks[block / 2][block % 2] =
            gba_map(gba, background->control) +
            (((block / 2 & tall) << wide) + (block & wide)) * GBA_MAP_BLOCK;
    background->row_step = depth;
    background->is_usual = !(background->control & GBA_BG_MOSAIC);
    layer->format.first_tile = sprqi_twice_of(base);
    layer->format.last_tile = sprqi_twice_of((GBA_LAYER_MEMORY - base) / (8 * depth) - 1);
    sprqi_cell_format_set_ranks(&layer->format, background->rank, background->rank);
}

static void gba_describe_texture(const gba_console *gba, unsigned control,
                                 gba_background *background) {
    unsigned mode = control & GBA_MODE;
    uint16_t side = (uint16_t)(128 << (background->control >> 14));
    uint16_t width = mode == 5 ? 160 : (int)GBA_WIDTH, height = mode == 5 ? 128 : (int)GBA_HEIGHT;
    const sprqi_texture mapped = {.memory = gba->vram + gba_tile_base(background->control),
                                  .map = gba_map(gba, background->control),
                                  .width = side,
                                  .height = side,
                                  .block_down = (uint16_t)(side / 8),
                                  .block_across = 1,
                                  .row_step = 8,
                                  .spacing = 1};
    const sprqi_texture bitmap = {
        .memory =
            gba->vram + (mode != 3 && (control & GBA_SECOND_PAGE) ? (int)GBA_SECOND_PAGE_AT : 0),
        .width = width,
        .height = height,
        .block_down = (uint16_t)(8 * width),
        .block_across = 8,
        .across_mask = 0xFFFF,
        .row_step = width,
        .spacing = 1,
        .offset_mask = 0xFFFF,
        .last_offset = (uint16_t)(width * height - 1)};
    bool is_bitmap = background->kind == GBA_BITMAP;
    background->texture = is_bitmap ? bitmap : mapped;
    background->texels = !is_bitmap  ? SPRQI_TEXELS_MAPPED
                         : mode == 4 ? SPRQI_TEXELS_BYTES
                                     : SPRQI_TEXELS_WORDS;
    if (background->texels == SPRQI_TEXELS_WORDS)
        background->rank |= GBA_BITMAP_PAGE;
}

/* The bits of a rank that BLDCNT gives the source whose bit is `source`. */
static unsigned gba_targets(unsigned effects, unsigned source) {
    return (effects & source ? (unsigned)SPRQI_MIX_FIRST : 0) |
           (effects & source << 8 ? (unsigned)SPRQI_MIX_SECOND : 0);
}

void sprqi_gba_describe_layers(gba_console *gba) {
    unsigned control = gba_register(gba, SPRQ_GBA_DISPCNT),
             effects = gba_register(gba, SPRQ_GBA_BLDCNT);
    unsigned level = 0;
    for (int priority = 3; priority >= 0; priority--) {
        for (int which = 3; which >= 0; which--) {
            gba_background *background = &gba->backgrounds[which];
            unsigned layer_control = gba_register(gba, SPRQ_GBA_BG0CNT + 2U * (unsigned)which);
            if ((int)(layer_control & 3) != priority)
                continue;
            background->control = layer_control;
            background->is_usual = false;
            background->kind = gba_kind_of(control, which);
            if (background->kind == GBA_ABSENT)
                continue;
            background->rank = ++level << GBA_LEVEL_SHIFT | gba_targets(effects, 1U << which);
            if (background->kind == GBA_TEXT)
                gba_describe_text(gba, background);
            else
                gba_describe_texture(gba, control, background);
            /* An object beats a layer of its own level by its page, but a bitmap's page is higher.
             */
            level += background->kind == GBA_BITMAP;
        }
        unsigned rank =
            level << GBA_LEVEL_SHIFT | GBA_OBJECT_PAGE | gba_targets(effects, GBA_OBJECT_BIT);
        uint8_t *ranks = gba->object_ranks + (GBA_CLASS_OPAQUE | (3 - priority) << 2) / 2;
        ranks[0] = (uint8_t)rank;
        ranks[GBA_CLASS_SEMI / 2] = (uint8_t)(rank | SPRQI_MIX_FORCED);
    }
    gba->backdrop_rank = (uint8_t)gba_targets(effects, GBA_BACKDROP_BIT);
}

SPRQI_INLINE uint32_t gba_long_latch(const uint16_t *words) {
    return words[0] | (uint32_t)words[1] << 16;
}

SPRQI_INLINE void gba_set_long_latch(uint16_t *words, uint32_t value) {
    words[0] = (uint16_t)value, words[1] = (uint16_t)(value >> 16);
}

SPRQI_INLINE int gba_mosaic_height(const gba_console *gba, unsigned layer_control) {
    return layer_control & GBA_BG_MOSAIC ? (int)(gba_register(gba, SPRQ_GBA_MOSAIC) >> 4 & 15) + 1
                                         : 1;
}

/* A point steps only while its layer has been on for three lines, and under mosaic once a block. */
void sprqi_gba_move_points(gba_console *gba, int y) {
    uint16_t *latches = gba->console.latches;
    unsigned on = (unsigned)(latches[GBA_CONTROLS] & latches[GBA_CONTROLS + 3]) >> 8;
    uint32_t changes = latches[GBA_WRITTEN] | (y == 0) | (latches[GBA_CONTROLS] & GBA_MODE);
    SPRQI_UNROLL
    for (size_t point = 0; point < 4; point++)
        changes |=
            sprqi_load_le32(gba->registers + SPRQ_GBA_BG2X + point / 2 * 16 + point % 2 * 4) ^
            gba_long_latch(latches + GBA_LOADED_POINTS + 2 * point);
    if (changes == 0)
        return;
    for (size_t side = 0; side < 2; side++) {
        const uint8_t *registers = gba->registers + 16 * side;
        int which = 2 + (int)side, steps = 0;
        if ((on >> which & 1) && gba_kind_of(latches[GBA_CONTROLS], which) >= GBA_AFFINE) {
            steps =
                gba_mosaic_height(gba, gba_register(gba, SPRQ_GBA_BG0CNT + 2U * (unsigned)which));
            steps = steps > 1 && y % steps != 0 ? 0 : steps;
        }
        SPRQI_UNROLL
        for (size_t axis = 0, point = 2 * side; axis < 2; axis++, point++) {
            uint16_t *current = latches + GBA_POINTS + 2 * point,
                     *loaded = latches + GBA_LOADED_POINTS + 2 * point;
            uint32_t given = sprqi_load_le32(registers + SPRQ_GBA_BG2X + 4 * axis);
            int16_t step = (int16_t)sprqi_load_le16(registers + SPRQ_GBA_BG2PB + 4 * axis);
            if (y == 0 || (latches[GBA_WRITTEN] >> point & 1) || given != gba_long_latch(loaded)) {
                /* A reference point is a signed number of 28 bits. */
                gba_set_long_latch(current, ((given & 0xFFFFFFF) ^ 0x8000000) - 0x8000000);
                gba_set_long_latch(loaded, given);
            } else if (steps > 0) {
                gba_set_long_latch(current, gba_long_latch(current) + (uint32_t)(steps * step));
            }
        }
    }
    latches[GBA_WRITTEN] = 0;
}

sprqi_affine sprqi_gba_walk(const gba_console *gba, int which) {
    unsigned side = (unsigned)which - 2;
    const uint16_t *points = gba->console.latches + GBA_POINTS + 4 * side;
    sprqi_affine walk = {.u = (int32_t)gba_long_latch(points),
                         .v = (int32_t)gba_long_latch(points + 2),
                         .du = (int16_t)gba_register(gba, SPRQ_GBA_BG2PA + 16 * side),
                         .dv = (int16_t)gba_register(gba, SPRQ_GBA_BG2PC + 16 * side)};
    return walk;
}

static void gba_rank_opaque(uint8_t *strip, uint8_t rank) {
    for (int x = 0; x < GBA_WIDTH; x++)
        strip[SPRQI_STRIP_PITCH + x] = strip[x] ? rank : 0;
}

/* Many affine layers wrap and only scroll. Says whether this line is of that kind. */
static bool gba_copy_tiles(const gba_background *background, sprqi_affine walk, uint8_t *strip) {
    if (!(background->control & GBA_BG_WRAPS))
        return false;
    const sprqi_texture texture = background->texture;
    unsigned u = (uint32_t)walk.u >> 8, v = (uint32_t)walk.v >> 8 & (texture.height - 1U);
    const uint8_t *map = texture.map + v / 8 * texture.block_down,
                  *rows = texture.memory + v % 8 * 8;
    uint8_t values[GBA_WIDTH + 8];
    for (unsigned x = 0; x < sizeof values; x += 8)
        memcpy(values + x, rows + 64 * map[(u + x) / 8 & (texture.block_down - 1U)], 8);
    memcpy(strip, values + u % 8, GBA_WIDTH);
    gba_rank_opaque(strip, (uint8_t)background->rank);
    return true;
}

/* Most bitmaps are shown just as they are stored. Says whether this line is. */
static bool gba_copy_bitmap(gba_console *gba, const gba_background *background, sprqi_affine walk,
                            uint8_t *strip) {
    const sprqi_texture *texture = &background->texture;
    uint32_t row = (uint32_t)walk.v >> 8;
    if ((uint32_t)walk.u >> 8 != 0 || row >= texture->height || texture->width != GBA_WIDTH)
        return false;
    uint8_t rank = (uint8_t)background->rank, *ranks = strip + SPRQI_STRIP_PITCH;
    if (background->texels == SPRQI_TEXELS_WORDS) {
        memcpy(sprqi_own_colours(&gba->blender), texture->memory + row * 2 * GBA_WIDTH,
               2 * GBA_WIDTH);
        memset(ranks, rank, GBA_WIDTH);
        return true;
    }
    memcpy(strip, texture->memory + row * GBA_WIDTH, GBA_WIDTH);
    gba_rank_opaque(strip, rank);
    return true;
}

uint8_t *sprqi_gba_sample(gba_console *gba, int which, sprqi_affine walk) {
    const sprqi_kernels *kernels = &gba->console.compositor.kernels;
    gba_background *background = &gba->backgrounds[which];
    uint8_t *strip = (uint8_t *)background->layer.strip;
    bool is_copied = walk.du == 256 && walk.dv == 0 &&
                     (background->kind == GBA_BITMAP ? gba_copy_bitmap(gba, background, walk, strip)
                                                     : gba_copy_tiles(background, walk, strip));
    if (!is_copied)
        sprqi_layer_sample(kernels, background->texels, &background->texture,
                           background->kind == GBA_AFFINE && (background->control & GBA_BG_WRAPS),
                           walk, GBA_WIDTH, background->rank, strip,
                           sprqi_own_colours(&gba->blender));
    if (background->texels == SPRQI_TEXELS_WORDS)
        sprqi_use_own_colours(&gba->blender, kernels, strip, GBA_WIDTH);
    return strip;
}

uint8_t *sprqi_gba_draw_unusual(gba_console *gba, int which, int y) {
    const gba_background *background = &gba->backgrounds[which];
    if (background->kind == GBA_ABSENT)
        return NULL;
    uint8_t *strip =
        background->kind == GBA_TEXT
            ? gba_draw_text(gba, (size_t)which, y - y % gba_mosaic_height(gba, background->control))
            : sprqi_gba_sample(gba, which, sprqi_gba_walk(gba, which));
    int block = (int)(gba_register(gba, SPRQ_GBA_MOSAIC) & 15) + 1;
    if ((background->control & GBA_BG_MOSAIC) && block > 1 && strip)
        sprqi_mosaic(strip, GBA_WIDTH, block);
    return strip;
}
