/* Listing what a frame shows, back to front, and which slices of the screen each thing is in. */
#include "stage/stage.h"

static sprqi_area items_screen(const sprq_stage *stage) {
    sprqi_area screen = {
        .left = 0, .top = 0, .right = stage->desc.width, .bottom = stage->desc.height};
    return screen;
}

/* Where sprites come from: a layer's objects, or the queue, whose `layer` is -1. */
typedef struct items_source {
    int64_t x, y;
    int layer, palette;
    bool plain;
} items_source;

/* Adds the pieces of a sprite that are on the screen. */
SPRQI_INLINE void items_add_sprite(const sprq_stage *stage, sprqi_worker *worker,
                                   const sprq_stage_sprite *sprite, items_source source) {
    sprqi_item *placed = worker->items.items + worker->items.count;
    size_t count = sprqi_stage_place(stage, sprite, source.x, source.y, placed), kept = 0;
    sprqi_needs *needs = &worker->sprite_needs;
    bool blends = sprite->blend | sprite->transparency | sprqi_sprite_is_tinted(sprite);
    for (size_t i = 0; i < count; i++) {
        sprqi_item *item = &placed[i];
        if (sprqi_area_is_empty(sprqi_area_overlap(item->box, items_screen(stage))))
            continue;
        const sprqi_surface *surface = &stage->atlas.surfaces[item->surface];
        item->layer = source.layer;
        item->palette = (uint16_t)(item->palette + source.palette);
        item->plain = source.plain & !(blends | sprite->masked | item->warped);
        needs->blending |= surface->true_colour | blends;
        needs->top_palette = SPRQI_MAX(needs->top_palette, item->palette + surface->palette);
        if (kept++ != i)
            placed[kept - 1] = *item;
    }
    worker->items.count += kept;
}

SPRQI_INLINE bool items_may_show(const sprq_stage *stage, sprqi_area box, items_source source) {
    return (box.right > source.x) & (box.left < source.x + stage->desc.width) &
           (box.bottom > source.y) & (box.top < source.y + stage->desc.height);
}

static void items_add_objects(const sprq_stage *stage, sprqi_worker *worker,
                              const sprqi_stage_layer *layer, items_source source) {
    const sprqi_area *bounds = layer->object_bounds.items;
    size_t count = layer->objects.count;
    for (size_t first = 0; first < count; first += SPRQI_OBJECT_RUN) {
        if (!items_may_show(stage, bounds[count + first / SPRQI_OBJECT_RUN], source))
            continue;
        for (size_t i = first; i < SPRQI_MIN(first + SPRQI_OBJECT_RUN, count); i++)
            if (items_may_show(stage, bounds[i], source))
                items_add_sprite(stage, worker, &layer->objects.items[i], source);
    }
}

static void items_add_layer(const sprq_stage *stage, sprqi_worker *worker, int number,
                            bool priority) {
    const sprqi_stage_layer *layer = &stage->layers.items[number];
    sprqi_item *cells = &worker->items.items[worker->items.count++];
    memset(cells, 0, sizeof *cells);
    cells->box = items_screen(stage);
    cells->layer = number;
    cells->priority = priority;
    if (priority || layer->settings.hidden)
        return;
    sprqi_blend_mode mode = sprqi_stage_blend_mode(layer);
    items_source source = {.layer = number,
                           .palette = layer->settings.palette,
                           .plain = sprqi_blend_is_plain(&mode) && !sprqi_stage_has_window(layer)};
    sprqi_stage_scroll(stage, layer, &source.x, &source.y);
    items_add_objects(stage, worker, layer, source);
}

/* Adds the layers' cells that go behind the sprites at `z`. `next` holds a place in each order. */
static void items_add_layers(const sprq_stage *stage, sprqi_worker *worker, int64_t z,
                             size_t next[2]) {
    for (;;) {
        int64_t z_of[2];
        for (int priority = 0; priority < 2; priority++)
            z_of[priority] =
                next[priority] == stage->order[priority].count
                    ? INT64_MAX
                    : sprqi_stage_z(
                          &stage->layers.items[stage->order[priority].items[next[priority]]],
                          priority);
        bool priority = z_of[1] < z_of[0];
        if (priority ? z_of[1] >= z : z_of[0] > z)
            return;
        items_add_layer(stage, worker, stage->order[priority].items[next[priority]++], priority);
    }
}

static void items_sort_into_bins(const sprq_stage *stage, sprqi_worker *worker) {
    size_t words = (worker->items.count + 63) / 64;
    int last_line = stage->desc.height - 1, bits = stage->bin_bits;
    if (words > 0)
        memset(worker->bins.items, 0, ((last_line >> bits) + 1) * words * sizeof(uint64_t));
    for (size_t i = 0; i < worker->items.count; i++) {
        sprqi_area box = worker->items.items[i].box;
        size_t first = SPRQI_MAX(box.top, 0) >> bits,
               last = SPRQI_MIN(box.bottom - 1, last_line) >> bits;
        uint64_t *bins = worker->bins.items + i / 64, bit = (uint64_t)1 << i % 64;
        /* Most are in three bins at most, which need no branch that is hard to predict. */
        bins[first * words] |= bit;
        bins[(first + last) / 2 * words] |= bit;
        bins[last * words] |= bit;
        for (size_t bin = first + 1; last - first > 2 && bin < last; bin++)
            bins[bin * words] |= bit;
    }
}

static void items_list(const sprq_stage *stage, sprqi_worker *worker) {
    size_t next[2] = {0, 0}, count;
    worker->items.count = 0;
    memset(&worker->sprite_needs, 0, sizeof worker->sprite_needs);
    for (int z = 0; z < stage->desc.z_levels; z++) {
        items_add_layers(stage, worker, z, next);
        const uint32_t *queued = sprq_queue_objects(stage->queue, z, &count);
        for (size_t i = 0; i < count; i++) {
            const sprq_stage_sprite *sprite = &stage->sprites.items[queued[i]];
            items_source source = {.x = sprite->in_world ? stage->camera_x : 0,
                                   .y = sprite->in_world ? stage->camera_y : 0,
                                   .layer = -1,
                                   .plain = true};
            items_add_sprite(stage, worker, sprite, source);
        }
    }
    items_add_layers(stage, worker, INT64_MAX - 1, next);
    items_sort_into_bins(stage, worker);
    worker->revision = stage->revision;
}

sprqi_needs sprqi_stage_list_items(const sprq_stage *stage, sprqi_worker *worker) {
    if (worker->revision != stage->revision)
        items_list(stage, worker);
    sprqi_needs needs = worker->sprite_needs;
    for (size_t i = 0; i < stage->layers.count; i++) {
        const sprqi_stage_layer *layer = &stage->layers.items[i];
        sprqi_blend_mode mode = sprqi_stage_blend_mode(layer);
        if (layer->settings.hidden || mode.tint.a == 0)
            continue;
        needs.blending |= !sprqi_blend_is_plain(&mode) || layer->settings.fill.a ||
                          layer->grid.traits.true_colour;
        needs.top_palette =
            SPRQI_MAX(needs.top_palette, layer->settings.palette + layer->grid.traits.top_palette);
    }
    return needs;
}
