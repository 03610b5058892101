#include "art.h"

#include <math.h>
#include <string.h>

enum {
    CLEAR,
    SUN,
    GLOW,
    CLOUD,
    CLOUD_SHADE,
    SNOW,
    SNOW_SHADE,
    ROCK,
    ROCK_SHADE,
    HAZE,
    HILL,
    HILL_EDGE,
    PINE,
    PINE_EDGE
};
enum {
    STRIPE = 1,
    OTHER_STRIPE = 4,
    WICKER = 7,
    ROPE,
    SAIL,
    SAIL_SHADE,
    INK
}; /* stripes have three tones */
enum { PLANE_WIDTH = 512, HIGH_PRIORITY = 0x8000 };

#define FITTINGS 0x248, 0x224, 0xCEE, 0x8AE, 0x202
const uint16_t art_colours[4][16] = {
    {0, 0x8EE, 0x4CE, 0xAAE, 0x86C, 0xCCE, 0xC8A, 0x86A, 0x846, 0x868, 0x624, 0x646, 0x200, 0x422},
    {0, 0x44E, 0x22C, 0x226, 0xCEE, 0x8AE, 0x868, FITTINGS},
    {0, 0xCC4, 0xA82, 0x642, 0x6EE, 0x2AE, 0x268, FITTINGS},
    {0, 0x6E8, 0x4A4, 0x462, 0xE8E, 0xA4A, 0x626, FITTINGS}};

typedef int painter(double x, double y);

/* A wave from 0 to 1 that fits the plane's width `count` times, with straight or round sides. */
static double zigzag(double x, int count) {
    return fabs(2 * fmod(x * count / PLANE_WIDTH + 64, 1) - 1);
}

static double swell(double x, int count) {
    return 0.5 + 0.5 * sin(x * count * 2 * M_PI / PLANE_WIDTH);
}

static int paint_cloud(double x, double y) {
    static const struct {
        double x, foot, half_width, height;
    } clouds[] = {{60, 22, 46, 11},  {250, 18, 30, 7}, {400, 25, 58, 13},
                  {150, 50, 60, 10}, {330, 46, 36, 7}, {462, 52, 40, 8}};
    for (size_t i = 0; i < sizeof clouds / sizeof *clouds; i++) {
        double across = (x - clouds[i].x) / clouds[i].half_width, up = clouds[i].foot - y;
        double top = clouds[i].height * (1 - across * across) *
                     (0.7 + 0.5 * sqrt(swell(x, 29)) * swell(x + 9, 11));
        if (up > 0 && up < top)
            return top - up > 3 && up > 2 ? CLOUD_SHADE : CLOUD;
    }
    return CLEAR;
}

static double ridge(double x) {
    return 132 - 42 * zigzag(x - 30, 3) - 20 * zigzag(x + 20, 7) - 5 * zigzag(x, 23);
}

static int paint_far(double x, double y) {
    bool odd = (int)(x + y) % 2;
    if (y < FOOT_OF_CLOUDS)
        return paint_cloud(x, y);
    if (y < ridge(x)) {
        double from_sun = hypot(x - 132, y - 100);
        return from_sun < 24 ? SUN : from_sun < 27 || (from_sun < 32 && odd) ? GLOW : CLEAR;
    }
    double slanted = x + 0.5 * (y - ridge(x)) + 5 * zigzag(y, 37);
    bool lit = ridge(slanted + 6) < ridge(slanted - 6);
    if (y > 134 || (y > 126 && odd))
        return HAZE;
    if (y < 88 + 9 * zigzag(x, 41))
        return lit ? SNOW : SNOW_SHADE;
    return lit ? ROCK : ROCK_SHADE;
}

static int paint_near(double x, double y) {
    double hill = HORIZON - 26 * swell(x, 2) * (0.6 + 0.4 * swell(x, 7));
    double trunk = floor(x / 16) * 16 + 8,
           tip = HORIZON - 44 * swell(trunk + 170, 2) * (0.55 + 0.45 * zigzag(trunk, 13));
    double reach = (y - tip) * 0.2 + fmod(y, 5) * 0.55 - 0.5;
    if (y > tip && tip < HORIZON - 12 && fabs(x - trunk) < reach)
        return trunk - x > reach - 1.5 ? PINE_EDGE : PINE;
    return y > HORIZON - 2 ? PINE : y > hill + 1 ? HILL : y > hill ? HILL_EDGE : CLEAR;
}

