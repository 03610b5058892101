#include "platformer_art.h"

#include <math.h>
#include <stdlib.h>

enum {
    SUN = 1,
    CLOUD = SUN + 2,
    MOUNTAIN = CLOUD + CLOUD_COLOURS,
    FAR_PINE = MOUNTAIN + MOUNTAIN_COLOURS,
    NEAR_PINE = FAR_PINE + PINE_COLOURS,
    TREE = NEAR_PINE + PINE_COLOURS,
    GRASS = TREE + TREE_COLOURS,
    ROCK = GRASS + 4,
    GOLD = ROCK + 4,
    FOX = GOLD + 4,
    GLINT = FOX + 5,
    GLINT_COLOURS = 8
};

static void add_colours(sprq_stage *stage) {
    set_colours(stage, SUN, COLOURS(0xffd9a0, 0xfff6d8));
    set_colours(stage, CLOUD, COLOURS(0xc76aa0, 0xf59aa4, 0xffcdb4));
    set_mountain_colours(stage, MOUNTAIN, 0xb36a9e, 0x65498f, 0xffe0d2, 0xf09c96);
    set_colours(stage, FAR_PINE, COLOURS(0x84578f, 0x98628f));
    set_colours(stage, NEAR_PINE, COLOURS(0x453a72, 0x57457c));
    set_colours(stage, TREE, COLOURS(0x173b4d, 0x1f6457, 0x3f9455, 0x9fcb5f, 0x38213a, 0x74413f));
    set_colours(stage, GRASS, COLOURS(0x1c4a4c, 0x2f8451, 0x6ab953, 0xd0ea78));
    set_colours(stage, ROCK, COLOURS(0x271a33, 0x4f2d45, 0x7c464b, 0xb3705a));
    set_colours(stage, GOLD, COLOURS(0x8a4524, 0xe8972c, 0xffd541, 0xfffbd6));
    set_colours(stage, FOX, COLOURS(0x24142b, 0xc2472b, 0xf98436, 0xfff3e0, 0x4fd6e8));
    set_ramp(stage, GLINT, GLINT_COLOURS, COLOURS(0x000000, 0x101820, 0x8c8470, 0x182028));

    static sprq_stage_line_colour sky[SCREEN_HEIGHT];
    for (int line = 0; line < SCREEN_HEIGHT; line++) {
        int band = (line < WATER_LINE ? line : WATER_LINE - 3 * (line - WATER_LINE)) / 4;
        sky[line] = (sprq_stage_line_colour){
            line, 0,
            gradient(COLOURS(0x2f2b6e, 0x70459a, 0xd9689c, 0xffa67f, 0xffd98e), band / 28.0)};
    }
    MUST(sprq_stage_set_line_colours(stage, sky, SCREEN_HEIGHT, &failure));
}

static int add_distant(sprq_stage *stage, sprq_image *canvas, double parallax) {
    return add_bitmap_layer(stage, canvas,
                            (sprq_stage_layer){.parallax_x = parallax, .wrap_x = true});
}

static int add_forest(sprq_stage *stage, int height, int colour, double parallax) {
    sprq_image forest = new_canvas(480, WATER_LINE);
    for (int x = 0; x < forest.width; x++) {
        double wave = sin(x * M_PI / 80 + colour) + sin(x * M_PI / 240 + colour * 2);
        int top = WATER_LINE - (int)(height * (.22 + .16 * wave));
        for (int y = top; y < WATER_LINE; y++)
            plot(&forest, x, y, colour);
        if (wave > -.7 && speckle(x, colour) < 6.0 / height)
            paint_pine(&forest, x, top + 4, (int)(height * (.5 + .5 * speckle(x, 0))), colour);
    }
    return add_distant(stage, &forest, parallax);
}

/* Returns how many layers it made. */
static int add_scenery(sprq_stage *stage) {
    sprq_image sun = new_canvas(SCREEN_WIDTH, WATER_LINE);
    paint_oval(&sun, 238, 66, 22.5, 22.5, SUN);
    paint_oval(&sun, 238, 66, 19.5, 19.5, SUN + 1);
    for (int star = 0; star < 26; star++)
        plot(&sun, (int)(speckle(star, 4) * SCREEN_WIDTH), (int)(pow(speckle(star, 5), 2) * 34),
             CLOUD + star % CLOUD_COLOURS);
    add_distant(stage, &sun, 0);

    sprq_image clouds = new_canvas(480, WATER_LINE);
    for (int i = 0; i < 6; i++)
        paint_cloud(&clouds, i * 80 + 10, 26 + i * 17 % 30, 36 + i * 23 % 50, CLOUD);
    add_distant(stage, &clouds, 1 / 16.0);

    sprq_image mountains = new_canvas(528, WATER_LINE);
    paint_mountains(&mountains, WATER_LINE, 88, MOUNTAIN);
    add_distant(stage, &mountains, 1 / 8.0);

    add_forest(stage, 26, FAR_PINE, 1 / 4.0);
    return add_forest(stage, 40, NEAR_PINE, 1 / 2.0) + 1;
}

