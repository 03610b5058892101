/* One colour at a time, in any format. The master palette must have passed its check. */
#ifndef SPRQI_COLOURS_H
#define SPRQI_COLOURS_H

#include "base/pixels.h"
#include "codec/layouts.h"
#include "codec/nes_palette.h"

/* Checks that an image is one whose pixels have colours. */
SPRQI_PRIVATE sprq_status sprqi_image_check_coloured(const sprq_image *image, sprq_error *error);

/* A pixel of such an image. An index past the end of the palette is opaque black. */
SPRQI_INLINE sprq_rgba sprqi_image_colour(const sprq_image *image, int x, int y) {
    const uint8_t *row = sprqi_image_row(image, y);
    sprq_rgba colour = {.a = 255};
    if (image->format != SPRQ_PIXEL_INDEX8) {
        const uint8_t *pixel = row + 4 * (size_t)x;
        int red = image->format == SPRQ_PIXEL_BGRA32 ? 2 : 0;
        colour.r = pixel[red], colour.g = pixel[1], colour.b = pixel[2 - red], colour.a = pixel[3];
    } else if (row[x] < image->palette.size / sizeof colour) {
        colour = ((const sprq_rgba *)image->palette.data)[row[x]];
    }
    return colour;
}

/* How different two colours look: squared differences, weighted as the eye weighs the channels. */
#define SPRQI_COLOUR_DISTANCE(red, green, blue)                                                    \
    (3 * (red) * (red) + 4 * (green) * (green) + 2 * (blue) * (blue))
SPRQI_INLINE uint32_t sprqi_colour_distance(sprq_rgba a, sprq_rgba b) {
    int red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return (uint32_t)SPRQI_COLOUR_DISTANCE(red, green, blue);
}

/* The same for choosing among the NES's colours. Those are all grey or vivid, so here hue counts
 * for much more than saturation; otherwise the nearest to any muted colour would be a grey. */
SPRQI_PRIVATE uint32_t sprqi_nes_distance(sprq_rgba a, sprq_rgba b);

/* 0D is darker than black and upsets televisions; hues E and F only repeat black, which is 0F. */
SPRQI_INLINE bool sprqi_nes_is_offered(unsigned code) {
    return code == 0x0F || (code != 0x0D && code % 16 < 14);
}

typedef uint32_t sprqi_measure(sprq_rgba a, sprq_rgba b);
SPRQI_PRIVATE unsigned sprqi_nes_nearest(sprq_bytes master, sprq_rgba colour,
                                         sprqi_measure *measure);

SPRQI_INLINE unsigned sprqi_colour_to_code(sprq_colour_format format, sprq_bytes nes_master,
                                           sprq_rgba colour) {
    return format == SPRQ_COLOURS_NES ? sprqi_nes_nearest(nes_master, colour, sprqi_nes_distance)
                                      : sprqi_colour_narrow(&sprqi_colour_layouts[format], colour);
}

SPRQI_INLINE sprq_rgba sprqi_colour_from_code(sprq_colour_format format, sprq_bytes nes_master,
                                              unsigned code) {
    return format == SPRQ_COLOURS_NES ? sprqi_nes_colour(nes_master, code % SPRQI_NES_COLOURS)
                                      : sprqi_colour_widen(&sprqi_colour_layouts[format], code);
}

/* Entry `index` of palette memory. Colours that share a byte must be stored in order. */
SPRQI_INLINE unsigned sprqi_colour_load(const sprqi_colour_layout *layout, const uint8_t *stored,
                                        size_t index) {
    if (layout->bytes == 2)
        return sprqi_load16(stored + 2 * index, layout->big_endian);
    unsigned bits = 8U / layout->per_unit;
    return stored[index * bits / 8] >> index * bits % 8 & ((1U << bits) - 1);
}

SPRQI_INLINE void sprqi_colour_store(const sprqi_colour_layout *layout, uint8_t *stored,
                                     size_t index, unsigned code) {
    size_t bit = index * (8U / layout->per_unit);
    if (layout->bytes == 2)
        sprqi_store16(stored + 2 * index, code, layout->big_endian);
    else
        stored[bit / 8] = (uint8_t)(bit % 8 ? stored[bit / 8] | code << bit % 8 : code);
}

#endif
