/* Any console on random memory, each block of its exact size so that sanitizers see stray reads. */
#ifndef SPRQ_CONSOLE_RIG_H
#define SPRQ_CONSOLE_RIG_H

#include "sprq/console.h"

typedef enum rig_kind {
    RIG_MD,
    RIG_NES,
    RIG_DMG,
    RIG_CGB,
    RIG_DMG_ON_CGB,
    RIG_JCAP,
    RIG_SMS,
    RIG_GG,
    RIG_MD_MODE_4,
    RIG_PCE,
    RIG_SNES,
    RIG_GBA,
    RIG_KINDS
} rig_kind;

/* What the blocks hold. */
enum { REGISTERS, VRAM, SPRITES, COLOURS, MORE_COLOURS, TABLE, MORE_TILES };

typedef struct rig {
    rig_kind kind;
    uint64_t seed;
    uint32_t options;
    sprq_buffer blocks[8];
    int block_count;
    bool sharp_affine, lcd_colours; /* for the consoles that are made next */
} rig;

rig rig_create(rig_kind kind, uint64_t seed);
void rig_destroy(rig *machine);

/* A new console on the rig's memory. */
sprq_console *rig_console(const rig *machine, sprq_tier tier);

/* An image for the console's picture, and the same with a frame drawn in it. */
sprq_image rig_image(const sprq_console *console, sprq_pixel_format format, int scale);
sprq_image rig_frame(sprq_console *console, sprq_pixel_format format, int scale);
bool same_pixels(const sprq_image *a, const sprq_image *b);

/* Calls `check` on rigs of every kind. */
void for_each_rig(int seeds, void (*check)(rig *machine));

/* Rewrites a random part of memory or the registers, keeping the picture's size. */
void rig_disturb(rig *machine, sprq_console *const *consoles, int count);

/* Changes single bytes of any memory but the registers. */
void rig_scatter(rig *machine, int bytes);

#endif
