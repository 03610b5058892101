#include "support/kernel_trials.h"

#include "compose/layer.h"
#include "compose/show.h"
#include "support/random.h"

enum { SPRITES = 10, MOST_RESULTS = 10 };

static uint8_t memory[0x20000 + 256];

static struct {
    sprqi_tile_layer layer;
    sprqi_band band;
    SPRQI_ALIGNED(64) uint8_t strips[SPRQI_MAX_SOURCES + 1][3 * SPRQI_STRIP_PITCH];
    sprqi_winners winners[2];
    sprqi_palette palette;
    sprqi_sprite_job sprite_job;
    sprqi_zoom zoom;
    sprqi_sprite sprites[SPRITES];
    sprqi_pixel table[768], pixels[16 * SPRQI_MAX_WALK];
    uint16_t colours[768], codes[SPRQI_MAX_WIDTH];
    uint8_t indices[SPRQI_MAX_WIDTH], cases[SPRQI_MAX_WIDTH];
    const uint8_t *banked[SPRQI_MAX_CELLS];
    sprqi_mix_rules mix_rules;
    sprqi_affine walk;
    sprqi_output output;
    sprq_bytes results[MOST_RESULTS];
    uint32_t choice;
    int width;
    bool answer;
} job;

static void gives(int which, const void *bytes, size_t size) {
    job.results[which] = (sprq_bytes){bytes, bytes ? size : 0};
}

uint32_t kernel_trial_result(void) {
    uint32_t hash = job.answer;
    for (int which = 0; which < MOST_RESULTS; which++)
        for (size_t i = 0; i < job.results[which].size; i++)
            hash = (hash ^ ((const uint8_t *)job.results[which].data)[i]) * 16777619;
    return hash;
}

static const sprqi_map_row map_row = {{memory + 1000, memory + 3000}};

typedef struct layer_kind {
    const sprqi_fetcher *(*fetcher)(void);
    sprq_map_format map;
    int row_step;
    unsigned pixel_order;
} layer_kind;

enum {
    MD_LAYER,
    CGB_LAYER,
    NES_LAYER,
    SMS_LAYER,
    GBA_4_LAYER,
    GBA_8_LAYER,
    SNES_2_LAYER,
    PCE_LAYER,
    SNES_8_LAYER
};

static const layer_kind layer_kinds[] = {
    [MD_LAYER] = {sprqi_fetch_packed_4, SPRQ_MAP_MD, .row_step = 4, .pixel_order = 1},
    [CGB_LAYER] = {sprqi_fetch_planar_2, SPRQ_MAP_CGB, .row_step = 2},
    [NES_LAYER] = {sprqi_fetch_planar_2_apart, SPRQ_MAP_BYTE, .row_step = 1},
    [SMS_LAYER] = {sprqi_fetch_planar_4, SPRQ_MAP_SMS, .row_step = 4},
    [GBA_4_LAYER] = {sprqi_fetch_wide_packed_4, SPRQ_MAP_GBA, .row_step = 4},
    [GBA_8_LAYER] = {sprqi_fetch_wide_packed_8, SPRQ_MAP_GBA, .row_step = 8},
    [SNES_2_LAYER] = {sprqi_fetch_wide_planar_2, SPRQ_MAP_SNES, .row_step = 2},
    [PCE_LAYER] = {sprqi_fetch_wide_planar_4_paired, SPRQ_MAP_PCE, .row_step = 2},
    [SNES_8_LAYER] = {sprqi_fetch_wide_planar_8_paired, SPRQ_MAP_SNES, .row_step = 2}};

