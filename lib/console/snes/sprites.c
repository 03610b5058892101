/* The SNES's sprites. */
#include "console/snes/state.h"
#include "sprite/sat_rules.h"

/* Tiles lie on a sheet of 16x16 that wraps both ways. */
enum { SNES_TILE_SIZE = 32, SNES_SHEET_ROW = 16 * SNES_TILE_SIZE };

SPRQI_INLINE void snes_plan_sprite(snes_console *snes, int index, int slot, bool interlaced) {
    const sprqi_sat_layout *layout = &sprqi_systems[SPRQ_SYSTEM_SNES].sat;
    sprqi_plan *plan = &snes->console.compositor.plan;
    unsigned control = snes->console.latches[SPRQ_SNES_OBSEL];
    sprqi_sat_entry entry = sprqi_sat_load(layout, snes->latched_oam, slot);
    sprqi_place place = sprqi_place_of(layout, &entry, slot, (int)(control >> 5 & 7));
    place.x = (int16_t)(place.x - 256 * sprqi_sat_get(&entry, layout->x_high));
    place.y = (int16_t)(place.y >= snes_height(snes->console.latches) ? place.y - 256 : place.y);
    int slivers = sprqi_sat_snes_strips(place.x, place.width);
    place.height = slivers > 0 ? place.height >> interlaced : 0;
    if (place.height == 0 || place.y + place.height <= 0) {
        plan->places[index] = place;
        return;
    }
    place.cut_origin = (int16_t)(SPRQI_MAX(-place.x, 0) / 8 * 8);
    /* A vertical flip mirrors each square of a tall sprite in place. */
    bool flip_x = sprqi_sat_get(&entry, layout->flip_x);
    sprqi_sprite *sprite = sprqi_place_sprite(
        plan, index, place, flip_x, sprqi_sat_get(&entry, layout->flip_y) ? place.width - 1U : 0);
    unsigned tile = (unsigned)sprqi_sat_get(&entry, layout->tile), table = (control & 7) << 14;
    table += sprqi_sat_get(&entry, layout->bank) ? ((control >> 3 & 3) + 1) << 13 : 0;
    for (int half = 0; half < (place.width + 31) / 32; half++)
        sprite->columns[half] = tile / 16 * SNES_SHEET_ROW * SPRQI_EACH_WORD +
                                (sprqi_sprite_columns(tile * SNES_TILE_SIZE, SNES_TILE_SIZE,
                                                      place.width / 8, flip_x, half) &
                                 (SNES_SHEET_ROW - 1) * SPRQI_EACH_WORD);
    int palette = sprqi_sat_get(&entry, layout->palette);
    sprite->memory = snes->vram + (uint16_t)table;
    sprite->gap = SNES_SHEET_ROW - 16;
    sprite->top = (uint8_t)(sprite->top << interlaced);
    sprite->tag = (uint8_t)(128 + 16 * palette);
    sprite->rank = (uint8_t)(2 * (1 + 2 * sprqi_sat_get(&entry, layout->priority) + palette / 4));
    plan->demands[index].cost = (uint16_t)slivers;
}

static SPRQI_NOINLINE void snes_plan(snes_console *snes, int first, bool interlaced) {
    for (int index = 0; index < SNES_SPRITES; index++)
        snes_plan_sprite(snes, index, (first + index) % SNES_SPRITES, interlaced);
    sprqi_console_plan(&snes->console, SNES_SPRITES, SNES_WIDTH,
                       snes_height(snes->console.latches));
}

bool sprqi_snes_draw_sprites(snes_console *snes, int y, int field, bool wanted) {
    sprq_console *console = &snes->console;
    const uint16_t *registers = console->latches;
    unsigned first = registers[SPRQ_SNES_OAMADD] & SNES_ROTATES
                         ? registers[SNES_OAM_ADDRESS] / 4U % SNES_SPRITES
                         : 0;
    unsigned settings = first << 16 | (registers[SPRQ_SNES_OBSEL] & 255U) << 8 |
                        (registers[SPRQ_SNES_SETINI] & (SNES_INTERLACED_SPRITES | SNES_OVERSCAN));
    bool interlaced = settings & SNES_INTERLACED_SPRITES;
    if (sprqi_take_stale(console, SPRQI_STALE_PLAN) || settings != snes->seen_sprite_settings)
        snes_plan(snes, (int)first, interlaced);
    snes->seen_sprite_settings = settings;
    sprqi_console_filter(console);
    console->overflow |= (console->compositor.plan.flags[y] & SPRQI_LINE_TOO_MANY) != 0;
    console->over_budget |= (console->compositor.plan.flags[y] & SPRQI_LINE_OVER_BUDGET) != 0;
    if (!wanted || sprqi_set_is_empty(sprqi_sprites_shown(&console->compositor, y)))
        return false;
    sprqi_sprites_draw(&console->compositor, y, (unsigned)(interlaced ? 2 * y + field : y), false);
    return true;
}
