/* A fox runs, jumps and swims for coins. Five layers scroll behind the level, and per-line tables
 * mirror and ripple them in the water. */
#include "platformer_art.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 72, ROWS = 12, LEVEL_WIDTH = COLUMNS * TILE, MOST_COINS = 64 };
enum { Z_PLANTS = 1, Z_GROUND, Z_ACTORS, Z_WATER, Z_SCORE };
enum { GROUP_FOX = 1, GROUP_COINS = 2 };

/* Ground, planks, coins, trees, flowers and weed. The right edge joins the left. */
static const char level[ROWS][COLUMNS + 1] = {
    "                                                                        ",
    "                                                                        ",
    "                                                                        ",
    "                          o o                                           ",
    "                                                  o o                   ",
    "              o o        T    f        o                      o o       ",
    "  T   f  o              ########     o   o      f T    f                ",
    "##########          f   #########               #########             ff",
    "###########====    ##############====    ======##########======     ####",
    "  #######       o    ##########       o           #####        o      ##",
    "w  #####w w  w w   w  ########w w o w   w  o w  w  ### w w  w     ww   #",
    "########################################################################"};

static platformer_art art;
static int level_layers[2];

/* Its position is that of its feet. */
static struct {
    double x, y, speed_x, speed_y;
    bool grounded, faces_left;
} fox = {.x = 5 * TILE, .y = 7 * TILE};

static struct {
    int x, y;
    int taken; /* the frame, or 0 */
} coins[MOST_COINS];
static int coin_count, score;

static char level_at(int column, int row) {
    return row < 0 ? ' ' : row >= ROWS ? '#' : level[row][(column % COLUMNS + COLUMNS) % COLUMNS];
}

static char level_at_point(double x, double y) {
    return level_at((int)floor(x / TILE), (int)floor(y / TILE));
}

static uint32_t ground_cell(int column, int row) {
    if (level_at(column, row) != '#')
        return level_at(column, row) == '=' ? art.plank : 0;
    return art.ground + 16 * (column % 2 + row % 2 * 2) +
           (level_at(column, row - 1) != '#') * OPEN_ABOVE +
           (level_at(column - 1, row) != '#') * OPEN_LEFT +
           (level_at(column + 1, row) != '#') * OPEN_RIGHT +
           (level_at(column, row + 1) != '#') * OPEN_BELOW;
}

/* A tree is one cell, whose picture is larger than the grid. */
static uint32_t plant_cell(int column, int row) {
    char mark = level_at(column, row);
    return mark == 'T' ? art.tree : mark == 'f' ? art.flowers : mark == 'w' ? art.weed : 0;
}

static int add_level_layer(sprq_stage *stage, int z, uint32_t (*cell_at)(int column, int row)) {
    uint32_t cells[ROWS * COLUMNS];
    for (int i = 0; i < COUNT(cells); i++)
        cells[i] = cell_at(i % COLUMNS, i / COLUMNS);
    sprq_stage_layer settings = {sizeof settings, .parallax_x = 1, .wrap_x = true, .z = z};
    int layer;
    MUST(sprq_stage_add_layer(stage, &settings, &layer, &failure));
    MUST(sprq_stage_set_map(stage, layer, TILE, TILE, COLUMNS, cells, COUNT(cells), &failure));
    return layer;
}

static void start(sprq_stage *stage) {
    art = add_platformer_art(stage);
    level_layers[0] = add_level_layer(stage, Z_PLANTS, plant_cell);
    level_layers[1] = add_level_layer(stage, Z_GROUND, ground_cell);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            if (level[row][column] == 'o' && coin_count < MOST_COINS)
                coins[coin_count].x = column * TILE + 3, coins[coin_count++].y = row * TILE + 3;

    sprq_stage_layer water = {sizeof water, .z = Z_WATER, .transparency = 160,
                              .fill = {8, 56, 176, 255},
                              .window = {0, WATER_LINE, SCREEN_WIDTH, SCREEN_HEIGHT - WATER_LINE}};
    MUST(sprq_stage_add_layer(stage, &water, NULL, &failure));
    add_glints(stage, Z_WATER);

    /* Below the water line, each line of the scenery shows one from three times as far above it. */
    int32_t mirror[SCREEN_HEIGHT] = {0};
    for (int line = WATER_LINE; line < SCREEN_HEIGHT; line++)
        mirror[line] = -4 * (line - WATER_LINE) - 1;
    for (int layer = 0; layer < art.scenery_layers; layer++)
        MUST(
            sprq_stage_set_table(stage, layer, SPRQ_TABLE_LINE_Y, mirror, SCREEN_HEIGHT, &failure));
}

static void ripple(sprq_stage *stage, int layer, int frame, double strength) {
    int32_t shifts[SCREEN_HEIGHT] = {0};
    for (int depth = 0; depth < SCREEN_HEIGHT - WATER_LINE; depth++)
        shifts[WATER_LINE + depth] =
            (int32_t)lround(sin(sqrt(depth) * 4.5 - frame / 12.0) * strength * (.5 + depth / 40.0));
    MUST(sprq_stage_set_table(stage, layer, SPRQ_TABLE_LINE_X, shifts, SCREEN_HEIGHT, &failure));
}

