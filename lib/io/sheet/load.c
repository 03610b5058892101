/* A sheet from its binary files. */
#include "base/error.h"
#include "io/asset/parts.h"
#include "sprq/io/sheet.h"

enum { TILES, PALETTES, FRAMES, LOADS, PART_COUNT };

static sprq_bytes bytes_of(sprq_blob blob) {
    return (sprq_bytes){blob.data, blob.size};
}

static sprq_status read_sheet(const sprqi_parts *parts, const sprq_sheet_desc *desc, int columns,
                              const char *compression, sprq_blob *contents, sprq_sheet **sheet,
                              sprq_error *error) {
    static const char *const names[PART_COUNT] = {
        [TILES] = "tiles", [PALETTES] = "pal", [FRAMES] = "frames", [LOADS] = "loads"};
    for (int part = 0; part < PART_COUNT; part++)
        if (part != LOADS || sprqi_parts_has(parts, names[part]))
            SPRQI_TRY(sprqi_parts_read(parts, names[part], part == TILES ? compression : NULL,
                                       &contents[part], error));
    sprq_native_sheet native = {.tiles = bytes_of(contents[TILES]),
                                .palettes = bytes_of(contents[PALETTES]),
                                .frames = bytes_of(contents[FRAMES]),
                                .loads = bytes_of(contents[LOADS]),
                                .columns = columns};
    return sprqi_error_at(error, sprq_sheet_read(desc, &native, sheet, error), "%s", parts->prefix);
}

sprq_status sprq_sheet_read_files(const char *prefix, const sprq_sheet_desc *desc, int columns,
                                  const char *compression, sprq_sheet **sheet, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    *sheet = NULL;
    SPRQI_REQUIRE(prefix, error);
    sprqi_parts parts;
    sprq_blob contents[PART_COUNT] = {0};
    SPRQI_TRY(sprqi_parts_open(prefix, &parts, error));
    sprq_status status = read_sheet(&parts, desc, columns, compression, contents, sheet, error);
    for (int part = 0; part < PART_COUNT; part++)
        sprq_blob_free(&contents[part]);
    sprqi_parts_close(&parts);
    return status;
}
