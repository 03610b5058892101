/* A stage's life, its clock and camera, and the checks that its calls share. */
#include "stage/stage.h"

#include "base/tier.h"

enum { STAGE_DEFAULT_LEVELS = 8, STAGE_DEFAULT_SPRITES = 16384, STAGE_MAX_WORKERS = 256 };

static sprq_status stage_read_desc(const sprq_stage_desc *given, sprq_stage_desc *desc,
                                   sprq_error *error) {
    SPRQI_TRY(sprqi_read_desc(desc, sizeof *desc, given, error));
    desc->palette_size = desc->palette_size ? desc->palette_size : 256;
    desc->z_levels = desc->z_levels ? desc->z_levels : STAGE_DEFAULT_LEVELS;
    desc->sprites = desc->sprites ? desc->sprites : STAGE_DEFAULT_SPRITES;
    desc->workers = desc->workers ? desc->workers : 1;
    SPRQI_TRY(sprqi_check_range("width", desc->width, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("height", desc->height, 1, SPRQ_IMAGE_MAX_SIDE, error));
    SPRQI_TRY(sprqi_check_range("palette_size", desc->palette_size, 2, 256, error));
    if (desc->palette_size & (desc->palette_size - 1))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "palette_size is %d, but must be a power of two", desc->palette_size);
    SPRQI_TRY(sprqi_check_range("z_levels", desc->z_levels, 1, SPRQ_QUEUE_MAX_LEVELS, error));
    SPRQI_TRY(sprqi_check_range("sprites", desc->sprites, 1,
                                SPRQ_QUEUE_MAX_OBJECTS / desc->z_levels, error));
    SPRQI_TRY(sprqi_check_range("workers", desc->workers, 1, STAGE_MAX_WORKERS, error));
    return sprqi_tier_resolve(&desc->tier, error);
}

static sprq_status stage_fill(sprq_stage *stage, sprq_error *error) {
    const sprq_stage_desc *desc = &stage->desc;
    static const uint16_t unplaced[SPRQI_OWN_PALETTES] = {0};
    stage->revision = 1;
    stage->atlas.own_bases = unplaced;
    stage->atlas.palette_bits = sprqi_lowest_bit((uint64_t)desc->palette_size);
    for (stage->bin_bits = 4; desc->height > SPRQI_STAGE_BINS << stage->bin_bits;)
        stage->bin_bits++;

    stage->colours = SPRQI_NEW(sprq_rgba, SPRQ_STAGE_MAX_COLOURS);
    stage->workers = SPRQI_NEW(sprqi_worker, desc->workers);
    if (!stage->colours || !stage->workers)
        return SPRQI_NO_MEMORY(error);
    stage->colours[0].a = 255;
    for (int i = 0; i < desc->workers; i++) {
        stage->workers[i].painter = sprqi_painter_create(desc->width, desc->height, desc->tier);
        if (!stage->workers[i].painter)
            return SPRQI_NO_MEMORY(error);
    }

    /* Picture 0 and surface 0 are nothing. */
    const sprqi_surface blank = {0};
    const sprqi_stage_picture nothing = {.ready = 255}; /* under all eight flips */
    uint32_t number;
    SPRQI_TRY(sprqi_stage_reserve_surfaces(stage, 1, SPRQI_BLANK_SIZE, error));
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, 1, &number, error));
    sprqi_stage_add_surface(stage, &blank);
    sprqi_stage_put_picture(stage, number, &nothing);
    stage->pixel_count = SPRQI_BLANK_SIZE;
    memset(stage->atlas.pixels, 0, SPRQI_BLANK_SIZE + SPRQI_PAINT_OVERRUN);

    sprq_queue_desc queue = {.struct_size = sizeof queue,
                             .levels = desc->z_levels,
                             .capacity = desc->sprites,
                             .tier = SPRQ_TIER_BEST};
    return sprq_queue_create(&queue, &stage->queue, error);
}

sprq_status sprq_stage_create(const sprq_stage_desc *desc, sprq_stage **stage, sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    *stage = NULL;
    SPRQI_REQUIRE(desc, error);
    sprq_stage_desc read;
    SPRQI_TRY(stage_read_desc(desc, &read, error));
    sprq_stage *made = SPRQI_NEW(sprq_stage, 1);
    if (!made)
        return SPRQI_NO_MEMORY(error);
    made->desc = read;
    sprq_status status = stage_fill(made, error);
    if (status == SPRQ_OK)
        *stage = made;
    else
        sprq_stage_destroy(made);
    return status;
}

