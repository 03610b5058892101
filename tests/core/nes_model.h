/* A plain NES picture unit that makes each fetch on its dot, with rendering always on. */
#ifndef SPRQ_NES_MODEL_H
#define SPRQ_NES_MODEL_H

#include "sprq/nes.h"

typedef struct model_tile {
    unsigned address, low, high, attributes, x;
} model_tile;

typedef struct nes_model {
    /* What the cartridge shows. */
    const uint8_t *pages[16], *nametables[4];
    const uint8_t *latched[2][2]; /* for each table, the banks of $FE and $FD, or NULL */
    const uint8_t *attributes;
    sprq_bytes attribute_chr;
    bool top_row_only[2], saw_fd[2];

    const uint8_t *oam;
    sprq_nes_registers registers;
    int line, dot; /* the last that is done */
    unsigned name_at, area_at;
    model_tile cells[34], sprites[8];
    int sprite_count;
    bool tall;
    uint8_t pixels[240][256]; /* palette entries */
} nes_model;

void nes_model_run_until(nes_model *model, int line, int dot);

#endif
