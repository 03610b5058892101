#include "raster/sprites.h"

#include "raster/tiles_vector.h"

SPRQI_INLINE sprqi_row_layout sprites_layout(sprqi_sprite_drawing drawing) {
    static const sprqi_row_layout layouts[] = {
        SPRQI_PACKED_4, SPRQI_PLANAR_2,        SPRQI_PLANAR_2_APART, SPRQI_PLANAR_4, SPRQI_PLANAR_4,
        SPRQI_PACKED_4, SPRQI_PLANAR_4_PAIRED, SPRQI_PLANAR_4_APART, SPRQI_PACKED_4};
    return layouts[drawing];
}

void sprqi_sprite_job_init(sprqi_sprite_job *job, const sprqi_sprite_drawer *drawer,
                           unsigned pixel_order, unsigned wrap) {
    sprqi_sprite_drawing drawing = drawer->drawing;
    job->drawer = drawer;
    job->pixel_order = pixel_order;
    job->wrap = wrap * SPRQI_EACH_WORD;
    job->upper_planes = 64;
    job->each_word = SPRQI_EACH_WORD;
    memset(job->within, drawing == SPRQI_SPRITES_BY_RANK ? 255 : 15, SPRQI_MAX_SPRITE_WIDTH);
    for (unsigned i = 0; i < 4 * 32; i++) {
        unsigned deep = i / 64, flip = i / 32 % 2, x = i % 32;
        sprqi_row_layout layout = deep ? SPRQI_PACKED_8 : sprites_layout(drawing);
        /* Two cells that share a word are gathered together, so a flip exchanges them here. */
        unsigned from = x ^ flip * (layout == SPRQI_PLANAR_4_APART ? 15 : 7);
        unsigned place = sprqi_pixel_place(layout, pixel_order, from % 8);
        job->sources[deep][flip][place % 2][x] = (uint8_t)(from / 8 * 4 + place / 2);
        job->sources[deep][flip][1 - place % 2][x] = 128;
    }
}

SPRQI_INLINE unsigned sprites_row(const sprqi_sprite *sprite, unsigned y) {
    return (uint8_t)(y - sprite->top) ^ sprite->row_flip;
}

/* The offsets of a line's row in four columns. */
SPRQI_INLINE uint64_t sprites_offsets(sprqi_sprite_drawing drawing, sprqi_row_layout layout,
                                      const sprqi_sprite_job *job, const sprqi_sprite *sprite,
                                      unsigned y, int half) {
    unsigned row = sprites_row(sprite, y), offset = layout == SPRQI_PACKED_4 ? row : 2 * row;
    if (drawing != SPRQI_SPRITES_PACKED_4)
        offset += row / (layout == SPRQI_PLANAR_4_APART ? 16 : 8) * sprite->gap;
    return (sprite->columns[half] + offset * job->each_word) & job->wrap;
}

SPRQI_INLINE const uint8_t *sprites_cell(sprqi_row_layout layout, const sprqi_sprite *sprite,
                                         uint64_t offsets, int cell) {
    uint32_t pair = (uint32_t)(cell < 2 ? offsets : offsets >> 32);
    size_t offset = cell % 2 ? pair >> 16 : (uint16_t)pair;
    return sprite->memory + (layout <= SPRQI_PACKED_8 ? 4 * offset : offset);
}

/* Puts eight bytes where `mask` has 255, and returns what was there. */
SPRQI_INLINE uint64_t sprites_put(uint8_t *pixels, uint64_t bytes, uint64_t mask) {
    uint64_t before;
    memcpy(&before, pixels, sizeof before);
    uint64_t after = before ^ ((before ^ bytes) & mask);
    memcpy(pixels, &after, sizeof after);
    return before & mask;
}

SPRQI_INLINE uint64_t sprites_eight(const uint8_t *bytes) {
    uint64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return eight;
}

SPRQI_INLINE uint64_t sprites_values(sprqi_sprite_drawing drawing, const sprqi_sprite_job *job,
                                     const sprqi_sprite *sprite, unsigned y, int cell) {
    sprqi_row_layout layout = sprites_layout(drawing);
    if (drawing == SPRQI_SPRITES_BY_RANK && sprite->kind == SPRQI_SPRITE_SAMPLED)
        return sprites_eight(sprite->memory + 8 * cell);
    if (drawing == SPRQI_SPRITES_BY_RANK && sprite->kind == SPRQI_SPRITE_DEEP)
        layout = SPRQI_PACKED_8;
    const uint8_t *row = sprites_cell(
        layout, sprite, sprites_offsets(drawing, layout, job, sprite, y, cell / 4), cell % 4);
    if (layout == SPRQI_PLANAR_4_APART && job->upper_planes == 0) {
        const uint8_t planes[2] = {row[0], row[32]};
        return sprqi_row_values(SPRQI_PLANAR_2, planes, 0, sprite->flip_x);
    }
    return sprqi_row_values(layout, row, job->pixel_order, sprite->flip_x);
}

