/* A racer laps an island. The ground is one flat picture, which a table of affine steps lays down
 * in perspective line by line; trees are sprites, scaled by their distance. */
#include "paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { GROUND_SIZE = 1024, HORIZON = 62, SKY_WIDTH = 1056, TREES = 150 };
enum { EYE_HEIGHT = 24, FOCUS = 170, CAR_DISTANCE = 40, ROAD_HALF_WIDTH = 22 };
enum {
    SEA = 1,
    SAND = SEA + 3,
    GRASS = SAND + 2,
    ROAD = GRASS + 2,
    WHITE = ROAD + 2,
    RED,
    GROUND_END
};
enum {
    MOUNTAIN = GROUND_END,
    CLOUD = MOUNTAIN + MOUNTAIN_COLOURS,
    TREE = CLOUD + CLOUD_COLOURS,
    CAR = TREE + TREE_COLOURS
};

static const uint32_t ground_colours[GROUND_END - SEA] = {0x1668c4, 0x1f8ad8, 0x4cc6e0, 0xfdfbe8,
                                                          0xf2d78e, 0x45ad4c, 0x5cc254, 0x4a4c68,
                                                          0x535673, 0xf6f6fa, 0xe83b48};
static const uint32_t haze = 0xd2eef8;

typedef struct point {
    double x, y;
} point;

static point trees[TREES], car;
static double heading = M_PI / 2, speed, lean;
static uint32_t tree_picture, car_picture, shadow_picture;
static int ground_layer, sky_layers[2];

/* The road is a loop around the middle of the ground. */
static point beside_road(double angle, double aside) {
    double radius = 320 + 55 * sin(3 * angle) + 25 * sin(2 * angle + 1) + aside;
    return (point){GROUND_SIZE / 2.0 + radius * cos(angle),
                   GROUND_SIZE / 2.0 + radius * sin(angle)};
}

static double angle_of(point place) {
    return atan2(place.y - GROUND_SIZE / 2.0, place.x - GROUND_SIZE / 2.0);
}

/* Outward is positive. */
static double distance_from_road(point place) {
    double angle = angle_of(place);
    point here = beside_road(angle, 0), next = beside_road(angle + .001, 0);
    double x = next.x - here.x, y = next.y - here.y;
    return ((place.x - here.x) * y - (place.y - here.y) * x) / hypot(x, y);
}

static int ground_colour(int x, int y) {
    double aside = distance_from_road((point){x, y}), angle = angle_of((point){x, y}) + M_PI;
    int stripe = (int)(angle * 32) % 2;
    if (fabs(aside) < ROAD_HALF_WIDTH && y / 12 == GROUND_SIZE / 24 + 4 && x > GROUND_SIZE / 2)
        return (x / 4 + y / 4) % 2 ? WHITE : ROAD;
    if (fabs(aside) < ROAD_HALF_WIDTH)
        return fabs(aside) < .9 && stripe ? WHITE : ROAD + (int)(angle * 16) % 2;
    if (fabs(aside) < ROAD_HALF_WIDTH + 5)
        return stripe ? WHITE : RED;
    double shore = fmax(aside - 34, -aside - 120) - 26 * noise(x / 40.0, y / 40.0);
    if (shore < 0)
        return GRASS + (x / 16 + y / 16) % 2;
    if (shore < 13)
        return SAND + (shore < 10);
    return SEA + (shore < 26 ? 2 : shore < 50 || noise(x / 8.0, y / 8.0) > .7);
}

static void add_sky(sprq_stage *stage) {
    set_colours(stage, CLOUD, COLOURS(0xb4d4f4, 0xe2f0fc, 0xffffff));
    set_mountain_colours(stage, MOUNTAIN, 0x86a6dc, 0x5673b8, 0xffffff, haze);
    sprq_image clouds = new_canvas(SKY_WIDTH, HORIZON), mountains = new_canvas(SKY_WIDTH, HORIZON);
    for (int i = 0; i < 11; i++)
        paint_cloud(&clouds, i * 96, 18 + i * 13 % 24, 34 + i * 29 % 44, CLOUD);
    paint_mountains(&mountains, HORIZON, 40, MOUNTAIN);
    sky_layers[0] = add_bitmap_layer(stage, &clouds, (sprq_stage_layer){.wrap_x = true});
    sky_layers[1] = add_bitmap_layer(stage, &mountains, (sprq_stage_layer){.wrap_x = true});
}

