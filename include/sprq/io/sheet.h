/** Sprite sheets that have been cut, for other tools to read. */
#ifndef SPRQ_IO_SHEET_H
#define SPRQ_IO_SHEET_H

#include "sprq/sheet.h"

SPRQ_BEGIN_DECLS

/** Describes a sheet in JSON: what it uses of each budget, and every frame's sprites and loads. */
SPRQ_API sprq_status sprq_sheet_summarise(const sprq_sheet *sheet, sprq_blob *json,
                                          sprq_error *error);

SPRQ_END_DECLS

#endif
