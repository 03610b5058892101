#include "compose/sprites.h"

#include "compose/expand.h"
#include "simd/vector.h"

/* How far line `y` of a sprite lies from the top of each column, in tile memory. */
SPRQI_INLINE unsigned sprites_row_offset(const sprqi_sprite *sprite, int y, unsigned row_step,
                                         unsigned lower_tile_gap) {
    unsigned row = (unsigned)(y - sprite->y);
    row = sprite->flip_y ? sprite->height - 1 - row : row;
    return row * row_step + row / 8 * lower_tile_gap;
}

/* Every tier uses this: a planar sprite is one cell wide, which fits an ordinary register. */
static bool sprites_draw_planar(const sprqi_sprite_job *job, const sprqi_line_plan *lines, int y,
                                int count, uint8_t *strip) {
    const sprqi_tiles *tiles = job->tiles;
    const sprqi_sprite *sprites = job->sprites;
    unsigned row_step = tiles->row_step, gap = (unsigned)job->lower_tile_gap;
    for (; count > 0; count--, y++, lines++, strip += SPRQI_SPRITE_PITCH) {
        for (uint64_t left = lines->drawn.words[0]; left != 0; left &= left - 1) {
            const sprqi_sprite *sprite = &sprites[sprqi_lowest_bit(left)];
            size_t offset = sprite->columns[0] + sprites_row_offset(sprite, y, row_step, gap);
            uint64_t values = sprqi_spread_row(tiles, offset, sprite->flip_x), pixels;
            memcpy(&pixels, strip + sprite->x, sizeof pixels);
            uint64_t shown = (values | values >> 1) & ~(pixels | pixels >> 1) & SPRQI_EACH_BYTE;
            pixels |= (values & shown * 3) | shown * sprite->tag;
            memcpy(strip + sprite->x, &pixels, sizeof pixels);
        }
    }
    return false;
}

static bool sprites_draw_packed_scalar(const sprqi_sprite_job *job, const sprqi_line_plan *lines,
                                       int y, int count, uint8_t *strip) {
    bool met = false;
    for (; count > 0; count--, y++, lines++, strip += SPRQI_SPRITE_PITCH) {
        for (sprqi_set left = lines->drawn; !sprqi_set_is_empty(left);) {
            int index = sprqi_set_take(&left);
            const sprqi_sprite sprite = job->sprites[index];
            unsigned row = sprites_row_offset(&sprite, y, 4, (unsigned)job->lower_tile_gap);
            int cells = index == lines->cut ? lines->cut_cells : sprite.cells;
            for (int cell = 0, x = sprite.x; cell < cells; cell++) {
                uint8_t values[8];
                sprqi_unpack_row(job->tiles->banks[0] + (uint16_t)(sprite.columns[cell] + row),
                                 job->tiles->pixel_order ^ (sprite.flip_x ? 7 : 0), values);
                for (int i = 0; i < 8; i++, x++) {
                    bool opaque = values[i] & job->on_screen[x], taken = strip[x];
                    met |= opaque & taken;
                    strip[x] |= (uint8_t)((opaque & !taken) * (sprite.tag | values[i]));
                }
            }
        }
    }
    return met;
}

/* For each of a sprite's 32 pixels: its nibble among the four rows, then its cell. */
static const uint8_t sprites_pixel_numbers[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                  11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                  22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

/* Read from 8 bytes before the middle for each cell: keeps the values of that many cells. */
#define SPRITES_CELL 15, 15, 15, 15, 15, 15, 15, 15
static const uint8_t sprites_width_masks[64] = {SPRITES_CELL, SPRITES_CELL, SPRITES_CELL,
                                                SPRITES_CELL};

#define SPRQI_KERNELS "compose/sprites.inc"
#include "simd/each_tier.inc"

sprqi_sprite_kernel *sprqi_sprite_kernel_for(sprq_tier tier, bool planar) {
    static sprqi_sprite_kernel *const packed[] = SPRQI_BY_TIER(sprites_draw_packed);
    return planar ? sprites_draw_planar : packed[tier];
}