/* The sky is the backdrop, changed on each line. The ground's colours change too, into haze. */
static void add_line_colours(sprq_stage *stage) {
    static sprq_stage_line_colour changes[SCREEN_HEIGHT * GROUND_END];
    size_t count = 0;
    for (int line = 0; line < HORIZON; line++)
        changes[count++] = (sprq_stage_line_colour){
            line, 0, gradient(COLOURS(0x2a6fdc, 0x62b0f2, haze), (double)line / HORIZON)};
    for (int line = HORIZON; line < HORIZON + 48; line++)
        for (int colour = SEA; colour < GROUND_END; colour++)
            changes[count++] = (sprq_stage_line_colour){
                line, colour,
                mix(ground_colours[colour - SEA], haze, pow(1 - (line - HORIZON) / 47.0, 4))};
    MUST(sprq_stage_set_line_colours(stage, changes, count, &failure));
}

static uint32_t add_car(sprq_stage *stage) {
    // clang-format off
    static const char *const left_half[] = {
        "                000",
        "              00556",
        "             055666",
        " 00         0455556",
        "0330        0445555",
        "0320      000044444",
        "0320    00333300000",
        "0220  0033222333377",
        "0220003322222222277",
        "0223333222222222277",
        "0122222200000222277",
        "0112222088888022111",
        "0111110889998801100",
        " 001110899799801011",
        "   0000889998800000",
        "       0888880     ",
        "        00000      "};
    // clang-format on
    set_colours(stage, CAR,
                COLOURS(0x191430, 0xb8500f, 0xffb81f, 0xffe680, 0x1b3a80, 0x2f7fd8, 0xaee9ff,
                        0xffffff, 0xd8326a, 0xff9ec0));
    sprq_image canvas = new_canvas(38, COUNT(left_half));
    paint_rows(&canvas, 0, 0, left_half, COUNT(left_half), CAR);
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width / 2; x++)
            plot(&canvas, canvas.width - 1 - x, y, peek(&canvas, x, y));
    return add_pictures(stage, &canvas, 0, 0);
}

static void start(sprq_stage *stage) {
    add_sky(stage);
    add_line_colours(stage);
    sprq_image ground = new_canvas(GROUND_SIZE, GROUND_SIZE);
    for (int y = 0; y < GROUND_SIZE; y++)
        for (int x = 0; x < GROUND_SIZE; x++)
            plot(&ground, x, y, ground_colour(x, y));
    sprq_stage_layer settings = {.wrap_x = true,
                                 .wrap_y = true,
                                 .window = {0, HORIZON, SCREEN_WIDTH, SCREEN_HEIGHT - HORIZON}};
    ground_layer = add_bitmap_layer(stage, &ground, settings);

    sprq_image tree = new_canvas(48, 60), shadow = new_canvas(41, 9);
    set_colours(stage, TREE, COLOURS(0x14523c, 0x1f7d3f, 0x45ab42, 0x9bdc58, 0x4d2c26, 0x8a5634));
    paint_tree(&tree, TREE);
    paint_oval(&shadow, 20, 4, 20.5, 4.5, CAR);
    tree_picture = add_pictures(stage, &tree, 0, 0);
    shadow_picture = add_pictures(stage, &shadow, 0, 0);
    car_picture = add_car(stage);
    for (int i = 0; i < TREES; i++)
        trees[i] = beside_road(2 * M_PI * i / TREES, i % 5 ? -42 - 70 * speckle(i, 0) : 38);
    car = beside_road(0, 0);
}

static void drive(unsigned keys) {
    double turn = (!!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT)) * .03;
    if (keys & KEY_AUTOPILOT) {
        point goal = beside_road(angle_of(car) + .14, 0);
        turn = remainder(atan2(goal.y - car.y, goal.x - car.x) - heading, 2 * M_PI) * .12;
    }
    double top_speed = fabs(distance_from_road(car)) < ROAD_HALF_WIDTH + 5 ? 2.4 : 1;
    speed += ((keys & (KEY_ACTION | KEY_AUTOPILOT) ? top_speed : 0) - speed) * .03;
    lean += (turn - lean) * .15;
    heading += lean;
    car.x = fmod(car.x + cos(heading) * speed + GROUND_SIZE, GROUND_SIZE);
    car.y = fmod(car.y + sin(heading) * speed + GROUND_SIZE, GROUND_SIZE);
}

