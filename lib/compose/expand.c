#include "compose/expand.h"

#include "simd/vector.h"

/* The base 2 logarithm of a tile's size in bytes. */
SPRQI_INLINE int expand_size_bits(const sprqi_cell_run *run) {
    return run->format->height_bits + (run->tiles->planar ? 1 : 2);
}

static void expand_line_scalar(const sprqi_cell_run *run, uint8_t *line) {
    const sprqi_tiles tiles = *run->tiles;
    const sprqi_cell_format format = *run->format;
    const sprqi_map_layout layout = format.layout;
    int size_bits = expand_size_bits(run), cell_count = run->chunk_count * 8;
    for (int cell = 0; cell < cell_count; cell++, line += 8) {
        const uint8_t *chunk = run->chunks[cell / 8], *order = &format.entry_order[cell % 8 * 2];
        unsigned entry = chunk[order[0]] | chunk[order[1]] << 8;
        unsigned tile = sprqi_field_get(layout.tile, entry) | sprqi_field_get(layout.bank, entry)
                                                                  << layout.tile.bits;
        unsigned tag = format.ranks[sprqi_field_get(layout.priority, entry)] |
                       sprqi_field_get(layout.palette, entry) << format.value_bits;
        bool flip_x = sprqi_field_get(layout.flip_x, entry);
        unsigned row = run->cell_rows ? run->cell_rows[cell] : run->row;
        row ^= sprqi_field_get(layout.flip_y, entry) * ((1U << format.height_bits) - 1);

        size_t offset = (tile << size_bits) + row * tiles.row_step;
        uint64_t values;
        if (tiles.planar)
            values = sprqi_spread_row(&tiles, offset, flip_x);
        else
            sprqi_unpack_row(tiles.banks[0] + offset, tiles.pixel_order ^ (flip_x ? 7 : 0),
                             (uint8_t *)&values);
        values |= tag * SPRQI_EACH_BYTE;
        memcpy(line, &values, sizeof values);
    }
}

static const sprqi_expand_kernels expand_kernels_scalar = {expand_line_scalar, NULL};

/* Each cell's row in tile memory, and its look: the tag in the high byte, flips in the low. */
typedef struct expand_cells {
    SPRQI_ALIGNED(64) uint16_t offsets[16 * 8];
    uint16_t looks[16 * 8];
} expand_cells;

enum { EXPAND_FLIP_X = 7, EXPAND_FLIP_Y = 0x70 };

/* For each pixel of a chunk, where its cell's word lies among eight. */
#define EXPAND_EIGHT(n) n, n, n, n, n, n, n, n
static const uint8_t expand_word_of_pixel[SPRQI_CHUNK] = {
    EXPAND_EIGHT(0), EXPAND_EIGHT(2),  EXPAND_EIGHT(4),  EXPAND_EIGHT(6),
    EXPAND_EIGHT(8), EXPAND_EIGHT(10), EXPAND_EIGHT(12), EXPAND_EIGHT(14)};

#define SPRQI_KERNELS "compose/expand.inc"
#include "simd/each_tier.inc"

const sprqi_expand_kernels *sprqi_expand_kernels_for(sprq_tier tier) {
    static const sprqi_expand_kernels *const kernels[] = SPRQI_BY_TIER(expand_kernels);
    return kernels[tier];
}
