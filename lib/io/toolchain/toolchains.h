/* The formats of the toolchains, and what several of them share. */
#ifndef SPRQI_TOOLCHAIN_FORMATS_H
#define SPRQI_TOOLCHAIN_FORMATS_H

#include "io/asset/writer.h"

extern const sprqi_format sprqi_gbdk_format, sprqi_sgdk_format, sprqi_neslib_format,
    sprqi_tonc_format, sprqi_pvsneslib_format, sprqi_devkitsms_format;

/* Declares a constant object in the header, and starts its definition up to the opening brace.
 * `length` is that of an array, or 0. */
sprqi_symbol sprqi_write_definition(sprqi_writer *writer, const char *type, const char *owner,
                                    const char *name, size_t length);

/* Writes all `count` palettes of the console, with the part's own in their places. */
void sprqi_write_every_palette(sprqi_writer *writer, sprqi_part part, int count, uint8_t fill);

/* A table of frames, each a list of sprites with a terminator. */
typedef struct sprqi_metasprite_syntax {
    const char *type, *terminator;
    size_t item_size; /* in bytes; no terminator is larger */
    bool relative;    /* each offset counts from the sprite before */
    bool y_first;     /* the first offset cannot be -128, which ends a frame */
    bool from_corner; /* offsets are words, from the top left corner of the frame */
    uint32_t most_sprites;
    const char *ending; /* of a file of its own, which the user includes once; or NULL */
    /* The piece's offsets are settled, and its tile counts as the sheet's do. */
    void (*put_item)(sprqi_writer *writer, sprqi_builder *text, sprq_piece piece);
} sprqi_metasprite_syntax;

void sprqi_write_metasprites(sprqi_writer *writer, const sprqi_metasprite_syntax *syntax);

/* The byte that names a piece's tile on an 8-bit console. */
int sprqi_tile_byte(const sprqi_writer *writer, sprq_piece piece);

/* The parts of SGDK's format that have files of their own. */
void sprqi_sgdk_write_map_definition(sprqi_writer *writer, const sprqi_part *map);
void sprqi_sgdk_write_sprite(sprqi_writer *writer, sprqi_part frames);

/* SGDK's number for the compression of a role. */
int sprqi_sgdk_compression(sprqi_writer *writer, sprqi_role role);

/* Numbers items from 0 in the order of their first coming, and appends each new one to `kept`. */
typedef struct sprqi_numbering {
    json_t *numbers;
    sprqi_builder kept;
    size_t count;
} sprqi_numbering;

size_t sprqi_number_item(sprqi_writer *writer, sprqi_numbering *numbering, sprq_bytes item);
void sprqi_numbering_release(sprqi_numbering *numbering);

#endif
