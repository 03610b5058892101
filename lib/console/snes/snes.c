/* The SNES's lines: its two screens, and how they become pixels. */
#include "console/snes/state.h"

#include <assert.h>

static_assert(sizeof(snes_console) < 128 * 1024, "a console must keep the stated limit");
static_assert((int)SNES_LATCHES <= (int)SPRQI_MAX_LATCHES, "the registers must fit the latches");

SPRQI_INLINE bool snes_is_hires(const uint16_t *registers) {
    return snes_layers_are_hires(registers) || (registers[SPRQ_SNES_SETINI] & SNES_PSEUDO_HIRES);
}

static sprq_size snes_size(const sprq_console *console) {
    const uint16_t *registers = console->latches;
    bool wide = ((const snes_console *)console)->wide || snes_is_hires(registers);
    sprq_size size = {SNES_WIDTH << wide, snes_height(registers)
                                              << (registers[SPRQ_SNES_SETINI] & SNES_INTERLACE)};
    return size;
}

static SPRQI_NOINLINE void snes_describe(snes_console *snes) {
    const uint16_t *registers = snes->console.latches;
    sprqi_snes_describe_layers(snes);
    sprqi_snes_describe_maths(snes);
    /* Only sprites of the upper four palettes take part in colour maths. */
    for (unsigned priority = 0; priority < 4; priority++) {
        unsigned level = 3 * (priority + 1) << SNES_LEVEL_SHIFT;
        snes->sprite_ranks[1 + 2 * priority] = (uint8_t)(level | SPRQI_MIX_SECOND);
        snes->sprite_ranks[2 + 2 * priority] =
            (uint8_t)(level | snes_maths_bits(registers, SNES_SPRITE_BIT));
    }
    snes->layers = 0;
    for (int which = 0; which < 4; which++)
        snes->layers |= (unsigned)(snes->backgrounds[which].depth > 0) << which;
    snes->layers &= ~snes->console.hidden_layers;
    snes->screens[SNES_MAIN].sources.backdrop_rank =
        (uint8_t)snes_maths_bits(registers, SNES_BACKDROP_BIT);
    snes->console.fields = 1 + (registers[SPRQ_SNES_SETINI] & SNES_INTERLACE);
    snes->windows_changed = true;
}

SPRQI_INLINE void snes_follow_registers(snes_console *snes) {
    sprq_console *console = &snes->console;
    sprqi_blender *blender = &snes->blender;
    uint16_t fixed = console->latches[SPRQ_SNES_COLDATA] & 0x7FFF;
    bool stops_mattering = (fixed == 0) != (blender->rules.fixed == 0);
    blender->rules.fixed = fixed;
    if (sprqi_take_stale(console, SPRQI_STALE_REGISTERS) || stops_mattering)
        snes_describe(snes);
    if (snes->windows_changed)
        sprqi_snes_describe_windows(snes);
    snes->windows_changed = false;

    unsigned gain = ((console->latches[SPRQ_SNES_INIDISP] & 15U) * SPRQI_FULL_GAIN + 7) / 15;
    if (sprqi_take_stale(console, SPRQI_STALE_PALETTE) || gain != blender->encoding.gain) {
        sprqi_code_output encoding = sprqi_console_code_output(console, gain);
        sprqi_blender_set_output(blender, &console->compositor.kernels, encoding, snes->cgram);
    } else if (sprqi_differs(console, blender->codes, snes->cgram, SPRQ_SNES_CGRAM_SIZE)) {
        sprqi_blender_update(blender, &console->compositor.kernels, snes->cgram);
    }
}

SPRQI_INLINE void snes_start_line(uint16_t *latches, int y) {
    bool is_blank = latches[SPRQ_SNES_INIDISP] & SNES_FORCED_BLANK;
    if (y > 0 && latches[SNES_LINE] == y + 1) /* its other field */
        return;
    latches[SNES_LINE] = (uint16_t)(y + 1);
    latches[SNES_BLANK_LINES] =
        (uint16_t)((y > 0 ? (latches[SNES_BLANK_LINES] & 1) << 1 : 0) | is_blank);
    if (!(latches[SPRQ_SNES_MOSAIC] & 15))
        latches[SNES_MOSAIC_START] = 0;
    else if (y == 0 || latches[SNES_MOSAIC_START] == 0)
        latches[SNES_MOSAIC_START] = (uint16_t)(y + 1);
}

SPRQI_INLINE sprqi_row snes_finish_line(snes_console *snes, bool always_mixed) {
    const sprqi_kernels *kernels = &snes->console.compositor.kernels;
    sprqi_blender *blender = &snes->blender;
    const sprqi_row unmixed = {.values = blender->front.entries};
    kernels->wide.merge(&snes->screens[SNES_MAIN].sources, SNES_WIDTH, &blender->front, NULL);
    if (snes->needs_sub)
        kernels->wide.merge(&snes->screens[SNES_SUB].sources, SNES_WIDTH, &blender->back, NULL);
    return snes->may_mix ? sprqi_blend(blender, kernels, SNES_WIDTH, always_mixed) : unmixed;
}