SPRQI_INLINE void sprites_put_by_rank(const sprqi_sprite *sprite, uint64_t values, uint64_t within,
                                      uint8_t *pixels) {
    uint64_t opaque = sprqi_row_opacity(values, 8), rank = sprite->rank * SPRQI_EACH_BYTE;
    uint64_t before = sprites_eight(pixels + SPRQI_CLASS_PLANE), tops = 128 * SPRQI_EACH_BYTE;
    /* A byte keeps its top bit through this subtraction if the strip's rank is no lower. */
    uint64_t beaten = (before | tops) - (rank & SPRQI_RANK_ORDER * SPRQI_EACH_BYTE);
    uint64_t counts = (~beaten >> 7 & SPRQI_EACH_BYTE) * 255 & within;
    counts &= sprite->clear_only ? ~opaque : UINT64_MAX;
    sprites_put(pixels, values | sprite->tag * SPRQI_EACH_BYTE, counts & opaque);
    sprites_put(pixels + SPRQI_CLASS_PLANE, rank,
                counts & (opaque | SPRQI_RANK_LIFTED * SPRQI_EACH_BYTE));
}

/* Removes and returns the member whose turn it is; there must be one. */
SPRQI_INLINE size_t sprites_take(sprqi_sprite_drawing drawing, uint64_t *members) {
    int member =
        drawing == SPRQI_SPRITES_BY_RANK ? sprqi_lowest_bit(*members) : sprqi_highest_bit(*members);
    *members ^= (uint64_t)1 << member;
    return (size_t)member;
}

SPRQI_INLINE bool sprites_any_width_scalar(sprqi_sprite_drawing drawing,
                                           const sprqi_sprite_job *job, sprqi_set set, unsigned y,
                                           bool watch, uint8_t *strip) {
    uint64_t met = 0;
    for (int turn = 0; turn < 2; turn++) {
        int word = drawing == SPRQI_SPRITES_BY_RANK ? turn : 1 - turn;
        for (uint64_t left = set.words[word]; left != 0;) {
            const sprqi_sprite sprite = job->sprites[word * 64 + sprites_take(drawing, &left)];
            SPRQI_ASSERT(sprite.x >= -SPRQI_MARGIN && sprite.width <= SPRQI_MAX_SPRITE_WIDTH);
            for (int at = 0; at < sprite.width; at += 8) {
                uint8_t *pixels = strip + sprite.x + at;
                uint64_t values = sprites_values(drawing, job, &sprite, y, at / 8), covered;
                uint64_t within =
                    sprites_eight(job->within + SPRQI_MAX_SPRITE_WIDTH - sprite.width + at);
                if (drawing == SPRQI_SPRITES_BY_RANK) {
                    sprites_put_by_rank(&sprite, values, within, pixels);
                    continue;
                }
                uint64_t opaque = sprqi_row_opacity(values & within, 4);
                covered = sprites_put(pixels, values | sprite.tag * SPRQI_EACH_BYTE, opaque);
                if (drawing != SPRQI_SPRITES_PACKED_4)
                    covered = sprites_put(pixels + SPRQI_CLASS_PLANE, sprite.rank * SPRQI_EACH_BYTE,
                                          opaque);
                met |= covered & sprites_eight(job->on_screen + SPRQI_MARGIN + sprite.x + at);
            }
        }
    }
    return watch && met != 0;
}

/* Spreads the first word's bytes over both, each twice. */
SPRQI_INLINE void sprites_double(uint64_t words[2]) {
    uint8_t single[8], twice[16];
    memcpy(single, words, sizeof single);
    for (int x = 0; x < 16; x++)
        twice[x] = single[x / 2];
    memcpy(words, twice, sizeof twice);
}

