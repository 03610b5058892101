/* The operands of convert, which are pictures or Tiled levels, and the options that choose what to
 * take from them. */
#ifndef SPRQ_LEVEL_OPTIONS_H
#define SPRQ_LEVEL_OPTIONS_H

#include "base/memory.h"
#include "commands/picture_options.h"
#include "sprq/io/level.h"

#define LEVEL_OPTIONS                                                                              \
    PICTURE_OPTIONS,                                                                               \
        CLI_OPTION("priority-layer", "NAME",                                                       \
                   "also draw this Tiled layer, with priority; may be repeated"),                  \
        CLI_OPTION(                                                                                \
            "plane", "NAME",                                                                       \
            "make a map of the layers given after this, or of the layer NAME; may be repeated"),   \
        CLI_OPTION("collision", "LAYER",                                                           \
                   "make a collision map from this layer, which is then not drawn by default"),    \
        CLI_OPTION("collision-property", "NAME",                                                   \
                   "write this property of each tile as the collision map"),                       \
        CLI_OPTION("collision-bits", "8|16",                                                       \
                   "the size of a cell of the collision map; 8 by default"),                       \
        CLI_OPTION("objects", "LAYER", "write this layer's objects as a table; may be repeated"),  \
        CLI_OPTION("object-fields", "LIST",                                                        \
                   "the table's columns; class,x,y,width,height by default"),                      \
        CLI_OPTION("object-classes", "LIST", "number the objects' classes from 1 in this order")

typedef struct level_operands {
    sprq_picture *pictures;
    size_t picture_count;
    /* What the operands were read into, and their parts and constants in one list each. */
    sprq_image *images;
    sprq_tiled_level *levels;
    size_t operand_count;
    sprqi_builder parts, constants;
} level_operands;

/* Reads every operand, and gives `output` their tables. Free them even after a failure. */
sprq_status level_operands_read(const cli_call *call, const sprq_convert_desc *form,
                                level_operands *operands, sprq_output_desc *output,
                                sprq_error *error);
void level_operands_free(level_operands *operands);

#endif
