/* The save file: a header, the host's state, the tile transfers, and the mod section. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprq/io/file.h"
#include "sprq/io/mod.h"

#include <zlib.h>

/* After the magic, the header is little-endian words. The CRC covers all that follows it. */
static const char magic[] = {'S', 'P', 'R', 'Q', 'S', 'A', 'V', 'E'};
enum { AT_VERSION = 8, AT_CRC = 12, AT_MACHINE_SIZE = 16, AT_TILES_SIZE = 20, HEADER_SIZE = 24 };
enum { FILE_VERSION = 1, LARGEST_MACHINE = 1 << 29 };

typedef struct save_parts {
    sprq_bytes machine, tiles, section;
} save_parts;

static uint32_t crc_of(sprq_blob file) {
    return (uint32_t)crc32_z(0, file.data + AT_MACHINE_SIZE, file.size - AT_MACHINE_SIZE);
}

static sprq_status write_save(const char *path, sprq_bytes machine, sprq_blob tiles,
                              sprq_blob section, sprq_error *error) {
    sprqi_builder builder = {0};
    sprq_blob file;
    sprqi_builder_extend(&builder, HEADER_SIZE);
    sprqi_builder_append(&builder, machine.data, machine.size);
    sprqi_builder_append(&builder, tiles.data, tiles.size);
    sprqi_builder_append(&builder, section.data, section.size);
    SPRQI_TRY(sprqi_builder_finish(&builder, &file, error));
    memcpy(file.data, magic, sizeof magic);
    sprqi_store_le32(file.data + AT_VERSION, FILE_VERSION);
    sprqi_store_le32(file.data + AT_MACHINE_SIZE, (uint32_t)machine.size);
    sprqi_store_le32(file.data + AT_TILES_SIZE, (uint32_t)tiles.size);
    sprqi_store_le32(file.data + AT_CRC, crc_of(file));
    sprq_status status = sprq_file_write(path, sprqi_bytes(file.data, file.size), error);
    sprq_blob_free(&file);
    return status;
}

sprq_status sprq_mods_save_state(sprq_mods *mods, const char *path, sprq_bytes machine,
                                 sprq_error *error) {
    sprq_blob tiles, section;
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("machine", machine.data, machine.size, 0, error));
    if (machine.size > LARGEST_MACHINE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the machine's state is larger than %d bytes",
                          LARGEST_MACHINE);
    SPRQI_TRY(sprq_tile_mods_save_state(sprq_mods_tiles(mods), &tiles, error));
    sprq_status status = sprq_save_hooks_save(sprq_mods_hooks(mods), &section, error);
    if (status == SPRQ_OK)
        status = write_save(path, machine, tiles, section, error);
    sprq_blob_free(&tiles);
    sprq_blob_free(&section);
    return status;
}

static sprq_status split_save(sprq_blob file, save_parts *parts, sprq_error *error) {
    *parts = (save_parts){.machine = {file.data, file.size}};
    if (file.size < sizeof magic || memcmp(file.data, magic, sizeof magic) != 0)
        return SPRQ_OK;
    if (file.size >= HEADER_SIZE && sprqi_load_le32(file.data + AT_VERSION) != FILE_VERSION)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "the save is version %u, and not %d",
                          sprqi_load_le32(file.data + AT_VERSION), FILE_VERSION);
    if (file.size < HEADER_SIZE || sprqi_load_le32(file.data + AT_CRC) != crc_of(file))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the save is damaged or cut short");
    uint64_t machine = sprqi_load_le32(file.data + AT_MACHINE_SIZE);
    uint64_t tiles = sprqi_load_le32(file.data + AT_TILES_SIZE);
    uint64_t used = HEADER_SIZE + machine + tiles;
    if (used > file.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the save's parts are larger than the file");
    parts->machine = sprqi_bytes(file.data + HEADER_SIZE, machine);
    parts->tiles = sprqi_bytes(file.data + HEADER_SIZE + machine, tiles);
    parts->section = sprqi_bytes(file.data + used, file.size - used);
    return sprq_save_section_check(parts->section, error);
}

/* Tries the saved transfers on a tracker of no consequence. */
static sprq_status check_tiles(sprq_bytes saved, sprq_error *error) {
    uint8_t chr[SPRQ_TILE_MODS_CHR_SIZE] = {0};
    sprq_tile_mods *trial;
    sprq_tile_mods_desc desc = {.struct_size = sizeof desc, .chr = SPRQ_BUFFER(chr)};
    SPRQI_TRY(sprq_tile_mods_create(&desc, &trial, error));
    sprq_status status = sprq_tile_mods_load_state(trial, saved, error);
    sprq_tile_mods_destroy(trial);
    return status;
}

static sprq_status restore_all(sprq_mods *mods, sprq_blob file, sprq_machine_restorer restore,
                               void *user, sprq_error *error) {
    save_parts parts;
    SPRQI_TRY(split_save(file, &parts, error));
    SPRQI_TRY(check_tiles(parts.tiles, error));
    sprq_error fault = {SPRQ_ERROR_DATA, "the game refused the save"};
    sprq_status status = restore(parts.machine, user, &fault);
    if (status != SPRQ_OK)
        return SPRQI_FAIL(error, status, "%s", fault.message);
    SPRQI_TRY(sprq_tile_mods_load_state(sprq_mods_tiles(mods), parts.tiles, error));
    return sprq_save_hooks_load(sprq_mods_hooks(mods), parts.section, error);
}

sprq_status sprq_mods_load_state(sprq_mods *mods, const char *path, sprq_machine_restorer restore,
                                 void *user, sprq_error *error) {
    sprq_blob file;
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(restore, error);
    SPRQI_TRY(sprq_file_read(path, 0, &file, error));
    sprq_status status = restore_all(mods, file, restore, user, error);
    sprq_blob_free(&file);
    return sprqi_error_at(error, status, "%s", path);
}
