/** Sprite sheets that have been cut, as files. */
#ifndef SPRQ_IO_SHEET_H
#define SPRQ_IO_SHEET_H

#include "sprq/io/output.h"
#include "sprq/sheet.h"

SPRQ_BEGIN_DECLS

/** Writes the parts "tiles", "pal" and "frames", as sprq_output_write does.
 *
 * `mappings` is NULL, or names a format, such as "s2", in which to write Sonic mappings as the part
 * "map", in place of "frames". A streamed sheet also has the part "loads", or if `dplc` names a
 * format of Sonic's DPLCs, the part "dplc".
 */
SPRQ_API sprq_status sprq_sheet_save(const sprq_sheet *sheet, const sprq_output_desc *output,
                                     const char *mappings SPRQ_OPTIONAL,
                                     const char *dplc SPRQ_OPTIONAL, sprq_error *error) SPRQ_SLOW;

/** Reads the binary parts that sprq_sheet_save wrote, as sprq_sheet_read does. They must not be
 * Sonic's mappings or DPLCs. `compression` is that of tiles with no record of it. */
SPRQ_API sprq_status sprq_sheet_read_files(const char *prefix, const sprq_sheet_desc *desc,
                                           int columns SPRQ_OPTIONAL,
                                           const char *compression SPRQ_OPTIONAL,
                                           sprq_sheet **sheet, sprq_error *error) SPRQ_SLOW;

/** Draws an animation from the stored bytes, as the content of a GIF file.
 *
 * If `animation` is NULL it plays each in turn, or if there are none, each frame for 100 ms.
 */
SPRQ_API sprq_status sprq_sheet_to_gif(const sprq_sheet *sheet, const char *animation SPRQ_OPTIONAL,
                                       sprq_blob *file, sprq_error *error) SPRQ_SLOW;

/** Describes a sheet in JSON: what it uses of each budget, and every frame and animation. */
SPRQ_API sprq_status sprq_sheet_summarise(const sprq_sheet *sheet, sprq_blob *json SPRQ_HOLDS(char),
                                          sprq_error *error);

SPRQ_END_DECLS

#endif
