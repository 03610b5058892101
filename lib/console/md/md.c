/* The Mega Drive's modes, colours and sprites. */
#include "console/md/state.h"

#include <assert.h>

static_assert(sizeof(md_console) < 128 * 1024, "a console must keep the stated limit");

SPRQI_INLINE bool md_is_in_mode_4(const md_console *md) {
    const uint8_t *registers = md->registers;
    return md->has_mode_4 && !(registers[MD_MODE_2] & MD_SELECTS_MODE_5) &&
           (registers[MD_MODE_1] & MD_SELECTS_MODE_4);
}

SPRQI_INLINE bool md_is_interlaced(const uint8_t *registers) {
    return (registers[MD_MODE_4] & MD_INTERLACE_2) == MD_INTERLACE_2;
}

static sprq_size md_size(const sprq_console *console) {
    const uint8_t *registers = ((const md_console *)console)->registers;
    const sprq_size mode_4 = {SPRQI_MODE4_WIDTH, 192};
    const sprq_size mode_5 = {registers[MD_MODE_4] & MD_H40 ? 320 : 256,
                              (registers[MD_MODE_2] & MD_240_LINES ? 240 : 224)
                                  << md_is_interlaced(registers)};
    return md_is_in_mode_4((const md_console *)console) ? mode_4 : mode_5;
}

/* Levels are B << 8 | G << 4 | R. The chip's output does not rise evenly with them. */
SPRQI_INLINE void md_set_levels(md_console *md, int index, int shown_index, unsigned levels) {
    static const uint8_t brightness[16] = {0,   27,  49,  71,  87,  103, 119, 130,
                                           146, 157, 174, 190, 206, 228, 255, 255};
    sprq_rgba colour = {brightness[levels & 15], brightness[levels >> 4 & 15],
                        brightness[levels >> 8], 255};
    sprqi_palette_set(&md->console.compositor.palette, index,
                      sprqi_console_pixel(&md->console, colour, levels, (unsigned)shown_index));
}

static void md_set_colour(md_console *md, int index, int entry) {
    static const uint8_t mode_4_levels[4] = {0, 5, 9, 14};
    unsigned word = sprqi_load16(md->cram + 2 * entry, md->cram_big_endian);
    /* A colour is 0000BBB0GGG0RRR0, or BBBGGGRRR where the host packs it. */
    unsigned levels =
        md->cram_packed ? (word & 0700) << 3 | (word & 070) << 2 | (word & 07) << 1 : word & 0xEEE;
    if (md->in_mode_4) {
        /* Mode 4 reads the same memory as BBGGRR. */
        unsigned six_bits = (levels >> 2 & 070) | (levels >> 1 & 07);
        levels = (unsigned)(mode_4_levels[six_bits >> 4] << 8 |
                            mode_4_levels[six_bits >> 2 & 3] << 4 | mode_4_levels[six_bits & 3]);
    }
    md_set_levels(md, index, entry, levels);
    if (md->lighting) {
        md_set_levels(md, index + MD_SHADOW, entry + MD_SHADOW, levels / 2);
        md_set_levels(md, index + MD_HIGHLIGHT, entry + MD_HIGHLIGHT, levels / 2 + 0x777);
    }
}

/* No tile of mode 5 can show entry 0, so the backdrop's colour is kept there. */
static SPRQI_NOINLINE void md_update_palette(md_console *md) {
    int backdrop = md->in_mode_4 ? 0 : md->registers[MD_BACKDROP] % MD_COLOURS;
    uint64_t changed = sprqi_update_words(md->seen_cram, md->cram, MD_COLOURS,
                                          sprqi_take_stale(&md->console, SPRQI_STALE_PALETTE));
    if (backdrop != md->seen_backdrop || (changed >> backdrop & 1))
        md_set_colour(md, 0, backdrop);
    for (changed &= ~(uint64_t)1; changed != 0; changed &= changed - 1)
        md_set_colour(md, sprqi_lowest_bit(changed), sprqi_lowest_bit(changed));
    md->seen_backdrop = backdrop;
}

static void md_set_sprite_job(md_console *md) {
    unsigned pixel_order = md->planes[0].layer.tiles.pixel_order;
    sprqi_sprite_job_init(&md->console.compositor.sprite_job, sprqi_sprites_packed_4(), pixel_order,
                          SPRQ_MD_VRAM_SIZE / 4 - 1);
}