/* These paint in a box from -1 to 1 across, and from 0 down to its height in widths. */
static int paint_balloon(double x, double y) {
    double reach =
        y < 0.72 ? 2 * sqrt(fmax(0.25 - (y - 0.5) * (y - 0.5), 0)) : 0.9 - (y - 0.72) * 1.65;
    if (y < 1.1 && fabs(x) < reach) {
        double turn = asin(x / reach), dusk = x + y * 0.6;
        return ((int)(turn * 2.4 + 8.5) % 2 ? STRIPE : OTHER_STRIPE) + (dusk > 0.1) + (dusk > 0.9);
    }
    if (y >= 1.1 && y < 1.2 && fabs(fabs(x) - 0.17) < 0.04)
        return ROPE;
    return y >= 1.2 && y < 1.33 && fabs(x) < 0.2 ? (x < 0.05 ? WICKER : ROPE) : CLEAR;
}

static int paint_boat(double x, double y) {
    if (y > 0.84)
        return fabs(x) < 0.95 - (y - 0.84) * 2.2 ? STRIPE + (y > 0.89) + (y > 0.95) : CLEAR;
    if (fabs(x - 0.09) < 0.04)
        return ROPE;
    if (y > 0.78)
        return CLEAR;
    return x < 0.06 && x > -y ? SAIL : x > 0.15 && x < y * 1.1 - 0.1 ? SAIL_SHADE : CLEAR;
}

static int paint_bird_up(double x, double y) {
    return fabs(y - 0.6 + 0.42 * sqrt(fabs(x))) < 0.07 ? INK : CLEAR;
}

static int paint_bird_down(double x, double y) {
    return fabs(y - 0.55 + 0.16 * sin(fabs(x) * 3.6)) < 0.07 ? INK : CLEAR;
}

/* Paints a new tile whose corner is at x, y, with pixels of `step` on each axis. */
static int add_tile(art *painted, painter *paint, double x, double y, double step_x,
                    double step_y) {
    uint8_t pixels[8][8];
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++)
            pixels[row][column] =
                (uint8_t)paint(x + (column + 0.5) * step_x, y + (row + 0.5) * step_y);
    sprq_buffer tile = {painted->vram + 32 * painted->tile_count, 32};
    sprq_tiles_encode(SPRQ_TILES_MD, SPRQ_TIER_BEST, SPRQ_BYTES(pixels), tile, NULL);
    return painted->tile_count++;
}

static void add_plane(art *painted, painter *paint, int table, int attributes) {
    uint8_t *entry = painted->vram + table;
    for (int y = 0; y < HORIZON; y += 8) {
        for (int x = 0; x < PLANE_WIDTH; x += 8) {
            int newest = add_tile(painted, paint, x, y, 1, 1), tile = 0;
            while (memcmp(painted->vram + 32 * tile, painted->vram + 32 * newest, 32) != 0)
                tile++;
            painted->tile_count -= tile != newest;
            *entry++ = (uint8_t)((attributes | tile) >> 8);
            *entry++ = (uint8_t)tile;
        }
    }
}

/* Cuts a picture into sprites of at most 32x32, whose tiles run down each column. */
static void add_frame(art *painted, int frame, painter *paint, int width, int height) {
    painted->frames[frame].first = (uint32_t)painted->mappings.piece_count;
    for (int top = 0; top < height; top += 32) {
        for (int left = 0; left < width; left += 32, painted->frames[frame].count++) {
            sprq_piece piece = {.x = (int16_t)(left - width / 2),
                                .y = (int16_t)(top - height / 2),
                                .width = (uint16_t)fmin(width - left, 32),
                                .height = (uint16_t)fmin(height - top, 32),
                                .tile = (uint16_t)painted->tile_count};
            painted->pieces[painted->mappings.piece_count++] = piece;
            for (int x = left; x < left + piece.width; x += 8)
                for (int y = top; y < top + piece.height; y += 8)
                    add_tile(painted, paint, 2.0 * x / width - 1, (double)y / width, 2.0 / width,
                             1.0 / width);
        }
    }
}

void art_paint(art *painted) {
    *painted =
        (art){.tile_count = 1, .mappings = {painted->frames, FRAME_COUNT, painted->pieces, 0}};
    add_plane(painted, paint_far, PLANE_B, 0);
    add_plane(painted, paint_near, PLANE_A, HIGH_PRIORITY);
    add_frame(painted, BIG_BALLOON, paint_balloon, 48, 64);
    add_frame(painted, MIDDLE_BALLOON, paint_balloon, 24, 32);
    add_frame(painted, SMALL_BALLOON, paint_balloon, 16, 24);
    add_frame(painted, BOAT, paint_boat, 32, 32);
    add_frame(painted, BIRD_UP, paint_bird_up, 8, 8);
    add_frame(painted, BIRD_DOWN, paint_bird_down, 8, 8);
}
