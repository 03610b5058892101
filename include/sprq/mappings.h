/** Reading and writing the Sonic games' mappings and dynamic pattern load cues (DPLCs).
 *
 * Mappings list the sprite pieces of each frame, and DPLCs list the tiles that each frame loads. A
 * set of either starts with a table that has a signed word for each frame: the offset of the
 * frame's body from the start of the table. The number of frames is not stored, so the table is
 * taken to end where the first body begins.
 *
 * A file holds either those bytes or assembly for them, as in the disassemblies. Assembly may use
 * labels, dc.b, dc.w, even, EQU and the macros of MapMacros.asm. Anything else is an error that
 * gives its line number.
 */
#ifndef SPRQ_MAPPINGS_H
#define SPRQ_MAPPINGS_H

#include "sprq/metasprite.h"

SPRQ_BEGIN_DECLS

/** The most pieces or tile runs that are read from one set. */
#define SPRQ_MAPPINGS_MAX_ITEMS (1 << 20)

/** The most bytes in a file of assembly, and the most tables in it. */
#define SPRQ_MAPPINGS_MAX_TEXT (1 << 24)
#define SPRQ_MAPPINGS_MAX_TABLES 1024

/** How mappings are stored. */
typedef enum sprq_mappings_format {
    SPRQ_MAPPINGS_S1,  /**< 5 bytes a piece. */
    SPRQ_MAPPINGS_S2,  /**< 8 bytes a piece; also S1Fixed. */
    SPRQ_MAPPINGS_S3K, /**< 6 bytes a piece. */
    SPRQ_MAPPINGS_FORMAT_COUNT
} sprq_mappings_format;

/** How DPLCs are stored. */
typedef enum sprq_dplc_format {
    SPRQ_DPLC_S1,
    SPRQ_DPLC_S2,         /**< Also S1Fixed, and the players of Sonic 3 & Knuckles. */
    SPRQ_DPLC_S3K_OBJECT, /**< An empty frame is written as one that loads tile 0. */
    SPRQ_DPLC_FORMAT_COUNT
} sprq_dplc_format;

/** Whether a file of mappings or DPLCs is written as bytes or as assembly, and in which style. */
typedef enum sprq_dialect {
    SPRQ_DIALECT_BYTES,
    SPRQ_DIALECT_MACROS, /**< Assembly in the macros of s1disasm and s2disasm. */
    SPRQ_DIALECT_PLAIN   /**< Assembly in dc.b and dc.w lines, as in skdisasm. */
} sprq_dialect;

/** What to take from a file of mappings or DPLCs, and how to write it. */
typedef struct sprq_frames_desc {
    size_t struct_size;
    sprq_dialect dialect;
    const char *table;     /**< In assembly, takes only the table that has this label. */
    const char *label;     /**< Names the first table written, as in sprq_mappings_write_asm. */
    size_t offset, frames; /**< As in sprq_mappings_read. */
} sprq_frames_desc;

/** A run of tiles to copy from an object's art. A frame's runs are placed one after another in
 * video memory. */
typedef struct sprq_tile_run {
    uint16_t first, count;
} sprq_tile_run;

/** The tiles that each frame loads. The arrays may be the caller's own. */
typedef struct sprq_dplc {
    const sprq_frame *frames;
    size_t frame_count;
    const sprq_tile_run *runs;
    size_t run_count;
} sprq_dplc;

/** One copy from art to video memory, in bytes. */
typedef struct sprq_tile_copy {
    uint32_t source, destination, size;
} sprq_tile_copy;

/** Reads the set of mappings that starts at `offset`. Release it with sprq_mappings_free.
 *
 * `frames` is the number of frames, or 0 to work it out. In that case a file is refused if its size
 * exactly fits another format but not this one. In a larger file, such as a ROM, bodies may also
 * lie before the table. Errors give the offset of the fault.
 *
 * From assembly, the first table is read, unless `offset` is where another table starts in the
 * assembled bytes.
 */
SPRQ_API sprq_status sprq_mappings_read(sprq_mappings_format format, sprq_bytes data,
                                        size_t offset SPRQ_OPTIONAL, size_t frames SPRQ_OPTIONAL,
                                        sprq_mappings *mappings, sprq_error *error);

