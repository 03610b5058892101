#include "io/mod/dump.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "io/file/record.h"
#include "io/mod/manifest.h"
#include "io/mod/pictures.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { SMALLEST_ASSET = 64 };

/* The files of one write. They own their paths and contents. */
typedef struct batch {
    sprqi_folder *folder;
    sprq_file *files;
    size_t count, assets;
    json_t *entries, *listed;
    long next_number;
} batch;

static sprqi_identity identity_of(const sprq_tile_transfer *transfer) {
    return sprqi_identity_of(transfer->address, transfer->bytes.size, transfer->crc);
}

void sprqi_dump_observe(const sprq_tile_transfer *transfer, void *context) {
    sprqi_dump *dump = context;
    if (transfer->bytes.size < SMALLEST_ASSET)
        return;
    sprqi_identity identity = identity_of(transfer);
    if (json_object_get(dump->seen, identity.text) ||
        json_object_size(dump->seen) > SPRQ_TILE_MODS_MAX_OVERRIDES)
        return;
    if (!dump->seen)
        dump->seen = json_object();
    sprq_tile_transfer kept = *transfer;
    kept.bytes.data = sprqi_copy(transfer->bytes.data, transfer->bytes.size);
    if (kept.bytes.data &&
        sprqi_reserve(&dump->waiting, &dump->capacity, dump->count + 1, sizeof kept) &&
        json_object_set_new(dump->seen, identity.text, json_true()) == 0)
        dump->waiting[dump->count++] = kept;
    else
        sprqi_free((void *)kept.bytes.data);
}

/* Takes over `content`, even if it fails. */
static sprq_status add_file(batch *made, const char *name, sprq_blob content, sprq_error *error) {
    sprqi_path path;
    sprq_file *file = &made->files[made->count++];
    file->content = sprqi_bytes(content.data, content.size);
    SPRQI_TRY(sprqi_folder_locate(made->folder, name, &path, error));
    file->path = sprqi_copy_string(path.text);
    return file->path && content.data ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

/* Passes over any number that a stray picture, companion or cache has. */
static sprq_status choose_names(batch *made, int address, sprqi_path *png, sprqi_path *companion,
                                sprq_error *error) {
    sprqi_path cache;
    do {
        SPRQI_TRY(sprqi_path_format(png, error, "asset_%04ld_addr%04X.png", made->next_number++,
                                    (unsigned)address));
        SPRQI_TRY(sprqi_picture_sibling(png->text, SPRQI_COMPANION_ENDING, companion, error));
        SPRQI_TRY(sprqi_picture_sibling(png->text, SPRQI_CACHE_ENDING, &cache, error));
    } while (sprqi_folder_has(made->folder, png->text) ||
             sprqi_folder_has(made->folder, cache.text) ||
             sprqi_folder_has(made->folder, companion->text));
    return SPRQ_OK;
}

static sprq_status add_asset(batch *made, const sprq_tile_transfer *transfer, sprq_error *error) {
    sprqi_path name, companion;
    sprq_blob png;
    const uint8_t *bytes = transfer->bytes.data;
    uint32_t length = transfer->bytes.size, lead = -(uint32_t)transfer->address % SPRQI_NES_TILE;
    uint32_t trail = (length - lead) % SPRQI_NES_TILE;
    if (json_array_size(made->entries) == SPRQ_TILE_MODS_MAX_OVERRIDES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the manifest would pass the limit of %d entries",
                          SPRQ_TILE_MODS_MAX_OVERRIDES);
    SPRQI_TRY(choose_names(made, transfer->address, &name, &companion, error));
    SPRQI_TRY(sprqi_picture_encode(sprqi_bytes(bytes + lead, length - lead - trail), &png, error));
    SPRQI_TRY(add_file(made, name.text, png, error));
    if (lead || trail)
        SPRQI_TRY(
            add_file(made, companion.text, (sprq_blob){sprqi_copy(bytes, length), length}, error));
    sprqi_manifest_entry entry = {.address = transfer->address,
                                  .length = length,
                                  .crc = transfer->crc,
                                  .lead = lead,
                                  .trail = trail,
                                  .file = name.text};
    if (json_array_append_new(made->entries, sprqi_manifest_entry_write(&entry)) != 0)
        return SPRQI_NO_MEMORY(error);
    made->assets++;
    return SPRQ_OK;
}

/* Notes which transfers the manifest has, and numbers new assets from past its last. */
static sprq_status read_existing_entries(batch *made, sprq_error *error) {
    static const char prefix[] = "asset_";
    for (size_t i = 0; i < json_array_size(made->entries); i++) {
        sprqi_manifest_entry entry;
        if (sprqi_manifest_entry_read(json_array_get(made->entries, i), &entry, NULL) != SPRQ_OK)
            continue;
        sprqi_identity identity = sprqi_identity_of(entry.address, entry.length, entry.crc);
        if (json_object_set_new(made->listed, identity.text, json_true()) != 0)
            return SPRQI_NO_MEMORY(error);
        if (strncmp(entry.file, prefix, strlen(prefix)) != 0)
            continue;
        long number = strtol(entry.file + strlen(prefix), NULL, 10);
        if (number >= made->next_number && number < INT32_MAX / 2)
            made->next_number = number + 1;
    }
    return SPRQ_OK;
}

static sprq_status write_batch(batch *made, const sprqi_dump *dump, const json_t *manifest,
                               sprq_error *error) {
    sprq_blob text;
    if (!made->files || !made->entries)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(read_existing_entries(made, error));
    for (size_t i = 0; i < dump->count; i++)
        if (!json_object_get(made->listed, identity_of(&dump->waiting[i]).text))
            SPRQI_TRY(add_asset(made, &dump->waiting[i], error));
    if (made->assets == 0)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_json_format(manifest, &text, error));
    SPRQI_TRY(add_file(made, SPRQI_MANIFEST, text, error));
    SPRQI_TRY(sprqi_files_write_as(SPRQI_FILE_UPKEEP, made->files, made->count, error));
    sprqi_folder_report(made->folder, SPRQ_OK, "dumped %zu new picture%s into %s", made->assets,
                        made->assets == 1 ? "" : "s", made->folder->path);
    return SPRQ_OK;
}

