/* Lines are not drawn when mGBA reaches them. They wait until something is about to change the
 * picture or the frame ends, and a frame in which nothing has changed is not drawn at all.
 *
 * mGBA reports most writes after it has made them, which is too late for the waiting lines. So the
 * console reads a copy of that memory, and a write reaches the copy once they are drawn.
 */
#include "adapter.h"

#include "sprq/gb.h"
#include "sprq/gba.h"

#include <mgba/flags.h> /* first, since it decides the layout of mGBA's structs */

#include <mgba/core/core.h>
#include <mgba/internal/gb/gb.h>
#include <mgba/internal/gb/io.h>
#include <mgba/internal/gba/gba.h>

enum { GB_OBJECT_COLOURS = 32, GB_LCD_ON = 0x80, GB_SHADES_IN_ORDER = 0xE4 };
enum { GBA_FORCED_BLANK = 0x80 };

typedef struct gba_memory {
    uint8_t vram[SPRQ_GBA_VRAM_SIZE], palette[SPRQ_GBA_PALETTE_SIZE], oam[SPRQ_GBA_OAM_SIZE];
    uint8_t registers[SPRQ_GBA_REGISTERS_SIZE];
} gba_memory;

typedef struct gb_memory {
    uint8_t oam[SPRQ_GB_OAM_SIZE], palettes[2 * SPRQ_GB_PALETTES_SIZE];
    uint8_t registers[SPRQ_GB_REGISTER_COUNT];
} gb_memory;

struct adapter {
    union {
        struct GBAVideoRenderer gba;
        struct GBVideoRenderer gb;
    } renderer; /* first, so that a pointer to it is a pointer to the adapter */
    adapter_desc desc;
    const uint16_t *gba_io;
    sprq_console *console;     /* the one in use */
    sprq_console *consoles[2]; /* the GBA; or the Game Boy, and the Color */
    int line, x;               /* where the beam is */
    unsigned hidden_layers;
    bool waiting;       /* the beam has passed pixels that are not drawn */
    bool disturbed;     /* something has changed since this frame's first pixel */
    bool on_screen;     /* the screen already shows memory as it is now */
    bool copy_is_stale; /* after a reset or a loaded state, whose writes are not reported */
    /* mGBA's renderer that draws nothing. It masks the registers and feeds the tile viewers. */
    union {
        struct GBAVideoRenderer gba;
        struct GBVideoRenderer gb;
    } plain;
    _Alignas(64) union {
        gba_memory gba;
        gb_memory gb;
    } copy;
};

/* This cannot fail, since adapter_attach has drawn a frame on the same screen. */
static void catch_up(adapter *a) {
    sprq_console_draw_until(a->console, &a->desc.screen, a->line, a->x, NULL);
    a->waiting = false;
}

static void before_change(adapter *a) {
    if (a->waiting) {
        catch_up(a);
        a->disturbed = true;
    }
    a->on_screen = false;
}

static inline void store(adapter *a, uint8_t *copy, const void *value, size_t size) {
    if (memcmp(copy, value, size) == 0)
        return;
    before_change(a);
    memcpy(copy, value, size);
}

