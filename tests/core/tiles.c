#include "sprq/tiles.h"

#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

#define FOR_EACH_FORMAT(format)                                                                    \
    for (sprq_tile_format format = 0; (format) < SPRQ_TILE_FORMAT_COUNT; (format)++)

/* Each layout as hardware manuals put it, apart from the library's table: the number of the bit,
 * from the bottom of the first byte, that holds plane p of pixel (x, y). */
static int documented_bit(sprq_tile_format format, int x, int y, int p) {
    switch (format) {
    case SPRQ_TILES_1BPP:
    case SPRQ_TILES_NES:
        return (8 * p + y) * 8 + 7 - x;
    case SPRQ_TILES_SNES3:
        return (p == 2 ? 16 + y : 2 * y + p) * 8 + 7 - x;
    case SPRQ_TILES_SMS:
        return (4 * y + p) * 8 + 7 - x;
    case SPRQ_TILES_PCE_SPRITE:
        return (32 * p + 2 * y) * 8 + 15 - x;
    case SPRQ_TILES_MD:
        return (4 * y + x / 2) * 8 + (x % 2 ? 0 : 4) + p;
    case SPRQ_TILES_GBA4:
        return 32 * y + 4 * x + p;
    case SPRQ_TILES_GBA8:
        return 64 * y + 8 * x + p;
    case SPRQ_TILES_VB:
        return 16 * y + 2 * x + p;
    case SPRQ_TILES_NGP:
        return 16 * y + 14 - 2 * x + p;
    case SPRQ_TILES_JCAP:
        return 32 * y + 28 - 4 * x + p;
    default:
        return (16 * (p / 2) + 2 * y + p % 2) * 8 + 7 - x;
    }
}

static void decode_as_documented(sprq_tile_format format, const uint8_t *tile, uint8_t *pixels,
                                 size_t pitch) {
    int side = sprq_tile_side(format), bits = sprq_tile_bits(format);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int index = 0;
            for (int p = 0; p < bits; p++) {
                int bit = documented_bit(format, x, y, p);
                index |= (tile[bit / 8] >> bit % 8 & 1) << p;
            }
            pixels[y * pitch + x] = (uint8_t)index;
        }
}

/* On the heap and of the exact size, so that the sanitizer sees any stray access. */
static uint8_t *random_bytes(uint64_t *seed, size_t size) {
    uint8_t *bytes = calloc(size, 1);
    random_fill(seed, bytes, size);
    return bytes;
}

TEST(worked_rows_give_known_bytes) {
    static const struct {
        sprq_tile_format format;
        uint8_t row[256], tile[128];
    } rows[] = {
        {SPRQ_TILES_1BPP, {0, 1, 0, 1, 1, 0, 0, 1}, {0x59}},
        {SPRQ_TILES_NES, {0, 1, 2, 3, 3, 0, 0, 1}, {0x59, [8] = 0x38}},
        {SPRQ_TILES_GB, {0, 1, 2, 3, 3, 0, 0, 1}, {0x59, 0x38}},
        {SPRQ_TILES_VB, {0, 1, 2, 3, 3, 0, 0, 1}, {0xE4, 0x43}},
        {SPRQ_TILES_NGP, {0, 1, 2, 3, 3, 0, 0, 1}, {0xC1, 0x1B}},
        {SPRQ_TILES_SNES3, {1, 2, 4, 7, 0, 0, 3, 6}, {0x92, 0x53, [16] = 0x31}},
        {SPRQ_TILES_SNES4, {1, 2, 4, 8, 15, 0, 3, 12}, {0x8A, 0x4A, [16] = 0x29, 0x19}},
        {SPRQ_TILES_SMS, {1, 2, 4, 8, 15, 0, 3, 12}, {0x8A, 0x4A, 0x29, 0x19}},
        {SPRQ_TILES_MD, {1, 2, 4, 8, 15, 0, 3, 12}, {0x12, 0x48, 0xF0, 0x3C}},
        {SPRQ_TILES_GBA4, {1, 2, 4, 8, 15, 0, 3, 12}, {0x21, 0x84, 0x0F, 0xC3}},
        {SPRQ_TILES_JCAP, {1, 2, 4, 8, 15, 0, 3, 12}, {0x3C, 0xF0, 0x48, 0x12}},
        {SPRQ_TILES_PCE_SPRITE,
         {1, 2, 4, 8, 15, 0, 3, 12},
         {[1] = 0x8A, [33] = 0x4A, [65] = 0x29, [97] = 0x19}},
        {SPRQ_TILES_SNES8,
         {1, 2, 4, 8, 16, 32, 64, 128},
         {0x80, 0x40, [16] = 0x20, 0x10, [32] = 8, 4, [48] = 2, 1}},
        {SPRQ_TILES_GBA8, {1, 2, 4, 8, 16, 32, 64, 128}, {1, 2, 4, 8, 16, 32, 64, 128}},
    };
    FOR_EACH_TIER (tier)
        for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
            sprq_tile_format format = rows[i].format;
            size_t size = sprq_tile_size(format), area = size * 8 / sprq_tile_bits(format);
            uint8_t out[256];
            ASSERT_OK(sprq_tiles_encode(format, tier, (sprq_bytes){rows[i].row, area},
                                        SPRQ_BUFFER(out), &test_error));
            ck_assert_mem_eq(out, rows[i].tile, size);
            ASSERT_OK(sprq_tiles_decode(format, tier, (sprq_bytes){rows[i].tile, size},
                                        SPRQ_BUFFER(out), &test_error));
            ck_assert_mem_eq(out, rows[i].row, area);
        }
}

