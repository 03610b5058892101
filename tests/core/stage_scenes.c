/* Random scenes. Each draws its own odds for every feature, so that some are plain enough for the
 * fastest paths and others mix everything. */
#include "stage_model.h"
#include "support/random.h"
#include "support/test.h"

enum { FIRST_LOOSE = 9, FIRST_COMPOUND = 15, FIRST_METASPRITE = 18 };

static model scene;
static uint64_t seed;
static struct {
    int palette, own, colour, ragged, effect, window, priority;
} odds;

#define PICK(array) (array)[between(0, (int)(sizeof(array) / sizeof *(array)) - 1)]

static int between(int least, int most) {
    return random_between(&seed, least, most);
}

static bool chance(int percent) {
    return between(0, 99) < percent;
}

static sprq_rgba any_colour(void) {
    sprq_rgba colour;
    random_fill(&seed, &colour, sizeof colour);
    return colour;
}

static int any_palette(void) {
    return !chance(odds.palette) ? 0 : chance(97) || odds.own ? between(1, 3) : 255;
}

static float any_scale(void) {
    static const float scales[] = {0, 1, 2, 0.5F, 3, 1.25F, -1, 0.3F};
    return chance(3) ? MODEL_TINY : PICK(scales);
}

static sprq_stage_rect any_rect(void) {
    sprq_stage_rect rect;
    rect.x = between(-10, scene.width);
    rect.y = between(-10, scene.height);
    rect.width = between(0, scene.width);
    rect.height = between(0, scene.height);
    return rect;
}

static uint32_t any_cell(int first, int last) {
    uint32_t cell = (uint32_t)between(first, last);
    cell |= (uint32_t)any_palette() << SPRQ_CELL_PALETTE_SHIFT;
    cell |= chance(odds.priority) ? SPRQ_CELL_PRIORITY : 0;
    return cell | (uint32_t)between(0, 7) << 29;
}

static void make_still(model_picture *picture, int width, int height, int top_index) {
    picture->width = width;
    picture->height = height;
    picture->true_colour = chance(odds.colour);
    picture->palette = any_palette();
    if (chance(odds.own)) {
        uint64_t kind = odds.own == 100 ? picture->width > 8 : between(0, 2);
        picture->own_size = 16;
        top_index = 15 >> kind;
        random_fill(&kind, picture->own, sizeof picture->own);
        for (int i = 0; i < picture->own_size; i++)
            picture->own[i].a = 255;
    }
    bool soft = chance(50);
    for (int i = 0; i < width * height; i++) {
        sprq_rgba colour = any_colour();
        colour.a = chance(30) ? 0 : soft ? colour.a : 255;
        if (picture->true_colour)
            memcpy(&picture->pixels[4 * i], &colour, 4);
        else
            picture->pixels[i] = colour.a ? (uint8_t)between(1, top_index) : 0;
    }
}

/* Tiles, then stills of any size, then animations of tiles, metasprites and animations of those. */
static void make_pictures(int width, int height) {
    int top_index = chance(50) ? scene.palette_size - 1 : 7;
    scene.picture_count = MODEL_PICTURES;
    for (int i = 1; i < MODEL_PICTURES; i++) {
        model_picture *picture = &scene.pictures[i];
        if (i < FIRST_LOOSE && chance(odds.ragged)) {
            int least = width < height ? width : height, tall = between(1, 2 * least);
            make_still(picture, between(1, 2 * least), tall, top_index);
            picture->offset_x = between(-least, least);
            picture->offset_y = between(-least, least);
        } else if (i < FIRST_LOOSE) {
            make_still(picture, width, height, top_index);
        } else if (i < FIRST_COMPOUND) {
            int tall = between(1, 40);
            make_still(picture, between(1, 80), tall, top_index);
        } else if (i < FIRST_METASPRITE || i >= FIRST_METASPRITE + 3) {
            picture->frame_count = between(1, MODEL_PARTS);
            picture->loop = chance(70);
            for (int j = 0; j < picture->frame_count; j++) {
                picture->frames[j].picture = i < FIRST_METASPRITE
                                                 ? between(!chance(odds.ragged), FIRST_LOOSE - 1)
                                                 : between(FIRST_METASPRITE, FIRST_METASPRITE + 2);
                picture->frames[j].duration = between(1, 400);
            }
        } else {
            picture->piece_count = between(1, MODEL_PARTS);
            for (int j = 0; j < picture->piece_count; j++) {
                picture->pieces[j].cell = any_cell(1, FIRST_COMPOUND - 1);
                picture->pieces[j].x = between(-20, 10);
                picture->pieces[j].y = between(-20, 10);
            }
        }
    }
}

