/* Layers: their settings, order and raster tables. */
#include "base/names.h"
#include "stage/stage.h"

static const char *const layer_table_names[] = {"line_x", "line_y", "column_y", "affine", "window"};
SPRQI_DEFINE_NAMES(sprq_stage_table, table, layer_table_names, "table")

static sprq_status layer_read(const sprq_stage_layer *given, sprq_stage_layer *read,
                              sprq_error *error) {
    const int side = SPRQ_IMAGE_MAX_SIDE;
    SPRQI_TRY(sprqi_read_desc(read, sizeof *read, given, error));
    SPRQI_TRY(sprqi_stage_check_point("the scroll", read->scroll_x, read->scroll_y, error));
    SPRQI_TRY(sprqi_stage_check_point("the pivot", read->pivot_x, read->pivot_y, error));
    SPRQI_TRY(sprqi_check_real("parallax_x", read->parallax_x, SPRQ_STAGE_MAX_SCALE, error));
    SPRQI_TRY(sprqi_check_real("parallax_y", read->parallax_y, SPRQ_STAGE_MAX_SCALE, error));
    SPRQI_TRY(sprqi_check_range("priority_lift", read->priority_lift, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_range("palette", read->palette, 0, 255, error));
    SPRQI_TRY(sprqi_check_range("blend", read->blend, 0, SPRQ_BLEND_COUNT - 1, error));
    SPRQI_TRY(sprqi_stage_check_rect("window", &read->window, error));
    SPRQI_TRY(sprqi_check_range("mosaic_width", read->mosaic_width, 0, side, error));
    SPRQI_TRY(sprqi_check_range("mosaic_height", read->mosaic_height, 0, side, error));
    SPRQI_TRY(sprqi_check_range("column_width", read->column_width, 0, side, error));
    return sprqi_check_transform(read->scale_x, read->scale_y, read->angle, error);
}

static bool layer_is_behind(const sprq_stage *stage, bool priority, int a, int b) {
    int64_t z_a = sprqi_stage_z(&stage->layers.items[a], priority);
    int64_t z_b = sprqi_stage_z(&stage->layers.items[b], priority);
    return z_a != z_b ? z_a < z_b : stage->layers.items[a].added < stage->layers.items[b].added;
}

/* An insertion sort, since at most one layer is out of place, and none before `from`. */
static void layer_sort(sprq_stage *stage, size_t from) {
    for (int priority = 0; priority < 2; priority++) {
        int *order = stage->order[priority].items;
        for (size_t i = from; i < stage->order[priority].count; i++) {
            int moved = order[i];
            size_t to = i;
            for (; to > 0 && layer_is_behind(stage, priority, moved, order[to - 1]); to--)
                order[to] = order[to - 1];
            order[to] = moved;
        }
    }
    stage->revision++;
}

static void layer_apply(sprqi_stage_layer *layer, const sprq_stage_layer *settings) {
    layer->settings = *settings;
    layer->matrix = sprqi_matrix_of(settings->scale_x, settings->scale_y, settings->angle);
}

sprq_status sprq_stage_add_layer(sprq_stage *stage, const sprq_stage_layer *settings, int *layer,
                                 sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    sprq_stage_layer read;
    SPRQI_TRY(layer_read(settings, &read, error));
    /* A number is free only if fewer layers are in order than have numbers. */
    size_t live = stage->order[0].count, number = live < stage->layers.count ? 0 : live;
    while (number < stage->layers.count && stage->layers.items[number].added)
        number++;
    if (number == INT32_MAX || !SPRQI_LIST_RESERVE(stage->layers, number + 1) ||
        !SPRQI_LIST_RESERVE(stage->order[0], live + 1) ||
        !SPRQI_LIST_RESERVE(stage->order[1], live + 1))
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprqi_stage_make_room(stage, 2, error));
    memset(&stage->layers.items[number], 0, sizeof(sprqi_stage_layer));
    layer_apply(&stage->layers.items[number], &read);
    stage->layers.items[number].added = ++stage->layers_added;
    stage->layers.count = SPRQI_MAX(stage->layers.count, number + 1);
    for (int priority = 0; priority < 2; priority++)
        stage->order[priority].items[stage->order[priority].count++] = (int)number;
    layer_sort(stage, live);
    if (layer)
        *layer = (int)number;
    return SPRQ_OK;
}

void sprqi_stage_free_layer(sprqi_stage_layer *layer) {
    sprqi_free(layer->grid.cells);
    sprqi_free(layer->objects.items);
    sprqi_free(layer->object_bounds.items);
    sprqi_free(layer->displacement);
    for (int table = 0; table < SPRQ_STAGE_TABLE_COUNT; table++)
        sprqi_free(layer->tables[table].items);
    memset(layer, 0, sizeof *layer);
}