static const sprqi_sprite_drawer *(*const sprite_drawers[])(void) = {
    [SPRQI_SPRITES_PACKED_4] = sprqi_sprites_packed_4,
    [SPRQI_SPRITES_PLANAR_2] = sprqi_sprites_planar_2,
    [SPRQI_SPRITES_PLANAR_2_APART] = sprqi_sprites_planar_2_apart,
    [SPRQI_SPRITES_WIDE_PACKED_4] = sprqi_sprites_wide_packed_4,
    [SPRQI_SPRITES_WIDE_PLANAR_4_PAIRED] = sprqi_sprites_wide_planar_4_paired,
    [SPRQI_SPRITES_WIDE_PLANAR_4_APART] = sprqi_sprites_wide_planar_4_apart,
    [SPRQI_SPRITES_BY_RANK] = sprqi_sprites_by_rank};

static void fetch(const sprqi_kernels *kernels, int unused) {
    (void)unused;
    const sprqi_fetcher *fetcher = job.layer.tiles.fetcher;
    size_t row = job.choice % 8 * (uint16_t)job.layer.format.row_flip / 7;
    const uint8_t *strip = fetcher->line[kernels->tier](&job.layer, map_row, (unsigned)row,
                                                        job.choice >> 23, (size_t)job.width);
    gives(0, strip, (size_t)job.width);
    if (strip && fetcher->wide)
        gives(1, strip + SPRQI_STRIP_PITCH, (size_t)job.width);
}

static void band(const sprqi_kernels *kernels, int kind) {
    const sprqi_fetcher *fetcher = job.layer.tiles.fetcher;
    size_t x = job.choice >> (kind == NES_LAYER ? 29 : 23), width = (size_t)job.width;
    unsigned row_step = (uint16_t)job.layer.format.row_flip / 7;
    const uint8_t *top = job.band.rows[0];
    if (fetcher->band[kernels->tier])
        top = fetcher->band[kernels->tier](&job.layer, &map_row, 0, x, width, &job.band);
    for (int row = 0; row < 8; row++) {
        if (!fetcher->band[kernels->tier])
            memcpy(job.band.rows[row],
                   fetcher->line[kernels->tier](&job.layer, map_row, row * row_step, x, width),
                   width);
        gives(row, top + row * SPRQI_STRIP_PITCH, width);
    }
}

static void prepare_layer(const layer_kind *kind, uint64_t *seed) {
    const sprqi_fetcher *fetcher = kind->fetcher();
    sprqi_tile_layer *layer = &job.layer;
    sprqi_layer_set_tiles(layer, fetcher, kind->pixel_order, memory);
    sprqi_cell_format_init(&layer->format, sprqi_map_layouts[kind->map],
                           sprqi_row_depth(fetcher->layout), kind->row_step);
    if (fetcher->wide)
        sprqi_cell_format_set_ranks(&layer->format, 0x20, 0x60);
    else
        sprqi_cell_format_set_tags(&layer->format, 0x40, 0xC0);
    layer->tiles.banked = job.banked;
    for (int cell = 0; cell < SPRQI_MAX_CELLS; cell++) {
        job.banked[cell] = memory + random_next(seed) % 4096 * 16;
        layer->run.attributes[cell] = random_next(seed) & 0xFC00;
    }
}

static void sprites(const sprqi_kernels *kernels, int drawing) {
    const sprqi_set all = {{(1 << SPRITES) - 1, 0}};
    bool watch = drawing == SPRQI_SPRITES_PACKED_4 || drawing == SPRQI_SPRITES_PLANAR_4 ||
                 drawing == SPRQI_SPRITES_WIDE_PLANAR_4_APART;
    uint8_t *strip = job.strips[0] + SPRQI_MARGIN;
    job.answer = job.sprite_job.drawer->line[kernels->tier](&job.sprite_job, all, job.choice % 8,
                                                            watch, strip);
    gives(0, strip, (size_t)job.width);
    gives(1, strip + SPRQI_CLASS_PLANE, (size_t)job.width);
}

