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

/* The stored tile that a frame has at a place in video memory, counted from the tile base. */
static int draw_stored_tile(const sprq_sheet *sheet, int frame, int place) {
    if (sheet->dplc.frame_count == 0)
        return place;
    const sprqi_sheet_copy *copy =
        (const sprqi_sheet_copy *)sheet->copies.data + sheet->dplc.frames[frame].first;
    while (place >= copy->destination + copy->count)
        copy++;
    return copy->source + place - copy->destination;
}

static void draw_piece(const draw_state *state, int frame, sprq_piece piece) {
    const sprq_sheet_info *info = &state->sheet->info;
    int side = state->side, across = piece.width / side, down = piece.height / side;
    int first_entry = (piece.palette - info->palette_base) * state->palette_size;
    sprq_image cell = sprqi_image_view(state->image, frame % info->columns * info->frame_width,
                                       frame / info->columns * info->frame_height,
                                       info->frame_width, info->frame_height);
    for (int i = 0; i < across * down; i++) {
        int place = piece.tile - info->tile_base +
                    sprqi_sheet_tile_offset(info->system, across, down, i % across, i / across);
        const uint8_t *tile =
            state->tiles + (size_t)draw_stored_tile(state->sheet, frame, place) * side * side;
        for (int at = 0; at < side * side; at++) {
            int x = i % across * side + at % side, y = i / across * side + at / side;
            x = piece.flags & SPRQ_SPRITE_FLIP_X ? piece.width - 1 - x : x;
            y = piece.flags & SPRQ_SPRITE_FLIP_Y ? piece.height - 1 - y : y;
            if (tile[at] != 0) /* and so within the frame */
                *sprqi_pixel_at(&cell, info->pivot_x + piece.x + x, info->pivot_y + piece.y + y) =
                    (uint8_t)(first_entry + tile[at]);
        }
    }
}

static sprq_status draw_sheet(draw_state *state, sprq_error *error) {
    const sprq_sheet *sheet = state->sheet;
    const sprq_sheet_info *info = &sheet->info;
    sprq_tile_format format = sprqi_sheet_tile_format(info->system);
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
    SPRQI_TRY(sprq_colours_decode(sprqi_backgrounds[info->system].colour_format,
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
            draw_piece(state, frame, sheet->mappings.pieces[body.first + i]);
    }
    return SPRQ_OK;
}

sprq_status sprq_sheet_to_image(const sprq_sheet *sheet, sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    memset(image, 0, sizeof *image);
    SPRQI_REQUIRE(sheet, error);
    draw_state state;
    memset(&state, 0, sizeof state);
    state.sheet = sheet;
    state.image = image;
    sprq_status status = draw_sheet(&state, error);
    sprqi_free(state.tiles);
    return status;
}
