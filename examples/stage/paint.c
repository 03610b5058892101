#include "paint.h"

#include <math.h>
#include <stdlib.h>

sprq_image new_canvas(int width, int height) {
    sprq_image canvas;
    MUST(sprq_image_create(width, height, SPRQ_PIXEL_INDEX8, (sprq_bytes){0}, &canvas, &failure));
    return canvas;
}

static uint8_t *pixel_at(const sprq_image *canvas, int x, int y) {
    int width = canvas->width;
    return (uint8_t *)canvas->pixels.data + y * width + (x % width + width) % width;
}

void plot(const sprq_image *canvas, int x, int y, int colour) {
    if (y >= 0 && y < canvas->height)
        *pixel_at(canvas, x, y) = (uint8_t)colour;
}

int peek(const sprq_image *canvas, int x, int y) {
    return y >= 0 && y < canvas->height ? *pixel_at(canvas, x, y) : 0;
}

uint32_t add_pictures(sprq_stage *stage, sprq_image *canvas, int width, int height) {
    sprq_stage_sheet sheet = {sizeof sheet, .tile_width = width, .tile_height = height};
    uint32_t first;
    MUST(sprq_stage_add_sheet(stage, canvas, &sheet, &first, NULL, &failure));
    sprq_image_free(canvas);
    return first;
}

int add_bitmap_layer(sprq_stage *stage, sprq_image *canvas, sprq_stage_layer settings) {
    int layer;
    settings.struct_size = sizeof settings;
    MUST(sprq_stage_add_layer(stage, &settings, &layer, &failure));
    MUST(sprq_stage_set_bitmap(stage, layer, add_pictures(stage, canvas, 0, 0), &failure));
    return layer;
}

double speckle(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9E3779B1U + (uint32_t)y * 0x85EBCA6BU + 1;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (bits >> 8) / 16777216.0;
}

static double between(double from, double to, double amount) {
    return from + (to - from) * amount;
}

double noise(double x, double y) {
    int left = (int)floor(x), top = (int)floor(y);
    double across = x - left, down = y - top;
    across *= across * (3 - 2 * across);
    down *= down * (3 - 2 * down);
    return between(between(speckle(left, top), speckle(left + 1, top), across),
                   between(speckle(left, top + 1), speckle(left + 1, top + 1), across), down);
}

int dither(int x, int y, double level, int count) {
    return (int)fmax(0, fmin(count - 1, level * count + ((x ^ y) & 1 ? .15 : -.15)));
}

sprq_rgba mix(uint32_t from, uint32_t to, double amount) {
    return (sprq_rgba){(uint8_t)between(from >> 16, to >> 16, amount),
                       (uint8_t)between(from >> 8 & 255, to >> 8 & 255, amount),
                       (uint8_t)between(from & 255, to & 255, amount), 255};
}

sprq_rgba gradient(const uint32_t *stops, int stop_count, double place) {
    place = fmax(0, fmin(1, place)) * (stop_count - 1);
    return mix(stops[(int)place], stops[(int)ceil(place)], place - floor(place));
}

void set_ramp(sprq_stage *stage, int first, int count, const uint32_t *stops, int stop_count) {
    for (int i = 0; i < count; i++) {
        sprq_rgba colour[1] = {gradient(stops, stop_count, i / fmax(count - 1, 1))};
        MUST(sprq_stage_set_colours(stage, first + i, SPRQ_BYTES(colour), &failure));
    }
}

void set_colours(sprq_stage *stage, int first, const uint32_t *colours, int count) {
    for (int i = 0; i < count; i++)
        set_ramp(stage, first + i, 1, &colours[i], 1);
}

void paint_oval(const sprq_image *canvas, int x, int y, double x_radius, double y_radius,
                int colour) {
    for (int down = (int)-y_radius; down <= y_radius; down++)
        for (int across = (int)-x_radius; across <= x_radius; across++)
            if (hypot(across / x_radius, down / y_radius) < 1)
                plot(canvas, x + across, y + down, colour);
}

void paint_rows(const sprq_image *canvas, int x, int y, const char *const *rows, int count,
                int first) {
    for (int row = 0; row < count; row++)
        for (int i = 0; rows[row][i]; i++)
            if (rows[row][i] != ' ')
                plot(canvas, x + i, y + row, first + rows[row][i] - '0');
}

