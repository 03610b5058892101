/* Balloons over a lake: objects go through the priority queue into a Mega Drive's sprite table, and
 * are drawn over two scrolling planes. The sky's gradient and the lake are raster effects. */
#include "art.h"
#include "sprq/io.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 320, HEIGHT = 224, FRAMES = 2000, FRAME_SHOWN = 120, ZOOM = 3 };

/* Things of one kind share a queue level; the nearer are larger and faster. */
static const struct {
    int frame, count, level, top, bottom;
    double speed;
    bool before_trees;
} kinds[] = {{BIG_BALLOON, 2, 0, 44, 120, 0.55, true},
             {BOAT, 4, 1, 172, 208, 0.3, true},
             {BIRD_UP, 14, 2, 30, 110, 0.9, true},
             {MIDDLE_BALLOON, 7, 4, 20, 110, 0.25, true},
             {SMALL_BALLOON, 13, 7, 16, 128, 0.1, false}};

static art scenery;
static uint8_t cram[SPRQ_MD_CRAM_SIZE], vsram[SPRQ_MD_VSRAM_SIZE];
static const uint8_t registers[SPRQ_MD_REGISTER_COUNT] = {
    [1] = 0x44, /* display on */
    [2] = PLANE_A >> 10,
    [4] = PLANE_B >> 13,
    [5] = SPRITE_TABLE >> 9,
    [11] = 0x03, /* scroll each line */
    [12] = 0x81, /* 320 pixels wide */
    [13] = SCROLL_TABLE >> 10,
    [16] = 0x01 /* planes of 64x32 cells */
};
static sprq_error error;

static void check(sprq_status status) {
    if (status != SPRQ_OK) {
        fprintf(stderr, "demo: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void put_word(uint8_t *memory, int index, int value) {
    memory[2 * index] = (uint8_t)(value >> 8);
    memory[2 * index + 1] = (uint8_t)value;
}

static void move_sprites(sprq_queue *queue, int time) {
    sprq_object objects[64];
    uint32_t count = 0;
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        for (int i = 0; i < kinds[kind].count; i++, count++) {
            double along = (i + 0.4 * sin(count * 7.0)) / kinds[kind].count,
                   down = fmod(count * 0.618, 1);
            bool flaps = kinds[kind].frame == BIRD_UP && (time / 9 + i) % 2;
            objects[count] = (sprq_object){
                .x = (int)fmod((along + 1) * (WIDTH + 64) + time * kinds[kind].speed, WIDTH + 64) -
                     32,
                .y = (int)(kinds[kind].top + down * (kinds[kind].bottom - kinds[kind].top) +
                           2 * sin(time / 40.0 + i)),
                .frame = (uint32_t)(kinds[kind].frame + flaps),
                .palette = (uint8_t)(1 + count % 3),
                .priority = kinds[kind].before_trees};
            sprq_queue_push(queue, sprq_queue_level(queue, kinds[kind].level), count);
        }
    }
    sprq_sprite sprites[SPRQ_SAT_MAX_SPRITES];
    size_t sprite_count;
    sprq_sat_desc table = {.struct_size = sizeof table, .system = SPRQ_SYSTEM_MD};
    check(sprq_sprites_build(queue, objects, count, &scenery.mappings,
                             (sprq_camera){0, 0, WIDTH, HEIGHT}, sprites, SPRQ_SAT_MAX_SPRITES,
                             &sprite_count, &error));
    check(sprq_sat_pack(&table, sprites, sprite_count,
                        (sprq_buffer){scenery.vram + SPRITE_TABLE, 640}, NULL, &error));
}

/* The line of the planes that a line of the screen shows. */
static int line_shown(int y) {
    return y < HORIZON ? y : HORIZON - 1 - (y - HORIZON) * 5 / 4;
}

static void scroll_planes(int time) {
    for (int y = 0; y < HEIGHT; y++) {
        int ripple =
            y < HORIZON ? 0 : (int)lround((1 + (y - HORIZON) / 20.0) * sin(y * 0.9 + time * 0.1));
        int slowness = y < FOOT_OF_CLOUDS / 2 ? 3 : y < FOOT_OF_CLOUDS ? 5 : 16;
        put_word(scenery.vram + SCROLL_TABLE, 2 * y, ripple - time / 2);
        put_word(scenery.vram + SCROLL_TABLE, 2 * y + 1, ripple - time / slowness);
    }
}

/* Water takes a step of red and of green from a colour. */
static int reflected(int colour) {
    return colour - (colour & 0x00E ? 0x002 : 0) - (colour & 0x0E0 ? 0x020 : 0);
}

static int sky_colour(int y) {
    static const uint16_t sky[] = {0x622, 0x824, 0x826, 0x848, 0x84A,
                                   0x86C, 0x66E, 0x68E, 0x6AE, 0x6CE};
    int band = (line_shown(y) + (y % 2) * 5) / 13, colour = sky[band < 9 ? band : 9];
    return y < HORIZON ? colour : reflected(colour);
}

/* Draws as an emulator would: change video memory, then draw the line. */
static void draw(sprq_console *md, const sprq_image *image) {
    for (int entry = 0; entry < 64; entry++)
        put_word(cram, entry, art_colours[entry / 16][entry % 16]);
    for (int y = 0; y < HEIGHT; y++) {
        for (int entry = 1; y == HORIZON && entry < 16; entry++)
            put_word(cram, entry, reflected(art_colours[0][entry]));
        put_word(cram, 0, sky_colour(y));
        put_word(vsram, 0, line_shown(y) - y);
        put_word(vsram, 1, line_shown(y) - y);
        check(sprq_console_draw_lines(md, image, y, 1, &error));
    }
}

static void play(sprq_console *md, sprq_queue *queue, int time, const sprq_image *image) {
    move_sprites(queue, time);
    scroll_planes(time);
    draw(md, image);
}

int main(int argc, char **argv) {
    const char *path = argc > 1 ? argv[1] : "demo.png";
    sprq_md_desc memory = {.struct_size = sizeof memory,
                           .vram = SPRQ_BYTES(scenery.vram),
                           .cram = SPRQ_BYTES(cram),
                           .vsram = SPRQ_BYTES(vsram),
                           .registers = SPRQ_BYTES(registers)};
    sprq_console *md;
    sprq_queue *queue;
    sprq_image screen, poster;
    art_paint(&scenery);
    check(sprq_md_create(&memory, &md, &error));
    check(sprq_queue_create(NULL, &queue, &error));
    check(sprq_image_create(WIDTH, HEIGHT, SPRQ_PIXEL_RGBA32, (sprq_bytes){0}, &screen, &error));
    check(sprq_image_create(WIDTH * ZOOM, HEIGHT * ZOOM, SPRQ_PIXEL_RGBA32, (sprq_bytes){0},
                            &poster, &error));

    clock_t start = clock();
    for (int time = 0; time < FRAMES; time++)
        play(md, queue, time, &screen);
    double microseconds = (double)(clock() - start) * 1e6 / CLOCKS_PER_SEC / FRAMES;
    printf("%s: %.1f us a frame, with new colours and scroll on every line\n",
           sprq_tier_name(sprq_tier_best()), microseconds);

    check(sprq_console_set_scale(md, ZOOM, &error));
    play(md, queue, FRAME_SHOWN, &poster);
    check(sprq_png_save(path, &poster, &error));
    printf("Wrote %s\n", path);

    sprq_image_free(&poster);
    sprq_image_free(&screen);
    sprq_queue_destroy(queue);
    sprq_console_destroy(md);
    return EXIT_SUCCESS;
}
