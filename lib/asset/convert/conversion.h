/* A conversion in progress, and its stages in the order that they run.
 *
 * An area is the part of a picture that has one palette: a cell, or 2x2 cells on the NES. A pattern
 * is an area's content as a colour number for each pixel, cell after cell. Only the scan reads
 * every pixel; the other stages work on the different patterns, which are usually few. */
#ifndef SPRQI_CONVERSION_H
#define SPRQI_CONVERSION_H

#include "asset/catalogue.h"
#include "asset/colour_set.h"
#include "asset/convert/art.h"
#include "asset/pixel_codes.h"
#include "base/progress.h"

enum { SPRQI_NO_PATTERN = -1, SPRQI_NO_COLOUR = -1 };

typedef struct sprqi_input {
    const char *name;
    sprq_image image, priority; /* cropped */
    sprq_image original;        /* the image, before its colours were reduced */
    int columns, rows;          /* of cells */
    int area_columns, area_rows;
    int32_t *patterns; /* of each area; SPRQI_NO_PATTERN if the scan found a fault */
    bool *faulty;      /* likewise */
} sprqi_input;

typedef struct sprqi_colour {
    uint16_t code;
    sprq_rgba seen; /* the first pixel that had it */
} sprqi_colour;

typedef struct sprqi_art_palette {
    sprqi_cset holds;
    uint8_t entry_of[SPRQI_CSET_COLOURS];
} sprqi_art_palette;

typedef struct sprqi_conversion {
    sprqi_form form;
    sprq_art *art;
    sprqi_progress *progress;
    sprqi_input *inputs;
    int input_count, area_cells;
    sprq_image reduced;
    sprq_bytes given_palette; /* the fixed one, or that of the indices to keep */

    sprqi_catalogue patterns;
    sprqi_colour colours[SPRQI_CSET_COLOURS]; /* by number, from light to dark */
    int colour_count;                         /* the numbers of blank and omitted pixels follow */
    int omitted; /* the colour number that fills an omitted cell, or SPRQI_NO_COLOUR */
    bool has_transparency;
    bool keeps_clear_zero; /* with kept indices, some pixel is transparent */
    sprqi_cset *sets;      /* of each pattern, without blank pixels */

    sprqi_art_palette *palettes;
    int palette_count;
    int first_entry;           /* the lowest that a colour other than the backdrop may have */
    int backdrop;              /* its colour number, or SPRQI_NO_COLOUR */
    uint8_t *pattern_palettes; /* the one that each pattern uses */
    sprq_rgba *entries; /* of every palette, in the picture's own colours; alpha 0 if it has none */

    /* If tiles were merged: the pixels of each different cell, and for each cell of each pattern
     * the number of those, or -1 if it is as it was. */
    uint8_t *merged_pixels;
    int32_t *merged_cells;
    sprqi_catalogue units; /* the tileset, as a palette entry for each pixel of each cell */

    size_t faulty_areas;
    const sprqi_input *first_faulty_input;
    int first_faulty_area;
} sprqi_conversion;

SPRQI_INLINE sprq_status sprqi_convert_allocate_palettes(sprqi_conversion *job, int count,
                                                         sprq_error *error) {
    job->palette_count = count;
    job->palettes = SPRQI_NEW(sprqi_art_palette, count);
    return job->palettes ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

SPRQI_INLINE void sprqi_art_palette_put(sprqi_art_palette *palette, int colour, int entry) {
    sprqi_cset_add(&palette->holds, colour);
    palette->entry_of[colour] = (uint8_t)entry;
}

SPRQI_INLINE int sprqi_steps_to_cover(int size, int step) {
    return (size + step - 1) / step;
}

/* Finds the pattern that a cell of a picture is in, and its place there. Returns its area. */
SPRQI_INLINE int sprqi_convert_locate_cell(const sprqi_conversion *job, const sprqi_input *input,
                                           int column, int row, int *pattern, int *cell) {
    int paired = job->form.area_columns - 1; /* a shift and a mask: areas are 1x1 or 2x2 */
    int area = (row >> paired) * input->area_columns + (column >> paired);
    *pattern = input->patterns[area];
    *cell = (row & paired) * 2 + (column & paired);
    return area;
}

/* The size of the pictures one below another, each grown to whole steps. */
SPRQI_INLINE void sprqi_convert_stack_size(const sprqi_conversion *job, int step_x, int step_y,
                                           int *width, int *height) {
    *width = *height = 0;
    for (int i = 0; i < job->input_count; i++) {
        const sprq_image *image = &job->inputs[i].image;
        *width = SPRQI_MAX(*width, sprqi_steps_to_cover(image->width, step_x) * step_x);
        *height += sprqi_steps_to_cover(image->height, step_y) * step_y;
    }
}

/* fewer_colours.c: replaces the inputs' images with ones that fit. */
SPRQI_PRIVATE sprq_status sprqi_convert_reduce(sprqi_conversion *job, sprq_error *error);

/* scan.c: finds the patterns and the colours. */
SPRQI_PRIVATE sprq_status sprqi_convert_scan(sprqi_conversion *job, sprq_error *error);

/* sets.c: numbers the colours from light to dark, and finds each pattern's set of them. */
SPRQI_PRIVATE sprq_status sprqi_convert_collect_sets(sprqi_conversion *job, sprq_error *error);

/* palettes.c: makes palettes so that one holds each set. */
SPRQI_PRIVATE sprq_status sprqi_convert_make_palettes(sprqi_conversion *job, sprq_error *error);

/* given_palettes.c: does so for palettes.c, from fixed palettes or kept indices. */
SPRQI_PRIVATE sprq_status sprqi_convert_take_palettes(sprqi_conversion *job, sprq_error *error);

/* matching.c: picks each pattern's palette and orders the entries, to make tiles equal. */
SPRQI_PRIVATE sprq_status sprqi_convert_match(sprqi_conversion *job, sprq_error *error);

/* entries.c: stores the palettes. */
SPRQI_PRIVATE sprq_status sprqi_convert_store_palettes(sprqi_conversion *job, sprq_error *error);

/* fewer_tiles.c: if the tiles are too many, changes cells until they share few enough. */
SPRQI_PRIVATE sprq_status sprqi_convert_merge_tiles(sprqi_conversion *job, sprq_error *error);

/* placing.c: gives every cell its tile, and stores the maps and the tiles. */
SPRQI_PRIVATE sprq_status sprqi_convert_place(sprqi_conversion *job, sprq_error *error);

/* fewer_tiles.c: says in the art's info how much reducing has changed. */
SPRQI_PRIVATE void sprqi_convert_measure_change(const sprqi_conversion *job);

/* bitmap.c: lays out the tiles, one for each cell, as the rows of bitmaps. */
SPRQI_PRIVATE sprq_status sprqi_convert_tiles_to_bitmaps(sprqi_conversion *job, sprq_error *error);

/* bitmap.c: stores bitmaps of colours, which need none of the stages above. */
SPRQI_PRIVATE sprq_status sprqi_convert_colour_bitmaps(sprqi_conversion *job, sprq_error *error);

/* entries.c: moves the Game Boy's colours to the entries that suit the usual BGP, if it can. */
SPRQI_PRIVATE void sprqi_convert_order_by_shade(sprqi_conversion *job);

#endif
