/* Collecting transfers, and adding them to a folder without touching what is there. */
#ifndef SPRQI_DUMP_H
#define SPRQI_DUMP_H

#include "io/mod/folder.h"
#include "sprq/mod_tiles.h"

/* All zeros is an empty dump. */
typedef struct sprqi_dump {
    json_t *seen; /* the identities of this run */
    sprq_tile_transfer *waiting;
    size_t count, capacity;
} sprqi_dump;

/* A sprq_tile_observer for a sprqi_dump. Without memory, a transfer waits until it next comes. */
void sprqi_dump_observe(const sprq_tile_transfer *transfer, void *context);

/* Writes the waiting transfers that the manifest lacks. After a failure they still wait. */
sprq_status sprqi_dump_write(sprqi_dump *dump, sprqi_folder *folder, sprq_error *error);

void sprqi_dump_free(sprqi_dump *dump);

#endif
