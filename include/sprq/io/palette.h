/** Palette files.
 *
 * Colours are sprq_rgba entries, whose order and repeats are kept. No format records where one of
 * a console's palettes ends and the next begins.
 */
#ifndef SPRQ_IO_PALETTE_H
#define SPRQ_IO_PALETTE_H

#include "sprq/formats.h"
#include "sprq/image.h"

SPRQ_BEGIN_DECLS

/** The most colours in a file. */
#define SPRQ_PALETTE_MAX_COLOURS 4096

/** A kind of palette file. */
typedef enum sprq_palette_format {
    SPRQ_PALETTE_AUTO, /**< By a signature when reading, and else by the file name's ending. */
    SPRQ_PALETTE_GPL,  /**< GIMP, also with Aseprite's alpha. */
    SPRQ_PALETTE_JASC, /**< Paint Shop Pro. */
    SPRQ_PALETTE_ACT,  /**< Adobe: up to 256 colours. Its transparent index is ignored. */
    SPRQ_PALETTE_HEX,  /**< One rrggbb a line. */
    /** A PNG or, when reading, any picture. An indexed one gives its own palette, and any other is
     * read as swatches. */
    SPRQ_PALETTE_PNG,
    SPRQ_PALETTE_RIFF,     /**< Microsoft. */
    SPRQ_PALETTE_NATIVE,   /**< A console's palette memory. */
    SPRQ_PALETTE_SWATCHES, /**< A picture of equal squares in reading order, even if it is indexed.
                            */
    SPRQ_PALETTE_FORMAT_COUNT
} sprq_palette_format;

/** How a palette file is stored. */
typedef struct sprq_palette_desc {
    size_t struct_size;
    sprq_palette_format format;
    sprq_colour_format colour_format; /**< Of a native file. */
    sprq_bytes nes_master;            /**< As in sprq/colours.h. */
    int columns;                      /**< Squares in a row of a PNG, if that many fit. */
    bool has_colour_format;           /**< Says that SPRQ_COLOURS_BGR555, which is 0, is meant. */
    size_t end_padding;               /**< Unused. */
} sprq_palette_desc;

/** Reads a palette from a file's content. Errors in text give the line. */
SPRQ_API sprq_status sprq_palette_decode(const sprq_palette_desc *desc, sprq_bytes content,
                                         sprq_blob *colours SPRQ_HOLDS(sprq_rgba),
                                         sprq_error *error);

/** Reads a file as sprq_palette_decode does. If it has no signature, its ending gives the format.
 *
 * A name that ends in pal, .bin, .cram or .cgram means native, and then needs `colour_format`.
 */
SPRQ_API sprq_status sprq_palette_load(const char *path, const sprq_palette_desc *desc,
                                       sprq_blob *colours SPRQ_HOLDS(sprq_rgba), sprq_error *error)
    SPRQ_SLOW;

/** Makes the content of a palette file, whose format must be given. Only PNG keeps alpha. */
SPRQ_API sprq_status sprq_palette_encode(const sprq_palette_desc *desc,
                                         sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                         sprq_blob *content, sprq_error *error);

/** Encodes a palette as sprq_palette_encode does, and writes the file whole or not at all.
 *
 * The endings .gpl, .act, .hex and .png give the format. As .pal names several, it does not.
 */
SPRQ_API sprq_status sprq_palette_save(const char *path, const sprq_palette_desc *desc,
                                       sprq_bytes colours SPRQ_HOLDS(sprq_rgba), sprq_error *error)
    SPRQ_SLOW;

/** Returns a palette format's name, such as "jasc", or NULL if it is not one. */
SPRQ_API const char *sprq_palette_format_name(sprq_palette_format format);

/** Finds a palette format by name, in any letter case. */
SPRQ_API sprq_status sprq_palette_format_from_name(const char *name, sprq_palette_format *format,
                                                   sprq_error *error);

SPRQ_END_DECLS

#endif