/* The manifest is read afresh each time, because the modder may be editing it. */
static sprq_status merge(const sprqi_dump *dump, sprqi_folder *folder, sprq_error *error) {
    batch made = {.folder = folder};
    json_t *manifest;
    if (sprqi_folder_has(folder, SPRQI_MANIFEST)) {
        SPRQI_TRY(sprqi_manifest_read(folder, &manifest, &made.entries, error));
    } else {
        manifest = json_pack("{s[]}", "overrides");
        made.entries = json_object_get(manifest, "overrides");
    }
    made.listed = json_object();
    made.files = SPRQI_NEW(sprq_file, 2 * dump->count + 1);
    sprq_status status = write_batch(&made, dump, manifest, error);
    for (size_t i = 0; i < made.count; i++) {
        sprqi_free((void *)made.files[i].path);
        sprqi_free((void *)made.files[i].content.data);
    }
    sprqi_free(made.files);
    json_decref(made.listed);
    json_decref(manifest);
    return status;
}

static void forget_waiting(sprqi_dump *dump) {
    while (dump->count > 0)
        sprqi_free((void *)dump->waiting[--dump->count].bytes.data);
}

sprq_status sprqi_dump_write(sprqi_dump *dump, sprqi_folder *folder, sprq_error *error) {
    if (dump->count == 0)
        return SPRQ_OK;
    SPRQI_TRY(sprqi_path_make_folder(folder->path, error));
    int lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0)
        return sprqi_path_fail("dump into", folder->path, error);
    flock(lock, LOCK_EX); /* two games may dump into one folder */
    sprq_status status = merge(dump, folder, error);
    close(lock);
    if (status == SPRQ_OK)
        forget_waiting(dump);
    return sprqi_error_at(error, status, "cannot dump tiles");
}

void sprqi_dump_free(sprqi_dump *dump) {
    forget_waiting(dump);
    sprqi_free(dump->waiting);
    json_decref(dump->seen);
}
