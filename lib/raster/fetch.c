#include "raster/fetch.h"

#include "raster/tiles_vector.h"

void sprqi_tiles_init(sprqi_tiles *tiles, sprqi_fetching fetching, unsigned pixel_order,
                      const void *memory) {
    memset(tiles, 0, sizeof *tiles);
    for (unsigned x = 0; x < 16; x++)
        tiles->places[x] = (uint8_t)((x & 8) | sprqi_pixel_place(sprqi_fetch_layout(fetching),
                                                                 pixel_order, x & 7));
    tiles->memory = (const uint8_t *)memory;
    tiles->value_mask = 0x0F0F0F0F;
    tiles->pixel_order = pixel_order;
    tiles->fetching = fetching;
}

SPRQI_INLINE const uint8_t *fetch_row_of(sprqi_row_layout layout, const sprqi_tiles *tiles,
                                         const sprqi_cell_run *run, size_t cell) {
    return layout == SPRQI_PLANAR_2_APART ? tiles->banked[cell] + tiles->banked_row
                                          : tiles->memory + run->offsets[cell];
}

SPRQI_INLINE void fetch_scalar(sprqi_fetching fetching, sprqi_tiles tiles,
                               const sprqi_cell_run *run, size_t first, size_t chunks,
                               uint8_t *strip) {
    SPRQI_ASSERT(first + 8 * chunks <= SPRQI_MAX_CELLS &&
                 chunks * SPRQI_CHUNK <= SPRQI_STRIP_PITCH);
    sprqi_row_layout layout = sprqi_fetch_layout(fetching);
    int depth = sprqi_row_depth(layout);
    for (size_t cell = first; cell < first + 8 * chunks; cell++, strip += 8) {
        bool flip = layout != SPRQI_PLANAR_2_APART && (run->looks[cell] & 1);
        uint64_t values = sprqi_row_values(layout, fetch_row_of(layout, &tiles, run, cell),
                                           tiles.pixel_order, flip);
        if (depth == 4)
            values &= (uint8_t)tiles.value_mask * SPRQI_EACH_BYTE;
        uint64_t indices = values | (run->looks[cell] >> 8) * SPRQI_EACH_BYTE;
        memcpy(strip, &indices, sizeof indices);
        if (sprqi_fetch_is_wide(fetching)) {
            uint64_t clear = (uint8_t)tiles.clear_value * SPRQI_EACH_BYTE;
            uint64_t ranks =
                sprqi_row_opacity(values ^ clear, 8) & (run->ranks[cell] >> 8) * SPRQI_EACH_BYTE;
            memcpy(strip + SPRQI_STRIP_PITCH, &ranks, sizeof ranks);
        }
    }
}

#define FETCH_KERNEL(declared, name, call)                                                         \
    declared void name(const sprqi_tiles *tiles, const sprqi_cell_run *run, size_t first,          \
                       size_t chunks, uint8_t *strip) {                                            \
        call;                                                                                      \
    }
#define FETCH_SCALAR(name, fetching)                                                               \
    FETCH_KERNEL(static, name##_scalar, fetch_scalar(fetching, *tiles, run, first, chunks, strip))
#define FETCH_VECTOR(name, fetching)                                                               \
    FETCH_KERNEL(KERNEL, TIERED(name),                                                             \
                 TIERED(fetch_line)(fetching, tiles, run, first, chunks, strip))
/* clang-format off */
#define FETCH_KERNELS(each) \
    each(fetch_packed_4, SPRQI_FETCH_PACKED_4) \
    each(fetch_planar_2, SPRQI_FETCH_PLANAR_2) \
    each(fetch_planar_2_apart, SPRQI_FETCH_PLANAR_2_APART) \
    each(fetch_planar_4, SPRQI_FETCH_PLANAR_4) \
    each(fetch_wide_packed_4, SPRQI_FETCH_WIDE_PACKED_4) \
    each(fetch_wide_packed_8, SPRQI_FETCH_WIDE_PACKED_8) \
    each(fetch_wide_planar_2, SPRQI_FETCH_WIDE_PLANAR_2) \
    each(fetch_wide_planar_4_paired, SPRQI_FETCH_WIDE_PLANAR_4_PAIRED) \
    each(fetch_wide_planar_8_paired, SPRQI_FETCH_WIDE_PLANAR_8_PAIRED)
/* clang-format on */

FETCH_KERNELS(FETCH_SCALAR)

/* For each pixel of a chunk, the first byte of its cell's word among eight. */
static const uint8_t fetch_word_of_pixel[SPRQI_CHUNK] = {VEC_EIGHT(0),  VEC_EIGHT(2), VEC_EIGHT(4),
                                                         VEC_EIGHT(6),  VEC_EIGHT(8), VEC_EIGHT(10),
                                                         VEC_EIGHT(12), VEC_EIGHT(14)};

#define SPRQI_KERNELS "raster/fetch.inc"
#include "simd/each_tier.inc"
#define SPRQI_KERNELS "raster/fetch_band.inc"
#include "simd/each_tier.inc"

sprqi_fetch_kernel *sprqi_fetch_kernel_for(sprqi_fetching fetching, sprq_tier tier) {
#define FETCH_ROW(name, fetching) SPRQI_BY_TIER_UP_TO_32_BYTES(name),
    static sprqi_fetch_kernel *const kernels[][SPRQ_TIER_COUNT] = {FETCH_KERNELS(FETCH_ROW)};
    return kernels[fetching][sprqi_tier_up_to_32_bytes(tier)];
}

static sprqi_fetch_kernel *const fetch_bands_scalar[3] = {NULL, NULL, NULL};

sprqi_fetch_kernel *sprqi_band_kernel_for(sprqi_fetching fetching, sprq_tier tier) {
    static sprqi_fetch_kernel *const(*const kernels[])[3] = SPRQI_BY_TIER(fetch_bands);
    return fetching <= SPRQI_FETCH_PLANAR_2_APART ? (*kernels[tier])[fetching] : NULL;
}