static void sprite_band(const sprqi_kernels *kernels, int unused) {
    (void)unused;
    sprqi_sprite_band_kernel *draw_band = job.sprite_job.drawer->band[kernels->tier];
    sprqi_set sets[8];
    int lines = 8 - (int)(job.choice % 4);
    for (int line = 0; line < 8; line++) {
        uint8_t *strip = job.band.rows[line] + SPRQI_MARGIN;
        sets[line] = (sprqi_set){{((1 << SPRITES) - 1) & ~(job.choice >> line), 0}};
        if (!draw_band && line < lines)
            job.sprite_job.drawer->line[kernels->tier](&job.sprite_job, sets[line], 4U + line,
                                                       false, strip);
        gives(line, strip, (size_t)job.width);
    }
    if (draw_band)
        draw_band(&job.sprite_job, sets, 4, lines, (uint8_t *)job.band.rows + SPRQI_MARGIN);
}

static void prepare_sprites(sprqi_sprite_drawing drawing, uint64_t *seed) {
    bool one_cell = drawing >= SPRQI_SPRITES_PLANAR_2 && drawing <= SPRQI_SPRITES_PLANAR_4_DOUBLED;
    bool in_pairs = drawing == SPRQI_SPRITES_WIDE_PLANAR_4_APART;
    memset(job.strips[0], 0, sizeof job.strips[0]);
    sprqi_sprite_job_init(&job.sprite_job, sprite_drawers[drawing](),
                          drawing == SPRQI_SPRITES_PACKED_4, 0x1FFF);
    memset(job.sprite_job.on_screen + SPRQI_MARGIN, 255, (size_t)job.width);
    job.sprite_job.sprites = job.sprites;
    for (sprqi_sprite *sprite = job.sprites; sprite < job.sprites + SPRITES; sprite++) {
        int cells = one_cell ? 1 : random_between(seed, 1, 2) * (in_pairs ? 2 : 1);
        *sprite = (sprqi_sprite){
            .memory = memory, .gap = one_cell ? 16 : 64, .width = (uint8_t)(8 * cells)};
        sprite->x = (int16_t)random_between(seed, -7, job.width - 1);
        sprite->flip_x = random_next(seed) % 2;
        sprite->row_flip = random_next(seed) % 2 * 15;
        sprite->tag = random_next(seed) & 0xF0;
        sprite->rank = (uint8_t)random_between(seed, 2, 31);
        if (drawing == SPRQI_SPRITES_BY_RANK)
            sprite->kind = random_next(seed) % 3, sprite->tag *= sprite->kind == 0;
        unsigned first = random_next(seed) % 32 * 128;
        if (one_cell)
            sprqi_sprite_tag_cell(sprite, sprite->tag), sprite->memory += first;
        else if (in_pairs)
            sprite->columns[0] = first * SPRQI_EACH_WORD +
                                 (sprite->flip_x ? 0x0001000000810080 : 0x0080008100000001);
        else
            sprite->columns[0] = sprqi_sprite_columns(first, 32, cells, sprite->flip_x, 0);
    }
}

static void sample(const sprqi_kernels *kernels, int texels) {
    static const sprqi_texture mapped = {memory,        memory + 999,     256,
                                         256,           .block_down = 32, .block_across = 1,
                                         .row_step = 8, .spacing = 1};
    static const sprqi_texture plain = {memory,
                                        NULL,
                                        64,
                                        64,
                                        .first = 128,
                                        .block_down = 512,
                                        .block_across = 64,
                                        .across_mask = 0x7FF,
                                        .row_step = 8,
                                        .spacing = 1,
                                        .offset_mask = 0x7FFF,
                                        .last_offset = 0x7FFF};
    uint8_t *strip = job.strips[0];
    kernels->sample[texels](texels == SPRQI_TEXELS_MAPPED ? &mapped : &plain, &job.walk, job.width,
                            0x30, strip, job.codes);
    gives(0, strip, (size_t)job.width);
    gives(1, strip + SPRQI_STRIP_PITCH, (size_t)job.width);
    gives(2, job.codes, 2 * (size_t)job.width);
}

