/* The NES picture unit's fetches, one at a time, for the few lines on which their timing shows.
 *
 * A line's sprites and first two tiles are fetched during the line above, and every other tile
 * sixteen pixels before it is seen. Most lines are drawn straight from memory. When a write is
 * about to change what would be fetched, the fetches so far are made and kept, and the line is
 * drawn from those and the rest. */
#include "console/nes/state.h"

/* The dots of a tile's eight at which each step is complete. Sprites have only the last two. */
enum {
    NES_NAME_ADDRESS = 1,
    NES_NAME,
    NES_AREA_ADDRESS,
    NES_AREA,
    NES_LOW_PLANE = 6,
    NES_HIGH_PLANE = 8
};

/* The dots still to be done, counted from the start of one tile's fetch. */
typedef struct nes_span {
    int done, end;
} nes_span;

SPRQI_INLINE bool nes_is_due(nes_span span, int step) {
    return span.done < step && step <= span.end;
}

/* While the picture unit is not rendering it fetches nothing, and `patterns` is NULL. */
SPRQI_INLINE void nes_fetch_planes(uint8_t *kept, const uint8_t *patterns, nes_span span) {
    if (nes_is_due(span, NES_LOW_PLANE))
        kept[0] = patterns ? patterns[0] : 0;
    if (nes_is_due(span, NES_HIGH_PLANE))
        kept[8] = patterns ? patterns[8] : 0;
}

static unsigned nes_row_of_sprite(const sprqi_sprite *sprite, int y) {
    return (uint8_t)(y - sprite->top) ^ sprite->row_flip;
}

unsigned sprqi_nes_watch_sprites(nes_console *nes, int y, unsigned saw_fd) {
    sprqi_plan *plan = &nes->console.compositor.plan;
    for (sprqi_set left = plan->limits_lifted ? plan->unlimited[y] : plan->drawn[y];
         !sprqi_set_is_empty(left);) {
        int slot = sprqi_set_take(&left);
        unsigned row = nes_row_of_sprite(&plan->sprites[slot], y), tile = nes->sprite_tiles[slot];
        plan->sprites[slot].memory = nes_tile_at(&nes->mapping, 8, tile, saw_fd);
        if (sprqi_set_has(plan->drawn[y], slot))
            saw_fd = nes_note_fetch(&nes->mapping, tile + row / 8, row % 8, saw_fd);
    }
    return saw_fd;
}

static unsigned nes_fetch_sprites(nes_console *nes, int y, nes_span span, unsigned saw_fd) {
    sprqi_plan *plan = &nes->console.compositor.plan;
    bool rendering = nes_is_rendering(nes->console.latches);
    sprqi_set left = plan->drawn[y];
    for (int turn = 0; !sprqi_set_is_empty(left); turn++, span.done -= 8, span.end -= 8) {
        int slot = sprqi_set_take(&left);
        unsigned row = nes_row_of_sprite(&plan->sprites[slot], y) % 16;
        unsigned tile = nes->sprite_tiles[slot] + row / 8;
        nes_fetch_planes(&nes->fetches.sprites[turn][row / 8 * 16 + row % 8],
                         rendering ? nes_tile_at(&nes->mapping, 8, tile, saw_fd) + row % 8 : NULL,
                         span);
        if (rendering && nes_is_due(span, NES_HIGH_PLANE))
            saw_fd = nes_note_fetch(&nes->mapping, tile, row % 8, saw_fd);
    }
    return saw_fd;
}

SPRQI_INLINE unsigned nes_fetch_cell(const nes_console *nes, nes_fetched_cell *cell, unsigned v,
                                     nes_span span, unsigned saw_fd) {
    const nes_mapping *mapping = &nes->mapping;
    const uint16_t *latches = nes->console.latches;
    int column = nes_column(v) % 32, row = nes_row(v) / 8;
    if (nes_is_due(span, NES_NAME_ADDRESS))
        cell->name_at = v & 0xFFF;
    if (nes_is_due(span, NES_NAME)) {
        cell->tile = (uint16_t)(256 * nes_background_table(latches[NES_CONTROL]) +
                                nes_name_at(mapping, cell->name_at));
        cell->row = (uint8_t)(nes_row(v) % 8);
    }
    if (nes_is_due(span, NES_AREA_ADDRESS))
        cell->area_at = (uint16_t)((v & 0xC00) + (unsigned)sprqi_nes_attribute_offset(column, row));
    if (nes_is_due(span, NES_AREA))
        cell->palette =
            nes_name_at(mapping, cell->area_at) >> sprqi_nes_attribute_shift(column, row) & 3;
    const uint8_t *patterns = nes_tile_at(mapping, 0, cell->tile, saw_fd);
    if (mapping->attributes && span.done < NES_HIGH_PLANE) {
        unsigned attribute = mapping->attributes[cell->name_at % SPRQ_NES_PAGE_SIZE];
        patterns = nes_attribute_tile_at(mapping, attribute, cell->tile % 256);
        cell->palette = (uint8_t)(attribute >> 6);
    }
    bool rendering = nes_is_rendering(latches);
    nes_fetch_planes(cell->planes, rendering ? patterns + cell->row : NULL, span);
    return rendering && nes_is_due(span, NES_HIGH_PLANE)
               ? nes_note_fetch(mapping, cell->tile, cell->row, saw_fd)
               : saw_fd;
}

