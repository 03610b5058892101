#include "raster/fetch.h"

#include "raster/decode.h"
#include "raster/tiles_vector.h"

void sprqi_tiles_init(sprqi_tiles *tiles, const sprqi_fetcher *fetcher, unsigned pixel_order,
                      const void *memory) {
    memset(tiles, 0, sizeof *tiles);
    for (unsigned x = 0; x < 16; x++)
        tiles->places[x] =
            (uint8_t)((x & 8) | sprqi_pixel_place(fetcher->layout, pixel_order, x & 7));
    tiles->memory = (const uint8_t *)memory;
    tiles->value_mask = 0x0F0F0F0F;
    tiles->pixel_order = pixel_order;
    tiles->fetcher = fetcher;
}

SPRQI_INLINE sprqi_decoding fetch_decoding(sprqi_row_layout layout, bool wide) {
    return wide                       ? SPRQI_DECODE_RANKED_WORDS
           : layout == SPRQI_PLANAR_2 ? SPRQI_DECODE_BYTES
                                      : SPRQI_DECODE_WORDS;
}

/* Which cells hold some pixels of a map's row. */
typedef struct fetch_extent {
    size_t column, count; /* to decode */
    size_t first, chunks; /* of those, to draw */
    size_t skipped;       /* the pixels drawn before the first that is wanted */
} fetch_extent;

SPRQI_INLINE fetch_extent fetch_extent_of(size_t x, size_t width) {
    SPRQI_ASSERT(width > 0 && width <= SPRQI_MAX_WIDTH);
    size_t chunks = (x % 8 + width + SPRQI_CHUNK - 1) / SPRQI_CHUNK;
    /* Whole chunks are better where they need no more, since a load that straddles two of the
     * decoder's stores has to wait for both. */
    size_t skipped = x % SPRQI_CHUNK + width <= chunks * SPRQI_CHUNK ? x % SPRQI_CHUNK : x % 8;
    size_t before = x % (8 * SPRQI_CELL_GROUP);
    fetch_extent extent = {.column = (x - before) / 8,
                           .count = (before + width + 7) / 8,
                           .first = (before - skipped) / 8,
                           .chunks = chunks,
                           .skipped = skipped};
    return extent;
}

/* Says whether a line, all of whose entries are the same, has no opaque pixel. */
SPRQI_INLINE bool fetch_is_blank(sprqi_row_layout layout, const sprqi_tile_layer *layer) {
    const uint8_t *row = layer->tiles.memory + layer->run.offsets[0];
    uint32_t bits = layer->tiles.clear_value;
    SPRQI_UNROLL
    for (int pair = 0; pair < sprqi_row_depth(layout) / 2; pair++)
        bits |= sprqi_load_le16(
            row + (layout <= SPRQI_PACKED_8 ? 2 * pair : sprqi_plane_offset(layout, 2 * pair)));
    return bits == 0 && !layer->format.row_offsets;
}

SPRQI_INLINE void fetch_cells_scalar(sprqi_row_layout layout, bool wide, sprqi_tile_layer *layer,
                                     unsigned row_offset, size_t first, size_t chunks) {
    const sprqi_tiles tiles = layer->tiles;
    const sprqi_cell_run *run = &layer->run;
    bool banked = layout == SPRQI_PLANAR_2_APART;
    uint8_t *strip = (uint8_t *)layer->strip;
    for (size_t cell = first; cell < first + 8 * chunks; cell++, strip += 8) {
        const uint8_t *row =
            banked ? tiles.banked[cell] + row_offset : tiles.memory + run->offsets[cell];
        uint64_t values = sprqi_row_values(layout, row, tiles.pixel_order,
                                           !banked && (run->attributes[cell] & 1));
        if (sprqi_row_depth(layout) == 4)
            values &= (uint8_t)tiles.value_mask * SPRQI_EACH_BYTE;
        uint64_t indices = values | (run->attributes[cell] >> 8) * SPRQI_EACH_BYTE;
        memcpy(strip, &indices, sizeof indices);
        if (wide) {
            uint64_t clear = (uint8_t)tiles.clear_value * SPRQI_EACH_BYTE;
            uint64_t ranks =
                sprqi_row_opacity(values ^ clear, 8) & (run->ranks[cell] >> 8) * SPRQI_EACH_BYTE;
            memcpy(strip + SPRQI_STRIP_PITCH, &ranks, sizeof ranks);
        }
    }
}

/* A whole kernel, from one tier's two halves of it. */
#define FETCH_KERNEL(declared, name, layout, wide, decode, fetch)                                  \
    declared uint8_t *name(sprqi_tile_layer *layer, sprqi_map_row row, unsigned row_offset,        \
                           size_t x, size_t width) {                                               \
        bool banked = (layout) == SPRQI_PLANAR_2_APART;                                            \
        fetch_extent extent = fetch_extent_of(banked ? x % 8 : x, width);                          \
        if (!banked &&                                                                             \
            decode(fetch_decoding(layout, wide), &layer->format, row, row_offset, extent.column,   \
                   extent.count, &layer->run) &&                                                   \
            fetch_is_blank(layout, layer))                                                         \
            return (wide) ? NULL                                                                   \
                          : (uint8_t *)memset(layer->strip, layer->run.attributes[0] >> 8, width); \
        fetch(layout, wide, layer, row_offset, extent.first, extent.chunks);                       \
        return (uint8_t *)layer->strip + extent.skipped;                                           \
    }
#define FETCH_SCALAR(name, layout, wide, bands)                                                    \
    FETCH_KERNEL(static, name##_scalar, layout, wide, decode_cells_scalar, fetch_cells_scalar)
#define FETCH_VECTOR(name, layout, wide, bands)                                                    \
    FETCH_KERNEL(KERNEL, TIERED(name), layout, wide, TIERED(decode_cells), TIERED(fetch_cells))
/* clang-format off */
#define FETCH_KERNELS(each) \
    each(fetch_packed_4, SPRQI_PACKED_4, false, SPRQI_BY_VECTOR_TIER(band_packed_4)) \
    each(fetch_planar_2, SPRQI_PLANAR_2, false, SPRQI_BY_VECTOR_TIER(band_planar_2)) \
    each(fetch_planar_2_apart, SPRQI_PLANAR_2_APART, false, SPRQI_BY_VECTOR_TIER(band_planar_2_apart)) \
    each(fetch_planar_4, SPRQI_PLANAR_4, false, {NULL}) \
    each(fetch_wide_packed_4, SPRQI_PACKED_4, true, {NULL}) \
    each(fetch_wide_packed_8, SPRQI_PACKED_8, true, {NULL}) \
    each(fetch_wide_planar_2, SPRQI_PLANAR_2, true, {NULL}) \
    each(fetch_wide_planar_4_paired, SPRQI_PLANAR_4_PAIRED, true, {NULL}) \
    each(fetch_wide_planar_8_paired, SPRQI_PLANAR_8_PAIRED, true, {NULL})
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

#define FETCH_FETCHER(name, its_layout, is_wide, bands)                                            \
    const sprqi_fetcher *sprqi_##name(void) {                                                      \
        static const sprqi_fetcher fetcher = {.layout = (its_layout),                              \
                                              .wide = (is_wide),                                   \
                                              .line = SPRQI_BY_TIER_UP_TO_32_BYTES(name),          \
                                              .band =                                              \
                                                  bands}; /* NOLINT(bugprone-macro-parentheses) */ \
        return &fetcher;                                                                           \
    }

FETCH_KERNELS(FETCH_FETCHER)