static void merge_narrow(const sprqi_kernels *kernels, int to_pixels) {
    static const sprqi_merge_rules rules = {SPRQI_IN_EACH_BYTE(15), SPRQI_IN_EACH_BYTE(0xBF),
                                            SPRQI_IN_EACH_BYTE(63), 0};
    const uint8_t *back = job.choice & 8 ? NULL : job.strips[2];
    gives(0, job.strips[0], (size_t)job.width);
    gives(1, to_pixels ? (void *)job.pixels : job.indices,
          to_pixels ? sizeof job.pixels : (size_t)job.width);
    if (to_pixels && kernels->merge_to_pixels[back != NULL]) {
        kernels->merge_to_pixels[back != NULL](&rules, job.strips[1], back, job.strips[0],
                                               &job.palette, &job.output);
        return;
    }
    kernels->merge_narrow(&rules, job.strips[1], back, job.strips[0], job.width, job.indices);
    if (to_pixels)
        kernels->look_up(&job.palette, job.indices, 0, &job.output);
}

static void merge_wide(const sprqi_kernels *kernels, int winners) {
    sprqi_sources sources = {.mask = job.choice & 8 ? job.strips[SPRQI_MAX_SOURCES] : NULL,
                             .backdrop_rank = 2,
                             .page_shift = 3,
                             .page_mask = 1};
    for (int which = 0; which < SPRQI_MAX_SOURCES - (int)(job.choice % 4); which++)
        sprqi_sources_add(&sources, job.strips[which], 1U << which);
    kernels->wide.merge(&sources, job.width, job.winners, winners == 2 ? job.winners + 1 : NULL);
    for (int which = 0; which < winners; which++) {
        gives(2 * which, job.winners[which].entries, 2 * (size_t)job.width);
        gives(2 * which + 1, job.winners[which].ranks, (size_t)job.width);
    }
}

static void rank(const sprqi_kernels *kernels, int unused) {
    (void)unused;
    kernels->wide.rank(memory, job.cases, job.width, job.indices);
    gives(0, job.cases, (size_t)job.width);
    gives(1, job.indices, (size_t)job.width);
}

enum { CLASSIFY, MIX, CODES_OF, ENCODE };

static void colour_maths(const sprqi_kernels *kernels, int step) {
    static const sprqi_mix_rules unmixed = {.front_weights = {16}};
    static const uint8_t no_cases[SPRQI_MAX_WIDTH];
    const sprqi_code_output encoding = {job.output.pixel_size == 2 ? SPRQ_PIXEL_RGB565
                                                                   : SPRQ_PIXEL_BGRA32,
                                        job.choice & 8 ? 1092 : SPRQI_FULL_GAIN, NULL, NULL};
    const uint16_t *front = job.winners[0].entries, *back = job.winners[1].entries;
    if (step == CLASSIFY)
        job.answer = kernels->mix.classify(&job.mix_rules, job.strips[0], job.strips[1],
                                           job.strips[2], job.width, job.cases);
    else if (step == MIX)
        kernels->mix.mix(&job.mix_rules, job.colours, front, back, job.cases, job.width, job.codes);
    else if (step == CODES_OF && kernels->mix.codes_of)
        kernels->mix.codes_of(job.colours, front, job.width, job.codes);
    else if (step == CODES_OF)
        kernels->mix.mix(&unmixed, job.colours, front, back, no_cases, job.width, job.codes);
    else if (job.output.pixel_size > 1)
        kernels->mix.encode(&encoding, job.colours, &job.output);
    gives(0, job.cases, (size_t)job.width);
    gives(1, job.codes, 2 * (size_t)job.width);
    gives(2, job.pixels, sizeof job.pixels);
}

