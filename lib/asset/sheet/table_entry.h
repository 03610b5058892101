/* How a table of frames stores a sprite: the parts of its entry that hold more than a position. */
#ifndef SPRQI_SHEET_TABLE_ENTRY_H
#define SPRQI_SHEET_TABLE_ENTRY_H

#include "sprite/sat_layouts.h"

/* The bits of an entry that the table keeps. It stores each unit that has any. */
SPRQI_INLINE sprqi_sat_entry sprqi_table_entry_mask(const sprqi_sat_layout *layout) {
    const sprqi_sat_field fields[] = {layout->tile,   layout->bank,   layout->palette,
                                      layout->flip_x, layout->flip_y, layout->width,
                                      layout->height};
    sprqi_sat_entry mask = {{0, 0, 0, 0, 0}};
    for (size_t i = 0; i < SPRQI_COUNT(fields); i++)
        sprqi_sat_put(&mask, fields[i], -1);
    return mask;
}

SPRQI_INLINE int sprqi_table_unit_size(const sprqi_sat_layout *layout) {
    return layout->storage == SPRQI_SAT_LE_LONG ? 4 : layout->storage >= SPRQI_SAT_BE_WORDS ? 2 : 1;
}

SPRQI_INLINE bool sprqi_table_is_big_endian(const sprqi_sat_layout *layout) {
    return layout->storage == SPRQI_SAT_BE_WORDS;
}

#endif
