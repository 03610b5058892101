/* Building a flipbook. */
#include "io/picture/readers.h"
#include "io/png/decoded.h"

#include <inttypes.h>

sprq_status sprqi_flipbook_plan(sprqi_picture_job *job, int64_t width, int64_t height, int frames) {
    sprq_error *error = job->error;
    if (width < 1 || height < 1 || frames < 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has no %s", frames < 1 ? "frames" : "pixels");
    if (job->desc.frame >= frames)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has no frame %d: it has %d, counted from 0",
                          job->desc.frame, frames);
    if (frames > 1 && job->wants_still && !job->desc.has_frame)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it has %d frames, where one picture is needed; choose one with --frame",
                          frames);
    int count = job->desc.has_frame ? 1 : frames;
    if (SPRQI_MAX(width, height) > SPRQ_IMAGE_MAX_SIDE ||
        (uint64_t)(width * height * count) > job->desc.max_pixels)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "%s%" PRId64 "x%" PRId64
                          " would pass the limit of %d pixels a side and %zu in all",
                          count == 1 ? "" : "its frames of ", width, height, SPRQ_IMAGE_MAX_SIDE,
                          job->desc.max_pixels);
    *job->flipbook = (sprq_flipbook){.frame_width = (int)width,
                                     .frame_height = (int)height,
                                     .frames = SPRQI_NEW(sprq_flipbook_frame, count),
                                     .frame_count = (size_t)count};
    return job->flipbook->frames ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

sprq_status sprqi_picture_check_work(const sprqi_picture_job *job, uint64_t pixels) {
    uint64_t most = 8 * (uint64_t)job->desc.max_pixels;
    if (pixels > most)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_LIMIT,
                          "its frames and layers have more than %" PRIu64 " pixels to draw", most);
    return SPRQ_OK;
}

sprq_status sprqi_flipbook_make_image(sprqi_picture_job *job, const sprq_rgba *palette,
                                      size_t colour_count) {
    sprq_flipbook *flipbook = job->flipbook;
    int count = (int)flipbook->frame_count, widest = SPRQ_IMAGE_MAX_SIDE / flipbook->frame_width;
    int rows = (count + widest - 1) / widest, columns = (count + rows - 1) / rows;
    sprq_image_free(&flipbook->image);
    SPRQI_TRY(sprq_image_create(columns * flipbook->frame_width, rows * flipbook->frame_height,
                                colour_count ? SPRQ_PIXEL_INDEX8 : SPRQ_PIXEL_RGBA32,
                                sprqi_bytes(palette, colour_count * sizeof *palette),
                                &flipbook->image, job->error));
    sprqi_prefer_large_pages(flipbook->image.pixels);
    return SPRQ_OK;
}

sprq_image sprqi_flipbook_view(const sprq_flipbook *flipbook, int frame) {
    int width = flipbook->frame_width, height = flipbook->frame_height;
    int columns = flipbook->image.width / width;
    return sprqi_image_view(&flipbook->image, frame % columns * width, frame / columns * height,
                            width, height);
}

/* A ping-pong does not repeat the frame that it turns on. */
static size_t tag_step_count(const sprqi_tag *tag) {
    size_t length = (size_t)(tag->last - tag->first) + 1;
    if (!tag->is_ping_pong || length == 1)
        return length * (size_t)SPRQI_MAX(tag->passes, 1);
    return tag->passes == 0 ? 2 * (length - 1) : (size_t)tag->passes * (length - 1) + 1;
}

static int tag_frame_at(const sprqi_tag *tag, int step) {
    int span = tag->last - tag->first;
    int place = step % (tag->is_ping_pong && span > 0 ? 2 * span : span + 1);
    if (place > span)
        place = 2 * span - place;
    return tag->is_reversed ? tag->last - place : tag->first + place;
}

sprq_status sprqi_flipbook_add_tag(sprqi_picture_job *job, const sprqi_tag *tag) {
    sprq_flipbook *flipbook = job->flipbook;
    if (job->desc.has_frame || job->wants_still)
        return SPRQ_OK;
    size_t count = tag_step_count(tag);
    if (count > SPRQ_FLIPBOOK_MAX_STEPS - job->step_count)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_LIMIT, "its animations have more than %d steps",
                          SPRQ_FLIPBOOK_MAX_STEPS);
    job->step_count += count;
    if (!sprqi_reserve((void *)&flipbook->animations, &job->animation_capacity,
                       flipbook->animation_count + 1, sizeof(sprq_animation)))
        return SPRQI_NO_MEMORY(job->error);
    sprq_animation_step *steps = SPRQI_NEW(sprq_animation_step, count);
    char *name = sprqi_copy_string(tag->name);
    ((sprq_animation *)flipbook->animations)[flipbook->animation_count++] = (sprq_animation){
        .name = name, .steps = steps, .step_count = count, .loops = tag->passes == 0};
    if (!steps || !name)
        return SPRQI_NO_MEMORY(job->error);
    for (size_t i = 0; i < count; i++) {
        int frame = tag_frame_at(tag, (int)i);
        steps[i] =
            (sprq_animation_step){.frame = frame, .duration = flipbook->frames[frame].duration};
    }
    return SPRQ_OK;
}

sprq_status sprqi_flipbook_play_all(sprqi_picture_job *job, bool loops) {
    sprqi_tag all = {.name = "all", .last = (int)job->flipbook->frame_count - 1, .passes = !loops};
    return all.last > 0 ? sprqi_flipbook_add_tag(job, &all) : SPRQ_OK;
}