static void check_array(sprq_tile_format format, size_t count, uint64_t *seed) {
    size_t side = sprq_tile_side(format), size = count * sprq_tile_size(format),
           area = count * side * side;
    uint8_t *tiles = random_bytes(seed, size), *expected = malloc(area);
    for (size_t t = 0; t < count; t++)
        decode_as_documented(format, tiles + t * sprq_tile_size(format), expected + t * side * side,
                             side);
    FOR_EACH_TIER (tier) {
        sprq_buffer pixels = {random_bytes(seed, area), area},
                    again = {random_bytes(seed, size), size};
        ASSERT_OK(sprq_tiles_decode(format, tier, (sprq_bytes){tiles, size}, pixels, &test_error));
        ASSERT_OK(
            sprq_tiles_encode(format, tier, (sprq_bytes){expected, area}, again, &test_error));
        ck_assert_msg(
            memcmp(pixels.data, expected, area) == 0 && memcmp(again.data, tiles, size) == 0,
            "%zu %s tiles on %s", count, sprq_tile_format_name(format), sprq_tier_name(tier));
        free(pixels.data), free(again.data);
    }
    free(tiles), free(expected);
}

TEST(arrays_follow_the_documented_layouts) {
    static const size_t counts[] = {1, 2, 7, 8, 9, 24, 43, 139};
    uint64_t seed = 1;
    FOR_EACH_FORMAT(format)
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        check_array(format, counts[i], &seed);
}

static void check_sheet(sprq_tiles_desc desc, int across, uint64_t *seed) {
    int side = sprq_tile_side(desc.format), wide = desc.block_width, high = desc.block_height;
    int count = 2 * across * wide * high - random_between(seed, 0, 1);
    sprq_image sheet = {
        .width = across * wide * side, .height = 2 * high * side, .format = SPRQ_PIXEL_INDEX8};
    sheet.pitch = sheet.width + random_between(seed, 0, 3);
    size_t area = sheet.pitch * (sheet.height - 1) + sheet.width,
           size = sprq_tile_size(desc.format);
    uint8_t *tiles = random_bytes(seed, count * size), *expected = memset(malloc(area), 0xEE, area);
    for (int t = 0; t < count; t++) {
        int block = t / (wide * high), i = t % (wide * high);
        size_t x = block % across * wide + (desc.column_order ? i / high : i % wide);
        size_t y = block / across * high + (desc.column_order ? i % high : i / wide);
        decode_as_documented(desc.format, tiles + t * size, expected + (y * sheet.pitch + x) * side,
                             sheet.pitch);
    }
    FOR_EACH_TIER (tier) {
        sprq_buffer again = {random_bytes(seed, count * size), count * size};
        desc.tier = tier;
        sheet.pixels = (sprq_buffer){memset(malloc(area), 0xEE, area), area};
        ASSERT_OK(
            sprq_tiles_decode_sheet(&desc, (sprq_bytes){tiles, again.size}, &sheet, &test_error));
        ck_assert_mem_eq(sheet.pixels.data, expected, area);
        ASSERT_OK(sprq_tiles_encode_sheet(&desc, &sheet, again, &test_error));
        ck_assert_mem_eq(again.data, tiles, again.size);
        free(sheet.pixels.data), free(again.data);
    }
    free(tiles), free(expected);
}

