/** Loading a stage's pictures from files. */
#ifndef SPRQ_IO_STAGE_H
#define SPRQ_IO_STAGE_H

#include "sprq/stage.h"

SPRQ_BEGIN_DECLS

/** Adds a file's frames to a stage, in their own colours and with their named animations.
 *
 * It reads any file that sprq_flipbook_load does, such as an Aseprite file, a GIF or a PNG, and
 * adds it as sprq_stage_add_flipbook does. Only the pixels that the file makes transparent are
 * transparent.
 *
 * To cut a still picture into tiles, give a tile size in `sheet`. `sheet` may be NULL. Release
 * `loaded` with sprq_stage_loaded_free.
 */
SPRQ_API sprq_status sprq_stage_load(sprq_stage *stage, const char *path,
                                     const sprq_stage_sheet *sheet, sprq_stage_loaded *loaded,
                                     sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