static SPRQI_NOINLINE void md_describe(md_console *md) {
    sprq_console *console = &md->console;
    const uint8_t *registers = md->registers;
    bool in_mode_4 = md_is_in_mode_4(md);
    bool interlaced = !in_mode_4 && md_is_interlaced(registers),
         reformats = interlaced != md->interlaced;
    bool lighting = !in_mode_4 && (registers[MD_MODE_2] & MD_DISPLAY_ON) &&
                    (registers[MD_MODE_4] & MD_LIGHTING);
    sprq_size size = md_size(console);
    if (size.width != md->size.width || size.height != md->size.height)
        console->stale |= SPRQI_STALE_PLAN;
    if (in_mode_4 != md->in_mode_4 || (lighting && !md->lighting))
        console->stale |= SPRQI_STALE_PALETTE;
    if (md->in_mode_4 && !in_mode_4)
        md_set_sprite_job(md);
    memcpy(md->seen_registers, registers, sizeof md->seen_registers);
    md->size = size;
    md->in_mode_4 = in_mode_4;
    md->interlaced = interlaced;
    md->lighting = lighting;
    md->entries = sprqi_md_scaled(MD_SAT_ENTRIES, size.width);
    /* At 320 pixels the table is larger, so the chip ignores its lowest address bit. */
    md->sat = md->vram + ((registers[MD_SPRITES] & (size.width == 320 ? 0x7E : 0x7F)) << 9);
    console->fields = console->compositor.plan.line_above = 1 + interlaced;
    console->compositor.palette.entries = lighting ? 3 * MD_COLOURS : (int)MD_COLOURS;
    sprqi_md_describe_planes(md, reformats);
    md_update_palette(md);
}

/* Follows the links. A loop ends after as many steps as the table has entries. */
SPRQI_INLINE int md_list_sprites(md_console *md, int entries, bool big_endian) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_MD].sat;
    sprqi_plan *plan = &md->console.compositor.plan;
    const uint8_t *sat = md->latched.sat, *heads = md->sprite_cache ? md->latched.cache : sat;
    int stride = md->cache_stride, count = 0, slot = 0;
    bool interlaced = md->interlaced;
    do {
        sprqi_sat_entry entry =
            sprqi_sat_load_words(heads + slot * stride, sat + slot * 8 + 4, big_endian);
        sprqi_place place = sprqi_place_of(layout, &entry, slot, 0);
        if (interlaced) {
            place.y =
                (int16_t)(sprqi_sat_get(&entry, sprqi_sat_md_interlaced_y) - 2 * layout->y_bias);
            place.height = (uint8_t)(2 * place.height);
        }
        /* Heights are not all powers of two, so a flip counts down from row 63. */
        bool flip_x = sprqi_sat_get(&entry, layout->flip_x),
             flip_y = sprqi_sat_get(&entry, layout->flip_y);
        unsigned first_row = (unsigned)(sprqi_sat_get(&entry, layout->tile) << (3 + interlaced)) +
                             (flip_y ? place.height - 64U : 0);
        sprqi_sprite *sprite = sprqi_place_sprite(plan, count, place, flip_x, flip_y ? 63 : 0);
        sprite->memory = md->vram;
        sprite->columns[0] = sprqi_sprite_columns(first_row % (SPRQ_MD_VRAM_SIZE / 4), place.height,
                                                  place.width / 8, flip_x, 0);
        sprite->tag = (uint8_t)(MD_FRONT | sprqi_sat_get(&entry, layout->priority) * MD_PRIORITY |
                                sprqi_sat_get(&entry, layout->palette) << 4);
        plan->demands[count++].masks = sprqi_sat_get(&entry, layout->x) == 0;
        slot = sprqi_sat_get(&entry, layout->link);
    } while (slot != 0 && slot < entries && count < entries);
    return count;
}

static SPRQI_NOINLINE void md_plan(md_console *md) {
    sprqi_plan *plan = &md->console.compositor.plan;
    int entries = md->entries;
    int count = md->vram_big_endian ? md_list_sprites(md, entries, true)
                                    : md_list_sprites(md, entries, false);
    plan->rules.sprites =
        sprqi_md_scaled(sprqi_systems[SPRQ_SYSTEM_MD].sat.line_sprites, md->size.width);
    plan->rules.budget =
        sprqi_md_scaled(sprqi_systems[SPRQ_SYSTEM_MD].sat.line_budget, md->size.width);
    plan->wraps = false;
    sprqi_console_plan(&md->console, count, md->size.width, md->size.height);
}

SPRQI_INLINE size_t md_table_size(const md_console *md, int stride) {
    return (size_t)stride * (size_t)md->entries;
}

SPRQI_INLINE bool md_table_differs(const md_console *md) {
    return sprqi_differs(&md->console, md->latched.sat, md->sat, md_table_size(md, 8)) ||
           (md->sprite_cache && sprqi_differs(&md->console, md->latched.cache, md->sprite_cache,
                                              md_table_size(md, md->cache_stride)));
}

static void md_latch_table(md_console *md) {
    memcpy(md->latched.sat, md->sat, md_table_size(md, 8));
    if (md->sprite_cache)
        memcpy(md->latched.cache, md->sprite_cache, md_table_size(md, md->cache_stride));
    sprqi_console_latched(&md->console);
}

