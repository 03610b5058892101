#include "sprq/tiles.h"

#include "codec/systems.h"
#include "commands/palette_options.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"
#include "sprq/lz.h"

#include <stdio.h>

/* What one run has read and made. */
typedef struct tiles_run {
    const cli_call *call;
    sprq_tiles_desc desc;
    sprq_lz_desc compression; /* its size is 0 for raw tiles */
    sprq_blob nes_master, palette, tiles;
    sprq_image picture;
    size_t offset;
} tiles_run;

/* The colours of the console that each layout is named after; for the rest, BGR555. */
static const sprq_colour_format layout_colours[SPRQ_TILE_FORMAT_COUNT] = {
    [SPRQ_TILES_NES] = SPRQ_COLOURS_NES,        [SPRQ_TILES_SMS] = SPRQ_COLOURS_SMS,
    [SPRQ_TILES_PCE_SPRITE] = SPRQ_COLOURS_PCE, [SPRQ_TILES_MD] = SPRQ_COLOURS_MD,
    [SPRQ_TILES_VB] = SPRQ_COLOURS_VB,          [SPRQ_TILES_NGP] = SPRQ_COLOURS_GG,
    [SPRQ_TILES_JCAP] = SPRQ_COLOURS_JCAP,
};

static sprq_status read_palette(tiles_run *run, sprq_error *error) {
    const char *path = cli_value(run->call, "palette");
    sprq_palette_desc desc = {.colour_format = layout_colours[run->desc.format],
                              .has_colour_format = true};
    sprq_system system; /* a console that shares a layout, such as gg, has colours of its own */
    if (sprq_system_from_name(cli_value(run->call, "format"), &system, NULL) == SPRQ_OK &&
        system != SPRQ_SYSTEM_GB)
        desc.colour_format = sprqi_systems[system].background.colour_format;
    int number = 0;
    SPRQI_TRY(palette_options_read(run->call, &desc, &run->nes_master, error));
    if (!path)
        return SPRQ_OK;
    SPRQI_TRY(sprq_palette_load(path, &desc, &run->palette, error));
    size_t size = sizeof(sprq_rgba) << sprq_tile_bits(run->desc.format);
    SPRQI_TRY(cli_int(run->call, "palette-number", 0, (int)((run->palette.size - 1) / size),
                      &number, error));
    run->desc.palette =
        (sprq_bytes){run->palette.data + number * size, run->palette.size - number * size};
    return SPRQ_OK;
}

