/* neslib, for cc65. It has no converter of its own, so the names are those of plain C. */
#include "base/bytes.h"
#include "io/toolchain/toolchains.h"

#include <stdio.h>

enum { SCREEN_CELLS = 32 * 30, SCREEN_ATTRIBUTES = 64 };

/* A cartridge with CHR ROM includes the file there, and then has no use for the array. */
static void write_tiles(sprqi_writer *writer, sprqi_part tiles) {
    sprqi_builder file = {0}, *source = &writer->texts[SPRQI_SOURCE];
    sprqi_builder_printf(source, "\n#ifndef SPRQ_CHR_ROM");
    sprqi_write_array(writer, tiles);
    sprqi_builder_printf(source, "#endif\n");
    if (sprqi_path_is_standard(writer->prefix.text))
        return;
    sprqi_builder_append(&file, tiles.content.data, tiles.content.size);
    sprqi_write_file(writer, ".chr", &file);
}

/* pal_bg and pal_spr read all four. The first entry is the backdrop wherever these palettes lie. */
static void write_palettes(sprqi_writer *writer, sprqi_part part) {
    enum { BLACK = 0x0F };
    const uint8_t *colours = part.content.data;
    sprqi_write_every_palette(writer, part, 4, part.content.size > 0 ? colours[0] : BLACK);
}

static bool has_screens(const sprq_convert_desc *form) {
    return form->screen_width == 256 && form->screen_height == 240 && form->unit_width <= 8 &&
           form->unit_height <= 8;
}

static sprqi_symbol name_of_screen(size_t screen, size_t count) {
    sprqi_symbol name = {"map"};
    if (count > 1)
        snprintf(name.text, sizeof name.text, "map.%zu", screen);
    return name;
}

/* Each screen is an array, so that one call of vram_write or vram_unrle shows it. */
static void write_map(sprqi_writer *writer, sprqi_part map) {
    if (!has_screens(&writer->asset.form)) {
        sprqi_write_array(writer, map);
        return;
    }
    const uint8_t *cells = map.content.data;
    const uint8_t *attributes = sprq_art_attributes(writer->asset.art, map.picture).data;
    size_t count = map.content.size / SCREEN_CELLS;
    sprqi_write_constant(writer, map.owner, "map.width", map.columns);
    sprqi_write_constant(writer, map.owner, "map.height", map.rows);
    sprqi_write_constant(writer, map.owner, "screen.count", (long long)count);
    for (size_t i = 0; i < count; i++) {
        uint8_t screen[SCREEN_CELLS + SCREEN_ATTRIBUTES];
        memcpy(screen, cells + i * SCREEN_CELLS, SCREEN_CELLS);
        memcpy(screen + SCREEN_CELLS, attributes + i * SCREEN_ATTRIBUTES, SCREEN_ATTRIBUTES);
        sprqi_write_array(writer, (sprqi_part){.role = SPRQI_ROLE_MAP,
                                               .owner = map.owner,
                                               .name = name_of_screen(i, count).text,
                                               .content = sprqi_bytes(screen, sizeof screen)});
    }
    sprqi_builder *source = &writer->texts[SPRQI_SOURCE];
    sprqi_write_definition(writer, "const unsigned char *", map.owner, "screens", count);
    for (size_t i = 0; i < count; i++)
        sprqi_builder_printf(
            source, "\n    %s,",
            sprqi_writer_symbol(writer, map.owner, name_of_screen(i, count).text).text);
    sprqi_builder_printf(source, "\n};\n");
}

static void write_attributes(sprqi_writer *writer, sprqi_part part) {
    if (!has_screens(&writer->asset.form))
        sprqi_write_array(writer, part);
}

static void put_item(sprqi_writer *writer, sprqi_builder *text, sprq_piece piece) {
    /* This is the attribute byte of OAM, whose top two bits are the flips. */
    int attributes = piece.palette | (piece.flags & SPRQ_SPRITE_FLIP_X ? 0x40 : 0) |
                     (piece.flags & SPRQ_SPRITE_FLIP_Y ? 0x80 : 0);
    sprqi_builder_printf(text, "%d, %d, %d, 0x%02X", (uint8_t)piece.x, (uint8_t)piece.y,
                         sprqi_tile_byte(writer, piece), attributes);
}

/* oam_meta_spr reads a frame through an index of one byte. */
static void write_frames(sprqi_writer *writer, sprqi_part frames) {
    (void)frames;
    sprqi_write_metasprites(writer, &(sprqi_metasprite_syntax){.type = "unsigned char",
                                                               .terminator = "128",
                                                               .item_size = 4,
                                                               .most_sprites = 63,
                                                               .put_item = put_item});
}

const sprqi_format sprqi_neslib_format = {
    .texts = {{SPRQI_C_DATA, .opening = SPRQI_C_NOTICE,
               .array = "\nconst ${type} ${symbol}[${value}] = {\n"},
              {.ending = ".h", .opening = SPRQI_C_NOTICE SPRQI_C_GUARD, SPRQI_C_DECLARATIONS}},
    .types = SPRQI_C_TYPES,
    .typed = true,
    .toolchain = SPRQ_TOOLCHAIN_NESLIB,
    .roles = {[SPRQI_ROLE_TILES] = {.write = write_tiles},
              [SPRQI_ROLE_PALETTES] = {.write = write_palettes},
              [SPRQI_ROLE_MAP] = {.write = write_map},
              [SPRQI_ROLE_ATTRIBUTES] = {.write = write_attributes},
              [SPRQI_ROLE_FRAMES] = {.write = write_frames}},
};
