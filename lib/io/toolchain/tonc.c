/* libtonc and other GBA libraries, with the names and forms of grit. */
#include "base/bytes.h"
#include "io/toolchain/toolchains.h"

static void write_palettes(sprqi_writer *writer, sprqi_part part) {
    sprqi_write_every_palette(writer, part, 16, 0);
}

/* grit's map of metatiles has a word for each, however few they are. */
static void write_map(sprqi_writer *writer, sprqi_part map) {
    size_t count = (size_t)map.columns * (size_t)map.rows;
    sprqi_builder words = {0};
    if (sprq_art_metatiles(writer->asset.art).size > 0) {
        const uint8_t *numbers = map.content.data;
        for (size_t i = 0; i < count && map.content.size == count; i++)
            sprqi_builder_append(&words, (uint8_t[]){numbers[i], 0}, 2);
        map.content = words.size > 0 ? sprqi_bytes(words.data, words.size) : map.content;
        map.name = "meta.map";
    }
    if (writer->asset.form.mode == SPRQ_MODE_BITMAP) {
        map.name = "bitmap";
        map.unit = 4;
    }
    if (words.failed)
        sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
    sprqi_write_array(writer, map);
    sprqi_free(words.data);
}

/* The frames lie one after another, so a program needs only their size and their palettes. */
static void write_frames(sprqi_writer *writer, sprqi_part frames) {
    const sprq_mappings *mappings = sprq_sheet_mappings(writer->asset.sheet);
    if (mappings->piece_count == 0)
        return;
    sprqi_write_constant(writer, NULL, "sprite.width", mappings->pieces[0].width);
    sprqi_write_constant(writer, NULL, "sprite.height", mappings->pieces[0].height);
    sprqi_write_constant(writer, NULL, "frame.tiles",
                         writer->asset.tiles / writer->asset.cut.frames);
    uint8_t palettes[SPRQ_SHEET_MAX_FRAMES];
    for (size_t i = 0; i < mappings->frame_count; i++)
        palettes[i] = mappings->pieces[mappings->frames[i].first].palette;
    frames.content = sprqi_bytes(palettes, mappings->frame_count);
    sprqi_write_array(writer, frames);
}

const sprqi_format sprqi_tonc_format = {
    .texts = {{SPRQI_C_DATA, .opening = SPRQI_C_NOTICE,
               .array = "\nconst ${type} ${symbol}[${value}] __attribute__((aligned(4))) = {\n"},
              {.ending = ".h",
               .opening = SPRQI_C_NOTICE "#ifndef GRIT_${STEM}_H\n#define GRIT_${STEM}_H\n\n",
               SPRQI_C_DECLARATIONS}},
    .types = SPRQI_C_TYPES,
    .typed = true,
    .toolchain = SPRQ_TOOLCHAIN_TONC,
    .roles = {[SPRQI_ROLE_TILES] = {.unit = 4},
              [SPRQI_ROLE_PALETTES] = {.unit = 2, .write = write_palettes},
              [SPRQI_ROLE_MAP] = {.unit = 2, .write = write_map},
              [SPRQI_ROLE_METATILES] = {.name = "meta.tiles", .unit = 2},
              [SPRQI_ROLE_FRAMES] = {.name = "frame.pals", .write = write_frames}},
    .camel_case = true,
    .size_name = "len",
    .padding = 4,
};
