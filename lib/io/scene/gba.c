#include "sprq/gba.h"

#include "io/scene/scene.h"

enum { IO, PALETTE, OAM, VRAM };

static const sprqi_scene_memory memories[] = {
    {.name = "io", .size = SPRQ_GBA_REGISTERS_SIZE, .unit = 2},
    {.name = "palette", .file = "palette.bin", .size = SPRQ_GBA_PALETTE_SIZE, .unit = 2},
    {.name = "oam", .file = "oam.bin", .size = SPRQ_GBA_OAM_SIZE, .unit = 2},
    {.name = "vram", .file = "vram.bin", .size = SPRQ_GBA_VRAM_SIZE, .unit = 2}};

#define AT(text, first, offset, size)                                                              \
    {.name = (text), .address = SPRQ_GBA_##first + (offset), .bytes = (size)}
#define REGISTER(which) AT(#which, which, 0, 2)
#define TEXT_LAYER(n)                                                                              \
    AT("BG" #n "CNT", BG0CNT, 2 * (n), 2), AT("BG" #n "HOFS", BG0HOFS, 4 * (n), 2),                \
        AT("BG" #n "VOFS", BG0VOFS, 4 * (n), 2)
#define AFFINE(n, part, size) AT("BG" #n #part, BG2##part, 16 * ((n) - 2), size)
#define AFFINE_LAYER(n)                                                                            \
    AFFINE(n, PA, 2), AFFINE(n, PB, 2), AFFINE(n, PC, 2), AFFINE(n, PD, 2), AFFINE(n, X, 4),       \
        AFFINE(n, Y, 4)
#define WINDOW(n) AT("WIN" #n "H", WIN0H, 2 * (n), 2), AT("WIN" #n "V", WIN0V, 2 * (n), 2)
static const sprqi_scene_register registers[] = {
    REGISTER(DISPCNT), TEXT_LAYER(0),    TEXT_LAYER(1),    TEXT_LAYER(2),      TEXT_LAYER(3),
    AFFINE_LAYER(2),   AFFINE_LAYER(3),  WINDOW(0),        WINDOW(1),          REGISTER(WININ),
    REGISTER(WINOUT),  REGISTER(MOSAIC), REGISTER(BLDCNT), REGISTER(BLDALPHA), REGISTER(BLDY)};

static sprq_status create(sprq_scene *scene, const json_t *root, sprq_error *error) {
    const sprq_gba_desc desc = {.struct_size = sizeof desc,
                                .truncates = scene->desc.truncates,
                                .lcd_colours = scene->desc.lcd_colours,
                                .sharp_affine = scene->desc.sharp_affine,
                                .vram = sprqi_scene_bytes(scene, VRAM),
                                .palette = sprqi_scene_bytes(scene, PALETTE),
                                .oam = sprqi_scene_bytes(scene, OAM),
                                .registers = sprqi_scene_bytes(scene, IO)};
    (void)root;
    return sprq_gba_create(&desc, &scene->console, error);
}

static sprq_status set_register(sprq_scene *scene, const sprqi_scene_register *name, uint32_t value,
                                sprq_error *error) {
    uint8_t *stored = scene->memories[IO] + name->address;
    (void)error;
    if (name->bytes == 2) {
        sprqi_store_le16(stored, value);
    } else {
        sprqi_store_le32(stored, value);
        sprq_console_note_write(scene->console, (unsigned)name->address);
    }
    return SPRQ_OK;
}

static const char *const keys[] = {"registers", "writes"};

const sprqi_scene_kind sprqi_gba_scenes = {.name = "gba",
                                           .further_keys = SPRQI_SCENE_NAMES(keys),
                                           .memories = SPRQI_SCENE_NAMES(memories),
                                           .registers = SPRQI_SCENE_NAMES(registers),
                                           .create = create,
                                           .set_register = set_register};
