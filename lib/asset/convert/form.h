/* The form of a console's data under a descriptor: what converting and reverting both follow. */
#ifndef SPRQI_FORM_H
#define SPRQI_FORM_H

#include "codec/layouts.h"
#include "codec/systems.h"
#include "sprq/convert.h"

enum {
    SPRQI_TILE_PIXELS = 64,
    SPRQI_MAX_CELL_PIXELS = 64 * 64,
    SPRQI_CGB_TRANSPARENT = 0x80 /* in the second byte of a palette; rgbgfx marks it so too */
};

typedef struct sprqi_form {
    sprq_convert_desc desc;
    sprqi_background target;            /* at the descriptor's depth */
    const sprqi_map_layout *map_layout; /* for the flips and priority that the console's map has */
    const char *name;                   /* of the system */
    int palette_size;
    size_t tile_size;
    int cell_width, cell_height, cell_pixels;
    int area_columns, area_rows;   /* the cells that share one palette */
    int block_columns, block_rows; /* the cells in a metatile or a screen; 1 if there is neither */
    bool has_metatiles, has_screens;
    int first_bank_tiles; /* further tiles are numbered from second_bank_start */
    int second_bank_start;
    int tile_room, palette_room;
} sprqi_form;

SPRQI_PRIVATE sprq_status sprqi_form_read(const sprq_convert_desc *desc, sprqi_form *form,
                                          sprq_error *error);

/* The place in the tile data of the tile at (x, y), in tiles, within the cell stored `unit`th. */
SPRQI_PRIVATE int sprqi_form_tile_place(const sprqi_form *form, int unit, int x, int y);

/* How many tiles of data the first `units` cells span. */
SPRQI_PRIVATE int sprqi_form_tile_count(const sprqi_form *form, int units);

/* Between a place in the tile data and a map's tile number. No place gives a negative result. */
SPRQI_PRIVATE int sprqi_form_tile_number(const sprqi_form *form, int place);
SPRQI_PRIVATE int sprqi_form_place_of_number(const sprqi_form *form, int number);

/* Whether the first tile's number is left to a console on which it is not 0. */
SPRQI_INLINE bool sprqi_form_base_is_default(const sprq_convert_desc *desc) {
    return desc->system == SPRQ_SYSTEM_PCE && desc->tile_base == 0 && !desc->has_tile_base;
}

/* Whether the backdrop is these palettes' to set. */
SPRQI_INLINE bool sprqi_form_has_backdrop(const sprqi_form *form) {
    return form->target.zero != SPRQ_ZERO_OWN &&
           (form->desc.palette_base == 0 || form->desc.system == SPRQ_SYSTEM_NES);
}

/* The column and row of the `step`th of a grid's items, in the descriptor's order. */
SPRQI_INLINE void sprqi_form_locate(const sprqi_form *form, int step, int columns, int rows,
                                    int *column, int *row) {
    *column = form->desc.column_order ? step / rows : step % columns;
    *row = form->desc.column_order ? step % rows : step / columns;
}

#endif
