/* The demo's pictures, painted by code into Mega Drive memory. */
#ifndef DEMO_ART_H
#define DEMO_ART_H

#include "sprq/sprq.h"

/* Where the tables lie in VRAM. Tiles fill everything below them. */
enum { PLANE_A = 0xC000, PLANE_B = 0xE000, SPRITE_TABLE = 0xF000, SCROLL_TABLE = 0xF400 };

/* The planes are painted down to the horizon; the lake is their reflection. */
enum { HORIZON = 152, FOOT_OF_CLOUDS = 56 };

enum { BIG_BALLOON, MIDDLE_BALLOON, SMALL_BALLOON, BOAT, BIRD_UP, BIRD_DOWN, FRAME_COUNT };

typedef struct art {
    uint8_t vram[SPRQ_MD_VRAM_SIZE];
    int tile_count;
    sprq_piece pieces[16];
    sprq_frame frames[FRAME_COUNT];
    sprq_mappings mappings;
} art;

/* As 0xBGR. Palette 0 is the land and sky, and the others are liveries. */
extern const uint16_t art_colours[4][16];

void art_paint(art *painted);

#endif
