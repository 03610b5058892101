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
    RIG_KINDS
} rig_kind;

typedef struct rig {
    rig_kind kind;
    uint64_t seed;
    uint32_t options;
    sprq_buffer blocks[8];
    int block_count;
} rig;

rig rig_create(rig_kind kind, uint64_t seed);
void rig_destroy(rig *machine);

/* A new console on the rig's memory. */
sprq_console *rig_console(const rig *machine, sprq_tier tier);

/* Rewrites a random part of memory or the registers, keeping the picture's size. */
void rig_disturb(rig *machine, sprq_console *const *consoles, int count);

/* Changes single bytes of any memory but the registers. */
void rig_scatter(rig *machine, int bytes);

#endif
