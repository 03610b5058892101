/* A pack's pictures: tiles as four greys, with their bytes cached beside them. */
#ifndef SPRQI_PICTURES_H
#define SPRQI_PICTURES_H

#include "io/mod/folder.h"

enum { SPRQI_NES_TILE = 16 };

#define SPRQI_CACHE_ENDING ".chr.bin"
#define SPRQI_COMPANION_ENDING ".bin"

/* The name of a picture with another ending in place of its own. */
sprq_status sprqi_picture_sibling(const char *name, const char *ending, sprqi_path *sibling,
                                  sprq_error *error);

/* Whole tiles as a PNG, with no filler. */
sprq_status sprqi_picture_encode(sprq_bytes tiles, sprq_blob *png, sprq_error *error);

/* The tiles of a PNG in the folder. Release them even after a failure. */
sprq_status sprqi_picture_decode(sprqi_folder *folder, const char *name, sprq_blob *tiles,
                                 sprq_error *error);

/* The same, but its cache is refreshed if that can be done, and stands in if it is absent. */
sprq_status sprqi_picture_load(sprqi_folder *folder, const char *name, sprq_blob *tiles,
                               sprq_error *error);

#endif