/* The lit side and the shaded one each have snow, then five shades that sink into the haze. */
void set_mountain_colours(sprq_stage *stage, int first, uint32_t lit, uint32_t shade, uint32_t snow,
                          uint32_t haze) {
    for (int side = 0; side < 2; side++) {
        sprq_rgba colours[6] = {mix(snow, shade, side * .5)};
        for (int i = 0; i < 5; i++)
            colours[1 + i] = mix(side ? shade : lit, haze, i / 4.6);
        MUST(sprq_stage_set_colours(stage, first + 6 * side, SPRQ_BYTES(colours), &failure));
    }
}

static void paint_peak(const sprq_image *canvas, int middle, int top, int foot, int range_height,
                       int first) {
    for (int y = top; y < foot; y++) {
        double depth = y - top, altitude = (double)(foot - y) / range_height;
        double left = depth * (.95 + .45 * noise(middle, y / 7.0));
        double right = depth * (.95 + .45 * noise(middle + 9, y / 7.0));
        double ridge = depth * (.8 * noise(middle + 5, y / 6.0) - .45);
        for (int x = (int)-left; x <= right; x++) {
            double gully = noise(middle + 6 * x / (depth + 6), y / 9.0);
            bool shaded = x < ridge || gully > .76;
            bool snowy = altitude > .5 + .25 * noise(middle + x / 3.0, y / 12.0);
            int shade = snowy ? 0 : 1 + dither(middle + x, y, 1 - altitude * 1.5, 5);
            plot(canvas, middle + x, y, first + 6 * shaded + shade);
        }
    }
}

void paint_mountains(const sprq_image *canvas, int foot, int height, int first) {
    for (int row = 0; row < 2; row++)
        for (int x = row * 40; x < canvas->width; x += 88) {
            double share = row ? .35 + .3 * speckle(x, 1) : .6 + .4 * speckle(x, 2);
            paint_peak(canvas, x + (int)(30 * speckle(x, 3)), foot - (int)(height * share), foot,
                       height, first);
        }
}

void paint_cloud(const sprq_image *canvas, int x, int y, int width, int first) {
    for (int puff = width - 4; puff > 0; puff -= 8) {
        double radius = 2.5 + sin(M_PI * puff / width) * width / 8 * (.4 + speckle(x + puff, y));
        for (int rise = 0; rise < radius; rise++) {
            int half = (int)(1.35 * sqrt(radius * radius - rise * rise));
            for (int across = -half; across <= half; across++) {
                bool lit = hypot((across + 2) / 1.35, rise + 2) > radius - 1.5 && rise > 1;
                plot(canvas, x + puff + across, y - rise, first + (lit ? 2 : rise > 1));
            }
        }
    }
    paint_oval(canvas, x + width / 2, y, width * .68, .9, first + 1);
    paint_oval(canvas, x + width / 2 - 4, y + 1, width * .5, .9, first);
}

void paint_pine(const sprq_image *canvas, int x, int foot, int height, int first) {
    int tier = 3 + height / 12;
    for (int depth = 0; depth < height; depth++) {
        int half = (int)(depth * .17 + depth % tier * fmin(depth / 14.0, .62));
        for (int across = -half; across <= half; across++)
            plot(canvas, x + across, foot - height + depth,
                 first + (across > tier - 3 - depth % tier + half / 4));
    }
}

void paint_tree(const sprq_image *canvas, int first) {
    int middle = canvas->width / 2, crown = canvas->width * 2 / 5;
    for (int y = crown; y < canvas->height; y++) {
        int half = 2 + (int)pow((double)y / canvas->height + .12, 9);
        int lean = (int)(1.5 * sin(y / 7.0));
        for (int x = -half; x <= half; x++)
            plot(canvas, middle + lean + x, y, first + 4 + (x > 0 && y > crown * 2 + 2));
    }
    for (int clump = 0; clump < 22; clump++) {
        double angle = clump * 2.4, reach = sqrt(1 - clump / 22.0) * crown * .8;
        double radius = crown * (.3 + .1 * speckle(clump, 7));
        int x = middle + (int)(cos(angle) * reach), y = crown + 2 + (int)(sin(angle) * reach * .75);
        for (int shade = 0; shade < 3 + (x - middle > y - crown - 4); shade++)
            paint_oval(canvas, x + shade * 3 / 4, y - shade, radius - shade * 1.4,
                       (radius - shade * 1.4) * .85, first + shade);
    }
}
