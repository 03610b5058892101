/* pixman, from layers that were drawn beforehand. */
#include "stage_scene.h"

#include <math.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct compositor {
    const scene *drawn;
    pixman_image_t *screen, *opacity, *layers[SCENE_MOST_LAYERS], *shapes[SCENE_SHAPES];
} compositor;

static pixman_image_t *image_of(uint32_t *pixels, int width, int height) {
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, pixels, width * 4);
}

static void release(pixman_image_t *image) {
    free(pixman_image_get_data(image));
    pixman_image_unref(image);
}

static void *open_compositor(const scene *drawn) {
    compositor *way = calloc(1, sizeof *way);
    way->drawn = drawn;
    way->screen = image_of(drawn->screen, drawn->width, drawn->height);
    way->opacity = pixman_image_create_solid_fill(
        &(pixman_color_t){.alpha = (255 - SCENE_TRANSPARENCY) * 257});
    for (int i = 0; i < drawn->kind.layers; i++)
        way->layers[i] = image_of(scene_colour_layer(drawn, i), SCENE_MAP_WIDTH, SCENE_MAP_HEIGHT);
    for (int i = 0; i < SCENE_SHAPES; i++)
        way->shapes[i] = image_of(scene_colour(drawn, drawn->shapes[i], sizeof drawn->shapes[i]),
                                  SCENE_SPRITE, SCENE_SPRITE);
    return way;
}

static void close_compositor(void *context) {
    compositor *way = context;
    for (int i = 0; i < way->drawn->kind.layers; i++)
        release(way->layers[i]);
    for (int i = 0; i < SCENE_SHAPES; i++)
        release(way->shapes[i]);
    pixman_image_unref(way->opacity);
    pixman_image_unref(way->screen);
    free(way);
}

static void draw_turned(const compositor *way, int layer, pixman_op_t op, int frame) {
    double radians = scene_angle(frame) * M_PI / 180, scale = scene_scale(frame);
    pixman_fixed_t c = (pixman_fixed_t)lround(cos(radians) / scale * pixman_fixed_1);
    pixman_fixed_t s = (pixman_fixed_t)lround(sin(radians) / scale * pixman_fixed_1);
    pixman_transform_t transform = {{{c, s, pixman_int_to_fixed(scene_scroll_x(layer, frame))},
                                     {-s, c, pixman_int_to_fixed(scene_scroll_y(layer, frame))},
                                     {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(way->layers[layer], &transform);
    pixman_image_set_repeat(way->layers[layer], PIXMAN_REPEAT_NORMAL);
    pixman_image_composite32(op, way->layers[layer], NULL, way->screen, 0, 0, 0, 0, 0, 0,
                             way->drawn->width, way->drawn->height);
}

static void draw_scrolled(const compositor *way, int layer, pixman_op_t op, int frame) {
    const scene *drawn = way->drawn;
    pixman_image_t *mask =
        drawn->kind.blended && layer == drawn->kind.layers - 1 ? way->opacity : NULL;
    for (int y = -scene_scroll_y(layer, frame); y < drawn->height; y += SCENE_MAP_HEIGHT)
        for (int x = -scene_scroll_x(layer, frame); x < drawn->width; x += SCENE_MAP_WIDTH)
            pixman_image_composite32(op, way->layers[layer], mask, way->screen, 0, 0, 0, 0, x, y,
                                     SCENE_MAP_WIDTH, SCENE_MAP_HEIGHT);
}

static void draw(void *context, int frame) {
    const compositor *way = context;
    const scene *drawn = way->drawn;
    if (drawn->kind.layers == 0)
        pixman_fill(drawn->screen, drawn->width, 32, 0, 0, drawn->width, drawn->height, 0);
    /* The backdrop is black, so the first layer can be copied even if it has holes. */
    for (int i = 0; i < drawn->kind.layers; i++)
        (drawn->kind.affine ? draw_turned : draw_scrolled)(
            way, i, i == 0 ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, frame);
    const struct scene_sprite *placed = drawn->sprites + frame * drawn->kind.sprites;
    for (int i = 0; i < drawn->kind.sprites; i++)
        pixman_image_composite32(PIXMAN_OP_OVER, way->shapes[placed[i].shape], NULL, way->screen, 0,
                                 0, 0, 0, placed[i].x, placed[i].y, SCENE_SPRITE, SCENE_SPRITE);
}

const scene_way scene_pixman = {"pixman, layers drawn beforehand", open_compositor, draw,
                                close_compositor};
