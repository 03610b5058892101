#include "sprq/nes.h"

#include "io/scene/scene.h"

static const struct {
    const char *name;
    sprq_nes_port port;
} ports[] = {{"PPUCTRL", SPRQ_PPUCTRL},
             {"PPUMASK", SPRQ_PPUMASK},
             {"PPUSCROLL", SPRQ_PPUSCROLL},
             {"PPUADDR", SPRQ_PPUADDR},
             {"PPUDATA", SPRQ_PPUDATA}},
  first_writes[] = {{"PPUCTRL", SPRQ_PPUCTRL},
                    {"SCROLLX", SPRQ_PPUSCROLL},
                    {"SCROLLY", SPRQ_PPUSCROLL},
                    {"PPUMASK", SPRQ_PPUMASK}};

static sprq_status load(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .palette = SPRQ_BYTES(scene->memory.nes.palette),
                          .nes_master = scene->desc.nes_master};
    const char *mirroring;
    SPRQI_TRY(sprqi_json_get_string(root, "mirroring", &mirroring, error));
    SPRQI_TRY(sprq_mirroring_from_name(mirroring, &desc.mirroring, error));
    SPRQI_TRY(
        sprqi_scene_registers(root, SPRQI_NAMES(first_writes), scene->memory.nes.registers, error));
    size_t pages = desc.mirroring == SPRQ_MIRRORING_FOUR_SCREEN ? 4 : 2;
    SPRQI_TRY(sprqi_scene_file(scene, "chr.bin", SPRQ_NES_CHR_SIZE, &desc.chr, error));
    SPRQI_TRY(sprqi_scene_file(scene, "nametables.bin", pages * SPRQ_NES_PAGE_SIZE,
                               &desc.nametables, error));
    SPRQI_TRY(sprqi_scene_file(scene, "oam.bin", SPRQ_NES_OAM_SIZE, &desc.oam, error));
    SPRQI_TRY(sprqi_scene_copy_file(scene, "palette.bin", scene->memory.nes.palette,
                                    SPRQ_NES_PALETTE_SIZE, error));
    return sprq_nes_create(&desc, &scene->console, error);
}

static sprq_status read_write(const json_t *object, sprqi_scene_write *write, sprq_error *error) {
    return sprqi_scene_register_write(object, SPRQI_NAMES(ports), write, error);
}

static void start(sprq_scene *scene) {
    for (size_t i = 0; i < SPRQI_COUNT(first_writes); i++)
        sprq_nes_write(scene->console, first_writes[i].port, scene->memory.nes.registers[i]);
}

static sprq_status apply(sprq_scene *scene, const sprqi_scene_write *write, sprq_error *error) {
    sprq_nes_port port = ports[write->target].port;
    if (port == SPRQ_PPUDATA) {
        unsigned address = sprq_nes_get_registers(scene->console).v & 0x3FFF;
        if (address < 0x3F00)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_UNSUPPORTED,
                "PPUDATA on line %d writes to $%04X, but a scene can only write the palette",
                write->line, address);
        scene->memory.nes.palette[address & (address & 3 ? 31 : 15)] = write->value & 0x3F;
    }
    sprq_nes_write(scene->console, port, (uint8_t)write->value);
    return SPRQ_OK;
}

static const char *const keys[] = {SPRQI_SCENE_KEYS, "mirroring", "registers", "writes"};
static const char *const write_keys[] = {"line", "register", "value"};

const sprqi_scene_kind sprqi_nes_scenes = {
    .name = "nes",
    .keys = SPRQI_SCENE_NAMES(keys),
    .write_keys = SPRQI_SCENE_NAMES(write_keys),
    .load = load,
    .read_write = read_write,
    .start = start,
    .apply = apply,
};
