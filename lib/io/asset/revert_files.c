/* Drawing saved art back. */
#include "base/error.h"
#include "io/asset/parts.h"
#include "io/file/path.h"
#include "sprq/io/art.h"

typedef struct part_files {
    sprqi_parts parts;
    const char *compression, *map_compression;
    bool map_as_written;
    sprq_blob contents[5];
    size_t count;
} part_files;

static sprq_status read_part(part_files *files, const char *picture, const char *ending,
                             const char *compression, sprq_bytes *part, sprq_error *error) {
    sprqi_path name;
    sprq_blob *content = &files->contents[files->count++];
    SPRQI_TRY(sprqi_path_format(&name, error, "%s%s%s", picture ? picture : "", picture ? "." : "",
                                ending));
    SPRQI_TRY(sprqi_parts_read(&files->parts, name.text, compression, content, error));
    if (strcmp(ending, "map") == 0)
        files->map_as_written = sprqi_parts_is_as_written(&files->parts, name.text);
    *part = (sprq_bytes){content->data, content->size};
    return SPRQ_OK;
}

static sprq_status read_parts(part_files *files, const char *picture, const sprq_convert_desc *desc,
                              sprq_native_picture *native, sprq_error *error) {
    bool has_metatiles = desc->metatile_width != 0 || desc->metatile_height != 0;
    const char *for_maps = files->map_compression ? files->map_compression : files->compression;
    bool noted;
    SPRQI_TRY(sprqi_parts_find_clear_note(&files->parts, SPRQI_FILE_OUTPUT, &noted, error));
    native->clear_zero |= noted;
    bool bitmap = desc->mode == SPRQ_MODE_BITMAP;
    if (!bitmap)
        SPRQI_TRY(read_part(files, NULL, "tiles", files->compression, &native->tiles, error));
    if (!bitmap || desc->depth == 8)
        SPRQI_TRY(read_part(files, NULL, "pal", NULL, &native->palettes, error));
    if (desc->no_map && !bitmap)
        return SPRQ_OK;
    if (has_metatiles)
        SPRQI_TRY(read_part(files, NULL, "meta", for_maps, &native->metatiles, error));
    SPRQI_TRY(read_part(files, picture, "map", for_maps, &native->map, error));
    if (desc->system != SPRQ_SYSTEM_NES && desc->system != SPRQ_SYSTEM_CGB)
        return SPRQ_OK;
    return read_part(files, has_metatiles ? NULL : picture, "attr", for_maps, &native->attributes,
                     error);
}

/* Where the record does not vouch for the map, tiles count from 0 as in 1.0.0, if they can. */
static sprq_status draw(const part_files *files, sprq_convert_desc form,
                        const sprq_native_picture *native, sprq_image *image, sprq_error *error) {
    if (form.has_tile_base || form.tile_base != 0)
        return sprq_revert(&form, native, image, error);
    sprq_convert_desc recorded = form;
    recorded.has_tile_base = true;
    recorded.tile_base = files->map_as_written ? files->parts.tile_base : 0;
    sprq_status status = sprq_revert(&recorded, native, image, error);
    return status == SPRQ_ERROR_DATA && !files->map_as_written
               ? sprq_revert(&form, native, image, error)
               : status;
}

sprq_status sprq_revert_files(const char *prefix, const sprq_convert_desc *desc,
                              const char *picture, int width, bool clear_zero,
                              const char *compression, const char *map_compression,
                              sprq_image *image, sprq_error *error) {
    SPRQI_REQUIRE(image, error);
    *image = (sprq_image){0};
    SPRQI_REQUIRE(prefix, error);
    SPRQI_REQUIRE(desc, error);
    sprq_convert_desc form;
    SPRQI_TRY(sprqi_read_desc(&form, sizeof form, desc, error));
    form.struct_size = sizeof form;
    SPRQI_TRY(sprqi_compression_check(&compression, error));
    SPRQI_TRY(sprqi_compression_check(&map_compression, error));
    part_files files = {.compression = compression, .map_compression = map_compression};
    SPRQI_TRY(sprqi_parts_open(prefix, &files.parts, error));
    sprq_native_picture native = {.width = width, .clear_zero = clear_zero};
    sprq_status status = read_parts(&files, picture, &form, &native, error);
    if (status == SPRQ_OK)
        status = sprqi_error_at(error, draw(&files, form, &native, image, error), "%s", prefix);
    for (size_t i = 0; i < files.count; i++)
        sprq_blob_free(&files.contents[i]);
    sprqi_parts_close(&files.parts);
    return status;
}
