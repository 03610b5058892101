/* A waterfall by night. It is one still picture: only its colours move. */
#include "paint.h"

#include <math.h>

enum { POOL_LINE = 138, FALL_X = 196, FALL_TOP = 72, FIRE_X = 58, FIRE_Y = 161 };
enum { STEPS = 12, AURORA_SHADES = 5, SKY_SHADES = 8, ROCK_SHADES = 7, GLOW_SHADES = 4 };
enum {
    SKY = 1,
    MOON = SKY + SKY_SHADES,
    MOUNTAIN = MOON + 2,
    ROCK = MOUNTAIN + MOUNTAIN_COLOURS,
    PINE = ROCK + ROCK_SHADES,
    BANK = PINE + PINE_COLOURS,
    /* From here on, every STEPS colours are a cycle. */
    STARS = BANK + 2,
    FALL = STARS + STEPS,
    FOAM = FALL + 2 * STEPS,
    POOL = FOAM + STEPS,
    FIRE = POOL + 3 * STEPS,
    GLOW = FIRE + 2 * STEPS,
    AURORA = GLOW + GLOW_SHADES * STEPS,
    CYCLES_END = AURORA + AURORA_SHADES * STEPS
};

static sprq_stage_cycle cycles[(CYCLES_END - STARS) / STEPS];

/* A cycle that swells from one colour to another and back, `duration` frames to a step. */
static void add_cycle(sprq_stage *stage, int first, uint32_t low, uint32_t high, double sharpness,
                      uint32_t duration) {
    sprq_rgba colours[STEPS];
    for (int i = 0; i < STEPS; i++)
        colours[i] = mix(low, high, pow(sin(M_PI * i / STEPS), sharpness));
    MUST(sprq_stage_set_colours(stage, first, SPRQ_BYTES(colours), &failure));
    cycles[(first - STARS) / STEPS] = (sprq_stage_cycle){first, STEPS, .duration = duration};
}

static void add_colours(sprq_stage *stage) {
    static const uint32_t aurora[] = {0x121a42, 0x1a2c58, 0x18506a, 0x1c8478,
                                      0x35c08c, 0x8cf5b4, 0xd0ffd8};
    static const uint32_t glow[] = {0x0e1022, 0x241624, 0x452226, 0x763626, 0xb85c28};
    set_ramp(stage, SKY, SKY_SHADES, COLOURS(0x090b26, 0x121a42, 0x25406e));
    set_colours(stage, MOON, COLOURS(0xc4d4e8, 0xf4f8ff));
    set_mountain_colours(stage, MOUNTAIN, 0x35528a, 0x1b2858, 0x9cc0e0, 0x25406e);
    set_ramp(stage, ROCK, ROCK_SHADES, COLOURS(0x090b1e, 0x1b2144, 0x3a4a78, 0x7690b8));
    set_colours(stage, PINE, COLOURS(0x060a18, 0x0f2a38));
    set_colours(stage, BANK, COLOURS(0x070916, 0x14283a));
    add_cycle(stage, STARS, 0x28305c, 0xffffff, 4, 14);
    add_cycle(stage, FALL, 0x24508c, 0x78b4e4, 2, 3);
    add_cycle(stage, FALL + STEPS, 0x5c9cd8, 0xf0faff, 2, 3);
    add_cycle(stage, FOAM, 0x7cb0dc, 0xffffff, 1, 4);
    add_cycle(stage, POOL, 0x0b1434, 0x17305c, 4, 9);
    add_cycle(stage, POOL + STEPS, 0x142c58, 0x346c9c, 4, 9);
    add_cycle(stage, POOL + 2 * STEPS, 0x2c5c94, 0xa4d4f0, 4, 9);
    add_cycle(stage, FIRE, 0x8c2018, 0xff8c20, 1.5, 3);
    add_cycle(stage, FIRE + STEPS, 0xff9c28, 0xfff8c0, 1.5, 3);
    for (int i = 0; i < GLOW_SHADES; i++)
        add_cycle(stage, GLOW + i * STEPS, glow[i], glow[i + 1], .4, 4);
    for (int i = 0; i < AURORA_SHADES; i++)
        add_cycle(stage, AURORA + i * STEPS, aurora[i], aurora[i + (i ? 2 : 1)], 2, 16);
}

