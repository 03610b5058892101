/* What the scene folders of all consoles share. */
#include "io/scene/scene.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "io/file/record.h"

enum { LARGEST_FILE = 1 << 20 };

sprq_status sprqi_scene_file(sprq_scene *scene, const char *name, size_t size, sprq_bytes *content,
                             sprq_error *error) {
    sprqi_path path;
    sprq_blob *file = &scene->files[scene->file_count++];
    SPRQI_TRY(sprqi_path_beside(scene->json_path.text, name, &path, error));
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, path.text, LARGEST_FILE, file, error));
    if (file->size != size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has %zu bytes, but must have %zu", name,
                          file->size, size);
    *content = sprqi_bytes(file->data, file->size);
    return SPRQ_OK;
}

sprq_status sprqi_scene_copy_file(sprq_scene *scene, const char *name, void *memory, size_t size,
                                  sprq_error *error) {
    sprq_bytes content;
    SPRQI_TRY(sprqi_scene_file(scene, name, size, &content, error));
    memcpy(memory, content.data, size);
    return SPRQ_OK;
}

sprq_status sprqi_scene_registers(const json_t *root, sprqi_names names, uint8_t *values,
                                  sprq_error *error) {
    const json_t *registers = sprqi_json_get(root, "registers");
    SPRQI_TRY(sprqi_json_expect(registers, "registers", JSON_OBJECT, error));
    sprq_status status = sprqi_json_check_keys(registers, names, error);
    for (int i = 0, value = 0; (size_t)i < names.count && status == SPRQ_OK; i++) {
        status = sprqi_json_get_int(registers, sprqi_name_at(names, i), 0, 255, &value, error);
        values[i] = (uint8_t)value;
    }
    return sprqi_error_at(error, status, "registers");
}

sprq_status sprqi_scene_register_write(const json_t *object, sprqi_names names,
                                       sprqi_scene_write *write, sprq_error *error) {
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "register"), "register", names,
                                &write->target, error));
    return sprqi_json_get_int(object, "value", 0, 255, &write->value, error);
}

static sprq_status read_write(sprq_scene *scene, const json_t *object, sprqi_scene_write *write,
                              sprq_error *error) {
    SPRQI_TRY(sprqi_json_check_keys(object, scene->kind->write_keys, error));
    SPRQI_TRY(sprqi_json_get_int(object, "line", 0, scene->size.height - 1, &write->line, error));
    if (write > scene->writes && write->line < write[-1].line)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "line %d comes after line %d; sort the writes by line", write->line,
                          write[-1].line);
    return scene->kind->read_write(object, write, error);
}

static sprq_status read_writes(sprq_scene *scene, const json_t *writes, sprq_error *error) {
    if (!writes)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_json_expect(writes, "writes", JSON_ARRAY, error));
    scene->write_count = json_array_size(writes);
    scene->writes = SPRQI_NEW(sprqi_scene_write, scene->write_count);
    if (!scene->writes)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < scene->write_count; i++)
        SPRQI_TRY(sprqi_error_at(
            error, read_write(scene, json_array_get(writes, i), &scene->writes[i], error),
            "writes[%zu]", i));
    return SPRQ_OK;
}

static sprq_status read_description(sprq_scene *scene, const json_t *root, sprq_error *error) {
    enum { KINDS = 5 };
    const sprqi_scene_kind *kinds[KINDS] = {&sprqi_md_scenes, &sprqi_nes_scenes, &sprqi_dmg_scenes,
                                            &sprqi_cgb_scenes, &sprqi_jcap_scenes};
    const char *names[KINDS];
    for (size_t i = 0; i < KINDS; i++)
        names[i] = kinds[i]->name;
    int row;
    SPRQI_TRY(sprqi_json_expect(root, "the scene", JSON_OBJECT, error));
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(root, "system"), "system", SPRQI_NAMES(names), &row,
                                error));
    scene->kind = kinds[row];
    SPRQI_TRY(sprqi_json_check_keys(root, scene->kind->keys, error));
    sprq_status status = scene->kind->load(scene, root, error);
    if (status == SPRQ_ERROR_ARGUMENT) /* the console's arguments came from the files */
        return sprqi_error_in_data(error);
    SPRQI_TRY(status);
    scene->initial = scene->memory;
    scene->size = sprq_console_size(scene->console);
    return read_writes(scene, sprqi_json_get(root, "writes"), error);
}

sprq_status sprqi_scene_load_folder(sprq_scene *scene, const char *path, sprq_error *error) {
    json_t *root;
    SPRQI_TRY(sprqi_path_of_file(path, "scene.json", &scene->json_path, error));
    SPRQI_TRY(sprqi_json_load(scene->json_path.text, &root, error));
    sprq_status status = read_description(scene, root, error);
    json_decref(root);
    SPRQI_TRY(sprqi_error_at(error, status, "%s", scene->json_path.text));
    sprq_console_lift_limits(scene->console, scene->desc.lift_limits);
    SPRQI_TRY(sprq_console_set_scale(scene->console, scene->desc.scale, error));
    return sprq_console_set_tier(scene->console, scene->desc.tier, error);
}

sprq_status sprqi_scene_draw_folder(sprq_scene *scene, const sprq_image *image, bool by_line,
                                    sprq_error *error) {
    scene->memory = scene->initial;
    sprq_console_reset(scene->console);
    if (scene->kind->start)
        scene->kind->start(scene);
    size_t next = 0;
    for (int line = 0, end; line < scene->size.height; line = end) {
        while (next < scene->write_count && scene->writes[next].line == line)
            SPRQI_TRY(scene->kind->apply(scene, &scene->writes[next++], error));
        end = by_line                     ? line + 1
              : next < scene->write_count ? scene->writes[next].line
                                          : scene->size.height;
        SPRQI_TRY(sprq_console_draw_lines(scene->console, image, line, end - line, error));
    }
    return SPRQ_OK;
}
