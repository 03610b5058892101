/* The Game Boy, beside mGBA's software renderer where that is installed. */
#include "harness.h"
#include "scenes.h"

#ifdef WITH_MGBA
#include "base/bytes.h"
#include "mgba_peer.h"

#include <mgba/internal/gb/io.h>
#include <mgba/internal/gb/renderers/software.h>

enum { WIDTH = GB_VIDEO_HORIZONTAL_PIXELS, HEIGHT = GB_VIDEO_VERTICAL_PIXELS };

static struct {
    struct GBVideoSoftwareRenderer renderer;
    uint8_t vram[GB_SIZE_VRAM];
    union GBOAM oam;
    color_t pixels[WIDTH * HEIGHT];
} mgba;

static void draw(void *context) {
    struct GBVideoRenderer *renderer = context;
    for (int y = 0; y < HEIGHT; y++) {
        renderer->drawRange(renderer, 0, WIDTH, y);
        renderer->finishScanline(renderer, y);
    }
    renderer->finishFrame(renderer);
}

static uint8_t value_of(const json_t *registers, const char *name) {
    return (uint8_t)json_integer_value(json_object_get(registers, name));
}

/* Each shade is drawn as the colour with that code. */
static void set_shades(struct GBVideoRenderer *renderer, int first_entry, int shades) {
    for (int value = 0; value < 4; value++)
        renderer->writePalette(renderer, first_entry + value, shades >> 2 * value & 3);
}

static void set_colours(struct GBVideoRenderer *renderer, const char *scene) {
    uint8_t colours[128];
    mgba_read_file(scene, "bgpal.bin", colours, 64);
    mgba_read_file(scene, "objpal.bin", colours + 64, 64);
    for (int entry = 0; entry < 64; entry++)
        renderer->writePalette(renderer, entry, sprqi_load_le16(colours + 2 * entry));
}

static void set_up(struct GBVideoRenderer *renderer, const char *scene) {
    static const struct {
        const char *name;
        uint16_t port;
    } ports[] = {{"SCY", GB_REG_SCY},
                 {"SCX", GB_REG_SCX},
                 {"WY", GB_REG_WY},
                 {"WX", GB_REG_WX},
                 {"LCDC", GB_REG_LCDC}};
    json_t *root = json_load_file(bench_scene_file(scene, "scene.json"), 0, NULL);
    const json_t *values = json_object_get(root, "registers");
    bool in_colour = strcmp(json_string_value(json_object_get(root, "system")), "cgb") == 0;
    mgba_read_file(scene, "vram.bin", mgba.vram, sizeof mgba.vram);
    mgba_read_file(scene, "oam.bin", &mgba.oam, sizeof mgba.oam);
    renderer->vram = mgba.vram;
    renderer->oam = &mgba.oam;
    renderer->init(renderer, in_colour ? GB_MODEL_CGB : GB_MODEL_DMG, false);
    for (size_t i = 0; i < SPRQI_COUNT(ports); i++)
        renderer->writeVideoRegister(renderer, ports[i].port, value_of(values, ports[i].name));
    if (in_colour) {
        set_colours(renderer, scene);
    } else {
        set_shades(renderer, 0, value_of(values, "BGP"));
        set_shades(renderer, 32, value_of(values, "OBP0"));
        set_shades(renderer, 36, value_of(values, "OBP1"));
    }
    json_decref(root);
}

static void add_peer(const char *scene) {
    GBVideoSoftwareRendererCreate(&mgba.renderer);
    mgba.renderer.outputBuffer = mgba.pixels;
    mgba.renderer.outputBufferStride = WIDTH;
    set_up(&mgba.renderer.d, scene);
    draw(&mgba.renderer.d);
    mgba_check_picture(scene, mgba.pixels, 0);
    bench_add(draw, &mgba.renderer.d, "mGBA");
}
#else
static void add_peer(const char *scene) {
    (void)scene;
}
#endif

BENCH_GROUP(gb) {
    static const char *const scenes[] = {"bench/dmg_busy", "cgb/bg_priority", "dmg/tobu_tobu_girl",
                                         "cgb/tobu_tobu_girl"};
    for (size_t i = 0; i < SPRQI_COUNT(scenes); i++) {
        if (!bench_scene_file(scenes[i], "scene.json"))
            continue;
        add_peer(scenes[i]);
        bench_scene(scenes[i], SPRQ_PIXEL_BGRA32, 1);
    }
}
