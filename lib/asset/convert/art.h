/* The result of a conversion. */
#ifndef SPRQI_ART_H
#define SPRQI_ART_H

#include "asset/convert/form.h"
#include "base/memory.h"

typedef struct sprqi_art_picture {
    sprqi_builder name, map, attributes;
    int width, height; /* in tiles */
} sprqi_art_picture;

struct sprq_art {
    sprq_convert_desc desc; /* the form alone: it points to nothing of the caller's */
    sprq_art_info info;
    sprqi_builder nes_master, tiles, palettes, metatiles, metatile_attributes;
    sprqi_art_picture *pictures;
};

#endif
