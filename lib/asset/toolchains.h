/* What each toolchain asks of a conversion and of a cut. */
#ifndef SPRQI_TOOLCHAINS_H
#define SPRQI_TOOLCHAINS_H

#include "base/error.h"
#include "sprq/convert.h"
#include "sprq/sheet.h"

typedef struct sprqi_toolchain {
    const char *name;
    unsigned systems;               /* a bit for each */
    bool shapes_art, shapes_sheets; /* the functions below change such a descriptor */
} sprqi_toolchain;

/* In the order of sprq_toolchain. The single header is also C++, which cannot name array items. */
#define SPRQI_ON(system) (1U << SPRQ_SYSTEM_##system)
static const sprqi_toolchain sprqi_toolchains[SPRQ_TOOLCHAIN_COUNT] = {
    {.name = "none", .systems = ~0U},
    {.name = "gbdk",
     .systems = SPRQI_ON(GB) | SPRQI_ON(CGB) | SPRQI_ON(NES) | SPRQI_ON(SMS) | SPRQI_ON(GG)},
    {.name = "sgdk", .systems = SPRQI_ON(MD), .shapes_sheets = true},
    {.name = "neslib", .systems = SPRQI_ON(NES), .shapes_art = true},
    {.name = "tonc", .systems = SPRQI_ON(GBA), .shapes_art = true, .shapes_sheets = true},
    {.name = "pvsneslib", .systems = SPRQI_ON(SNES), .shapes_sheets = true},
    {.name = "devkitsms", .systems = SPRQI_ON(SMS) | SPRQI_ON(GG)},
};

/* Fails unless the toolchain is one, and builds for the system. */
SPRQI_INLINE sprq_status sprqi_toolchain_check(sprq_toolchain toolchain, sprq_system system,
                                               sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("toolchain", toolchain, 0, SPRQ_TOOLCHAIN_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("system", system, 0, SPRQ_SYSTEM_COUNT - 1, error));
    if (sprqi_toolchains[toolchain].systems >> system & 1)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s does not build for %s",
                      sprqi_toolchains[toolchain].name, sprq_system_name(system));
}

/* Whether a map has an entry for each 8x8 cell, row by row. */
SPRQI_INLINE bool sprqi_has_flat_map(const sprq_convert_desc *form) {
    return !form->no_map && !form->column_order && form->unit_width <= 8 &&
           form->unit_height <= 8 &&
           !(form->metatile_width | form->metatile_height | form->screen_width |
             form->screen_height);
}

/* These set the fields that the descriptor's toolchain needs. */
SPRQI_PRIVATE sprq_status sprqi_toolchain_shape_art(sprq_convert_desc *desc, sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_toolchain_shape_sheet(sprq_sheet_desc *desc, sprq_error *error);

/* Chooses the size of sprites for a toolchain that has only one, unless it is given. */
SPRQI_PRIVATE void sprqi_toolchain_fit_sprites(sprq_sheet_desc *desc, int frame_width,
                                               int frame_height);

#endif
