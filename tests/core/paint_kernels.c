/* Each of the painter's kernels alone, on every tier, against its plain version. */
/* The library does not export its kernels, so this has a copy of its own. */
#define sprqi_paint_kernels_for copied_kernels_for
#include "paint/kernels.c" /* NOLINT(bugprone-suspicious-include) */

#include "support/random.h"
#include "support/test.h"

enum { ROUNDS = 60, PITCH = 320, ROWS = 12, MARGIN = 64, SIZE = MARGIN + PITCH * ROWS * 2 };

static uint8_t sources[2][SIZE];
static SPRQI_ALIGNED(64) uint8_t results[2][2][SIZE]; /* of the plain kernel, and of the tier's */

/* Each test runs a kernel on two planes, and gives the part of each row that is specified. */
typedef sprqi_output trial(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                           uint8_t *high);

static void compare_tiers(trial *run) {
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round;
        random_fill(&seed, sources, sizeof sources);
        for (int i = 0; i < SIZE; i++)
            sources[0][i] = sources[1][i] % 4 == 0   ? 0
                            : sources[1][i] % 4 == 1 ? 255
                                                     : sources[0][i];
        FOR_EACH_TIER (tier) {
            sprqi_output part;
            for (int side = 0; side < 2; side++) {
                uint64_t same = seed;
                random_fill(&same, results[side], sizeof results[side]);
                part = run(sprqi_paint_kernels_for(side ? tier : SPRQ_TIER_SCALAR), seed,
                           results[side][0] + MARGIN, results[side][1] + MARGIN);
            }
            int differences = 0;
            for (int plane = 0; plane < 2; plane++)
                for (size_t row = 0, at = MARGIN; row < (size_t)part.rows; row++, at += part.pitch)
                    differences += memcmp(results[0][plane] + at, results[1][plane] + at,
                                          (size_t)part.width * part.pixel_size) != 0;
            ck_assert_msg(differences == 0, "round %d on %s", (int)round, sprq_tier_name(tier));
        }
    }
}

static const sprqi_output everything = {.pixel_size = 1, .width = SIZE - MARGIN, .rows = 1};

static sprqi_block any_block(uint64_t *seed) {
    sprqi_block block = {.pixels = sources[0] + random_between(seed, 0, 63)};
    block.width = random_between(seed, 1, 150);
    block.rows = random_between(seed, 1, ROWS);
    block.pitch = block.width;
    block.high = random_next(seed) % 3 ? NULL : sources[1];
    block.base = block.high ? 0 : random_next(seed) & 0xFFF0;
    return block;
}

static sprqi_output blit(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                         uint8_t *high) {
    sprqi_block block = any_block(&seed);
    kernels->blit(&block, &(sprqi_strip){low + seed % 9, seed % 2 ? high : NULL, PITCH});
    return everything;
}

static sprqi_output fetch(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                          uint8_t *high) {
    const uint8_t *starts[32];
    uint8_t bases[2][256];
    sprqi_slices slices = {.sources = starts, .base_high = bases[1], .replace = seed % 2};
    slices.pitch = 8 << random_between(&seed, 0, 2);
    slices.width = random_between(&seed, 1, 190);
    slices.rows = random_between(&seed, 1, ROWS);
    int planes = random_between(&seed, 0, 2);
    slices.base_low = planes ? bases[0] : NULL;
    for (int i = 0; i < 32; i++)
        starts[i] = sources[0] + random_between(&seed, 0, 2000);
    for (int i = 0; i < 32; i++)
        memset(bases[i % 2] + i / 2 * 16, (int)(random_next(&seed) & 0xF0), 16);
    kernels->fetch(&slices, &(sprqi_strip){low, planes == 2 ? high : NULL, PITCH});
    return (sprqi_output){
        .pitch = PITCH, .pixel_size = 1, .width = slices.width, .rows = slices.rows};
}

static sprqi_output widen_and_pair(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                                   uint8_t *high) {
    sprqi_block block = any_block(&seed);
    kernels->widen(&block, (uint16_t *)low);
    kernels->pair(block.pixels, sources[1], block.width, (uint16_t *)high);
    return (sprqi_output){.pixel_size = 2, .width = block.width, .rows = 1};
}

static sprqi_output blend_and_pack(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                                   uint8_t *high) {
    static const uint8_t table[256 * 256] = {[255] = 7, [255 * 256] = 9};
    sprqi_blend_source source = {
        .pixels = sources[0], .pitch = PITCH, .swap = seed % 2, .mode.table = table};
    source.mode.blend = (sprq_blend)random_between(&seed, 0, SPRQ_BLEND_COUNT - 1);
    random_fill(&seed, &source.mode.tint, sizeof source.mode.tint);
    memset(&source.mode.tint, 255, random_between(&seed, 2, 4));
    int width = random_between(&seed, 1, 70);
    kernels->blend(&source, &(sprqi_output){low + 1, PITCH, 4, width, ROWS});
    kernels->pack_rgb565(sources[0], width, high + 1);
    return everything;
}

static sprqi_axis any_axis(uint64_t *seed, unsigned cells) {
    sprqi_axis axis = {
        .cell_size = 12, .shift = 4, .reciprocal = (1 << 19) / 12 + 1, .size = cells * 12 << 16};
    axis.at = random_next(seed) % axis.size;
    axis.step = random_next(seed) % axis.size;
    return axis;
}

static sprqi_output locate(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                           uint8_t *high) {
    int16_t shifts[2 * 128];
    for (size_t i = 0; i < SPRQI_COUNT(shifts); i++)
        shifts[i] = (int16_t)random_between(&seed, -12, 12);
    sprqi_short_walk walk = {.columns = random_between(&seed, 2, 1000),
                             .displacement = seed % 2 ? shifts : NULL};
    walk.x = any_axis(&seed, walk.columns);
    walk.y = any_axis(&seed, 7);
    int count = random_between(&seed, 1, 100);
    kernels->locate(&walk, count, (uint32_t *)low, (uint32_t *)high);
    return (sprqi_output){.pixel_size = 4, .width = count, .rows = 1};
}

static sprqi_output locate_patch(const sprqi_paint_kernels *kernels, uint64_t seed, uint8_t *low,
                                 uint8_t *high) {
    int32_t n[6];
    for (size_t i = 0; i < SPRQI_COUNT(n); i++)
        n[i] = random_between(&seed, -100000, 200000);
    sprqi_patch patch = {.x = n[0],
                         .y = n[1],
                         .across_x = n[2],
                         .across_y = n[3],
                         .down_x = n[4],
                         .down_y = n[5],
                         .columns = 48,
                         .rows = ROWS,
                         .start = 640,
                         .width = 37,
                         .height = 21,
                         .pixel_size = seed % 2 ? 4 : 1};
    kernels->locate_patch(&patch, (uint32_t *)(seed % 3 ? low : high));
    return everything;
}

TEST(kernels_that_paint_indices) {
    compare_tiers(blit);
    compare_tiers(fetch);
    compare_tiers(widen_and_pair);
}

TEST(kernels_that_paint_colours) {
    compare_tiers(blend_and_pack);
}

TEST(kernels_that_follow_walks) {
    compare_tiers(locate);
    compare_tiers(locate_patch);
}
