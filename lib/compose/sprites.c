#include "compose/sprites.h"

#include "compose/rows.h"
#include "simd/vector.h"

void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_sprite *sprites,
                           const sprqi_picture *picture) {
    job->sprites = sprites;
    job->tiles = picture->sprite_tiles;
    job->width = picture->width;
    for (int row = 0; row < (int)SPRQI_COUNT(job->row_offsets); row++)
        job->row_offsets[row] =
            (uint16_t)(row * job->tiles->row_step + row / 8 * picture->lower_tile_gap);
    memset(job->on_screen, 0, sizeof job->on_screen);
    memset(job->on_screen + SPRQI_MARGIN, 255, (size_t)job->width);
}

/* One sprite's way down a band. */
typedef struct sprites_walk {
    const sprqi_line_plan *line, *end;
    const uint16_t *row_offset;
    ptrdiff_t row_step;
    uint8_t *pixels;
} sprites_walk;

SPRQI_INLINE sprites_walk sprites_walk_start(const sprqi_sprite_job *job,
                                             const sprqi_sprite *sprite,
                                             const sprqi_line_plan *lines, int y, int count,
                                             uint8_t *strip) {
    ptrdiff_t top = sprite->y - y, first = count == 1 ? 0 : SPRQI_MAX(top, 0),
              flip = sprite->flip_y;
    ptrdiff_t end = count == 1 ? 1 : SPRQI_MIN(top + sprite->height, count);
    sprites_walk walk = {lines + first, lines + end,
                         job->row_offsets + (((first - top) ^ -flip) + (sprite->height & -flip)),
                         1 - 2 * flip, NULL};
    walk.pixels = strip + first * SPRQI_SPRITE_PITCH + sprite->x;
    return walk;
}

SPRQI_INLINE bool sprites_walk_on(sprites_walk *walk) {
    if (++walk->line == walk->end)
        return false;
    walk->row_offset += walk->row_step;
    walk->pixels += SPRQI_SPRITE_PITCH;
    return true;
}

/* Removes and returns the highest member; there must be one. */
SPRQI_INLINE int sprites_take_last(uint64_t *members) {
    int member = sprqi_highest_bit(*members);
    *members ^= (uint64_t)1 << member;
    return member;
}

SPRQI_INLINE uint64_t sprites_in_band(const sprqi_line_plan *lines, int count, int word) {
    uint64_t members = 0;
    for (int line = 0; line < count; line++)
        members |= lines[line].drawn.words[word];
    return members;
}

/* Puts eight strip bytes where `opaque` has a 1, and returns what was there. */
SPRQI_INLINE uint64_t sprites_cover(uint8_t *pixels, uint64_t bytes, uint64_t opaque) {
    uint64_t before, mask = opaque * 255;
    memcpy(&before, pixels, sizeof before);
    uint64_t after = before ^ ((before ^ bytes) & mask);
    memcpy(pixels, &after, sizeof after);
    return before & mask;
}

/* What drawing one planar sprite needs. */
typedef struct sprites_planes {
    const uint8_t *low, *high;
    const uint8_t (*spread)[8];
    uint64_t tags;
} sprites_planes;

/* A row's strip bytes, with a 1 in `opaque` where each shows. */
typedef struct sprites_row {
    uint64_t bytes, opaque;
    uint8_t *pixels;
} sprites_row;

SPRQI_INLINE sprites_planes sprites_planes_of(const sprqi_sprite_job *job,
                                              const sprqi_sprite *sprite) {
    const uint8_t *tile = sprqi_banked(job->tiles, sprite->columns[0]);
    sprites_planes planes = {tile, tile + job->tiles->second_plane,
                             sprqi_spread_bits[sprite->flip_x], sprite->tag * SPRQI_EACH_BYTE};
    return planes;
}

SPRQI_INLINE sprites_row sprites_planar_row(sprites_planes planes, sprites_walk walk) {
    uint64_t low = sprqi_plane_row(planes.spread, planes.low[*walk.row_offset]);
    uint64_t high = sprqi_plane_row(planes.spread, planes.high[*walk.row_offset]);
    sprites_row row = {planes.tags + low + 2 * high, low | high, walk.pixels};
    return row;
}

