/* The pieces of the Sonic games' mappings, as stored. */
#ifndef SPRQI_PIECES_H
#define SPRQI_PIECES_H

#include "sprite/frames.h"

/* A piece is y, size and attribute, then what there is room for: a byte of x, a word of x, or the
 * two-player attribute and a word of x. */
static const sprqi_frames_layout sprqi_mappings_layouts[SPRQ_MAPPINGS_FORMAT_COUNT] = {
    {.name = "s1", .count_size = 1, .item_size = 5},
    {.name = "s2", .count_size = 2, .item_size = 8},
    {.name = "s3k", .count_size = 2, .item_size = 6},
};

typedef struct sprqi_stored_piece {
    int x, y;
    int size; /* cells across - 1 << 2 | cells down - 1 */
    int attribute;
} sprqi_stored_piece;

SPRQI_INLINE sprqi_stored_piece sprqi_piece_load(const sprqi_frames_layout *layout,
                                                 const uint8_t *stored) {
    int x = layout->item_size == 5 ? (int8_t)stored[4]
                                   : (int16_t)sprqi_load_be16(stored + layout->item_size - 2);
    sprqi_stored_piece piece = {.x = x,
                                .y = (int8_t)stored[0],
                                .size = stored[1],
                                .attribute = sprqi_load_be16(stored + 2)};
    return piece;
}

SPRQI_INLINE int sprqi_piece_width(sprqi_stored_piece piece) {
    return (piece.size >> 2 & 3) * 8 + 8;
}

SPRQI_INLINE int sprqi_piece_height(sprqi_stored_piece piece) {
    return (piece.size & 3) * 8 + 8;
}

#endif
