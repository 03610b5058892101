#include "compose/expand.h"

#include "compose/rows.h"
#include "simd/vector.h"

static void expand_line_scalar(const sprqi_plane *plane, sprqi_cell_run *run, size_t first,
                               size_t end, unsigned line_row, uint8_t *line) {
    const sprqi_tiles *tiles = plane->tiles;
    const sprqi_cell_format *format = plane->format;
    unsigned last_row = (1U << format->height_bits) - 1,
             size_bits = (unsigned)format->height_bits + (tiles->planar ? 1 : 2);
    for (size_t cell = first; cell < end; cell++, line += 8) {
        const uint8_t *chunk = run->chunks[cell / 8], *order = &format->entry_order[cell % 8 * 2];
        unsigned entry = chunk[order[0]] | chunk[order[1]] << 8;
        unsigned tile =
            (entry & format->tile_bits) | (entry & format->bank_bit) >> format->bank_drop;
        unsigned tag = format->ranks[(entry & format->priority_bit) != 0] |
                       (entry >> 8 & format->palette_bits) * format->palette_factor >> 8;
        bool flip_x = entry & format->flip_x_bit, flip_y = entry & format->flip_y_bit;
        unsigned row = (plane->column_y ? run->cell_rows[cell] : line_row) ^ flip_y * last_row;

        size_t offset = (tile << size_bits) + row * tiles->row_step;
        uint64_t values;
        if (tiles->planar) {
            const uint8_t *planes = sprqi_banked(tiles, offset);
            values = sprqi_plane_row(sprqi_spread_bits[flip_x], planes[0]) +
                     sprqi_plane_row(sprqi_spread_bits[flip_x], planes[tiles->second_plane]) * 2;
        } else {
            values = sprqi_packed_row(tiles->banks[0] + offset, tiles->pixel_order ^ flip_x * 7U);
        }
        values |= tag * SPRQI_EACH_BYTE;
        memcpy(line, &values, sizeof values);
    }
}

static const sprqi_expand_kernels expand_kernels_scalar = {expand_line_scalar, NULL};

enum { EXPAND_FLIP_X = 7, EXPAND_FLIP_Y = 0x70 };

/* For each of 64 pixels, where its cell's word lies among eight. */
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
