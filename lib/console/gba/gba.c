/* The GBA's lines: switching layers on, windows and effects. */
#include "console/gba/state.h"

#include <assert.h>

static_assert(sizeof(gba_console) < 128 * 1024, "a console must keep the stated limit");

typedef enum gba_effect { GBA_NO_EFFECT, GBA_ALPHA, GBA_BRIGHTEN, GBA_DARKEN } gba_effect;

/* The bits of GBA_SWITCHES, for window 0. Window 1's are the next ones up. */
enum { GBA_WITHIN_LINES = 1, GBA_CARRIED_OVER = 4, GBA_CARRIES_ON = 16 };

enum { GBA_LINES_WITH_BLANK = 228, GBA_WHITE = 0x7FFF };

static sprq_size gba_size(const sprq_console *console) {
    sprq_size size = {GBA_WIDTH, GBA_HEIGHT};
    (void)console;
    return size;
}

static void gba_note_write(sprq_console *console, unsigned address) {
    unsigned offset = address % 0x1000000 - SPRQ_GBA_BG2PA;
    if (offset < 32 && offset % 16 >= 8)
        console->latches[GBA_WRITTEN] |= (uint16_t)(1 << (offset / 16 * 2 + offset % 8 / 4));
}

/* A window has no position, only switches that the beam turns on at its start and off at its end.
 * One whose start is past its end is therefore still on at the next line or frame. */
SPRQI_INLINE void gba_turn_switches(gba_console *gba, int y) {
    unsigned switches = gba->console.latches[GBA_SWITCHES], turned = 0;
    const uint8_t *edges = gba->registers + SPRQ_GBA_WIN0H;
    if (y > 0 && (switches | sprqi_load_le32(edges) | sprqi_load_le32(edges + 4)) == 0)
        return;
    SPRQI_UNROLL
    for (unsigned window = 0; window < 2; window++) {
        const uint8_t *across = gba->registers + SPRQ_GBA_WIN0H + 2 * window;
        const uint8_t *down = gba->registers + SPRQ_GBA_WIN0V + 2 * window;
        int end = down[0], start = down[1];
        bool carries = across[1] > across[0];
        bool within = switches >> window & GBA_WITHIN_LINES,
             carried = switches >> window & GBA_CARRIES_ON;
        if (y == 0) {
            within = start < GBA_LINES_WITH_BLANK && (end >= GBA_LINES_WITH_BLANK || start > end);
            carried = carries;
        }
        within = (within || y == start) && y != end;
        turned |= (unsigned)(within * GBA_WITHIN_LINES | carried * GBA_CARRIED_OVER |
                             carries * GBA_CARRIES_ON)
                  << window;
    }
    gba->console.latches[GBA_SWITCHES] = (uint16_t)turned;
}

SPRQI_INLINE void gba_start_line(gba_console *gba, int y) {
    uint16_t *controls = gba->console.latches + GBA_CONTROLS;
    uint16_t control = (uint16_t)gba_register(gba, SPRQ_GBA_DISPCNT);
    SPRQI_UNROLL
    for (int above = 3; above >= 0; above--)
        controls[above] = y == 0 || above == 0 ? control : controls[above - 1];
    gba_turn_switches(gba, y);
    sprqi_gba_move_points(gba, y);
}

/* A semi-transparent object blends with a second target whatever the effect and the mask say. */
static SPRQI_NOINLINE void gba_describe_effects(gba_console *gba) {
    const uint8_t *registers = gba->registers;
    sprqi_mix_rules *rules = &gba->blender.rules;
    gba_effect effect = (gba_effect)(registers[SPRQ_GBA_BLDCNT] >> 6);
    int front = SPRQI_MIN(registers[SPRQ_GBA_BLDALPHA] & 31, 16);
    int back = SPRQI_MIN(registers[SPRQ_GBA_BLDALPHA + 1] & 31, 16);
    int fade = SPRQI_MIN(registers[SPRQ_GBA_BLDY] & 31, 16);
    for (unsigned which = 0; which < 16; which++) {
        bool is_target = (which & SPRQI_MIX_FIRST) && (which & SPRQI_MIX_ALLOWED);
        bool blends = (which & SPRQI_MIX_SECOND) &&
                      ((which & SPRQI_MIX_FORCED) || (is_target && effect == GBA_ALPHA));
        bool fades = !blends && is_target && effect >= GBA_BRIGHTEN;
        rules->front_weights[which] = (uint8_t)(blends ? front : fades ? 16 - fade : 16);
        rules->back_weights[which] = (uint8_t)(blends ? back : fades ? fade : 0);
        rules->takes_fixed[which] = fades ? 255 : 0;
    }
    rules->fixed = effect == GBA_BRIGHTEN ? 0xFFFF : 0;
    rules->rounding = gba->truncates ? 0 : 8;
    rules->six_bit_green = !gba->truncates;
}

