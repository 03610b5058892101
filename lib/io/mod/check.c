/* Explaining a pack's faults, from loading it, and what is merely doubtful. */
#include "base/error.h"
#include "io/mod/manifest.h"
#include "io/mod/pack.h"
#include "sprq/io/mod.h"

#include <string.h>
#include <sys/stat.h>

#define SCRIPT "text_overrides.json"

static void remark_if_hidden(sprqi_folder *folder, const sprqi_manifest_entry *entry, size_t number,
                             json_t *earlier) {
    enum { ANY_LENGTH = 1, ANY_CRC = 2 };
    for (int wildcards = 0; wildcards <= (ANY_LENGTH | ANY_CRC); wildcards++) {
        sprqi_identity fitting =
            sprqi_identity_of(entry->address, wildcards & ANY_LENGTH ? 0 : entry->length,
                              wildcards & ANY_CRC ? 0 : entry->crc);
        const json_t *first = json_object_get(earlier, fitting.text);
        if (first) {
            sprqi_folder_report(folder, SPRQ_OK,
                                SPRQI_MANIFEST
                                ": overrides[%zu] is never used: overrides[%lld] fits "
                                "the same transfers first",
                                number, json_integer_value(first));
            return;
        }
    }
    json_object_set_new(earlier, sprqi_identity_of(entry->address, entry->length, entry->crc).text,
                        json_integer((json_int_t)number));
}

static void remark_if_unlisted(sprqi_folder *folder, const char *name, void *listed) {
    if (!json_object_get(listed, name))
        sprqi_folder_report(folder, SPRQ_OK, "%s is never used: the manifest does not list it",
                            name);
}

static sprq_status check_tiles(sprqi_folder *folder, sprq_error *error) {
    sprqi_pack pack;
    json_t *root, *entries;
    sprq_status status = sprqi_pack_read(folder, &pack, error);
    sprqi_pack_free(&pack);
    SPRQI_TRY(status);
    SPRQI_TRY(sprqi_manifest_read(folder, &root, &entries, error));
    json_t *earlier = json_object(), *listed = json_object();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *object = json_array_get(entries, i);
        const char *file = json_string_value(sprqi_json_get(object, "file"));
        sprqi_manifest_entry entry;
        if (file)
            json_object_set_new(listed, file + (strncmp(file, "./", 2) == 0 ? 2 : 0), json_true());
        if (sprqi_manifest_entry_read(object, &entry, NULL) != SPRQ_OK)
            continue;
        if (!sprqi_json_get(object, "ppu_addr"))
            sprqi_folder_report(folder, SPRQ_OK,
                                SPRQI_MANIFEST ": overrides[%zu] has no ppu_addr, which means 0",
                                i);
        remark_if_hidden(folder, &entry, i, earlier);
    }
    status = sprqi_folder_each_png(folder, remark_if_unlisted, listed, error);
    json_decref(listed);
    json_decref(earlier);
    json_decref(root);
    return status;
}

static sprq_status find_prg(sprq_bytes rom, sprq_buffer *prg, sprq_error *error) {
    enum { HEADER = 16, TRAINER = 512, BANK = 0x4000 };
    const uint8_t *header = rom.data;
    if (rom.size < HEADER || memcmp(header, "NES\x1A", 4) != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the ROM is not an iNES file");
    /* Byte 4 counts the banks of PRG, and bit 2 of byte 6 says that a trainer comes before them. */
    size_t start = HEADER + (header[6] & 4 ? TRAINER : 0), size = (size_t)header[4] * BANK;
    if (rom.size < start + size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the ROM is cut short in its PRG");
    *prg = (sprq_buffer){(uint8_t *)header + start, size}; /* nothing is committed to it */
    return SPRQ_OK;
}

static sprq_status check_text(sprqi_folder *folder, sprq_buffer prg, sprq_error *error) {
    sprq_text_mods *text;
    json_t *entries = NULL;
    SPRQI_TRY(sprq_text_mods_create(&(sprq_text_mods_desc){sizeof(sprq_text_mods_desc), prg}, &text,
                                    error));
    sprq_status status = sprqi_folder_read_json(folder, SCRIPT, &entries, error);
    if (status == SPRQ_OK)
        status = sprqi_script_stage(folder, SCRIPT, entries, text, prg.size > 0, error);
    if (status == SPRQ_OK && prg.size == 0)
        sprqi_folder_report(folder, SPRQ_OK,
                            SCRIPT ": places and lengths are not checked without the game's ROM");
    json_decref(entries);
    sprq_text_mods_destroy(text);
    return status;
}

sprq_status sprq_mods_check(const char *folder, sprq_bytes rom, sprq_mod_reporter report,
                            void *user, sprq_error *error) {
    sprq_buffer prg = {0};
    sprq_error fault;
    struct stat about;
    SPRQI_REQUIRE(folder, error);
    SPRQI_TRY(sprqi_check_size("rom", rom.data, rom.size, 0, error));
    if (rom.size > 0)
        SPRQI_TRY(find_prg(rom, &prg, error));
    if (stat(folder, &about) != 0)
        return sprqi_path_fail("read", folder, error);
    sprqi_folder reading = {.path = folder, .report = report, .user = user, .checking = true};
    bool has_tiles = sprqi_folder_has(&reading, SPRQI_MANIFEST);
    bool has_text = sprqi_folder_has(&reading, SCRIPT);
    if (!has_tiles && !has_text)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is not a folder with a " SPRQI_MANIFEST " or a " SCRIPT, folder);
    if (has_tiles && check_tiles(&reading, &fault) != SPRQ_OK)
        sprqi_folder_report(&reading, fault.status, "%s", fault.message);
    if (has_text && check_text(&reading, prg, &fault) != SPRQ_OK)
        sprqi_folder_report(&reading, fault.status, "%s", fault.message);
    if (reading.faults > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has %zu fault%s", folder, reading.faults,
                          reading.faults == 1 ? "" : "s");
    return SPRQ_OK;
}
