/* The Master System and the Game Gear: their colours and screens, round mode 4. */
#include "sprq/sms.h"

#include "codec/colours.h"
#include "console/sms/mode4.h"

typedef struct sms_console {
    sprq_console console;
    const uint8_t *cram;
    uint8_t seen_cram[SPRQ_GG_CRAM_SIZE];
    sprqi_mode4 chip;
} sms_console;

static sprq_size sms_size(const sprq_console *console) {
    const sprqi_mode4 *chip = &((const sms_console *)console)->chip;
    sprq_size whole = {SPRQI_MODE4_WIDTH, sprqi_mode4_height(chip)};
    return chip->cropped.width > 0 ? chip->cropped : whole;
}

SPRQI_INLINE void sms_draw_in(sprq_colour_format format, sprq_console *console,
                              sprqi_target *target, int first_line, int end_line) {
    sms_console *sms = (sms_console *)console;
    const sprqi_colour_layout *layout = &sprqi_colour_layouts[format];
    size_t size = (size_t)SPRQI_MODE4_COLOURS * layout->bytes;
    bool stale = sprqi_take_stale(console, SPRQI_STALE_PALETTE);
    if (stale || sprqi_differs(console, sms->seen_cram, sms->cram, size)) {
        for (unsigned entry = 0; entry < SPRQI_MODE4_COLOURS; entry++) {
            unsigned stored = sprqi_colour_load(layout, sms->cram, entry);
            unsigned code = stored % console->front_end->codes;
            if (stale || stored != sprqi_colour_load(layout, sms->seen_cram, entry))
                sprqi_palette_set(
                    &console->compositor.palette, (int)entry,
                    sprqi_console_pixel(console, sprqi_colour_widen(layout, code), code, entry));
        }
        memcpy(sms->seen_cram, sms->cram, size);
    }
    sprqi_mode4_draw(console, &sms->chip, target, first_line, end_line);
}

static void sms_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    sms_draw_in(SPRQ_COLOURS_SMS, console, target, first_line, end_line);
}

static void gg_draw(sprq_console *console, sprqi_target *target, int first_line, int end_line) {
    sms_draw_in(SPRQ_COLOURS_GG, console, target, first_line, end_line);
}

#define SMS_FRONT_END(which, draw_lines, code_count)                                               \
    {.system = (which),                                                                            \
     .struct_size = sizeof(sms_console),                                                           \
     .choose_kernels = sprqi_choose_one_layer_kernels,                                             \
     .size = sms_size,                                                                             \
     .draw = (draw_lines),                                                                         \
     .codes = (code_count),                                                                        \
     .fits_native8 = (code_count) <= 256,                                                          \
     .fits_index8 = true,                                                                          \
     .keeps_flags = true,                                                                          \
     .overflow_bit = 0x40,                                                                         \
     .collision_bit = 0x20}

sprq_status sprq_sms_create(const sprq_sms_desc *desc, sprq_console **console, sprq_error *error) {
    static const sprqi_front_end front_ends[2] = {SMS_FRONT_END(SPRQ_SYSTEM_SMS, sms_draw, 64),
                                                  SMS_FRONT_END(SPRQ_SYSTEM_GG, gg_draw, 4096)};
    sprq_sms_desc given;
    SPRQI_REQUIRE(console, error);
    *console = NULL;
    SPRQI_TRY(sprqi_read_desc(&given, sizeof given, desc, error));
    SPRQI_REQUIRE_MEMORY(given, vram, SPRQ_SMS_VRAM_SIZE, error);
    SPRQI_REQUIRE_MEMORY(given, cram, given.game_gear ? SPRQ_GG_CRAM_SIZE : SPRQ_SMS_CRAM_SIZE,
                         error);
    SPRQI_REQUIRE_MEMORY(given, registers, SPRQ_SMS_REGISTER_COUNT, error);
    SPRQI_TRY(sprqi_console_create(&front_ends[given.game_gear], console, error));

    sms_console *sms = (sms_console *)*console;
    sms->cram = (const uint8_t *)given.cram.data;
    sms->console.compositor.palette.entries = SPRQI_MODE4_COLOURS;
    sprqi_mode4_init(&sms->chip, given.vram.data, given.registers.data);
    if (given.game_gear && !given.uncropped) {
        sms->chip.cropped.width = sprqi_systems[SPRQ_SYSTEM_GG].sat.screen_width;
        sms->chip.cropped.height = sprqi_systems[SPRQ_SYSTEM_GG].sat.screen_height;
    }
    return SPRQ_OK;
}
