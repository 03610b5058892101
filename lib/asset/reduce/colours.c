/* Reducing a picture's colours: it is summarised for fit.c, and then repainted with the palettes
 * that were fitted. */
#include "asset/reduce/dither.h"
#include "asset/reduce/fit.h"
#include "asset/reduce/options.h"
#include "base/memory.h"

/* Past REDUCE_SAMPLE pixels, palettes are fitted to an even spread of the cells. */
enum { REDUCE_KEYS = 1 << 15, REDUCE_SAMPLE = 1 << 20, REDUCE_OPAQUE_FROM = 128 };

typedef struct reduce_key {
    sprqi_colour_sum sum;
    uint32_t tone;
    uint32_t share; /* in the cell being read, plus 1 */
} reduce_key;

typedef struct reduce_state {
    sprqi_reduction job;
    const sprq_image *picture;
    size_t columns, cells;
    reduce_key *keys;
    uint16_t *key_of_tone;
    uint8_t *cell_palettes;
    int *errors; /* for sprqi_dither_diffusion */
} reduce_state;

SPRQI_INLINE sprq_rgba reduce_pixel(const reduce_state *state, int x, int y) {
    sprq_rgba colour = sprqi_image_colour(state->picture, x, y);
    if (state->job.desc.transparent.a != 0 &&
        sprqi_colour_same(colour, state->job.desc.transparent))
        colour.a = 0;
    if (sprqi_colour_layouts[state->job.desc.colour_format].inverted)
        colour.r = colour.g = colour.b = sprqi_colour_grey(colour);
    return colour;
}

SPRQI_INLINE reduce_key *reduce_key_of(const reduce_state *state, sprq_rgba colour) {
    return &state->keys[sprqi_colour_narrow(&sprqi_colour_layouts[SPRQ_COLOURS_BGR555], colour)];
}

/* A muted colour is nearer in RGB to the NES's greys than to its own hue. Dithering mixes the two;
 * without it, tones are first taken to the NES colours that stand for them. */
static bool reduce_snaps_tones(const sprq_reduce_desc *desc) {
    return desc->colour_format == SPRQ_COLOURS_NES && desc->dither == SPRQ_DITHER_NONE;
}

static sprq_rgba reduce_tone(const sprq_reduce_desc *desc, const reduce_key *key) {
    sprq_rgba mean = sprqi_colour_sum_mean(&key->sum);
    if (!reduce_snaps_tones(desc))
        return mean;
    return sprqi_nes_colour(desc->nes_master,
                            sprqi_nes_nearest(desc->nes_master, mean, sprqi_nes_distance));
}

static void reduce_find_tones(reduce_state *state) {
    sprqi_reduction *job = &state->job;
    for (int y = 0; y < state->picture->height && sprqi_progress_step(job->progress, 0, 1); y++)
        for (int x = 0; x < state->picture->width; x++) {
            sprq_rgba colour = reduce_pixel(state, x, y);
            if (colour.a >= REDUCE_OPAQUE_FROM)
                sprqi_colour_sum_add(&reduce_key_of(state, colour)->sum, colour, 1);
            else
                job->desc.zero = SPRQ_ZERO_CLEAR;
        }
    for (unsigned key = 0; key < REDUCE_KEYS; key++)
        if (state->keys[key].sum.weight > 0) {
            state->keys[key].tone = (uint32_t)job->tone_count;
            state->key_of_tone[job->tone_count] = (uint16_t)key;
            job->tones[job->tone_count++] = reduce_tone(&job->desc, &state->keys[key]);
        }
}

/* Lists the tones of a cell, and returns how many it has. */
static size_t reduce_read_cell(const reduce_state *state, size_t cell, sprqi_tone_share *shares) {
    const sprq_reduce_desc *desc = &state->job.desc;
    int left = (int)(cell % state->columns) * desc->cell_width;
    int top = (int)(cell / state->columns) * desc->cell_height;
    uint32_t count = 0;
    for (int y = top; y < SPRQI_MIN(top + desc->cell_height, state->picture->height); y++)
        for (int x = left; x < SPRQI_MIN(left + desc->cell_width, state->picture->width); x++) {
            sprq_rgba colour = reduce_pixel(state, x, y);
            reduce_key *key = reduce_key_of(state, colour);
            if (colour.a < REDUCE_OPAQUE_FROM)
                continue;
            if (key->share == 0) {
                shares[count].tone = key->tone;
                shares[count].pixels = 0;
                key->share = ++count;
            }
            shares[key->share - 1].pixels++;
        }
    for (size_t i = 0; i < count; i++)
        state->keys[state->key_of_tone[shares[i].tone]].share = 0;
    return count;
}