static void make_sprite(sprq_stage_sprite *sprite) {
    sprite->cell = any_cell(0, MODEL_PICTURES - 1);
    sprite->x = between(-20, scene.width + 5);
    sprite->y = between(-20, scene.height + 5);
    sprite->z = between(0, 4);
    sprite->start_time = between(0, 1200);
    sprite->groups = between(0, 3);
    sprite->in_world = chance(30);
    sprite->masked = chance(odds.window);
    sprite->pivot_x = chance(50) ? 0 : (float)between(-20, 80) / 4;
    sprite->pivot_y = chance(50) ? 0 : (float)between(-20, 80) / 4;
    sprite->scale_x = chance(odds.effect) ? any_scale() : 0;
    sprite->scale_y = chance(odds.effect) ? any_scale() : 0;
    sprite->angle = chance(odds.effect) ? PICK(model_angles) : 0;
    sprite->blend = chance(odds.colour) ? between(0, SPRQ_BLEND_COUNT - 1) : 0;
    sprite->transparency = chance(odds.colour) ? between(0, 255) : 0;
    sprite->tint = chance(odds.colour) ? any_colour() : sprite->tint;
    sprite->id = between(0, 1000000);
    sprite->zero_hides = chance(10);
}

static void make_map(model_layer *layer, int width, int height) {
    bool bitmap = chance(15);
    int blanks = chance(70) ? 20 : 90;
    layer->columns = bitmap ? 1 : between(1, 20);
    layer->rows = bitmap ? 1 : between(1, 12);
    layer->cell_width = width;
    layer->cell_height = height;
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        uint32_t cell = chance(blanks) ? 0
                        : chance(85)   ? any_cell(1, FIRST_LOOSE - 1)
                                       : any_cell(FIRST_COMPOUND, FIRST_METASPRITE - 1);
        layer->cells[i] = width == height || (odds.ragged && width <= 2 * height)
                              ? cell
                              : cell & ~SPRQ_CELL_FLIP_D;
    }
    if (bitmap) {
        layer->cells[0] = any_cell(FIRST_LOOSE, FIRST_COMPOUND - 1) & ~SPRQ_CELL_FLIP_D;
        layer->cell_width = scene.pictures[layer->cells[0] & SPRQ_CELL_PICTURE].width;
        layer->cell_height = scene.pictures[layer->cells[0] & SPRQ_CELL_PICTURE].height;
    }
}

static void make_tables(model_layer *layer) {
    for (int table = 0; table < SPRQ_STAGE_TABLE_COUNT; table++) {
        if (!chance(table == SPRQ_TABLE_WINDOW   ? odds.window
                    : table == SPRQ_TABLE_LINE_X ? 30
                                                 : odds.effect / 2))
            continue;
        int size = table == SPRQ_TABLE_AFFINE ? 4 : table == SPRQ_TABLE_WINDOW ? 2 : 1;
        int range = table == SPRQ_TABLE_AFFINE ? 3 << 16
                    : chance(70)               ? 60
                                               : 400,
            steady = between(0, 95);
        layer->table_sizes[table] = size * between(1, MODEL_TABLE / size);
        int32_t *values = layer->tables[table];
        for (int i = 0; i < layer->table_sizes[table]; i++)
            values[i] = i >= size && chance(steady) ? values[i - size] : between(-range / 2, range);
    }
    if (chance(odds.effect / 2)) {
        int range = chance(80) ? 4 : 300;
        layer->displacement_width = between(1, 40);
        layer->displacement_rows = between(1, 5);
        for (int i = 0; i < 2 * 40 * 5; i++)
            layer->displacement[i] = (int16_t)between(-range, range);
    }
}

