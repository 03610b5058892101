/* The Game Boy, beside mGBA's software renderer where that is installed. */
#include "harness.h"
#include "scenes.h"

#define SCENE "bench/dmg_busy"

#ifdef WITH_MGBA
#include "sprq/io/file.h"
#include "sprq/io/png.h"
#include "support/files.h"

#include <jansson.h>
#include <mgba/flags.h>
#include <mgba/internal/gb/io.h>
#include <mgba/internal/gb/renderers/software.h>

enum { WIDTH = GB_VIDEO_HORIZONTAL_PIXELS, HEIGHT = GB_VIDEO_VERTICAL_PIXELS };

typedef struct peer {
    struct GBVideoSoftwareRenderer renderer;
    sprq_blob vram, oam;
    color_t pixels[WIDTH * HEIGHT];
} peer;

static void draw(void *context) {
    struct GBVideoRenderer *renderer = &((peer *)context)->renderer.d;
    for (int y = 0; y < HEIGHT; y++) {
        renderer->drawRange(renderer, 0, WIDTH, y);
        renderer->finishScanline(renderer, y);
    }
    renderer->finishFrame(renderer);
}

/* Each shade is drawn as a colour with the shade in the top bits of its red. */
static void set_shades(struct GBVideoRenderer *renderer, int first_entry, int shades) {
    for (int value = 0; value < 4; value++)
        renderer->writePalette(renderer, first_entry + value, (shades >> 2 * value & 3) << 3);
}

static uint8_t value_of(const json_t *registers, const char *name) {
    return (uint8_t)json_integer_value(json_object_get(registers, name));
}

static void set_registers(struct GBVideoRenderer *renderer) {
    static const struct {
        const char *name;
        uint16_t port;
    } ports[] = {{"SCY", GB_REG_SCY},
                 {"SCX", GB_REG_SCX},
                 {"WY", GB_REG_WY},
                 {"WX", GB_REG_WX},
                 {"LCDC", GB_REG_LCDC}};
    json_t *root = json_load_file(data_path("scenes/" SCENE "/scene.json"), 0, NULL);
    const json_t *values = json_object_get(root, "registers");
    for (size_t i = 0; i < SPRQI_COUNT(ports); i++)
        renderer->writeVideoRegister(renderer, ports[i].port, value_of(values, ports[i].name));
    set_shades(renderer, 0, value_of(values, "BGP"));
    set_shades(renderer, 32, value_of(values, "OBP0"));
    set_shades(renderer, 36, value_of(values, "OBP1"));
    json_decref(root);
}

/* mGBA differs on a few object pixels, so this only makes sure that it does the same job. */
static void check_picture(const peer *mgba) {
    sprq_image expected;
    bench_check(sprq_png_load(data_path("scenes/" SCENE "/frame.png"), SPRQ_PNG_CODES, &expected,
                              &bench_error));
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        wrong += (mgba->pixels[i] >> 6 & 3) != ((const uint16_t *)expected.pixels.data)[i];
    sprq_image_free(&expected);
    if (wrong > WIDTH * HEIGHT / 100) {
        fprintf(stderr, "sprq-bench: mGBA draws %d pixels of " SCENE " wrongly\n", wrong);
        exit(EXIT_FAILURE);
    }
}

BENCH_GROUP(gb) {
    static peer mgba;
    struct GBVideoRenderer *renderer = &mgba.renderer.d;
    bench_check(sprq_file_read(data_path("scenes/" SCENE "/vram.bin"), GB_SIZE_VRAM, &mgba.vram,
                               &bench_error));
    bench_check(sprq_file_read(data_path("scenes/" SCENE "/oam.bin"), GB_SIZE_OAM, &mgba.oam,
                               &bench_error));
    GBVideoSoftwareRendererCreate(&mgba.renderer);
    mgba.renderer.outputBuffer = mgba.pixels;
    mgba.renderer.outputBufferStride = WIDTH;
    renderer->vram = (uint8_t *)mgba.vram.data;
    renderer->oam = (union GBOAM *)mgba.oam.data;
    renderer->init(renderer, GB_MODEL_DMG, false);
    set_registers(renderer);
    draw(&mgba);
    check_picture(&mgba);

    bench_add(draw, &mgba, "mGBA");
    bench_scene(SCENE, SPRQ_PIXEL_BGRA32, 1);
    renderer->deinit(renderer);
    sprq_blob_free(&mgba.vram);
    sprq_blob_free(&mgba.oam);
}
#else
BENCH_GROUP(gb) {
    bench_scene(SCENE, SPRQ_PIXEL_BGRA32, 1);
}
#endif
