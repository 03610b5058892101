/* The JSON file of text overrides. */
#include "base/bytes.h"
#include "base/error.h"
#include "io/mod/pack.h"

typedef struct script {
    sprqi_folder *folder;
    sprq_text_mods *text;
    bool has_prg;
    const char *path;
    size_t number;     /* of the entry */
    json_t *encodings; /* those met so far, and whether each can be used */
} script;

static sprq_status read_entry(const json_t *object, sprq_text_override *entry, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(object, "the entry", JSON_OBJECT, error));
    SPRQI_TRY(sprqi_json_get_int(object, "bank", 0, UINT16_MAX, &entry->bank, error));
    uint32_t address;
    SPRQI_TRY(sprqi_json_get_hex(object, "addr", 0xFFFF, &address, error));
    entry->address = (int)address;
    SPRQI_TRY(sprqi_json_get_string(object, "encoding", &entry->encoding, error));
    SPRQI_TRY(sprqi_json_get_string(object, "replacement", &entry->replacement, error));
    SPRQI_TRY(sprqi_json_get_switch(object, "allow_longer", &entry->allow_longer, error));
    entry->source = json_string_value(sprqi_json_get(object, "source"));
    return SPRQ_OK;
}

static sprq_status load_table(script *reading, const char *name, sprq_error *error) {
    sprq_blob table;
    SPRQI_TRY(sprqi_folder_read(reading->folder, name, &table, error));
    sprq_status status =
        sprq_text_mods_add_table(reading->text, name, sprqi_bytes(table.data, table.size), error);
    sprq_blob_free(&table);
    return sprqi_error_at(error, status, "%s", name);
}

/* Whatever is amiss with an encoding is said once, at its first entry. */
static sprq_status prepare_encoding(script *reading, const char *name, bool *usable,
                                    sprq_error *error) {
    const json_t *known = json_object_get(reading->encodings, name);
    sprq_status status = SPRQ_OK;
    *usable = !json_is_false(known);
    if (known)
        return SPRQ_OK;
    if (sprqi_ends_with(name, ".tbl")) {
        status = load_table(reading, name, error);
        *usable = status == SPRQ_OK;
    } else if (reading->folder->checking && !sprq_text_mods_has_encoding(reading->text, name)) {
        sprqi_folder_report(
            reading->folder, SPRQ_OK,
            "the game must provide the encoding \"%s\", so text in it is not checked", name);
        *usable = false;
    }
    json_object_set_new(reading->encodings, name, json_boolean(*usable));
    return status;
}

/* In packs made for NESRecomp, `source` is a note that need not quote the game. */
static sprq_status stage_or_take_note(script *reading, sprq_text_override entry,
                                      sprq_error *error) {
    sprq_status status = sprq_text_mods_stage(reading->text, &entry, error);
    if (status != SPRQ_ERROR_UNSUPPORTED)
        return status;
    sprqi_folder_report(reading->folder, SPRQ_OK, "%s: [%zu]: %s, so it is taken for a note",
                        reading->path, reading->number, error->message);
    entry.source = NULL;
    return sprq_text_mods_stage(reading->text, &entry, error);
}

static sprq_status stage_entry(script *reading, const json_t *object, sprq_error *error) {
    sprq_text_override entry;
    sprq_blob bytes;
    bool usable;
    SPRQI_TRY(read_entry(object, &entry, error));
    SPRQI_TRY(prepare_encoding(reading, entry.encoding, &usable, error));
    if (!usable) {
        reading->folder->faults += !reading->folder->checking; /* each is lost from the set */
        return SPRQ_OK;
    }
    if (reading->has_prg)
        return stage_or_take_note(reading, entry, error);
    SPRQI_TRY(
        sprq_text_mods_encode(reading->text, entry.encoding, entry.replacement, &bytes, error));
    sprq_blob_free(&bytes);
    return SPRQ_OK;
}

sprq_status sprqi_script_stage(sprqi_folder *folder, const char *path, const json_t *entries,
                               sprq_text_mods *text, bool has_prg, sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(entries, path, JSON_ARRAY, error));
    script reading = {.folder = folder,
                      .text = text,
                      .has_prg = has_prg,
                      .path = path,
                      .encodings = json_object()};
    for (; reading.number < json_array_size(entries); reading.number++) {
        sprq_error fault;
        if (stage_entry(&reading, json_array_get(entries, reading.number), &fault) != SPRQ_OK)
            sprqi_folder_report(folder, fault.status, "%s: [%zu]: %s", path, reading.number,
                                fault.message);
    }
    json_decref(reading.encodings);
    return SPRQ_OK;
}