/* Motion is painted as a place in a cycle: the colours run the way that `phase` rises. */
static int in_cycle(int first, int shade, double phase) {
    return first + shade * STEPS + (int)((phase - floor(phase)) * STEPS) % STEPS;
}

static int sky_colour(int x, int y) {
    double hem = 40 + 10 * sin(x / 38.0 + .6) + 4 * sin(x / 13.0) - x / 22.0;
    double reach = 16 + 26 * noise(x / 3.0, 0) * noise(x / 17.0, 3) + 12 * noise(x / 30.0, 7);
    double glow = (y > hem ? 1 - (y - hem) / 4 : 1 - (hem - y) / reach) * fmin(1, (275 - x) / 90.0);
    if (glow > .12 && x < 275)
        return in_cycle(AURORA, dither(x, y, glow * glow, AURORA_SHADES),
                        x / 70.0 + noise(x / 4.0, 9) * .4);
    if (speckle(x, y) < .005)
        return in_cycle(STARS, 0, speckle(y, x));
    return SKY + dither(x, y, y / 100.0, SKY_SHADES);
}

static int cliff_top(int x) {
    double from_fall = fabs(x - (double)FALL_X);
    double shoulder = fmin(12, fmax(0, from_fall - 17)) * (.6 + noise(x / 9.0, 1) * .6);
    return FALL_TOP - (int)shoulder + (int)(pow(fmax(0, 140 - x) / 14.0, 2) * 1.1);
}

/* Columns of rock, broken into blocks whose upper right edges catch the moon. */
static int cliff_colour(int x, int y) {
    double across = x / 11.0 + noise(x / 14.0, y / 16.0) * .9;
    int column = (int)across;
    double down = y / 21.0 + speckle(column, 2) * 3 + noise(x / 5.0, y / 30.0) * .25;
    double right = across - column, low = down - floor(down);
    double light = .16 + .22 * speckle(column, (int)down) + .2 * right - .15 * low +
                   .3 * exp(-fabs(x - (double)FALL_X) / 45) - (y - FALL_TOP) / 330.0;
    light += low < .08 ? .22 : low > .92 || right < .12 ? -.2 : 0;
    return ROCK + dither(x, y, light, ROCK_SHADES);
}

static int pool_colour(int x, int y) {
    double depth = y - POOL_LINE, across = x - FALL_X;
    double swirl = noise(x / 16.0, y / 1.5);
    double light = exp(-pow(across / (34 + depth), 2)) * (1 - depth / 75) + (swirl - .5) * .55;
    return in_cycle(POOL, dither(x, y, light + .12, 3), hypot(across / 5, depth) / 7 + swirl * .5);
}

static void paint_fall(const sprq_image *canvas) {
    for (int y = FALL_TOP; y < POOL_LINE; y++) {
        double drop = y - FALL_TOP, half = 17 + sqrt(drop) * .8;
        for (int x = (int)-half; x <= half; x++) {
            int strand = (int)floor(x / half * 17);
            bool bright = noise(strand / 2.2, drop / 40) + (drop < 3 ? .4 : drop / 260) >
                          .42 + pow(fabs(x / half), 4) * .5;
            plot(canvas, FALL_X + x, y,
                 in_cycle(FALL, bright, sqrt(drop + 2) / 2.2 + speckle(strand, 0) * .8));
        }
    }
    for (int puff = 0; puff < 150; puff++) {
        double across = speckle(puff, 1) * 2 - 1, rise = pow(speckle(puff, 2), 2);
        double radius = 4.5 - 3.6 * rise - fabs(across);
        paint_oval(canvas, FALL_X + (int)(across * 36),
                   POOL_LINE + 1 - (int)(rise * 17 * (1.1 - across * across)),
                   fmax(radius * 1.3, .9), fmax(radius, .9),
                   in_cycle(FOAM, 0, rise + speckle(puff, 3) * .6));
    }
}

