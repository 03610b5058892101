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
    {{"rgba16", 2, true, {11, 5}, {6, 5},  {1, 5}, 1, 0}, {0, 1}, 16, SPRQI_TEXEL_RGBA},
    {{"rgba32", 4, true, {24, 8}, {16, 8}, {8, 8}, 1, 0}, {0, 8}, 32, SPRQI_TEXEL_RGBA},
    {{"ci4",    1, true, {0, 0},  {0, 0},  {0, 0}, 1, 0}, {0, 0},  4, SPRQI_TEXEL_INDEX},
    {{"ci8",    1, true, {0, 0},  {0, 0},  {0, 0}, 1, 0}, {0, 0},  8, SPRQI_TEXEL_INDEX},
    {{"ia4",    1, true, {1, 3},  {1, 3},  {1, 3}, 1, 0}, {0, 1},  4, SPRQI_TEXEL_INTENSITY_ALPHA},
    {{"ia8",    1, true, {4, 4},  {4, 4},  {4, 4}, 1, 0}, {0, 4},  8, SPRQI_TEXEL_INTENSITY_ALPHA},
    {{"ia16",   2, true, {8, 8},  {8, 8},  {8, 8}, 1, 0}, {0, 8}, 16, SPRQI_TEXEL_INTENSITY_ALPHA},
    {{"i4",     1, true, {0, 4},  {0, 4},  {0, 4}, 1, 0}, {0, 0},  4, SPRQI_TEXEL_INTENSITY},
    {{"i8",     1, true, {0, 8},  {0, 8},  {0, 8}, 1, 0}, {0, 0},  8, SPRQI_TEXEL_INTENSITY},
};
/* clang-format on */

SPRQI_INLINE bool sprqi_texture_has_tlut(sprq_texture_format format) {
    return sprqi_texture_layouts[format].kind == SPRQI_TEXEL_INDEX;
}

#endif
