#include "raster/affine.h"

#include "simd/vector.h"

SPRQI_INLINE void affine_sample_scalar(sprqi_texels texels, sprqi_texture texture,
                                       sprqi_affine walk, int width, unsigned rank, uint8_t *strip,
                                       uint16_t *codes) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WALK);
    bool mapped = texels == SPRQI_TEXELS_MAPPED;
    uint32_t across = (uint32_t)walk.u, down = (uint32_t)walk.v,
             mask = mapped ? texture.width - 1U : 0xFFFF;
    for (int x = 0; x < width; x++, across += (uint32_t)walk.du, down += (uint32_t)walk.dv) {
        uint32_t u = across >> 8 & mask, v = down >> 8 & mask, value;
        uint32_t row = v / 8 * texture.block_down, column = u / 8 * texture.block_across;
        uint32_t texel = v % 8 * texture.row_step + u % 8 * texture.spacing;
        uint32_t offset = (texture.first + row +
                           ((texture.first_across + column) & texture.across_mask) + texel) &
                          texture.offset_mask;
        offset = SPRQI_MIN(offset, texture.last_offset);
        if (mapped)
            value = texture.memory[texture.map[row + column] * 8U * texture.row_step + texel];
        else if (texels == SPRQI_TEXELS_WORDS)
            value = 1, memcpy(codes + x, texture.memory + 2 * offset, 2);
        else if (offset < texture.least_offset)
            value = 0;
        else
            value = texels == SPRQI_TEXELS_BYTES
                        ? texture.memory[offset]
                        : texture.memory[offset / 2] >> offset % 2 * 4 & 15;
        if (texels != SPRQI_TEXELS_WORDS)
            strip[x] = (uint8_t)value;
        strip[SPRQI_STRIP_PITCH + x] = (uint8_t)(value ? rank : 0);
    }
}

#define AFFINE_KERNEL(declared, name, call)                                                        \
    declared void name(const sprqi_texture *texture, const sprqi_affine *walk, int width,          \
                       unsigned rank, uint8_t *strip, uint16_t *codes) {                           \
        call;                                                                                      \
    }
#define AFFINE_SCALAR(name, texels)                                                                \
    AFFINE_KERNEL(static, name##_scalar,                                                           \
                  affine_sample_scalar(texels, *texture, *walk, width, rank, strip, codes))
#define AFFINE_VECTOR(name, texels)                                                                \
    AFFINE_KERNEL(KERNEL, TIERED(name),                                                            \
                  TIERED(affine_sample)(texels, texture, walk, (size_t)width, rank, strip, codes))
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
    return kernels[texels][tier];
}