SPRQI_INLINE void gba_follow_registers(gba_console *gba) {
    sprq_console *console = &gba->console;
    unsigned control = gba_register(gba, SPRQ_GBA_BLDCNT) << 16 |
                       (gba_register(gba, SPRQ_GBA_DISPCNT) & (GBA_MODE | GBA_SECOND_PAGE));
    bool stale = sprqi_take_stale(console, SPRQI_STALE_REGISTERS);
    if (sprqi_changed(console, gba->seen_layers, gba->registers + SPRQ_GBA_BG0CNT,
                      sizeof gba->seen_layers) ||
        control != gba->seen_control || stale)
        sprqi_gba_describe_layers(gba);
    gba->seen_control = control;
    if (sprqi_changed(console, gba->seen_effects, gba->registers + SPRQ_GBA_BLDCNT,
                      sizeof gba->seen_effects) ||
        stale)
        gba_describe_effects(gba);
}

SPRQI_INLINE uint8_t gba_mask(unsigned bits) {
    return (uint8_t)((bits & 31) | (bits & GBA_EFFECTS_BIT ? (unsigned)SPRQI_MASK_ALLOWED : 0));
}

/* A window that is not on this line gets the outside's mask, and no spans. */
SPRQI_INLINE gba_windows gba_windows_of(const gba_console *gba, unsigned control,
                                        bool has_objects) {
    const uint8_t *registers = gba->registers;
    uint8_t outside = gba_mask(control & GBA_WINDOWS ? registers[SPRQ_GBA_WINOUT] : 0xFFU);
    gba_windows windows = {.inside = {outside, outside},
                           .of_objects =
                               has_objects ? gba_mask(registers[SPRQ_GBA_WINOUT + 1]) : outside,
                           .outside = outside,
                           .has_objects = has_objects};
    for (unsigned window = 0; (control & GBA_WINDOWS) && window < 2; window++) {
        unsigned switches = (unsigned)gba->console.latches[GBA_SWITCHES] >> window;
        if (!(control & GBA_WINDOW_0 << window) || !(switches & GBA_WITHIN_LINES))
            continue;
        uint8_t end = registers[SPRQ_GBA_WIN0H + 2 * window],
                start = registers[SPRQ_GBA_WIN0H + 2 * window + 1];
        windows.inside[window] = gba_mask(registers[SPRQ_GBA_WININ + window]);
        windows.spans[window][0] = switches & GBA_CARRIED_OVER ? SPRQI_MIN(start, end) : 0;
        windows.spans[window][1] = start;
        windows.spans[window][2] = start > end ? 255 : end;
    }
    return windows;
}

static SPRQI_NOINLINE void gba_fill_mask(gba_console *gba, gba_windows windows) {
    uint8_t *mask = gba->blender.mask, by_class[16];
    memset(by_class, windows.outside, 8);
    memset(by_class + 8, windows.of_objects, 8);
    gba->console.compositor.kernels.wide.rank(
        by_class, (uint8_t *)gba->window_strip + SPRQI_MARGIN + SPRQI_CLASS_PLANE, GBA_WIDTH, mask);
    for (int window = 1; window >= 0; window--) {
        const uint8_t *spans = windows.spans[window];
        memset(mask, windows.inside[window], spans[0]);
        memset(mask + spans[1], windows.inside[window], (size_t)(spans[2] - spans[1]));
    }
    gba->seen_windows = windows;
}

static SPRQI_NOINLINE void gba_update_mask(gba_console *gba, unsigned control, bool has_objects) {
    gba_windows windows = gba_windows_of(gba, control, has_objects);
    if (has_objects || memcmp(&windows, &gba->seen_windows, sizeof windows) != 0)
        gba_fill_mask(gba, windows);
    gba->anywhere = windows.inside[0] | windows.inside[1] | windows.of_objects | windows.outside;
    gba->everywhere = windows.inside[0] & windows.inside[1] & windows.of_objects & windows.outside;
    gba->has_windows = control & GBA_WINDOWS;
}

