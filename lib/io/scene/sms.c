#include "sprq/sms.h"

#include "io/scene/scene.h"

enum { REGISTERS, CRAM, VRAM };
enum { VERTICAL_SCROLL = 9 };

#define MEMORIES(colour_size)                                                                      \
    {{.name = "register", .size = SPRQ_SMS_REGISTER_COUNT, .unit = 1},                             \
     {.name = "cram",                                                                              \
      .file = "cram.bin",                                                                          \
      .size = (colour_size) * SPRQ_SMS_CRAM_SIZE,                                                  \
      .unit = (colour_size)},                                                                      \
     {.name = "vram", .file = "vram.bin", .size = SPRQ_SMS_VRAM_SIZE, .unit = 1}}
static const sprqi_scene_memory sms_memories[] = MEMORIES(1), gg_memories[] = MEMORIES(2);

/* Writes count the lines of the chip's whole frame. It has read the vertical scroll before any of
 * those above the screen are made, so later values of that are never seen. */
static sprq_status crop(sprq_scene *scene, sprq_sms_desc desc, sprq_error *error) {
    int whole_height = sprq_console_size(scene->console).height;
    sprq_console_destroy(scene->console);
    desc.uncropped = false;
    SPRQI_TRY(sprq_sms_create(&desc, &scene->console, error));
    scene->first_line = (whole_height - sprq_console_size(scene->console).height) / 2;
    uint32_t scroll = scene->memories[REGISTERS][VERTICAL_SCROLL];
    for (size_t i = 0; i < scene->write_count; i++) {
        sprqi_scene_write *write = &scene->writes[i];
        if (write->target == REGISTERS && write->index == VERTICAL_SCROLL)
            write->value = scroll = write->line == 0 ? write->value : scroll;
    }
    return SPRQ_OK;
}

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    const sprq_sms_desc desc = {.struct_size = sizeof desc,
                                .game_gear = scene->kind == &sprqi_gg_scenes,
                                .uncropped = true,
                                .vram = sprqi_scene_bytes(scene, VRAM),
                                .cram = sprqi_scene_bytes(scene, CRAM),
                                .registers = sprqi_scene_bytes(scene, REGISTERS)};
    (void)root;
    SPRQI_TRY(sprq_sms_create(&desc, &scene->console, error));
    return desc.game_gear ? crop(scene, desc, error) : SPRQ_OK;
}

static const char *const keys[] = {"registers", "writes"};

const sprqi_scene_kind sprqi_sms_scenes = {.name = "sms",
                                           .further_keys = SPRQI_SCENE_NAMES(keys),
                                           .memories = SPRQI_SCENE_NAMES(sms_memories),
                                           .create = create};
const sprqi_scene_kind sprqi_gg_scenes = {.name = "gg",
                                          .further_keys = SPRQI_SCENE_NAMES(keys),
                                          .memories = SPRQI_SCENE_NAMES(gg_memories),
                                          .create = create};
