/* Art and sheets as bytes and back, so that Python can hand them to another process. A snapshot is
 * the structs as they lie, so it suits only this version of the library, and must be trusted. */
#ifndef SPRQI_SNAPSHOT_H
#define SPRQI_SNAPSHOT_H

#include "base/memory.h"
#include "sprq/convert.h"
#include "sprq/sheet.h"

/* To write, start from zeros and take the result from `bytes`. To read, set `unread`. */
typedef struct sprqi_snapshot {
    sprqi_builder bytes;
    sprq_bytes unread;
    bool failed;
} sprqi_snapshot;

/* These write an object and return it, or else read one and return that. If the snapshot has then
 * failed, what was read is fit only to be destroyed. */
SPRQI_PRIVATE sprq_art *sprqi_snapshot_art(sprqi_snapshot *snapshot, sprq_art *art);
SPRQI_PRIVATE sprq_sheet *sprqi_snapshot_sheet(sprqi_snapshot *snapshot, sprq_sheet *sheet);

#endif
