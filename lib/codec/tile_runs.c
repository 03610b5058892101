#include "codec/tile_runs.h"

#include "codec/tile_scalar.h"
#include "simd/vector.h"

/* The kernels take batches of 8x8 tiles of 1, 2, 4 or 8 bits. Other tiles, and those
 * left over, go through a staging buffer on the stack. */
enum { TILE_MOST_STAGED = 32 };

#define SPRQI_KERNELS "codec/tile_kernels.inc"
#include "simd/each_tier.inc"

sprq_status sprqi_tile_plan_make(sprq_tile_format format, sprq_tier tier, bool encoding,
                                 sprqi_tile_plan *plan, sprq_error *error) {
    const sprqi_tile_layout *layout = &sprqi_tile_layouts[format];
    plan->format = format;
    plan->tier = tier;
    plan->encoding = encoding;
    plan->bits = layout->bits == 3 ? 4 : layout->bits;
    plan->planes_in_pairs = layout->row_step[0] <= 2;
    plan->low_first = layout->pixel_order % 2;
    unsigned swapped_bytes = layout->pixel_order * (layout->planar ? 1U : layout->bits) / 8;
    unsigned reversed = layout->planar ? layout->row_step[0] - 1U : swapped_bytes;
    for (size_t chunk = 0; chunk < 2; chunk++) {
        uint8_t *picks = plan->picks[chunk];
        if (layout->bits == 1 || (layout->row_step[2 * chunk] != 1 && layout->side == 8))
            for (unsigned i = 0; i < 16; i++)
                picks[i] = (uint8_t)(i ^ reversed);
        else if (encoding) /* the chunk is one whole plane and then another */
            for (unsigned i = 0; i < 16; i++)
                picks[i] = (uint8_t)((i % 8 ^ swapped_bytes) * 2 + (i < 8));
        else
            for (unsigned i = 0; i < 16; i++)
                picks[i] = (uint8_t)((i / 2 ^ swapped_bytes) + (i % 2 ? 0 : 8));
    }
    return sprqi_tier_resolve(&plan->tier, error);
}

/* Copies pixels between a run and an array. */
static void tile_copy_pixels(const sprqi_tile_run *run, uint8_t *array, bool to_array) {
    if (run->step != 8)
        memcpy(to_array ? array : run->pixels, to_array ? run->pixels : array,
               run->count * run->step);
    for (size_t t = 0; run->step == 8 && t < run->count; t++)
        if (to_array)
            sprqi_copy_square(8, array + 64 * t, 8, run->pixels + 8 * t, run->pitch);
        else
            sprqi_copy_square(8, run->pixels + 8 * t, run->pitch, array + 64 * t, 8);
}

/* Copies tiles between a run and the kernels' shape. Three planes get a fourth of zeros; a
 * 16x16 tile becomes four, each with the planes of 64 pixels that follow each other. */
static void tile_copy_tiles(sprqi_tile_run run, int bits, uint8_t *staged, bool to_staged) {
    size_t size = (size_t)sprqi_tile_bytes(run.layout);
    size_t staged_size = (size_t)run.layout->side * run.layout->side * bits / 8;
    for (size_t at = 0; at < size; at += 8) {
        size_t staged_at = run.layout->side == 16 ? at % 32 * 4 + at / 32 * 8 : at;
        uint8_t *to = to_staged ? staged + staged_at : run.tiles + at;
        const uint8_t *from = to_staged ? run.tiles + at : staged + staged_at;
        size_t to_step = to_staged ? staged_size : size, from_step = to_staged ? size : staged_size;
        SPRQI_UNROLL
        for (size_t t = 0; t < run.count; t++)
            memcpy(to + t * to_step, from + t * from_step, 8);
    }
}

static bool tile_run_kernel(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    typedef void decoder(const sprqi_tile_plan *, const sprqi_tile_run *);
    typedef bool encoder(const sprqi_tile_plan *, const sprqi_tile_run *);
    static decoder *const decoders[] = SPRQI_BY_TIER(tile_decode);
    static encoder *const encoders[] = SPRQI_BY_TIER(tile_encode);
    if (plan->encoding)
        return encoders[plan->tier](plan, run);
    decoders[plan->tier](plan, run);
    return true;
}

/* Converts up to TILE_MOST_STAGED tiles of 8x8, or as many pixels, through the staging buffer. */
static bool tile_run_staged(const sprqi_tile_plan *plan, sprqi_tile_run run) {
    SPRQI_ALIGNED(64) uint8_t tiles[TILE_MOST_STAGED * 64];
    SPRQI_ALIGNED(64) uint8_t pixels[SPRQI_TILE_BATCH * 64];
    size_t count = run.count * run.layout->side * run.layout->side / 64;
    bool short_batch = count < SPRQI_TILE_BATCH;
    sprqi_tile_run staged = run;
    staged.tiles = tiles;
    staged.pixels = short_batch ? pixels : run.pixels;
    staged.count = short_batch ? (size_t)SPRQI_TILE_BATCH : count;
    staged.step = short_batch || run.step != 8 ? 64 : 8;
    if (!plan->encoding) {
        memset(tiles, 0, staged.count * 8 * plan->bits);
        tile_copy_tiles(run, plan->bits, tiles, true);
    } else if (short_batch) {
        memset(pixels, 0, sizeof pixels);
        tile_copy_pixels(&run, pixels, true);
    }
    bool fits = tile_run_kernel(plan, &staged);
    if (plan->encoding)
        tile_copy_tiles(run, plan->bits, tiles, false);
    else if (short_batch)
        tile_copy_pixels(&run, pixels, false);
    return fits;
}

/* `direct` says that the kernels take whole batches of these tiles as they lie. */
static bool tile_run_one_row(const sprqi_tile_plan *plan, const sprqi_tile_run *run, bool direct) {
    const sprqi_tile_layout *layout = run->layout;
    if (plan->format == SPRQ_TILES_GBA8) {
        tile_copy_pixels(run, run->tiles, plan->encoding);
        return true;
    }
    if (plan->tier == SPRQ_TIER_SCALAR)
        return tile_run_kernel(plan, run);
    size_t quarters = layout->side == 16 ? 4 : 1;
    bool fits = true;
    sprqi_tile_run part = *run;
    for (size_t done = 0; done < run->count; done += part.count) {
        size_t in_batches = (run->count - done) & ~(SPRQI_TILE_BATCH / quarters - 1);
        part.tiles = run->tiles + done * sprqi_tile_bytes(layout);
        part.pixels = run->pixels + done * run->step;
        part.count = in_batches == 0 ? run->count - done
                     : direct        ? in_batches
                                     : SPRQI_MIN(in_batches, TILE_MOST_STAGED / quarters);
        fits &=
            direct && in_batches > 0 ? tile_run_kernel(plan, &part) : tile_run_staged(plan, part);
    }
    return fits;
}

bool sprqi_tile_run_convert(const sprqi_tile_plan *plan, const sprqi_tile_run *run) {
    const sprqi_tile_layout *layout = run->layout;
    bool direct = plan->tier != SPRQ_TIER_SCALAR && layout->bits == plan->bits &&
                  layout->side == 8 && plan->format != SPRQ_TILES_GBA8;
    if (direct && run->count % SPRQI_TILE_BATCH == 0)
        return tile_run_kernel(plan, run);
    bool fits = true;
    for (size_t y = 0; y < run->rows; y++) {
        sprqi_tile_run row = sprqi_tile_run_row(*run, (size_t)sprqi_tile_bytes(layout), y);
        fits &= tile_run_one_row(plan, &row, direct);
    }
    return fits;
}
