/* Any calls on a stage, with any numbers. Drawing may not allocate. */
#include "fuzz/target.h"

enum { WIDTH = 72, HEIGHT = 24, NUMBERS = 8, ACTIONS = 24 };

/* Small numbers take little luck, and the edges of the range are within reach. */
static int32_t take_number(trial *t) {
    uint32_t number = (uint32_t)(int8_t)take_byte(t);
    return (int32_t)(number << take_byte(t) % 32);
}

static sprq_status add_pictures(sprq_stage *stage, unsigned action, const int32_t *n,
                                sprq_error *error) {
    uint8_t pixels[16 * 16 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(i * 7 % 13 * 21);
    sprq_image image = {SPRQ_BUFFER(pixels), 16, 16,
                        .format = n[7] % 2 ? SPRQ_PIXEL_RGBA32 : SPRQ_PIXEL_INDEX8};
    uint8_t palette[256 * 4];
    memset(palette, 255, sizeof palette);
    palette[n[7] >> 3 & 1023] = (uint8_t)n[6];
    image.palette = (sprq_bytes){palette, n[7] & 2 ? sizeof palette : 0};
    sprq_stage_sheet sheet = {sizeof sheet,      n[0], n[1], n[2], n[3], n[4], n[5], n[6],
                              .opaque = n[7] & 4};
    sprq_stage_rect rect = {n[0], n[1], n[2], n[3]};
    sprq_stage_frame frames[] = {{n[0], n[1]}, {n[2], n[3]}};
    sprq_stage_piece pieces[] = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    uint32_t first;
    if (action == 18)
        return sprq_stage_set_picture(stage, n[0], &image, error);
    return action == 0   ? sprq_stage_add_sheet(stage, &image, &sheet, &first, NULL, error)
           : action == 1 ? sprq_stage_add_atlas(stage, &image, n[4], &rect, 1, &first, error)
           : action == 2 ? sprq_stage_add_animation(stage, frames, 2, n[4], &first, error)
                         : sprq_stage_add_metasprite(stage, pieces, 2, &first, error);
}

static sprq_stage_layer layer_from(const int32_t *n, const int32_t *more) {
    return (sprq_stage_layer){sizeof(sprq_stage_layer),
                              n[0],
                              n[1],
                              .parallax_x = n[2] / 16.0,
                              .wrap_x = n[3] & 1,
                              .wrap_y = n[3] & 2,
                              .leftward = n[3] & 4,
                              .invert_window = n[3] & 8,
                              .blend = (uint8_t)n[4],
                              .transparency = (uint8_t)n[5],
                              .palette = n[6],
                              .priority_lift = n[7],
                              .window = {more[0], 0, more[1], more[1]},
                              .scale_x = (float)more[2] / 16,
                              .scale_y = (float)more[3] / 16,
                              .angle = (float)more[4],
                              .pivot_x = more[5],
                              .mosaic_width = more[6],
                              .column_width = more[7]};
}

static sprq_status act(trial *t, sprq_stage *stage, int *layer, sprq_error *error) {
    unsigned action = take_byte(t) % ACTIONS;
    int32_t n[2 * NUMBERS] = {0};
    for (int i = 0; i < (action == 4 ? 2 : 1) * NUMBERS; i++)
        n[i] = take_number(t);
    sprq_stage_layer settings = layer_from(n, n + NUMBERS);
    sprq_stage_sprite sprite = {n[0],
                                n[1],
                                n[2],
                                .pivot_x = (float)n[3],
                                .scale_x = (float)n[4] / 16,
                                .scale_y = (float)n[5] / 16,
                                .angle = (float)n[6],
                                .groups = 1,
                                .blend = n[7] & 7,
                                .in_world = n[7] & 8};
    sprq_stage_cycle cycle = {n[0], n[1], n[2], n[3] & 1, n[3] & 2};
    sprq_stage_line_colour change = {n[4], n[5], {1, 2, 3, 255}};
    int16_t shifts[] = {(int16_t)n[0], (int16_t)n[1], (int16_t)n[2], (int16_t)n[3]};
    sprq_stage_rect rect = {.x = n[0], .y = n[1], .width = n[2], .height = n[3]};
    sprq_stage_sample sample;
    static const uint8_t blend_table[65536] = {1};
    switch (action) {
    case 4:
        return sprq_stage_add_layer(stage, &settings, layer, error);
    case 5:
        return sprq_stage_set_map(stage, *layer, n[0], n[1], n[2], (uint32_t *)n + 4, 4, error);
    case 6:
        return sprq_stage_set_objects(stage, *layer, &sprite, 1, error);
    case 7:
        return sprq_stage_push_sprites(stage, &sprite, 1, error);
    case 8:
        return sprq_stage_set_table(stage, *layer, (uint8_t)n[0], n + 4, 4, error);
    case 9:
        return sprq_stage_set_displacement(stage, *layer, n[4], shifts, 4, error);
    case 10:
        return sprq_stage_set_cycles(stage, &cycle, 1, error);
    case 11:
        return n[0] ? sprq_stage_set_blend_table(stage, SPRQ_BYTES(blend_table), error)
                    : sprq_stage_set_line_colours(stage, &change, 1, error);
    case 12:
        sprq_stage_set_time(stage, n[2], NULL);
        return sprq_stage_set_camera(stage, n[0], n[1], error);
    case 13:
        return sprq_stage_set_colours(stage, n[0], SPRQ_BYTES(n), error);
    case 14:
        return sprq_stage_remove_layer(stage, n[0], error);
    case 15:
        if (n[2])
            sprq_stage_clear_sprites(stage);
        return sprq_stage_remove_pictures(stage, n[0], n[1], error);
    case 16:
        return sprq_stage_add_font(stage, n[0], n[1],
                                   &(sprq_stage_font){sizeof(sprq_stage_font), .spacing = n[2],
                                                      .line_height = n[3], .space_width = n[4],
                                                      .proportional = n[5]},
                                   &sprite.cell, error);
    case 17:
        return sprq_stage_push_text(
            stage, &sprite, "!\" !\n#",
            &(sprq_stage_text){sizeof(sprq_stage_text), n[7], (float)n[3] / 4}, error);
    case 19:
        return sprq_stage_measure_text(stage, n[0], "!\" !\n#", NULL, &rect, error);
    case 20:
        return n[0] ? sprq_stage_set_bitmap(stage, *layer, n[0], error)
                    : sprq_stage_set_cells(stage, *layer, n[1], n[2], n[3], (uint32_t *)n + 4, 4,
                                           error);
    case 21:
        return (n[2] ? sprq_stage_sample_screen : sprq_stage_sample_layer)(stage, *layer, n[0],
                                                                           n[1], &sample, error);
    case 22:
        return sprq_stage_blend_colours(stage, n[0], n[1], SPRQ_BYTES(n), (uint8_t)n[2], n[3],
                                        error);
    case 23:
        return n[4] ? sprq_stage_scroll(stage, *layer, n[0], n[1], error)
                    : sprq_stage_set_mask(stage, &rect, error);
    default:
        return add_pictures(stage, action, n, error);
    }
}

static void act_between_lines(sprq_stage *stage, int line, void *user) {
    trial *t = user;
    int layer = line % 2;
    if (t->input.size > 0)
        ok(t, act(t, stage, &layer, &t->error));
}

/* The steps that are left are taken one to a line. */
static void draw_by_line(trial *t, sprq_stage *stage, const sprq_image *image) {
    sprq_error error = {0};
    sprq_status status = sprq_stage_draw_lines(stage, image, act_between_lines, t, &error);
    t->error = error;
    ok(t, status);
}

void fuzz_stage(trial *t) {
    sprq_stage_desc desc = {sizeof desc, WIDTH, HEIGHT, .sprites = 16};
    sprq_stage *stage;
    sprq_stage_hit hits[4];
    size_t count;
    int layer = 0;
    if (!ok(t, sprq_stage_create(&desc, &stage, &t->error)))
        return;
    for (int steps = 0; steps < 24 && t->input.size > 0; steps++)
        ok(t, act(t, stage, &layer, &t->error));
    ok(t, sprq_stage_collide(stage, 1, 1, hits, SPRQI_COUNT(hits), &count, &t->error));
    sprq_image image = {spare((size_t)4 * WIDTH * HEIGHT), WIDTH, HEIGHT,
                        .format = SPRQ_PIXEL_RGBA32};
    size_t before = bytes_allocated;
    ok(t, sprq_stage_draw(stage, &image, &t->error));
    REQUIRE(bytes_allocated == before);
    if (t->input.size > 0)
        draw_by_line(t, stage, &image);
    keep(t, image.pixels.data, image.pixels.size);
    free(image.pixels.data);
    sprq_stage_destroy(stage);
}
