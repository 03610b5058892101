/* Keeping pictures' tiles: in .chr.bin files beside them, and in memory between reloads. */
#include "base/error.h"
#include "base/memory.h"
#include "io/file/record.h"
#include "io/mod/pictures.h"
#include "sprq/io/mod.h"

/* Times cannot tell whether a cache is current, so it is compared with the picture. */
static sprq_status refresh_cache(sprqi_folder *folder, const char *name, sprq_blob tiles,
                                 sprq_error *error) {
    sprqi_path cache, path;
    sprq_blob old;
    SPRQI_TRY(sprqi_picture_sibling(name, SPRQI_CACHE_ENDING, &cache, error));
    SPRQI_TRY(sprqi_folder_locate(folder, cache.text, &path, error));
    bool exists = sprq_file_read(path.text, SPRQI_FOLDER_MAX_FILE, &old, NULL) == SPRQ_OK;
    bool current = exists && tiles.data && old.size == tiles.size &&
                   memcmp(old.data, tiles.data, old.size) == 0;
    sprq_blob_free(&old);
    if (folder->checking && exists && !current)
        sprqi_folder_report(folder, SPRQ_OK, "%s is out of date; --tile-compile refreshes it",
                            cache.text);
    if (current || folder->checking)
        return SPRQ_OK;
    sprq_file file = {.path = path.text, .content = {tiles.data, tiles.size}};
    return sprqi_files_write_as(SPRQI_FILE_UPKEEP, &file, 1, error);
}

static sprq_status read_picture_or_cache(sprqi_folder *folder, const char *name, sprq_blob *tiles,
                                         sprq_error *error) {
    sprqi_path cache;
    SPRQI_TRY(sprqi_picture_sibling(name, SPRQI_CACHE_ENDING, &cache, error));
    if (sprqi_folder_has(folder, name) || !sprqi_folder_has(folder, cache.text)) {
        SPRQI_TRY(sprqi_picture_decode(folder, name, tiles, error));
        refresh_cache(folder, name, *tiles, NULL); /* a pack may well be read-only */
        return SPRQ_OK;
    }
    SPRQI_TRY(sprqi_folder_read(folder, cache.text, tiles, error));
    if (tiles->size == 0 || tiles->size % SPRQI_NES_TILE != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is missing, and the %zu bytes of %s are not whole tiles", name,
                          tiles->size, cache.text);
    return SPRQ_OK;
}

/* Reloading a large pack would stall the game if it decoded every picture again. */
sprq_status sprqi_picture_load(sprqi_folder *folder, const char *name, sprq_blob *tiles,
                               sprq_error *error) {
    sprqi_builder bytes = {0};
    sprq_bytes stamp = sprqi_folder_stamp(folder, name);
    const json_t *known = json_object_get(folder->pictures, name);
    if (stamp.size == 0)
        return read_picture_or_cache(folder, name, tiles, error);
    if (known && memcmp(json_string_value(known), stamp.data, stamp.size) == 0) {
        sprqi_builder_append(&bytes, json_string_value(known) + stamp.size,
                             json_string_length(known) - stamp.size);
        return sprqi_builder_finish(&bytes, tiles, error);
    }
    sprqi_builder_append(&bytes, stamp.data, stamp.size);
    sprq_status status = read_picture_or_cache(folder, name, tiles, error);
    if (status == SPRQ_OK && tiles->size <= SPRQ_TILE_MODS_CHR_SIZE) {
        sprqi_builder_append(&bytes, tiles->data, tiles->size);
        if (!bytes.failed)
            json_object_set_new(folder->pictures, name,
                                json_stringn_nocheck((const char *)bytes.data, bytes.size));
    }
    sprqi_free(bytes.data);
    return status;
}

static void compile_picture(sprqi_folder *folder, const char *name, void *count) {
    sprq_error fault;
    sprq_blob tiles = {0};
    if (sprqi_picture_decode(folder, name, &tiles, &fault) == SPRQ_OK &&
        refresh_cache(folder, name, tiles, &fault) == SPRQ_OK)
        ++*(size_t *)count;
    else
        sprqi_folder_report(folder, fault.status, "%s", fault.message);
    sprq_blob_free(&tiles);
}

sprq_status sprq_mods_compile(const char *folder, sprq_mod_reporter report, void *user,
                              size_t *count, sprq_error *error) {
    SPRQI_REQUIRE(count, error);
    *count = 0;
    SPRQI_REQUIRE(folder, error);
    sprqi_folder reading = {.path = folder, .report = report, .user = user};
    SPRQI_TRY(sprqi_folder_each_png(&reading, compile_picture, count, error));
    if (reading.faults > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s: %zu of %zu pictures could not be compiled",
                          folder, reading.faults, reading.faults + *count);
    return SPRQ_OK;
}
