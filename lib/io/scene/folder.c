/* Reading the scene folder of any console. */
#include "io/scene/scene.h"

#include "base/memory.h"
#include "io/file/record.h"

#include <stdio.h>

enum { LARGEST_FILE = 1 << 20, MOST_LINES = 480 };

static uint32_t greatest_in(size_t bytes) {
    return (uint32_t)((UINT64_C(1) << 8 * bytes) - 1);
}

static sprq_status read_number(const json_t *value, const char *name, uint32_t most,
                               uint32_t *number, sprq_error *error) {
    int64_t found;
    SPRQI_TRY(sprqi_json_integer(value, name, 0, most, &found, error));
    *number = (uint32_t)found;
    return SPRQ_OK;
}

static sprq_status read_memory(sprq_scene *scene, int which, sprq_error *error) {
    const char *name = sprqi_scene_memory_at(scene, which)->file;
    size_t size = scene->sizes[which];
    if (!name || size == 0) {
        scene->memories[which] = SPRQI_NEW(uint8_t, size);
        return scene->memories[which] ? SPRQ_OK : SPRQI_NO_MEMORY(error);
    }
    sprqi_path path;
    sprq_blob file;
    SPRQI_TRY(sprqi_path_beside(scene->json_path.text, name, &path, error));
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path.text, LARGEST_FILE, &file, error));
    scene->memories[which] = file.data;
    if (file.size != size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has %zu bytes, but must have %zu", name,
                          file.size, size);
    return SPRQ_OK;
}

static sprq_status read_register_list(sprq_scene *scene, const json_t *list, sprq_error *error) {
    size_t unit = sprqi_scene_memory_at(scene, 0)->unit, count = scene->sizes[0] / unit;
    SPRQI_TRY(sprqi_json_expect(list, "registers", JSON_ARRAY, error));
    if (json_array_size(list) != count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "registers has %zu values, but must have %zu",
                          json_array_size(list), count);
    for (size_t i = 0; i < count; i++) {
        char name[32];
        uint32_t value;
        snprintf(name, sizeof name, "registers[%zu]", i);
        SPRQI_TRY(read_number(json_array_get(list, i), name, greatest_in(unit), &value, error));
        sprqi_scene_store(scene, 0, i, value);
    }
    return SPRQ_OK;
}

/* Lists the registers that a write may name, or those that have a starting value. */
static sprqi_names list_registers(const sprq_scene *scene, bool for_writes, const char **names,
                                  int *rows) {
    size_t count = 0;
    for (int row = 0; (size_t)row < scene->kind->registers.count; row++) {
        const sprqi_scene_register *listed = sprqi_scene_register_at(scene, row);
        if (for_writes ? !listed->is_only_start : !listed->is_port)
            names[count] = listed->name, rows[count++] = row;
    }
    return (sprqi_names){.rows = (const void *)names, .count = count, .row_size = sizeof *names};
}

static sprq_status read_named_registers(sprq_scene *scene, const json_t *object,
                                        sprq_error *error) {
    const char *names[SPRQI_SCENE_REGISTERS];
    int rows[SPRQI_SCENE_REGISTERS];
    sprqi_names starting = list_registers(scene, false, names, rows);
    SPRQI_TRY(sprqi_json_expect(object, "registers", JSON_OBJECT, error));
    sprq_status status = sprqi_json_check_keys(object, starting, error);
    for (size_t i = 0; i < starting.count && status == SPRQ_OK; i++)
        status = read_number(sprqi_json_get(object, names[i]), names[i],
                             greatest_in((size_t)sprqi_scene_register_at(scene, rows[i])->bytes),
                             &scene->starting_values[rows[i]], error);
    return sprqi_error_at(error, status, "registers");
}

static sprq_status read_write(sprq_scene *scene, const json_t *object, sprqi_scene_write *write,
                              sprq_error *error) {
    static const char *const to_register[] = {"line", "register", "value"};
    static const char *const to_memory[] = {"line", "target", "index", "value"};
    bool is_named = scene->kind->registers.count > 0 && !sprqi_json_get(object, "target");
    size_t bytes;
    SPRQI_TRY(sprqi_json_check_keys(
        object, is_named ? SPRQI_NAMES(to_register) : SPRQI_NAMES(to_memory), error));
    SPRQI_TRY(sprqi_json_get_int(object, "line", 0, MOST_LINES - 1, &write->line, error));
    if (write > scene->writes && write->line < write[-1].line)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "line %d comes after line %d; sort the writes by line", write->line,
                          write[-1].line);
    if (is_named) {
        const char *names[SPRQI_SCENE_REGISTERS];
        int rows[SPRQI_SCENE_REGISTERS], chosen;
        SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "register"), "register",
                                    list_registers(scene, true, names, rows), &chosen, error));
        write->target = SPRQI_TO_NAMED_REGISTER;
        write->index = rows[chosen];
        bytes = (size_t)sprqi_scene_register_at(scene, write->index)->bytes;
    } else {
        SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "target"), "target",
                                    scene->kind->memories, &write->target, error));
        bytes = sprqi_scene_memory_at(scene, write->target)->unit;
        int count = (int)(scene->sizes[write->target] / bytes);
        SPRQI_TRY(sprqi_json_get_int(object, "index", 0, count - 1, &write->index, error));
    }
    return read_number(sprqi_json_get(object, "value"), "value", greatest_in(bytes), &write->value,
                       error);
}

