/** Writing cut sprite sheets to files, and reading them back. */
#ifndef SPRQ_IO_SHEET_H
#define SPRQ_IO_SHEET_H

#include "sprq/io/output.h"
#include "sprq/sheet.h"

SPRQ_BEGIN_DECLS

/** Writes the parts "tiles", "pal" and "frames", as sprq_output_write does.
 *
 * If `mappings` names a format of Sonic mappings, such as "s2", the part "map" is written in that
 * format instead of "frames". A streamed sheet also has the part "loads". If `dplc` names a format
 * of Sonic DPLCs, the part "dplc" is written instead of that. `mappings` and `dplc` may be NULL.
 */
SPRQ_API sprq_status sprq_sheet_save(const sprq_sheet *sheet, const sprq_output_desc *output,
                                     const char *mappings SPRQ_OPTIONAL,
                                     const char *dplc SPRQ_OPTIONAL, sprq_error *error) SPRQ_SLOW;

/** Reads the binary parts that sprq_sheet_save wrote, and rebuilds the sheet as sprq_sheet_read
 * does. It cannot read Sonic mappings or DPLCs. `compression` names the compression of the tiles,
 * in case the files have no record of it. */
SPRQ_API sprq_status sprq_sheet_read_files(const char *prefix, const sprq_sheet_desc *desc,
                                           int columns SPRQ_OPTIONAL,
                                           const char *compression SPRQ_OPTIONAL,
                                           sprq_sheet **sheet, sprq_error *error) SPRQ_SLOW;

/** Draws the named animation from the stored bytes, and gives the content of a GIF file.
 *
 * If `animation` is NULL, the GIF plays each animation in turn. If the sheet has none, it shows
 * each frame for 100 ms.
 */
SPRQ_API sprq_status sprq_sheet_to_gif(const sprq_sheet *sheet, const char *animation SPRQ_OPTIONAL,
                                       sprq_blob *file, sprq_error *error) SPRQ_SLOW;

/** Describes a sheet in JSON: what it uses of each budget, and every frame and animation. */
SPRQ_API sprq_status sprq_sheet_summarise(const sprq_sheet *sheet, sprq_blob *json SPRQ_HOLDS(char),
                                          sprq_error *error);

SPRQ_END_DECLS

#endif
