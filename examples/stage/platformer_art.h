/* The platformer's pictures, and the layers behind its level. */
#ifndef PLATFORMER_ART_H
#define PLATFORMER_ART_H

#include "paint.h"

enum { TILE = 16, WATER_LINE = 140, COIN_SIZE = 10, FOX_WIDTH = 22, FOX_HEIGHT = 17 };

/* A tile of ground is `ground` plus the sides that lie open, plus 16 times one of four patterns. */
enum { OPEN_ABOVE = 1, OPEN_LEFT = 2, OPEN_RIGHT = 4, OPEN_BELOW = 8 };

typedef struct platformer_art {
    uint32_t ground, plank, tree, flowers, weed;
    uint32_t coin, sparkle, standing, running, leaping;
    int scenery_layers; /* these are the stage's first */
} platformer_art;

platformer_art add_platformer_art(sprq_stage *stage);

/* Adds the glints on the water, and returns their layer. */
int add_glints(sprq_stage *stage, int z);

#endif
