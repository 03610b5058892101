#include "sprq/gb.h"

#include "io/scene/scene.h"

enum { IO, VRAM, OAM, BACKGROUND_PALETTES, OBJECT_PALETTES };

/* The index port of the first colour RAM. Its data port and the other RAM's two come next. */
enum { BCPS = 0x28, IO_SIZE = BCPS + 4, AUTO_INCREMENT = 0x80 };

static const sprqi_scene_memory memories[] = {
    {.name = "io", .size = IO_SIZE, .unit = 1, .behind_ports = true},
    {.name = "vram", .file = "vram.bin", .size = SPRQ_GB_BANK_SIZE, .unit = 1},
    {.name = "oam", .file = "oam.bin", .size = SPRQ_GB_OAM_SIZE, .unit = 1},
    {.name = "bgpal",
     .file = "bgpal.bin",
     .size = SPRQ_GB_PALETTES_SIZE,
     .unit = 1,
     .behind_ports = true},
    {.name = "objpal",
     .file = "objpal.bin",
     .size = SPRQ_GB_PALETTES_SIZE,
     .unit = 1,
     .behind_ports = true}};

#define REGISTER(which) {.name = #which, .address = SPRQ_GB_##which, .bytes = 1}
#define PORT(text, offset) {.name = (text), .address = BCPS + (offset), .bytes = 1, .is_port = true}
static const sprqi_scene_register registers[] = {REGISTER(LCDC),  REGISTER(SCY),   REGISTER(SCX),
                                                 REGISTER(BGP),   REGISTER(OBP0),  REGISTER(OBP1),
                                                 REGISTER(WY),    REGISTER(WX),    PORT("BCPS", 0),
                                                 PORT("BCPD", 1), PORT("OCPS", 2), PORT("OCPD", 3)};

static sprq_status measure_in_colour(sprq_scene *scene, const json_t *root, sprq_error *error) {
    bool dmg_software;
    SPRQI_TRY(sprqi_json_get_switch(root, "dmg_software", &dmg_software, error));
    scene->sizes[VRAM] <<= !dmg_software;
    return SPRQ_OK;
}

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_gb_desc desc = {.struct_size = sizeof desc,
                         .model = scene->kind == &sprqi_dmg_scenes         ? SPRQ_GB_DMG
                                  : scene->sizes[VRAM] > SPRQ_GB_BANK_SIZE ? SPRQ_GB_CGB
                                                                           : SPRQ_GB_DMG_ON_CGB,
                         .vram = sprqi_scene_bytes(scene, VRAM),
                         .oam = sprqi_scene_bytes(scene, OAM),
                         .registers = sprqi_scene_bytes(scene, IO),
                         .background_palettes = sprqi_scene_bytes(scene, BACKGROUND_PALETTES),
                         .object_palettes = sprqi_scene_bytes(scene, OBJECT_PALETTES),
                         .lcd_colours = scene->desc.lcd_colours};
    SPRQI_TRY(sprqi_json_get_switch(root, "order_by_x", &desc.order_by_x, error));
    return sprq_gb_create(&desc, &scene->console, error);
}

static sprq_status set_register(sprq_scene *scene, const sprqi_scene_register *name, uint32_t value,
                                sprq_error *error) {
    uint8_t *io = scene->memories[IO] + name->address;
    (void)error;
    *io = (uint8_t)value;
    /* A data port writes colour RAM at the six-bit index in the port before it. */
    if (name->address > BCPS && name->address % 2 == 1) {
        scene->memories[BACKGROUND_PALETTES + (name->address - BCPS) / 2][io[-1] & 63] = *io;
        if (io[-1] & AUTO_INCREMENT)
            io[-1] = AUTO_INCREMENT | ((io[-1] + 1) & 63);
    }
    return SPRQ_OK;
}

static const char *const keys[] = {"registers", "writes", "dmg_software", "order_by_x"};

/* The original Game Boy has only the start of each list. The rest belongs to the Game Boy Color. */
const sprqi_scene_kind sprqi_dmg_scenes = {
    .name = "dmg",
    .further_keys = {.rows = keys, .count = 2, .row_size = sizeof *keys},
    .memories = {.rows = memories, .count = BACKGROUND_PALETTES, .row_size = sizeof *memories},
    .registers = {.rows = registers, .count = 8, .row_size = sizeof *registers},
    .create = create,
    .set_register = set_register};
const sprqi_scene_kind sprqi_cgb_scenes = {.name = "cgb",
                                           .further_keys = SPRQI_SCENE_NAMES(keys),
                                           .memories = SPRQI_SCENE_NAMES(memories),
                                           .registers = SPRQI_SCENE_NAMES(registers),
                                           .measure = measure_in_colour,
                                           .create = create,
                                           .set_register = set_register};