static unsigned nes_fetch_cells(nes_console *nes, nes_span span, unsigned saw_fd) {
    int done = SPRQI_MAX(span.done - NES_SPRITE_DOTS, 0), end = span.end - NES_SPRITE_DOTS;
    for (int cell = done / 8; 8 * cell < end; cell++) {
        const nes_span within = {.done = done - 8 * cell, .end = end - 8 * cell};
        saw_fd = nes_fetch_cell(nes, &nes->fetches.cells[cell],
                                nes_move_right(nes->console.latches[NES_V], cell), within, saw_fd);
    }
    return saw_fd;
}

void sprqi_nes_keep_fetched(nes_console *nes) {
    nes_fetches *fetches = &nes->fetches;
    int y = nes->console.next_line;
    if (!nes_is_timed(nes) || y >= NES_HEIGHT || (fetches->any && fetches->done >= fetches->now))
        return;
    if (y == 0 && fetches->now <= NES_SPRITE_DOTS) /* the first line has no sprites */
        return;
    nes_span span = {.done = fetches->any ? fetches->done : 0, .end = fetches->now};
    if (!fetches->any) {
        fetches->saw_fd = nes->console.latches[NES_SAW_FD] & 3U;
        fetches->sprite_size = nes->console.latches[NES_CONTROL] & NES_TALL_SPRITES;
        /* Without rendering there has been no search, so no sprite will be fetched. */
        if (!nes_is_rendering(nes->console.latches))
            span.end = SPRQI_MAX(span.end, (int)NES_SPRITE_DOTS);
    }
    sprqi_nes_update_plan(nes);
    fetches->saw_fd = nes_fetch_cells(nes, span, nes_fetch_sprites(nes, y, span, fetches->saw_fd));
    fetches->done = span.end;
    fetches->any = true;
}

unsigned sprqi_nes_use_fetched_sprites(nes_console *nes, int y) {
    sprqi_plan *plan = &nes->console.compositor.plan;
    const nes_span rest = {.done = nes->fetches.done, .end = NES_SPRITE_DOTS};
    sprqi_set left = plan->drawn[y];
    for (int turn = 0; !sprqi_set_is_empty(left); turn++)
        plan->sprites[sprqi_set_take(&left)].memory = nes->fetches.sprites[turn];
    nes->sprite_pages_changed = true;
    return nes_fetch_sprites(nes, y, rest, nes->fetches.saw_fd);
}

uint8_t *sprqi_nes_draw_fetched_background(nes_console *nes, unsigned *saw_fd) {
    const nes_span rest = {.done = nes->fetches.done, .end = NES_SPRITE_DOTS + 8 * NES_LINE_TILES};
    *saw_fd = nes_fetch_cells(nes, rest, *saw_fd);
    for (int cell = 0; cell < NES_LINE_TILES; cell++) {
        nes->row.tiles[cell] = nes->fetches.cells[cell].planes;
        nes->layer.run.attributes[cell] = nes_cell_attributes(nes->fetches.cells[cell].palette);
    }
    nes->row.key = 0;
    return sprqi_layer_draw(&nes->console.compositor.kernels, &nes->layer, NULL, NULL, 0,
                            nes->console.latches[NES_FINE_X] & 7U, NES_WIDTH);
}

void sprqi_nes_watch_unseen_cells(nes_console *nes, int count) {
    uint16_t *latches = nes->console.latches;
    unsigned first_tile = 256 * nes_background_table(latches[NES_CONTROL]), v = latches[NES_V];
    for (int cell = 0; cell < count; cell++)
        latches[NES_SAW_FD] = (uint16_t)nes_note_fetch(
            &nes->mapping, first_tile + nes_name_at(&nes->mapping, nes_move_right(v, cell)),
            (unsigned)nes_row(v) % 8, latches[NES_SAW_FD]);
}
