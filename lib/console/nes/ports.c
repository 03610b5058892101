/* The NES picture unit's registers, and when in a line a write to them takes effect. */
#include "console/nes/state.h"

static bool nes_is_fetching(const uint16_t *latches) {
    return latches[NES_FETCHING] != 0 && nes_is_rendering(latches);
}

/* How far v is from the left edge of the line, for which NES_V stands while rendering. */
static int nes_tiles_passed(const uint16_t *latches) {
    return nes_is_fetching(latches) ? (latches[NES_FETCHING] - 1) / 8 : 0;
}

/* Without rendering nothing is fetched, and v stays where it is. */
static void nes_write_mask(nes_console *nes, uint8_t value) {
    uint16_t *latches = nes->console.latches;
    int passed = nes_tiles_passed(latches);
    if (nes_is_rendering(latches) != ((value & (NES_BACKGROUND_ON | NES_SPRITES_ON)) != 0))
        sprqi_nes_keep_fetched(nes);
    latches[NES_MASK] = value;
    latches[NES_V] = nes_move_right(latches[NES_V], passed - nes_tiles_passed(latches));
}

void sprq_nes_write(sprq_console *console, unsigned address, uint8_t value) {
    if (!nes_is(console))
        return;
    nes_console *nes = (nes_console *)console;
    uint16_t *latches = console->latches;
    unsigned port = SPRQ_PPUCTRL + (address & 7), t = latches[NES_T];
    bool second = latches[NES_SECOND_WRITE];
    if (port == SPRQ_PPUCTRL) {
        if ((value ^ latches[NES_CONTROL]) &
            (NES_BACKGROUND_TABLE | NES_SPRITE_TABLE | NES_TALL_SPRITES))
            sprqi_nes_keep_fetched(nes);
        latches[NES_CONTROL] = value;
        t = (t & ~(NES_RIGHT_TABLE | NES_LOWER_TABLE)) | (value & 3) << 10;
    } else if (port == SPRQ_PPUMASK) {
        nes_write_mask(nes, value);
    } else if (port == SPRQ_PPUSCROLL && !second) {
        t = (t & ~NES_COARSE_X) | value >> 3;
        latches[NES_FINE_X] = value & 7;
    } else if (port == SPRQ_PPUSCROLL) {
        t = (t & ~(NES_COARSE_Y | NES_FINE_Y)) | (value >> 3) << 5 | (value & 7) << 12;
    } else if (port == SPRQ_PPUADDR && !second) {
        t = (t & 0xFF) | (value & 0x3F) << 8;
    } else if (port == SPRQ_PPUADDR) {
        t = (t & 0x7F00) | value;
        sprqi_nes_keep_fetched(nes);
        latches[NES_V] = nes_move_right(t, -nes_tiles_passed(latches));
    } else if (port == SPRQ_PPUDATA && nes_is_fetching(latches)) {
        sprqi_nes_keep_fetched(nes);
        latches[NES_V] = nes_move_down(nes_move_right(latches[NES_V], 1), 1);
    } else if (port == SPRQ_PPUDATA) {
        latches[NES_V] = (latches[NES_V] + (latches[NES_CONTROL] & NES_STEP_32 ? 32 : 1)) & 0x7FFF;
    }
    latches[NES_T] = (uint16_t)t;
    if (port == SPRQ_PPUSCROLL || port == SPRQ_PPUADDR)
        latches[NES_SECOND_WRITE] = !second;
}

uint8_t sprq_nes_read_status(sprq_console *console) {
    if (!nes_is(console))
        return 0;
    console->latches[NES_SECOND_WRITE] = false;
    return (uint8_t)sprq_console_get_flags(console).status;
}

void sprq_nes_latch_scroll(sprq_console *console) {
    if (!nes_is(console) || console->latches[NES_LATCHED] == console->next_line + 1)
        return;
    if (nes_is_rendering(console->latches))
        nes_copy_scroll((nes_console *)console, console->next_line);
    console->latches[NES_LATCHED] = (uint16_t)(console->next_line + 1);
}

/* How many dots have been spent on fetches for the next line to draw. */
static int nes_fetch_dots(int line, int dot) {
    if (line >= 0 && dot < NES_WIDTH)
        return NES_SPRITE_DOTS + NES_PREFETCH_DOTS + SPRQI_MAX(dot, 0);
    if (line == NES_HEIGHT - 1 || dot < NES_WIDTH)
        return 0;
    return SPRQI_MIN(dot - NES_WIDTH, NES_SPRITE_DOTS + NES_PREFETCH_DOTS);
}

sprq_status sprq_nes_catch_up(sprq_console *console, const sprq_image *image, int line, int dot,
                              sprq_error *error) {
    SPRQI_TRY(nes_check(console, error));
    nes_console *nes = (nes_console *)console;
    if (sprqi_take_stale(console, SPRQI_STALE_REGISTERS))
        nes->fetches.any = false;
    bool in_frame = line < 0 ? dot > 0 : line < NES_HEIGHT;
    if (in_frame && !console->latches[NES_FETCHING]) {
        sprq_console_begin_frame(console);
        sprq_console_clear_flags(console);
        nes->fetches.any = false;
    }
    if (line >= 0)
        SPRQI_TRY(sprq_console_draw_until(console, image, line, dot, error));
    nes->fetches.now = in_frame ? nes_fetch_dots(line, dot) : 0;
    console->latches[NES_FETCHING] =
        (uint16_t)(in_frame ? 1 + SPRQI_MAX(nes->fetches.now - NES_SPRITE_DOTS, 0) : 0);
    if (in_frame && (line < 0 ? dot >= NES_FIRST_SCROLL_DOT : dot <= 0 || dot >= NES_SCROLL_DOT))
        sprq_nes_latch_scroll(console);
    return SPRQ_OK;
}

sprq_nes_registers sprq_nes_get_registers(const sprq_console *console) {
    static const uint16_t none[8] = {0};
    const uint16_t *latches = nes_is(console) ? console->latches : none;
    sprq_nes_registers registers = {.control = (uint8_t)latches[NES_CONTROL],
                                    .mask = (uint8_t)latches[NES_MASK],
                                    .v = latches[NES_V],
                                    .t = latches[NES_T],
                                    .fine_x = (uint8_t)latches[NES_FINE_X],
                                    .second_write = latches[NES_SECOND_WRITE] != 0};
    return registers;
}

void sprq_nes_set_registers(sprq_console *console, sprq_nes_registers registers) {
    const uint16_t latches[] = {registers.control, registers.mask,   registers.v,
                                registers.t,       registers.fine_x, registers.second_write};
    if (nes_is(console))
        memcpy(console->latches, latches, sizeof latches);
}
