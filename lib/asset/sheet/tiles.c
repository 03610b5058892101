/* Finding a sprite's picture among those stored, and storing it where the console looks for it. */
#include "sprq/tiles.h"
#include "asset/sheet/cutting.h"

static bool sheet_has_room(const sprqi_cutting *job, int columns, int first, int across, int down) {
    /* Aligned by its number, a sprite cannot run off a SNES page, where it would wrap. */
    int number = first + job->desc.tile_base;
    if ((number & (across - 1)) != 0 || (number / columns & (down - 1)) != 0)
        return false;
    for (int i = 0; i < across * down; i++) {
        size_t tile = (size_t)first + (size_t)(i / across * columns + i % across);
        if (tile < job->store.taken.size && job->store.taken.data[tile])
            return false;
    }
    return true;
}

static uint8_t *sheet_grow_to(sprqi_builder *builder, size_t size) {
    size_t more = size > builder->size ? size - builder->size : 0;
    uint8_t *added = sprqi_builder_extend(builder, more);
    if (added)
        memset(added, 0, more);
    return added ? builder->data : NULL;
}

static sprq_status sheet_store(sprqi_cutting *job, sprqi_sheet_patterns *patterns,
                               const uint8_t *pixels, const sprq_piece *piece, sprq_error *error) {
    sprq_system system = job->desc.system;
    sprq_tile_format format = sprqi_systems[system].sprites.tile_format;
    int side = sprq_tile_side(format), across = piece->width / side, down = piece->height / side;
    int first = (int)job->store.taken.size, columns = sprqi_systems[system].sprites.tile_columns;
    if (columns != 0) {
        while (!sheet_has_room(job, columns, patterns->search_from, across, down))
            patterns->search_from++;
        first = patterns->search_from;
    }
    size_t size = (size_t)sprq_tile_size(format);
    int end = first + sprqi_sheet_tile_offset(system, across, down, across - 1, down - 1) + 1;
    SPRQI_TRY(sprqi_sheet_check_tiles(end, error));
    uint8_t *taken = sheet_grow_to(&job->store.taken, (size_t)end);
    uint8_t *tiles = sheet_grow_to(&job->store.tiles, end * size);
    sprqi_builder_append(&patterns->first_tiles, &first, sizeof first);
    if (!taken || !tiles || patterns->first_tiles.failed ||
        sprqi_catalogue_append(&patterns->catalogue, pixels) < 0)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < across * down; i++) {
        uint8_t square[16 * 16];
        int tile = first + sprqi_sheet_tile_offset(system, across, down, i % across, i / across);
        sprqi_copy_flipped(pixels + (size_t)(i / across * piece->width + i % across) * side,
                           piece->width, side, side, 0, square);
        SPRQI_TRY(sprq_tiles_encode(format, SPRQ_TIER_BEST,
                                    sprqi_bytes(square, (size_t)side * side),
                                    sprqi_buffer(tiles + tile * size, size), error));
        taken[tile] = true;
    }
    return SPRQ_OK;
}

sprq_status sprqi_sheet_place(sprqi_cutting *job, const uint8_t *pixels, sprq_piece *piece,
                              sprq_error *error) {
    const sprqi_cover_piece *shapes = job->cover.rules.shapes;
    int shape = 0, found = -1;
    while (shapes[shape].width != piece->width || shapes[shape].height != piece->height)
        shape++;
    sprqi_sheet_patterns *patterns = &job->store.patterns[shape];
    patterns->catalogue.item_size = (size_t)piece->width * piece->height;
    for (int flips = 0; found < 0 && flips <= job->flips && !job->desc.keep_duplicates; flips++) {
        uint8_t flipped[SPRQI_SPRITE_SIDE * SPRQI_SPRITE_SIDE];
        sprqi_copy_flipped(pixels, piece->width, piece->width, piece->height, flips, flipped);
        found = sprqi_catalogue_find(&patterns->catalogue, flipped);
        piece->flags = (uint16_t)(found < 0 ? 0 : flips);
    }
    bool grid = job->cover.aims.grid;
    if (sprqi_sheet_seeks_reuse(job) && grid == (found >= 0) &&
        !sprqi_sheet_remember(job, pixels, grid ? &job->repeated : &job->stored))
        return SPRQI_NO_MEMORY(error);
    if (found < 0) {
        found = patterns->catalogue.count;
        SPRQI_TRY(sheet_store(job, patterns, pixels, piece, error));
    }
    piece->tile = (uint16_t)((const int *)patterns->first_tiles.data)[found];
    return SPRQ_OK;
}

void sprqi_tile_store_clear(sprqi_tile_store *store) {
    for (size_t i = 0; i < SPRQI_COUNT(store->patterns); i++) {
        sprqi_catalogue_clear(&store->patterns[i].catalogue);
        sprqi_free(store->patterns[i].first_tiles.data);
    }
    sprqi_free(store->tiles.data);
    sprqi_free(store->taken.data);
    memset(store, 0, sizeof *store);
}
