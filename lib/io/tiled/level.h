/* What the parts of a level's export share. */
#ifndef SPRQI_TILED_LEVEL_H
#define SPRQI_TILED_LEVEL_H

#include "io/tiled/plane.h"
#include "sprq/io/level.h"

typedef struct level_export {
    const sprq_tiled *map;
    sprq_tiled_export_desc desc;
    sprq_tiled_level *level;
    size_t part_capacity, constant_capacity;
    bool is_big_endian;
    sprq_error *error;
} level_export;

/* Adds a part of zero bytes for the caller to fill. */
sprq_status sprqi_level_add_part(level_export *job, const char *name, int unit, int columns,
                                 int rows, uint8_t **content);

/* The constant's name is `kind` and then `name`. */
sprq_status sprqi_level_add_constant(level_export *job, const char *kind, const char *name,
                                     int value);

/* A custom property that a table takes numbers from. */
typedef struct level_property {
    char name[256];
    int otherwise;
} level_property;

/* level_property.c: reads "NAME" or "NAME=DEFAULT". */
sprq_status sprqi_level_property_parse(const level_export *job, const char *text,
                                       level_property *wanted);
/* Gives NULL if the range lacks it. */
const sprq_tiled_property *sprqi_level_property_find(const sprq_tiled *map, sprq_tiled_range range,
                                                     const level_property *wanted);
sprq_status sprqi_level_property_number(const sprq_tiled_property *property, int *number,
                                        sprq_error *error);

/* level_collision.c: from the layers that `plane` draws. */
sprq_status sprqi_level_add_collision(level_export *job, const tiled_plane *plane);

/* level_objects.c */
sprq_status sprqi_level_add_objects(level_export *job);

#endif
