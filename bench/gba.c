/* The GBA, beside mGBA's software renderer where that is installed. */
#include "harness.h"
#include "scenes.h"

#ifdef WITH_MGBA
#include "mgba_peer.h"

#include <mgba/internal/gba/io.h>
#include <mgba/internal/gba/memory.h>
#include <mgba/internal/gba/renderers/video-software.h>

enum { WIDTH = GBA_VIDEO_HORIZONTAL_PIXELS, HEIGHT = GBA_VIDEO_VERTICAL_PIXELS };
enum { MOST_WRITES = 16 * HEIGHT };

typedef struct register_write {
    int line;
    uint16_t address, value;
} register_write;

static struct {
    struct GBAVideoSoftwareRenderer renderer;
    uint16_t vram[SIZE_VRAM / 2], palette[SIZE_PALETTE_RAM / 2];
    union GBAOAM oam;
    register_write writes[MOST_WRITES]; /* the starting registers are written for line 0 */
    int write_count;
    color_t pixels[WIDTH * HEIGHT];
} mgba;

/* mGBA skips lines that have not changed, so it is told that OAM has, as in a running game. */
static void draw(void *context) {
    struct GBAVideoRenderer *renderer = context;
    const register_write *next = mgba.writes, *end = next + mgba.write_count;
    renderer->writeOAM(renderer, 0);
    for (int y = 0; y < HEIGHT; y++) {
        for (; next < end && next->line == y; next++)
            renderer->writeVideoRegister(renderer, next->address, next->value);
        renderer->drawScanline(renderer, y);
    }
    renderer->finishFrame(renderer);
}

/* A reference point is two of mGBA's registers, NAME_LO and NAME_HI. */
static void add_write(int line, const char *name, json_int_t value) {
    for (int address = 0; name && address <= REG_BLDY; address += 2) {
        const char *known = GBAIORegisterNames[address / 2];
        if (!known || strncmp(known, name, strlen(name)) != 0 || mgba.write_count == MOST_WRITES)
            continue;
        mgba.writes[mgba.write_count++] =
            (register_write){.line = line, .address = (uint16_t)address, .value = (uint16_t)value};
        value >>= 16;
    }
}

static void read_writes(const char *scene) {
    json_t *root = json_load_file(bench_scene_file(scene, "scene.json"), 0, NULL), *item;
    const char *name;
    size_t index;
    mgba.write_count = 0;
    json_object_foreach(json_object_get(root, "registers"), name, item) {
        add_write(0, name, json_integer_value(item));
    }
    json_array_foreach(json_object_get(root, "writes"), index, item) {
        add_write((int)json_integer_value(json_object_get(item, "line")),
                  json_string_value(json_object_get(item, "register")),
                  json_integer_value(json_object_get(item, "value")));
    }
    json_decref(root);
}

static void add_peer(const char *scene) {
    struct GBAVideoRenderer *renderer = &mgba.renderer.d;
    GBAVideoSoftwareRendererCreate(&mgba.renderer);
    mgba.renderer.outputBuffer = mgba.pixels;
    mgba.renderer.outputBufferStride = WIDTH;
    mgba_read_file(scene, "vram.bin", mgba.vram, sizeof mgba.vram);
    mgba_read_file(scene, "palette.bin", mgba.palette, sizeof mgba.palette);
    mgba_read_file(scene, "oam.bin", &mgba.oam, sizeof mgba.oam);
    read_writes(scene);
    renderer->vram = mgba.vram;
    renderer->palette = mgba.palette;
    renderer->oam = &mgba.oam;
    renderer->init(renderer);
    for (uint32_t entry = 0; entry < SPRQI_COUNT(mgba.palette); entry++)
        renderer->writePalette(renderer, 2 * entry, mgba.palette[entry]);
    draw(renderer);
    mgba_check_picture(scene, mgba.pixels, 1);
    bench_add(draw, renderer, "mGBA");
}
#else
static void add_peer(const char *scene) {
    (void)scene;
}
#endif

BENCH_GROUP(gba) {
    static const char *const scenes[] = {"gba/gba_game", "gba/gba_busy", "gba/gba_affine"};
    for (size_t i = 0; i < SPRQI_COUNT(scenes); i++) {
        add_peer(scenes[i]);
        bench_scene(scenes[i], SPRQ_PIXEL_BGRA32, 1);
    }
}
