/* SGDK, with the structures that rescomp makes. A picture is both an Image and a MapDefinition;
 * the release build's linker leaves out whichever the program does not use. */
#include "asset/toolchains.h"
#include "io/toolchain/toolchains.h"
#include "sprq/lz.h"

int sprqi_sgdk_compression(sprqi_writer *writer, sprqi_role role) {
    enum { NONE, APLIB, LZ4W };
    const char *name = sprqi_writer_compression(writer, role);
    if (!name)
        return NONE;
    if (strcmp(name, sprq_lz_format_name(SPRQ_LZ_APLIB)) == 0)
        return APLIB;
    if (strcmp(name, sprq_lz_format_name(SPRQ_LZ_LZ4W)) != 0)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT, "sgdk unpacks aplib and lz4w, but not %s",
                          name);
    return LZ4W;
}

static void begin(sprqi_writer *writer) {
    enum { LARGEST_FRAME = 248 };
    sprqi_asset *asset = &writer->asset;
    if (asset->sheet && SPRQI_MAX(asset->width, asset->height) > LARGEST_FRAME)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_DATA,
                          "the frames are %dx%d, but sgdk allows %d pixels on a side", asset->width,
                          asset->height, LARGEST_FRAME);
    asset->width = (asset->width + 7) / 8 * 8;
    asset->height = (asset->height + 7) / 8 * 8;
    sprqi_write_counts(writer);
}

/* A sheet's tiles are written frame by frame. */
static void write_tileset(sprqi_writer *writer, sprqi_part tiles) {
    int compression = sprqi_sgdk_compression(writer, tiles.role);
    if (writer->asset.sheet)
        return;
    if (writer->asset.tiles > UINT16_MAX)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_DATA, "a TileSet holds 65535 tiles, not %d",
                          writer->asset.tiles);
    sprqi_write_array(writer, tiles);
    sprqi_write_definition(writer, "TileSet", NULL, "tileset", 0);
    sprqi_builder_printf(&writer->texts[SPRQI_SOURCE], "%d, %d, (u32 *)%s};\n", compression,
                         writer->asset.tiles, sprqi_writer_symbol(writer, NULL, tiles.name).text);
}

static void write_palette(sprqi_writer *writer, sprqi_part colours) {
    sprqi_write_array(writer, colours);
    sprqi_write_definition(writer, "Palette", NULL, "palette", 0);
    sprqi_builder_printf(&writer->texts[SPRQI_SOURCE], "%zu, (u16 *)%s};\n",
                         colours.content.size / 2,
                         sprqi_writer_symbol(writer, NULL, colours.name).text);
}

static void write_picture(sprqi_writer *writer, sprqi_part map) {
    if (!sprqi_has_flat_map(&writer->asset.form) || writer->asset.tiles == 0) {
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_ARGUMENT,
                          "sgdk makes its own metatiles from rows of 8x8 cells, so leave out the "
                          "options for metatiles, units, screens, columns and omitted cells");
        return;
    }
    sprqi_builder *source = &writer->texts[SPRQI_SOURCE];
    sprqi_write_array(writer, map);
    sprqi_symbol tilemap = sprqi_write_definition(writer, "TileMap", map.owner, "tilemap", 0);
    sprqi_builder_printf(source, "%d, %d, %d, (u16 *)%s};\n",
                         sprqi_sgdk_compression(writer, map.role), map.columns, map.rows,
                         sprqi_writer_symbol(writer, map.owner, map.name).text);
    sprqi_write_definition(writer, "Image", map.owner, NULL, 0);
    sprqi_builder_printf(source,
                         "(Palette *)&%s_palette, (TileSet *)&%s_tileset, (TileMap *)&%s};\n",
                         writer->stem.text, writer->stem.text, tilemap.text);
    sprqi_sgdk_write_map_definition(writer, &map);
}

/* Tiles and maps go last in the ROM, where bank switching can reach them. */
#define FAR_ARRAY "\nconst ${type} ${symbol}[${value}] SPRQ_FAR = {\n"

const sprqi_format sprqi_sgdk_format = {
    .texts = {{SPRQI_C_DATA,
               .opening = SPRQI_C_NOTICE "\n#include <genesis.h>\n\n#define SPRQ_FAR "
                                         "__attribute__((section(\".rodata_binf\"), aligned(2)))\n",
               .array = "\nconst ${type} ${symbol}[${value}] __attribute__((aligned(2))) = {\n"},
              {.ending = ".h",
               .opening = SPRQI_C_NOTICE SPRQI_C_GUARD "#include <genesis.h>\n\n",
               SPRQI_C_DECLARATIONS}},
    .types = {[1] = "u8", [2] = "u16", [4] = "u32"},
    .typed = true,
    .toolchain = SPRQ_TOOLCHAIN_SGDK,
    .roles = {[SPRQI_ROLE_TILES] = {.unit = 4, .definition = FAR_ARRAY, .write = write_tileset},
              [SPRQI_ROLE_PALETTES] = {.unit = 2, .write = write_palette},
              [SPRQI_ROLE_MAP] =
                  {.name = "cells", .unit = 2, .definition = FAR_ARRAY, .write = write_picture},
              [SPRQI_ROLE_FRAMES] = {.write = sprqi_sgdk_write_sprite}},
    .begin = begin,
    .plays_animations = true,
};
