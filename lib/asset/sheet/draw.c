/* Draws a sheet back from its stored tiles, palettes and pieces. */
#include "asset/sheet/sheet.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/pixels.h"
#include "sprq/colours.h"
#include "sprq/tiles.h"

typedef struct draw_state {
    const sprq_sheet *sheet;
    int side, palette_size;
    uint8_t *tiles; /* decoded */
    sprq_image *image;
} draw_state;

/* The stored tile that a frame has at a place in video memory, counted from the tile base. It is
 * negative if there is none. */
static int draw_stored_tile(const sprq_sheet *sheet, int frame, int place) {
    if (sheet->dplc.frame_count == 0)
        return place;
    sprq_frame load = sheet->dplc.frames[frame];
    for (uint32_t i = load.first; i < load.first + load.count; i++) {
        sprqi_sheet_copy copy = ((const sprqi_sheet_copy *)sheet->copies.data)[i];
        if (place >= copy.destination && place < copy.destination + copy.count)
            return copy.source + place - copy.destination;
    }
    return -1;
}

/* Returns false if an opaque pixel lies outside the frame. */
static bool draw_tile(const draw_state *state, const sprq_image *frame, sprq_piece piece,
                      const uint8_t *tile, int left, int top) {
    const sprq_sheet_info *info = &state->sheet->info;
    int first_entry = (piece.palette - info->palette_base) * state->palette_size;
    for (int row = top; row < top + state->side; row++)
        for (int column = left; column < left + state->side; column++, tile++) {
            int x = info->pivot_x + piece.x +
                    (piece.flags & SPRQ_SPRITE_FLIP_X ? piece.width - 1 - column : column);
            int y = info->pivot_y + piece.y +
                    (piece.flags & SPRQ_SPRITE_FLIP_Y ? piece.height - 1 - row : row);
            if (*tile == 0)
                continue;
            if (x < 0 || y < 0 || x >= frame->width || y >= frame->height)
                return false;
            *sprqi_pixel_at(frame, x, y) = (uint8_t)(first_entry + *tile);
        }
    return true;
}

/* Only a sheet that was read with other options than it was cut with can fail here. */
static sprq_status draw_piece(const draw_state *state, int frame, sprq_piece piece,
                              sprq_error *error) {
    const sprq_sheet_info *info = &state->sheet->info;
    int side = state->side, across = piece.width / side, down = piece.height / side;
    sprq_image cell = sprqi_image_view(state->image, frame % info->columns * info->frame_width,
                                       frame / info->columns * info->frame_height,
                                       info->frame_width, info->frame_height);
    if (piece.palette < info->palette_base || piece.palette >= info->palette_base + info->palettes)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sprite has palette %d, but there are %d from number %d", piece.palette,
                          info->palettes, info->palette_base);
    for (int i = 0; i < across * down; i++) {
        int number = piece.tile +
                     sprqi_sheet_tile_offset(info->system, across, down, i % across, i / across);
        int tile = draw_stored_tile(state->sheet, frame, number - info->tile_base);
        if (tile < 0 || tile >= info->tiles)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "a sprite has tile %d, which is not among those from number %d",
                              number, info->tile_base);
        if (!draw_tile(state, &cell, piece, state->tiles + (size_t)tile * side * side,
                       i % across * side, i / across * side))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "it does not fit in %dx%d with the pivot at (%d, %d)", cell.width,
                              cell.height, info->pivot_x, info->pivot_y);
    }
    return SPRQ_OK;
}

static sprq_status draw_sheet(draw_state *state, sprq_error *error) {
    const sprq_sheet *sheet = state->sheet;
    const sprq_sheet_info *info = &sheet->info;
    sprq_tile_format format = sprqi_systems[info->system].sprites.tile_format;
    state->side = sprq_tile_side(format);
    state->palette_size = 1 << sprq_tile_bits(format);
    size_t pixels = (size_t)info->tiles * state->side * state->side;
    state->tiles = SPRQI_NEW(uint8_t, pixels);
    if (!state->tiles)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprq_tiles_decode(format, SPRQ_TIER_BEST, sprq_sheet_tiles(sheet),
                                sprqi_buffer(state->tiles, pixels), error));

    sprq_rgba colours[256];
    size_t entries = (size_t)info->palettes * state->palette_size;
    SPRQI_TRY(sprq_colours_decode(sprqi_systems[info->system].background.colour_format,
                                  sprqi_bytes(sheet->nes_master.data, sheet->nes_master.size),
                                  sprq_sheet_palettes(sheet), colours, entries, error));
    for (size_t first = 0; first < entries; first += (size_t)state->palette_size)
        colours[first].a = 0;
    int rows = (info->frames + info->columns - 1) / info->columns;
    SPRQI_TRY(sprq_image_create(info->columns * info->frame_width, rows * info->frame_height,
                                SPRQ_PIXEL_INDEX8, sprqi_bytes(colours, entries * sizeof *colours),
                                state->image, error));
    for (int frame = 0; frame < info->frames; frame++) {
        sprq_frame body = sheet->mappings.frames[frame];
        for (uint32_t i = body.count; i-- > 0;)
            SPRQI_TRY(sprqi_error_at(
                error, draw_piece(state, frame, sheet->mappings.pieces[body.first + i], error),
                "frame %d", frame));
    }
    return SPRQ_OK;
}

sprq_status sprq_sheet_to_image(const sprq_sheet *sheet, sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    SPRQI_REQUIRE(sheet, error);
    draw_state state = {.sheet = sheet, .image = image};
    sprq_status status = draw_sheet(&state, error);
    if (status != SPRQ_OK)
        sprq_image_free(image);
    sprqi_free(state.tiles);
    return status;
}
