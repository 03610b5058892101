/* The SNES's four backgrounds. */
#include "console/snes/state.h"

enum {
    SNES_TILE_NUMBER = 0x03FF, /* a map entry */
    SNES_FLIP_X = 0x4000,
    SNES_FLIP_Y = 0x8000,
    SNES_OFFSET_FOR_BG1 = 0x2000, /* an entry that holds an offset */
    SNES_OFFSET_IS_VERTICAL = 0x8000,
    SNES_MODE_7_FLIP_X = 0x01, /* M7SEL */
    SNES_MODE_7_FLIP_Y = 0x02,
    SNES_MODE_7_FILLS = 0x40,
    SNES_MODE_7_ENDS = 0x80
};

enum { SNES_SCREEN_SIZE = 0x800, SNES_GROUP = 8 /* cells that are split together */ };

SPRQI_INLINE bool snes_has_large_cells(const uint16_t *registers, int which) {
    return registers[SPRQ_SNES_BGMODE] >> (4 + which) & 1;
}

void sprqi_snes_describe_layers(snes_console *snes) {
    /* Bits a pixel, by mode and layer. */
    static const uint8_t depths[8][4] = {{2, 2, 2, 2}, {4, 4, 2}, {4, 4}, {8, 4},
                                         {8, 2},       {4, 2},    {4},    {8, 7}};
    /* Without and with priority: in modes 0 and 1, and in the others. Sprites have 3, 6, 9 and 12.
     */
    static const uint8_t levels[2][4][2] = {{{8, 11}, {7, 10}, {2, 5}, {1, 4}}, {{4, 10}, {1, 7}}};
    const uint16_t *registers = snes->console.latches;
    unsigned mode = snes_mode(registers);
    snes->unusual_layers = 0;
    for (int which = 0; which < 4; which++) {
        snes_background *background = &snes->backgrounds[which];
        sprqi_tile_layer *layer = &background->layer;
        bool is_absent = mode == 7 && which == 1 && !(registers[SPRQ_SNES_SETINI] & SNES_EXTBG);
        int depth = background->depth = is_absent ? 0 : depths[mode][which];
        for (int priority = 0; priority < 2; priority++)
            background->ranks[priority] = (unsigned)levels[mode > 1][which][priority]
                                              << SNES_LEVEL_SHIFT |
                                          snes_maths_bits(registers, 1U << which);
        if (which == 2 && mode == 1 && (registers[SPRQ_SNES_BGMODE] & SNES_BG3_IN_FRONT))
            background->ranks[1] |= 15 << SNES_LEVEL_SHIFT;
        background->is_direct = depth == 8 && (registers[SPRQ_SNES_CGWSEL] & SNES_DIRECT_COLOUR);
        background->is_listed = (mode > 1 && mode != 3) || snes_has_large_cells(registers, which);
        if (background->is_listed || background->is_direct ||
            (registers[SPRQ_SNES_MOSAIC] >> which & 1))
            snes->unusual_layers |= 1U << which;
        /* A map is one, two or four screens of 32x32 cells, which follow each other across and
         * down. */
        unsigned map = registers[SPRQ_SNES_BG1SC + which], wide = map & 1, tall = map >> 1 & 1;
        for (unsigned screen = 0; screen < 4; screen++)
            background->screens[screen / 2][screen % 2] =
                snes->vram +
                (uint16_t)(((map >> 2) + ((screen / 2 & tall) << wide) + (screen & wide)) *
                           SNES_SCREEN_SIZE);
        if (depth == 0 || mode == 7)
            continue;
        const sprqi_fetcher *fetcher = depth == 2   ? sprqi_fetch_wide_planar_2()
                                       : depth == 4 ? sprqi_fetch_wide_planar_4_paired()
                                                    : sprqi_fetch_wide_planar_8_paired();
        if (layer->tiles.fetcher != fetcher)
            sprqi_layer_set_tiles(layer, fetcher, 0, snes->vram);
        sprqi_cell_format_init(&layer->format, sprqi_map_layouts[SPRQ_MAP_SNES], depth, 2);
        unsigned tiles = (unsigned)registers[SPRQ_SNES_BG12NBA + which / 2] >> which % 2 * 4;
        unsigned first_entry = mode == 0 ? 32U * (unsigned)which : 0;
        /* Until its colours are worked out, a direct layer's ranks carry its cells' palettes. */
        unsigned rank_mask = background->is_direct ? 0xF0 : 0xFF;
        layer->format.wrap = background->is_listed ? SPRQI_MAX_CELLS - 1 : 31;
        layer->format.row_offsets = mode > 0 && mode % 2 == 0 ? snes->listed_rows : NULL;
        layer->format.first_tile = sprqi_twice_of((tiles & 15) << 13);
        layer->format.page_bits = background->is_direct ? layer->format.page_bits : 0;
        sprqi_cell_format_set_tags(&layer->format, first_entry, first_entry);
        sprqi_cell_format_set_ranks(&layer->format, background->ranks[0] & rank_mask,
                                    background->ranks[1] & rank_mask);
    }
}

