/* What the steps of cutting a sheet share. */
#ifndef SPRQI_SHEET_CUTTING_H
#define SPRQI_SHEET_CUTTING_H

#include "asset/catalogue.h"
#include "asset/sheet/cover.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprite/sat_layouts.h"

struct sprq_sheet {
    sprq_sat_desc sat;
    sprq_sheet_info info;
    sprqi_builder tiles, palettes;
    sprqi_builder frames, pieces, loads, runs; /* the arrays of the next two */
    sprq_mappings mappings;
    sprq_dplc dplc;
};

/* A picture that one or more sprites show: a shape, and palette entries in rows of its width. */
typedef struct sprqi_sheet_patterns {
    sprqi_catalogue catalogue;
    sprqi_builder first_tiles; /* an int for each */
    int search_from;           /* no earlier tile has room for this shape */
} sprqi_sheet_patterns;

typedef struct sprqi_cutting {
    sprq_sheet_desc desc; /* with its defaults filled in */
    const sprq_image *picture;
    sprq_sheet *sheet;
    sprq_tile_format tile_format;
    int columns;        /* of frames */
    sprq_image reduced; /* the picture, if its colours were changed */

    /* Colours, which are numbered from 1; 0 is transparent. */
    int palette_size;
    bool colours_merged;   /* the console cannot tell some apart */
    uint8_t *numbers;      /* for each pixel of the picture */
    uint16_t holders[256]; /* a bit for each palette that holds the colour */
    uint8_t entry_of[SPRQI_COVER_PALETTES][256];

    /* Tiles. */
    sprqi_sheet_patterns patterns[16]; /* by shape */
    sprqi_builder taken;               /* a flag for each tile */

    /* The frame in hand: cropped, and flipped to the one of its mirror images that sorts first. */
    uint8_t figure[SPRQI_COVER_SIDE * SPRQI_COVER_SIDE],
        mirror[SPRQI_COVER_SIDE * SPRQI_COVER_SIDE];
    sprqi_cover_job cover;
} sprqi_cutting;

/* Numbers the colours, settles the number of frames, and makes and stores the palettes. */
SPRQI_PRIVATE sprq_status sprqi_sheet_make_palettes(sprqi_cutting *job, sprq_error *error);

/* Sets a piece's flips and its tile, counted from the first stored, and stores the tiles if they
 * are new. `pixels` are palette entries. */
SPRQI_PRIVATE sprq_status sprqi_sheet_place(sprqi_cutting *job, const uint8_t *pixels,
                                            sprq_piece *piece, sprq_error *error);

/* How many tiles across the console takes its sprites' tiles to lie; 0 if they just follow on. */
SPRQI_INLINE int sprqi_sheet_tile_columns(sprq_system system) {
    return system == SPRQ_SYSTEM_PCE                                  ? 2
           : system == SPRQ_SYSTEM_SNES || system == SPRQ_SYSTEM_JCAP ? 16
                                                                      : 0;
}

SPRQI_INLINE const uint8_t *sprqi_sheet_frame_row(const sprqi_cutting *job, int frame, int y) {
    size_t top = (size_t)(frame / job->columns) * job->desc.frame_height;
    return job->numbers + (top + y) * job->picture->width +
           (size_t)(frame % job->columns) * job->desc.frame_width;
}

/* Copies rows of `width` bytes under sprq_sprite_flag flips. */
SPRQI_INLINE void sprqi_sheet_flip(const uint8_t *from, size_t pitch, int width, int height,
                                   int flips, uint8_t *to) {
    for (int y = 0; y < height; y++) {
        const uint8_t *row = from + (flips & SPRQ_SPRITE_FLIP_Y ? height - 1 - y : y) * pitch;
        for (int x = 0; x < width; x++)
            *to++ = row[flips & SPRQ_SPRITE_FLIP_X ? width - 1 - x : x];
    }
}

#endif