static SPRQI_NOINLINE void sprites_planar_band(const sprqi_sprite_job *job,
                                               const sprqi_line_plan *lines, int y, int count,
                                               uint8_t *strip) {
    for (uint64_t left = sprites_in_band(lines, count, 0); left != 0;) {
        int index = sprites_take_last(&left);
        sprites_planes planes = sprites_planes_of(job, &job->sprites[index]);
        sprites_walk walk = sprites_walk_start(job, &job->sprites[index], lines, y, count, strip);
        do {
            if (!(walk.line->drawn.words[0] & (uint64_t)1 << index))
                continue;
            sprites_row row = sprites_planar_row(planes, walk);
            sprites_cover(row.pixels, row.bytes, row.opaque);
        } while (sprites_walk_on(&walk));
    }
}

/* Finds every row before it covers any, so that no lookup waits behind a store to the strip. */
SPRQI_INLINE void sprites_planar_line(const sprqi_sprite_job *job, const sprqi_line_plan *line,
                                      int y, uint8_t *strip) {
    sprites_row rows[64], *row = rows;
    for (uint64_t left = line->drawn.words[0]; left != 0; left &= left - 1) {
        const sprqi_sprite *sprite = &job->sprites[sprqi_lowest_bit(left)];
        *row++ = sprites_planar_row(sprites_planes_of(job, sprite),
                                    sprites_walk_start(job, sprite, line, y, 1, strip));
    }
    while (row != rows) {
        row--;
        sprites_cover(row->pixels, row->bytes, row->opaque);
    }
}

/* Every tier uses this: a planar sprite is one cell wide, which fits an ordinary register, and a
 * console has at most 64. */
static bool sprites_draw_planar(const sprqi_sprite_job *job, const sprqi_line_plan *lines, int y,
                                int count, uint8_t *strip) {
    if (count == 1)
        sprites_planar_line(job, lines, y, strip);
    else
        sprites_planar_band(job, lines, y, count, strip);
    return false;
}

/* Draws the first `cells` of one row, and says whether they met another sprite. */
static bool sprites_packed_row(const sprqi_sprite_job *job, const sprqi_sprite *sprite,
                               const sprites_walk *walk, int cells) {
    uint64_t covered = 0, tags = sprite->tag * SPRQI_EACH_BYTE, on_screen;
    unsigned order = job->tiles->pixel_order ^ sprite->flip_x * 7U;
    for (int cell = 0; cell < cells; cell++) {
        uint16_t offset = (uint16_t)(sprite->columns[cell] + *walk->row_offset); /* it wraps */
        uint64_t values = sprqi_packed_row(job->tiles->banks[0] + offset, order);
        memcpy(&on_screen, job->on_screen + SPRQI_MARGIN + sprite->x + cell * 8, sizeof on_screen);
        uint64_t opaque = (values + 15 * SPRQI_EACH_BYTE) >> 4 & SPRQI_EACH_BYTE & on_screen;
        covered |= sprites_cover(walk->pixels + cell * 8, tags | values, opaque);
    }
    return covered != 0;
}

static bool sprites_packed_rows(const sprqi_sprite_job *job, int index,
                                const sprqi_line_plan *lines, int y, int count, uint8_t *strip) {
    const sprqi_sprite *sprite = &job->sprites[index];
    sprites_walk walk = sprites_walk_start(job, sprite, lines, y, count, strip);
    bool met = false;
    do {
        if (sprqi_set_has(walk.line->drawn, index))
            met |= sprites_packed_row(job, sprite, &walk, sprite->cells);
    } while (sprites_walk_on(&walk));
    return met;
}

/* A sprite that the budget cuts short is its line's last, so it is drawn before the others. */
SPRQI_INLINE void sprites_draw_cut(const sprqi_sprite_job *job, const sprqi_line_plan *lines, int y,
                                   int count, uint8_t *strip) {
    for (int line = 0; line < count; line++) {
        if (lines[line].cut < 0)
            continue;
        const sprqi_sprite *sprite = &job->sprites[lines[line].cut];
        sprites_walk walk =
            sprites_walk_start(job, sprite, lines, y + line, 1, strip + line * SPRQI_SPRITE_PITCH);
        sprites_packed_row(job, sprite, &walk, lines[line].cut_cells);
    }
}

static bool sprites_draw_packed_scalar(const sprqi_sprite_job *job, const sprqi_line_plan *lines,
                                       int y, int count, uint8_t *strip) {
    bool met = false;
    sprites_draw_cut(job, lines, y, count, strip);
    for (int word = 1; word >= 0; word--)
        for (uint64_t left = sprites_in_band(lines, count, word); left != 0;)
            met |= sprites_packed_rows(job, word * 64 + sprites_take_last(&left), lines, y, count,
                                       strip);
    return met;
}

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