/* A row of one cell fits an ordinary register, so every tier draws those with this. */
SPRQI_INLINE bool sprites_one_cell(sprqi_sprite_drawing drawing, const sprqi_sprite_job *job,
                                   sprqi_set set, unsigned y, bool watch, uint8_t *strip) {
    const sprqi_row_layout layout = sprites_layout(drawing);
    SPRQI_ASSERT(set.words[1] == 0 && (layout == SPRQI_PLANAR_4 || !watch));
    const sprqi_sprite *sprites = job->sprites;
    bool doubled = drawing == SPRQI_SPRITES_PLANAR_4_DOUBLED;
    uint64_t met = 0;
    for (uint64_t left = set.words[0]; left != 0;) {
        const sprqi_sprite *sprite = &sprites[sprites_take(drawing, &left)];
        size_t row = sprites_row(sprite, y) >> doubled;
        const uint8_t *planes = sprite->memory + (layout == SPRQI_PLANAR_2_APART
                                                      ? row + (row & 8)
                                                      : row * (size_t)sprqi_row_depth(layout));
        const uint8_t (*spread)[8] =
            sprqi_spread_bits[layout == SPRQI_PLANAR_4 ? 0 : sprite->flip_x];
        uint64_t bytes[2] = {sprite->columns[0], 0}, opaque[2] = {0, 0};
        SPRQI_UNROLL
        for (int plane = 0; plane < sprqi_row_depth(layout); plane++) {
            uint64_t bits = sprites_eight(spread[planes[sprqi_plane_offset(layout, plane)]]);
            bytes[0] += bits << plane;
            opaque[0] |= bits;
        }
        if (doubled)
            sprites_double(bytes), sprites_double(opaque);
        for (ptrdiff_t cell = 0, x = sprite->x; cell <= doubled; cell++, x += 8) {
            uint64_t covered = sprites_put(strip + x, bytes[cell], opaque[cell] * 255);
            if (layout == SPRQI_PLANAR_4 && watch)
                met |= covered & sprites_eight(job->on_screen + SPRQI_MARGIN + x);
        }
    }
    return met != 0;
}

#define SPRITES_KERNEL(declared, name, draw, drawing)                                              \
    declared bool name(const sprqi_sprite_job *job, sprqi_set set, unsigned y, bool watch,         \
                       uint8_t *strip) {                                                           \
        return draw(drawing, job, set, y, watch, strip);                                           \
    }
#define SPRITES_SCALAR(name, drawing)                                                              \
    SPRITES_KERNEL(static, name##_scalar, sprites_any_width_scalar, drawing)
#define SPRITES_VECTOR(name, drawing)                                                              \
    SPRITES_KERNEL(KERNEL, TIERED(name), TIERED(sprites_any_width), drawing)
/* clang-format off */
#define SPRITES_KERNELS(each) \
    each(sprites_packed_4, SPRQI_SPRITES_PACKED_4) \
    each(sprites_wide_packed_4, SPRQI_SPRITES_WIDE_PACKED_4) \
    each(sprites_wide_planar_4_paired, SPRQI_SPRITES_WIDE_PLANAR_4_PAIRED) \
    each(sprites_wide_planar_4_apart, SPRQI_SPRITES_WIDE_PLANAR_4_APART) \
    each(sprites_by_rank, SPRQI_SPRITES_BY_RANK)
/* clang-format on */

SPRITES_KERNELS(SPRITES_SCALAR)

#define SPRQI_KERNELS "raster/sprites.inc"
#include "simd/each_tier.inc"

#define SPRQI_KERNELS "raster/sprites_band.inc"
#include "simd/each_tier.inc"

#define SPRITES_DRAWER(name, ...)                                                                  \
    const sprqi_sprite_drawer *sprqi_##name(void) {                                                \
        static const sprqi_sprite_drawer drawer = {__VA_ARGS__};                                   \
        return &drawer;                                                                            \
    }
#define SPRITES_ANY_WIDTH(name, way)                                                               \
    SPRITES_DRAWER(name, .drawing = (way), .line = SPRQI_BY_TIER_UP_TO_32_BYTES(name))
#define SPRITES_ONE_CELL(name, way, ...)                                                           \
    SPRITES_KERNEL(static, name, sprites_one_cell, way)                                            \
    SPRITES_DRAWER(name, .drawing = (way), .line = SPRQI_ON_EVERY_TIER(name), .band = __VA_ARGS__)

SPRITES_KERNELS(SPRITES_ANY_WIDTH)
SPRITES_ONE_CELL(sprites_planar_2, SPRQI_SPRITES_PLANAR_2, SPRQI_BY_VECTOR_TIER(sprites_band))
SPRITES_ONE_CELL(sprites_planar_2_apart, SPRQI_SPRITES_PLANAR_2_APART,
                 SPRQI_BY_VECTOR_TIER(sprites_band))
SPRITES_ONE_CELL(sprites_planar_4, SPRQI_SPRITES_PLANAR_4, {NULL})
SPRITES_ONE_CELL(sprites_planar_4_doubled, SPRQI_SPRITES_PLANAR_4_DOUBLED, {NULL})