/* Stones around scattered points, repeating every two tiles. */
static int stone_shade(int x, int y) {
    double nearest = 99, second = 99, slope = 0;
    for (int i = 0; i < 12; i++) {
        int row = i / 3;
        double across = remainder(x - (i % 3 + row % 2 * .5 + speckle(i, 0) * .5) * 32 / 3, 32);
        double down = remainder(y - (row + speckle(i, 1) * .5) * 8, 32) * 1.3;
        double distance = hypot(across, down);
        second = fmin(second, fmax(distance, nearest));
        if (distance < nearest)
            nearest = distance, slope = across * .5 - down;
    }
    return second - nearest < 1.1 ? 0 : slope > 2.8 ? 3 : slope > -2 ? 2 : 1;
}

static int ground_colour(int x, int y, int open, int pattern) {
    int world_x = x + pattern % 2 * TILE, world_y = y + pattern / 2 * TILE;
    double side = fmin(open & OPEN_LEFT ? x : TILE, open & OPEN_RIGHT ? TILE - 1 - x : TILE);
    double end = fmin(open & OPEN_ABOVE ? y : TILE, open & OPEN_BELOW ? TILE - 1 - y : TILE);
    double inside = 4 - hypot(fmax(4 - side, 0), fmax(4 - end, 0));
    int turf = open & OPEN_ABOVE ? 5 + abs(world_x % 6 - 3) + (speckle(world_x / 3, 0) > .5) : -2;
    if (inside < -.5)
        return 0;
    if (y < turf)
        return GRASS + (y < 1 ? 3 : y < turf - 4 ? 2 : y < turf - 1 ? 1 : 0);
    if (inside < .6 || y < turf + 1)
        return ROCK;
    return ROCK + stone_shade(world_x, world_y);
}

static uint32_t add_ground(sprq_stage *stage) {
    sprq_image tiles = new_canvas(16 * TILE, 4 * TILE);
    for (int y = 0; y < tiles.height; y++)
        for (int x = 0; x < tiles.width; x++)
            plot(&tiles, x, y, ground_colour(x % TILE, y % TILE, x / TILE, y / TILE));
    return add_pictures(stage, &tiles, TILE, TILE);
}

static uint32_t add_plank(sprq_stage *stage) {
    static const char *const log[] = {" 00000  ", "03333300", "03222213",
                                      "02221110", "01111100", " 00000  "};
    sprq_image plank = new_canvas(TILE, TILE);
    for (int x = 0; x < TILE; x += 8)
        paint_rows(&plank, x, 0, log, COUNT(log), ROCK);
    return add_pictures(stage, &plank, 0, 0);
}

static uint32_t animate(sprq_stage *stage, uint32_t first, int count, uint32_t duration) {
    sprq_stage_frame frames[8];
    for (int i = 0; i < count; i++)
        frames[i] = (sprq_stage_frame){first + i, duration};
    uint32_t animation;
    MUST(sprq_stage_add_animation(stage, frames, (size_t)count, true, &animation, &failure));
    return animation;
}

/* Stalks that sway, with a bloom if `petal` is a colour. */
static uint32_t add_plants(sprq_stage *stage, int height, int petal) {
    enum { FRAMES = 6 };
    sprq_image plants = new_canvas(TILE, FRAMES * TILE);
    for (int frame = 0; frame < FRAMES; frame++)
        for (int stalk = 0; stalk < 4; stalk++) {
            int length = height - stalk * 5 % 7, x = 0, y = 0;
            for (int rise = 0; rise < length; rise++) {
                x = 3 + stalk * 3 + (int)lround(sin(frame * M_PI / 3 + rise / 3.0) * rise / 8);
                y = (frame + 1) * TILE - 1 - rise;
                plot(&plants, x, y, GRASS + 1 + (rise > length / 2));
            }
            if (petal && stalk % 3 == 0) {
                paint_oval(&plants, x, y, 1.3, 1.3, petal);
                plot(&plants, x, y, GOLD + 2);
            }
        }
    return animate(stage, add_pictures(stage, &plants, TILE, TILE), FRAMES, 12);
}

