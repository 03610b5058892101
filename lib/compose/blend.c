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
    blender->encodes_quickly = !blender->shows_indices && (!encoding.colours || encoding.curves);
    memcpy(blender->codes, palette, (size_t)blender->entries * 2);
    blend_encode(blender, kernels, 0, blender->entries);
    for (int entry = 0; blender->shows_indices && entry < blender->entries + SPRQI_PAGE; entry++)
        blender->pixels[entry] = sprqi_pixel_encode(encoding.format, unused, 0,
                                                    entry < blender->entries ? (unsigned)entry : 0);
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
    for (int x = 0; x < SPRQI_BLEND_WIDTH; x += 16) {
        static const uint8_t first[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        for (int i = 0; i < 16; i++)
            strip[x + i] = (uint8_t)(first[i] | x);
    }
    blend_encode(blender, kernels, blender->entries, width);
}

void sprqi_show_colour(sprqi_compositor *compositor, sprqi_blender *blender, sprqi_target *target,
                       unsigned code) {
    uint16_t stored;
    sprqi_pixel pixel = blender->pixels[0];
    const sprqi_output one = {
        .pixels = (uint8_t *)&pixel, .pixel_size = sizeof pixel, .width = 1, .rows = 1};
    sprqi_code_put(&stored, 0, code);
    if (!blender->shows_indices)
        compositor->kernels.mix.encode(&blender->encoding, &stored, &one);
    compositor->palette.entries = 1;
    sprqi_palette_set(&compositor->palette, 0, pixel);
    sprqi_show_index(compositor, target, 0);
}
