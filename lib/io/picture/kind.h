/* What a file holds, by its signature. */
#ifndef SPRQI_PICTURE_KIND_H
#define SPRQI_PICTURE_KIND_H

#include "sprq/base.h"

typedef enum sprqi_picture_kind {
    SPRQI_NO_PICTURE,
    SPRQI_PICTURE_PNG,
    SPRQI_PICTURE_BMP,
    SPRQI_PICTURE_GIF,
    SPRQI_PICTURE_ASEPRITE,
    SPRQI_PICTURE_ASEPRITE_JSON, /* an exported sheet, which names its picture */
    SPRQI_PICTURE_TILED,
    SPRQI_PICTURE_FOREIGN /* a picture that is not read, such as a JPEG */
} sprqi_picture_kind;

/* Signatures are long enough that raw tiles and colours are not taken for pictures. */
sprqi_picture_kind sprqi_picture_kind_of(sprq_bytes file);

/* The same for the ordinary file at `path`. A folder or a pipe is no picture. */
sprq_status sprqi_picture_kind_at(const char *path, sprqi_picture_kind *kind, sprq_error *error);

/* The name of a foreign picture's format, or NULL. */
const char *sprqi_foreign_picture_name(sprq_bytes file);

#endif
