/* The options that convert and revert share: those that say what form the data has. */
#ifndef SPRQ_ART_FORM_H
#define SPRQ_ART_FORM_H

#include "cli.h"
#include "sprq/convert.h"

#define ART_FORM_OPTIONS                                                                           \
    CLI_OPTION("system", "SYSTEM", "the console", .letter = 's', .required = true),                \
        CLI_OPTION("mode", "tiled|affine|bitmap",                                                  \
                   "the kind of background; affine is for snes and gba, bitmap for gba"),          \
        CLI_OPTION("depth", "BITS", "bits a pixel; snes also allows 2 or 8, and gba 8"),           \
        CLI_OPTION("unit", "WxH", "the pixels that one map entry covers, such as 8x16 or 16x16"),  \
        CLI_OPTION("metatile", "WxH",                                                              \
                   "the map lists metatiles of this many pixels, kept in PREFIX.meta"),            \
        CLI_OPTION("screen", "WxH", "the map is stored as whole screens of this many pixels"),     \
        CLI_SWITCH("columns", "cells are stored column by column"),                                \
        CLI_SWITCH("no-map", "there is no map: every cell is a tile, in order"),                   \
        CLI_OPTION("tile-base", "N", "the number of the first tile"),                              \
        CLI_OPTION("bank-size", "N", "gb and cgb: the number of tiles in the first bank"),         \
        CLI_OPTION("palette-base", "N", "the number of the first palette"),                        \
        CLI_OPTION("nes-palette", "FILE", "the RGB of the NES's colours, as 192 or 1536 bytes")

/* Release `nes_master` afterwards, even on failure. */
sprq_status art_form_read(const cli_call *call, sprq_convert_desc *desc, sprq_blob *nes_master,
                          sprq_error *error);

#endif
