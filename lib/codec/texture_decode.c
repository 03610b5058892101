#include "codec/texels.h"

#include "base/error.h"
#include "base/pixels.h"

/* What each code of a 4- or 8-bit texture stands for. */
typedef struct texture_palette {
    uint8_t rgba[256 * 4];
    size_t count;
} texture_palette;

SPRQI_INLINE unsigned texture_code(const uint8_t *texels, int bits, size_t at) {
    return bits == 8 ? texels[at] : texels[at / 2] >> (at % 2 ? 0 : 4) & 15;
}

static sprq_status texture_make_palette(const sprq_texture_desc *how, const uint8_t *texels,
                                        sprq_bytes tlut, texture_palette *palette,
                                        sprq_error *error) {
    int bits = sprqi_texture_layouts[how->format].bits;
    size_t codes = (size_t)1 << bits, count = (size_t)how->width * how->height;
    uint8_t every_code[256 * 2];
    if (!sprqi_texture_has_tlut(how->format)) {
        for (size_t code = 0; code < codes; code++)
            sprqi_store_be16(every_code + 2 * code, (unsigned)code);
        tlut = sprqi_bytes(every_code, 2 * codes);
    } else if (!tlut.data) {
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a %s texture needs a TLUT",
                          sprq_texture_format_name(how->format));
    }
    palette->count = SPRQI_MIN(tlut.size / 2, codes);
    for (size_t at = 0; palette->count < codes && at < count; at++)
        if (texture_code(texels, bits, at) >= palette->count)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "texel (%zu, %zu) has index %u, but the TLUT has %zu colours",
                              at % how->width, at / how->width, texture_code(texels, bits, at),
                              palette->count);
    sprqi_texels_widen(how, (const uint8_t *)tlut.data, palette->count, palette->rgba);
    return SPRQ_OK;
}

static void texture_look_up(const uint8_t *texels, int bits, size_t count, const uint8_t *palette,
                            uint8_t *rgba) {
    size_t at = 0;
    if (bits == 8) {
        SPRQI_UNROLL
        for (; at < count; at++)
            memcpy(rgba + 4 * at, palette + 4 * texels[at], 4);
    }
    for (; at + 2 <= count; at += 2) {
        size_t pair = texels[at / 2];
        memcpy(rgba + 4 * at, palette + 4 * (pair >> 4), 4);
        memcpy(rgba + 4 * at + 4, palette + 4 * (pair & 15), 4);
    }
    if (at < count)
        memcpy(rgba + 4 * at, palette + 4 * texture_code(texels, 4, at), 4);
}

/* Spreads out the rows that lie packed at the start of the image, and adds their reflections. */
SPRQI_INLINE void texture_reflect(const sprq_texture_desc *how, const sprq_image *image,
                                  size_t pixel_size) {
    size_t half = how->width * pixel_size;
    for (int y = how->height; how->mirror_x && y-- > 0;) {
        uint8_t *row = sprqi_image_row(image, y);
        memmove(row, sprqi_image_row(image, 0) + y * half, half);
        for (size_t at = 0; at < half; at += pixel_size)
            memcpy(row + 2 * half - pixel_size - at, row + at, pixel_size);
    }
    for (int y = how->height; y < image->height; y++)
        memcpy(sprqi_image_row(image, y), sprqi_image_row(image, image->height - 1 - y),
               image->pitch);
}

static void texture_draw(const sprq_texture_desc *how, const uint8_t *texels,
                         const texture_palette *palette, const sprq_image *image) {
    int bits = sprqi_texture_layouts[how->format].bits;
    size_t count = (size_t)how->width * how->height;
    uint8_t *pixels = sprqi_image_row(image, 0);
    if (bits == 8 * sprqi_pixel_size(image->format))
        memcpy(pixels, texels, count * (bits / 8));
    else if (bits == 16)
        sprqi_texels_widen(how, texels, count, pixels);
    else if (!how->indexed)
        texture_look_up(texels, bits, count, palette->rgba, pixels);
    else
        for (size_t at = 0; at < count; at++)
            pixels[at] = (uint8_t)texture_code(texels, 4, at);
    if (how->indexed)
        texture_reflect(how, image, 1);
    else
        texture_reflect(how, image, 4);
}

sprq_status sprq_texture_decode(const sprq_texture_desc *desc, sprq_bytes texels, sprq_bytes tlut,
                                sprq_image *image, sprq_error *error) {
    sprq_texture_desc how;
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    SPRQI_TRY(sprqi_texture_read_desc(desc, &how, error));
    SPRQI_TRY(sprqi_check_range("the width", how.width, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("the height", how.height, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_size("texels", texels.data, texels.size, 0, error));
    size_t size = sprq_texture_size(how.format, how.width, how.height);
    if (size == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%dx%d is past the limit of %d texels",
                          how.width, how.height, SPRQ_IMAGE_MAX_PIXELS);
    if (texels.size < size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%dx%d in %s takes %zu bytes, but there are %zu",
                          how.width, how.height, sprq_texture_format_name(how.format), size,
                          texels.size);
    const uint8_t *bytes = (const uint8_t *)texels.data;
    texture_palette palette;
    palette.count = 0;
    if (sprqi_texture_layouts[how.format].bits <= 8)
        SPRQI_TRY(texture_make_palette(&how, bytes, tlut, &palette, error));
    SPRQI_TRY(sprq_image_create(how.width << how.mirror_x, how.height << how.mirror_y,
                                how.indexed ? SPRQ_PIXEL_INDEX8 : SPRQ_PIXEL_RGBA32,
                                sprqi_bytes(palette.rgba, how.indexed ? 4 * palette.count : 0),
                                image, error));
    texture_draw(&how, bytes, &palette, image);
    return SPRQ_OK;
}
