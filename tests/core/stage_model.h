/* A stage as plain data, and what stage.h says each pixel of it is. It shares no code with the
 * library: it flips coordinates rather than pictures, and paints one pixel at a time. */
#ifndef SPRQ_STAGE_MODEL_H
#define SPRQ_STAGE_MODEL_H

#include "sprq/stage.h"

enum {
    MODEL_PICTURES = 24,
    MODEL_PARTS = 3,
    MODEL_LAYERS = 4,
    MODEL_SPRITES = 12,
    MODEL_TABLE = 96
};

#define MODEL_TINY 0.0001F /* a scale that shows nothing */

typedef struct model_picture {
    int width, height, offset_x, offset_y, palette;
    bool true_colour, loop;
    int own_size; /* of its own palette; 0 if it has none */
    sprq_rgba own[16];
    uint8_t pixels[80 * 40 * 4];
    int frame_count, piece_count;
    sprq_stage_frame frames[MODEL_PARTS];
    sprq_stage_piece pieces[MODEL_PARTS];
} model_picture;

typedef struct model_layer {
    sprq_stage_layer settings;
    int cell_width, cell_height, columns, rows;
    uint32_t cells[20 * 12];
    int table_sizes[SPRQ_STAGE_TABLE_COUNT];
    int32_t tables[SPRQ_STAGE_TABLE_COUNT][MODEL_TABLE];
    int displacement_width, displacement_rows;
    int16_t displacement[2 * 40 * 5];
    int object_count;
    sprq_stage_sprite objects[MODEL_PARTS];
} model_layer;

typedef struct model {
    int width, height, palette_size;
    uint32_t time;
    int32_t camera_x, camera_y;
    sprq_stage_rect mask;
    int picture_count, layer_count, sprite_count, cycle_count, change_count;
    model_picture pictures[MODEL_PICTURES]; /* the first is not used */
    model_layer layers[MODEL_LAYERS];
    sprq_stage_sprite sprites[MODEL_SPRITES];
    sprq_stage_cycle cycles[2];
    sprq_stage_line_colour changes[MODEL_TABLE];
    sprq_rgba colours[SPRQ_STAGE_MAX_COLOURS];
    uint8_t blend_table[256 * 256];
} model;

/* The angles that the model knows the sines of. */
extern const float model_angles[8];

/* A pixel of the frame, with its alpha premultiplied. */
sprq_rgba model_pixel(const model *scene, int x, int y);
/* What a layer's grid shows at a pixel of the screen, with pictures cut off at their cells. */
sprq_stage_sample model_sample(const model *scene, const model_layer *layer, int x, int y);
bool model_sprite_covers(const model *scene, const sprq_stage_sprite *sprite, int x, int y);

/* stage_scenes.c */

/* The same number gives the same scene, which lasts until the next call. */
const model *model_random(uint64_t scene_number);
/* `turn` picks which setting is made last. Before that one it draws to `early`, if that is not
 * NULL, so that anything wrongly kept from one frame shows in the next. */
sprq_stage *model_build(const model *from, sprq_tier tier, int turn, const sprq_image *early);

#endif