static void paint_bank(const sprq_image *canvas) {
    for (int x = 0; x < SCREEN_WIDTH; x++) {
        int top = 146 + (int)(pow(fmin(x / 24.0, (390 - x) / 19.0), 2) + 3 * noise(x / 5.0, 4));
        for (int y = top - (speckle(x, 6) > .7 ? 2 : 0); y < SCREEN_HEIGHT; y++) {
            double glow = 1 - hypot((x - FIRE_X) / 58.0, (y - FIRE_Y) / 19.0) +
                          (noise(x / 3.0, y / 1.2) - .5) * .3;
            plot(canvas, x, y,
                 glow > .1 ? in_cycle(GLOW, dither(x, y, glow - .1, GLOW_SHADES), glow * .2)
                           : BANK + (y <= top));
        }
    }
    paint_pine(canvas, 14, 156, 92, PINE);
    paint_pine(canvas, 296, 180, 70, PINE);
}

static void paint_fire(const sprq_image *canvas) {
    for (int rise = 0; rise < 22; rise++)
        for (int x = -8; x <= 8; x++) {
            double heat = 1 - hypot((x + sin(rise / 2.5)) / 7, (rise - 3) / 19.0) -
                          noise(x / 1.5, rise / 6.0) * rise / 36;
            if (heat > 0)
                plot(canvas, FIRE_X + x, FIRE_Y - rise,
                     in_cycle(FIRE, heat > .36, rise / 11.0 + noise(x / 2.0, 5)));
        }
    for (int stone = -2; stone <= 2; stone++)
        paint_oval(canvas, FIRE_X + stone * 5, FIRE_Y + 2 - stone * stone / 2, 2.8, 2.2, BANK);
}

static void start(sprq_stage *stage) {
    add_colours(stage);
    sprq_image canvas = new_canvas(SCREEN_WIDTH, SCREEN_HEIGHT);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            plot(&canvas, x, y, y < POOL_LINE ? sky_colour(x, y) : pool_colour(x, y));
    paint_oval(&canvas, 284, 20, 10.5, 10.5, MOON);
    paint_oval(&canvas, 285, 19, 9.2, 9.2, MOON + 1);
    paint_mountains(&canvas, POOL_LINE, 68, MOUNTAIN);
    for (int x = 0; x < SCREEN_WIDTH - 6; x += 3)
        if (fabs(x - (double)FALL_X) > 26 && speckle(x, 8) > .45 && cliff_top(x) < POOL_LINE - 4)
            paint_pine(&canvas, x, cliff_top(x) + 3, 12 + (int)(speckle(x, 9) * 15), PINE);
    for (int x = 0; x < SCREEN_WIDTH; x++)
        for (int y = cliff_top(x); y < POOL_LINE; y++)
            plot(&canvas, x, y, cliff_colour(x, y));
    paint_fall(&canvas);
    paint_bank(&canvas);
    paint_fire(&canvas);
    add_bitmap_layer(stage, &canvas, (sprq_stage_layer){0});
}

static void step(sprq_stage *stage, int frame, unsigned keys) {
    (void)frame;
    for (int i = 0; i < COUNT(cycles); i++) {
        cycles[i].smooth = !(keys & KEY_ACTION);
        cycles[i].backward = keys & KEY_LEFT;
    }
    MUST(sprq_stage_set_cycles(stage, cycles, COUNT(cycles), &failure));
}

int main(int argument_count, char **arguments) {
    const example waterfall = {"Colour cycling", "Left runs it backward; space stops the fading.",
                               start, step};
    return run_example(&waterfall, argument_count, arguments);
}
