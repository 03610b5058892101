/* Telling a long call's sprq_progress how far it is. */
#ifndef SPRQI_PROGRESS_H
#define SPRQI_PROGRESS_H

#include "base/error.h"

/* One for a whole call, shared by its stages. */
typedef struct sprqi_progress {
    sprq_progress report;
    void *user;
    double from, to; /* the part of the call that this stage is; both 0 for all of it */
    double done;
    bool cancelled;
} sprqi_progress;

SPRQI_INLINE sprqi_progress sprqi_progress_begin(sprq_progress report, void *user) {
    sprqi_progress progress = {.report = report, .user = user};
    return progress;
}

/* Begins a stage that ends when `to` of the whole call is done. */
SPRQI_INLINE void sprqi_progress_stage(sprqi_progress *progress, double to) {
    progress->from = progress->to;
    progress->to = to;
}

/* Reports that `done` of the stage's `total` steps are done, and says whether to go on. Call it
 * after every 0.1 to 20 ms of work. Once it has said no it always does, so a deep search may just
 * give up, and leave the status to sprqi_progress_status. */
SPRQI_INLINE bool sprqi_progress_step(sprqi_progress *progress, size_t done, size_t total) {
    if (!progress->report || progress->cancelled)
        return !progress->cancelled;
    double part = done < total ? (double)done / (double)total : 1;
    double span = progress->to > 0 ? progress->to - progress->from : 1;
    if (progress->from + part * span > progress->done)
        progress->done = progress->from + part * span;
    progress->cancelled = !progress->report(progress->done, progress->user);
    return !progress->cancelled;
}

SPRQI_INLINE sprq_status sprqi_progress_status(const sprqi_progress *progress, sprq_error *error) {
    return progress->cancelled ? SPRQI_FAIL(error, SPRQ_ERROR_CANCELLED, "cancelled") : SPRQ_OK;
}

#endif
