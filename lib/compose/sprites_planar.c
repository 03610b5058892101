/* Sprites of 2-bit planar tiles. They are one cell wide, and a console has at most 64. */
#include "compose/sprites.h"

#include "compose/rows.h"
#include "simd/vector.h"

/* A row's strip bytes, with a 1 in `opaque` where each shows. */
typedef struct planar_row {
    uint64_t bytes, opaque;
    uint8_t *pixels;
} planar_row;

/* A row fits an ordinary register, so every tier draws single lines with this. It finds every row
 * before it covers any, so that no lookup waits behind a store to the strip. */
static bool planar_sprites_line(const sprqi_sprite_job *job, const sprqi_set *line, int y,
                                int count, uint8_t *strip) {
    const sprqi_tiles *tiles = job->tiles;
    size_t second_plane = tiles->second_plane;
    planar_row rows[64], *row = rows;
    (void)count;
    for (uint64_t left = line->words[0]; left != 0; left &= left - 1, row++) {
        const sprqi_sprite *sprite = &job->plan->sprites[sprqi_lowest_bit(left)];
        const uint8_t *planes =
            sprqi_banked(tiles, sprite->columns[0]) + job->row_offsets[sprqi_sprite_row(sprite, y)];
        uint64_t low = sprqi_plane_row(sprqi_spread_bits[sprite->flip_x], planes[0]);
        uint64_t high = sprqi_plane_row(sprqi_spread_bits[sprite->flip_x], planes[second_plane]);
        row->bytes = sprite->tag * SPRQI_EACH_BYTE + low + 2 * high;
        row->opaque = low | high;
        row->pixels = strip + sprite->x;
    }
    while (row != rows) {
        row--;
        sprqi_put_opaque(row->pixels, row->bytes, row->opaque);
    }
    return false;
}

static bool planar_sprites_scalar(const sprqi_sprite_job *job, const sprqi_set *lines, int y,
                                  int count, uint8_t *strip) {
    for (int line = 0; line < count; line++)
        planar_sprites_line(job, &lines[line], y + line, 1, strip + line * SPRQI_SPRITE_PITCH);
    return false;
}

static const sprqi_sprite_kernels planar_sprite_kernels_scalar = {planar_sprites_scalar,
                                                                  planar_sprites_line};

/* By flip_x: the bit of a plane that each pixel of two rows shows. */
static const uint8_t planar_bit_of_pixel[2][16] = {
    {128, 64, 32, 16, 8, 4, 2, 1, 128, 64, 32, 16, 8, 4, 2, 1},
    {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128}};

#define SPRQI_KERNELS "compose/sprites_planar.inc"
#include "simd/each_tier.inc"

const sprqi_sprite_kernels *sprqi_planar_sprite_kernels_for(sprq_tier tier) {
    static const sprqi_sprite_kernels *const kernels[] = SPRQI_BY_TIER(planar_sprite_kernels);
    return kernels[tier];
}
