#include "sprq/nes.h"

#include "io/scene/scene.h"

enum { PALETTE, OAM, CHR, NAMETABLES };

static const sprqi_scene_memory memories[] = {
    {.name = "palette",
     .file = "palette.bin",
     .size = SPRQ_NES_PALETTE_SIZE,
     .unit = 1,
     .behind_ports = true},
    {.name = "oam", .file = "oam.bin", .size = SPRQ_NES_OAM_SIZE, .unit = 1},
    {.name = "chr", .file = "chr.bin", .size = SPRQ_NES_CHR_SIZE, .unit = 1},
    {.name = "nametables", .file = "nametables.bin", .unit = 1}};

/* Those with a starting value are in the order in which a game writes them. */
static const sprqi_scene_register registers[] = {
    {.name = "PPUCTRL", .address = SPRQ_PPUCTRL, .bytes = 1},
    {.name = "SCROLLX", .address = SPRQ_PPUSCROLL, .bytes = 1, .is_only_start = true},
    {.name = "SCROLLY", .address = SPRQ_PPUSCROLL, .bytes = 1, .is_only_start = true},
    {.name = "PPUMASK", .address = SPRQ_PPUMASK, .bytes = 1},
    {.name = "PPUSCROLL", .address = SPRQ_PPUSCROLL, .bytes = 1, .is_port = true},
    {.name = "PPUADDR", .address = SPRQ_PPUADDR, .bytes = 1, .is_port = true},
    {.name = "PPUDATA", .address = SPRQ_PPUDATA, .bytes = 1, .is_port = true}};

static sprq_status read_mirroring(const json_t *root, sprq_mirroring *mirroring,
                                  sprq_error *error) {
    const char *name;
    SPRQI_TRY(sprqi_json_get_string(root, "mirroring", &name, error));
    return sprq_mirroring_from_name(name, mirroring, error);
}

static sprq_status measure(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_mirroring mirroring;
    SPRQI_TRY(read_mirroring(root, &mirroring, error));
    scene->sizes[NAMETABLES] =
        (size_t)SPRQ_NES_PAGE_SIZE * (mirroring == SPRQ_MIRRORING_FOUR_SCREEN ? 4 : 2);
    return SPRQ_OK;
}

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_nes_desc desc = {.struct_size = sizeof desc,
                          .chr = sprqi_scene_bytes(scene, CHR),
                          .nametables = sprqi_scene_bytes(scene, NAMETABLES),
                          .palette = sprqi_scene_bytes(scene, PALETTE),
                          .oam = sprqi_scene_bytes(scene, OAM),
                          .nes_master = scene->desc.nes_master};
    SPRQI_TRY(read_mirroring(root, &desc.mirroring, error));
    return sprq_nes_create(&desc, &scene->console, error);
}

static sprq_status set_register(sprq_scene *scene, const sprqi_scene_register *name, uint32_t value,
                                sprq_error *error) {
    if (name->address == SPRQ_PPUDATA) {
        unsigned address = sprq_nes_get_registers(scene->console).v & 0x3FFF;
        if (address < 0x3F00)
            return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                              "PPUDATA goes to $%04X, but can only write the palette; give other "
                              "memory as a target",
                              address);
        /* Entry 0 of each sprite palette is a mirror of the background's. A colour has six bits. */
        scene->memories[PALETTE][address & (address & 3 ? 31 : 15)] = value & 0x3F;
    }
    sprq_nes_write(scene->console, (unsigned)name->address, (uint8_t)value);
    return SPRQ_OK;
}

static const char *const keys[] = {"mirroring", "registers", "writes"};

const sprqi_scene_kind sprqi_nes_scenes = {.name = "nes",
                                           .further_keys = SPRQI_SCENE_NAMES(keys),
                                           .memories = SPRQI_SCENE_NAMES(memories),
                                           .registers = SPRQI_SCENE_NAMES(registers),
                                           .measure = measure,
                                           .create = create,
                                           .set_register = set_register};
