/* A Sonic object's art, mappings and DPLCs, and the steps that fit them to an edited sheet. */
#ifndef SPRQI_SONIC_OBJECT_H
#define SPRQI_SONIC_OBJECT_H

#include "base/pixels.h"
#include "sprite/assembly/assembly.h"
#include "sprq/sonic_sheet.h"

enum {
    SPRQI_OBJECT_COLOURS = 64,
    SPRQI_OBJECT_PIECE_TILES = 16,
    SPRQI_OBJECT_VRAM_TILES = 2048,
    SPRQI_OBJECT_NOT_LOADED = INT32_MAX /* in place of the number of a tile in the art */
};

typedef struct sprqi_object_tile {
    uint8_t pixels[64];
} sprqi_object_tile;

typedef struct sprqi_object {
    sprq_sonic_sheet_desc desc;
    sprq_sonic_sheet_info info; /* `tiles` counts the array below */
    sprqi_document mappings, dplc;
    bool has_dplc, art_changed;
    sprqi_object_tile *tiles;
    size_t tile_capacity;
    sprq_rgba colours[SPRQI_OBJECT_COLOURS];
    int32_t vram[SPRQI_OBJECT_VRAM_TILES + SPRQI_OBJECT_PIECE_TILES]; /* what a frame has loaded */
    int loaded;
} sprqi_object;

/* Returns the place of a piece's pixel in its tiles, which run down each column. */
SPRQI_INLINE int sprqi_object_pixel_number(const sprq_piece *piece, int x, int y) {
    x = piece->flags & SPRQ_SPRITE_FLIP_X ? piece->width - 1 - x : x;
    y = piece->flags & SPRQ_SPRITE_FLIP_Y ? piece->height - 1 - y : y;
    return x / 8 * piece->height * 8 + y * 8 + x % 8;
}

SPRQI_INLINE int sprqi_object_piece_tiles(const sprq_piece *piece) {
    return piece->width * piece->height / 64;
}

SPRQI_INLINE int sprqi_object_piece_line(const sprqi_object *object, const sprq_piece *piece) {
    return (piece->palette + object->desc.palette_line) % 4;
}

/* The number in the art of a tile of the frame that was loaded last. The art may lack it. */
SPRQI_INLINE int32_t sprqi_object_art_tile(const sprqi_object *object, int tile) {
    return !object->has_dplc       ? tile
           : tile < object->loaded ? object->vram[tile]
                                   : (int32_t)SPRQI_OBJECT_NOT_LOADED;
}

SPRQI_INLINE bool sprqi_object_frame_uses_art(const sprqi_object *object, int frame) {
    int place = frame - object->desc.art_first_frame, count = object->desc.art_frame_count;
    return place >= 0 && (count == 0 || place < count);
}

/* object.c. Destroy the object even if opening fails. */
SPRQI_PRIVATE sprq_status sprqi_object_open(const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                                            sprq_bytes mappings, sprq_bytes dplc,
                                            sprqi_object **opened, sprq_error *error);
SPRQI_PRIVATE void sprqi_object_destroy(sprqi_object *object);
/* Follows a frame's DPLC, and gives its pieces. One past the last, or of other art, has none. */
SPRQI_PRIVATE const sprq_piece *sprqi_object_load_frame(sprqi_object *object, int frame,
                                                        int *count);
/* draw.c: draws on a clear, square cell. Returns false if an opaque pixel lies outside it. */
SPRQI_PRIVATE bool sprqi_object_draw_frame(sprqi_object *object, int frame, const sprq_image *cell);

/* A frame's cell of a sheet. */
SPRQI_INLINE sprq_image sprqi_object_cell(const sprq_image *sheet, int frame) {
    int side = sheet->width / SPRQ_SONIC_SHEET_COLUMNS;
    return sprqi_image_view(sheet, frame % SPRQ_SONIC_SHEET_COLUMNS * side,
                            frame / SPRQ_SONIC_SHEET_COLUMNS * side, side, side);
}

/* colours.c */
SPRQI_PRIVATE sprq_status sprqi_object_fill_colours(sprqi_object *object, sprq_error *error);
/* Whether a sheet's indices still mean what they did when it was drawn. */
SPRQI_PRIVATE bool sprqi_object_trusts_indices(const sprqi_object *object, const sprq_image *sheet);
/* Fills `cell` with the indices of a frame of the sheet. `old` is the frame as it was. */
SPRQI_PRIVATE sprq_status sprqi_object_read_cell(const sprqi_object *object,
                                                 const sprq_image *sheet, bool trusts_indices,
                                                 int frame, const sprq_image *old,
                                                 const sprq_image *cell, sprq_error *error);

/* A piece of an edited frame, with its own copy of its pixels. */
typedef struct sprqi_draft {
    sprq_piece piece;
    int frame;
    bool is_old;    /* `tiles` starts as where it was in the art */
    bool is_placed; /* the art has its pixels at `tiles` */
    bool moved;
    int32_t tiles[SPRQI_OBJECT_PIECE_TILES];
    uint8_t pixels[SPRQI_OBJECT_PIECE_TILES * 64];
} sprqi_draft;

typedef struct sprqi_drafts {
    sprqi_draft *items; /* frame after frame, front first */
    size_t count, capacity;
} sprqi_drafts;

/* drafts.c: adds the pieces that show `cell`, where the frame showed `old`. */
SPRQI_PRIVATE sprq_status sprqi_object_draft_frame(sprqi_object *object, int frame,
                                                   const sprq_image *old, const sprq_image *cell,
                                                   sprqi_drafts *drafts, sprq_error *error);

/* placing.c: puts the drafts' pixels in the art. `edited` has a flag for every frame. */
SPRQI_PRIVATE sprq_status sprqi_object_place_drafts(sprqi_object *object, const bool *edited,
                                                    sprqi_drafts *drafts, sprq_error *error);

#endif
