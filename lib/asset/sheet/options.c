/* What a cut is asked for: its options, its grid of frames and their pivots. */
#include "asset/reduce/options.h"
#include "asset/pack/packer.h"
#include "asset/sheet/cutting.h"
#include "asset/toolchains.h"

/* A source of several frames has its own grid. One of a single frame is a sheet to divide. */
static sprq_status options_read_grid(sprqi_cutting *job, sprq_error *error) {
    sprq_sheet_desc *desc = &job->desc;
    const sprq_flipbook *source = &job->source;
    int width = source->image.width, height = source->image.height;
    if (source->frame_count > 1) {
        if ((desc->frame_width && desc->frame_width != source->frame_width) ||
            (desc->frame_height && desc->frame_height != source->frame_height))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "it has %zu frames of %dx%d, so no other size can be given",
                              source->frame_count, source->frame_width, source->frame_height);
        desc->frame_width = source->frame_width;
        desc->frame_height = source->frame_height;
    }
    SPRQI_TRY(sprqi_check_range("frame_width", desc->frame_width, 0, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("frame_height", desc->frame_height, 0, SPRQ_IMAGE_MAX_SIDE, error));
    desc->frame_width = desc->frame_width ? desc->frame_width : width;
    desc->frame_height = desc->frame_height ? desc->frame_height : height;
    if (width % desc->frame_width != 0 || height % desc->frame_height != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a sheet of %dx%d pixels is not whole frames of %dx%d", width, height,
                          desc->frame_width, desc->frame_height);
    job->sheet->info.columns = width / desc->frame_width;
    int frames = job->sheet->info.columns * (height / desc->frame_height);
    SPRQI_TRY(sprqi_check_range("the number of frames", (long long)source->frame_count, 0, frames,
                                error));
    if (source->frame_count > 1) {
        frames = (int)source->frame_count;
        desc->frame_count = desc->frame_count ? desc->frame_count : frames;
    } else if (frames > 1) {
        job->source.frame_count = job->source.animation_count = 0; /* they speak of the whole */
    }
    if (frames > SPRQ_SHEET_MAX_FRAMES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%d frames are past the limit of %d", frames,
                          SPRQ_SHEET_MAX_FRAMES);
    return sprqi_check_range("frame_count", desc->frame_count, 0, frames, error);
}

static void options_frame_pivot(const sprqi_cutting *job, int frame, int *x, int *y) {
    const sprq_sheet_desc *desc = &job->desc;
    bool given = sprqi_sheet_pivot_is_given(desc);
    *x = given ? desc->pivot_x : desc->frame_width / 2;
    *y = given ? desc->pivot_y : desc->frame_height / 2;
    if (!given && (size_t)frame < job->source.frame_count && job->source.frames[frame].has_pivot) {
        *x = job->source.frames[frame].pivot_x;
        *y = job->source.frames[frame].pivot_y;
    }
}

void sprqi_sheet_frame_shift(const sprqi_cutting *job, int frame, int *x, int *y) {
    options_frame_pivot(job, frame, x, y);
    *x = job->sheet->info.pivot_x - *x;
    *y = job->sheet->info.pivot_y - *y;
}

/* The sheet's frames grow as much as it takes to put every frame's pivot at one point. */
static sprq_status options_read_pivots(sprqi_cutting *job, sprq_error *error) {
    enum { FARTHEST = SPRQI_FARTHEST_PIVOT };
    sprq_sheet_info *info = &job->sheet->info;
    sprqi_box pivots = {.left = FARTHEST, .top = FARTHEST, .right = -FARTHEST, .bottom = -FARTHEST};
    for (int frame = 0; frame < SPRQI_MAX(job->desc.frame_count, 1); frame++) {
        int x, y;
        options_frame_pivot(job, frame, &x, &y);
        pivots.left = SPRQI_MIN(pivots.left, x);
        pivots.top = SPRQI_MIN(pivots.top, y);
        pivots.right = SPRQI_MAX(pivots.right, x);
        pivots.bottom = SPRQI_MAX(pivots.bottom, y);
    }
    int64_t width = (int64_t)job->desc.frame_width + pivots.right - pivots.left;
    int64_t height = (int64_t)job->desc.frame_height + pivots.bottom - pivots.top;
    if (SPRQI_MAX(job->desc.frame_width, job->desc.frame_height) > SPRQ_SHEET_MAX_FRAME_SIDE)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_LIMIT,
            "a frame of %dx%d is past the limit of %d pixels a side; give the size of a frame",
            job->desc.frame_width, job->desc.frame_height, SPRQ_SHEET_MAX_FRAME_SIDE);
    SPRQI_TRY(sprqi_check_range("pivot_x", pivots.left, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", pivots.top, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_x", pivots.right, -FARTHEST, FARTHEST, error));
    SPRQI_TRY(sprqi_check_range("pivot_y", pivots.bottom, -FARTHEST, FARTHEST, error));
    if (SPRQI_MAX(width, height) > SPRQ_SHEET_MAX_FRAME_SIDE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "with their pivots lined up the frames are %dx%d, past the limit of %d "
                          "pixels a side",
                          (int)width, (int)height, SPRQ_SHEET_MAX_FRAME_SIDE);
    info->frame_width = (int)width;
    info->frame_height = (int)height;
    info->pivot_x = pivots.right;
    info->pivot_y = pivots.bottom;
    return SPRQ_OK;
}

sprq_status sprqi_sheet_read_options(sprqi_cutting *job, const sprq_sheet_desc *desc,
                                     const sprq_flipbook *source, sprq_error *error) {
    job->source = *source;
    job->desc = *desc;
    SPRQI_TRY(sprqi_image_check_coloured(&source->image, error));
    SPRQI_TRY(sprqi_check_size("frames", source->frames, source->frame_count, 0, error));
    SPRQI_TRY(
        sprqi_check_size("animations", source->animations, source->animation_count, 0, error));
    SPRQI_TRY(sprqi_check_size("palette", desc->palette.data, desc->palette.size, 0, error));
    SPRQI_TRY(sprqi_check_range("effort", desc->effort, 0, SPRQI_MAX_EFFORT, error));
    SPRQI_TRY(sprqi_check_reduction(desc->reduce, desc->dither, desc->dither_strength,
                                    desc->keep_indices || desc->palette.size > 0, error));
    if (desc->keep_indices && source->image.format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the picture has no indices to keep");
    if (desc->keep_blank && !desc->grid)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only a grid has blank cells to keep");
    SPRQI_TRY(sprqi_toolchain_shape_sheet(&job->desc, error));
    SPRQI_TRY(sprqi_sheet_read_console(job, error));
    SPRQI_TRY(options_read_grid(job, error));
    SPRQI_TRY(options_read_pivots(job, error));
    return sprqi_sheet_choose_shapes(job, error);
}
