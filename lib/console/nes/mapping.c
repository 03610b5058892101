/* The banks and nametables that a cartridge shows the NES picture unit. */
#include "base/names.h"
#include "console/nes/state.h"

enum { NES_TABLE_SIZE = 4 * SPRQ_NES_PAGE_SIZE };

static nes_mapping *nes_remap(sprq_console *console) {
    nes_console *nes = (nes_console *)console;
    sprqi_nes_keep_fetched(nes);
    nes->row.key = 0;
    return &nes->mapping;
}

static void nes_set_latched(sprq_console *console, int table, nes_latched_table latched) {
    nes_mapping *mapping = nes_remap(console);
    mapping->latched[table] = latched;
    mapping->watches_fetches = mapping->latched[0].banks[0] || mapping->latched[1].banks[0];
    ((nes_console *)console)->sprite_pages_changed = true;
}

sprq_status sprq_nes_map_chr(sprq_console *console, int first, sprq_bytes chr, sprq_error *error) {
    static const nes_latched_table unlatched = {.top_row_only = false};
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("the first page", first, 0, 15, error));
    SPRQI_TRY(sprqi_check_size("chr", chr.data, chr.size, SPRQ_NES_PAGE_SIZE, error));
    nes_mapping *mapping = &((nes_console *)console)->mapping;
    int count = (int)SPRQI_MIN(chr.size / SPRQ_NES_PAGE_SIZE, (size_t)(8 - first % 8));
    for (int i = 0, page = first; i < count; i++, page++) {
        const uint8_t *patterns = (const uint8_t *)chr.data + i * SPRQ_NES_PAGE_SIZE;
        /* Mappers often set every page again when one changes. */
        if (mapping->pages[page] == patterns && mapping->pages[page | 8] == patterns &&
            !mapping->latched[page % 8 / 4].banks[0])
            continue;
        nes_set_latched(console, page % 8 / 4, unlatched);
        mapping->pages[page] = mapping->pages[page | 8] = patterns;
    }
    return SPRQ_OK;
}

sprq_status sprq_nes_map_latched_chr(sprq_console *console, int table, sprq_bytes fd, sprq_bytes fe,
                                     bool top_row_only, sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("table", table, 0, 1, error));
    SPRQI_TRY(sprqi_check_size("fd", fd.data, fd.size, NES_TABLE_SIZE, error));
    SPRQI_TRY(sprqi_check_size("fe", fe.data, fe.size, NES_TABLE_SIZE, error));
    const nes_latched_table latched = {
        .banks = {(const uint8_t *)fe.data, (const uint8_t *)fd.data},
        .top_row_only = top_row_only};
    const nes_latched_table *old = &((nes_console *)console)->mapping.latched[table];
    if (old->banks[0] == fe.data && old->banks[1] == fd.data && old->top_row_only == top_row_only)
        return SPRQ_OK;
    /* If one page of the table is mapped later, the others must not be what was there before. */
    SPRQI_TRY(sprq_nes_map_chr(console, 4 * table, sprqi_bytes(fe.data, NES_TABLE_SIZE), error));
    nes_set_latched(console, table, latched);
    return SPRQ_OK;
}

sprq_status sprq_nes_map_attributes(sprq_console *console, sprq_bytes attributes, sprq_bytes chr,
                                    sprq_error *error) {
    bool given = attributes.size > 0;
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_size("attributes", attributes.data, attributes.size,
                               given ? SPRQ_NES_PAGE_SIZE : 0, error));
    SPRQI_TRY(
        sprqi_check_size("chr", chr.data, chr.size, given ? (size_t)NES_TABLE_SIZE : 0, error));
    nes_mapping *mapping = nes_remap(console);
    mapping->attributes = given ? (const uint8_t *)attributes.data : NULL;
    mapping->attribute_chr = (const uint8_t *)chr.data;
    mapping->attribute_banks = chr.size / NES_TABLE_SIZE;
    return SPRQ_OK;
}

static void nes_set_nametable(nes_console *nes, int nametable, const uint8_t *page) {
    if (nes->mapping.nametables[nametable] != page)
        sprqi_nes_keep_fetched(nes);
    nes->mapping.nametables[nametable] = page;
}

sprq_status sprq_nes_map_nametable(sprq_console *console, int nametable, sprq_bytes page,
                                   sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("nametable", nametable, 0, 3, error));
    SPRQI_TRY(sprqi_check_size("page", page.data, page.size, SPRQ_NES_PAGE_SIZE, error));
    nes_set_nametable((nes_console *)console, nametable, (const uint8_t *)page.data);
    return SPRQ_OK;
}

uint8_t sprq_nes_read_memory(sprq_console *console, unsigned address) {
    if (!nes_is(console))
        return 0;
    const nes_mapping *mapping = &((nes_console *)console)->mapping;
    if (address & SPRQ_NES_CHR_SIZE)
        return nes_name_at(mapping, address);
    unsigned tile = address % SPRQ_NES_CHR_SIZE / 16, saw_fd = console->latches[NES_SAW_FD];
    if (mapping->watches_fetches && address & 8)
        console->latches[NES_SAW_FD] = (uint16_t)nes_note_fetch(mapping, tile, address % 8, saw_fd);
    return nes_tile_at(mapping, 0, tile, saw_fd)[address % 16];
}

static const struct {
    const char *name;
    uint8_t pages[4];
} nes_mirrorings[] = {{"horizontal", {0, 0, 1, 1}},
                      {"vertical", {0, 1, 0, 1}},
                      {"single_a", {0, 0, 0, 0}},
                      {"single_b", {1, 1, 1, 1}},
                      {"four_screen", {0, 1, 2, 3}}};

SPRQI_DEFINE_NAMES(sprq_mirroring, mirroring, nes_mirrorings, "mirroring")

sprq_status sprq_nes_set_mirroring(sprq_console *console, sprq_mirroring mirroring,
                                   sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    SPRQI_TRY(sprqi_check_range("mirroring", mirroring, 0, SPRQ_MIRRORING_FOUR_SCREEN, error));
    nes_console *nes = (nes_console *)console;
    const uint8_t *pages = nes_mirrorings[mirroring].pages;
    SPRQI_TRY(sprqi_check_size("nametables", nes->nametable_pages.data, nes->nametable_pages.size,
                               (size_t)(pages[3] + 1) * SPRQ_NES_PAGE_SIZE, error));
    for (int table = 0; table < 4; table++)
        nes_set_nametable(nes, table,
                          (const uint8_t *)nes->nametable_pages.data +
                              pages[table] * SPRQ_NES_PAGE_SIZE);
    return SPRQ_OK;
}