static bool fox_touches(double x, double y, char mark) {
    return level_at_point(x - 5, y) == mark || level_at_point(x + 5, y) == mark;
}

static bool fox_is_blocked(double x, double y) {
    return fox_touches(x, y - 1, '#') || fox_touches(x, y - 12, '#');
}

static void move_fox(unsigned keys) {
    bool swims = fox.y > WATER_LINE + 6;
    int direction = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    fox.faces_left = direction ? direction < 0 : fox.faces_left;
    fox.speed_x += (direction * (swims ? 1.1 : 2) - fox.speed_x) * .2;
    fox.speed_y = fmin(fox.speed_y + (keys & KEY_ACTION ? .2 : .35), swims ? .6 : 5);
    if (keys & KEY_ACTION && (fox.grounded || swims))
        fox.speed_y = fox.y > WATER_LINE + 12 ? -1.5 : -4.4;

    if (fox_is_blocked(fox.x + fox.speed_x, fox.y))
        fox.speed_x = 0;
    fox.x += fox.speed_x;

    double floor_y = ceil(fox.y / TILE) * TILE;
    fox.grounded = fox.y + fox.speed_y >= floor_y &&
                   (fox_touches(fox.x, floor_y, '#') || fox_touches(fox.x, floor_y, '='));
    if (fox.grounded)
        fox.y = floor_y;
    if (fox.grounded || fox_is_blocked(fox.x, fox.y + fox.speed_y))
        fox.speed_y = 0;
    fox.y += fox.speed_y;
}

/* Runs right, and jumps at walls, water and coins overhead. */
static unsigned autopilot(void) {
    bool jumps = fox.speed_y < 0 || fox.y > WATER_LINE || fox_is_blocked(fox.x + 18, fox.y) ||
                 level_at_point(fox.x + 30, fox.y - 40) == 'o';
    bool has_footing = false;
    for (int drop = 0; fox.y + drop < WATER_LINE + 8; drop += TILE)
        has_footing |= strchr("#=", level_at_point(fox.x + 4, fox.y + drop)) != NULL;
    return KEY_RIGHT | (jumps || (fox.grounded && !has_footing) ? KEY_ACTION : 0);
}

static void push(sprq_stage *stage, sprq_stage_sprite sprite) {
    MUST(sprq_stage_push_sprites(stage, &sprite, 1, &failure));
}

/* The fox is sprite 0, and coin n is sprite n + 1. */
static void push_actors(sprq_stage *stage, int frame) {
    uint32_t pose = !fox.grounded            ? art.leaping
                    : fabs(fox.speed_x) > .3 ? art.running
                                             : art.standing;
    push(stage, (sprq_stage_sprite){pose | (fox.faces_left ? SPRQ_CELL_FLIP_X : 0),
                                    (int)floor(fox.x) - FOX_WIDTH / 2, (int)fox.y - FOX_HEIGHT + 1,
                                    Z_ACTORS, .groups = GROUP_FOX, .in_world = true});
    for (int i = 0; i < coin_count; i++) {
        int lap = (int)lround((fox.x - coins[i].x) / LEVEL_WIDTH), age = frame - coins[i].taken;
        sprq_stage_sprite coin = {art.coin, coins[i].x + lap * LEVEL_WIDTH, coins[i].y,
                                  Z_ACTORS, .groups = GROUP_COINS,          .in_world = true};
        if (coins[i].taken) {
            coin.cell = age < 20 ? art.sparkle : 0;
            coin.y -= age < 20 ? age : 0;
            coin.groups = 0;
        }
        push(stage, coin);
    }
}

static void collect_coins(sprq_stage *stage, int frame) {
    sprq_stage_hit hits[MOST_COINS];
    size_t count;
    MUST(sprq_stage_collide(stage, GROUP_FOX, GROUP_COINS, hits, MOST_COINS, &count, &failure));
    for (size_t i = 0; i < count; i++)
        coins[hits[i].b - 1].taken = frame;
    score += (int)count;
    for (int i = 0; i < score; i++)
        push(stage, (sprq_stage_sprite){art.coin, 5 + 7 * i, 5, Z_SCORE, .start_time = frame});
}

static void step(sprq_stage *stage, int frame, unsigned keys) {
    move_fox(keys & KEY_AUTOPILOT ? autopilot() : keys);
    MUST(sprq_stage_set_camera(stage, (int)floor(fox.x) - SCREEN_WIDTH * 2 / 5, 0, &failure));
    for (int layer = 0; layer < art.scenery_layers; layer++)
        ripple(stage, layer, frame, 3);
    for (int i = 0; i < COUNT(level_layers); i++)
        ripple(stage, level_layers[i], frame, 1);
    push_actors(stage, frame);
    collect_coins(stage, frame);
}

int main(int argument_count, char **arguments) {
    const example platformer = {"A parallax platformer", "Arrows run; space jumps and swims.",
                                start, step};
    int status = run_example(&platformer, argument_count, arguments);
    printf("%d of %d coins; the fox is at %.0f, %.0f\n", score, coin_count, fox.x, fox.y);
    return status;
}
