/* The SNES's windows and the rules of its colour maths. */
#include "console/snes/state.h"

/* The colour window follows the five layers' in the registers. */
enum { SNES_COLOUR_WINDOW = 5 };

/* `within` has bit 0 for window 1 and bit 1 for window 2. Gives a bit for each of the six. */
static unsigned snes_windows_holding(const uint16_t *registers, unsigned within) {
    unsigned held = 0;
    for (int which = 0; which <= SNES_COLOUR_WINDOW; which++) {
        unsigned select = (unsigned)registers[SPRQ_SNES_W12SEL + which / 2] >> which % 2 * 4;
        unsigned logic = (unsigned)registers[SPRQ_SNES_WBGLOG + which / 4] >> which % 4 * 2 & 3;
        bool one = (within ^ select) & 1, two = (within >> 1 ^ select >> 2) & 1;
        bool joined = logic == 0   ? one || two
                      : logic == 1 ? one && two
                                   : (one != two) == (logic == 2);
        bool inside = (select & 2) && (select & 8) ? joined
                      : select & 2                 ? one
                                                   : (select & 8) && two;
        held |= (unsigned)inside << which;
    }
    return held;
}

/* CGWSEL's fields mean never, outside the colour window, inside it, and always. */
SPRQI_INLINE bool snes_applies(unsigned field, unsigned held) {
    return field >> (held >> SNES_COLOUR_WINDOW) & 1;
}

void sprqi_snes_describe_maths(snes_console *snes) {
    const uint16_t *registers = snes->console.latches;
    sprqi_mix_rules *rules = &snes->blender.rules;
    unsigned select = registers[SPRQ_SNES_CGWSEL], maths = registers[SPRQ_SNES_CGADSUB];
    bool uses_sub = select & SNES_MATHS_ON_SUB;
    rules->subtracts = maths & SNES_SUBTRACT;
    for (unsigned which = 0; which < 16; which++) {
        bool mixes = (which & SPRQI_MIX_FIRST) && (which & SPRQI_MIX_ALLOWED),
             clipped = which & SPRQI_MIX_FORCED;
        bool takes_sub = uses_sub && (which & SPRQI_MIX_SECOND);
        /* The sub screen's backdrop is the fixed colour, and is never halved. */
        uint8_t weight = mixes && (maths & SNES_HALF) && !clipped && takes_sub == uses_sub ? 8 : 16;
        rules->front_weights[which] = clipped ? 0 : weight;
        rules->back_weights[which] = mixes && (takes_sub || rules->fixed != 0) ? weight : 0;
        rules->takes_fixed[which] = takes_sub ? 0 : 255;
    }
    for (unsigned within = 0; within < 4; within++) {
        unsigned held = snes_windows_holding(registers, within);
        for (int screen = SNES_MAIN; screen <= SNES_SUB; screen++)
            snes->screens[screen].masks[within] =
                registers[SPRQ_SNES_TM + screen] & ~(registers[SPRQ_SNES_TMW + screen] & held) & 31;
        snes->screens[SNES_MAIN].masks[within] |=
            (uint8_t)(snes_applies(select >> 6, held) * SPRQI_MASK_FORCED |
                      !snes_applies(select >> 4, held) * SPRQI_MASK_ALLOWED);
    }
}

void sprqi_snes_describe_windows(snes_console *snes) {
    const uint16_t *edges = snes->console.latches + SPRQ_SNES_WH0;
    int begins[4] = {0, edges[0] & 255, edges[2] & 255},
        ends[4] = {SNES_WIDTH, (edges[1] & 255) + 1, (edges[3] & 255) + 1};
    begins[3] = SPRQI_MAX(begins[1], begins[2]);
    ends[3] = SPRQI_MIN(ends[1], ends[2]);
    for (int side = SNES_MAIN; side <= SNES_SUB; side++) {
        snes_screen *screen = &snes->screens[side];
        uint8_t *mask = side == SNES_MAIN ? snes->blender.mask : snes->sub_mask;
        screen->anywhere = 0;
        screen->everywhere = 255;
        for (int within = 0; within < 4; within++) {
            uint8_t bits = screen->masks[within];
            if (begins[within] >= ends[within])
                continue;
            if (within == 0 || bits != screen->anywhere || bits != screen->everywhere)
                memset(mask + begins[within], bits, (size_t)(ends[within] - begins[within]));
            screen->anywhere |= bits;
            screen->everywhere &= bits;
        }
    }
}