static void prepare_colour_maths(int step, uint64_t *seed) {
    sprqi_mix_rules *rules = &job.mix_rules;
    for (int which = 0; which < 16; which++) {
        bool mixes = random_next(seed) % 2;
        rules->front_weights[which] = (uint8_t)(mixes ? random_between(seed, 0, 16) : 16);
        rules->back_weights[which] = (uint8_t)(mixes ? random_between(seed, 0, 16) : 0);
        rules->takes_fixed[which] = random_next(seed) % 2 * 255;
    }
    rules->fixed = random_next(seed) & 0x7FFF;
    rules->rounding = random_next(seed) % 16;
    rules->subtracts = job.choice & 16;
    rules->six_bit_green = job.choice & 32;
    for (size_t i = 0; i < SPRQI_COUNT(job.colours); i++)
        sprqi_code_put(job.colours, i, random_next(seed) & (step == MIX ? 0xFFFF : 0x7FFF));
}

enum { NARROW, WIDE, DOUBLED, ENLARGED };

static void output(const sprqi_kernels *kernels, int kind) {
    sprqi_output row = job.output;
    if (kind == NARROW) {
        kernels->look_up(&job.palette, job.indices, 0, &row);
    } else if (kind == WIDE) {
        kernels->look_up_wide(job.table, job.winners[0].entries, &row);
    } else if (kind == DOUBLED) {
        row.pixel_size = 4, row.width *= 2, row.rows = 2;
        kernels->look_up_doubled(job.table, job.winners[0].entries, job.width, &row);
    } else {
        row.width *= job.zoom.scale, row.rows = job.zoom.scale;
        kernels->enlarge(&job.zoom, memory, job.width, &row);
    }
    gives(0, job.pixels, sizeof job.pixels);
}

static void same(const sprqi_kernels *kernels, int unused) {
    (void)unused;
    job.answer =
        kernels->same(job.strips[0], job.strips[1], 2 * (size_t)job.width + job.choice % 8);
}

const kernel_trial kernel_trials[] = {
    {"fetch, packed 4", fetch, MD_LAYER},
    {"fetch, planar 2", fetch, CGB_LAYER},
    {"fetch, planar 2 apart", fetch, NES_LAYER},
    {"fetch, planar 4", fetch, SMS_LAYER},
    {"fetch, wide packed 4", fetch, GBA_4_LAYER},
    {"fetch, wide packed 8", fetch, GBA_8_LAYER},
    {"fetch, wide planar 2", fetch, SNES_2_LAYER},
    {"fetch, wide planar 4", fetch, PCE_LAYER},
    {"fetch, wide planar 8", fetch, SNES_8_LAYER},
    {"band, packed 4", band, MD_LAYER},
    {"band, planar 2", band, CGB_LAYER},
    {"band, planar 2 apart", band, NES_LAYER},
    {"sprites, packed 4", sprites, SPRQI_SPRITES_PACKED_4},
    {"sprites, wide packed 4", sprites, SPRQI_SPRITES_WIDE_PACKED_4},
    {"sprites, wide planar 4 paired", sprites, SPRQI_SPRITES_WIDE_PLANAR_4_PAIRED},
    {"sprites, wide planar 4 apart", sprites, SPRQI_SPRITES_WIDE_PLANAR_4_APART},
    {"sprites, by rank", sprites, SPRQI_SPRITES_BY_RANK},
    {"sprite band, planar 2", sprite_band, SPRQI_SPRITES_PLANAR_2},
    {"sprite band, planar 2 apart", sprite_band, SPRQI_SPRITES_PLANAR_2_APART},
    {"sample, mapped", sample, SPRQI_TEXELS_MAPPED},
    {"sample, bytes", sample, SPRQI_TEXELS_BYTES},
    {"sample, nibbles", sample, SPRQI_TEXELS_NIBBLES},
    {"sample, words", sample, SPRQI_TEXELS_WORDS},
    {"merge, narrow", merge_narrow, false},
    {"merge, narrow to pixels", merge_narrow, true},
    {"merge, wide", merge_wide, 1},
    {"merge, wide with those behind", merge_wide, 2},
    {"rank", rank, 0},
    {"classify", colour_maths, CLASSIFY},
    {"mix", colour_maths, MIX},
    {"codes of entries", colour_maths, CODES_OF},
    {"encode", colour_maths, ENCODE},
    {"look up", output, NARROW},
    {"look up, wide", output, WIDE},
    {"look up, doubled", output, DOUBLED},
    {"enlarge", output, ENLARGED},
    {"same", same, 0}};
