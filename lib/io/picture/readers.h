/* What the readers of pictures share. Each fills in a flipbook, which its caller frees. */
#ifndef SPRQI_PICTURE_READERS_H
#define SPRQI_PICTURE_READERS_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pixels.h"
#include "io/png/comment.h"
#include "sprq/io/picture.h"

typedef struct sprqi_picture_job {
    sprq_load_desc desc; /* with its defaults filled in */
    bool wants_still;
    sprqi_png_comment *comment; /* to be looked for in a PNG, or NULL */
    sprq_flipbook *flipbook;
    size_t animation_capacity, step_count;
    sprq_error *error;
} sprqi_picture_job;

/* Is sprq_image_load, and also finds a PNG's comment, unless `comment` is NULL. */
sprq_status sprqi_image_load_commented(const char *path, const sprq_load_desc *desc,
                                       sprq_image *image, sprqi_png_comment *comment,
                                       sprq_error *error);

sprq_status sprqi_bmp_read(sprqi_picture_job *job, sprq_bytes file);
sprq_status sprqi_gif_read(sprqi_picture_job *job, sprq_bytes file);
sprq_status sprqi_aseprite_read(sprqi_picture_job *job, sprq_bytes file);
sprq_status sprqi_aseprite_json_read(sprqi_picture_job *job, const char *path, sprq_bytes file);

/* Checks the size that a file states, and the choice among its frames, before memory is taken. Then
 * lists the frames that are wanted, which start at the descriptor's. */
sprq_status sprqi_flipbook_plan(sprqi_picture_job *job, int64_t width, int64_t height, int frames);

/* Fails if drawing this many pixels on the way is past the limit. */
sprq_status sprqi_picture_check_work(const sprqi_picture_job *job, uint64_t pixels);

/* Makes the image, of zero bytes, in place of any earlier one. With no palette it is RGBA32. */
sprq_status sprqi_flipbook_make_image(sprqi_picture_job *job, const sprq_rgba *palette,
                                      size_t colour_count);

/* Both count from the first frame that is wanted. */
sprq_image sprqi_flipbook_view(const sprq_flipbook *flipbook, int frame);
SPRQI_INLINE sprq_flipbook_frame *sprqi_flipbook_frame(const sprq_flipbook *flipbook, int frame) {
    return (sprq_flipbook_frame *)&flipbook->frames[frame];
}

/* A run of frames as editors describe it. */
typedef struct sprqi_tag {
    const char *name;
    int first, last;
    bool is_reversed, is_ping_pong;
    int passes; /* over the run, in either direction; 0 is without end */
} sprqi_tag;

/* Adds the tag's animation, once the frames have their durations. A chosen frame gets none. */
sprq_status sprqi_flipbook_add_tag(sprqi_picture_job *job, const sprqi_tag *tag);
/* Adds the animation of a file that has several frames and no tag. */
sprq_status sprqi_flipbook_play_all(sprqi_picture_job *job, bool loops);

#endif
