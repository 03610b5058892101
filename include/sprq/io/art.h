/** Converted art as files.
 *
 * The parts are named "tiles", "pal", "map", "attr" and "meta", so that as binary files they are
 * PREFIX.tiles and so on. With several pictures, each map and its attributes are also named for the
 * picture's file, as in PREFIX.title.map. Binary files of a picture with transparent pixels come
 * with a note, PREFIX.clear, so that they are drawn back as such; the CGB's palettes need none.
 */
#ifndef SPRQ_IO_ART_H
#define SPRQ_IO_ART_H

#include "sprq/convert.h"
#include "sprq/io/output.h"

SPRQ_BEGIN_DECLS

/** Writes the parts that the art has, as sprq_output_write does. */
SPRQ_API sprq_status sprq_art_save(const sprq_art *art, const sprq_output_desc *output,
                                   sprq_error *error) SPRQ_SLOW;

/** Describes the art in JSON: what it uses of each budget, and the size of each part. */
SPRQ_API sprq_status sprq_art_summarise(const sprq_art *art, sprq_blob *json SPRQ_HOLDS(char),
                                        sprq_error *error);

/** Reads binary parts and draws them as sprq_revert does, `width` tiles wide.
 *
 * `picture` picks one of several by the name in its files, or is NULL. `clear_zero` draws entry 0
 * as transparent even without a PREFIX.clear. Their record, if it is there, says which files are
 * current, and gives the tile base and compression unless you do. The names of compressions are as
 * in sprq_output_desc.
 */
SPRQ_API sprq_status sprq_revert_files(const char *prefix, const sprq_convert_desc *desc,
                                       const char *picture SPRQ_OPTIONAL, int width,
                                       bool clear_zero SPRQ_OPTIONAL,
                                       const char *compression SPRQ_OPTIONAL,
                                       const char *map_compression SPRQ_OPTIONAL, sprq_image *image,
                                       sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
