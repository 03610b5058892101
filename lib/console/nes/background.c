/* The NES background: a row of a nametable as a run of cells. */
#include "console/nes/state.h"

/* Where a row's names and attribute areas are, in the nametable that it starts in and the other. */
typedef struct nes_row_sources {
    const uint8_t *names[2], *areas[2], *attributes;
} nes_row_sources;

SPRQI_INLINE nes_row_sources nes_sources_of(const nes_mapping *mapping, unsigned v) {
    int row = nes_row(v) / 8, table = (int)(v >> 10 & 3),
        areas = sprqi_nes_attribute_offset(0, row);
    const uint8_t *first = mapping->nametables[table], *second = mapping->nametables[table ^ 1];
    nes_row_sources sources = {.names = {first + 32 * row, second + 32 * row},
                               .areas = {first + areas, second + areas},
                               .attributes =
                                   mapping->attributes ? mapping->attributes + 32 * row : NULL};
    return sources;
}

static SPRQI_NOINLINE void nes_fill_row(nes_console *nes, unsigned v, unsigned control,
                                        unsigned saw_fd) {
    const nes_mapping *mapping = &nes->mapping;
    nes_row_sources sources = nes_sources_of(mapping, v);
    nes_tile_row *row = &nes->row;
    uint16_t attributes[72], *run_attributes = nes->layer.run.attributes;
    uint8_t names[72];
    for (int side = 0; side < 2; side++) {
        memcpy(row->seen_names[side], sources.names[side], 32);
        memcpy(row->seen_areas[side], sources.areas[side], 8);
    }
    /* The last tile that is fetched may be in the first nametable again. */
    memcpy(names, row->seen_names, 64);
    names[64] = names[0];
    unsigned column = v & NES_COARSE_X, first_tile = control & NES_BACKGROUND_TABLE ? 256 : 0;
    int shift = sprqi_nes_attribute_shift(0, nes_row(v) / 8);
    for (unsigned area = column / 4; area <= (column + NES_LINE_TILES - 1) / 4; area++) {
        unsigned palettes = (unsigned)row->seen_areas[area / 8 % 2][area % 8] >> shift;
        attributes[4 * area] = attributes[4 * area + 1] = nes_cell_attributes(palettes & 3);
        attributes[4 * area + 2] = attributes[4 * area + 3] =
            nes_cell_attributes(palettes >> 2 & 3);
    }
    memcpy(run_attributes, attributes + column, NES_LINE_TILES * sizeof *attributes);

    if (sources.attributes) {
        memcpy(row->seen_attributes, sources.attributes, 32);
        for (unsigned cell = 0; cell < NES_LINE_TILES; cell++) {
            unsigned attribute = sources.attributes[(column + cell) % 32];
            row->tiles[cell] = nes_attribute_tile_at(mapping, attribute, names[column + cell]);
            run_attributes[cell] = nes_cell_attributes(attribute >> 6);
        }
    } else if (mapping->watches_fetches) {
        for (unsigned cell = 0; cell < NES_LINE_TILES; cell++) {
            unsigned tile = first_tile + names[column + cell];
            row->tiles[cell] = nes_tile_at(mapping, 0, tile, saw_fd);
            saw_fd = nes_note_fetch(mapping, tile, (unsigned)nes_row(v) % 8, saw_fd);
        }
    } else {
        const uint8_t *const *pages = mapping->pages + first_tile / 64, *name = names + column;
        for (size_t cell = 0; cell < NES_LINE_TILES; cell += 2) {
            row->tiles[cell] = pages[name[cell] / 64] + name[cell] % 64 * 16;
            row->tiles[cell + 1] = pages[name[cell + 1] / 64] + name[cell + 1] % 64 * 16;
        }
    }
    row->saw_fd = saw_fd;
}

SPRQI_INLINE bool nes_row_is_current(const nes_tile_row *row, nes_row_sources sources) {
    return memcmp(row->seen_names[0], sources.names[0], 32) == 0 &&
           memcmp(row->seen_names[1], sources.names[1], 32) == 0 &&
           memcmp(row->seen_areas[0], sources.areas[0], 8) == 0 &&
           memcmp(row->seen_areas[1], sources.areas[1], 8) == 0 &&
           (!sources.attributes || memcmp(row->seen_attributes, sources.attributes, 32) == 0);
}

uint8_t *sprqi_nes_draw_background(nes_console *nes, unsigned v, unsigned control, int lines,
                                   unsigned *saw_fd) {
    const sprqi_map_row no_map = {{NULL, NULL}};
    const sprqi_kernels *kernels = &nes->console.compositor.kernels;
    unsigned tile_row = (unsigned)nes_row(v) % 8, fine_x = nes->console.latches[NES_FINE_X] & 7U;
    unsigned key = 1U << 20 | (control & NES_BACKGROUND_TABLE) << 12 | (v & 0xFFF);
    unsigned table = nes_background_table(control), latch = 1U << table;
    bool row_is_special = tile_row == 0 && nes->mapping.latched[table].top_row_only;
    key |= (*saw_fd & latch) << 12 | (unsigned)row_is_special << 14;
    if (key != nes->row.key || !nes_row_is_current(&nes->row, nes_sources_of(&nes->mapping, v))) {
        nes_fill_row(nes, v, control, *saw_fd);
        nes->row.key = key;
    }
    /* The next lines have the same tiles only if this one leaves the latch as it found it. */
    unsigned moved = (*saw_fd ^ nes->row.saw_fd) & latch;
    *saw_fd ^= moved;
    if (!moved && !row_is_special && sprqi_layer_draws_ahead(kernels, &nes->layer, tile_row, lines))
        return sprqi_layer_draw_ahead(kernels, &nes->layer, &nes->ahead, no_map, 0, tile_row,
                                      fine_x, NES_WIDTH, lines);
    return sprqi_layer_draw(kernels, &nes->layer, NULL, NULL, tile_row, fine_x, NES_WIDTH);
}