/* After effects, the two pixels of each pair exchange their green. */
static SPRQI_NOINLINE sprqi_row gba_swap_green(sprqi_blender *blender, sprqi_row row) {
    enum { GREEN = 31 << 5 };
    const uint16_t *codes = row.is_mixed ? row.values : blender->codes;
    for (size_t x = 0; x < GBA_WIDTH; x += 2) {
        unsigned left = sprqi_code_at(codes, row.is_mixed ? x : row.values[x]);
        unsigned right = sprqi_code_at(codes, row.is_mixed ? x + 1 : row.values[x + 1]);
        unsigned exchange = (left ^ right) & GREEN;
        sprqi_code_put(blender->mixed, x, left ^ exchange);
        sprqi_code_put(blender->mixed, x + 1, right ^ exchange);
    }
    const sprqi_row swapped = {.values = blender->mixed, .is_mixed = true};
    return swapped;
}

SPRQI_INLINE sprqi_row gba_finish_line(gba_console *gba, bool always_mixed) {
    const sprqi_kernels *kernels = &gba->console.compositor.kernels;
    sprqi_blender *blender = &gba->blender;
    const sprqi_row unmixed = {.values = blender->front.entries};
    kernels->wide.merge(&gba->sources, GBA_WIDTH, &blender->front,
                        gba->needs_back ? &blender->back : NULL);
    sprqi_row row = gba->may_mix ? sprqi_blend(blender, kernels, GBA_WIDTH, always_mixed) : unmixed;
    bool swaps = (gba->registers[SPRQ_GBA_GREENSWAP] & 1) && !blender->shows_indices;
    return swaps ? gba_swap_green(blender, row) : row;
}

static sprqi_row gba_draw_phase(void *front_end, sprqi_phase phase) {
    gba_console *gba = (gba_console *)front_end;
    for (int which = 2; which < 4; which++)
        if (gba->sharpened >> which & 1)
            sprqi_gba_sample(gba, which, sprqi_slope_walk(&gba->slopes[which - 2], phase));
    return gba_finish_line(gba, true);
}

/* Shows the line at the output's resolution, if it has a layer that gains by that. */
static SPRQI_NOINLINE bool gba_show_sharp(gba_console *gba, sprqi_target *target, int y,
                                          unsigned shown) {
    static const sprqi_phase whole = {.columns = 1, .rows = 1};
    gba->sharpened = 0;
    for (int which = 2; which < 4; which++) {
        const gba_background *background = &gba->backgrounds[which];
        unsigned side = 16U * (unsigned)(which - 2);
        bool has_mosaic =
            (background->control & GBA_BG_MOSAIC) && gba->registers[SPRQ_GBA_MOSAIC] != 0;
        if (!(shown >> which & 1) || background->kind < GBA_AFFINE || has_mosaic)
            continue;
        sprqi_slope_note(&gba->slopes[which - 2], y, sprqi_gba_walk(gba, which),
                         (int16_t)gba_register(gba, SPRQ_GBA_BG2PB + side),
                         (int16_t)gba_register(gba, SPRQ_GBA_BG2PD + side));
        gba->sharpened |= 1U << which;
    }
    if (gba->sharpened)
        sprqi_show_sharp(&gba->console.compositor.kernels, &gba->blender, target, GBA_WIDTH, whole,
                         gba_draw_phase, gba, gba->scratch);
    return gba->sharpened != 0;
}

/* `shown` has the bit of each source that the line has. */
SPRQI_INLINE void gba_choose_effects(gba_console *gba, int y, unsigned shown, bool allowed) {
    unsigned effects = gba_register(gba, SPRQ_GBA_BLDCNT);
    gba_effect effect = (gba_effect)(effects >> 6 & 3);
    gba->may_mix = gba->needs_back = false;
    if (effects == 0)
        return;
    shown |= GBA_BACKDROP_BIT;
    bool has_first = allowed && (effects & shown), has_second = effects >> 8 & shown;
    bool has_semi = (shown & GBA_OBJECT_BIT) &&
                    !sprqi_set_is_empty(sprqi_set_among(
                        sprqi_sprites_shown(&gba->console.compositor, y), gba->semi_transparent));
    bool blends = has_second && (has_semi || (has_first && effect == GBA_ALPHA));
    bool fades = has_first && effect >= GBA_BRIGHTEN && (gba->registers[SPRQ_GBA_BLDY] & 31);
    gba->may_mix = (blends || fades) && !gba->blender.shows_indices;
    gba->needs_back = gba->may_mix && (blends || has_semi);
}

