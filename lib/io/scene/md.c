#include "sprq/md.h"

#include "base/bytes.h"
#include "io/scene/scene.h"

#include <stdio.h>

enum { TO_REGISTER, TO_CRAM, TO_VSRAM };

static sprq_status read_registers(const json_t *list, uint8_t *registers, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(list, "registers", JSON_ARRAY, error));
    if (json_array_size(list) != SPRQ_MD_REGISTER_COUNT)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "registers has %zu values, but must have %d",
                          json_array_size(list), SPRQ_MD_REGISTER_COUNT);
    for (size_t i = 0; i < SPRQ_MD_REGISTER_COUNT; i++) {
        char name[16];
        int64_t value;
        snprintf(name, sizeof name, "registers[%zu]", i);
        SPRQI_TRY(sprqi_json_integer(json_array_get(list, i), name, 0, 255, &value, error));
        registers[i] = (uint8_t)value;
    }
    return SPRQ_OK;
}

static sprq_status load(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_md_desc desc = {.struct_size = sizeof desc,
                         .cram = SPRQ_BYTES(scene->memory.md.cram),
                         .vsram = SPRQ_BYTES(scene->memory.md.vsram),
                         .registers = SPRQ_BYTES(scene->memory.md.registers)};
    SPRQI_TRY(read_registers(sprqi_json_get(root, "registers"), scene->memory.md.registers, error));
    SPRQI_TRY(sprqi_scene_file(scene, "vram.bin", SPRQ_MD_VRAM_SIZE, &desc.vram, error));
    SPRQI_TRY(
        sprqi_scene_copy_file(scene, "cram.bin", scene->memory.md.cram, SPRQ_MD_CRAM_SIZE, error));
    SPRQI_TRY(sprqi_scene_copy_file(scene, "vsram.bin", scene->memory.md.vsram, SPRQ_MD_VSRAM_SIZE,
                                    error));
    return sprq_md_create(&desc, &scene->console, error);
}

static sprq_status read_write(const json_t *object, sprqi_scene_write *write, sprq_error *error) {
    static const struct {
        const char *name;
        int count, most;
    } targets[] = {{"register", SPRQ_MD_REGISTER_COUNT, 0xFF},
                   {"cram", SPRQ_MD_CRAM_SIZE / 2, 0xFFFF},
                   {"vsram", SPRQ_MD_VSRAM_SIZE / 2, 0xFFFF}};
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(object, "target"), "target", SPRQI_NAMES(targets),
                                &write->target, error));
    SPRQI_TRY(sprqi_json_get_int(object, "index", 0, targets[write->target].count - 1,
                                 &write->index, error));
    return sprqi_json_get_int(object, "value", 0, targets[write->target].most, &write->value,
                              error);
}

static sprq_status apply(sprq_scene *scene, const sprqi_scene_write *write, sprq_error *error) {
    uint8_t *words = write->target == TO_CRAM ? scene->memory.md.cram : scene->memory.md.vsram;
    if (write->target == TO_REGISTER)
        scene->memory.md.registers[write->index] = (uint8_t)write->value;
    else
        sprqi_store_be16(words + 2 * write->index, (unsigned)write->value);
    sprq_size size = sprq_console_size(scene->console);
    if (size.width != scene->size.width || size.height != scene->size.height)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the write on line %d changes the size of the picture", write->line);
    return SPRQ_OK;
}

static const char *const keys[] = {SPRQI_SCENE_KEYS, "registers", "writes"};
static const char *const write_keys[] = {"line", "target", "index", "value"};

const sprqi_scene_kind sprqi_md_scenes = {
    .name = "md",
    .keys = SPRQI_SCENE_NAMES(keys),
    .write_keys = SPRQI_SCENE_NAMES(write_keys),
    .load = load,
    .read_write = read_write,
    .apply = apply,
};
