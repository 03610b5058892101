/* A sheet that is being cut, and the steps of that in the order that they run. */
#ifndef SPRQI_SHEET_CUTTING_H
#define SPRQI_SHEET_CUTTING_H

#include "asset/catalogue.h"
#include "asset/pixel_codes.h"
#include "asset/sheet/cover.h"
#include "asset/sheet/sheet.h"
#include "sprq/tiles.h"

/* The pictures that sprites of one shape show, as palette entries in rows. */
typedef struct sprqi_sheet_patterns {
    sprqi_catalogue catalogue;
    sprqi_builder first_tiles; /* an int for each */
    int search_from;           /* no earlier tile has room for this shape */
} sprqi_sheet_patterns;

/* Tiles as they lie in video memory. */
typedef struct sprqi_tile_store {
    sprqi_sheet_patterns patterns[SPRQI_COVER_SHAPES];
    sprqi_builder tiles, taken; /* the second has a flag for each tile */
} sprqi_tile_store;

typedef struct sprqi_sheet_frame {
    sprqi_box box; /* of its opaque pixels */
    int original;  /* an earlier frame that shows the same under `flips`, or its own number */
    int flips;
} sprqi_sheet_frame;

typedef struct sprqi_cutting {
    sprq_sheet_desc desc; /* with its defaults filled in; its frames are those in the picture */
    sprq_flipbook source; /* its image is replaced if colours are reduced */
    sprq_sheet *sheet;
    sprqi_progress *progress;
    sprq_image reduced;
    int flips; /* those that every sprite can take */

    /* Colours, which are numbered from 1; 0 is transparent. */
    int palette_size;
    bool colours_merged;   /* the console cannot tell some apart */
    uint8_t *numbers;      /* for each pixel, frame after frame, with the frames' pivots lined up */
    uint16_t holders[256]; /* a bit for each palette that holds the colour */
    uint8_t entry_of[SPRQI_COVER_PALETTES][256];

    sprqi_sheet_frame *frames;
    sprqi_tile_store store;
    /* Hashes of pictures that a sprite can show at no cost in tiles, and of those that the plain
     * grid shows more than once. */
    sprqi_catalogue stored, repeated;
    int tile_limit;    /* for the cut in hand */
    bool out_of_tiles; /* it passed that */
    sprqi_cover_job cover;
} sprqi_cutting;

/* options.c: checks the arguments, and settles what follows from them. */
SPRQI_PRIVATE sprq_status sprqi_sheet_read_options(sprqi_cutting *job, const sprq_sheet_desc *desc,
                                                   const sprq_flipbook *source, sprq_error *error);

/* limits.c: makes an empty sheet, with the budgets of the descriptor's console. */
SPRQI_PRIVATE sprq_status sprqi_sheet_read_console(sprqi_cutting *job, sprq_error *error);

/* limits.c: lists the shapes that sprites may have, once the size of a frame is known. */
SPRQI_PRIVATE sprq_status sprqi_sheet_choose_shapes(sprqi_cutting *job, sprq_error *error);

/* options.c: where a frame of the picture goes in the sheet's, to line up its pivot. */
SPRQI_PRIVATE void sprqi_sheet_frame_shift(const sprqi_cutting *job, int frame, int *x, int *y);

/* palettes.c: numbers the colours, settles the number of frames, and stores the palettes. */
SPRQI_PRIVATE sprq_status sprqi_sheet_make_palettes(sprqi_cutting *job, sprq_error *error);

/* frames.c: finds each frame's box, and the frames that repeat others. */
SPRQI_PRIVATE sprq_status sprqi_sheet_analyse_frames(sprqi_cutting *job, sprq_error *error);

/* animations.c: gives the sheet the source's animations, or those that the options ask for. */
SPRQI_PRIVATE sprq_status sprqi_sheet_animate(const sprqi_cutting *job, sprq_error *error);

/* frames.c: adds a frame to the sheet, covered as job->cover.aims says. */
SPRQI_PRIVATE sprq_status sprqi_sheet_cut_frame(sprqi_cutting *job, int frame, sprq_error *error);

/* reuse.c: marks the places in job->cover.figure at which a stored picture fits a frame. */
SPRQI_PRIVATE void sprqi_sheet_find_stored(sprqi_cutting *job, int frame);

/* reuse.c: adds the hashes of a sprite's picture, under each flip, to a list. Returns false for
 * lack of memory. */
SPRQI_PRIVATE bool sprqi_sheet_remember(const sprqi_cutting *job, const uint8_t *pixels,
                                        sprqi_catalogue *hashes);

/* tiles.c: sets a piece's flips and its tile, counted from the first stored, and stores the tiles
 * if they are new. `pixels` are palette entries. */
SPRQI_PRIVATE sprq_status sprqi_sheet_place(sprqi_cutting *job, const uint8_t *pixels,
                                            sprq_piece *piece, sprq_error *error);
SPRQI_PRIVATE void sprqi_tile_store_clear(sprqi_tile_store *store);

/* loads.c: lists what a streamed frame loads, and numbers its pieces' tiles by where those land.
 * Says how many tiles of video memory that takes. */
SPRQI_PRIVATE sprq_status sprqi_sheet_list_loads(sprqi_cutting *job, sprq_piece *pieces, int count,
                                                 int *loaded, sprq_error *error);

/* loads.c: hands the sheet its tiles, after the last frame. */
SPRQI_PRIVATE void sprqi_sheet_take_tiles(sprqi_cutting *job);

SPRQI_INLINE uint8_t *sprqi_sheet_frame_row(const sprqi_cutting *job, int frame, int y) {
    const sprq_sheet_info *info = &job->sheet->info;
    return job->numbers + ((size_t)frame * info->frame_height + y) * info->frame_width;
}

SPRQI_INLINE size_t sprqi_sheet_tile_size(const sprqi_cutting *job) {
    return (size_t)sprq_tile_size(sprqi_systems[job->desc.system].sprites.tile_format);
}

SPRQI_INLINE bool sprqi_sheet_pivot_is_given(const sprq_sheet_desc *desc) {
    return desc->has_pivot || desc->pivot_x != 0 || desc->pivot_y != 0;
}

SPRQI_INLINE sprq_status sprqi_sheet_check_tiles(int tiles, sprq_error *error) {
    enum { MOST = SPRQI_SHEET_MAX_TILES };
    return tiles > MOST ? SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                                     "the sheet is past the limit of %d tiles", MOST)
                        : SPRQ_OK;
}

/* Whether the cut looks for places to reuse tiles. With one shape that is cheap, and the consoles
 * that have only one are those with few tiles. */
SPRQI_INLINE bool sprqi_sheet_seeks_reuse(const sprqi_cutting *job) {
    return job->cover.rules.shape_count == 1 && !job->desc.keep_duplicates && !job->desc.grid &&
           !job->desc.dplc;
}

#endif
