/* PVSnesLib, with the files and names of gfx4snes. */
#include "io/toolchain/toolchains.h"

/* WLA-DX has no way to write these in a file's name. */
static void begin(sprqi_writer *writer) {
    if (strpbrk(writer->prefix.text, "\"\\{\n\r"))
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT,
                          "WLA-DX cannot include a file called %s; rename it without \" \\ or {",
                          writer->prefix.text);
    sprqi_write_counts(writer);
}

static void write_tiles(sprqi_writer *writer, sprqi_part tiles) {
    tiles.file = writer->asset.form.mode == SPRQ_MODE_AFFINE ? "pc7" : "pic";
    sprqi_write_array(writer, tiles);
}

static void write_map(sprqi_writer *writer, sprqi_part map) {
    map.file = writer->asset.form.mode == SPRQ_MODE_AFFINE ? "mp7" : "map";
    sprqi_write_array(writer, map);
}

/* The library counts whole sprites along a sheet 16 tiles wide, and looks them up in short tables.
 * Priority 2 is in front of every layer's ordinary tiles. */
static void put_item(sprqi_writer *writer, sprqi_builder *text, sprq_piece piece) {
    int side = piece.width / 8, tile = piece.tile - writer->asset.tile_base;
    int number = tile / 16 / side * (16 / side) + tile % 16 / side, most = side == 4 ? 64 : 128;
    if (number >= most)
        SPRQI_WRITER_FAIL(
            writer, SPRQ_ERROR_DATA,
            "pvsneslib can draw from a sheet of %d sprites of %dx%d, and this one has "
            "more; split it, or use larger sprites",
            most, piece.width, piece.height);
    sprqi_builder_printf(text, "METASPR_ITEM(%d, %d, %d, OBJ_PAL(%d) | OBJ_PRIO(2))", piece.x,
                         piece.y, number, piece.palette);
}

static void write_frames(sprqi_writer *writer, sprqi_part frames) {
    (void)frames;
    sprqi_write_metasprites(writer, &(sprqi_metasprite_syntax){.type = "t_metasprite",
                                                               .terminator = "METASPR_TERM",
                                                               .item_size = 8,
                                                               .from_corner = true,
                                                               .ending = "_meta.inc",
                                                               .put_item = put_item});
}

#define HEADER                                                                                     \
    .opening = SPRQI_C_NOTICE "#ifndef ${stem}_H_\n#define ${stem}_H_\n\n#include <snes.h>\n\n",   \
    SPRQI_C_DECLARATIONS
#define SCALARS "extern ${type} ${symbol}, ${symbol}end;\n\n"

const sprqi_format sprqi_pvsneslib_format = {
    .texts = {{.ending = "_data.as",
               .opening = SPRQI_ASM_NOTICE,
               .array = "\n${symbol}:\n.incbin \"${file}\"\n${symbol}end:\n"},
              {.ending = ".inc", HEADER},
              {.ending = ".h", HEADER, .is_side_file = true}},
    .types = SPRQI_C_TYPES,
    .binary = true,
    .toolchain = SPRQ_TOOLCHAIN_PVSNESLIB,
    .roles = {[SPRQI_ROLE_TILES] = {.name = "til", .declaration = SCALARS, .write = write_tiles},
              [SPRQI_ROLE_PALETTES] = {.declaration = SCALARS},
              [SPRQI_ROLE_MAP] = {.unit = 2, .declaration = SCALARS, .write = write_map},
              [SPRQI_ROLE_FRAMES] = {.write = write_frames}},
    .begin = begin,
};
