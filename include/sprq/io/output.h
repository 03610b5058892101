/** Writing converted data for a console's toolchain, as binary files, C or assembly.
 *
 * The data consists of named arrays, called parts, and the files are named from a path called the
 * prefix. In source code, a part's symbol is the prefix's file name, an underscore and the part's
 * name. An ASCII character that an identifier cannot hold becomes an underscore, and a byte that is
 * not ASCII becomes two hexadecimal digits. Assembly comes with two headers of sizes and counts:
 * PREFIX.inc for the assembler, and PREFIX.h for C.
 *
 * The format of a toolchain uses that toolchain's own names and types. It needs art or a sheet that
 * was made for the same sprq_toolchain.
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
    /** The bytes in an element. 2 declares the part as 16-bit words, which `content` holds in the
     * console's byte order. */
    int unit;
    int columns, rows; /**< Unless they are 0, headers give them as NAME_width and NAME_height. */
} sprq_output_part;

/** A number that headers define. */
typedef struct sprq_output_constant {
    const char *name; /**< It becomes a symbol in the same way as a part's name. */
    int value;
} sprq_output_constant;

/** Where and how to write. */
typedef struct sprq_output_desc {
    size_t struct_size;
    const char *prefix; /**< The path of the files, with or without a source file's ending. */
    sprq_output_format format;
    const char *symbol; /**< Starts each symbol, instead of the prefix's file name. */
    /** The path at which to write a make rule that lists every file read so far. */
    const char *dependencies;
    const char *const *inputs; /**< Files that were read by other means; see sprq_file_protect. */
    size_t input_count;
    const sprq_file *extras; /**< Further files, to be written in the same step. */
    size_t extra_count;
    const sprq_output_part *parts; /**< Further arrays, such as a collision map. */
    size_t part_count;
    const sprq_output_constant *constants; /**< Further numbers for the headers. */
    size_t constant_count;
    /** The compression for tiles and maps: a format's name from sprq/lz.h, or NULL for none. */
    const char *compression;
    const char *map_compression; /**< A different compression for the maps, or "none". */
    size_t bank; /**< For GBDK and devkitSMS: the ROM bank to put the data in, unless it is 0. */
    sprq_progress progress; /**< Receives the progress of compressing each part in turn. */
    void *user;
} sprq_output_desc;

/** Returns an output format's name, such as "ca65", or NULL for an unknown value. */
SPRQ_API const char *sprq_output_format_name(sprq_output_format format);

/** Finds an output format by name, in any letter case. */
SPRQ_API sprq_status sprq_output_format_from_name(const char *name, sprq_output_format *format,
                                                  sprq_error *error);

/** Writes all the files. A failure leaves every existing file as it was.
 *
 * The call fails if two parts would get the same file or symbol, or if it would replace a file that
 * was read. For assembly, it also fails rather than replace a header that the library did not
 * write. The prefix "-" sends source code to standard output, without its headers.
 *
 * Binary parts may come with a hidden file, called the record, that lists the current parts and how
 * they are stored. It is written if the parts are compressed, if they are PC Engine art whose tile
 * base is not 0, or if the folder still has older parts that must not be mixed with them.
 */
SPRQ_API sprq_status sprq_output_write(const sprq_output_desc *desc, const sprq_output_part *parts,
                                       size_t count, sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
