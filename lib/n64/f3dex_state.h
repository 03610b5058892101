/* What display lists have set up, and how a triangle drawn now would look. */
#ifndef SPRQI_F3DEX_STATE_H
#define SPRQI_F3DEX_STATE_H

#include "base/compiler.h"
#include "sprq/segments.h"

enum { F3DEX_SLOTS = 32, F3DEX_TILES = 8, F3DEX_LOADS = 8 };

/* Commands are kept whole, and their fields read when a triangle needs them. */
typedef struct f3dex_command {
    uint32_t w0, w1;
} f3dex_command;

/* A block of texture memory, in units of 8 bytes, and where it came from. */
typedef struct f3dex_load {
    uint32_t address, start, size;
} f3dex_load;

typedef struct f3dex_state {
    const uint8_t *slots[F3DEX_SLOTS];
    f3dex_command texturing, combiner, source, tiles[F3DEX_TILES], tile_sizes[F3DEX_TILES];
    f3dex_load loads[F3DEX_LOADS]; /* the latest first */
    uint32_t geometry_mode, render_mode, tlut, tlut_type;
} f3dex_state;

/* Starts with texturing on, and the texel multiplied by the shade. */
SPRQI_PRIVATE void sprqi_f3dex_reset(f3dex_state *state);

/* Returns false if there is no such command. */
SPRQI_PRIVATE bool sprqi_f3dex_set_state(f3dex_state *state, f3dex_command command);

SPRQI_PRIVATE sprq_f3dex_texture sprqi_f3dex_texture(const f3dex_state *state);
SPRQI_PRIVATE sprq_f3dex_vertex sprqi_f3dex_vertex(const f3dex_state *state, const uint8_t *stored);

#endif
