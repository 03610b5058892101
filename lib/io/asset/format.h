/* An output format, as a description for the writer to follow. */
#ifndef SPRQI_FORMAT_H
#define SPRQI_FORMAT_H

#include "sprq/io/output.h"
#include "sprq/toolchain.h"

/* Every text starts with this, which is also how the library knows its own files. */
#define SPRQI_NOTICE "Made by sprq. Changes will be lost when it next runs."

#define SPRQI_C_NOTICE "/* " SPRQI_NOTICE " */\n"
#define SPRQI_ASM_NOTICE "; " SPRQI_NOTICE "\n"

/* The patterns that most C has, for a sprqi_text_syntax. */
#define SPRQI_C_DATA                                                                               \
    .ending = ".c", .array_end = "};\n", .line_start = "    ", .hex = "0x", .line_end = ",\n"
#define SPRQI_C_DECLARATIONS                                                                       \
    .constant = "#define ${symbol} ${value}\n",                                                    \
    .array = "extern const ${type} ${symbol}[${value}];\n\n", .closing = "#endif\n"
#define SPRQI_C_GUARD "#ifndef ${stem}_included\n#define ${stem}_included\n\n"
#define SPRQI_C_TYPES {[1] = "unsigned char", [2] = "unsigned short", [4] = "unsigned int"}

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
    const char *file; /* the ending of its binary file, if that is not its name */
} sprqi_part;

/* The texts of a format. */
typedef enum sprqi_text { SPRQI_SOURCE, SPRQI_HEADER, SPRQI_INCLUDE, SPRQI_TEXT_COUNT } sprqi_text;

/* The patterns of one text, which may hold these placeholders:
 *   ${stem}, ${STEM}             the start of every symbol, and the same in capitals
 *   ${symbol}, ${type}, ${file}  an array's name, the type of its elements, and its binary file
 *   ${value}                     a constant's value, or an array's length */
typedef struct sprqi_text_syntax {
    const char *ending; /* NULL if the format has no such text */
    const char *opening, *constant, *array, *array_end, *closing;
    const char *line_start, *hex, *line_end; /* for the text that holds the data */
    bool is_side_file; /* users may not expect it, so it never replaces a file of theirs */
} sprqi_text_syntax;

/* How a format treats the parts of one role. Fields left out keep what the part has. */
typedef struct sprqi_role_rule {
    const char *name;
    int unit;
    const char *definition, *declaration; /* in place of the texts' patterns for an array */
    void (*write)(sprqi_writer *writer, sprqi_part part); /* in place of sprqi_write_array */
} sprqi_role_rule;

typedef struct sprqi_format {
    sprqi_text_syntax texts[SPRQI_TEXT_COUNT];
    const char *types[5]; /* by unit */
    bool binary;          /* each array is a file */
    bool typed;           /* the data is written in units and not in bytes, as C needs */
    bool splits;          /* an array larger than a bank is written in pieces */

    sprq_toolchain toolchain;
    sprqi_role_rule roles[SPRQI_ROLE_COUNT];
    void (*begin)(sprqi_writer *writer); /* in place of sprqi_write_counts */
    bool plays_animations;               /* its structures hold them, so they need no tables */
    bool camel_case;
    const char *size_name;   /* in place of "size" */
    size_t padding;          /* arrays are a multiple of this many bytes */
    const char *bank_pragma; /* a pattern that puts a source file in the bank ${value} */
    bool spills; /* data goes on in the next bank, and each array has a constant for its own */
} sprqi_format;

const sprqi_format *sprqi_format_get(sprq_output_format format);

#endif
