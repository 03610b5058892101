/* An output format, as a description for the writer to follow. */
#ifndef SPRQI_FORMAT_H
#define SPRQI_FORMAT_H

#include "sprq/io/output.h"

/* Every text starts with this, which is also how the library knows its own files. */
#define SPRQI_NOTICE "Made by sprq. Changes will be lost when it next runs."

typedef struct sprqi_writer sprqi_writer;

/* What a part is to a toolchain. */
typedef enum sprqi_role {
    SPRQI_ROLE_OTHER,
    SPRQI_ROLE_TILES,
    SPRQI_ROLE_PALETTES,
    SPRQI_ROLE_MAP,
    SPRQI_ROLE_ATTRIBUTES,
    SPRQI_ROLE_METATILES,
    SPRQI_ROLE_FRAMES,
    SPRQI_ROLE_COUNT
} sprqi_role;

typedef struct sprqi_part {
    sprqi_role role;
    const char *owner; /* the name of one of several pictures, or NULL */
    const char *name;  /* dots join its words */
    sprq_bytes content;
    int unit; /* the bytes in an element; 0 means 1 */
    int columns, rows;
    int picture;
} sprqi_part;

/* The texts of a format. */
typedef enum sprqi_text { SPRQI_SOURCE, SPRQI_HEADER, SPRQI_INCLUDE, SPRQI_TEXT_COUNT } sprqi_text;

/* The patterns of one text. In them ${stem} starts every symbol and ${STEM} is that in capitals;
 * ${symbol}, ${type} and ${file} are an array's; and ${value} is a constant or an array's length.
 */
typedef struct sprqi_text_syntax {
    const char *ending; /* NULL if the format has no such text */
    const char *opening, *constant, *array, *array_end, *closing;
    const char *line_start, *hex, *line_end; /* for the text that holds the data */
    bool unasked; /* users may not expect it, so it replaces no file of theirs */
} sprqi_text_syntax;

typedef struct sprqi_format {
    const char *name;
    sprqi_text_syntax texts[SPRQI_TEXT_COUNT];
    const char *types[5]; /* by unit */
    bool binary;          /* each array is a file */
    bool typed;           /* the data is written in units and not in bytes, as C needs */
    bool splits;          /* an array larger than a bank is written in pieces */
} sprqi_format;

extern const sprqi_format sprqi_formats[SPRQ_OUTPUT_FORMAT_COUNT];

#endif
