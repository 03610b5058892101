/* The pixels that a painter reads: every picture, in each orientation that is in use. */
#ifndef SPRQI_PAINT_ATLAS_H
#define SPRQI_PAINT_ATLAS_H

#include "paint/kernels.h"

/* A picture in one of its eight orientations, so that no inner loop has to flip. */
typedef struct sprqi_surface {
    int32_t width, height;
    int32_t offset_x, offset_y; /* from the bottom left of a cell */
    uint32_t name;              /* for its owner: the picture and flips that it stands for */
    uint8_t palette;
    uint8_t own_palette; /* from 1, if it has colours that take the place of palette 0 */
    bool true_colour;
} sprqi_surface;

/* Surface 0 is blank: it has no size, and its pixels are this many zeros. */
enum { SPRQI_BLANK_SIZE = 128 * 128 };
/* So many own palettes take half of all colour numbers at worst. */
enum { SPRQI_OWN_PALETTES = 128 };

typedef struct sprqi_atlas {
    uint8_t *pixels;   /* each surface's rows without gaps; an overrun's worth follows the last */
    uint32_t *offsets; /* of each surface in `pixels`; apart from the rest, to stay in the cache */
    sprqi_surface *surfaces;
    const uint16_t *own_bases; /* the base of each own palette; the first is 0 */
    int palette_bits;
} sprqi_atlas;

/* A base is the colour number of index 0, which is ORed into the other indices. */
SPRQI_INLINE unsigned sprqi_palette_base(const sprqi_atlas *atlas, unsigned palette,
                                         unsigned own_palette) {
    return palette ? palette << atlas->palette_bits & 0xFFFF : atlas->own_bases[own_palette];
}

SPRQI_INLINE unsigned sprqi_atlas_base(const sprqi_atlas *atlas, uint32_t surface,
                                       unsigned palette) {
    const sprqi_surface *shape = &atlas->surfaces[surface];
    return sprqi_palette_base(atlas, shape->palette + palette, shape->own_palette);
}

SPRQI_INLINE size_t sprqi_surface_size(const sprqi_surface *surface) {
    return (size_t)surface->width * surface->height * (surface->true_colour ? 4 : 1);
}

SPRQI_INLINE sprqi_block sprqi_atlas_block(const sprqi_atlas *atlas, uint32_t surface,
                                           unsigned palette) {
    const sprqi_surface *shape = &atlas->surfaces[surface];
    SPRQI_ASSERT(atlas->pixels); /* even the blank surface has some */
    sprqi_block block = {.pixels = atlas->pixels + atlas->offsets[surface],
                         .pitch = (size_t)shape->width * (shape->true_colour ? 4 : 1),
                         .width = shape->width,
                         .rows = shape->height,
                         .base = sprqi_atlas_base(atlas, surface, palette),
                         .true_colour = shape->true_colour};
    return block;
}

#endif