/* Gives a line 512 pixels. With hires the even ones are the sub screen's, and each is mixed as the
 * main pixel before it was, with that pixel in the sub screen's place. */
static SPRQI_NOINLINE sprqi_row snes_widen(snes_console *snes, sprqi_row odd, bool hires) {
    const sprqi_blender *blender = &snes->blender;
    uint16_t evens[SNES_WIDTH], odds[SNES_WIDTH], *woven = snes->woven;
    memcpy(odds, odd.values, sizeof odds);
    if (hires && odd.is_mixed) {
        uint16_t before[SNES_WIDTH];
        uint8_t cases[SNES_WIDTH + SPRQI_CHUNK] = {blender->cases[0]};
        before[0] = blender->front.entries[0];
        memcpy(before + 1, blender->front.entries, sizeof before - sizeof *before);
        memcpy(cases + 1, blender->cases, SNES_WIDTH - 1);
        snes->console.compositor.kernels.mix.mix(&blender->rules, blender->codes,
                                                 blender->back.entries, before, cases, SNES_WIDTH,
                                                 evens);
    } else {
        memcpy(evens, hires ? blender->back.entries : odds, sizeof evens);
    }
    for (size_t x = 0; x < SNES_WIDTH; x++)
        woven[2 * x] = evens[x], woven[2 * x + 1] = odds[x];
    odd.values = woven;
    return odd;
}

static sprqi_row snes_draw_phase(void *front_end, sprqi_phase phase) {
    snes_console *snes = (snes_console *)front_end;
    sprqi_snes_sample(snes, sprqi_slope_walk(&snes->slope, phase));
    return snes_finish_line(snes, true);
}

static SPRQI_NOINLINE void snes_show_sharp(snes_console *snes, sprqi_target *target, int y,
                                           int field) {
    const uint16_t *registers = snes->console.latches;
    const sprqi_phase line = {
        .columns = 1 + snes->wide, .down = field, .rows = snes->console.fields};
    sprqi_affine walk = sprqi_snes_walk(registers, y + 1, false),
                 below = sprqi_snes_walk(registers, y + 2, false);
    sprqi_slope_note(&snes->slope, y, walk, below.u - walk.u, below.v - walk.v);
    sprqi_show_sharp(&snes->console.compositor.kernels, &snes->blender, target, SNES_WIDTH, line,
                     snes_draw_phase, snes, snes->woven);
}

SPRQI_INLINE void snes_list_sources(snes_screen *screen, const uint8_t *mask, unsigned layers,
                                    const uint8_t *const strips[4], const uint8_t *sprites) {
    sprqi_sources *sources = &screen->sources;
    sources->count = 0;
    sources->mask =
        (screen->anywhere ^ screen->everywhere) & (layers | SNES_SPRITE_BIT) ? mask : NULL;
    for (unsigned left = screen->anywhere & layers; left != 0; left &= left - 1)
        sprqi_sources_add(sources, strips[sprqi_lowest_bit(left)], left & (0 - left));
    if (screen->anywhere & SNES_SPRITE_BIT)
        sprqi_sources_add(sources, sprites, SNES_SPRITE_BIT);
}

