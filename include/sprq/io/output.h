/** Writing converted data for a console's toolchain: as binary files, C or assembly.
 *
 * In source code a part's symbol is the prefix's file name, an underscore and the part's name.
 * ASCII that an identifier cannot hold becomes an underscore, and any other byte two hexadecimal
 * digits. Assembly comes with two headers of sizes and counts: PREFIX.inc for itself, and PREFIX.h
 * for C.
 *
 * A toolchain's format has its own names and types. Make the art or sheet for that sprq_toolchain.
 */
#ifndef SPRQ_IO_OUTPUT_H
#define SPRQ_IO_OUTPUT_H

#include "sprq/io/file.h"

SPRQ_BEGIN_DECLS

/** The form of the output. */
typedef enum sprq_output_format {
    SPRQ_OUTPUT_BIN,       /**< PREFIX.NAME for each part. */
    SPRQ_OUTPUT_C,         /**< PREFIX.c and PREFIX.h. */
    SPRQ_OUTPUT_RGBDS,     /**< PREFIX.asm. */
    SPRQ_OUTPUT_CA65,      /**< PREFIX.s. */
    SPRQ_OUTPUT_GAS,       /**< PREFIX.s, for GNU as on any processor. */
    SPRQ_OUTPUT_WLADX,     /**< PREFIX.asm, to be included after the memory map. */
    SPRQ_OUTPUT_M68K,      /**< PREFIX.asm, in the 68000's dc.b syntax, to be included. */
    SPRQ_OUTPUT_GBDK,      /**< PREFIX.c and PREFIX.h, in the form of png2asset's. */
    SPRQ_OUTPUT_SGDK,      /**< PREFIX.c and PREFIX.h, with the structures of rescomp. */
    SPRQ_OUTPUT_NESLIB,    /**< PREFIX.c, PREFIX.h and PREFIX.chr. */
    SPRQ_OUTPUT_TONC,      /**< PREFIX.c and PREFIX.h, in the form of grit's. */
    SPRQ_OUTPUT_PVSNESLIB, /**< The files of gfx4snes, and PREFIX.h. */
    SPRQ_OUTPUT_DEVKITSMS, /**< PREFIX.c and PREFIX.h, in the form of assets2banks's. */
    SPRQ_OUTPUT_FORMAT_COUNT
} sprq_output_format;

/** One array of the output. */
typedef struct sprq_output_part {
    const char *name; /**< Such as "tiles". */
    sprq_bytes content;
    int unit;          /**< 2 declares it as 16-bit words, which are in the console's byte order. */
    int columns, rows; /**< Unless they are 0, headers give them as NAME_width and NAME_height. */
} sprq_output_part;

/** A number that headers define. */
typedef struct sprq_output_constant {
    const char *name; /**< Made a symbol as a part's is. */
    int value;
} sprq_output_constant;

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
    const sprq_output_part *parts; /**< Further arrays, such as a collision map. */
    size_t part_count;
    const sprq_output_constant *constants; /**< Further numbers for the headers. */
    size_t constant_count;
    const char *compression;     /**< For tiles and maps: a name from sprq/lz.h, or NULL. */
    const char *map_compression; /**< Another name for the maps, or "none". */
    size_t bank; /**< For GBDK and devkitSMS: the ROM bank to put the data in, unless it is 0. */
    sprq_progress progress; /**< Hears of each part in turn while it is compressed. */
    void *user;
} sprq_output_desc;

/** Returns an output format's name, such as "ca65", or NULL if it is not one. */
SPRQ_API const char *sprq_output_format_name(sprq_output_format format);

/** Finds an output format by name, in any letter case. */
SPRQ_API sprq_status sprq_output_format_from_name(const char *name, sprq_output_format *format,
                                                  sprq_error *error);

/** Writes all the files, or on failure leaves every existing one as it was.
 *
 * It refuses to give two parts one file or symbol, to replace a file that was read, and to replace
 * a header beside assembly that it did not write. Binary parts get a hidden record if they are
 * compressed, or if older parts that they must not be mixed with are left. The prefix "-" sends
 * source code to standard output, without its headers.
 */
SPRQ_API sprq_status sprq_output_write(const sprq_output_desc *desc, const sprq_output_part *parts,
                                       size_t count, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
