#include "commands/art_form.h"

#include "sprq/io/file.h"

sprq_status art_form_read(const cli_call *call, sprq_convert_desc *desc, sprq_blob *nes_master,
                          sprq_error *error) {
    enum { MOST = SPRQ_IMAGE_MAX_SIDE };
    *desc = (sprq_convert_desc){.struct_size = sizeof *desc,
                                .column_order = cli_value(call, "columns"),
                                .no_map = cli_value(call, "no-map"),
                                .has_tile_base = cli_value(call, "tile-base")};
    SPRQI_TRY(sprq_system_from_name(cli_value(call, "system"), &desc->system, error));
    static const char *const mode_names[SPRQ_MODE_COUNT] = {"tiled", "affine", "bitmap"};
    int mode = SPRQ_MODE_TILED;
    SPRQI_TRY(cli_choice(call, "mode", SPRQI_NAMES(mode_names), &mode, error));
    desc->mode = (sprq_mode)mode;
    SPRQI_TRY(cli_int(call, "depth", 1, 16, &desc->depth, error));
    SPRQI_TRY(cli_pair(call, "unit", 8, MOST, &desc->unit_width, &desc->unit_height, error));
    SPRQI_TRY(
        cli_pair(call, "metatile", 8, MOST, &desc->metatile_width, &desc->metatile_height, error));
    SPRQI_TRY(cli_pair(call, "screen", 8, MOST, &desc->screen_width, &desc->screen_height, error));
    SPRQI_TRY(cli_int(call, "tile-base", 0, MOST, &desc->tile_base, error));
    SPRQI_TRY(cli_int(call, "bank-size", 1, MOST, &desc->bank_size, error));
    SPRQI_TRY(cli_int(call, "palette-base", 0, MOST, &desc->palette_base, error));
    if (cli_value(call, "nes-palette"))
        SPRQI_TRY(sprq_file_read(cli_value(call, "nes-palette"), 0, nes_master, error));
    desc->nes_master = (sprq_bytes){nes_master->data, nes_master->size};
    return SPRQ_OK;
}
