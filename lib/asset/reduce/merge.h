/* Making fewer tiles serve a picture's cells, with the least squared error that can be found. */
#ifndef SPRQI_REDUCE_MERGE_H
#define SPRQI_REDUCE_MERGE_H

#include "asset/reduce/merge_job.h"

/* Changes the cells' pixels until `most_tiles` can show them all. Each cell keeps its palette. */
SPRQI_PRIVATE sprq_status sprqi_merge_tiles(const sprqi_merge_job *job, sprq_error *error);

#endif
