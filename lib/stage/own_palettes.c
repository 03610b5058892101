/* The palettes that come with images.
 *
 * They are kept apart from the stage's colours. Each frame gives them the colour numbers just past
 * those that its other pictures can reach, so that several small ones still fit in a byte. */
#include "stage/stage.h"

static bool own_has_alpha(const sprqi_own_palette *own, int first) {
    for (int i = first; i < own->size; i++)
        if (own->colours[i].a != 255)
            return true;
    return false;
}

/* Says whether the stage's palette 0 already has these colours. */
static bool own_equals_stage_palette(const sprq_stage *stage, const sprqi_own_palette *own) {
    int size = SPRQI_MIN(own->size, stage->desc.palette_size);
    if (size > stage->colours_set || own->top_index >= size)
        return false;
    for (int i = 1; i < size; i++)
        if (memcmp(&own->colours[i], &stage->colours[i], 3) != 0)
            return false;
    return !own_has_alpha(own, 1);
}

static int own_stored_index(const sprqi_own_palette *own, int index) {
    return own->colours[index].a == 0 ? 0 : index == 0 ? own->zero : index;
}

static void own_read(sprq_bytes palette, bool opaque, sprqi_own_palette *own) {
    memcpy(own->colours, palette.data, palette.size);
    own->size = (int)(palette.size / sizeof(sprq_rgba));
    if (!opaque && !own_has_alpha(own, 0))
        own->colours[0].a = 0;
    while (own->zero < own->size && own->colours[own->zero].a != 0)
        own->zero++;
}

/* The number of an equal palette, or else a free one, which may be past the list. */
static int own_find(const sprq_stage *stage, const sprqi_own_palette *own) {
    int number = (int)stage->own_palettes.count + 1;
    for (int i = number - 1; i > 0; i--) {
        const sprqi_own_palette *held = &stage->own_palettes.items[i - 1];
        if (held->users == 0)
            number = i;
        else if (held->size == own->size &&
                 memcmp(held->colours, own->colours, sizeof own->colours) == 0)
            return i;
    }
    return number;
}

sprq_status sprqi_stage_choose_colouring(sprq_stage *stage, sprq_bytes palette, bool opaque,
                                         const bool used[256], sprqi_colouring *colouring,
                                         sprq_error *error) {
    sprqi_own_palette *own = &colouring->own;
    own_read(palette, opaque, own);
    bool needs_true_colour = false;
    for (int i = 0; i < 256; i++) {
        if (!used[i])
            continue;
        int index = own_stored_index(own, i), alpha = own->colours[i].a;
        needs_true_colour |= (alpha != 0 && alpha != 255) || index > 255;
        own->top_index = SPRQI_MAX(own->top_index, index);
    }
    if (!needs_true_colour && own_equals_stage_palette(stage, own))
        return SPRQ_OK;
    int number = own_find(stage, own);
    colouring->has_own = true;
    colouring->true_colour = needs_true_colour || number >= SPRQI_OWN_PALETTES;
    colouring->own_palette = colouring->true_colour ? 0 : number;
    colouring->top_index = colouring->true_colour ? 0 : own->top_index;
    if (!SPRQI_LIST_RESERVE(stage->own_palettes, (size_t)colouring->own_palette))
        return SPRQI_NO_MEMORY(error);
    return SPRQ_OK;
}

void sprqi_stage_use_colouring(sprq_stage *stage, const sprqi_colouring *colouring, size_t count) {
    stage->top_index = SPRQI_MAX(stage->top_index, colouring->top_index);
    if (colouring->own_palette == 0) {
        stage->top_stage_index = SPRQI_MAX(stage->top_stage_index, colouring->top_index);
        return;
    }
    sprqi_own_palette *held = &stage->own_palettes.items[colouring->own_palette - 1];
    bool is_new = (size_t)colouring->own_palette > stage->own_palettes.count;
    if (is_new || held->users == 0)
        *held = colouring->own;
    stage->own_palettes.count += is_new;
    held->top_index = SPRQI_MAX(held->top_index, colouring->top_index);
    held->users += count;
    sprqi_stage_forget_colours(stage);
}

void sprqi_colouring_apply(const sprqi_colouring *colouring, const uint8_t *indices, int count,
                           uint8_t *pixels) {
    const sprqi_own_palette *own = &colouring->own;
    for (size_t i = 0; i < (size_t)count; i++) {
        if (colouring->true_colour)
            memcpy(pixels + 4 * i, &own->colours[indices[i]], 4);
        else
            pixels[i] = (uint8_t)own_stored_index(own, indices[i]);
    }
}

void sprqi_stage_share_own_palettes(sprq_stage *stage) {
    for (int number = 1; number <= (int)stage->own_palettes.count; number++) {
        sprqi_own_palette *own = &stage->own_palettes.items[number - 1];
        if (own->users == 0 || !own_equals_stage_palette(stage, own))
            continue;
        if (stage->pending)
            sprqi_stage_draw_pending(stage);
        for (size_t i = 0; i < stage->surface_count; i++)
            if (stage->atlas.surfaces[i].own_palette == number)
                stage->atlas.surfaces[i].own_palette = 0;
        for (size_t i = 0; i < stage->layers.count; i++)
            if (stage->layers.items[i].grid.traits.own_palette == number)
                stage->layers.items[i].grid.traits.own_palette = 0;
        stage->top_stage_index = SPRQI_MAX(stage->top_stage_index, own->top_index);
        own->users = 0;
        sprqi_stage_forget_colours(stage);
    }
}

int sprqi_stage_place_own_palettes(const sprq_stage *stage, int count, uint16_t *bases) {
    for (size_t i = 0; i < stage->own_palettes.count; i++) {
        const sprqi_own_palette *own = &stage->own_palettes.items[i];
        if (own->users == 0)
            continue;
        int span = 1;
        while (span <= own->top_index)
            span *= 2;
        /* Index 0 is never drawn, so it may lie on the last colour of the palette before. */
        int base = (count - 1 + span - 1) / span * span;
        bases[i + 1] = (uint16_t)base;
        count = base + own->top_index + 1;
    }
    return count;
}

void sprqi_stage_load_own_palettes(const sprq_stage *stage, sprqi_painter *painter) {
    for (size_t i = 0; i < stage->own_palettes.count; i++) {
        const sprqi_own_palette *own = &stage->own_palettes.items[i];
        if (own->users == 0)
            continue;
        int base = painter->own_bases[i + 1];
        sprqi_paint_set_colours(painter, base + 1, own->colours + 1, own->top_index);
        if (own->zero > 0 && own->zero <= own->top_index)
            sprqi_paint_set_colours(painter, base + own->zero, own->colours, 1);
    }
}
