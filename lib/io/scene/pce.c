#include "sprq/pce.h"

#include "io/scene/scene.h"

enum { REGISTERS, PALETTE, VCE_CONTROL, VRAM, SAT };

static const sprqi_scene_memory memories[] = {
    {.name = "register", .size = SPRQ_PCE_REGISTERS_SIZE, .unit = 2},
    {.name = "palette", .file = "palette.bin", .size = SPRQ_PCE_PALETTE_SIZE, .unit = 2},
    {.name = "vce_control", .size = 2, .unit = 2},
    {.name = "vram", .file = "vram.bin", .size = SPRQ_PCE_VRAM_SIZE, .unit = 2},
    {.name = "sat", .file = "sat.bin", .size = SPRQ_PCE_SAT_SIZE, .unit = 2}};

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    const sprq_pce_desc desc = {.struct_size = sizeof desc,
                                .vram = sprqi_scene_bytes(scene, VRAM),
                                .sat = sprqi_scene_bytes(scene, SAT),
                                .palette = sprqi_scene_bytes(scene, PALETTE),
                                .registers = sprqi_scene_bytes(scene, REGISTERS),
                                .vce_control = sprqi_scene_bytes(scene, VCE_CONTROL)};
    int control;
    SPRQI_TRY(sprqi_json_get_int(root, "vce_control", 0, 0xFFFF, &control, error));
    sprqi_scene_store(scene, VCE_CONTROL, 0, (uint32_t)control);
    return sprq_pce_create(&desc, &scene->console, error);
}

static const char *const keys[] = {"registers", "writes", "vce_control"};

const sprqi_scene_kind sprqi_pce_scenes = {.name = "pce",
                                           .further_keys = SPRQI_SCENE_NAMES(keys),
                                           .memories = SPRQI_SCENE_NAMES(memories),
                                           .create = create};