static sprq_status read_writes(sprq_scene *scene, const json_t *writes, sprq_error *error) {
    if (!writes)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_json_expect(writes, "writes", JSON_ARRAY, error));
    scene->writes = SPRQI_NEW(sprqi_scene_write, json_array_size(writes));
    if (!scene->writes)
        return SPRQI_NO_MEMORY(error);
    scene->write_count = json_array_size(writes);
    for (size_t i = 0; i < scene->write_count; i++)
        SPRQI_TRY(sprqi_error_at(
            error, read_write(scene, json_array_get(writes, i), &scene->writes[i], error),
            "writes[%zu]", i));
    return SPRQ_OK;
}

/* Checks that the writes are within the frame, and copies the memories that they change. */
static sprq_status prepare_writes(sprq_scene *scene, sprq_error *error) {
    int lines = scene->size.height / scene->rows_per_line + 2 * scene->first_line;
    bool changes[SPRQI_SCENE_MEMORIES] = {false}, uses_ports = false;
    for (size_t i = 0; i < scene->write_count; i++) {
        const sprqi_scene_write *write = &scene->writes[i];
        if (write->line >= lines)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "writes[%zu]: line is %d, but must be 0 to %d", i, write->line,
                              lines - 1);
        *(write->target == SPRQI_TO_NAMED_REGISTER ? &uses_ports : &changes[write->target]) = true;
    }
    for (int i = 0; (size_t)i < scene->kind->memories.count; i++) {
        if (!changes[i] && !(uses_ports && sprqi_scene_memory_at(scene, i)->behind_ports))
            continue;
        scene->originals[i] = sprqi_copy(scene->memories[i], scene->sizes[i]);
        if (!scene->originals[i])
            return SPRQI_NO_MEMORY(error);
    }
    return SPRQ_OK;
}

static sprq_status choose_kind(sprq_scene *scene, const json_t *root, sprq_error *error) {
    static const sprqi_scene_kind *const kinds[] = {
        &sprqi_md_scenes,  &sprqi_nes_scenes, &sprqi_dmg_scenes, &sprqi_cgb_scenes,
        &sprqi_sms_scenes, &sprqi_gg_scenes,  &sprqi_pce_scenes, &sprqi_snes_scenes,
        &sprqi_gba_scenes, &sprqi_jcap_scenes};
    const char *names[sizeof kinds / sizeof(const sprqi_scene_kind *)];
    for (size_t i = 0; i < SPRQI_COUNT(names); i++)
        names[i] = kinds[i]->name;
    int row;
    SPRQI_TRY(sprqi_json_expect(root, "the scene", JSON_OBJECT, error));
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(root, "system"), "system", SPRQI_NAMES(names), &row,
                                error));
    scene->kind = kinds[row];

    /* All but the first of these are notes, which do not bear on the picture. */
    const char *keys[16] = {"system", "about", "agreed", "differed", "credit", "status"};
    size_t count = 6;
    for (int i = 0; (size_t)i < scene->kind->further_keys.count; i++)
        keys[count++] = sprqi_name_at(scene->kind->further_keys, i);
    return sprqi_json_check_keys(
        root, (sprqi_names){.rows = (const void *)keys, .count = count, .row_size = sizeof *keys},
        error);
}

static sprq_status read_description(sprq_scene *scene, const json_t *root, sprq_error *error) {
    SPRQI_TRY(choose_kind(scene, root, error));
    const sprqi_scene_kind *kind = scene->kind;
    for (int i = 0; (size_t)i < kind->memories.count; i++)
        scene->sizes[i] = sprqi_scene_memory_at(scene, i)->size;
    if (kind->measure)
        SPRQI_TRY(kind->measure(scene, root, error));
    for (int i = 0; (size_t)i < kind->memories.count; i++)
        SPRQI_TRY(read_memory(scene, i, error));
    if (kind->registers.count > 0)
        SPRQI_TRY(read_named_registers(scene, sprqi_json_get(root, "registers"), error));
    else if (!sprqi_scene_memory_at(scene, 0)->file)
        SPRQI_TRY(read_register_list(scene, sprqi_json_get(root, "registers"), error));
    SPRQI_TRY(read_writes(scene, sprqi_json_get(root, "writes"), error));
    scene->rows_per_line = 1;
    SPRQI_TRY(kind->create(scene, root, error));
    SPRQI_TRY(sprqi_scene_start(scene, error));
    scene->size = sprq_console_size(scene->console);
    return prepare_writes(scene, error);
}

sprq_status sprqi_scene_load_folder(sprq_scene *scene, const char *path, sprq_error *error) {
    json_t *root;
    SPRQI_TRY(sprqi_path_of_file(path, "scene.json", &scene->json_path, error));
    SPRQI_TRY(sprqi_json_load(scene->json_path.text, &root, error));
    sprq_status status = read_description(scene, root, error);
    json_decref(root);
    if (status == SPRQ_ERROR_ARGUMENT) /* the console's arguments came from the files */
        status = sprqi_error_in_data(error);
    SPRQI_TRY(sprqi_error_at(error, status, "%s", scene->json_path.text));
    sprq_console_lift_limits(scene->console, scene->desc.lift_limits);
    sprq_console_hide_layers(scene->console, scene->desc.hidden_layers);
    SPRQI_TRY(sprq_console_set_scale(scene->console, scene->desc.scale, error));
    return sprq_console_set_tier(scene->console, scene->desc.tier, error);
}
