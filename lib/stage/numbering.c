/* The numbers of pictures: finding free ones, and checking those that callers give. */
#include "stage/stage.h"

sprq_status sprqi_stage_reserve_pictures(sprq_stage *stage, size_t count, uint32_t *first,
                                         sprq_error *error) {
    if (stage->next_picture) {
        *first = stage->next_picture;
        return SPRQ_OK;
    }
    for (size_t i = 1, run = 0; stage->removed_pictures >= count && i < stage->pictures.count;
         i++) {
        run = stage->pictures.items[i].kind == SPRQI_REMOVED ? run + 1 : 0;
        if (run > 0 && run == count) {
            *first = (uint32_t)(i + 1 - run);
            return SPRQ_OK;
        }
    }
    if (count > SPRQ_STAGE_MAX_PICTURES + 1 - stage->pictures.count)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu more pictures would pass the limit of %d",
                          count, SPRQ_STAGE_MAX_PICTURES);
    if (!SPRQI_LIST_RESERVE(stage->pictures, stage->pictures.count + count))
        return SPRQI_NO_MEMORY(error);
    *first = (uint32_t)stage->pictures.count;
    return SPRQ_OK;
}

void sprqi_stage_put_picture(sprq_stage *stage, uint32_t number,
                             const sprqi_stage_picture *picture) {
    for (; stage->pictures.count <= number; stage->pictures.count++, stage->removed_pictures++) {
        memset(&stage->pictures.items[stage->pictures.count], 0, sizeof *picture);
        stage->pictures.items[stage->pictures.count].kind = SPRQI_REMOVED;
    }
    stage->removed_pictures--;
    stage->next_picture += stage->next_picture != 0;
    stage->pictures.items[number] = *picture;
}

sprq_status sprqi_stage_check_picture(const sprq_stage *stage, uint32_t picture,
                                      sprq_error *error) {
    if (picture < stage->pictures.count && stage->pictures.items[picture].kind != SPRQI_REMOVED)
        return SPRQ_OK;
    if (picture < stage->pictures.count)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu was removed",
                          (unsigned long)picture);
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "there is no picture %lu; the stage has %zu",
                      (unsigned long)picture, stage->pictures.count - 1);
}

sprq_status sprqi_stage_check_still(const sprq_stage *stage, uint32_t picture, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_picture(stage, picture, error));
    if (picture == 0 || stage->pictures.items[picture].kind != SPRQI_STILL)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu is not a still picture",
                          (unsigned long)picture);
    return SPRQ_OK;
}
