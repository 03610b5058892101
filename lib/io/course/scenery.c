/* Finding all that a course draws, without the code that draws it. */
#include "io/course/course.h"
#include "n64/f3dex_opcodes.h"

sprq_status sprqi_course_draw(const course_game *game, const uint32_t *lists, size_t count,
                              course_triangles *triangles, sprq_error *error) {
    size_t needed;
    SPRQI_TRY(sprq_segments_draw(game->original, lists, count, NULL, 0, &needed, error));
    if (needed > COURSE_MOST_TRIANGLES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu triangles are past the limit of %d", needed,
                          COURSE_MOST_TRIANGLES);
    triangles->items = SPRQI_NEW(sprq_f3dex_triangle, needed);
    if (!triangles->items)
        return SPRQI_NO_MEMORY(error);
    return sprq_segments_draw(game->original, lists, count, triangles->items, needed,
                              &triangles->count, error);
}

/* Tells the commands in segment 6 from the data between them, so it is stricter than the console.
 */
static bool is_plausible_command(uint32_t w0, uint32_t w1) {
    uint32_t rest = offset_of(w0), segment = segment_of(w1);
    switch (w0 >> 24) {
    case F3DEX_LIST:
        return rest % 0x10000 == 0 && w1 % F3DEX_COMMAND_SIZE == 0 &&
               (segment == SEGMENT_DATA || segment == SEGMENT_GEOMETRY);
    case F3DEX_VERTICES: /* the size in bytes agrees with the count */
        return (rest & 0x3FF) == (rest >> 10 & 63) * F3DEX_VERTEX_SIZE - 1 &&
               (segment == SEGMENT_DATA || segment == SEGMENT_VERTICES);
    case F3DEX_MOVE_MEMORY: /* a light is 16 bytes */
        return rest % 0x10000 == 16;
    case F3DEX_TRIANGLE: /* each corner is twice a slot number below 32 */
        return rest == 0 && (w1 & 0xFFC1C1C1) == 0;
    case F3DEX_TWO_TRIANGLES:
    case F3DEX_QUAD:
        return ((rest | w1) & 0xC1C1C1C1) == 0;
    case F3DEX_NOTHING:
        return (rest | w1) == 0;
    default:
        return w0 >> 24 >= F3DEX_FIRST_RASTER ? w0 >> 24 <= F3DEX_TEXTURE_SOURCE
                                              : w0 >> 24 >= F3DEX_CLEAR_GEOMETRY &&
                                                    w0 >> 24 < F3DEX_TRIANGLE && rest < 0x10000;
    }
}

static void add_list(sprqi_builder *lists, uint32_t segment, size_t offset) {
    uint32_t address = address_in(segment, offset);
    sprqi_builder_append(lists, &address, sizeof address);
}

/* The lists in segment 6 that call geometry. They set textures that it relies on. */
static void find_callers(const sprqi_builder *data, sprqi_builder *lists) {
    size_t start = 0;
    bool calls_geometry = false;
    for (size_t at = 0; at + F3DEX_COMMAND_SIZE <= data->size; at += F3DEX_COMMAND_SIZE) {
        uint32_t w0 = sprqi_load_be32(data->data + at), w1 = sprqi_load_be32(data->data + at + 4);
        bool returns = w0 == (uint32_t)F3DEX_RETURN << 24 && w1 == 0;
        if (returns && calls_geometry)
            add_list(lists, SEGMENT_DATA, start);
        if (returns || !is_plausible_command(w0, w1)) {
            start = at + F3DEX_COMMAND_SIZE;
            calls_geometry = false;
        } else if (w0 >> 24 == F3DEX_LIST && segment_of(w1) == SEGMENT_GEOMETRY) {
            calls_geometry = true;
        }
    }
}

/* Every list in segment 7, last first, because a list comes after those that it calls. */
static void find_geometry(const sprqi_builder *geometry, sprqi_builder *lists) {
    bool has_end = false;
    for (size_t at = geometry->size; at > 0; at -= F3DEX_COMMAND_SIZE)
        if (geometry->data[at - F3DEX_COMMAND_SIZE] == F3DEX_RETURN) {
            if (has_end)
                add_list(lists, SEGMENT_GEOMETRY, at);
            has_end = true;
        }
    if (has_end)
        add_list(lists, SEGMENT_GEOMETRY, 0);
}

sprq_status sprqi_course_draw_scenery(course_data *course, sprq_error *error) {
    const course_game *game = &course->game;
    sprqi_builder lists = {0};
    for (const course_list *list = course->lists; list < course->lists + course->profile.list_count;
         list++) {
        sprq_bytes table = course_records(game, list);
        for (size_t at = 0; list->profile->kind == LIST_SECTIONS && at < table.size; at += 4)
            add_list(&lists, 0, sprqi_load_be32((const uint8_t *)table.data + at));
    }
    find_callers(&game->segments[SEGMENT_DATA], &lists);
    find_geometry(&game->segments[SEGMENT_GEOMETRY], &lists);
    sprq_status status =
        lists.failed ? SPRQI_NO_MEMORY(error)
                     : sprqi_course_draw(game, (const uint32_t *)(const void *)lists.data,
                                         lists.size / sizeof(uint32_t), &course->scenery, error);
    sprqi_free(lists.data);
    return status;
}
