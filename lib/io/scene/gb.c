#include "sprq/gb.h"

#include "io/scene/scene.h"

enum { PLAIN_REGISTERS = 8, AUTO_INCREMENT = 0x80 };

/* After the plain registers come the index and data ports of each colour RAM. */
static const struct {
    const char *name;
    int offset;
} registers[] = {{"LCDC", SPRQ_GB_LCDC},
                 {"SCY", SPRQ_GB_SCY},
                 {"SCX", SPRQ_GB_SCX},
                 {"BGP", SPRQ_GB_BGP},
                 {"OBP0", SPRQ_GB_OBP0},
                 {"OBP1", SPRQ_GB_OBP1},
                 {"WY", SPRQ_GB_WY},
                 {"WX", SPRQ_GB_WX},
                 {"BCPS", 0},
                 {"BCPD", 0},
                 {"OCPS", 1},
                 {"OCPD", 1}};

static const sprqi_names plain_registers = {registers, PLAIN_REGISTERS, sizeof *registers};

static sprq_status load(sprq_scene *scene, const json_t *root, sprq_error *error) {
    bool in_colour = scene->kind == &sprqi_cgb_scenes, dmg_software;
    SPRQI_TRY(sprqi_json_get_switch(root, "dmg_software", &dmg_software, error));
    sprq_gb_desc desc = {.struct_size = sizeof desc,
                         .model = dmg_software ? SPRQ_GB_DMG_ON_CGB
                                  : in_colour  ? SPRQ_GB_CGB
                                               : SPRQ_GB_DMG,
                         .registers = SPRQ_BYTES(scene->memory.gb.registers),
                         .background_palettes = SPRQ_BYTES(scene->memory.gb.palettes[0]),
                         .object_palettes = SPRQ_BYTES(scene->memory.gb.palettes[1]),
                         .lcd_colours = scene->desc.lcd_colours};
    SPRQI_TRY(sprqi_json_get_switch(root, "order_by_x", &desc.order_by_x, error));
    uint8_t values[PLAIN_REGISTERS];
    SPRQI_TRY(sprqi_scene_registers(root, plain_registers, values, error));
    for (int i = 0; i < PLAIN_REGISTERS; i++)
        scene->memory.gb.registers[registers[i].offset] = values[i];
    size_t vram_size = (size_t)SPRQ_GB_BANK_SIZE << (desc.model == SPRQ_GB_CGB);
    SPRQI_TRY(sprqi_scene_file(scene, "vram.bin", vram_size, &desc.vram, error));
    SPRQI_TRY(sprqi_scene_file(scene, "oam.bin", SPRQ_GB_OAM_SIZE, &desc.oam, error));
    for (int i = 0; in_colour && i < 2; i++)
        SPRQI_TRY(sprqi_scene_copy_file(scene, i ? "objpal.bin" : "bgpal.bin",
                                        scene->memory.gb.palettes[i], SPRQ_GB_PALETTES_SIZE,
                                        error));
    return sprq_gb_create(&desc, &scene->console, error);
}

static sprq_status read_dmg_write(const json_t *object, sprqi_scene_write *write,
                                  sprq_error *error) {
    return sprqi_scene_register_write(object, plain_registers, write, error);
}

static sprq_status read_cgb_write(const json_t *object, sprqi_scene_write *write,
                                  sprq_error *error) {
    return sprqi_scene_register_write(object, SPRQI_NAMES(registers), write, error);
}

static sprq_status apply(sprq_scene *scene, const sprqi_scene_write *write, sprq_error *error) {
    int offset = registers[write->target].offset;
    uint8_t value = (uint8_t)write->value;
    (void)error;
    if (write->target < PLAIN_REGISTERS) {
        scene->memory.gb.registers[offset] = value;
        return SPRQ_OK;
    }
    uint8_t *index = &scene->memory.gb.palette_indices[offset];
    if (write->target % 2 == 0) {
        *index = value;
    } else {
        scene->memory.gb.palettes[offset][*index & 63] = value;
        if (*index & AUTO_INCREMENT)
            *index = AUTO_INCREMENT | ((*index + 1) & 63);
    }
    return SPRQ_OK;
}

static const char *const keys[] = {SPRQI_SCENE_KEYS, "registers", "writes"};
static const char *const cgb_keys[] = {SPRQI_SCENE_KEYS, "registers", "writes", "dmg_software",
                                       "order_by_x"};
static const char *const write_keys[] = {"line", "register", "value"};

const sprqi_scene_kind sprqi_dmg_scenes = {
    "dmg", SPRQI_SCENE_NAMES(keys), SPRQI_SCENE_NAMES(write_keys), load, read_dmg_write, NULL,
    apply};
const sprqi_scene_kind sprqi_cgb_scenes = {
    "cgb", SPRQI_SCENE_NAMES(cgb_keys), SPRQI_SCENE_NAMES(write_keys), load, read_cgb_write, NULL,
    apply};
