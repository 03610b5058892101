/* Reading and writing a PNG together with a comment. */
#ifndef SPRQI_PNG_COMMENT_H
#define SPRQI_PNG_COMMENT_H

#include "sprq/io/png.h"

/* The first text in a file that starts with `opening`; cut short if need be. */
typedef struct sprqi_png_comment {
    const char *opening;
    char text[2048];
} sprqi_png_comment;

/* In both, `comment` may be NULL. */
sprq_status sprqi_png_decode(sprq_bytes png, sprq_png_mode mode, sprq_image *image,
                             sprqi_png_comment *comment, sprq_error *error);
sprq_status sprqi_png_save(const char *path, const sprq_image *image, const char *comment,
                           sprq_error *error);

#endif
