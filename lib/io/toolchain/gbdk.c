/* GBDK-2020, with the names and forms of png2asset. */
#include "asset/toolchains.h"
#include "base/bytes.h"
#include "codec/systems.h"
#include "io/toolchain/toolchains.h"
#include "sprq/colours.h"

static int colours_in_palette(sprq_system system) {
    return system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG ? 16 : 4;
}

static void put_macro(sprqi_writer *writer, const char *owner, const char *name, const char *text) {
    sprqi_builder_printf(&writer->texts[SPRQI_HEADER], "#define %s %s\n",
                         sprqi_writer_define(writer, owner, name).text, text);
}

static void write_counts(sprqi_writer *writer) {
    const sprqi_asset *asset = &writer->asset;
    int colours = colours_in_palette(asset->system);
    int tile_height = asset->sheet ? 8 + 8 * asset->cut.size_mode : asset->form.unit_height;
    const sprq_output_constant counts[] = {
        {"TILE_ORIGIN", asset->tile_base},
        {"TILE_W", SPRQI_MAX(asset->form.unit_width, 8)},
        {"TILE_H", SPRQI_MAX(tile_height, 8)},
        {"WIDTH", asset->width},
        {"HEIGHT", asset->height},
        {"TILE_COUNT", asset->tiles},
        {"PALETTE_COUNT", asset->palettes},
        {"COLORS_PER_PALETTE", colours},
        {"TOTAL_COLORS", asset->palettes * colours},
    };
    for (size_t i = 0; i < SPRQI_COUNT(counts); i++)
        sprqi_write_constant(writer, NULL, counts[i].name, counts[i].value);
    if (!asset->sheet)
        return;
    sprqi_write_constant(writer, NULL, "PIVOT_X", asset->cut.pivot_x);
    sprqi_write_constant(writer, NULL, "PIVOT_Y", asset->cut.pivot_y);
    sprqi_write_constant(writer, NULL, "PIVOT_W", asset->width);
    sprqi_write_constant(writer, NULL, "PIVOT_H", asset->height);
}

/* RGB8 lets one file serve consoles that share tiles, as the Master System and Game Gear do. */
static void write_palettes(sprqi_writer *writer, sprqi_part part) {
    sprq_system system = writer->asset.system;
    const uint8_t *stored = part.content.data;
    for (size_t i = 0; system == SPRQ_SYSTEM_GB && i < part.content.size; i++)
        sprqi_write_constant(writer, NULL,
                             writer->asset.palette_base + i == 0 ? "DMG_PALETTE0" : "DMG_PALETTE1",
                             stored[i]);

    sprq_rgba colours[32];
    size_t count = (size_t)writer->asset.palettes * (size_t)colours_in_palette(system);
    if (!sprqi_writer_check(writer,
                            sprq_colours_decode(sprqi_systems[system].background.colour_format,
                                                sprqi_bytes(NULL, 0), part.content, colours, count,
                                                writer->error)))
        return;
    sprqi_builder *source = &writer->texts[SPRQI_SOURCE];
    sprqi_writer_reserve(writer, &part, system == SPRQ_SYSTEM_GB ? 2 * count : part.content.size);
    sprqi_write_definition(writer, "palette_color_t", NULL, part.name, SPRQI_MAX(count, 1));
    for (size_t i = 0; i < count; i++) {
        sprqi_builder_printf(source, i % 4 == 0 ? "\n    " : " ");
        if (system == SPRQ_SYSTEM_NES)
            sprqi_builder_printf(source, "0x%02X,", stored[i]);
        else
            sprqi_builder_printf(source, "RGB8(%3d, %3d, %3d),", colours[i].r, colours[i].g,
                                 colours[i].b);
    }
    sprqi_builder_printf(source, "%s\n};\n", count == 0 ? "0" : "");
}

/* Some maps hold their own attributes, or have none. png2asset then makes the name of the
 * attributes stand for the map. */
static void write_map(sprqi_writer *writer, sprqi_part map) {
    if (map.owner) {
        sprq_art_picture about;
        sprq_art_get_picture(writer->asset.art, map.picture, &about, NULL);
        sprqi_write_constant(writer, map.owner, "WIDTH", 8LL * about.width);
        sprqi_write_constant(writer, map.owner, "HEIGHT", 8LL * about.height);
    }
    sprqi_write_array(writer, map);
    if (sprq_art_attributes(writer->asset.art, map.picture).size > 0)
        return;
    put_macro(writer, map.owner, "MAP_ATTRIBUTES", "0");
    put_macro(writer, map.owner, "map_attributes",
              sprqi_writer_symbol(writer, map.owner, map.name).text);
}

