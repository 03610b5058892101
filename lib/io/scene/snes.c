#include "sprq/snes.h"

#include "io/scene/scene.h"

enum { CGRAM, OAM, VRAM };
enum { CGDATA = 0x22 };

static const sprqi_scene_memory memories[] = {
    {.name = "cgram",
     .file = "cgram.bin",
     .size = SPRQ_SNES_CGRAM_SIZE,
     .unit = 2,
     .behind_ports = true},
    {.name = "oam", .file = "oam.bin", .size = SPRQ_SNES_OAM_SIZE, .unit = 1},
    {.name = "vram", .file = "vram.bin", .size = SPRQ_SNES_VRAM_SIZE, .unit = 2}};

#define BYTE(which) {.name = #which, .address = SPRQ_SNES_##which, .bytes = 1}
#define WORD(which) {.name = #which, .address = SPRQ_SNES_##which, .bytes = 2}
/* clang-format off */
static const sprqi_scene_register registers[] = {
    BYTE(INIDISP), BYTE(OBSEL), WORD(OAMADD), BYTE(BGMODE), BYTE(MOSAIC),
    BYTE(BG1SC), BYTE(BG2SC), BYTE(BG3SC), BYTE(BG4SC), BYTE(BG12NBA), BYTE(BG34NBA),
    WORD(BG1HOFS), WORD(BG1VOFS), WORD(BG2HOFS), WORD(BG2VOFS),
    WORD(BG3HOFS), WORD(BG3VOFS), WORD(BG4HOFS), WORD(BG4VOFS),
    BYTE(M7SEL), WORD(M7A), WORD(M7B), WORD(M7C), WORD(M7D), WORD(M7X), WORD(M7Y),
    BYTE(W12SEL), BYTE(W34SEL), BYTE(WOBJSEL), BYTE(WH0), BYTE(WH1), BYTE(WH2), BYTE(WH3),
    BYTE(WBGLOG), BYTE(WOBJLOG), BYTE(TM), BYTE(TS), BYTE(TMW), BYTE(TSW),
    BYTE(CGWSEL), BYTE(CGADSUB), WORD(COLDATA), BYTE(SETINI),
    {.name = "CGADD", .address = SPRQ_SNES_CGADD, .bytes = 1, .is_port = true},
    {.name = "CGDATA", .address = CGDATA, .bytes = 2, .is_port = true}};
/* clang-format on */

static sprq_status set_register(sprq_scene *scene, const sprqi_scene_register *name, uint32_t value,
                                sprq_error *error) {
    (void)error;
    if (name->address == CGDATA) {
        sprq_snes_write(scene->console, 0x2100 + CGDATA, (uint8_t)value);
        sprq_snes_write(scene->console, 0x2100 + CGDATA, (uint8_t)(value >> 8));
    } else {
        sprq_snes_set_register(scene->console, (sprq_snes_register)name->address, value);
    }
    return SPRQ_OK;
}

/* Plays the writes to the registers, to learn whether any line is hires. */
static bool has_wide_line(sprq_scene *scene, int narrow) {
    for (size_t i = 0; i < scene->write_count; i++) {
        const sprqi_scene_write *write = &scene->writes[i];
        if (write->line > (i > 0 ? write[-1].line : 0) &&
            sprq_console_size(scene->console).width > narrow)
            return true;
        if (write->target == SPRQI_TO_NAMED_REGISTER && !registers[write->index].is_port)
            set_register(scene, &registers[write->index], write->value, NULL);
    }
    return sprq_console_size(scene->console).width > narrow;
}

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    sprq_snes_desc desc = {.struct_size = sizeof desc,
                           .sharp_affine = scene->desc.sharp_affine,
                           .vram = {scene->memories[VRAM], scene->sizes[VRAM]},
                           .cgram = {scene->memories[CGRAM], scene->sizes[CGRAM]},
                           .oam = {scene->memories[OAM], scene->sizes[OAM]}};
    (void)root;
    SPRQI_TRY(sprq_snes_create(&desc, &scene->console, error));
    int narrow = sprq_console_size(scene->console).width;
    SPRQI_TRY(sprqi_scene_start(scene, error));
    /* Bit 0 of SETINI is interlace, which gives each line two rows. */
    scene->rows_per_line += (int)(sprq_snes_get_register(scene->console, SPRQ_SNES_SETINI) & 1);
    desc.wide = has_wide_line(scene, narrow);
    sprq_console_destroy(scene->console);
    return sprq_snes_create(&desc, &scene->console, error);
}

static const char *const keys[] = {"registers", "writes"};

const sprqi_scene_kind sprqi_snes_scenes = {.name = "snes",
                                            .further_keys = SPRQI_SCENE_NAMES(keys),
                                            .memories = SPRQI_SCENE_NAMES(memories),
                                            .registers = SPRQI_SCENE_NAMES(registers),
                                            .create = create,
                                            .set_register = set_register};
