#include "player.h"

#include "sprq/io/png.h"

#include <errno.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/log.h>
#include <mgba/internal/gba/input.h>

static void log_nothing(struct mLogger *logger, int category, enum mLogLevel level,
                        const char *format, va_list arguments) {
    (void)logger, (void)category, (void)level, (void)format, (void)arguments;
}

static sprq_status load_game(player *p, sprq_error *error) {
    static struct mLogger quiet = {.log = log_nothing};
    mLogSetDefaultLogger(&quiet);
    const char *rom = p->desc.rom;
    if (access(rom, R_OK) != 0)
        return FAIL(error, SPRQ_ERROR_FILE, "%s: %s", rom, strerror(errno));
    struct mCore *core = mCoreFind(rom);
    if (!core || !core->init(core)) {
        free(core);
        return FAIL(error, SPRQ_ERROR_DATA, "%s is not a GBA, Game Boy or Color ROM", rom);
    }
    p->core = core;
    mCoreInitConfig(core, NULL);
    /* libsprq does not draw the Super Game Boy. */
    mCoreConfigSetValue(&core->config, "sgb.model", "DMG");
    mCoreConfigSetValue(&core->config, "cgb.sgbModel", "CGB");
    if (!mCoreLoadFile(core, rom))
        return FAIL(error, SPRQ_ERROR_DATA, "mGBA cannot load %s", rom);
    if (!p->desc.is_live)
        core->rtc.override = RTC_FAKE_EPOCH;
    else if (!mCoreAutoloadSave(core))
        fprintf(stderr, "The game cannot save, since its .sav file cannot be opened.\n");
    return SPRQ_OK;
}

sprq_status player_open(player *p, const player_desc *desc, sprq_error *error) {
    *p = (player){.desc = *desc};
    sprq_status status = load_game(p, error);
    if (status != SPRQ_OK)
        return status;
    struct mCore *core = p->core;
    sprq_size size =
        core->platform(core) == mPLATFORM_GBA ? (sprq_size){240, 160} : (sprq_size){160, 144};
    status = sprq_image_create(size.width, size.height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0},
                               &p->screen, error);
    p->desc.adapter.screen = p->screen;
    if (status == SPRQ_OK && desc->renderer == RENDERER_SPRQ)
        status = adapter_attach(core, &p->desc.adapter, &p->adapter, error);
    if (status != SPRQ_OK)
        return status;
    if (desc->renderer == RENDERER_MGBA)
        core->setVideoBuffer(core, p->screen.pixels.data, (size_t)size.width);
    core->setAudioBufferSize(core, MOST_SAMPLES);
    for (int side = 0; side < 2; side++)
        blip_set_rates(core->getAudioChannel(core, side), core->frequency(core), SAMPLES_A_SECOND);
    core->reset(core);
    return SPRQ_OK;
}

void player_close(player *p) {
    if (p->core) {
        mCoreConfigDeinit(&p->core->config);
        p->core->deinit(p->core);
    }
    adapter_destroy(p->adapter);
    sprq_image_free(&p->screen);
    p->core = NULL;
    p->adapter = NULL;
}

/* Start and A get through most menus. After those it wanders, and presses A and B. */
static unsigned autoplay_buttons(uint32_t frame) {
    enum { MENU_FRAMES = 900 };
    static const unsigned moves[4] = {GBA_KEY_RIGHT, GBA_KEY_UP, GBA_KEY_LEFT, GBA_KEY_DOWN};
    if (frame < MENU_FRAMES)
        return (frame % 30 >= 25) << (frame % 300 / 30 == 4 ? GBA_KEY_START : GBA_KEY_A);
    uint32_t scattered = frame / 24 * 2654435761U;
    return 1U << moves[scattered >> 30] | (frame % 40 < 20) << GBA_KEY_A |
           (frame % 600 >= 300) << GBA_KEY_B;
}

void player_run_frame(player *p, unsigned buttons) {
    struct mCore *core = p->core;
    if (p->desc.autoplay)
        buttons |= autoplay_buttons(core->frameCounter(core));
    core->setKeys(core, buttons);
    core->runFrame(core);
    for (int side = 0; side < 2; side++)
        p->samples = blip_read_samples(core->getAudioChannel(core, side), &p->sound[0][side],
                                       MOST_SAMPLES, true);
}

sprq_status player_save_picture(const player *p, const char *path, sprq_error *error) {
    sprq_rgba *pixels = p->screen.pixels.data;
    for (int i = 0; i < p->screen.width * p->screen.height; i++)
        pixels[i].a = 255;
    return sprq_png_save(path, &p->screen, error);
}
