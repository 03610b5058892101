#include "asset/toolchains.h"

#include "base/bytes.h"
#include "base/names.h"

SPRQI_DEFINE_NAMES(sprq_toolchain, toolchain, sprqi_toolchains, "toolchain")

sprq_status sprqi_toolchain_shape_art(sprq_convert_desc *desc, sprq_error *error) {
    static const uint8_t blank_tile[64] = {0};
    SPRQI_TRY(sprqi_toolchain_check(desc->toolchain, desc->system, error));
    if (desc->toolchain == SPRQ_TOOLCHAIN_NESLIB && sprqi_has_flat_map(desc)) {
        desc->screen_width = 256;
        desc->screen_height = 240;
        desc->pad = true;
    }
    /* The rest of a screenblock, which a program leaves at zero, then shows nothing. */
    if (desc->toolchain == SPRQ_TOOLCHAIN_TONC && !desc->no_map && desc->mode != SPRQ_MODE_BITMAP &&
        desc->tile_base == 0 && desc->tileset.size == 0 && desc->tileset_picture.width == 0 &&
        desc->unit_width <= 8 && desc->unit_height <= 8)
        desc->tileset =
            sprqi_bytes(blank_tile, desc->depth == 8 || desc->mode == SPRQ_MODE_AFFINE ? 64 : 32);
    return SPRQ_OK;
}

/* The GBA's sprites have sides of 8 to 64; of 64 only with 32 or more. */
static void toolchain_fit_gba_sprite(sprq_sheet_desc *desc, int frame_width, int frame_height) {
    int width = 8, height = 8;
    while (width < SPRQI_MIN(frame_width, 64))
        width *= 2;
    while (height < SPRQI_MIN(frame_height, 64))
        height *= 2;
    desc->sprite_width = height == 64 ? SPRQI_MAX(width, 32) : width;
    desc->sprite_height = width == 64 ? SPRQI_MAX(height, 32) : height;
}

/* PVSnesLib draws sprites of 8, 16 and 32, and a size mode offers two sizes. */
static void toolchain_fit_snes_sprite(sprq_sheet_desc *desc, int frame_width, int frame_height) {
    static const int side_in_mode[] = {16, 32, 8, 16, 16, 32, 32, 32};
    bool tiny = desc->size_mode <= 1 && frame_width <= 8 && frame_height <= 8;
    desc->sprite_width = desc->sprite_height = tiny ? 8 : side_in_mode[desc->size_mode & 7];
}

void sprqi_toolchain_fit_sprites(sprq_sheet_desc *desc, int frame_width, int frame_height) {
    if (desc->sprite_width != 0 && desc->sprite_height != 0)
        return;
    if (desc->toolchain == SPRQ_TOOLCHAIN_TONC)
        toolchain_fit_gba_sprite(desc, frame_width, frame_height);
    else if (desc->toolchain == SPRQ_TOOLCHAIN_PVSNESLIB)
        toolchain_fit_snes_sprite(desc, frame_width, frame_height);
}

sprq_status sprqi_toolchain_shape_sheet(sprq_sheet_desc *desc, sprq_error *error) {
    enum { SGDK_SPRITES = 16 };
    SPRQI_TRY(sprqi_toolchain_check(desc->toolchain, desc->system, error));
    if (!sprqi_toolchains[desc->toolchain].shapes_sheets)
        return SPRQ_OK;
    desc->keep_duplicates = desc->no_flips = true;
    if (desc->toolchain == SPRQ_TOOLCHAIN_SGDK) {
        desc->dplc = desc->within_frame = desc->row_animations = true;
        desc->max_palettes = 1;
        if (desc->max_sprites == 0 || desc->max_sprites > SGDK_SPRITES)
            desc->max_sprites = SGDK_SPRITES;
    } else if (desc->toolchain == SPRQ_TOOLCHAIN_TONC) {
        desc->dplc = desc->grid = desc->keep_blank = desc->no_overlays = true;
    } else if (desc->dplc) {
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "pvsneslib streams sprites by itself, so the sheet must not be streamed");
    } else if (desc->sprite_width != desc->sprite_height || desc->sprite_width > 32) {
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "pvsneslib draws sprites of 8x8, 16x16 and 32x32, but not of %dx%d",
                          desc->sprite_width, desc->sprite_height);
    }
    return SPRQ_OK;
}