static inline void store_word(adapter *a, uint8_t *copy, uint16_t value) {
    store(a, copy, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

static void move_beam(adapter *a, int line, int x) {
    a->line = line;
    a->x = x;
    a->waiting = true;
    if (a->desc.by_line)
        before_change(a);
}

static void start_frame(adapter *a) {
    a->line = 0;
    a->waiting = a->disturbed = false;
    sprq_console_begin_frame(a->console);
}

static void finish_frame(adapter *a, unsigned hidden_layers) {
    if (hidden_layers != a->hidden_layers) {
        a->on_screen = false;
        a->hidden_layers = hidden_layers;
        sprq_console_hide_layers(a->console, hidden_layers);
    }
    if (a->waiting && !a->on_screen) {
        catch_up(a);
        a->on_screen = !a->disturbed;
    }
    start_frame(a);
}

static void restart(adapter *a, sprq_console *console) {
    a->console = console;
    a->on_screen = false;
    a->copy_is_stale = true;
    sprq_console_reset(console);
    sprq_console_hide_layers(console, a->hidden_layers);
    start_frame(a);
}

static void get_pixels(const adapter *a, size_t *stride, const void **pixels) {
    const sprq_image *screen = &a->desc.screen;
    *stride = screen->pitch ? screen->pitch / (size_t)sprq_pixel_size(screen->format)
                            : (size_t)screen->width;
    *pixels = screen->pixels.data;
}

/* The GBA. */

static void gba_reset(struct GBAVideoRenderer *renderer) {
    adapter *a = (adapter *)renderer;
    restart(a, a->consoles[0]);
}

static uint16_t gba_write_register(struct GBAVideoRenderer *renderer, uint32_t address,
                                   uint16_t value) {
    adapter *a = (adapter *)renderer;
    a->plain.gba.cache = renderer->cache;
    value = a->plain.gba.writeVideoRegister(&a->plain.gba, address, value);
    if (address >= SPRQ_GBA_REGISTERS_SIZE)
        return value;
    store_word(a, a->copy.gba.registers + address, value);
    bool is_reference_point = address >= SPRQ_GBA_BG2X && address < SPRQ_GBA_WIN0H && address & 8;
    if (is_reference_point && a->line > 0) {
        before_change(a);
        sprq_console_note_write(a->console, address);
    }
    /* mGBA's RegisterRamReset blanks the screen, and then clears memory without reporting it. */
    if (address == SPRQ_GBA_DISPCNT && value == GBA_FORCED_BLANK)
        a->copy_is_stale = true;
    return value;
}

static void gba_write_vram(struct GBAVideoRenderer *renderer, uint32_t address) {
    adapter *a = (adapter *)renderer;
    before_change(a);
    memcpy(a->copy.gba.vram + address, renderer->vram + address / 2, 2);
    if (renderer->cache)
        a->plain.gba.writeVRAM(renderer, address);
}

static void gba_write_palette(struct GBAVideoRenderer *renderer, uint32_t address, uint16_t value) {
    adapter *a = (adapter *)renderer;
    store_word(a, a->copy.gba.palette + address, value);
    if (renderer->cache)
        a->plain.gba.writePalette(renderer, address, value);
}

static void gba_write_oam(struct GBAVideoRenderer *renderer, uint32_t word) {
    adapter *a = (adapter *)renderer;
    store(a, a->copy.gba.oam + 2 * word, renderer->oam->raw + word, 2);
}

static void gba_draw_scanline(struct GBAVideoRenderer *renderer, int y) {
    adapter *a = (adapter *)renderer;
    if (a->copy_is_stale) {
        store(a, a->copy.gba.vram, renderer->vram, SPRQ_GBA_VRAM_SIZE);
        store(a, a->copy.gba.palette, renderer->palette, SPRQ_GBA_PALETTE_SIZE);
        store(a, a->copy.gba.oam, renderer->oam, SPRQ_GBA_OAM_SIZE);
        for (int at = 0; at < SPRQ_GBA_REGISTERS_SIZE; at += 2)
            store_word(a, a->copy.gba.registers + at, a->gba_io[at / 2]);
        a->copy_is_stale = false;
    }
    move_beam(a, y + 1, 0);
}

static void gba_finish_frame(struct GBAVideoRenderer *renderer) {
    unsigned hidden = renderer->disableOBJ ? SPRQ_HIDE_SPRITES : 0;
    for (int layer = 0; layer < 4; layer++)
        hidden |= renderer->disableBG[layer] ? SPRQ_HIDE_LAYER_1 << layer : 0;
    finish_frame((adapter *)renderer, hidden);
}

static void gba_get_pixels(struct GBAVideoRenderer *renderer, size_t *stride, const void **pixels) {
    get_pixels((adapter *)renderer, stride, pixels);
}

static sprq_status gba_create(adapter *a, const struct GBA *gba, sprq_error *error) {
    a->gba_io = gba->memory.io;
    struct GBAVideoRenderer *renderer = &a->renderer.gba;
    GBAVideoDummyRendererCreate(&a->plain.gba);
    *renderer = a->plain.gba;
    renderer->reset = gba_reset;
    renderer->writeVideoRegister = gba_write_register;
    renderer->writeVRAM = gba_write_vram;
    renderer->writePalette = gba_write_palette;
    renderer->writeOAM = gba_write_oam;
    renderer->drawScanline = gba_draw_scanline;
    renderer->finishFrame = gba_finish_frame;
    renderer->getPixels = gba_get_pixels;
    sprq_gba_desc desc = {.struct_size = sizeof desc,
                          .truncates = a->desc.truncates,
                          .vram = SPRQ_BYTES(a->copy.gba.vram),
                          .palette = SPRQ_BYTES(a->copy.gba.palette),
                          .oam = SPRQ_BYTES(a->copy.gba.oam),
                          .registers = SPRQ_BYTES(a->copy.gba.registers)};
    return sprq_gba_create(&desc, &a->consoles[0], error);
}

/* The Game Boy and Color. mGBA applies BGP, OBP0 and OBP1 itself and reports twelve colours, so
 * the first Game Boy is drawn as SPRQ_GB_DMG_ON_CGB, with its shades left in order. */

static void gb_init(struct GBVideoRenderer *renderer, enum GBModel model, bool borders) {
    adapter *a = (adapter *)renderer;
    (void)borders;
    memset(a->copy.gb.registers + SPRQ_GB_BGP, GB_SHADES_IN_ORDER, 3);
    restart(a, a->consoles[model >= GB_MODEL_CGB]);
}

static uint8_t gb_write_register(struct GBVideoRenderer *renderer, uint16_t address,
                                 uint8_t value) {
    adapter *a = (adapter *)renderer;
    store(a, a->copy.gb.registers + (address - GB_REG_LCDC), &value, 1);
    if (address == GB_REG_LCDC && !(value & GB_LCD_ON)) /* the beam goes back to the top */
        start_frame(a);
    return a->plain.gb.writeVideoRegister(renderer, address, value);
}

/* This one comes before the write, so the console reads mGBA's own VRAM. */
static void gb_write_vram(struct GBVideoRenderer *renderer, uint16_t address) {
    adapter *a = (adapter *)renderer;
    before_change(a);
    if (renderer->cache)
        a->plain.gb.writeVRAM(renderer, address);
}

static void gb_write_palette(struct GBVideoRenderer *renderer, int index, uint16_t value) {
    adapter *a = (adapter *)renderer;
    if (index >= 2 * GB_OBJECT_COLOURS) /* the Super Game Boy's border */
        return;
    store_word(a, a->copy.gb.palettes + 2 * index, value);
    if (renderer->cache)
        a->plain.gb.writePalette(renderer, index, value);
}

static void gb_write_oam(struct GBVideoRenderer *renderer, uint16_t offset) {
    adapter *a = (adapter *)renderer;
    store(a, a->copy.gb.oam + offset, renderer->oam->raw + offset, 1);
}

static void gb_draw_range(struct GBVideoRenderer *renderer, int x_begin, int x_end, int y) {
    adapter *a = (adapter *)renderer;
    if (a->copy_is_stale) {
        store(a, a->copy.gb.oam, renderer->oam, SPRQ_GB_OAM_SIZE);
        a->copy_is_stale = false;
    }
    if (x_end == GB_VIDEO_HORIZONTAL_PIXELS)
        move_beam(a, y + 1, 0);
    else if (x_begin < x_end)
        move_beam(a, y, x_end);
}

static void gb_finish_frame(struct GBVideoRenderer *renderer) {
    adapter *a = (adapter *)renderer;
    if (!(a->copy.gb.registers[SPRQ_GB_LCDC] & GB_LCD_ON))
        move_beam(a, GB_VIDEO_VERTICAL_PIXELS, 0);
    finish_frame(a, (renderer->disableBG ? SPRQ_HIDE_LAYER_1 : 0) |
                        (renderer->disableWIN ? SPRQ_HIDE_LAYER_2 : 0) |
                        (renderer->disableOBJ ? SPRQ_HIDE_SPRITES : 0));
}

static void gb_get_pixels(struct GBVideoRenderer *renderer, size_t *stride, const void **pixels) {
    get_pixels((adapter *)renderer, stride, pixels);
}

static sprq_status gb_create(adapter *a, const struct GB *gb, sprq_error *error) {
    struct GBVideoRenderer *renderer = &a->renderer.gb;
    GBVideoDummyRendererCreate(&a->plain.gb);
    *renderer = a->plain.gb;
    renderer->init = gb_init;
    renderer->writeVideoRegister = gb_write_register;
    renderer->writeVRAM = gb_write_vram;
    renderer->writePalette = gb_write_palette;
    renderer->writeOAM = gb_write_oam;
    renderer->drawRange = gb_draw_range;
    renderer->finishFrame = gb_finish_frame;
    renderer->getPixels = gb_get_pixels;
    const uint8_t *palettes = a->copy.gb.palettes;
    sprq_gb_desc desc = {
        .struct_size = sizeof desc,
        .model = SPRQ_GB_DMG_ON_CGB,
        .vram = {gb->video.vram, GB_SIZE_VRAM},
        .oam = SPRQ_BYTES(a->copy.gb.oam),
        .registers = SPRQ_BYTES(a->copy.gb.registers),
        .background_palettes = {palettes, SPRQ_GB_PALETTES_SIZE},
        .object_palettes = {palettes + SPRQ_GB_PALETTES_SIZE, SPRQ_GB_PALETTES_SIZE}};
    sprq_status status = sprq_gb_create(&desc, &a->consoles[0], error);
    desc.model = SPRQ_GB_CGB;
    return status == SPRQ_OK ? sprq_gb_create(&desc, &a->consoles[1], error) : status;
}

sprq_status adapter_attach(struct mCore *core, const adapter_desc *desc, adapter **attached,
                           sprq_error *error) {
    adapter *a = *attached = aligned_alloc(_Alignof(adapter), sizeof *a);
    if (!a) {
        if (error)
            *error = (sprq_error){.status = SPRQ_ERROR_MEMORY, .message = "out of memory"};
        return SPRQ_ERROR_MEMORY;
    }
    memset(a, 0, sizeof *a);
    a->desc = *desc;
    bool is_gba = core->platform(core) == mPLATFORM_GBA;
    sprq_status status =
        is_gba ? gba_create(a, core->board, error) : gb_create(a, core->board, error);
    for (int i = 0; i < 2 && a->consoles[i] && status == SPRQ_OK; i++)
        status = sprq_console_set_tier(a->consoles[i], desc->tier, error);
    if (status == SPRQ_OK)
        status = sprq_console_draw_frame(a->consoles[0], &desc->screen, error);
    if (status != SPRQ_OK) {
        adapter_destroy(a);
        *attached = NULL;
    } else if (is_gba) {
        GBAVideoAssociateRenderer(&((struct GBA *)core->board)->video, &a->renderer.gba);
    } else {
        GBVideoAssociateRenderer(&((struct GB *)core->board)->video, &a->renderer.gb);
    }
    return status;
}

void adapter_destroy(adapter *a) {
    if (!a)
        return;
    sprq_console_destroy(a->consoles[0]);
    sprq_console_destroy(a->consoles[1]);
    free(a);
}