SPRQI_INLINE unsigned snes_entry(const sprqi_map_row *row, unsigned column) {
    return sprqi_load_le16(row->tables[column / 32 % 2] + column % 32 * 2);
}

/* The entry of the 8x8 tile at pixel x, y, which is within a cell that may be 16 wide or high. */
SPRQI_INLINE unsigned snes_part_of(unsigned entry, bool wide, bool tall, unsigned x, unsigned y) {
    unsigned right = wide & (x >> 3 ^ entry / SNES_FLIP_X),
             lower = tall & (y >> 3 ^ entry / SNES_FLIP_Y);
    return (entry & ~(unsigned)SNES_TILE_NUMBER) |
           ((entry + right + 16 * lower) & SNES_TILE_NUMBER);
}

/* Lists the tiles of cells that are 16 wide, from the group that holds pixel x. A group never
 * crosses a screen, and its fixed count of 16-bit sums is one that compilers make vectors of. */
static void snes_split_cells(const snes_console *snes, int which, unsigned x, unsigned y, int width,
                             uint16_t *entries) {
    bool tall = snes_has_large_cells(snes->console.latches, which);
    const sprqi_map_row row = snes_map_row(snes, (size_t)which, y >> (3 + tall));
    uint16_t lower = y >> 3 & 1, row_step = tall ? 16 : 0;
    for (unsigned first = x / 16 / SNES_GROUP * SNES_GROUP; first * 16 < x + (unsigned)width;
         first += SNES_GROUP, entries += 2 * SNES_GROUP) {
        const uint8_t *cells = row.tables[first / 32 % 2] + first % 32 * 2;
        uint16_t tiles[2 * SNES_GROUP];
        for (size_t i = 0; i < SNES_GROUP; i++) {
            uint16_t cell = sprqi_load_le16(cells + 2 * i), flip = cell / SNES_FLIP_X & 1;
            uint16_t number = (uint16_t)(cell + (lower ^ cell / SNES_FLIP_Y) * row_step);
            uint16_t attributes = cell & (uint16_t)~SNES_TILE_NUMBER;
            sprqi_code_put(tiles, 2 * i, attributes | ((number + flip) & SNES_TILE_NUMBER));
            sprqi_code_put(tiles, 2 * i + 1, attributes | ((number + 1 - flip) & SNES_TILE_NUMBER));
        }
        memcpy(entries, tiles, sizeof tiles);
    }
}

