/** Writing converted art to files, and drawing those files back.
 *
 * The parts are named "tiles", "pal", "map", "attr" and "meta", so their binary files are
 * PREFIX.tiles and so on. With several pictures, each map and its attributes also carry the name of
 * the picture's file, as in PREFIX.title.map.
 *
 * If a picture has transparent pixels, a small file called PREFIX.clear is written beside the
 * binary files, so that those pixels are drawn back as transparent. The CGB needs no such file,
 * because its palettes record this.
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

/** Reads binary parts and draws them as sprq_revert does, as a picture `width` tiles wide.
 *
 * If the files hold several pictures, `picture` chooses one by the name in its files; otherwise it
 * is NULL. `clear_zero` draws entry 0 as transparent even without a PREFIX.clear. The compressions
 * are named as in sprq_output_desc.
 *
 * If the parts have a hidden record (see sprq_output_write), it says which files are current. It
 * also supplies the tile base and the compression, unless you give them.
 */
SPRQ_API sprq_status sprq_revert_files(const char *prefix, const sprq_convert_desc *desc,
                                       const char *picture SPRQ_OPTIONAL, int width,
                                       bool clear_zero SPRQ_OPTIONAL,
                                       const char *compression SPRQ_OPTIONAL,
                                       const char *map_compression SPRQ_OPTIONAL, sprq_image *image,
                                       sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
