/* Scrolling scenes for an engine, which the stage and its peers all draw. */
#ifndef SPRQ_STAGE_SCENE_H
#define SPRQ_STAGE_SCENE_H

#include "sprq/stage.h"

enum {
    SCENE_FRAMES = 16, /* one run draws them all */
    SCENE_TILE = 8,
    SCENE_TILES = 512,
    SCENE_SPRITE = 32,
    SCENE_SHAPES = 16,
    SCENE_COLUMNS = 64,
    SCENE_ROWS = 32,
    SCENE_MAP_WIDTH = SCENE_COLUMNS * SCENE_TILE,
    SCENE_MAP_HEIGHT = SCENE_ROWS * SCENE_TILE,
    SCENE_MOST_LAYERS = 4,
    SCENE_TRANSPARENCY = 127
};

typedef struct scene_kind {
    const char *name;
    int layers, sprites;
    bool affine;  /* the layers are turned and scaled */
    bool blended; /* the last layer is half transparent */
} scene_kind;

extern const scene_kind scene_kinds[5];

/* Busy art is noise with a quarter of its pixels clear. Game art has a solid back layer, front
 * layers that are half blank, and round sprites. */
typedef struct scene {
    scene_kind kind;
    bool busy;
    int width, height;
    sprq_rgba colours[256];
    uint8_t tiles[SCENE_TILES][SCENE_TILE][SCENE_TILE];
    uint8_t shapes[SCENE_SHAPES][SCENE_SPRITE][SCENE_SPRITE];
    uint32_t maps[SCENE_MOST_LAYERS][SCENE_ROWS][SCENE_COLUMNS]; /* a tile plus 1, or 0 */
    struct scene_sprite {
        int shape, x, y;
    } *sprites;       /* for each frame, all of them */
    uint32_t *screen; /* 0xAARRGGBB */
} scene;

scene *scene_create(scene_kind kind, bool busy, int width, int height);
void scene_destroy(scene *drawn);

static inline int scene_scroll_x(int layer, int frame) {
    return frame * (12 * layer + 11) % SCENE_MAP_WIDTH;
}

static inline int scene_scroll_y(int layer, int frame) {
    return frame * (4 * layer + 3) % SCENE_MAP_HEIGHT;
}

static inline float scene_angle(int frame) {
    return 7 + 22.5F * (float)frame;
}

static inline float scene_scale(int frame) {
    return 0.75F + (float)frame / SCENE_FRAMES;
}

/* Says whether a layer hides all that is behind it, so that a peer can copy it. */
static inline bool scene_is_solid(const scene *drawn, int layer) {
    return !drawn->busy && layer == 0 && drawn->kind.layers > 0;
}

/* Art as 0xAARRGGBB, with 0 for clear. Free the result. */
uint32_t *scene_colour(const scene *drawn, const void *indices, size_t count);
uint32_t *scene_colour_layer(const scene *drawn, int layer);

/* One way to draw a scene. `open` returns NULL if it cannot draw that one. */
typedef struct scene_way {
    const char *name;
    void *(*open)(const scene *drawn);
    void (*draw)(void *context, int frame);
    void (*close)(void *context);
} scene_way;

extern const scene_way scene_sdl_tiles, scene_sdl_layers, scene_pixman;

/* The stage's way. The sprites are pushed afresh in each frame. */
typedef struct scene_stage {
    const scene *drawn;
    sprq_stage *stage;
    sprq_stage_sprite *sprites;
    sprq_stage_sprite model; /* what each sprite is, apart from its picture and place */
    sprq_image screen;
} scene_stage;

scene_stage *scene_stage_open(const scene *drawn, sprq_tier tier);
void scene_stage_move(scene_stage *way, int frame);
void scene_stage_draw(void *context, int frame);
void scene_stage_close(void *context);

/* Times the stage on every tier beside peers, on each kind of scene. It first checks that they all
 * draw the same picture. */
void scene_compare(const scene_way *const *peers, size_t count);

#endif
