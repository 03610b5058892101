/* Sprites of 4-bit packed tiles, up to four cells wide. */
#include "compose/sprites.h"

#include "compose/rows.h"
#include "simd/vector.h"

void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_plan *plan,
                           const sprqi_picture *picture) {
    job->plan = plan;
    job->tiles = picture->sprite_tiles;
    job->width = picture->width;
    for (int row = 0; row < (int)SPRQI_COUNT(job->row_offsets); row++)
        job->row_offsets[row] =
            (uint16_t)(row * job->tiles->row_step + row / 8 * picture->lower_tile_gap);
    memset(job->on_screen, 0, sizeof job->on_screen);
    memset(job->on_screen + SPRQI_MARGIN, 255, (size_t)job->width);
    for (int flip = 0; flip < 2; flip++) {
        for (int x = 0; x < 32; x++) {
            int nibble = x ^ job->tiles->pixel_order ^ flip * 7;
            job->sources[flip][x] = (uint8_t)(nibble / 2);
            job->halves[flip][x] = (uint8_t)(nibble % 2);
        }
    }
}

bool sprqi_sprite_draw_cells(const sprqi_sprite_job *job, const sprqi_sprite *sprite, int cells,
                             int y, uint8_t *line) {
    uint64_t covered = 0, tags = sprite->tag * SPRQI_EACH_BYTE, on_screen;
    unsigned order = job->tiles->pixel_order ^ sprite->flip_x * 7U;
    unsigned row_offset = job->row_offsets[sprqi_sprite_row(sprite, y)];
    for (int cell = 0, x = sprite->x; cell < cells; cell++, x += 8) {
        uint16_t offset = (uint16_t)(sprite->columns[cell] + row_offset); /* it wraps */
        uint64_t values = sprqi_packed_row(job->tiles->banks[0] + offset, order);
        memcpy(&on_screen, job->on_screen + SPRQI_MARGIN + x, sizeof on_screen);
        uint64_t opaque = (values + 15 * SPRQI_EACH_BYTE) >> 4 & SPRQI_EACH_BYTE & on_screen;
        covered |= sprqi_put_opaque(line + x, tags | values, opaque);
    }
    return covered != 0;
}

static SPRQI_NOINLINE bool packed_sprite_rows(const sprqi_sprite_job *job, size_t index,
                                              const sprqi_set *lines, int y, int count,
                                              uint8_t *strip) {
    const sprqi_sprite *sprite = &job->plan->sprites[index];
    bool met = false;
    for (int line = 0; line < count; line++, strip += SPRQI_SPRITE_PITCH)
        if (sprqi_set_has(lines[line], (int)index))
            met |= sprqi_sprite_draw_cells(job, sprite, sprite->cells, y + line, strip);
    return met;
}

SPRQI_INLINE sprqi_set packed_sprites_in(const sprqi_set *lines, int count) {
    sprqi_set present = {{0, 0}};
    for (int line = 0; line < count; line++) {
        present.words[0] |= lines[line].words[0];
        present.words[1] |= lines[line].words[1];
    }
    return present;
}

static bool packed_sprites_scalar(const sprqi_sprite_job *job, const sprqi_set *lines, int y,
                                  int count, uint8_t *strip) {
    sprqi_set present = packed_sprites_in(lines, count);
    bool met = false;
    for (int word = 1; word >= 0; word--)
        for (uint64_t left = present.words[word]; left != 0;)
            met |=
                packed_sprite_rows(job, word * 64 + sprqi_take_last(&left), lines, y, count, strip);
    return met;
}

static const sprqi_sprite_kernels packed_sprite_kernels_scalar = {packed_sprites_scalar,
                                                                  packed_sprites_scalar};

/* By a sprite's cells: keeps the values of that many. */
#define PACKED_CELL 15, 15, 15, 15, 15, 15, 15, 15
static const uint8_t packed_width_masks[5][32] = {
    {0},
    {PACKED_CELL},
    {PACKED_CELL, PACKED_CELL},
    {PACKED_CELL, PACKED_CELL, PACKED_CELL},
    {PACKED_CELL, PACKED_CELL, PACKED_CELL, PACKED_CELL}};

#define SPRQI_KERNELS "compose/sprites_packed.inc"
#include "simd/each_tier.inc"

const sprqi_sprite_kernels *sprqi_packed_sprite_kernels_for(sprq_tier tier) {
    static const sprqi_sprite_kernels *const kernels[] = SPRQI_BY_TIER(packed_sprite_kernels);
    return kernels[tier];
}
