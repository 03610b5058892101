#include "sprq/md.h"

#include "io/scene/scene.h"

enum { REGISTERS, CRAM, VSRAM, VRAM };

static const sprqi_scene_memory memories[] = {
    {.name = "register", .size = SPRQ_MD_REGISTER_COUNT, .unit = 1},
    {.name = "cram", .file = "cram.bin", .size = SPRQ_MD_CRAM_SIZE, .unit = 2, .big_endian = true},
    {.name = "vsram",
     .file = "vsram.bin",
     .size = SPRQ_MD_VSRAM_SIZE,
     .unit = 2,
     .big_endian = true},
    {.name = "vram", .file = "vram.bin", .size = SPRQ_MD_VRAM_SIZE, .unit = 2, .big_endian = true}};

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_md_desc desc = {.struct_size = sizeof desc,
                         .vram = sprqi_scene_bytes(scene, VRAM),
                         .cram = sprqi_scene_bytes(scene, CRAM),
                         .vsram = sprqi_scene_bytes(scene, VSRAM),
                         .registers = sprqi_scene_bytes(scene, REGISTERS)};
    SPRQI_TRY(sprqi_json_get_switch(root, "mode_4", &desc.mode_4, error));
    return sprq_md_create(&desc, &scene->console, error);
}

static const char *const keys[] = {"registers", "writes", "mode_4"};

const sprqi_scene_kind sprqi_md_scenes = {.name = "md",
                                          .further_keys = SPRQI_SCENE_NAMES(keys),
                                          .memories = SPRQI_SCENE_NAMES(memories),
                                          .create = create};