/** Releases mappings that the library allocated, and empties them. */
SPRQ_API void sprq_mappings_free(sprq_mappings *mappings);

/** Writes mappings as bytes. Release them with sprq_blob_free.
 *
 * Frames with the same `first` and `count` share a body. A value that the format cannot hold is an
 * error that names the frame, the piece and the field.
 */
SPRQ_API sprq_status sprq_mappings_write(sprq_mappings_format format, const sprq_mappings *mappings,
                                         sprq_blob *data, sprq_error *error);

/** Writes mappings in the disassemblies' macros, which assemble to what sprq_mappings_write gives.
 *
 * `label` names the table. It must be up to 64 letters, digits and underscores, and must not start
 * with a digit.
 */
SPRQ_API sprq_status sprq_mappings_write_asm(sprq_mappings_format format,
                                             const sprq_mappings *mappings, const char *label,
                                             sprq_blob *text SPRQ_HOLDS(char), sprq_error *error);

/** Converts a file of mappings to another format or dialect. `desc` may be NULL.
 *
 * From assembly, all the tables are kept, and so are the labels of the tables and frames. If the
 * format stays the same and no single table is chosen, converting assembly to bytes gives exactly
 * what an assembler gives.
 */
SPRQ_API sprq_status sprq_mappings_convert(sprq_mappings_format format, sprq_bytes data,
                                           sprq_mappings_format new_format,
                                           const sprq_frames_desc *desc, sprq_blob *converted,
                                           sprq_error *error);

/** Reads DPLCs as sprq_mappings_read reads mappings. Release them with sprq_dplc_free. */
SPRQ_API sprq_status sprq_dplc_read(sprq_dplc_format format, sprq_bytes data,
                                    size_t offset SPRQ_OPTIONAL, size_t frames SPRQ_OPTIONAL,
                                    sprq_dplc *dplc, sprq_error *error);

/** Releases DPLCs that the library allocated, and empties them. */
SPRQ_API void sprq_dplc_free(sprq_dplc *dplc);

/** Writes DPLCs as sprq_mappings_write writes mappings. Runs of over 16 tiles are split. */
SPRQ_API sprq_status sprq_dplc_write(sprq_dplc_format format, const sprq_dplc *dplc,
                                     sprq_blob *data, sprq_error *error);

/** Writes DPLCs in the disassemblies' macros, as sprq_mappings_write_asm writes mappings. */
SPRQ_API sprq_status sprq_dplc_write_asm(sprq_dplc_format format, const sprq_dplc *dplc,
                                         const char *label, sprq_blob *text SPRQ_HOLDS(char),
                                         sprq_error *error);

/** Converts a file of DPLCs as sprq_mappings_convert converts mappings. */
SPRQ_API sprq_status sprq_dplc_convert(sprq_dplc_format format, sprq_bytes data,
                                       sprq_dplc_format new_format, const sprq_frames_desc *desc,
                                       sprq_blob *converted, sprq_error *error);

/** Lists the copies that load a frame's tiles into video memory at the address `destination`.
 *
 * Runs that follow each other in the art are joined into one copy. The call fails if there are more
 * copies than `capacity`. The frame's number of runs is always enough capacity.
 */
SPRQ_API sprq_status sprq_dplc_copies(const sprq_dplc *dplc, size_t frame, uint32_t destination,
                                      sprq_tile_copy *copies, size_t capacity, size_t *count,
                                      sprq_error *error);

/** Returns a mappings format's name, such as "s3k", or NULL for an unknown value. */
SPRQ_API const char *sprq_mappings_format_name(sprq_mappings_format format);

/** Finds a mappings format by name, in any letter case. */
SPRQ_API sprq_status sprq_mappings_format_from_name(const char *name, sprq_mappings_format *format,
                                                    sprq_error *error);

/** Returns a DPLC format's name, such as "s3k_object", or NULL for an unknown value. */
SPRQ_API const char *sprq_dplc_format_name(sprq_dplc_format format);

/** Finds a DPLC format by name, in any letter case. */
SPRQ_API sprq_status sprq_dplc_format_from_name(const char *name, sprq_dplc_format *format,
                                                sprq_error *error);

SPRQ_END_DECLS

#endif
