#include "compose/blend.h"

static void blend_encode(sprqi_blender *blender, const sprqi_kernels *kernels, int first,
                         int count) {
    const sprqi_output pixels = {.pixels = (uint8_t *)(blender->pixels + first),
                                 .pixel_size = sizeof *blender->pixels,
                                 .width = count,
                                 .rows = 1};
    if (!blender->shows_indices)
        kernels->mix.encode(&blender->encoding, blender->codes + first, &pixels);
}

void sprqi_blender_set_output(sprqi_blender *blender, const sprqi_kernels *kernels,
                              sprqi_code_output encoding, const uint8_t *palette) {
    static const sprq_rgba unused = {0, 0, 0, 0};
    SPRQI_ASSERT(blender->entries == SPRQI_PAGE || blender->entries == 2 * SPRQI_PAGE);
    blender->encoding = encoding;
    blender->shows_indices = encoding.format > SPRQ_PIXEL_NATIVE16;
    for (int entry = 0; blender->shows_indices && entry < blender->entries + SPRQI_PAGE; entry++)
        blender->pixels[entry] = sprqi_pixel_encode(encoding.format, unused, 0,
                                                    entry < blender->entries ? (unsigned)entry : 0);
    memcpy(blender->codes, palette, (size_t)blender->entries * 2);
    blend_encode(blender, kernels, 0, blender->entries);
}

void sprqi_blender_update(sprqi_blender *blender, const sprqi_kernels *kernels,
                          const uint8_t *palette) {
    enum { BLOCK = 64 };
    for (int first = 0; first < blender->entries; first += BLOCK, palette += 2 * BLOCK) {
        if (kernels->same((const uint8_t *)(blender->codes + first), palette, 2 * BLOCK))
            continue;
        memcpy(blender->codes + first, palette, 2 * BLOCK);
        blend_encode(blender, kernels, first, BLOCK);
    }
}

void sprqi_use_own_colours(sprqi_blender *blender, const sprqi_kernels *kernels, uint8_t *strip,
                           int width) {
    for (uint8_t x = 0, *end = strip + SPRQI_BLEND_WIDTH; strip != end; x++)
        *strip++ = x;
    blend_encode(blender, kernels, blender->entries, width);
}

void sprqi_show_colour(sprqi_compositor *compositor, sprqi_blender *blender, sprqi_target *target,
                       unsigned code) {
    uint16_t value, *values = blender->front.entries;
    sprqi_code_put(&value, 0, blender->shows_indices ? 0 : code);
    for (int x = 0; x < 2 * SPRQI_BLEND_WIDTH; x++)
        values[x] = value;
    const sprqi_row row = {values, !blender->shows_indices};
    sprqi_show_row(compositor, blender, target, row);
}
