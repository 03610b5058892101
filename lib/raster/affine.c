#include "raster/affine.h"

#include "simd/vector.h"

SPRQI_INLINE sprqi_span_inside affine_sample_scalar(sprqi_texels texels, sprqi_texture texture,
                                                    sprqi_affine walk, int width, unsigned rank,
                                                    uint8_t *strip, uint16_t *codes) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WALK && walk.fraction_bits <= 16);
    sprqi_span_inside span = {0, 0};
    uint32_t u_mask = texture.wraps ? texture.width - 1U : UINT32_MAX, across = (uint32_t)walk.u;
    uint32_t v_mask = texture.wraps ? texture.height - 1U : UINT32_MAX, down = (uint32_t)walk.v;
    for (int x = 0; x < width; x++, across += (uint32_t)walk.du, down += (uint32_t)walk.dv) {
        uint32_t u = across >> walk.fraction_bits & u_mask, v = down >> walk.fraction_bits & v_mask;
        bool inside = u < texture.width && v < texture.height;
        uint16_t block = (uint16_t)(texture.first + v / 8 * texture.block_down +
                                    ((texture.first_across + u / 8 * texture.block_across) &
                                     texture.across_mask));
        unsigned texel = (v % 8 * texture.row_step + u % 8) * texture.spacing, value = 0;
        unsigned offset = (block + texel) & texture.offset_mask;
        if (texels == SPRQI_TEXELS_MAPPED && (inside || texture.fills))
            value =
                texture.memory[(inside ? texture.map[block] * 64 * texture.spacing : 0) + texel];
        else if (texels == SPRQI_TEXELS_WORDS && inside)
            memcpy(codes + x, texture.memory + 2 * offset, 2);
        else if (texels != SPRQI_TEXELS_MAPPED && inside && offset >= texture.least_offset)
            value = texels == SPRQI_TEXELS_BYTES
                        ? texture.memory[offset]
                        : texture.memory[offset / 2] >> offset % 2 * 4 & 15;
        if (texels != SPRQI_TEXELS_WORDS)
            strip[x] = (uint8_t)value;
        bool opaque = texels == SPRQI_TEXELS_WORDS ? inside : value != 0;
        strip[SPRQI_STRIP_PITCH + x] = (uint8_t)(opaque ? rank : 0);
        if (inside)
            span.begin = span.end > 0 ? span.begin : x, span.end = x + 1;
    }
    return span;
}

#define AFFINE_KERNEL(declared, name, call)                                                        \
    declared sprqi_span_inside name(const sprqi_texture *texture, const sprqi_affine *walk,        \
                                    int width, unsigned rank, uint8_t *strip, uint16_t *codes) {   \
        return call;                                                                               \
    }
#define AFFINE_SCALAR(name, texels)                                                                \
    AFFINE_KERNEL(static, name##_scalar,                                                           \
                  affine_sample_scalar(texels, *texture, *walk, width, rank, strip, codes))
#define AFFINE_VECTOR(name, texels)                                                                \
    AFFINE_KERNEL(KERNEL, TIERED(name),                                                            \
                  TIERED(affine_sample)(texels, texture, walk, width, rank, strip, codes))
/* clang-format off */
#define AFFINE_KERNELS(each) \
    each(affine_mapped, SPRQI_TEXELS_MAPPED) \
    each(affine_bytes, SPRQI_TEXELS_BYTES) \
    each(affine_nibbles, SPRQI_TEXELS_NIBBLES) \
    each(affine_words, SPRQI_TEXELS_WORDS)
/* clang-format on */

AFFINE_KERNELS(AFFINE_SCALAR)

#define SPRQI_KERNELS "raster/affine.inc"
#include "simd/each_tier.inc"

sprqi_sample_kernel *sprqi_sample_kernel_for(sprqi_texels texels, sprq_tier tier) {
#define AFFINE_ROW(name, texels) SPRQI_BY_TIER_UP_TO_32_BYTES(name),
    static sprqi_sample_kernel *const kernels[][SPRQ_TIER_COUNT] = {AFFINE_KERNELS(AFFINE_ROW)};
    return kernels[texels][sprqi_tier_up_to_32_bytes(tier)];
}
