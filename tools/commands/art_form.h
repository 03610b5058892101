/* The options that convert and revert share: those that say what form the data has. */
#ifndef SPRQ_ART_FORM_H
#define SPRQ_ART_FORM_H

#include "cli.h"
#include "sprq/convert.h"

/* clang-format off */
#define ART_FORM_OPTIONS                                                                           \
    {"system", 's', "SYSTEM", "the console", true},                                                \
    {"mode", 0, "tiled|affine|bitmap",                                                             \
     "the kind of background; affine is for snes and gba, bitmap for gba", false},                 \
    {"depth", 0, "BITS", "bits a pixel; snes also allows 2 or 8, and gba 8", false},               \
    {"unit", 0, "WxH", "the pixels that one map entry covers, such as 8x16 or 16x16", false},      \
    {"metatile", 0, "WxH", "the map lists metatiles of this many pixels, kept in PREFIX.meta",     \
     false},                                                                                       \
    {"screen", 0, "WxH", "the map is stored as whole screens of this many pixels", false},         \
    {"columns", 0, NULL, "cells are stored column by column", false},                              \
    {"no-map", 0, NULL, "there is no map: every cell is a tile, in order", false},                 \
    {"tile-base", 0, "N", "the number of the first tile", false},                                  \
    {"bank-size", 0, "N", "gb and cgb: the number of tiles in the first bank", false},             \
    {"palette-base", 0, "N", "the number of the first palette", false},                            \
    {"nes-palette", 0, "FILE", "the RGB of the NES's colours, as 192 or 1536 bytes", false}
/* clang-format on */

/* Release `nes_master` afterwards, even on failure. */
sprq_status art_form_read(const cli_call *call, sprq_convert_desc *desc, sprq_blob *nes_master,
                          sprq_error *error);

#endif
