#include "io/mod/pack.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/mod/manifest.h"
#include "io/mod/pictures.h"
#include "io/picture/kind.h"

static sprq_status wrap_tiles(const sprqi_manifest_entry *entry, sprq_blob companion,
                              sprq_blob *bytes, sprq_error *error) {
    size_t needed = entry->lead + bytes->size + entry->trail;
    if (companion.size < entry->length)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has %zu bytes, but the transfer has %u",
                          companion.size, entry->length);
    if (companion.size < needed)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it has %zu bytes, but the picture with its lead and trail takes %zu; "
                          "such a picture cannot grow",
                          companion.size, needed);
    sprqi_builder whole = {0};
    sprqi_builder_append(&whole, companion.data, entry->lead);
    sprqi_builder_append(&whole, bytes->data, bytes->size);
    sprqi_builder_append(&whole, companion.data + companion.size - entry->trail, entry->trail);
    sprq_blob_free(bytes);
    return sprqi_builder_finish(&whole, bytes, error);
}

static sprq_status add_lead_and_trail(sprqi_folder *folder, const sprqi_manifest_entry *entry,
                                      sprq_blob *bytes, sprq_error *error) {
    sprqi_path name;
    sprq_blob companion;
    SPRQI_TRY(sprqi_picture_sibling(entry->file, SPRQI_COMPANION_ENDING, &name, error));
    SPRQI_TRY(sprqi_error_at(error, sprqi_folder_read(folder, name.text, &companion, error),
                             "the lead and trail bytes are missing"));
    sprq_status status = wrap_tiles(entry, companion, bytes, error);
    sprq_blob_free(&companion);
    return sprqi_error_at(error, status, "%s", name.text);
}

/* The manifest's format says that a .png is a picture, for which a cache may stand in. Any other
 * file is one if it has a picture's signature, and is otherwise raw bytes. */
static sprq_status read_replacement(sprqi_folder *folder, const sprqi_manifest_entry *entry,
                                    sprq_blob *bytes, sprq_error *error) {
    if (sprqi_ends_with(entry->file, ".png")) {
        SPRQI_TRY(sprqi_picture_load(folder, entry->file, bytes, error));
    } else {
        SPRQI_TRY(sprqi_folder_read(folder, entry->file, bytes, error));
        if (bytes->size == 0)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is empty", entry->file);
        if (sprqi_picture_kind_of((sprq_bytes){bytes->data, bytes->size}) == SPRQI_NO_PICTURE)
            return SPRQ_OK;
        sprq_blob_free(bytes);
        SPRQI_TRY(sprqi_picture_decode(folder, entry->file, bytes, error));
    }
    return entry->lead || entry->trail ? add_lead_and_trail(folder, entry, bytes, error) : SPRQ_OK;
}

static sprq_status add_entry(sprqi_folder *folder, const json_t *object, sprqi_pack *pack,
                             sprq_error *error) {
    sprqi_manifest_entry entry;
    sprq_blob bytes = {0};
    SPRQI_TRY(sprqi_manifest_entry_read(object, &entry, error));
    sprq_status status = read_replacement(folder, &entry, &bytes, error);
    if (status == SPRQ_OK && folder->checking && entry.length && bytes.size != entry.length)
        sprqi_folder_report(folder, SPRQ_OK, "%s gives %zu bytes for a transfer of %u, so %s",
                            entry.file, bytes.size, entry.length,
                            bytes.size > entry.length ? "it overwrites what follows"
                                                      : "the rest stays as the game wrote it");
    size_t size = SPRQI_MIN(bytes.size, SPRQ_TILE_MODS_CHR_SIZE); /* no more can be used */
    void *kept = status == SPRQ_OK ? sprqi_copy(bytes.data, size) : NULL;
    sprq_blob_free(&bytes);
    SPRQI_TRY(status);
    if (!kept)
        return SPRQI_NO_MEMORY(error);
    pack->overrides[pack->count++] = (sprq_tile_override){.address = (int)entry.address,
                                                          .length = (int)entry.length,
                                                          .crc = entry.crc,
                                                          .replacement = {kept, size}};
    return SPRQ_OK;
}

sprq_status sprqi_pack_read(sprqi_folder *folder, sprqi_pack *pack, sprq_error *error) {
    json_t *root, *entries;
    *pack = (sprqi_pack){0};
    SPRQI_TRY(sprqi_manifest_read(folder, &root, &entries, error));
    pack->overrides = SPRQI_NEW(sprq_tile_override, json_array_size(entries));
    for (size_t i = 0; pack->overrides && i < json_array_size(entries); i++) {
        sprq_error fault;
        if (add_entry(folder, json_array_get(entries, i), pack, &fault) != SPRQ_OK)
            sprqi_folder_report(folder, fault.status, SPRQI_MANIFEST ": overrides[%zu]: %s", i,
                                fault.message);
    }
    json_decref(root);
    return pack->overrides ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

void sprqi_pack_free(sprqi_pack *pack) {
    for (size_t i = 0; i < pack->count; i++)
        sprqi_free((void *)pack->overrides[i].replacement.data);
    sprqi_free(pack->overrides);
}
