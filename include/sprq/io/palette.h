/** Reading and writing palette files.
 *
 * A palette is an array of sprq_rgba. The order of its colours, and any repeats, are kept. No
 * format records where one of a console's palettes ends and the next begins.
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
    /** Chosen by the file's signature when reading, and otherwise by the ending of its name. */
    SPRQ_PALETTE_AUTO,
    SPRQ_PALETTE_GPL,  /**< GIMP, also with Aseprite's alpha. */
    SPRQ_PALETTE_JASC, /**< Paint Shop Pro. */
    SPRQ_PALETTE_ACT,  /**< Adobe: up to 256 colours. Its transparent index is ignored. */
    SPRQ_PALETTE_HEX,  /**< Text with one rrggbb on each line. */
    /** A PNG or, when reading, any picture. An indexed one gives its own palette, and any other is
     * read as swatches. */
    SPRQ_PALETTE_PNG,
    SPRQ_PALETTE_RIFF,   /**< Microsoft. */
    SPRQ_PALETTE_NATIVE, /**< A console's palette memory. */
    /** A picture of equal squares of colour, in reading order. Its own palette is not the result,
     * even if it is indexed. */
    SPRQ_PALETTE_SWATCHES,
    SPRQ_PALETTE_FORMAT_COUNT
} sprq_palette_format;

/** How a palette file is stored. */
typedef struct sprq_palette_desc {
    size_t struct_size;
    sprq_palette_format format;
    sprq_colour_format colour_format; /**< The console's colour format, for a native file. */
    sprq_bytes nes_master;            /**< The NES's master palette, as in sprq/colours.h. */
    int columns;                      /**< Squares in a row of a PNG, if that many fit. */
    bool has_colour_format; /**< Makes SPRQ_COLOURS_BGR555, whose value is 0, count as given. */
    size_t end_padding;     /**< Unused. */
} sprq_palette_desc;

/** Reads a palette from a file's content. An error in a text format gives the line number. Release
 * the colours with sprq_blob_free. */
SPRQ_API sprq_status sprq_palette_decode(const sprq_palette_desc *desc, sprq_bytes content,
                                         sprq_blob *colours SPRQ_HOLDS(sprq_rgba),
                                         sprq_error *error);

/** Reads a palette file as sprq_palette_decode does.
 *
 * If the file has no signature, the ending of its name gives the format. A name that ends in pal,
 * .bin, .cram or .cgram means a native file, for which `colour_format` must be given.
 */
SPRQ_API sprq_status sprq_palette_load(const char *path, const sprq_palette_desc *desc,
                                       sprq_blob *colours SPRQ_HOLDS(sprq_rgba), sprq_error *error)
    SPRQ_SLOW;

/** Encodes a palette as the content of a file. `desc` must give the format. Only PNG keeps
 * alpha. */
SPRQ_API sprq_status sprq_palette_encode(const sprq_palette_desc *desc,
                                         sprq_bytes colours SPRQ_HOLDS(sprq_rgba),
                                         sprq_blob *content, sprq_error *error);

/** Encodes a palette as sprq_palette_encode does, and writes the file completely or not at all.
 *
 * If `desc` gives no format, the endings .gpl, .act, .hex and .png choose one. The ending .pal does
 * not, because several formats use it.
 */
SPRQ_API sprq_status sprq_palette_save(const char *path, const sprq_palette_desc *desc,
                                       sprq_bytes colours SPRQ_HOLDS(sprq_rgba), sprq_error *error)
    SPRQ_SLOW;

/** Returns a palette format's name, such as "jasc", or NULL for an unknown value. */
SPRQ_API const char *sprq_palette_format_name(sprq_palette_format format);

/** Finds a palette format by name, in any letter case. */
SPRQ_API sprq_status sprq_palette_format_from_name(const char *name, sprq_palette_format *format,
                                                   sprq_error *error);

SPRQ_END_DECLS

#endif