void sprq_stage_destroy(sprq_stage *stage) {
    if (!stage)
        return;
    for (size_t i = 0; i < stage->layers.count; i++)
        sprqi_stage_free_layer(&stage->layers.items[i]);
    for (size_t i = 0; i < stage->pictures.count; i++)
        sprqi_free(stage->pictures.items[i].parts);
    for (int i = 0; stage->workers && i < stage->desc.workers; i++) {
        sprqi_painter_destroy(stage->workers[i].painter);
        sprqi_free(stage->workers[i].items.items);
        sprqi_free(stage->workers[i].bins.items);
    }
    sprq_queue_destroy(stage->queue);
    void *blocks[] = {stage->colours,           stage->cycles.items,      stage->line_colours.items,
                      stage->blend_table.items, stage->atlas.pixels,      stage->atlas.offsets,
                      stage->atlas.surfaces,    stage->pictures.items,    stage->own_palettes.items,
                      stage->texts.items,       stage->text_pieces.items, stage->aliases.items,
                      stage->layers.items,      stage->order[0].items,    stage->order[1].items,
                      stage->sprites.items,     stage->workers,           stage};
    for (size_t i = 0; i < SPRQI_COUNT(blocks); i++)
        sprqi_free(blocks[i]);
}

sprq_size sprq_stage_size(const sprq_stage *stage) {
    sprq_size size = {stage ? stage->desc.width : 0, stage ? stage->desc.height : 0};
    return size;
}

sprq_status sprq_stage_set_time(sprq_stage *stage, uint32_t time, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    stage->time = time;
    stage->revision++;
    sprqi_stage_animate(stage);
    if (stage->cycles.count > 0)
        sprqi_stage_forget_colours(stage);
    return SPRQ_OK;
}

sprq_status sprq_stage_set_camera(sprq_stage *stage, int32_t x, int32_t y, sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_TRY(sprqi_stage_check_point("the camera", x, y, error));
    if (stage->pending)
        sprqi_stage_before_camera(stage);
    stage->camera_x = x;
    stage->camera_y = y;
    stage->revision += stage->sprites_in_world || stage->object_pieces > 0;
    return SPRQ_OK;
}

sprq_status sprqi_stage_make_room(sprq_stage *stage, size_t items, sprq_error *error) {
    items += 2 * stage->layers.count + stage->sprite_pieces + stage->object_pieces;
    items = SPRQI_MAX(items, 1); /* a sprite with no pieces still asks where they would go */
    for (int i = 0; i < stage->desc.workers; i++) {
        sprqi_worker *worker = &stage->workers[i];
        if (!SPRQI_LIST_RESERVE(worker->items, items) ||
            !SPRQI_LIST_RESERVE(worker->bins, (items + 63) / 64 * SPRQI_STAGE_BINS))
            return SPRQI_NO_MEMORY(error);
    }
    return SPRQ_OK;
}

sprq_status sprqi_stage_copy(void *items, size_t *count, size_t *capacity, const void *source,
                             size_t source_count, size_t item_size, sprq_error *error) {
    if (!sprqi_reserve(items, capacity, source_count, item_size))
        return SPRQI_NO_MEMORY(error);
    void *copy;
    memcpy(&copy, items, sizeof copy);
    if (source_count > 0)
        memcpy(copy, source, source_count * item_size);
    *count = source_count;
    return SPRQ_OK;
}

sprq_status sprqi_stage_check_point(const char *name, int32_t x, int32_t y, sprq_error *error) {
    const int32_t most = SPRQ_STAGE_MAX_COORDINATE;
    if (x < -most || x > most || y < -most || y > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s is (%ld, %ld), but must be within %ld of 0", name, (long)x, (long)y,
                          (long)most);
    return SPRQ_OK;
}

sprq_status sprqi_stage_check_rect(const char *name, const sprq_stage_rect *rect,
                                   sprq_error *error) {
    sprq_status status = sprqi_stage_check_point("the corner", rect->x, rect->y, error);
    if (status == SPRQ_OK)
        status = sprqi_check_range("width", rect->width, 0, SPRQ_STAGE_MAX_COORDINATE, error);
    if (status == SPRQ_OK)
        status = sprqi_check_range("height", rect->height, 0, SPRQ_STAGE_MAX_COORDINATE, error);
    return sprqi_error_at(error, status, "%s", name);
}