static sprq_status reduce_fit_sample(reduce_state *state, sprq_error *error) {
    sprqi_reduction *job = &state->job;
    size_t area = (size_t)job->desc.cell_width * job->desc.cell_height;
    job->cell_count = SPRQI_MIN(state->cells, SPRQI_MAX(REDUCE_SAMPLE / area, 1));
    job->shares = SPRQI_NEW(sprqi_tone_share, job->cell_count * SPRQI_MIN(area, job->tone_count));
    job->cell_starts = SPRQI_NEW(size_t, job->cell_count + 1);
    job->costs = SPRQI_NEW(uint32_t, (job->tone_count + SPRQI_MATCH_BLOCK) * job->desc.palettes);
    if (!job->shares || !job->cell_starts || !job->costs)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < job->cell_count; i++) {
        /* The scatter keeps the sample from falling in step with a repeating picture. */
        uint64_t scatter = ((uint32_t)(i * 0x9E3779B9U) >> 8) % (state->cells / job->cell_count);
        size_t cell = (size_t)((uint64_t)i * state->cells / job->cell_count + scatter);
        job->cell_starts[i + 1] =
            job->cell_starts[i] + reduce_read_cell(state, cell, job->shares + job->cell_starts[i]);
    }
    return sprqi_reduction_fit(job, error);
}

/* Gives every cell a palette, and drops the palettes that none takes. */
static void reduce_assign_cells(reduce_state *state) {
    sprqi_reduction *job = &state->job;
    sprq_rgba fitted[256];
    uint8_t numbers[256] = {0}; /* plus 1 */
    size_t colours = (size_t)job->desc.colours;
    int used = 0;
    memcpy(fitted, job->entries, sizeof fitted);
    for (size_t cell = 0; cell < state->cells; cell++) {
        uint64_t cost;
        if (cell % 256 == 0 && !sprqi_progress_step(job->progress, 0, 1))
            return;
        int palette = sprqi_reduction_choose(job, job->shares,
                                             reduce_read_cell(state, cell, job->shares), &cost);
        if (numbers[palette] == 0) {
            memcpy(job->entries + used * colours, fitted + palette * colours,
                   colours * sizeof *fitted);
            numbers[palette] = (uint8_t)++used;
        }
        state->cell_palettes[cell] = (uint8_t)(numbers[palette] - 1);
    }
    job->palette_count = used;
    for (int palette = 0; job->desc.zero == SPRQ_ZERO_CLEAR && palette < used; palette++)
        job->entries[palette * colours].a = 0;
}

static void reduce_paint(const reduce_state *state, const sprq_image *reduced) {
    const sprq_reduce_desc *desc = &state->job.desc;
    size_t error_row = 3 * ((size_t)reduced->width + 2);
    size_t height = (size_t)reduced->height;
    for (int y = 0; y < reduced->height; y++) {
        if (!sprqi_progress_step(state->job.progress, height + (size_t)y, 2 * height))
            return;
        const uint8_t *palettes = state->cell_palettes + y / desc->cell_height * state->columns;
        for (int i = 0; i < reduced->width; i++) {
            int x = y % 2 ? reduced->width - 1 - i : i;
            int palette = palettes[x / desc->cell_width], entry;
            sprq_rgba colour = reduce_pixel(state, x, y);
            if (colour.a >= REDUCE_OPAQUE_FROM && reduce_snaps_tones(desc))
                colour = state->job.tones[reduce_key_of(state, colour)->tone];
            if (colour.a < REDUCE_OPAQUE_FROM)
                entry = 0;
            else if (desc->dither == SPRQ_DITHER_ORDERED)
                entry = sprqi_dither_ordered(&state->job, palette, colour, x, y);
            else if (desc->dither == SPRQ_DITHER_DIFFUSION)
                entry = sprqi_dither_diffusion(&state->job, state->errors, reduced->width, palette,
                                               colour, x, y);
            else
                entry = sprqi_reduction_nearest(&state->job, palette, colour);
            sprqi_image_row(reduced, y)[x] = (uint8_t)(palette * desc->colours + entry);
        }
        memset(state->errors + y % 2 * error_row, 0, error_row * sizeof *state->errors);
    }
}

