/* The tile codecs, beside the fastest ways to write them without intrinsics. */
#include "sprq/tiles.h"

#include "harness.h"
#include "support/random.h"

#include <string.h>

enum { TILES = 1024, SHEET_WIDTH = 256 };

static _Alignas(64) uint8_t tiles[TILES * 64], pixels[TILES * 64];

/* The baselines get -O3 and each instruction set that we have a tier for, and check nothing. */
#if defined(__x86_64__) && !defined(__clang__)
#define BASELINE                                                                                   \
    __attribute__((optimize("O3"), target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define BASELINE
#endif

#define LOW_BITS UINT64_C(0x0101010101010101)
#define DIAGONAL UINT64_C(0x8040201008040201)

static uint64_t spread[8][256];

SPRQI_INLINE int plane_byte(sprq_tile_format format, int y, int p) {
    if (format == SPRQ_TILES_SMS)
        return 4 * y + p;
    return format <= SPRQ_TILES_NES ? 8 * p + y : p / 2 * 16 + 2 * y + p % 2;
}

SPRQI_INLINE void decode_planar(sprq_tile_format format, int bits, bool by_table) {
    for (int t = 0; t < TILES; t++) {
        SPRQI_UNROLL
        for (int y = 0; y < 8; y++) {
            uint64_t row = 0;
            SPRQI_UNROLL
            for (int p = 0; p < bits; p++) {
                uint8_t plane = tiles[t * 8 * bits + plane_byte(format, y, p)];
                row |= by_table ? spread[p][plane] : (plane * DIAGONAL >> 7 & LOW_BITS) << p;
            }
            memcpy(&pixels[t * 64 + y * 8], &row, 8);
        }
    }
}

SPRQI_INLINE void encode_planar(sprq_tile_format format, int bits) {
    for (int t = 0; t < TILES; t++) {
        SPRQI_UNROLL
        for (int y = 0; y < 8; y++) {
            uint64_t row;
            memcpy(&row, &pixels[t * 64 + y * 8], 8);
            SPRQI_UNROLL
            for (int p = 0; p < bits; p++)
                tiles[t * 8 * bits + plane_byte(format, y, p)] =
                    (uint8_t)((row >> p & LOW_BITS) * DIAGONAL >> 56);
        }
    }
}

SPRQI_INLINE void decode_packed(int left_shift) {
    for (size_t i = 0; i < TILES * 32; i++) {
        pixels[2 * i] = tiles[i] >> left_shift & 15;
        pixels[2 * i + 1] = tiles[i] >> (4 - left_shift) & 15;
    }
}

SPRQI_INLINE void encode_packed(int left_shift) {
    for (size_t i = 0; i < TILES * 32; i++)
        tiles[i] = (uint8_t)(pixels[2 * i] << left_shift | pixels[2 * i + 1] << (4 - left_shift));
}

#define WAY(name, call)                                                                            \
    BASELINE static void name(void *unused) {                                                      \
        (void)unused, call, bench_keep(tiles), bench_keep(pixels);                                 \
    }
#define PLANAR_WAYS(name, format, bits)                                                            \
    WAY(name##_table, decode_planar(format, bits, true))                                           \
    WAY(name##_multiply, decode_planar(format, bits, false))                                       \
    WAY(name##_encode, encode_planar(format, bits))

/* clang-format off */
PLANAR_WAYS(mono, SPRQ_TILES_1BPP, 1)
PLANAR_WAYS(nes, SPRQ_TILES_NES, 2)
PLANAR_WAYS(gb, SPRQ_TILES_GB, 2)
PLANAR_WAYS(snes4, SPRQ_TILES_SNES4, 4)
PLANAR_WAYS(sms, SPRQ_TILES_SMS, 4)
PLANAR_WAYS(snes8, SPRQ_TILES_SNES8, 8)
WAY(fill_pixels, memset(pixels, 1, sizeof pixels))
WAY(md_loop, decode_packed(4))
WAY(md_encode, encode_packed(4))
WAY(gba4_loop, decode_packed(0))
WAY(gba4_encode, encode_packed(0))
/* clang-format on */

static const struct {
    sprq_tile_format format;
    void (*decode)(void *), (*multiply)(void *), (*encode)(void *);
} baselines[] = {
    {.format = SPRQ_TILES_1BPP,
     .decode = mono_table,
     .multiply = mono_multiply,
     .encode = mono_encode},
    {.format = SPRQ_TILES_NES, .decode = nes_table, .multiply = nes_multiply, .encode = nes_encode},
    {.format = SPRQ_TILES_GB, .decode = gb_table, .multiply = gb_multiply, .encode = gb_encode},
    {.format = SPRQ_TILES_SNES4,
     .decode = snes4_table,
     .multiply = snes4_multiply,
     .encode = snes4_encode},
    {.format = SPRQ_TILES_SMS, .decode = sms_table, .multiply = sms_multiply, .encode = sms_encode},
    {.format = SPRQ_TILES_SNES8,
     .decode = snes8_table,
     .multiply = snes8_multiply,
     .encode = snes8_encode},
    {.format = SPRQ_TILES_MD, .decode = md_loop, .encode = md_encode},
    {.format = SPRQ_TILES_GBA4, .decode = gba4_loop, .encode = gba4_encode},
};

typedef struct job {
    sprq_tiles_desc desc;
    bool encoding, sheet;
} job;

static void run_job(void *context) {
    const job *chosen = context;
    const sprq_tiles_desc *desc = &chosen->desc;
    size_t size = sizeof pixels * sprq_tile_bits(desc->format) / 8;
    sprq_image sheet = {.pixels = SPRQ_BUFFER(pixels),
                        .width = SHEET_WIDTH,
                        .height = sizeof pixels / SHEET_WIDTH,
                        .format = SPRQ_PIXEL_INDEX8};
    sprq_bytes from = {.data = tiles, .size = size};
    sprq_buffer to = {.data = tiles, .size = size};
    if (chosen->sheet)
        bench_check(chosen->encoding ? sprq_tiles_encode_sheet(desc, &sheet, to, &bench_error)
                                     : sprq_tiles_decode_sheet(desc, from, &sheet, &bench_error));
    else if (chosen->encoding)
        bench_check(
            sprq_tiles_encode(desc->format, desc->tier, SPRQ_BYTES(pixels), to, &bench_error));
    else
        bench_check(sprq_tiles_decode(desc->format, desc->tier, from, sheet.pixels, &bench_error));
}

static void compare_with_library(sprq_tile_format format, bool encoding) {
    job jobs[SPRQ_TIER_COUNT];
    for (sprq_tier tier = SPRQ_TIER_BEST; tier < SPRQ_TIER_COUNT; tier++) {
        bool sheet = tier == SPRQ_TIER_BEST;
        jobs[tier] =
            (job){.desc = {.struct_size = sizeof(sprq_tiles_desc), .format = format, .tier = tier},
                  .encoding = encoding,
                  .sheet = sheet};
        if (sprq_tier_available(tier))
            bench_add(run_job, &jobs[tier], "libsprq %s%s", sprq_tier_name(tier),
                      sheet ? ", on a sheet" : "");
    }
    bench_compare(TILES, "%s a tile of %s, among %d", encoding ? "encode" : "decode",
                  sprq_tile_format_name(format), TILES);
}

/* So that the ratios compare equal work. */
static void check_baseline(sprq_tile_format format, void (*baseline)(void *), bool encoding) {
    static uint8_t before[sizeof tiles];
    uint8_t *output = encoding ? tiles : pixels;
    job ours = {.desc = {.struct_size = sizeof(sprq_tiles_desc), .format = format},
                .encoding = encoding};
    run_job(&ours);
    memcpy(before, output, sizeof before);
    baseline(NULL);
    if (memcmp(before, output, sizeof before) != 0) {
        strcpy(bench_error.message, "a baseline disagrees with the library");
        bench_check(SPRQ_ERROR_DATA);
    }
}

BENCH_GROUP(tiles) {
    uint64_t seed = 1;
    random_fill(&seed, tiles, sizeof tiles);
    for (int i = 0; i < 8 * 256; i++)
        spread[i / 256][i % 256] = (i % 256 * DIAGONAL >> 7 & LOW_BITS) << i / 256;
    for (size_t i = 0; i < SPRQI_COUNT(baselines); i++) {
        sprq_tile_format format = baselines[i].format;
        bool planar = baselines[i].multiply;
        check_baseline(format, baselines[i].decode, false);
        bench_add(baselines[i].decode, NULL, planar ? "table" : "vectorised loop");
        if (planar)
            bench_add(baselines[i].multiply, NULL, "multiply");
        else
            bench_add(fill_pixels, NULL, "memset of the pixels");
        compare_with_library(format, false);
        check_baseline(format, baselines[i].encode, true);
        bench_add(baselines[i].encode, NULL, planar ? "multiply" : "vectorised loop");
        compare_with_library(format, true);
    }
}