/* In modes 2, 4 and 6, two rows of BG3's map replace the scroll of every column but the first. */
static void snes_offset_cells(const snes_console *snes, int which, unsigned v, int count,
                              uint16_t *entries, uint16_t *row_offsets) {
    const uint16_t *registers = snes->console.latches;
    bool hires = snes_layers_are_hires(registers), large = snes_has_large_cells(registers, which);
    bool one_row = snes_mode(registers) == 4, large_offsets = snes_has_large_cells(registers, 2);
    unsigned scroll_x = (unsigned)registers[SPRQ_SNES_BG1HOFS + 2 * which] << hires;
    unsigned scroll_y = registers[SPRQ_SNES_BG1VOFS + 2 * which],
             applies = SNES_OFFSET_FOR_BG1 << which;
    const sprqi_map_row offsets[2] = {
        snes_map_row(snes, 2, (unsigned)registers[SPRQ_SNES_BG3VOFS] >> (3 + large_offsets)),
        snes_map_row(snes, 2, (registers[SPRQ_SNES_BG3VOFS] + 8U) >> (3 + large_offsets))};
    for (unsigned cell = 0; cell < (unsigned)count; cell++) {
        unsigned column = hires ? (cell + (scroll_x >> 3 & 1)) / 2 : cell, across = 0, down = 0;
        if (column > 0) {
            unsigned from = (column - 1 + registers[SPRQ_SNES_BG3HOFS] / 8U) >> large_offsets;
            across = snes_entry(&offsets[0], from);
            down = !one_row                           ? snes_entry(&offsets[1], from)
                   : across & SNES_OFFSET_IS_VERTICAL ? across
                                                      : 0;
            across = one_row && down ? 0 : across;
        }
        unsigned x = 8 * cell + (across & applies ? across & 0x3F8 : scroll_x);
        unsigned y = v + (down & applies ? down : scroll_y);
        const sprqi_map_row row = snes_map_row(snes, (size_t)which, y >> (3 + large));
        bool wide = large || hires;
        sprqi_code_put(entries, cell,
                       snes_part_of(snes_entry(&row, x >> (3 + wide)), wide, large, x, y));
        row_offsets[cell] = (uint16_t)(y % 8 * 2);
    }
}

/* For a layer whose map does not simply name each 8x8 tile. */
static SPRQI_NOINLINE uint8_t *snes_draw_listed(snes_console *snes, int which, unsigned v) {
    const uint16_t *registers = snes->console.latches;
    bool hires = snes_layers_are_hires(registers);
    unsigned x = (unsigned)registers[SPRQ_SNES_BG1HOFS + 2 * which] << hires;
    unsigned y = v + registers[SPRQ_SNES_BG1VOFS + 2 * which];
    int width = SNES_WIDTH << hires;
    sprqi_tile_layer *layer = &snes->backgrounds[which].layer;
    if (layer->format.row_offsets) {
        snes_offset_cells(snes, which, v, width / 8 + 1, snes->listed, snes->listed_rows);
        x %= 8;
    } else {
        snes_split_cells(snes, which, x, y, width, snes->listed);
        x %= 16 * SNES_GROUP;
    }
    const uint8_t *listed = (const uint8_t *)snes->listed;
    return sprqi_layer_draw(&snes->console.compositor.kernels, layer, listed, listed, y % 8 * 2, x,
                            width);
}

/* A value is BBGGGRRR, and its cell's palette gives each channel one more bit. */
static SPRQI_NOINLINE void snes_direct_colour(snes_console *snes, uint8_t *strip) {
    uint8_t *ranks = strip + SPRQI_STRIP_PITCH;
    uint8_t low_bits = (uint8_t)(SNES_DIRECT_PAGE | snes_maths_bits(snes->console.latches, 1));
    uint16_t colours[SNES_WIDTH];
    for (size_t x = 0; x < SNES_WIDTH; x++) {
        uint16_t value = strip[x], palette = ranks[x];
        uint16_t colour = (uint16_t)((value & 7) << 2 | (value & 0x38) << 4 | (value & 0xC0) << 7 |
                                     (palette & 1) << 1 | (palette & 2) << 5 | (palette & 4) << 10);
        colours[x] = sprqi_host_is_big_endian() ? (uint16_t)(colour << 8 | colour >> 8) : colour;
    }
    for (size_t x = 0; x < SNES_WIDTH; x++)
        ranks[x] = ranks[x] ? (ranks[x] & 0xF0) | low_bits : 0;
    memcpy(sprqi_own_colours(&snes->blender), colours, sizeof colours);
    sprqi_use_own_colours(&snes->blender, &snes->console.compositor.kernels, strip, SNES_WIDTH);
}

