/** Writing converted data for a console's toolchain: as binary files, C or assembly.
 *
 * Every format holds the same bytes. In source code a part's symbol is the prefix's file name, an
 * underscore and the part's name, with anything that an identifier cannot hold made an underscore.
 */
#ifndef SPRQ_IO_OUTPUT_H
#define SPRQ_IO_OUTPUT_H

#include "sprq/io/file.h"

SPRQ_BEGIN_DECLS

/** The form of the output. */
typedef enum sprq_output_format {
    SPRQ_OUTPUT_BIN,   /**< PREFIX.NAME for each part. */
    SPRQ_OUTPUT_C,     /**< PREFIX.c and PREFIX.h. */
    SPRQ_OUTPUT_RGBDS, /**< PREFIX.asm. */
    SPRQ_OUTPUT_CA65,  /**< PREFIX.s. */
    SPRQ_OUTPUT_GAS,   /**< PREFIX.s, for GNU as on any processor. */
    SPRQ_OUTPUT_FORMAT_COUNT
} sprq_output_format;

/** One array of the output. */
typedef struct sprq_output_part {
    const char *name; /**< Such as "tiles". */
    sprq_bytes content;
} sprq_output_part;

/** Where and how to write. */
typedef struct sprq_output_desc {
    size_t struct_size;
    const char *prefix; /**< The path of the files, with or without a source file's ending. */
    sprq_output_format format;
    const char *symbol;        /**< Starts each symbol, instead of the prefix's file name. */
    const char *dependencies;  /**< A file for a make rule that lists every file read so far. */
    const char *const *inputs; /**< Files that were read by other means; see sprq_file_protect. */
    size_t input_count;
    const sprq_file *extras; /**< Further files, to be written in the same step. */
    size_t extra_count;
} sprq_output_desc;

/** Returns an output format's name, such as "ca65", or NULL if it is not one. */
SPRQ_API const char *sprq_output_format_name(sprq_output_format format);

/** Finds an output format by name, in any letter case. */
SPRQ_API sprq_status sprq_output_format_from_name(const char *name, sprq_output_format *format,
                                                  sprq_error *error);

/** Writes all the files, or on failure leaves every existing one as it was.
 *
 * It refuses to give two parts one file or symbol, and to replace a file that was read. The
 * prefix "-" means standard output, for a format that is one file.
 */
SPRQ_API sprq_status sprq_output_write(const sprq_output_desc *desc, const sprq_output_part *parts,
                                       size_t count, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