SPRQI_INLINE void md_draw_line(md_console *md, sprqi_target *target, int y, int end_line) {
    static const sprqi_merge_rules merge = {.value_mask = SPRQI_IN_EACH_BYTE(15),
                                            .layer_mask = ~SPRQI_IN_EACH_BYTE(MD_FRONT),
                                            .index_mask = SPRQI_IN_EACH_BYTE(MD_COLOURS - 1)};
    sprq_console *console = &md->console;
    sprqi_compositor *compositor = &console->compositor;
    if (sprqi_take_stale(console, SPRQI_STALE_PLAN))
        md_plan(md);
    sprqi_console_filter(console);
    console->overflow |= (compositor->plan.flags[y] & SPRQI_LINE_TOO_MANY) != 0;
    console->collision |= sprqi_sprites_draw(compositor, y, (unsigned)y, !console->collision);

    md_strips planes = sprqi_md_draw_planes(md, y, end_line);
    uint8_t *sprites = sprqi_sprite_strip(compositor);
    if (md->registers[MD_MODE_1] & MD_BLANK_LEFT)
        memset(planes.a, 0, 8), memset(planes.b, 0, 8), memset(sprites, 0, 8);
    if (md->lighting) {
        sprqi_md_light_kernel_for(compositor->kernels.tier)(planes.a, planes.b, sprites,
                                                            md->size.width, compositor->indices);
        sprqi_show_indices(compositor, target, compositor->indices);
    } else {
        sprqi_show_strips(compositor, target, &merge, planes.a, planes.b, 0, md->size.width);
    }
}

static void md_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    md_console *md = (md_console *)console;
    if (sprqi_take_stale(console, SPRQI_STALE_REGISTERS) ||
        sprqi_differs(console, md->seen_registers, md->registers, sizeof md->seen_registers))
        md_describe(md);
    else if ((console->stale & SPRQI_STALE_PALETTE) ||
             sprqi_differs(console, md->seen_cram, md->cram, sizeof md->seen_cram))
        md_update_palette(md);
    if (md->in_mode_4) {
        console->stale |= SPRQI_STALE_TABLE;
        sprqi_mode4_draw(console, &md->mode_4, target, first_line, end_line);
        return;
    }

    int latch_line =
        sprqi_console_latch_line(console, target, first_line, md->size.width, md_table_differs(md));
    for (int y = first_line;; y++) {
        if (y == latch_line)
            md_latch_table(md);
        if (y == end_line)
            return;
        if (md->seen_registers[MD_MODE_2] & MD_DISPLAY_ON)
            md_draw_line(md, target, y, end_line);
        else
            sprqi_show_index(&console->compositor, target, 0);
    }
}

static void md_init(md_console *md, const sprq_md_desc *desc, int cache_stride) {
    md->vram = (const uint8_t *)desc->vram.data;
    md->cram = (const uint8_t *)desc->cram.data;
    md->vsram = (const uint8_t *)desc->vsram.data;
    md->registers = (const uint8_t *)desc->registers.data;
    md->sprite_cache =
        desc->sprite_cache.size > 0 ? (const uint8_t *)desc->sprite_cache.data : NULL;
    md->cache_stride = cache_stride;
    md->vram_big_endian = !desc->vram_host_order || sprqi_host_is_big_endian();
    md->cram_big_endian = !desc->cram_host_order || sprqi_host_is_big_endian();
    md->cram_packed = desc->cram_packed;
    md->has_mode_4 = desc->mode_4;
    md->console.latched_table = sprqi_buffer(&md->latched, sizeof md->latched);
    unsigned pixel_order =
        sprqi_tile_layouts[SPRQ_TILES_MD].pixel_order ^ (md->vram_big_endian ? 0U : 2U);
    for (int which = 0; which < 3; which++) {
        sprqi_layer_set_tiles(&md->planes[which].layer, sprqi_fetch_packed_4(), pixel_order,
                              md->vram);
    }
    sprqi_md_describe_planes(md, true);
    md_set_sprite_job(md);
    sprqi_mode4_init(&md->mode_4, md->vram, md->registers);
    md->mode_4.is_basic = true;
}

sprq_status sprq_md_create(const sprq_md_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_end = {.system = SPRQ_SYSTEM_MD,
                                              .struct_size = sizeof(md_console),
                                              .choose_kernels = sprqi_choose_two_layer_kernels,
                                              .size = md_size,
                                              .draw = md_draw,
                                              .codes = 0xEEE + 1,
                                              .fits_index8 = true,
                                              .keeps_flags = true,
                                              .overflow_bit = 0x40,
                                              .collision_bit = 0x20};
    sprq_md_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_MD_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, cram, SPRQ_MD_CRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, vsram, SPRQ_MD_VSRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_MD_REGISTER_COUNT, error);
    bool has_cache = given.sprite_cache.size > 0;
    int stride = has_cache && given.sprite_cache_stride ? given.sprite_cache_stride : 8;
    if (stride != 4 && stride != 8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "sprite_cache_stride is %d, but must be 4 or 8", stride);
    SPRQI_REQUIRE_MEMORY(given, sprite_cache, has_cache ? (size_t)stride * MD_SAT_ENTRIES : 0,
                         error);
    SPRQI_TRY(sprqi_console_create(&front_end, console, error));
    md_init((md_console *)*console, &given, stride);
    return SPRQ_OK;
}
