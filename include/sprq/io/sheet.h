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

/** Describes a sheet in JSON: what it uses of each budget, and every frame and animation. */
SPRQ_API sprq_status sprq_sheet_summarise(const sprq_sheet *sheet, sprq_blob *json SPRQ_HOLDS(char),
                                          sprq_error *error);

SPRQ_END_DECLS

#endif
