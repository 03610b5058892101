/* A level of Sonic 1, 2 or 3 & Knuckles, decoded. */
#ifndef SPRQI_SONIC_LEVEL_DATA_H
#define SPRQI_SONIC_LEVEL_DATA_H

#include "io/sonic/project.h"

enum {
    SONIC_BACKGROUND,
    SONIC_FOREGROUND,
    SONIC_PLANES,
    SONIC_COLOURS = 64,
    SONIC_TILE_SIZE = 32,
    SONIC_BLOCK_SIZE = 8
};

/* The game whose way of storing a part is used. */
typedef enum sonic_engine { SONIC_S1, SONIC_S2, SONIC_S3K } sonic_engine;

typedef struct sonic_plane {
    int width, height; /* in chunks */
    int16_t *chunks;   /* row by row; -1 is nothing */
} sonic_plane;

typedef struct sonic_level {
    sprq_sonic_level_desc desc;
    sprqi_builder tiles, blocks, chunks;
    sonic_engine chunk_engine;
    int chunk_blocks; /* on a side */
    sonic_plane planes[SONIC_PLANES];
    sprq_rgba colours[SONIC_COLOURS];
} sonic_level;

#endif
