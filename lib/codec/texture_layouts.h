/* The table of Nintendo 64 texture formats, in the order of their enum. */
#ifndef SPRQI_TEXTURE_LAYOUTS_H
#define SPRQI_TEXTURE_LAYOUTS_H

#include "codec/layouts.h"
#include "sprq/texture.h"

/* The `fmt` field of a display list's commands. */
typedef enum sprqi_texel_kind {
    SPRQI_TEXEL_RGBA = 0,
    SPRQI_TEXEL_INDEX = 2,
    SPRQI_TEXEL_INTENSITY_ALPHA = 3,
    SPRQI_TEXEL_INTENSITY = 4
} sprqi_texel_kind;

/* A colour format with alpha. An intensity is the same field three times. */
typedef struct sprqi_texture_layout {
    sprqi_colour_layout colour;
    sprqi_field alpha;
    uint8_t bits;
    sprqi_texel_kind kind;
} sprqi_texture_layout;

/* clang-format off */
static const sprqi_texture_layout sprqi_texture_layouts[SPRQ_TEXTURE_FORMAT_COUNT] = {
    {.colour = {.name = "rgba16", .bytes = 2, .big_endian = true, .red = {11, 5}, .green = {6, 5},
                .blue = {1, 5}, .per_unit = 1},
     .alpha = {0, 1}, .bits = 16, .kind = SPRQI_TEXEL_RGBA},
    {.colour = {.name = "rgba32", .bytes = 4, .big_endian = true, .red = {24, 8}, .green = {16, 8},
                .blue = {8, 8}, .per_unit = 1},
     .alpha = {0, 8}, .bits = 32, .kind = SPRQI_TEXEL_RGBA},
    {.colour = {.name = "ci4", .bytes = 1, .big_endian = true, .per_unit = 1},
     .bits = 4, .kind = SPRQI_TEXEL_INDEX},
    {.colour = {.name = "ci8", .bytes = 1, .big_endian = true, .per_unit = 1},
     .bits = 8, .kind = SPRQI_TEXEL_INDEX},
    {.colour = {.name = "ia4", .bytes = 1, .big_endian = true, .red = {1, 3}, .green = {1, 3},
                .blue = {1, 3}, .per_unit = 1},
     .alpha = {0, 1}, .bits = 4, .kind = SPRQI_TEXEL_INTENSITY_ALPHA},
    {.colour = {.name = "ia8", .bytes = 1, .big_endian = true, .red = {4, 4}, .green = {4, 4},
                .blue = {4, 4}, .per_unit = 1},
     .alpha = {0, 4}, .bits = 8, .kind = SPRQI_TEXEL_INTENSITY_ALPHA},
    {.colour = {.name = "ia16", .bytes = 2, .big_endian = true, .red = {8, 8}, .green = {8, 8},
                .blue = {8, 8}, .per_unit = 1},
     .alpha = {0, 8}, .bits = 16, .kind = SPRQI_TEXEL_INTENSITY_ALPHA},
    {.colour = {.name = "i4", .bytes = 1, .big_endian = true, .red = {0, 4}, .green = {0, 4},
                .blue = {0, 4}, .per_unit = 1},
     .bits = 4, .kind = SPRQI_TEXEL_INTENSITY},
    {.colour = {.name = "i8", .bytes = 1, .big_endian = true, .red = {0, 8}, .green = {0, 8},
                .blue = {0, 8}, .per_unit = 1},
     .bits = 8, .kind = SPRQI_TEXEL_INTENSITY},
};
/* clang-format on */

SPRQI_INLINE bool sprqi_texture_has_tlut(sprq_texture_format format) {
    return sprqi_texture_layouts[format].kind == SPRQI_TEXEL_INDEX;
}

#endif