/* GBDK keeps the NES's unused sixteenth row of 16x16 areas after every fifteen. */
static void align_to_nametables(sprq_bytes flat, int columns, int rows, sprqi_builder *aligned) {
    enum { SHOWN = 15, STORED = 16 };
    size_t across = ((size_t)columns + 3) / 4, areas_down = ((size_t)rows + 1) / 2;
    size_t size = (areas_down + SHOWN - 1) / SHOWN * (STORED / 2) * across;
    const uint8_t *from = flat.data;
    uint8_t *to = sprqi_builder_extend(aligned, size);
    if (!to)
        return;
    memset(to, 0, size);
    for (size_t row = 0; row < areas_down; row++) {
        size_t place = row / SHOWN * STORED + row % SHOWN;
        for (size_t x = 0; x < across; x++)
            to[place / 2 * across + x] |=
                (uint8_t)((from[row / 2 * across + x] >> row % 2 * 4 & 15) << place % 2 * 4);
    }
}

static void write_attributes(sprqi_writer *writer, sprqi_part part) {
    sprqi_builder aligned = {0};
    sprq_art_picture about;
    sprq_art_get_picture(writer->asset.art, part.picture, &about, NULL);
    int columns = about.width, rows = about.height, cells_in_byte = 1;
    if (writer->asset.system == SPRQ_SYSTEM_NES && sprqi_has_flat_map(&writer->asset.form)) {
        align_to_nametables(part.content, columns, rows, &aligned);
        if (aligned.failed)
            sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
        part.content = sprqi_bytes(aligned.data, aligned.size);
        cells_in_byte = 4;
        columns = (columns + 3) / 4;
        rows = (int)aligned.size / columns;
    }
    put_macro(writer, part.owner, "MAP_ATTRIBUTES",
              sprqi_writer_symbol(writer, part.owner, part.name).text);
    const sprq_output_constant sizes[] = {
        {"MAP_ATTRIBUTES_WIDTH", columns * cells_in_byte},
        {"MAP_ATTRIBUTES_HEIGHT", rows * cells_in_byte},
        {"MAP_ATTRIBUTES_PACKED_WIDTH", columns},
        {"MAP_ATTRIBUTES_PACKED_HEIGHT", rows},
    };
    for (size_t i = 0; i < SPRQI_COUNT(sizes); i++)
        sprqi_write_constant(writer, part.owner, sizes[i].name, sizes[i].value);
    sprqi_write_array(writer, part);
    sprqi_free(aligned.data);
}

static void put_item(sprqi_writer *writer, sprqi_builder *text, sprq_piece piece) {
    bool is_dmg = writer->asset.system == SPRQ_SYSTEM_GB;
    bool second_bank = writer->asset.system == SPRQ_SYSTEM_CGB && piece.tile > UINT8_MAX;
    sprqi_builder_printf(text, "METASPR_ITEM(%d, %d, %d, S_PAL(%d)%s%s%s%s)", piece.y, piece.x,
                         sprqi_tile_byte(writer, piece), is_dmg ? 0 : piece.palette,
                         is_dmg && piece.palette ? " | S_PALETTE" : "",
                         second_bank ? " | S_BANK" : "",
                         piece.flags & SPRQ_SPRITE_FLIP_X ? " | S_FLIPX" : "",
                         piece.flags & SPRQ_SPRITE_FLIP_Y ? " | S_FLIPY" : "");
}

static void write_frames(sprqi_writer *writer, sprqi_part frames) {
    (void)frames;
    sprqi_write_metasprites(writer, &(sprqi_metasprite_syntax){.type = "metasprite_t",
                                                               .terminator = "METASPR_TERM",
                                                               .item_size = 4,
                                                               .relative = true,
                                                               .y_first = true,
                                                               .put_item = put_item});
}

#define INCLUDES                                                                                   \
    "#include <stdint.h>\n#include <gbdk/platform.h>\n#include <gbdk/metasprites.h>\n\n"

const sprqi_format sprqi_gbdk_format = {
    .texts = {{SPRQI_C_DATA, .opening = SPRQI_C_NOTICE "\n" INCLUDES "BANKREF(${stem})\n",
               .array = "\nconst ${type} ${symbol}[${value}] = {\n"},
              {.ending = ".h",
               .opening = SPRQI_C_NOTICE "#ifndef METASPRITE_${stem}_H\n"
                                         "#define METASPRITE_${stem}_H\n\n" INCLUDES
                                         "BANKREF_EXTERN(${stem})\n\n",
               SPRQI_C_DECLARATIONS}},
    .types = SPRQI_C_TYPES,
    .typed = true,
    .toolchain = SPRQ_TOOLCHAIN_GBDK,
    .roles = {[SPRQI_ROLE_TILES] = {.definition = "\nconst uint8_t ${symbol}[${value}] = {\n",
                                    .declaration = "extern const uint8_t ${symbol}[${value}];\n\n"},
              [SPRQI_ROLE_PALETTES] = {.name = "palettes", .write = write_palettes},
              [SPRQI_ROLE_MAP] = {.write = write_map},
              [SPRQI_ROLE_ATTRIBUTES] = {.name = "map_attributes", .write = write_attributes},
              [SPRQI_ROLE_FRAMES] = {.write = write_frames}},
    .begin = write_counts,
    .bank_pragma = "#pragma bank ${value}\n",
};