TEST(sheets_place_tiles_by_block_and_touch_nothing_else) {
    static const int shapes[][3] = {{1, 1, 1}, {1, 1, 19}, {1, 2, 9}, {3, 2, 2}, {9, 10, 1}};
    uint64_t seed = 2;
    FOR_EACH_FORMAT(format)
    for (size_t i = 0; i < 2 * sizeof shapes / sizeof *shapes; i++) {
        const int *shape = shapes[i / 2];
        sprq_tiles_desc desc = {.struct_size = sizeof desc,
                                .format = format,
                                .block_width = shape[0],
                                .block_height = shape[1],
                                .column_order = i % 2};
        check_sheet(desc, shape[2], &seed);
    }
}

TEST(an_index_that_does_not_fit_is_found_wherever_it_is) {
    static uint8_t pixels[11 * 256], tiles[11 * 128];
    uint64_t seed = 3;
    FOR_EACH_TIER (tier)
        FOR_EACH_FORMAT(format)
    for (int bit = sprq_tile_bits(format); bit < 8; bit++) {
        int at = random_between(&seed, 0, sizeof pixels - 1);
        pixels[at] = (uint8_t)(1 << bit);
        ASSERT_FAILS(
            sprq_tiles_encode(format, tier, SPRQ_BYTES(pixels), SPRQ_BUFFER(tiles), &test_error),
            SPRQ_ERROR_DATA, "has index");
        pixels[at] = 0;
    }
    pixels[3 * 64 + 2 * 8 + 5] = 4;
    ASSERT_FAILS(sprq_tiles_encode(SPRQ_TILES_GB, SPRQ_TIER_BEST, SPRQ_BYTES(pixels),
                                   SPRQ_BUFFER(tiles), &test_error),
                 SPRQ_ERROR_DATA,
                 "tile 3: pixel (5, 2) has index 4, but gb tiles hold only 0 to 3");
    sprq_tiles_desc desc = {.struct_size = sizeof desc, .format = SPRQ_TILES_NES};
    sprq_image sheet = {
        .pixels = SPRQ_BUFFER(pixels), .width = 16, .height = 16, .format = SPRQ_PIXEL_INDEX8};
    ASSERT_FAILS(sprq_tiles_encode_sheet(&desc, &sheet, (sprq_buffer){tiles, 64}, &test_error),
                 SPRQ_ERROR_DATA, "pixel (5, 13)");
}

TEST(sizes_that_do_not_match_are_refused) {
    uint8_t tiles[48] = {0}, pixels[128];
    ASSERT_OK(sprq_tiles_decode(SPRQ_TILES_MD, SPRQ_TIER_BEST, (sprq_bytes){0}, (sprq_buffer){0},
                                &test_error));
    ASSERT_FAILS(sprq_tiles_decode(SPRQ_TILES_MD, SPRQ_TIER_BEST, SPRQ_BYTES(tiles),
                                   SPRQ_BUFFER(pixels), &test_error),
                 SPRQ_ERROR_DATA, "48 bytes of tiles are not whole tiles of 32");
    ASSERT_FAILS(sprq_tiles_decode(SPRQ_TILES_GB, SPRQ_TIER_BEST, SPRQ_BYTES(tiles),
                                   SPRQ_BUFFER(pixels), &test_error),
                 SPRQ_ERROR_ARGUMENT, "needs 192");
    ASSERT_FAILS(sprq_tiles_decode(SPRQ_TILE_FORMAT_COUNT, SPRQ_TIER_BEST, SPRQ_BYTES(tiles),
                                   SPRQ_BUFFER(pixels), &test_error),
                 SPRQ_ERROR_ARGUMENT, "not a tile format");
    sprq_tiles_desc desc = {.struct_size = sizeof desc, .format = SPRQ_TILES_NES};
    sprq_image sheet = {
        .pixels = SPRQ_BUFFER(pixels), .width = 16, .height = 8, .format = SPRQ_PIXEL_INDEX8};
    ASSERT_FAILS(sprq_tiles_decode_sheet(&desc, SPRQ_BYTES(tiles), &sheet, &test_error),
                 SPRQ_ERROR_ARGUMENT, "has 2 tiles, not 3");
    sheet.width = 12;
    ASSERT_FAILS(sprq_tiles_decode_sheet(&desc, SPRQ_BYTES(tiles), &sheet, &test_error),
                 SPRQ_ERROR_DATA, "12x8 pixels is not whole cells");
}
