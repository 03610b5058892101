#include "codec/texels.h"

#include "base/error.h"
#include "base/names.h"
#include "simd/vector.h"

SPRQI_DEFINE_NAMES(sprq_texture_format, format, sprqi_texture_layouts, "texture format")

size_t sprq_texture_size(sprq_texture_format format, int width, int height) {
    uint64_t texels = (uint64_t)width * (uint64_t)height;
    if (!sprq_texture_format_name(format) || width < 1 || height < 1 ||
        texels > SPRQ_IMAGE_MAX_PIXELS)
        return 0;
    return (size_t)((texels * sprqi_texture_layouts[format].bits + 7) / 8);
}

sprq_status sprqi_texture_read_desc(const sprq_texture_desc *desc, sprq_texture_desc *how,
                                    sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(how, sizeof *how, desc, error));
    SPRQI_TRY(
        sprqi_check_range("the format", how->format, 0, SPRQ_TEXTURE_FORMAT_COUNT - 1, error));
    if (how->tlut_format != SPRQ_TEXTURE_RGBA16 && how->tlut_format != SPRQ_TEXTURE_IA16)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a TLUT must be rgba16 or ia16");
    if (how->indexed && !sprqi_texture_has_tlut(how->format))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only ci4 and ci8 textures have indices");
    return sprqi_tier_resolve(&how->tier, error);
}

/* A level widens to level * widen >> 7, and a byte narrows to (byte + bias) * narrow >> shift. */
typedef struct texel_scale {
    uint16_t widen, bias, narrow, shift;
} texel_scale;

/* By the bits in a channel: n64graphics' divisions, as products that fit 16 bits. */
/* clang-format off */
static const texel_scale texel_scales[] = {
    /* 0 */ {.widen = 0},
    /* 1 */ {.widen = 255 << 7, .bias = 255, .narrow = 1, .shift = 8}, /* all but 0 is opaque */
    /* 2 */ {.widen = 0},
    /* 3 */ {.widen = 36 << 7, .narrow = 57, .shift = 11},  /* byte / 36 */
    /* 4 */ {.widen = 17 << 7, .narrow = 241, .shift = 12}, /* byte / 17 */
    /* level * 255 / 31, and (byte + 4) * 31 / 255 */
    /* 5 */ {.widen = 1053, .bias = 4, .narrow = 249, .shift = 11},
    /* 6 */ {.widen = 0},
    /* 7 */ {.widen = 0},
    /* 8 */ {.widen = 1 << 7, .narrow = 1},
};
/* clang-format on */

/* The console instead widens by writing a level's bits again and again. */
enum { TEXEL_REPEAT_3_BITS = (1 << 6 | 1 << 3 | 1) << 6, TEXEL_REPEAT_5_BITS = (1 << 5 | 1) << 5 };

typedef struct texel_channels {
    sprqi_field fields[4];
    texel_scale scales[4];
    unsigned least_alpha;
    bool grey;
} texel_channels;

static texel_channels texels_describe(const sprq_texture_desc *how, bool hardware) {
    const sprqi_texture_layout *layout =
        &sprqi_texture_layouts[sprqi_texture_has_tlut(how->format) ? how->tlut_format
                                                                   : how->format];
    const sprqi_colour_layout *colour = &layout->colour;
    bool alpha_is_intensity = hardware && layout->kind == SPRQI_TEXEL_INTENSITY;
    texel_channels channels;
    channels.fields[0] = colour->red;
    channels.fields[1] = colour->green;
    channels.fields[2] = colour->blue;
    channels.fields[3] = alpha_is_intensity ? colour->red : layout->alpha;
    channels.least_alpha = channels.fields[3].bits == 0 ? 255 : 0;
    channels.grey = layout->kind != SPRQI_TEXEL_RGBA;
    for (int i = 0; i < 4; i++) {
        int bits = channels.fields[i].bits;
        channels.scales[i] = texel_scales[bits];
        if (hardware && (bits == 3 || bits == 5))
            channels.scales[i].widen = bits == 3 ? TEXEL_REPEAT_3_BITS : TEXEL_REPEAT_5_BITS;
    }
    return channels;
}

static size_t texels_widen_scalar(texel_channels channels, const uint8_t *words, size_t count,
                                  uint8_t *rgba) {
    for (size_t at = 0; at < count; at++, rgba += 4) {
        uint32_t code = sprqi_load_be16(words + 2 * at);
        SPRQI_UNROLL
        for (int i = 0; i < 4; i++)
            rgba[i] =
                (uint8_t)(sprqi_field_get(channels.fields[i], code) * channels.scales[i].widen >>
                          7);
        rgba[3] |= (uint8_t)channels.least_alpha;
    }
    return count;
}

static size_t texels_narrow_scalar(texel_channels channels, const uint8_t *rgba, size_t count,
                                   uint8_t *words) {
    for (size_t at = 0; at < count; at++, rgba += 4) {
        unsigned intensity = (rgba[0] + rgba[1] + rgba[2] + 1U) / 3, code = 0;
        SPRQI_UNROLL
        for (int i = 0; i < 4; i++) {
            texel_scale scale = channels.scales[i];
            unsigned byte = channels.grey && i < 3 ? intensity : rgba[i];
            code |= (byte + scale.bias) * scale.narrow >> scale.shift << channels.fields[i].shift;
        }
        sprqi_store_be16(words + 2 * at, code);
    }
    return count;
}

#define SPRQI_KERNELS "codec/texels.inc"
#include "simd/each_tier.inc"

typedef size_t texel_kernel(texel_channels channels, const uint8_t *from, size_t count,
                            uint8_t *to);

void sprqi_texels_widen(const sprq_texture_desc *how, const uint8_t *words, size_t count,
                        uint8_t *rgba) {
    static texel_kernel *const by_tier[] = SPRQI_BY_TIER(texels_widen);
    texel_channels channels = texels_describe(how, how->hardware);
    size_t done = by_tier[how->tier](channels, words, count, rgba);
    texels_widen_scalar(channels, words + 2 * done, count - done, rgba + 4 * done);
}

void sprqi_texels_narrow(const sprq_texture_desc *how, const uint8_t *rgba, size_t count,
                         uint8_t *words) {
    static texel_kernel *const by_tier[] = SPRQI_BY_TIER(texels_narrow);
    texel_channels channels = texels_describe(how, false);
    size_t done = by_tier[how->tier](channels, rgba, count, words);
    texels_narrow_scalar(channels, rgba + 4 * done, count - done, words + 2 * done);
}