static void lay_ground(sprq_stage *stage, point eye, point forward) {
    int32_t table[SCREEN_HEIGHT][4] = {{0}};
    for (int line = HORIZON; line < SCREEN_HEIGHT; line++) {
        double step = EYE_HEIGHT / (line - HORIZON + 1.0); /* ground pixels to a screen pixel */
        double values[4] = {eye.x + (forward.x * FOCUS + forward.y * SCREEN_WIDTH / 2) * step,
                            eye.y + (forward.y * FOCUS - forward.x * SCREEN_WIDTH / 2) * step,
                            -forward.y * step, forward.x * step};
        for (int i = 0; i < 4; i++)
            table[line][i] = (int32_t)(values[i] * 65536);
    }
    MUST(sprq_stage_set_table(stage, ground_layer, SPRQ_TABLE_AFFINE, &table[0][0],
                              sizeof table / sizeof(int32_t), &failure));
}

static int compare_sizes(const void *a, const void *b) {
    const sprq_stage_sprite *first = a, *second = b;
    return (first->scale_x > second->scale_x) - (first->scale_x < second->scale_x);
}

static void push_trees(sprq_stage *stage, point eye, point forward) {
    sprq_stage_sprite sprites[TREES];
    size_t count = 0;
    for (int i = 0; i < TREES; i++) {
        double x = trees[i].x - eye.x, y = trees[i].y - eye.y;
        double distance = x * forward.x + y * forward.y, zoom = FOCUS / distance;
        if (distance < 20 || distance > 520)
            continue;
        float scale = (float)(zoom * (.42 + .16 * speckle(i, 1)));
        sprites[count++] = (sprq_stage_sprite){
            .cell = tree_picture,
            .x = SCREEN_WIDTH / 2 + (int)((y * forward.x - x * forward.y) * zoom),
            .y = HORIZON + (int)(EYE_HEIGHT * zoom),
            .pivot_x = 24,
            .pivot_y = 60,
            .scale_x = scale,
            .scale_y = scale,
            .transparency = (uint8_t)fmax(0, (distance - 420) * 2.5)};
    }
    qsort(sprites, count, sizeof *sprites, compare_sizes);
    MUST(sprq_stage_push_sprites(stage, sprites, count, &failure));
}

static void step(sprq_stage *stage, int frame, unsigned keys) {
    drive(keys);
    point forward = {cos(heading), sin(heading)};
    point eye = {car.x - forward.x * CAR_DISTANCE, car.y - forward.y * CAR_DISTANCE};
    lay_ground(stage, eye, forward);
    int scroll = (int)floor(heading / (2 * M_PI) * SKY_WIDTH);
    MUST(sprq_stage_scroll(stage, sky_layers[0], scroll + frame / 16, 0, &failure));
    MUST(sprq_stage_scroll(stage, sky_layers[1], scroll, 0, &failure));
    push_trees(stage, eye, forward);
    int x = SCREEN_WIDTH / 2, y = HORIZON + EYE_HEIGHT * FOCUS / CAR_DISTANCE;
    sprq_stage_sprite racer[] = {
        {shadow_picture, x, y, .pivot_x = 20, .pivot_y = 4, .transparency = 140},
        {car_picture, x, y - 13 + frame / 16 % 2, .pivot_x = 19, .pivot_y = 10,
         .angle = (float)(lean * 500)}};
    MUST(sprq_stage_push_sprites(stage, racer, COUNT(racer), &failure));
}

int main(int argument_count, char **arguments) {
    const example racer = {"A Mode 7 floor", "Arrows steer; space accelerates.", start, step};
    int status = run_example(&racer, argument_count, arguments);
    printf("The racer is %.0f degrees around, %.0f from the middle of the road\n",
           fmod(angle_of(car) * 180 / M_PI + 360, 360), fabs(distance_from_road(car)));
    return status;
}
