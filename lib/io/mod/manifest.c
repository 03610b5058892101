#include "io/mod/manifest.h"

#include "base/error.h"
#include "sprq/mod_tiles.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

sprqi_identity sprqi_identity_of(uint32_t address, uint32_t length, uint32_t crc) {
    sprqi_identity identity;
    snprintf(identity.text, sizeof identity.text, "%" PRIX32 " %" PRIX32 " %" PRIX32, address,
             length, crc);
    return identity;
}

static sprq_status find_entries(const json_t *root, json_t **entries, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(root, "the manifest", JSON_OBJECT, error));
    *entries = sprqi_json_get(root, "overrides");
    SPRQI_TRY(sprqi_json_expect(*entries, "overrides", JSON_ARRAY, error));
    if (json_array_size(*entries) > SPRQ_TILE_MODS_MAX_OVERRIDES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu overrides are past the limit of %d",
                          json_array_size(*entries), SPRQ_TILE_MODS_MAX_OVERRIDES);
    return SPRQ_OK;
}

sprq_status sprqi_manifest_read(sprqi_folder *folder, json_t **root, json_t **entries,
                                sprq_error *error) {
    SPRQI_TRY(sprqi_folder_read_json(folder, SPRQI_MANIFEST, root, error));
    sprq_status status = find_entries(*root, entries, error);
    if (status != SPRQ_OK) {
        json_decref(*root);
        *root = NULL;
    }
    return sprqi_error_at(error, status, "%s/" SPRQI_MANIFEST, folder->path);
}

static sprq_status read_c_number(const char *text, const char *key, uint32_t most, int64_t *number,
                                 sprq_error *error) {
    char *end;
    text += strspn(text, " ");
    bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    *number = strtoll(text, &end, hexadecimal ? 16 : 10);
    if (!isdigit((unsigned char)text[0]) || end[strspn(end, " ")] || *number > most)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is \"%s\", but must be a number from 0 to 0x%" PRIX32
                          ", with 0x before hexadecimal",
                          key, text, most);
    if (!hexadecimal && text[0] == '0' && *number > 7)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s is \"%s\", which C reads as octal; write \"0x%s\" for hexadecimal",
                          key, text, text);
    return SPRQ_OK;
}

/* An absent key is 0. */
static sprq_status read_number(const json_t *object, const char *key, uint32_t most,
                               uint32_t *number, sprq_error *error) {
    const json_t *value = sprqi_json_get(object, key);
    int64_t wide = 0;
    if (json_is_string(value))
        SPRQI_TRY(read_c_number(json_string_value(value), key, most, &wide, error));
    else if (value)
        SPRQI_TRY(sprqi_json_integer(value, key, 0, most, &wide, error));
    *number = (uint32_t)wide;
    return SPRQ_OK;
}

sprq_status sprqi_manifest_entry_read(const json_t *object, sprqi_manifest_entry *entry,
                                      sprq_error *error) {
    enum { SIZE = SPRQ_TILE_MODS_CHR_SIZE };
    SPRQI_TRY(sprqi_json_expect(object, "the entry", JSON_OBJECT, error));
    SPRQI_TRY(read_number(object, "ppu_addr", SIZE - 1, &entry->address, error));
    SPRQI_TRY(read_number(object, "length", SIZE, &entry->length, error));
    SPRQI_TRY(read_number(object, "crc", UINT32_MAX, &entry->crc, error));
    SPRQI_TRY(read_number(object, "lead_bytes", SIZE, &entry->lead, error));
    SPRQI_TRY(read_number(object, "trail_bytes", SIZE, &entry->trail, error));
    return sprqi_json_get_string(object, "file", &entry->file, error);
}

json_t *sprqi_manifest_entry_write(const sprqi_manifest_entry *entry) {
    return json_pack("{so si so si si ss}", "ppu_addr",
                     json_sprintf("0x%04" PRIX32, entry->address), "length", (int)entry->length,
                     "crc", json_sprintf("0x%08" PRIX32, entry->crc), "lead_bytes",
                     (int)entry->lead, "trail_bytes", (int)entry->trail, "file", entry->file);
}
