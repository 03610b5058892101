/* The options that choose a part of a picture file. */
#ifndef SPRQ_PICTURE_OPTIONS_H
#define SPRQ_PICTURE_OPTIONS_H

#include "cli.h"
#include "sprq/io/picture.h"

#define LAYER_OPTION CLI_OPTION("layer", "NAME", "draw only this layer or group; may be repeated")
#define PICTURE_OPTIONS                                                                            \
    CLI_OPTION("frame", "N", "take this frame of a GIF or Aseprite file, counted from 0"),         \
        LAYER_OPTION

sprq_status frame_option_read(const cli_call *call, sprq_load_desc *desc, sprq_error *error);

/* These are sprq_image_load and sprq_flipbook_load with what the options say. */
sprq_status picture_options_load(const cli_call *call, const char *path, sprq_image *image,
                                 sprq_error *error);
sprq_status picture_options_load_frames(const cli_call *call, const char *path,
                                        sprq_flipbook *flipbook, sprq_error *error);

#endif
