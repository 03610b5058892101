/* A palette held in the output's pixel format, so that drawing only copies bytes. */
#ifndef SPRQI_PALETTE_H
#define SPRQI_PALETTE_H

#include "base/bytes.h"
#include "sprq/image.h"

/* One output pixel: as many of its first bytes in memory as the format has. */
typedef uint32_t sprqi_pixel;

/* A colour in a table of thousands. Such a table has a spare one at its end, for wide loads. */
typedef struct sprqi_rgb {
    uint8_t r, g, b;
} sprqi_rgb;

SPRQI_INLINE sprq_rgba sprqi_opaque_rgb(sprqi_rgb colour) {
    sprq_rgba opaque = {colour.r, colour.g, colour.b, 255};
    return opaque;
}

typedef struct sprqi_palette {
    SPRQI_ALIGNED(64) uint8_t planes[4][256]; /* each byte of each pixel, for byte shuffles */
    sprqi_pixel pixels[256];
    int entries;    /* every index is below this; fewer are faster */
    bool has_alpha; /* otherwise 32-bit pixels are known to be opaque */
} sprqi_palette;

/* `code` is what the native formats show, and `index` what the indexed ones do. */
SPRQI_INLINE sprqi_pixel sprqi_pixel_encode(sprq_pixel_format format, sprq_rgba colour,
                                            unsigned code, unsigned index) {
    bool big_endian = sprqi_host_is_big_endian();
    uint32_t r = colour.r, g = colour.g, b = colour.b, a = colour.a;
    switch (format) {
    case SPRQ_PIXEL_RGBA32:
        return big_endian ? r << 24 | g << 16 | b << 8 | a : a << 24 | b << 16 | g << 8 | r;
    case SPRQ_PIXEL_BGRA32:
        return big_endian ? b << 24 | g << 16 | r << 8 | a : a << 24 | r << 16 | g << 8 | b;
    case SPRQ_PIXEL_RGB565:
        return (r >> 3 << 11 | g >> 2 << 5 | b >> 3) << (big_endian ? 16 : 0);
    case SPRQ_PIXEL_NATIVE16:
    case SPRQ_PIXEL_INDEX16:
        return ((format == SPRQ_PIXEL_NATIVE16 ? code : index) & 0xFFFF) << (big_endian ? 16 : 0);
    default:
        return ((format == SPRQ_PIXEL_NATIVE8 ? code : index) & 0xFF) << (big_endian ? 24 : 0);
    }
}

SPRQI_INLINE void sprqi_palette_set(sprqi_palette *palette, int index, sprqi_pixel pixel) {
    uint8_t bytes[4];
    memcpy(bytes, &pixel, sizeof bytes);
    palette->pixels[index] = pixel;
    SPRQI_UNROLL
    for (int plane = 0; plane < 4; plane++)
        palette->planes[plane][index] = bytes[plane];
}

#endif
