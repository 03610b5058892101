/* The atlas: adding surfaces to it, flipping them, and closing its gaps. */
#include "stage/stage.h"

sprq_status sprqi_stage_reserve_surfaces(sprq_stage *stage, size_t count, uint64_t size,
                                         sprq_error *error) {
    sprqi_atlas *atlas = &stage->atlas;
    uint64_t end = stage->pixel_count + size + SPRQI_PAINT_OVERRUN;
    if (end > INT32_MAX)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the stage's pictures would pass 2 GiB");
    count += stage->surface_count;
    if (!sprqi_reserve(&atlas->pixels, &stage->pixel_capacity, (size_t)end, 1) ||
        !sprqi_reserve(&atlas->surfaces, &stage->surface_capacity, count,
                       sizeof *atlas->surfaces) ||
        !sprqi_reserve(&atlas->offsets, &stage->offset_capacity, count, sizeof *atlas->offsets))
        return SPRQI_NO_MEMORY(error);
    return SPRQ_OK;
}

/* An animation's surfaces only point to the pixels of its frames. */
static bool surface_is_alias(const sprq_stage *stage, const sprqi_surface *surface) {
    return stage->pictures.items[surface->name & SPRQ_CELL_PICTURE].kind == SPRQI_ANIMATION;
}

/* Appends a surface, and returns where its `size` bytes go. */
static uint8_t *surface_append(sprq_stage *stage, sprqi_surface surface, size_t size) {
    /* Surfaces start on a multiple of 64, so that small tiles share few cache lines. */
    size_t start = size >= 64 ? (stage->pixel_count + 63) / 64 * 64 : stage->pixel_count;
    stage->pixel_count = start + size;
    stage->atlas.surfaces[stage->surface_count] = surface;
    stage->atlas.offsets[stage->surface_count++] = (uint32_t)start;
    if (surface.name >> SPRQI_FLIP_SHIFT)
        stage->flipped_size += size + sizeof surface;
    return stage->atlas.pixels + start;
}

uint32_t sprqi_stage_add_surface(sprq_stage *stage, const sprqi_surface *surface) {
    size_t size = sprqi_surface_size(surface);
    memset(surface_append(stage, *surface, size) + size, 0, SPRQI_PAINT_OVERRUN);
    return (uint32_t)stage->surface_count - 1;
}

SPRQI_INLINE void surface_copy_flipped(const uint8_t *from, const sprqi_surface *to, unsigned flips,
                                       ptrdiff_t size, uint8_t *pixels) {
    ptrdiff_t across = flips & SPRQI_FLIP_D ? to->height * size : size;
    ptrdiff_t down = flips & SPRQI_FLIP_D ? size : to->width * size;
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = from + down * (flips & SPRQI_FLIP_V ? to->height - 1 - y : y);
        for (int x = 0; x < to->width; x++, pixels += size)
            memcpy(pixels, row + across * (flips & SPRQI_FLIP_H ? to->width - 1 - x : x), size);
    }
}

static void surface_fill_flipped(sprqi_atlas *atlas, const sprqi_stage_picture *picture,
                                 unsigned flips) {
    const uint8_t *from = atlas->pixels + atlas->offsets[picture->surfaces[0]];
    const sprqi_surface to = atlas->surfaces[picture->surfaces[flips]];
    uint8_t *pixels = atlas->pixels + atlas->offsets[picture->surfaces[flips]];
    if (to.true_colour)
        surface_copy_flipped(from, &to, flips, 4, pixels);
    else
        surface_copy_flipped(from, &to, flips, 1, pixels);
}

sprq_status sprqi_stage_flip(sprq_stage *stage, uint32_t picture, unsigned flips,
                             sprq_error *error) {
    sprqi_stage_picture *still = &stage->pictures.items[picture];
    if (still->ready >> flips & 1)
        return SPRQ_OK;
    const sprqi_surface upright = stage->atlas.surfaces[still->surfaces[0]];
    sprqi_surface flipped = upright;
    flipped.name |= (uint32_t)flips << SPRQI_FLIP_SHIFT;
    flipped.width = flips & SPRQI_FLIP_D ? upright.height : upright.width;
    flipped.height = flips & SPRQI_FLIP_D ? upright.width : upright.height;
    SPRQI_TRY(sprqi_stage_reserve_surfaces(
        stage, 1, sprqi_surface_room(sprqi_surface_size(&flipped)), error));
    still->surfaces[flips] = sprqi_stage_add_surface(stage, &flipped);
    surface_fill_flipped(&stage->atlas, still, flips);
    still->ready |= 1 << flips;
    return SPRQ_OK;
}

void sprqi_stage_refresh_flips(sprq_stage *stage, uint32_t picture) {
    const sprqi_stage_picture *still = &stage->pictures.items[picture];
    sprqi_surface *surfaces = stage->atlas.surfaces;
    for (unsigned flips = 1; flips < 8; flips++) {
        if (still->surfaces[flips]) {
            surfaces[still->surfaces[flips]].own_palette = surfaces[still->surfaces[0]].own_palette;
            surface_fill_flipped(&stage->atlas, still, flips);
        }
    }
}

/* Where a surface's picture keeps its number, which is 0 once it is dropped. */
static uint32_t *surface_entry(const sprq_stage *stage, size_t surface) {
    uint32_t name = stage->atlas.surfaces[surface].name;
    return &stage->pictures.items[name & SPRQ_CELL_PICTURE].surfaces[name >> SPRQI_FLIP_SHIFT];
}

static void surface_renumber(sprq_stage *stage) {
    uint32_t kept = 1;
    for (size_t i = 1; i < stage->surface_count; i++)
        if (*surface_entry(stage, i))
            *surface_entry(stage, i) = kept++;
    for (size_t i = 0; i < stage->layers.count; i++) {
        const sprqi_grid *grid = &stage->layers.items[i].grid;
        for (size_t at = 0; at < (size_t)grid->columns * grid->rows; at++)
            grid->cells[at] = (grid->cells[at] & ~SPRQI_GRID_SURFACE) |
                              *surface_entry(stage, grid->cells[at] & SPRQI_GRID_SURFACE);
    }
}

/* Surfaces lie in the order of their numbers, so each moves down into room that is already free. */
static void surface_move_down(sprq_stage *stage) {
    size_t count = stage->surface_count;
    stage->surface_count = 1;
    stage->pixel_count = SPRQI_BLANK_SIZE;
    stage->flipped_size = stage->aliases.count = 0;
    for (size_t i = 1; i < count; i++) {
        if (!*surface_entry(stage, i))
            continue;
        sprqi_surface surface = stage->atlas.surfaces[i];
        const uint8_t *from = stage->atlas.pixels + stage->atlas.offsets[i];
        bool alias = surface_is_alias(stage, &surface);
        if (alias)
            stage->aliases.items[stage->aliases.count++] = (uint32_t)stage->surface_count;
        size_t size = alias ? 0 : sprqi_surface_size(&surface);
        uint8_t *to = surface_append(stage, surface, size);
        if (to != from)
            memmove(to, from, size);
    }
}

void sprqi_stage_compact(sprq_stage *stage) {
    surface_renumber(stage);
    surface_move_down(stage);
    sprqi_stage_animate(stage);
    for (size_t i = 0; i < stage->layers.count; i++) {
        const sprqi_grid *grid = &stage->layers.items[i].grid;
        for (size_t at = 0; grid->starts && at < (size_t)grid->columns * grid->rows; at++)
            grid->starts[at] = stage->atlas.offsets[grid->cells[at] & SPRQI_GRID_SURFACE];
    }
    stage->revision++;
}