static sprq_status reduce_read_desc(const sprq_reduce_desc *given, const sprq_image *picture,
                                    sprq_reduce_desc *desc, sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(desc, sizeof *desc, given, error));
    SPRQI_TRY(sprqi_image_check_coloured(picture, error));
    desc->cell_width = SPRQI_MIN(desc->cell_width ? desc->cell_width : 8, picture->width);
    desc->cell_height = SPRQI_MIN(desc->cell_height ? desc->cell_height : 8, picture->height);
    desc->palettes = desc->palettes ? desc->palettes : 1;
    desc->colours = desc->colours ? desc->colours : 16;
    SPRQI_TRY(sprqi_check_range("colour_format", desc->colour_format, 0,
                                SPRQ_COLOUR_FORMAT_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("cell_width", desc->cell_width, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("cell_height", desc->cell_height, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("colours", desc->colours, 2, 256, error));
    SPRQI_TRY(sprqi_check_range("palettes", desc->palettes, 1, 256 / desc->colours, error));
    SPRQI_TRY(sprqi_check_range("zero", desc->zero, SPRQ_ZERO_OWN, SPRQ_ZERO_CLEAR, error));
    SPRQI_TRY(sprqi_check_dither(desc->dither, desc->dither_strength, error));
    desc->dither_strength = desc->dither_strength ? desc->dither_strength : 100;
    return desc->colour_format == SPRQ_COLOURS_NES
               ? sprqi_nes_palette_check(desc->nes_master, error)
               : SPRQ_OK;
}

static sprq_status reduce_run(reduce_state *state, sprq_image *reduced, sprq_error *error) {
    sprqi_reduction *job = &state->job;
    const sprq_image *picture = state->picture;
    state->columns = (size_t)(picture->width - 1) / job->desc.cell_width + 1;
    state->cells = state->columns * ((picture->height - 1) / job->desc.cell_height + 1);
    state->keys = SPRQI_NEW(reduce_key, REDUCE_KEYS);
    state->key_of_tone = SPRQI_NEW(uint16_t, REDUCE_KEYS);
    state->cell_palettes = SPRQI_NEW(uint8_t, state->cells);
    state->errors = SPRQI_NEW(int, 6 * ((size_t)picture->width + 2));
    job->tones = SPRQI_NEW(sprq_rgba, REDUCE_KEYS);
    if (!state->keys || !state->key_of_tone || !state->cell_palettes || !state->errors ||
        !job->tones)
        return SPRQI_NO_MEMORY(error);
    reduce_find_tones(state);
    SPRQI_TRY(sprqi_progress_status(job->progress, error));
    SPRQI_TRY(reduce_fit_sample(state, error));
    reduce_assign_cells(state);
    sprq_bytes palette =
        sprqi_bytes(job->entries, sizeof(sprq_rgba) * job->palette_count * job->desc.colours);
    SPRQI_TRY(sprq_image_create(picture->width, picture->height, SPRQ_PIXEL_INDEX8, palette,
                                reduced, error));
    reduce_paint(state, reduced);
    if (job->progress->cancelled)
        sprq_image_free(reduced);
    return sprqi_progress_status(job->progress, error);
}

sprq_status sprqi_reduce(const sprq_reduce_desc *desc, const sprq_image *image,
                         sprqi_progress *progress, sprq_image *reduced, sprq_error *error) {
    reduce_state state = {.picture = image};
    state.job.progress = progress;
    SPRQI_TRY(reduce_read_desc(desc, image, &state.job.desc, error));
    sprq_status status = reduce_run(&state, reduced, error);
    void *blocks[] = {state.keys,      state.key_of_tone, state.cell_palettes,   state.errors,
                      state.job.tones, state.job.shares,  state.job.cell_starts, state.job.costs};
    for (size_t i = 0; i < SPRQI_COUNT(blocks); i++)
        sprqi_free(blocks[i]);
    return status;
}

sprq_status sprq_reduce(const sprq_reduce_desc *desc, const sprq_image *image, sprq_image *reduced,
                        sprq_error *error) {
    SPRQI_REQUIRE(reduced, error);
    memset(reduced, 0, sizeof *reduced);
    sprq_reduce_desc wanted;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    sprqi_progress progress = sprqi_progress_begin(wanted.progress, wanted.user);
    return sprqi_reduce(desc, image, &progress, reduced, error);
}
