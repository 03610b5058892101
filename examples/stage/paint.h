/* The examples make their art as they start, with these brushes. A canvas is an indexed image
 * that wraps around from side to side, and colours are written 0xRRGGBB. */
#ifndef PAINT_H
#define PAINT_H

#include "window.h"

sprq_image new_canvas(int width, int height);
void plot(const sprq_image *canvas, int x, int y, int colour);
int peek(const sprq_image *canvas, int x, int y);

/* Both release the canvas. The first cuts it into pictures, or with 0 and 0 makes one, and returns
 * the first. The second returns a new layer. */
uint32_t add_pictures(sprq_stage *stage, sprq_image *canvas, int width, int height);
int add_bitmap_layer(sprq_stage *stage, sprq_image *canvas, sprq_stage_layer settings);

/* From 0 to 1: a fixed value for each point, and one that varies smoothly between points. */
double speckle(int x, int y);
double noise(double x, double y);
/* Rounds a level to one of `count` shades, with a pattern where two meet. */
int dither(int x, int y, double level, int count);

sprq_rgba mix(uint32_t from, uint32_t to, double amount);
void set_colours(sprq_stage *stage, int first, const uint32_t *colours, int count);
/* Spreads `count` colours along a gradient through `stops`. */
void set_ramp(sprq_stage *stage, int first, int count, const uint32_t *stops, int stop_count);
sprq_rgba gradient(const uint32_t *stops, int stop_count, double place);
/* For a list of colours and its length. */
#define COLOURS(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))

void paint_oval(const sprq_image *canvas, int x, int y, double x_radius, double y_radius,
                int colour);
/* A digit n in `rows` paints colour first + n. */
void paint_rows(const sprq_image *canvas, int x, int y, const char *const *rows, int count,
                int first);

/* Each takes this many colours, from `first` on. */
enum { MOUNTAIN_COLOURS = 12, CLOUD_COLOURS = 3, PINE_COLOURS = 2, TREE_COLOURS = 6 };
void set_mountain_colours(sprq_stage *stage, int first, uint32_t lit, uint32_t shade, uint32_t snow,
                          uint32_t haze);
void paint_mountains(const sprq_image *canvas, int foot, int height, int first);
/* From dark to light. */
void paint_cloud(const sprq_image *canvas, int x, int y, int width, int first);
void paint_pine(const sprq_image *canvas, int x, int foot, int height, int first);
/* Four of leaves, then two of bark. It fills the canvas. */
void paint_tree(const sprq_image *canvas, int first);

#endif