SPRQI_INLINE void gba_draw_line(gba_console *gba, sprqi_target *target, int y) {
    sprqi_compositor *compositor = &gba->console.compositor;
    /* Switching a layer on, or forced blank off, takes two lines. */
    unsigned control = gba_register(gba, SPRQ_GBA_DISPCNT),
             earlier = gba->console.latches[GBA_CONTROLS + 2];
    if ((control | earlier) & GBA_FORCED_BLANK) {
        sprqi_show_colour(compositor, &gba->blender, target, GBA_WHITE);
        return;
    }
    unsigned shown = (control & earlier) >> 8 & 31 & ~(gba->console.hidden_layers & 15);
    uint8_t *window_strip =
        control & GBA_OBJECT_WINDOW ? (uint8_t *)gba->window_strip + SPRQI_MARGIN : NULL;
    bool has_window = false;
    if ((shown & GBA_OBJECT_BIT) && !sprqi_gba_draw_objects(gba, y, window_strip, &has_window))
        shown &= ~(unsigned)GBA_OBJECT_BIT;

    if (control & GBA_WINDOWS || gba->has_windows)
        gba_update_mask(gba, control, has_window);
    unsigned anywhere = gba->anywhere, everywhere = gba->everywhere;
    sprqi_sources *sources = &gba->sources;
    sources->count = 0;
    sources->backdrop_rank = gba->backdrop_rank;
    for (unsigned left = shown & anywhere & 15; left != 0; left &= left - 1) {
        int which = sprqi_lowest_bit(left);
        sprqi_sources_add(sources,
                          gba->backgrounds[which].is_usual ? gba_draw_text(gba, (size_t)which, y)
                                                           : sprqi_gba_draw_unusual(gba, which, y),
                          left & (0 - left));
    }
    if (shown & GBA_OBJECT_BIT) {
        const uint8_t *objects = sprqi_rank_sprites(compositor, gba->object_ranks, GBA_WIDTH);
        sprqi_sources_add(sources, anywhere & GBA_OBJECT_BIT ? objects : NULL, GBA_OBJECT_BIT);
    }
    shown &= anywhere;
    sources->mask = shown & ~everywhere ? gba->blender.mask : NULL;
    gba_choose_effects(gba, y, shown, anywhere & SPRQI_MASK_ALLOWED);
    if (!gba->sharp_affine || target->scale == 1 || !gba_show_sharp(gba, target, y, shown))
        sprqi_show_row(compositor, &gba->blender, target, gba_finish_line(gba, false));
}

/* Some games rewrite a matrix or an object on every line, so this notes which objects changed. */
static void gba_latch_objects(gba_console *gba, unsigned object_control) {
    enum { ENTRY = 8, ATTRIBUTES = 6, BLOCK = 16 * ENTRY };
    sprq_console *console = &gba->console;
    if ((console->stale & SPRQI_STALE_TABLE) ||
        object_control != console->latches[GBA_OBJECT_CONTROL])
        sprqi_console_latched(console);
    console->latches[GBA_OBJECT_CONTROL] = (uint16_t)object_control;
    for (int first = 0; first < SPRQ_GBA_OAM_SIZE; first += BLOCK) {
        if (!sprqi_differs(console, gba->latched_oam + first, gba->oam + first, BLOCK))
            continue;
        for (int at = first; at < first + BLOCK; at += ENTRY)
            if (memcmp(gba->latched_oam + at, gba->oam + at, ATTRIBUTES) != 0)
                sprqi_set_add(&gba->moved, at / ENTRY);
        memcpy(gba->latched_oam + first, gba->oam + first, BLOCK);
    }
}