sprq_status sprq_stage_remove_layer(sprq_stage *stage, int layer, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    stage->object_pieces -= stage->layers.items[layer].object_pieces;
    sprqi_stage_free_layer(&stage->layers.items[layer]);
    for (int priority = 0; priority < 2; priority++) {
        int *order = stage->order[priority].items;
        size_t kept = 0;
        for (size_t i = 0; i < stage->order[priority].count; i++)
            if (order[i] != layer)
                order[kept++] = order[i];
        stage->order[priority].count = kept;
    }
    stage->revision++;
    return SPRQ_OK;
}

sprq_status sprq_stage_set_layer(sprq_stage *stage, int layer, const sprq_stage_layer *settings,
                                 sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    sprq_stage_layer read;
    SPRQI_TRY(layer_read(settings, &read, error));
    sprqi_stage_layer *changed = &stage->layers.items[layer];
    bool moved =
        read.z != changed->settings.z || read.priority_lift != changed->settings.priority_lift;
    layer_apply(changed, &read);
    if (moved)
        layer_sort(stage, 0);
    stage->revision += changed->objects.count > 0;
    return SPRQ_OK;
}

sprq_status sprq_stage_get_layer(const sprq_stage *stage, int layer, sprq_stage_layer *settings,
                                 sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_REQUIRE(settings, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    sprq_stage_layer held;
    SPRQI_TRY(sprqi_read_desc(&held, sizeof held, settings, error));
    size_t size = held.struct_size;
    held = stage->layers.items[layer].settings;
    held.struct_size = size;
    memcpy(settings, &held, SPRQI_MIN(size, sizeof held));
    return SPRQ_OK;
}

sprq_status sprq_stage_scroll(sprq_stage *stage, int layer, int32_t x, int32_t y,
                              sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    SPRQI_TRY(sprqi_stage_check_point("the scroll", x, y, error));
    if (stage->pending)
        sprqi_stage_before_scroll(stage, layer);
    sprqi_stage_layer *changed = &stage->layers.items[layer];
    changed->settings.scroll_x = x;
    changed->settings.scroll_y = y;
    stage->revision += changed->objects.count > 0;
    return SPRQ_OK;
}

sprq_status sprq_stage_set_table(sprq_stage *stage, int layer, sprq_stage_table table,
                                 const int32_t *values, size_t count, sprq_error *error) {
    /* The numbers in an entry of each table, in the order of layer_table_names. */
    static const size_t entry_sizes[] = {1, 1, 1, 4, 2};
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    SPRQI_TRY(sprqi_check_range("table", table, 0, SPRQ_STAGE_TABLE_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_size("values", values, count, 0, error));
    SPRQI_TRY(sprqi_check_range("count", (long long)count, 0, SPRQ_STAGE_MAX_COORDINATE, error));
    if (count % entry_sizes[table] != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "count is %zu, but the %s table has %zu numbers to a line", count,
                          layer_table_names[table], entry_sizes[table]);
    stage->revision += stage->layers.items[layer].objects.count > 0;
    return SPRQI_LIST_COPY(stage->layers.items[layer].tables[table], values, count, error);
}

/* Repeats each row of pairs to the screen's width, and returns the largest value. */
static int layer_widen_displacement(const int16_t *values, size_t size, size_t wide_size, int rows,
                                    int16_t *widened) {
    int least = 0, most = 0;
    for (int row = 0; row < rows; row++, values += size, widened += wide_size) {
        for (size_t i = 0; i < SPRQI_MIN(size, wide_size); i++) {
            least = SPRQI_MIN(least, values[i]);
            most = SPRQI_MAX(most, values[i]);
        }
        for (size_t at = 0; at < wide_size; at += size)
            memcpy(widened + at, values, SPRQI_MIN(size, wide_size - at) * sizeof *values);
    }
    return SPRQI_MAX(most, -least);
}

sprq_status sprq_stage_set_displacement(sprq_stage *stage, int layer, int width,
                                        const int16_t *values, size_t count, sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(sprqi_stage_check_layer(stage, layer, error));
    SPRQI_TRY(sprqi_check_size("values", values, count, 0, error));
    int16_t *widened = NULL;
    int rows = 0, reach = 0;
    if (count > 0) {
        SPRQI_TRY(sprqi_check_range("width", width, 1, SPRQ_IMAGE_MAX_SIDE, error));
        size_t size = (size_t)width * 2, wide_size = (size_t)stage->desc.width * 2;
        if (count % size != 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "count is %zu, but a row of %d pairs has %zu numbers", count, width,
                              size);
        rows = (int)SPRQI_MIN(count / size, (size_t)stage->desc.height);
        widened = (int16_t *)sprqi_alloc(rows, wide_size * sizeof *values + SPRQI_PAINT_OVERRUN);
        if (!widened)
            return SPRQI_NO_MEMORY(error);
        reach = layer_widen_displacement(values, size, wide_size, rows, widened);
    }
    sprqi_stage_layer *changed = &stage->layers.items[layer];
    sprqi_free(changed->displacement);
    changed->displacement = widened;
    changed->displacement_rows = rows;
    changed->reach = reach;
    return SPRQ_OK;
}
