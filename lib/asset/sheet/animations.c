/* The animations of a sheet: its source's, or runs of its frames. */
#include "asset/sheet/cutting.h"

#include <stdio.h>

enum { ANIMATIONS_USUAL_DURATION = 100 };

static sprq_status animations_add_run(const sprqi_cutting *job, const char *name, int first,
                                      int count, sprq_error *error) {
    sprq_animation_step *steps = SPRQI_NEW(sprq_animation_step, count);
    if (!steps)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < count; i++) {
        steps[i].frame = first + i;
        steps[i].duration = ANIMATIONS_USUAL_DURATION;
    }
    sprq_animation run = {.name = name, .steps = steps, .step_count = (size_t)count, .loops = true};
    sprq_status status = sprqi_sheet_add_animation(job->sheet, &run, job->desc.duration, error);
    sprqi_free(steps);
    return status;
}

/* A row ends with its last frame that shows anything. */
static sprq_status animations_add_rows(const sprqi_cutting *job, sprq_error *error) {
    int columns = job->sheet->info.columns, frames = job->sheet->info.frames;
    for (int first = 0; first < frames; first += columns) {
        char name[16];
        int count = SPRQI_MIN(columns, frames - first);
        while (count > 1 && job->frames[first + count - 1].box.right == 0)
            count--;
        snprintf(name, sizeof name, "row%d", first / columns);
        SPRQI_TRY(animations_add_run(job, name, first, count, error));
    }
    return SPRQ_OK;
}

sprq_status sprqi_sheet_animate(const sprqi_cutting *job, sprq_error *error) {
    const sprq_flipbook *source = &job->source;
    for (size_t i = 0; i < source->animation_count; i++)
        SPRQI_TRY(sprqi_sheet_add_animation(job->sheet, &source->animations[i], job->desc.duration,
                                            error));
    if (source->animation_count > 0)
        return SPRQ_OK;
    if (job->desc.row_animations)
        return animations_add_rows(job, error);
    return job->desc.duration ? animations_add_run(job, "all", 0, job->sheet->info.frames, error)
                              : SPRQ_OK;
}
