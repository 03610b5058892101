/* Drawing a scene folder's frame, with its writes between the lines. */
#include "io/scene/scene.h"

void sprqi_scene_store(sprq_scene *scene, int memory, size_t index, uint32_t value) {
    const sprqi_scene_memory *described = sprqi_scene_memory_at(scene, memory);
    if (described->unit == 2)
        sprqi_store16(scene->memories[memory] + 2 * index, value, described->big_endian);
    else
        scene->memories[memory][index] = (uint8_t)value;
}

sprq_status sprqi_scene_start(sprq_scene *scene, sprq_error *error) {
    for (int i = 0; i < SPRQI_SCENE_MEMORIES; i++)
        if (scene->originals[i])
            memcpy(scene->memories[i], scene->originals[i], scene->sizes[i]);
    sprq_console_reset(scene->console);
    for (int i = 0; (size_t)i < scene->kind->registers.count; i++) {
        const sprqi_scene_register *name = sprqi_scene_register_at(scene, i);
        if (!name->is_port)
            SPRQI_TRY(scene->kind->set_register(scene, name, scene->starting_values[i], error));
    }
    return SPRQ_OK;
}

static sprq_status apply(sprq_scene *scene, const sprqi_scene_write *write, sprq_error *error) {
    if (write->target == SPRQI_TO_NAMED_REGISTER) {
        const sprqi_scene_register *name = sprqi_scene_register_at(scene, write->index);
        sprq_status status = scene->kind->set_register(scene, name, write->value, error);
        return status == SPRQ_OK
                   ? status
                   : sprqi_error_at(error, status, "the write on line %d", write->line);
    }
    sprqi_scene_store(scene, write->target, (size_t)write->index, write->value);
    if (write->target == 0 && scene->kind->registers.count == 0)
        sprq_console_note_write(scene->console, (unsigned)write->index);
    return SPRQ_OK;
}

/* The row of the picture before which a write is made. */
static int row_of(const sprq_scene *scene, size_t write) {
    if (write == scene->write_count)
        return scene->size.height;
    int row = (scene->writes[write].line - scene->first_line) * scene->rows_per_line;
    return SPRQI_MIN(SPRQI_MAX(row, 0), scene->size.height);
}

sprq_status sprqi_scene_draw_folder(sprq_scene *scene, const sprq_image *image, bool by_line,
                                    sprq_error *error) {
    SPRQI_TRY(sprqi_scene_start(scene, error));
    size_t next = 0;
    for (int row = 0, end = row_of(scene, 0); row < scene->size.height;) {
        if (row == end) {
            for (; end == row; end = row_of(scene, ++next))
                SPRQI_TRY(apply(scene, &scene->writes[next], error));
            sprq_size size = sprq_console_size(scene->console);
            if (size.width != scene->size.width || size.height != scene->size.height)
                return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                                  "the write on line %d changes the size of the picture",
                                  scene->writes[next - 1].line);
        }
        for (int count = by_line ? 1 : end - row; row < end; row += count)
            SPRQI_TRY(sprq_console_draw_lines(scene->console, image, row, count, error));
    }
    return SPRQ_OK;
}