static uint32_t add_coin(sprq_stage *stage) {
    enum { FRAMES = 6 };
    sprq_image coins = new_canvas(FRAMES * COIN_SIZE, COIN_SIZE);
    for (int frame = 0; frame < FRAMES; frame++) {
        int x = frame * COIN_SIZE + 5;
        double width = 1.6 + 2.9 * fabs(cos(frame * M_PI / FRAMES));
        paint_oval(&coins, x, 5, width, 4.9, GOLD);
        paint_oval(&coins, x, 5, width - .9, 3.9, GOLD + 2);
        paint_oval(&coins, x, 5, .9, 2.5, GOLD + (frame < FRAMES / 2 ? 1 : 3));
        plot(&coins, x + (int)(width / 2), 3, GOLD + 3);
    }
    return animate(stage, add_pictures(stage, &coins, COIN_SIZE, COIN_SIZE), FRAMES, 6);
}

static uint32_t add_sparkle(sprq_stage *stage) {
    sprq_image sparkle = new_canvas(9, 9);
    paint_oval(&sparkle, 4, 4, 4.5, .9, GOLD + 2);
    paint_oval(&sparkle, 4, 4, .9, 4.5, GOLD + 2);
    paint_oval(&sparkle, 4, 4, 1.6, 1.6, GOLD + 3);
    return add_pictures(stage, &sparkle, 0, 0);
}

/* Returns the first of four pictures: standing, then three strides. */
static uint32_t add_fox(sprq_stage *stage) {
    // clang-format off
    static const char *const body[] = {
        "           00    00   ",
        "           020  020   ",
        " 000       03200230   ",
        "03330      02222220   ",
        "033320    0222222220  ",
        "032222    02220222020 ",
        "0222220   012202220230",
        "0122220000013333333300",
        " 01222022244433333000 ",
        "  011122222244444 0   ",
        "   0012222222233 0    ",
        "     012222223330     ",
        "     011111113300     "};
    static const char *const legs[4][3] = {
        {"     0110000110       ", "     010   010        ", "     000   000        "},
        {"    0110000001100     ", "  00100     00110     ", "  000         000     "},
        {"     0110000110       ", "     0010  0100       ", "      000  00         "},
        {"      01100110        ", "       010010         ", "        0000          "}};
    // clang-format on
    sprq_image fox = new_canvas(4 * FOX_WIDTH, FOX_HEIGHT);
    for (int pose = 0; pose < 4; pose++) {
        int drop = pose != 1;
        paint_rows(&fox, pose * FOX_WIDTH, drop, body, COUNT(body), FOX);
        paint_rows(&fox, pose * FOX_WIDTH, drop + COUNT(body), legs[pose], 3, FOX);
    }
    return add_pictures(stage, &fox, FOX_WIDTH, FOX_HEIGHT);
}

platformer_art add_platformer_art(sprq_stage *stage) {
    add_colours(stage);
    sprq_image tree = new_canvas(3 * TILE, 60);
    paint_tree(&tree, TREE);
    platformer_art art = {.scenery_layers = add_scenery(stage)};
    art.tree = add_pictures(stage, &tree, 0, 0);
    art.ground = add_ground(stage);
    art.plank = add_plank(stage);
    art.flowers = add_plants(stage, 8, FOX + 3);
    art.weed = add_plants(stage, 15, 0);
    art.coin = add_coin(stage);
    art.sparkle = add_sparkle(stage);
    art.standing = add_fox(stage);
    art.leaping = art.standing + 1;
    art.running = animate(stage, art.leaping, 3, 6);
    return art;
}

int add_glints(sprq_stage *stage, int z) {
    sprq_image glints = new_canvas(SCREEN_WIDTH, SCREEN_HEIGHT - WATER_LINE);
    for (int x = 0; x < glints.width; x++)
        plot(&glints, x, 0, GLINT + GLINT_COLOURS);
    for (int i = 0; i < 90; i++) {
        int y = 2 + (int)(pow(speckle(i, 8), 2) * 30);
        paint_oval(&glints, (int)(speckle(i, 9) * SCREEN_WIDTH), y,
                   2 + speckle(i, 3) * (3 + y / 4.0), .9, GLINT + i % GLINT_COLOURS);
    }
    set_colours(stage, GLINT + GLINT_COLOURS, COLOURS(0x70888c));
    sprq_stage_cycle twinkle = {GLINT, GLINT_COLOURS, .duration = 10};
    MUST(sprq_stage_set_cycles(stage, &twinkle, 1, &failure));
    return add_bitmap_layer(stage, &glints,
                            (sprq_stage_layer){.scroll_y = -WATER_LINE,
                                               .parallax_x = 1,
                                               .wrap_x = true,
                                               .z = z,
                                               .blend = SPRQ_BLEND_ADD});
}