static void make_settings(sprq_stage_layer *s) {
    s->struct_size = sizeof *s;
    s->wrap_x = chance(65);
    s->wrap_y = chance(65);
    s->scroll_x = s->wrap_x ? between(-100000, 100000) : between(-40, 30);
    s->scroll_y = s->wrap_y ? between(-100000, 100000) : between(-20, 20);
    s->parallax_x = between(-1, 5) / 4.0;
    s->parallax_y = between(0, 3) / 3.0;
    s->hidden = chance(4);
    s->leftward = chance(50);
    s->upward = chance(50);
    s->z = between(-1, 4);
    s->priority_lift = between(0, 3);
    s->palette = any_palette();
    s->blend = chance(odds.colour) ? (sprq_blend)between(0, SPRQ_BLEND_COUNT - 1) : SPRQ_BLEND_MIX;
    s->transparency = chance(odds.colour) ? between(0, 255) : 0;
    s->tint = chance(odds.colour / 2) ? any_colour() : s->tint;
    s->fill = chance(odds.colour / 2) ? any_colour() : s->fill;
    s->window = chance(odds.window) ? any_rect() : s->window;
    s->invert_window = chance(odds.window / 2);
    s->scale_x = chance(odds.effect / 2) ? any_scale() : 0;
    s->scale_y = chance(odds.effect / 2) ? any_scale() : 0;
    s->angle = chance(odds.effect / 2) ? PICK(model_angles) : 0;
    s->pivot_x = between(-10, scene.width);
    s->pivot_y = between(-10, scene.height);
    s->mosaic_width = chance(odds.effect / 3) ? between(1, 9) : 0;
    s->mosaic_height = chance(odds.effect / 3) ? between(1, 9) : 0;
    s->column_width = chance(50) ? between(1, 40) : 0;
    s->zero_hides = chance(3);
}

static void make_colours(void) {
    /* Every palette that any_palette can add up to. */
    for (int palette = 0; palette < 4 * 255 + 16; palette++)
        if (palette % 255 < 16)
            random_fill(&seed,
                        &scene.colours[palette * scene.palette_size % SPRQ_STAGE_MAX_COLOURS],
                        4 * scene.palette_size);
    scene.colours[0].a = chance(30) ? 0 : 200;
    for (int i = 0; i < 256 * 256; i++)
        scene.blend_table[i] = (uint8_t)(i / 256 * 3 ^ i);
    scene.cycle_count = chance(30) ? 2 : 0;
    for (int i = 0; i < scene.cycle_count; i++)
        scene.cycles[i] = (sprq_stage_cycle){i * 4, 4 + i, 70 + i, scene.time & 1, scene.time & 2};
    scene.change_count = chance(30) ? between(1, 12) : 0;
    for (int i = 0, line = -1; i < scene.change_count; i++) {
        scene.changes[i].line = line += between(0, 6);
        scene.changes[i].number = between(0, 7);
        scene.changes[i].colour = any_colour();
    }
}

const model *model_random(uint64_t scene_number) {
    static const int sizes[][2] = {{8, 8},   {8, 8}, {8, 8},   {16, 16}, {16, 16},
                                   {32, 16}, {8, 5}, {12, 20}, {4, 4},   {48, 3}};
    static const int rates[] = {0, 0, 0, 15, 50};
    seed = scene_number;
    memset(&scene, 0, sizeof scene);
    odds.palette = PICK(rates);
    odds.own = chance(15) ? 100 : PICK(rates);
    odds.colour = PICK(rates);
    odds.ragged = PICK(rates) / 2;
    odds.effect = chance(40) ? 0 : between(10, 60);
    odds.window = PICK(rates);
    odds.priority = PICK(rates);
    /* Some are wide enough to have several bands. */
    bool wide = scene_number % 64 == 63;
    scene.width = wide ? between(600, 800) : between(1, 150);
    scene.height = wide ? 40 : between(1, 24);
    scene.palette_size = chance(50) ? 256 : 16;
    scene.time = between(0, 1000);
    scene.camera_x = between(-20, 20);
    scene.camera_y = between(-10, 10);
    scene.mask = any_rect();
    make_colours();
    const int *size = PICK(sizes);
    make_pictures(size[0], size[1]);
    scene.layer_count = between(0, MODEL_LAYERS);
    for (model_layer *layer = scene.layers; layer < scene.layers + scene.layer_count; layer++) {
        make_settings(&layer->settings);
        if (chance(90))
            make_map(layer, size[0], size[1]);
        make_tables(layer);
        layer->object_count = chance(25) ? MODEL_PARTS : 0;
        for (int i = 0; i < layer->object_count; i++) {
            make_sprite(&layer->objects[i]);
            layer->objects[i].x += layer->settings.scroll_x;
            layer->objects[i].y += layer->settings.scroll_y;
        }
    }
    scene.sprite_count = between(0, MODEL_SPRITES);
    for (int i = 0; i < scene.sprite_count; i++)
        make_sprite(&scene.sprites[i]);
    return &scene;
}