static void gba_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    gba_console *gba = (gba_console *)console;
    const sprqi_kernels *kernels = &console->compositor.kernels;
    if (sprqi_take_stale(console, SPRQI_STALE_PALETTE)) {
        sprqi_code_output encoding = sprqi_console_code_output(console, SPRQI_FULL_GAIN);
        sprqi_blender_set_output(&gba->blender, kernels, encoding, gba->palette);
    } else if (sprqi_differs(console, gba->blender.codes, gba->palette, SPRQ_GBA_PALETTE_SIZE)) {
        sprqi_blender_update(&gba->blender, kernels, gba->palette);
    }
    gba_follow_registers(gba);
    unsigned object_control =
        gba_register(gba, SPRQ_GBA_DISPCNT) & (GBA_HBLANK_FREE | GBA_1D_OBJECTS);
    bool differs = object_control != console->latches[GBA_OBJECT_CONTROL] ||
                   sprqi_differs(console, gba->latched_oam, gba->oam, sizeof gba->latched_oam);
    int latch_line = sprqi_console_latch_line(console, target, first_line, GBA_WIDTH, differs);
    for (int y = first_line;; y++) {
        if (y == latch_line)
            gba_latch_objects(gba, object_control);
        if (y == end_line)
            return;
        if (target->x_begin == 0)
            gba_start_line(gba, y);
        gba_draw_line(gba, target, y);
    }
}

/* The screen's light grows with the fourth power of a level, and leaks between the channels. A
 * monitor's grows with about the square. */
static void gba_fill_lcd_colours(sprqi_rgb *colours) {
    static const uint8_t shares[3][3] = {{224, 32, 0}, {12, 216, 28}, {40, 12, 204}}; /* of 256 */
    enum { FULL_LIGHT = 31 * 31 * 31 * 31, BRIGHTEST = 248 };
    for (unsigned code = 0; code <= GBA_WHITE; code++) {
        uint8_t channels[3] = {0, 0, 0};
        for (int channel = 0; channel < 3; channel++) {
            uint64_t light = 0;
            for (int from = 0; from < 3; from++) {
                uint64_t level = code >> 5 * from & 31;
                light += shares[channel][from] * level * level * level * level;
            }
            light = light * BRIGHTEST * BRIGHTEST / (256 * (uint64_t)FULL_LIGHT);
            for (unsigned bit = 128; bit > 0; bit /= 2)
                if ((channels[channel] | bit) * (channels[channel] | bit) <= light)
                    channels[channel] |= (uint8_t)bit;
        }
        const sprqi_rgb colour = {channels[0], channels[1], channels[2]};
        colours[code] = colour;
    }
}

static void gba_init(gba_console *gba, const sprq_gba_desc *desc) {
    gba->vram = (const uint8_t *)desc->vram.data;
    gba->palette = (const uint8_t *)desc->palette.data;
    gba->oam = (const uint8_t *)desc->oam.data;
    gba->registers = (const uint8_t *)desc->registers.data;
    gba->truncates = desc->truncates;
    gba->sharp_affine = desc->sharp_affine;
    gba->blender.entries = SPRQ_GBA_PALETTE_SIZE / 2;
    gba->sources.page_shift = GBA_PAGE_SHIFT;
    gba->sources.page_mask = 3;
    gba_update_mask(gba, 0, false);
    gba->console.latched_table = sprqi_buffer(gba->latched_oam, sizeof gba->latched_oam);
    gba->console.fill_usual_colours = desc->lcd_colours ? gba_fill_lcd_colours : NULL;
    sprqi_sprite_job_init(&gba->console.compositor.sprite_job, sprqi_sprites_by_rank(),
                          sprqi_tile_layouts[SPRQ_TILES_GBA4].pixel_order, 0x8000 / 4 - 1);
}

sprq_status sprq_gba_create(const sprq_gba_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_GBA,
                                              .struct_size = sizeof(gba_console),
                                              .choose_kernels = sprqi_choose_blending_kernels,
                                              .size = gba_size,
                                              .draw = gba_draw,
                                              .note_write = gba_note_write,
                                              .codes = GBA_WHITE + 1,
                                              .latches = GBA_LATCHES};
    sprq_gba_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_GBA_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, palette, SPRQ_GBA_PALETTE_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, oam, SPRQ_GBA_OAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_GBA_REGISTERS_SIZE, error);
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));
    gba_init((gba_console *)*console, &given);
    sprq_status status = sprq_console_set_colours(*console, sprqi_bytes(NULL, 0), error);
    if (status != SPRQ_OK) {
        sprq_console_destroy(*console);
        *console = NULL;
    }
    return status;
}
