/* An Aseprite file, as its chunks describe it. Pixels stay packed in the file until drawn. */
#ifndef SPRQI_PICTURE_ASEPRITE_H
#define SPRQI_PICTURE_ASEPRITE_H

#include "io/picture/readers.h"

#define BAD_ASEPRITE(error, ...)                                                                   \
    SPRQI_FAIL(error, SPRQ_ERROR_DATA, "bad Aseprite file: " __VA_ARGS__)

/* Reads little-endian fields. Past the end it gives zeros, so a run of fields needs one check. */
typedef struct ase_cursor {
    const uint8_t *at, *end;
    bool overran;
} ase_cursor;

SPRQI_INLINE ase_cursor ase_take(ase_cursor *cursor, size_t size) {
    cursor->overran |= size > (size_t)(cursor->end - cursor->at);
    const uint8_t *start = cursor->at;
    cursor->at = cursor->overran ? cursor->end : start + size;
    return (ase_cursor){.at = start, .end = cursor->at, .overran = cursor->overran};
}

SPRQI_INLINE uint8_t ase_byte(ase_cursor *cursor) {
    ase_cursor field = ase_take(cursor, 1);
    return field.overran ? 0 : *field.at;
}

SPRQI_INLINE uint16_t ase_word(ase_cursor *cursor) {
    ase_cursor field = ase_take(cursor, 2);
    return field.overran ? 0 : sprqi_load_le16(field.at);
}

SPRQI_INLINE uint32_t ase_dword(ase_cursor *cursor) {
    ase_cursor field = ase_take(cursor, 4);
    return field.overran ? 0 : sprqi_load_le32(field.at);
}

/* A copy for sprqi_free, or NULL if there is no memory. */
char *sprqi_aseprite_take_string(ase_cursor *cursor);

enum {
    ASE_OLD_PALETTE = 0x0004,
    ASE_6_BIT_PALETTE = 0x0011,
    ASE_LAYER = 0x2004,
    ASE_CEL = 0x2005,
    ASE_TAGS = 0x2018,
    ASE_PALETTE = 0x2019,
    ASE_SLICE = 0x2022,
    ASE_TILESET = 0x2023
};

typedef struct ase_chunk {
    int type, frame;
    ase_cursor data;
} ase_chunk;

typedef enum ase_blend {
    ASE_NORMAL,
    ASE_MULTIPLY,
    ASE_SCREEN,
    ASE_OVERLAY,
    ASE_DARKEN,
    ASE_LIGHTEN,
    ASE_DODGE,
    ASE_BURN,
    ASE_HARD_LIGHT,
    ASE_SOFT_LIGHT,
    ASE_DIFFERENCE,
    ASE_EXCLUSION,
    ASE_HUE,
    ASE_SATURATION,
    ASE_COLOUR,
    ASE_LUMINOSITY,
    ASE_ADDITION,
    ASE_SUBTRACT,
    ASE_DIVIDE,
    ASE_BLEND_COUNT
} ase_blend;

typedef struct ase_layer {
    char *name;
    int parent, level;
    int end; /* the layer after its last member */
    bool is_visible, is_background, is_reference, is_group;
    bool is_shown; /* in this reading */
    ase_blend blend;
    int opacity;
    uint32_t tileset;
} ase_layer;

typedef enum ase_cel_type { ASE_RAW, ASE_LINKED, ASE_PACKED, ASE_TILEMAP } ase_cel_type;

/* What linked cels share. A tilemap's size counts tiles. */
typedef struct ase_content {
    ase_cel_type type;
    int width, height;
    uint32_t number_mask, flip_x_mask, flip_y_mask, flip_d_mask;
    ase_cursor data;
} ase_content;

typedef struct ase_cel {
    int frame, layer;
    int x, y, z, opacity;
    int linked_frame;
    ase_content content;
} ase_cel;

typedef struct ase_tileset {
    uint32_t id, tile_count;
    int tile_width, tile_height;
    bool is_external, has_empty_zero;
    ase_cursor data;
    uint8_t *pixels; /* once a layer needs them */
} ase_tileset;

#define ASE_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

typedef struct ase_sprite {
    sprqi_picture_job *job;
    int width, height, frame_count;
    int pixel_size; /* 1 is an index, 2 a grey and its alpha, and 4 RGBA */
    int transparent_index;
    bool has_layer_opacity, composes_groups;
    ASE_LIST(ase_layer) layers;
    ASE_LIST(ase_cel) cels; /* by frame, then by layer */
    ASE_LIST(ase_tileset) tilesets;
    ASE_LIST(ase_chunk) palettes, notes; /* the notes are tags and slices */
} ase_sprite;

/* aseprite.c: both give NULL if there is none. */
const ase_cel *sprqi_aseprite_find_cel(const ase_sprite *sprite, int frame, int layer);
ase_tileset *sprqi_aseprite_find_tileset(const ase_sprite *sprite, const ase_layer *layer);

/* aseprite_notes.c: gives the flipbook its pivots and animations. */
sprq_status sprqi_aseprite_read_notes(const ase_sprite *sprite);

typedef struct ase_palette {
    sprq_rgba colours[256];
    int count;
} ase_palette;

/* aseprite_notes.c: changes a palette as a chunk says. */
sprq_status sprqi_aseprite_change_palette(const ase_chunk *chunk, ase_palette *palette,
                                          sprq_error *error);

/* aseprite_draw.c: makes the flipbook's image. */
sprq_status sprqi_aseprite_draw(const ase_sprite *sprite);

/* aseprite_blend.c: in any mode but Hue and Saturation, with Aseprite's own rounding. */
void sprqi_aseprite_blend(sprq_rgba *back, const sprq_rgba *front, int count, ase_blend blend,
                          int opacity);

/* The product of two fractions of 255. */
SPRQI_INLINE int ase_multiply(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

#endif