SPRQI_INLINE void snes_draw_line(snes_console *snes, sprqi_target *target, int y, int field) {
    sprqi_compositor *compositor = &snes->console.compositor;
    const uint16_t *registers = snes->console.latches;
    if (registers[SPRQ_SNES_INIDISP] & SNES_FORCED_BLANK) {
        sprqi_show_colour(compositor, &snes->blender, target, 0);
        return;
    }
    unsigned on_main = snes->screens[SNES_MAIN].anywhere;
    bool hires = snes_is_hires(registers),
         has_maths = (on_main & SPRQI_MASK_ALLOWED) &&
                     (registers[SPRQ_SNES_CGADSUB] & ((on_main & 31) | SNES_BACKDROP_BIT));
    snes->may_mix = (has_maths || (on_main & SPRQI_MASK_FORCED)) && !snes->blender.shows_indices;
    snes->needs_sub =
        hires || (snes->may_mix && has_maths && (registers[SPRQ_SNES_CGWSEL] & SNES_MATHS_ON_SUB));
    unsigned wanted = on_main | (snes->needs_sub ? snes->screens[SNES_SUB].anywhere : 0),
             layers = wanted & snes->layers;

    /* In forced blank the chip prepares no sprites for the line below. */
    bool has_sprites = !(registers[SNES_BLANK_LINES] & 2) &&
                       sprqi_snes_draw_sprites(snes, y, field, wanted & SNES_SPRITE_BIT);
    const uint8_t *strips[2][4];
    for (unsigned left = layers & ~snes->unusual_layers; left != 0; left &= left - 1) {
        size_t which = (size_t)sprqi_lowest_bit(left);
        strips[SNES_MAIN][which] = strips[SNES_SUB][which] =
            snes_draw_tiles(snes, which, (unsigned)y + 1);
    }
    if (layers & snes->unusual_layers)
        sprqi_snes_draw_layers(snes, y, field, layers & snes->unusual_layers, strips);
    const uint8_t *sprites =
        has_sprites ? sprqi_rank_sprites(compositor, snes->sprite_ranks, SNES_WIDTH) : NULL;
    snes_list_sources(&snes->screens[SNES_MAIN], snes->blender.mask, layers, strips[SNES_MAIN],
                      sprites);
    if (snes->needs_sub)
        snes_list_sources(&snes->screens[SNES_SUB], snes->sub_mask, layers, strips[SNES_SUB],
                          sprites);

    bool has_mosaic = (registers[SPRQ_SNES_MOSAIC] & 3) && (registers[SPRQ_SNES_MOSAIC] & 0xF0);
    if (snes->sharp_affine && target->scale > 1 && snes_mode(registers) == 7 && layers && !hires &&
        !has_mosaic) {
        snes_show_sharp(snes, target, y, field);
        return;
    }
    sprqi_row row = snes_finish_line(snes, false);
    sprqi_show_row(compositor, &snes->blender, target,
                   hires || snes->wide ? snes_widen(snes, row, hires) : row);
}

static void snes_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    snes_console *snes = (snes_console *)console;
    uint16_t *latches = console->latches;
    snes_follow_registers(snes);
    sprq_size size = snes_size(console);
    bool differs = sprqi_differs(console, snes->latched_oam, snes->oam, sizeof snes->latched_oam);
    int latch_line = sprqi_console_latch_line(console, target, first_line, size.width, differs);
    for (int row = first_line, interlaced = console->fields > 1;; row++) {
        if (row == latch_line) {
            memcpy(snes->latched_oam, snes->oam, sizeof snes->latched_oam);
            sprqi_console_latched(console);
        }
        if (row == end_line)
            break;
        if (target->x_begin == 0)
            snes_start_line(latches, row >> interlaced);
        snes_draw_line(snes, target, row >> interlaced, row & interlaced);
    }
    /* The OAM address is loaded again when the vertical blank starts. */
    if (end_line > size.height - console->fields && target->x_end == size.width &&
        !(latches[SPRQ_SNES_INIDISP] & SNES_FORCED_BLANK))
        sprq_snes_set_register(console, SPRQ_SNES_OAMADD, latches[SPRQ_SNES_OAMADD]);
}

sprq_status sprq_snes_create(const sprq_snes_desc *desc, sprq_console **console,
                             sprq_error *error) {
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_SNES,
                                              .struct_size = sizeof(snes_console),
                                              .choose_kernels = sprqi_choose_blending_kernels,
                                              .size = snes_size,
                                              .draw = snes_draw,
                                              .codes = 32768,
                                              .fits_index8 = true,
                                              .overflow_bit = 0x40,
                                              .over_budget_bit = 0x80,
                                              .latches = SNES_LATCHES};
    sprq_snes_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_SNES_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, cgram, SPRQ_SNES_CGRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, oam, SPRQ_SNES_OAM_SIZE, error);
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));

    snes_console *snes = (snes_console *)*console;
    sprqi_compositor *compositor = &snes->console.compositor;
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_SNES].sat;
    const sprqi_line_rules rules = {
        .sprites = layout->line_sprites, .budget = layout->line_budget, .spend_backward = true};
    snes->vram = (uint8_t *)given.vram.data;
    snes->cgram = (uint8_t *)given.cgram.data;
    snes->oam = (uint8_t *)given.oam.data;
    snes->wide = given.wide;
    snes->sharp_affine = given.sharp_affine;
    snes->blender.entries = SPRQ_SNES_CGRAM_SIZE / 2;
    for (int screen = SNES_MAIN; screen <= SNES_SUB; screen++) {
        snes->screens[screen].sources.page_shift = SNES_PAGE_SHIFT;
        snes->screens[screen].sources.page_mask = 1;
    }
    snes->console.latched_table = sprqi_buffer(snes->latched_oam, sizeof snes->latched_oam);
    sprqi_sprite_job_init(&compositor->sprite_job, sprqi_sprites_wide_planar_4_paired(), 0, 0x1FFF);
    compositor->plan.rules = rules;
    compositor->plan.wraps = true;
    return SPRQ_OK;
}