SPRQI_INLINE int snes_signed_13(unsigned value) {
    return (int)((value & 0x1FFF) ^ 0x1000) - 0x1000;
}

/* The chip keeps ten bits and the sign of a scroll's distance from the centre. */
SPRQI_INLINE int snes_from_centre(unsigned scroll, int centre) {
    int distance = snes_signed_13(scroll) - centre;
    return distance & 0x2000 ? distance | ~0x3FF : distance & 0x3FF;
}

sprqi_affine sprqi_snes_walk(const uint16_t *registers, int v, bool exact) {
    int a = (int16_t)registers[SPRQ_SNES_M7A], b = (int16_t)registers[SPRQ_SNES_M7B];
    int c = (int16_t)registers[SPRQ_SNES_M7C], d = (int16_t)registers[SPRQ_SNES_M7D];
    int centre_x = snes_signed_13(registers[SPRQ_SNES_M7X]),
        centre_y = snes_signed_13(registers[SPRQ_SNES_M7Y]);
    int across = snes_from_centre(registers[SPRQ_SNES_M7HOFS], centre_x);
    int down = snes_from_centre(registers[SPRQ_SNES_M7VOFS], centre_y), kept = exact ? ~63 : ~0;
    bool flip_x = registers[SPRQ_SNES_M7SEL] & SNES_MODE_7_FLIP_X;
    v = registers[SPRQ_SNES_M7SEL] & SNES_MODE_7_FLIP_Y ? 255 - v : v;
    /* The chip drops the low six bits of each product. */
    sprqi_affine walk = {.u = (a * across & kept) + (b * down & kept) + (b * v & kept) +
                              centre_x * 256 + flip_x * 255 * a,
                         .v = (c * across & kept) + (d * down & kept) + (d * v & kept) +
                              centre_y * 256 + flip_x * 255 * c,
                         .du = flip_x ? -a : a,
                         .dv = flip_x ? -c : c};
    return walk;
}

/* The map is the low bytes of VRAM's words, and the tiles are the high ones. */
static void snes_sample_map(snes_console *snes, sprqi_affine walk, unsigned rank, uint8_t *strip) {
    const sprqi_kernels *kernels = &snes->console.compositor.kernels;
    const sprqi_texture texture = {.memory = snes->vram + 1,
                                   .map = snes->vram,
                                   .width = 1024,
                                   .height = 1024,
                                   .block_down = 256,
                                   .block_across = 2,
                                   .row_step = 16,
                                   .spacing = 2};
    unsigned outside = snes->console.latches[SPRQ_SNES_M7SEL];
    if (!(outside & SNES_MODE_7_ENDS) || !(outside & SNES_MODE_7_FILLS)) {
        sprqi_layer_sample(kernels, SPRQI_TEXELS_MAPPED, &texture, !(outside & SNES_MODE_7_ENDS),
                           walk, SNES_WIDTH, rank, strip, sprqi_own_colours(&snes->blender));
        return;
    }
    const sprqi_texture first_tile = {.memory = texture.memory,
                                      .row_step = texture.row_step,
                                      .spacing = texture.spacing,
                                      .offset_mask = 0xFFFF,
                                      .last_offset = 0xFFFF};
    const sprqi_pixel_span whole = {0, SNES_WIDTH}, inside = sprqi_clip_walk(&texture, walk, whole);
    const sprqi_pixel_span spans[3] = {{0, inside.begin}, inside, {inside.end, SNES_WIDTH}};
    for (int i = 0; i < 3; i++)
        sprqi_sample_span(kernels, i == 1 ? SPRQI_TEXELS_MAPPED : SPRQI_TEXELS_BYTES,
                          i == 1 ? &texture : &first_tile, walk, spans[i], rank,
                          strip + spans[i].begin, NULL);
}

