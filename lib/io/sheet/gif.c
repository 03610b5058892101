/* A sheet's animations as a GIF. */
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "sprq/io/sheet.h"

#include <gif_lib.h>
#include <string.h>

/* Browsers play a delay of under two hundredths as ten. */
enum { USUAL_DURATION = 100, LEAST_DELAY = 2 };

typedef struct gif_job {
    sprq_sheet_info info;
    sprq_image frames;
    sprqi_builder steps; /* of sprq_animation_step */
    bool loops;
    sprqi_builder file;
} gif_job;

static sprq_status list_steps(const sprq_sheet *sheet, const char *name, gif_job *job,
                              sprq_error *error) {
    job->loops = true;
    for (int i = 0; i < job->info.animations && !(name && job->steps.size > 0); i++) {
        sprq_animation animation;
        SPRQI_TRY(sprq_sheet_get_animation(sheet, i, &animation, error));
        if (name && strcmp(name, animation.name) != 0)
            continue;
        sprqi_builder_append(&job->steps, animation.steps,
                             animation.step_count * sizeof *animation.steps);
        job->loops = animation.loops || !name;
    }
    for (int frame = 0; !name && job->info.animations == 0 && frame < job->info.frames; frame++)
        sprqi_builder_append(&job->steps,
                             &(sprq_animation_step){.frame = frame, .duration = USUAL_DURATION},
                             sizeof(sprq_animation_step));
    if (job->steps.failed)
        return SPRQI_NO_MEMORY(error);
    if (job->steps.size == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the sheet has no animation called \"%s\"",
                          name);
    size_t count = job->steps.size / sizeof(sprq_animation_step);
    if (count > SPRQ_IMAGE_MAX_PIXELS / ((size_t)job->info.frame_width * job->info.frame_height))
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu steps are past the limit of %d pixels",
                          count, SPRQ_IMAGE_MAX_PIXELS);
    return SPRQ_OK;
}

static int append_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    sprqi_builder *file = gif->UserData;
    sprqi_builder_append(file, bytes, (size_t)size);
    return file->failed ? 0 : size;
}

static bool put_header(GifFileType *gif, const gif_job *job) {
    const sprq_rgba *palette = job->frames.palette.data;
    int count = (int)(job->frames.palette.size / sizeof *palette), bits = GifBitSize(count);
    GifColorType colours[256] = {0};
    for (int i = 0; i < count; i++)
        colours[i] =
            (GifColorType){.Red = palette[i].r, .Green = palette[i].g, .Blue = palette[i].b};
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colours};
    EGifSetGifVersion(gif, true);
    if (!EGifPutScreenDesc(gif, job->info.frame_width, job->info.frame_height, 8, 0, &map))
        return false;
    /* Netscape's extension with a count of 0 makes the animation repeat for ever. */
    return !job->loops || (EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
                           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
                           EGifPutExtensionBlock(gif, 3, "\1\0\0") && EGifPutExtensionTrailer(gif));
}

static bool put_step(GifFileType *gif, const gif_job *job, sprq_animation_step step) {
    int width = job->info.frame_width, height = job->info.frame_height;
    int delay = step.duration / 10 + (step.duration % 10 >= 5);
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_BACKGROUND,
                                    .DelayTime =
                                        SPRQI_MIN(SPRQI_MAX(delay, LEAST_DELAY), UINT16_MAX),
                                    .TransparentColor = 0};
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    bool written = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, size, extension) &&
                   EGifPutImageDesc(gif, 0, 0, width, height, false, NULL);
    for (int y = 0; written && y < height; y++)
        written = EGifPutLine(gif,
                              sprqi_pixel_at(&job->frames, step.frame % job->info.columns * width,
                                             step.frame / job->info.columns * height + y),
                              width);
    return written;
}

/* In memory, giflib can fail only for lack of it. */
static sprq_status encode(gif_job *job, sprq_blob *file, sprq_error *error) {
    const sprq_animation_step *steps = (const sprq_animation_step *)job->steps.data;
    GifFileType *gif = EGifOpen(&job->file, append_bytes, NULL);
    bool written = gif && put_header(gif, job);
    for (size_t i = 0; written && i < job->steps.size / sizeof *steps; i++)
        written = put_step(gif, job, steps[i]);
    job->file.failed |= !EGifCloseFile(gif, NULL) || !written;
    return sprqi_builder_finish(&job->file, file, error);
}

sprq_status sprq_sheet_to_gif(const sprq_sheet *sheet, const char *animation, sprq_blob *file,
                              sprq_error *error) {
    SPRQI_REQUIRE(file, error);
    *file = (sprq_blob){0};
    gif_job job = {0};
    SPRQI_TRY(sprq_sheet_get_info(sheet, &job.info, error));
    sprq_status status = list_steps(sheet, animation, &job, error);
    if (status == SPRQ_OK)
        status = sprq_sheet_to_image(sheet, &job.frames, error);
    if (status == SPRQ_OK)
        status = encode(&job, file, error);
    sprq_image_free(&job.frames);
    sprqi_free(job.steps.data);
    return status;
}