static sprq_status build_picture(sprq_stage *stage, const model_picture *picture,
                                 uint32_t *number) {
    if (picture->frame_count)
        return sprq_stage_add_animation(stage, picture->frames, picture->frame_count, picture->loop,
                                        number, &test_error);
    if (picture->piece_count)
        return sprq_stage_add_metasprite(stage, picture->pieces, picture->piece_count, number,
                                         &test_error);
    sprq_image image = {.pixels = {(void *)picture->pixels, sizeof picture->pixels},
                        .width = picture->width,
                        .height = picture->height,
                        .format = picture->true_colour ? SPRQ_PIXEL_RGBA32 : SPRQ_PIXEL_INDEX8,
                        .palette = {picture->own, picture->own_size * sizeof(sprq_rgba)}};
    sprq_stage_sheet sheet = {.struct_size = sizeof sheet,
                              .offset_x = picture->offset_x,
                              .offset_y = picture->offset_y,
                              .palette = picture->palette};
    return sprq_stage_add_sheet(stage, &image, &sheet, number, NULL, &test_error);
}

static sprq_status build_layer_part(sprq_stage *stage, int number, const model_layer *layer,
                                    int part) {
    switch (part) {
    case SPRQ_STAGE_TABLE_COUNT:
        return sprq_stage_set_layer(stage, number, &layer->settings, &test_error);
    case SPRQ_STAGE_TABLE_COUNT + 1:
        return sprq_stage_set_map(stage, number, layer->cell_width, layer->cell_height,
                                  layer->columns, layer->cells, layer->columns * layer->rows,
                                  &test_error);
    case SPRQ_STAGE_TABLE_COUNT + 2:
        return sprq_stage_set_displacement(
            stage, number, layer->displacement_width, layer->displacement,
            2 * layer->displacement_width * layer->displacement_rows, &test_error);
    case SPRQ_STAGE_TABLE_COUNT + 3:
        return sprq_stage_set_objects(stage, number, layer->objects, layer->object_count,
                                      &test_error);
    default:
        return sprq_stage_set_table(stage, number, part, layer->tables[part],
                                    layer->table_sizes[part], &test_error);
    }
}

static sprq_status build_part(sprq_stage *stage, const model *from, int part) {
    switch (part) {
    case 0:
        return sprq_stage_set_colours(stage, 0, SPRQ_BYTES(from->colours), &test_error);
    case 1:
        return sprq_stage_set_blend_table(stage, SPRQ_BYTES(from->blend_table), &test_error);
    case 2:
        return sprq_stage_set_cycles(stage, from->cycles, from->cycle_count, &test_error);
    case 3:
        return sprq_stage_set_line_colours(stage, from->changes, from->change_count, &test_error);
    case 4:
        return sprq_stage_push_sprites(stage, from->sprites, from->sprite_count, &test_error);
    case 5:
        return sprq_stage_set_mask(stage, &from->mask, &test_error);
    case 6:
        return sprq_stage_set_camera(stage, from->camera_x, from->camera_y, &test_error);
    case 7:
        return sprq_stage_set_time(stage, from->time, &test_error);
    default:
        for (int i = 0; i < from->layer_count; i++)
            ASSERT_OK(build_layer_part(stage, i, &from->layers[i], part - 8));
        return SPRQ_OK;
    }
}

sprq_stage *model_build(const model *from, sprq_tier tier, int turn, const sprq_image *early) {
    enum { PARTS = 8 + SPRQ_STAGE_TABLE_COUNT + 4 };
    sprq_stage_desc desc = {.struct_size = sizeof desc,
                            .width = from->width,
                            .height = from->height,
                            .palette_size = from->palette_size,
                            .sprites = MODEL_SPRITES,
                            .workers = 2,
                            .tier = tier};
    sprq_stage *stage;
    ASSERT_OK(sprq_stage_create(&desc, &stage, &test_error));
    /* Pictures that go again leave a gap for the scene's to be moved into. */
    uint32_t number, spare = (uint32_t)from->picture_count;
    for (uint32_t i = 1; i < spare; i++)
        ASSERT_OK(build_picture(stage, &from->pictures[FIRST_LOOSE], &number));
    ASSERT_OK(build_picture(stage, &from->pictures[1], &spare));
    ASSERT_OK(sprq_stage_remove_pictures(stage, 1, spare - 1, &test_error));
    for (uint32_t i = 1; i < spare; i++)
        ASSERT_OK(build_picture(stage, &from->pictures[i], &number));
    for (int i = 0; i < from->layer_count; i++)
        ASSERT_OK(sprq_stage_add_layer(stage, NULL, NULL, &test_error));
    for (int i = 0; i < PARTS; i++) {
        if (early && i == PARTS - 1)
            ASSERT_OK(sprq_stage_draw(stage, early, &test_error));
        ASSERT_OK(build_part(stage, from, (turn + i) % PARTS));
    }
    if (turn % 3 == 0)
        ASSERT_OK(sprq_stage_remove_pictures(stage, spare, 1, &test_error));
    return stage;
}