void sprqi_snes_sample(snes_console *snes, sprqi_affine walk) {
    snes_background *first = &snes->backgrounds[0], *second = &snes->backgrounds[1];
    uint8_t *strip = (uint8_t *)first->layer.strip;
    snes_sample_map(snes, walk, first->ranks[0] & (first->is_direct ? 0xF0 : 0xFF), strip);
    /* With EXTBG, BG2 shows the same bytes and takes their top bit for priority. */
    uint8_t low = (uint8_t)second->ranks[0], high = (uint8_t)second->ranks[1];
    for (size_t x = 0; second->depth > 0 && x < SNES_WIDTH; x++) {
        uint8_t value = first->layer.strip[0][x], rank = value & 128 ? high : low;
        second->layer.strip[0][x] = value & 127;
        second->layer.strip[1][x] = value & 127 ? rank : 0;
    }
    if (first->is_direct)
        snes_direct_colour(snes, strip);
}

/* Gives the main screen a hires strip's odd pixels and the sub screen its even ones. */
static SPRQI_NOINLINE void snes_split_hires(uint8_t *strip, uint8_t *evens) {
    for (size_t plane = 0; plane < 2 * SPRQI_STRIP_PITCH; plane += SPRQI_STRIP_PITCH) {
        uint8_t both[2 * SNES_WIDTH], even[SNES_WIDTH], odd[SNES_WIDTH];
        memcpy(both, strip + plane, sizeof both);
        for (size_t x = 0; x < SNES_WIDTH; x++)
            even[x] = both[2 * x], odd[x] = both[2 * x + 1];
        memcpy(evens + plane, even, sizeof even);
        memcpy(strip + plane, odd, sizeof odd);
    }
}

void sprqi_snes_draw_layers(snes_console *snes, int y, int field, unsigned wanted,
                            const uint8_t *strips[2][4]) {
    const uint16_t *registers = snes->console.latches;
    unsigned mosaic = registers[SPRQ_SNES_MOSAIC];
    int block = (int)(mosaic >> 4 & 15) + 1, lowered = 0;
    if (mosaic & 15)
        lowered = SPRQI_MAX(y + 1 - registers[SNES_MOSAIC_START], 0) % block;
    bool hires = snes_layers_are_hires(registers), is_mode_7 = snes_mode(registers) == 7;
    if (is_mode_7 && wanted != 0)
        sprqi_snes_sample(snes,
                          sprqi_snes_walk(registers, y + 1 - (mosaic & 1 ? lowered : 0), true));
    for (; wanted != 0; wanted &= wanted - 1) {
        int which = sprqi_lowest_bit(wanted);
        bool has_mosaic = mosaic >> which & 1;
        int v = y + 1 - (has_mosaic ? lowered : 0);
        if (hires && (registers[SPRQ_SNES_SETINI] & SNES_INTERLACE))
            v = 2 * v + field;
        uint8_t *strip = is_mode_7 ? (uint8_t *)snes->backgrounds[which].layer.strip
                         : snes->backgrounds[which].is_listed
                             ? snes_draw_listed(snes, which, (unsigned)v)
                             : snes_draw_tiles(snes, (size_t)which, (unsigned)v);
        uint8_t *sub = strip;
        if (strip && hires) { /* these modes have no BG3 or BG4, whose strips are therefore free */
            sub = (uint8_t *)snes->backgrounds[which + 2].layer.strip;
            snes_split_hires(strip, sub);
            strip = has_mosaic ? sub : strip;
        }
        if (strip && !is_mode_7 && snes->backgrounds[which].is_direct)
            snes_direct_colour(snes, strip);
        if (strip && has_mosaic && block > 1)
            sprqi_mosaic(strip, SNES_WIDTH, block);
        strips[SNES_MAIN][which] = strip;
        strips[SNES_SUB][which] = sub;
    }
}
