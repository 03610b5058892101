/* Aseprite's blend modes: most are those of the W3C's "Compositing and Blending". */
#include "io/picture/aseprite.h"

#include <math.h>
#include <stdlib.h>

static int quotient(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int back, int front) {
    return back + front - ase_multiply(back, front);
}

static int hard_light(int back, int front) {
    return front < 128 ? ase_multiply(back, 2 * front) : screen(back, 2 * front - 255);
}

static int soft_light(double back, double front) {
    double lit = back <= .25 ? ((16 * back - 12) * back + 4) * back : sqrt(back);
    double level = front <= .5 ? back - (1 - 2 * front) * back * (1 - back)
                               : back + (2 * front - 1) * (lit - back);
    return (int)(level * 255 + .5);
}

static int blend_channel(ase_blend blend, int back, int front) {
    switch (blend) {
    case ASE_MULTIPLY:
        return ase_multiply(back, front);
    case ASE_SCREEN:
        return screen(back, front);
    case ASE_OVERLAY:
        return hard_light(front, back); /* NOLINT(readability-suspicious-call-argument) */
    case ASE_DARKEN:
        return SPRQI_MIN(back, front);
    case ASE_LIGHTEN:
        return SPRQI_MAX(back, front);
    case ASE_DODGE:
        return quotient(back, 255 - front);
    case ASE_BURN:
        return 255 - quotient(255 - back, front);
    case ASE_HARD_LIGHT:
        return hard_light(back, front);
    case ASE_SOFT_LIGHT:
        return soft_light(back / 255.0, front / 255.0);
    case ASE_DIFFERENCE:
        return abs(back - front);
    case ASE_EXCLUSION:
        return back + front - 2 * ase_multiply(back, front);
    case ASE_ADDITION:
        return SPRQI_MIN(back + front, 255);
    case ASE_SUBTRACT:
        return SPRQI_MAX(back - front, 0);
    default:
        return quotient(back, front);
    }
}

/* Red, green and blue, from 0 to 1. */
typedef struct shade {
    double level[3];
} shade;

static shade shade_of(sprq_rgba colour) {
    return (shade){{colour.r / 255.0, colour.g / 255.0, colour.b / 255.0}};
}

static double lowest(shade colour) {
    return fmin(colour.level[0], fmin(colour.level[1], colour.level[2]));
}

static double highest(shade colour) {
    return fmax(colour.level[0], fmax(colour.level[1], colour.level[2]));
}

static double luminosity(shade colour) {
    return .3 * colour.level[0] + .59 * colour.level[1] + .11 * colour.level[2];
}

static shade with_luminosity_of(shade colour, shade model) {
    double change = luminosity(model) - luminosity(colour);
    for (double *level = colour.level; level < colour.level + 3; level++)
        *level += change;
    double middle = luminosity(colour), low = lowest(colour), high = highest(colour);
    for (double *level = colour.level; level < colour.level + 3; level++) {
        if (low < 0 && middle > low)
            *level = middle + (*level - middle) * middle / (middle - low);
        if (high > 1 && high > middle)
            *level = middle + (*level - middle) * (1 - middle) / (high - middle);
    }
    return colour;
}

/* What the front pixel becomes before it is laid over the back one. */
static sprq_rgba blend_colour(ase_blend blend, sprq_rgba back, sprq_rgba front) {
    if (blend != ASE_COLOUR && blend != ASE_LUMINOSITY)
        return (sprq_rgba){.r = (uint8_t)blend_channel(blend, back.r, front.r),
                           .g = (uint8_t)blend_channel(blend, back.g, front.g),
                           .b = (uint8_t)blend_channel(blend, back.b, front.b),
                           .a = front.a};
    shade under = shade_of(back), over = shade_of(front);
    shade tone =
        blend == ASE_COLOUR ? with_luminosity_of(over, under) : with_luminosity_of(under, over);
    return (sprq_rgba){.r = (uint8_t)(int)(255 * tone.level[0]),
                       .g = (uint8_t)(int)(255 * tone.level[1]),
                       .b = (uint8_t)(int)(255 * tone.level[2]),
                       .a = front.a};
}

/* At least one of them shows. */
static sprq_rgba lay_over(sprq_rgba back, sprq_rgba front) {
    int alpha = screen(back.a, front.a);
    return (sprq_rgba){.r = (uint8_t)(back.r + (front.r - back.r) * front.a / alpha),
                       .g = (uint8_t)(back.g + (front.g - back.g) * front.a / alpha),
                       .b = (uint8_t)(back.b + (front.b - back.b) * front.a / alpha),
                       .a = (uint8_t)alpha};
}

/* Both have the same alpha. */
static sprq_rgba fade(sprq_rgba from, sprq_rgba to, int amount) {
    return (sprq_rgba){.r = (uint8_t)(from.r + ase_multiply(to.r - from.r, amount)),
                       .g = (uint8_t)(from.g + ase_multiply(to.g - from.g, amount)),
                       .b = (uint8_t)(from.b + ase_multiply(to.b - from.b, amount)),
                       .a = from.a};
}

/* A mode counts only as far as there is something behind to blend with. */
static sprq_rgba blend_pixel(ase_blend blend, sprq_rgba back, sprq_rgba front) {
    sprq_rgba plain = lay_over(back, front);
    if (blend == ASE_NORMAL || back.a == 0)
        return plain;
    sprq_rgba blended = lay_over(back, blend_colour(blend, back, front));
    return fade(fade(plain, blended, back.a), blended, ase_multiply(back.a, front.a));
}

void sprqi_aseprite_blend(sprq_rgba *back, const sprq_rgba *front, int count, ase_blend blend,
                          int opacity) {
    bool hides_back = blend == ASE_NORMAL && opacity == 255;
    for (int x = 0; x < count; x++) {
        sprq_rgba colour = front[x];
        if (hides_back && (colour.a == 0 || colour.a == 255)) {
            back[x] = colour.a ? colour : back[x];
            continue;
        }
        colour.a = (uint8_t)ase_multiply(colour.a, opacity);
        if (colour.a > 0)
            back[x] = blend_pixel(blend, back[x], colour);
    }
}