static sprq_status read_options(tiles_run *run, sprq_error *error) {
    enum { MOST_TILES = SPRQ_IMAGE_MAX_SIDE / 8 };
    const cli_call *call = run->call;
    sprq_tiles_desc *desc = &run->desc;
    desc->struct_size = sizeof *desc;
    desc->column_order = cli_value(call, "column-order");
    SPRQI_TRY(sprq_tile_format_from_name(cli_value(call, "format"), &desc->format, error));
    SPRQI_TRY(cli_tier(call, &desc->tier, error));
    SPRQI_TRY(cli_int(call, "width", 1, MOST_TILES, &desc->columns, error));
    SPRQI_TRY(
        cli_pair(call, "block", 1, MOST_TILES, &desc->block_width, &desc->block_height, error));
    if (desc->column_order && !cli_value(call, "block"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--column-order needs --block");
    if (cli_value(call, "compress")) {
        run->compression.struct_size = sizeof run->compression;
        SPRQI_TRY(
            sprq_lz_format_from_name(cli_value(call, "compress"), &run->compression.format, error));
    }
    return read_palette(run, error);
}

static sprq_status read_rom(tiles_run *run, sprq_error *error) {
    const char *path = run->call->operands[0];
    long long offset = 0;
    SPRQI_TRY(cli_number(run->call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(sprq_file_read(path, 0, &run->tiles, error));
    run->offset = (size_t)offset;
    if (run->offset > run->tiles.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s: offset %lld is past the end of its %zu bytes", path, offset,
                          run->tiles.size);
    return SPRQ_OK;
}

/* Puts the tiles of the stream at the offset in place of the file. */
static sprq_status decompress(tiles_run *run, sprq_error *error) {
    sprq_blob file = run->tiles;
    sprq_bytes stream = {file.data + run->offset, file.size - run->offset};
    sprq_status status = sprq_lz_decode(&run->compression, stream, &run->tiles, NULL, error);
    sprq_blob_free(&file);
    run->offset = 0;
    const char *offset = cli_value(run->call, "offset");
    return sprqi_error_at(error, status, "%s%s%s", run->call->operands[0], offset ? " from " : "",
                          offset ? offset : "");
}

static sprq_status compress(tiles_run *run, sprq_error *error) {
    sprq_blob tiles = run->tiles;
    sprq_status status = sprq_lz_compress(&run->compression, (sprq_bytes){tiles.data, tiles.size},
                                          &run->tiles, error);
    sprq_blob_free(&tiles);
    return sprqi_error_at(error, status, "%s", run->call->operands[0]);
}

static sprq_status decode(tiles_run *run, sprq_error *error) {
    const char *path = run->call->operands[0];
    long long wanted = 0;
    SPRQI_TRY(cli_number(run->call, "count", 1, SPRQ_FILE_MAX_SIZE, &wanted, error));
    SPRQI_TRY(read_rom(run, error));
    if (run->compression.struct_size)
        SPRQI_TRY(decompress(run, error));
    size_t size = (size_t)sprq_tile_size(run->desc.format), rest = run->tiles.size - run->offset;
    if ((size_t)wanted > rest / size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has %zu tiles from offset %zu, not %lld",
                          path, rest / size, run->offset, wanted);
    bool ragged = !wanted && rest > size && rest % size != 0;
    if (ragged && !cli_value(run->call, "offset"))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s: %zu bytes are not whole tiles of %zu; give --offset or --count",
                          path, rest, size);
    if (ragged)
        fprintf(stderr, "sprq tiles decode: note: the last %zu bytes are not a whole tile\n",
                rest % size);
    sprq_bytes tiles = {run->tiles.data + run->offset,
                        wanted ? wanted * size : rest - (ragged ? rest % size : 0)};
    SPRQI_TRY(sprqi_error_at(error, sprq_tiles_to_image(&run->desc, tiles, &run->picture, error),
                             "%s", path));
    return sprq_png_save_sheet(cli_value(run->call, "output"), &run->picture, error);
}

static sprq_status write_tiles(const tiles_run *run, sprq_error *error) {
    return sprq_file_write(cli_value(run->call, "output"),
                           (sprq_bytes){run->tiles.data, run->tiles.size}, error);
}

static sprq_status read_sheet(tiles_run *run, const char *path, sprq_error *error) {
    if (run->desc.palette.size > 0)
        return sprq_image_load(path, NULL, &run->picture, error);
    SPRQI_TRY(sprq_png_load_sheet(path, &run->picture, &run->palette, error));
    run->desc.palette = (sprq_bytes){run->palette.data, run->palette.size};
    if (run->palette.size > 0 && run->picture.format == SPRQ_PIXEL_INDEX8)
        fprintf(stderr,
                "sprq %s: note: the colours were renumbered after decoding, and get their old "
                "numbers back; --palette %s keeps the new ones\n",
                run->call->command->name, path);
    return SPRQ_OK;
}

static sprq_status encode(tiles_run *run, sprq_error *error) {
    const char *path = run->call->operands[0];
    SPRQI_TRY(read_sheet(run, path, error));
    SPRQI_TRY(sprqi_error_at(
        error, sprq_tiles_from_image(&run->desc, &run->picture, &run->tiles, error), "%s", path));
    if (run->compression.struct_size)
        SPRQI_TRY(compress(run, error));
    return write_tiles(run, error);
}

static sprq_status patch(tiles_run *run, sprq_error *error) {
    const char *path = run->call->operands[1];
    size_t changed;
    SPRQI_TRY(read_rom(run, error));
    sprq_file_release(run->call->operands[0]); /* it may be patched in place */
    SPRQI_TRY(read_sheet(run, path, error));
    sprq_buffer tiles = {run->tiles.data + run->offset, run->tiles.size - run->offset};
    SPRQI_TRY(sprqi_error_at(
        error, sprq_tiles_patch(&run->desc, &run->picture, tiles, &changed, error), "%s", path));
    SPRQI_TRY(write_tiles(run, error));
    fprintf(stderr, "%zu %s changed\n", changed, changed == 1 ? "tile" : "tiles");
    return SPRQ_OK;
}

static sprq_status run_step(const cli_call *call, sprq_status (*step)(tiles_run *, sprq_error *),
                            sprq_error *error) {
    tiles_run run = {.call = call};
    sprq_status status = read_options(&run, error);
    if (status == SPRQ_OK)
        status = step(&run, error);
    sprq_blob_free(&run.nes_master);
    sprq_blob_free(&run.palette);
    sprq_blob_free(&run.tiles);
    sprq_image_free(&run.picture);
    return status;
}

static sprq_status run_decode(const cli_call *call, sprq_error *error) {
    return run_step(call, decode, error);
}

static sprq_status run_encode(const cli_call *call, sprq_error *error) {
    return run_step(call, encode, error);
}

static sprq_status run_patch(const cli_call *call, sprq_error *error) {
    return run_step(call, patch, error);
}

#define FORMAT_OPTION                                                                              \
    CLI_OPTION("format", "LAYOUT", "how the tiles are stored", .letter = 'f', .required = true)
#define SHEET_OPTIONS                                                                              \
    CLI_OPTION("block", "WxH", "keep this many tiles together, such as 1x2 for 8x16 sprites"),     \
        CLI_SWITCH("column-order", "tiles run down the columns of each block"),                    \
        CLI_OPTION("palette", "FILE", "the colour of each index, instead of greys",                \
                   .letter = 'p'),                                                                 \
        CLI_OPTION("palette-number", "N", "which of the file's palettes to use, counted from 0"),  \
        PALETTE_OPTIONS, CLI_TIER_OPTION

static const cli_option decode_options[] = {
    CLI_OPTION("output", "PNG", "the sheet to write", .letter = 'o', .required = true),
    FORMAT_OPTION,
    CLI_OPTION("offset", "N", "start at this byte, such as 0x8010"),
    CLI_OPTION("compress", "CODEC", "how the tiles are compressed"),
    CLI_OPTION("count", "N", "decode only this many tiles"),
    CLI_OPTION("width", "TILES", "tiles across the sheet; the default is 16", .letter = 'w'),
    SHEET_OPTIONS,
    {0},
};

static const cli_option encode_options[] = {
    CLI_OPTION("output", "FILE", "the tiles to write", .letter = 'o', .required = true),
    FORMAT_OPTION,
    CLI_OPTION("compress", "CODEC", "compress the tiles"),
    SHEET_OPTIONS,
    {0},
};

static const cli_option patch_options[] = {
    CLI_OPTION("output", "FILE", "the patched copy; it may be the ROM itself", .letter = 'o',
               .required = true),
    FORMAT_OPTION,
    CLI_OPTION("offset", "N", "the byte at which the sheet's first tile goes", .required = true),
    SHEET_OPTIONS,
    {0},
};

CLI_COMMAND(tiles_decode) = {
    .name = "tiles decode",
    .summary = "Draw raw tiles, or part of a ROM, as a sheet",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .options = decode_options,
    .example = "sprq tiles decode game.nes --format nes --offset 0x8010 --count 512 -o chr.png",
    .run = run_decode,
};

CLI_COMMAND(tiles_encode) = {
    .name = "tiles encode",
    .summary = "Turn a sheet into raw tiles",
    .operands = "PICTURE",
    .least_operands = 1,
    .most_operands = 1,
    .options = encode_options,
    .example = "sprq tiles encode font.png --format gb -o font.2bpp",
    .run = run_encode,
};

CLI_COMMAND(tiles_patch) = {
    .name = "tiles patch",
    .summary = "Put an edited sheet back into a ROM, and change no other byte",
    .operands = "ROM PICTURE",
    .least_operands = 2,
    .most_operands = 2,
    .options = patch_options,
    .example = "sprq tiles patch game.nes chr.png --format nes --offset 0x8010 -o hack.nes",
    .run = run_patch,
};