const size_t kernel_trial_count = SPRQI_COUNT(kernel_trials);

static void prepare_line(uint64_t *seed) {
    random_fill(seed, job.strips, sizeof job.strips);
    random_fill(seed, job.table, sizeof job.table);
    job.palette.entries = job.choice & 64 ? 32 : 64;
    for (int index = 0; index < job.palette.entries; index++) {
        sprq_rgba colour = {memory[index], memory[index + 64], memory[index + 128], 255};
        sprqi_palette_set(&job.palette, index, sprqi_pixel_encode(SPRQ_PIXEL_RGBA32, colour, 0, 0));
    }
    for (int x = 0; x < SPRQI_MAX_WIDTH; x++) {
        job.indices[x] = (uint8_t)random_between(seed, 0, job.palette.entries - 1);
        job.cases[x] = random_next(seed) % 16;
        for (int which = 0; which < 2; which++)
            job.winners[which].entries[x] = random_next(seed) % 512;
        /* No two sources share a rank. */
        for (int which = 0; which < SPRQI_MAX_SOURCES; which++) {
            uint8_t *ranks = job.strips[which] + SPRQI_STRIP_PITCH;
            ranks[x] = (uint8_t)(ranks[x] % 3 ? (ranks[x] & 0xE8) | (which + 3) : 0);
        }
    }
}

void kernel_trial_choose(sprqi_kernels *kernels, sprq_tier tier) {
    sprqi_choose_blending_kernels(kernels, tier);
    sprqi_choose_two_layer_kernels(kernels, tier);
    sprqi_choose_one_layer_kernels(kernels, tier); /* last, for the lookup that has every case */
}

void kernel_trial_prepare(const kernel_trial *trial, uint64_t seed, int width) {
    uint64_t memory_seed = 1;
    if (!job.width)
        random_fill(&memory_seed, memory, sizeof memory);
    memset(&job, 0, sizeof job);
    job.width = width;
    job.choice = seed == 0 ? 0 : random_next(&seed);
    job.choice &= trial->run == merge_narrow ? ~64U : ~0U;
    job.output = (sprqi_output){(uint8_t *)job.pixels, sizeof job.pixels / 4,
                                4 >> (job.choice >> 8) % 3, width, 1};
    sprqi_zoom_init(&job.zoom, 2 + (int)(job.choice >> 12) % 3, job.output.pixel_size);
    job.walk.u = job.walk.v = 32 * 256; /* with these steps, it stays within 64 texels */
    job.walk.du = random_between(&seed, -31, 31);
    job.walk.dv = random_between(&seed, -31, 31);
    prepare_line(&seed);
    if (trial->run == fetch || trial->run == band) {
        prepare_layer(&layer_kinds[trial->variant], &seed);
    } else if (trial->run == sprites || trial->run == sprite_band) {
        prepare_sprites((sprqi_sprite_drawing)trial->variant, &seed);
    } else if (trial->run == colour_maths) {
        prepare_colour_maths(trial->variant, &seed);
    } else if (trial->run == sample && trial->variant == SPRQI_TEXELS_MAPPED) {
        job.walk.du *= 99, job.walk.dv *= 77;
    } else if (trial->run == same) {
        memcpy(job.strips[0], job.strips[1], sizeof job.strips[0]);
        job.strips[0][random_between(&seed, 0, 4 * width)] ^= job.choice != 0;
    }
}
