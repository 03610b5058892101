/* Finding a sprite's picture among those stored, and storing it where the console looks for it. */
#include "sprq/tiles.h"
#include "asset/sheet/cutting.h"

enum { SHEET_MOST_PIXELS = 64 * 64, SHEET_MOST_TILES = 1 << 16 };

/* Where the tile at (column, row) of a sprite is, from its first. */
static int sheet_tile_offset(sprq_system system, int across, int down, int column, int row) {
    int columns = sprqi_sheet_tile_columns(system);
    if (system == SPRQ_SYSTEM_MD)
        return column * down + row;
    return row * (columns ? columns : across) + column;
}

static bool sheet_has_room(const sprqi_cutting *job, int columns, int first, int across, int down) {
    /* Aligned by its number, a sprite cannot run off a SNES page, where it would wrap. */
    int number = first + job->desc.tile_base;
    if ((number & (across - 1)) != 0 || (number / columns & (down - 1)) != 0)
        return false;
    for (int i = 0; i < across * down; i++) {
        size_t tile = (size_t)first + (size_t)(i / across * columns + i % across);
        if (tile < job->taken.size && job->taken.data[tile])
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
    int side = sprq_tile_side(job->tile_format), across = piece->width / side;
    int down = piece->height / side;
    int first = (int)job->taken.size, columns = sprqi_sheet_tile_columns(system);
    if (columns != 0) {
        while (!sheet_has_room(job, columns, patterns->search_from, across, down))
            patterns->search_from++;
        first = patterns->search_from;
    }
    size_t size = (size_t)sprq_tile_size(job->tile_format);
    size_t end = (size_t)first + sheet_tile_offset(system, across, down, across - 1, down - 1) + 1;
    if (end > SHEET_MOST_TILES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the sheet is past the limit of %d tiles",
                          SHEET_MOST_TILES);
    uint8_t *taken = sheet_grow_to(&job->taken, end);
    uint8_t *tiles = sheet_grow_to(&job->sheet->tiles, end * size);
    sprqi_builder_append(&patterns->first_tiles, &first, sizeof first);
    if (!taken || !tiles || patterns->first_tiles.failed ||
        sprqi_catalogue_append(&patterns->catalogue, pixels) < 0)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < across * down; i++) {
        uint8_t square[16 * 16];
        size_t tile =
            (size_t)first + sheet_tile_offset(system, across, down, i % across, i / across);
        sprqi_sheet_flip(pixels + (size_t)(i / across * piece->width + i % across) * side,
                         piece->width, side, side, 0, square);
        SPRQI_TRY(sprq_tiles_encode(job->tile_format, SPRQ_TIER_BEST,
                                    sprqi_bytes(square, (size_t)side * side),
                                    sprqi_buffer(tiles + tile * size, size), error));
        taken[tile] = true;
    }
    return SPRQ_OK;
}

/* How many combinations of flips a sprite can take. The SNES does not flip a tall one whole. */
static int sheet_flip_count(sprq_system system, const sprq_piece *piece) {
    if (sprqi_sat_layouts[system].flip_x.bits == 0)
        return 1;
    return system == SPRQ_SYSTEM_SNES && piece->width != piece->height ? 2 : 4;
}

sprq_status sprqi_sheet_place(sprqi_cutting *job, const uint8_t *pixels, sprq_piece *piece,
                              sprq_error *error) {
    int shape = 0, found = -1;
    while (job->cover.shapes[shape].width != piece->width ||
           job->cover.shapes[shape].height != piece->height)
        shape++;
    sprqi_sheet_patterns *patterns = &job->patterns[shape];
    patterns->catalogue.item_size = (size_t)piece->width * piece->height;
    for (int flips = 0; found < 0 && flips < sheet_flip_count(job->desc.system, piece); flips++) {
        uint8_t flipped[SHEET_MOST_PIXELS];
        sprqi_sheet_flip(pixels, piece->width, piece->width, piece->height, flips, flipped);
        found = sprqi_catalogue_find(&patterns->catalogue, flipped);
        piece->flags = (uint16_t)(found < 0 ? 0 : flips);
    }
    if (found < 0) {
        found = patterns->catalogue.count;
        SPRQI_TRY(sheet_store(job, patterns, pixels, piece, error));
    }
    piece->tile = (uint16_t)((const int *)patterns->first_tiles.data)[found];
    return SPRQ_OK;
}
