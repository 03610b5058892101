#include "io/asset/parts.h"

#include "base/bytes.h"
#include "base/error.h"
#include "io/asset/format.h"
#include "sprq/lz.h"

#include <dirent.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>
#include <zlib.h>

/* JSON holds only UTF-8, which a file's name need not be. */
static sprqi_path key_of(const char *name) {
    sprqi_path key;
    snprintf(key.text, sizeof key.text, "%s", name);
    sprqi_make_printable(key.text);
    return key;
}

static const json_t *find_entry(const json_t *record, const char *name) {
    return json_object_get(json_object_get(record, "parts"), key_of(name).text);
}

static json_int_t checksum(sprq_bytes content) {
    return (json_int_t)crc32_z(0, content.data, content.size);
}

json_t *sprqi_parts_create(int tile_base) {
    return json_pack("{ss si s{}}", "note", SPRQI_NOTICE, "tile_base", tile_base, "parts");
}

bool sprqi_parts_add(json_t *record, const char *name, sprq_bytes content,
                     const char *compression) {
    json_t *entry = json_pack("{sI ss*}", "crc32", checksum(content), "compression", compression);
    return json_object_set_new(json_object_get(record, "parts"), key_of(name).text, entry) == 0;
}

sprq_status sprqi_parts_path(const char *prefix, sprqi_path *path, sprq_error *error) {
    const char *name = sprqi_path_file_name(prefix);
    return sprqi_path_format(path, error, "%.*s.%s.sprq", (int)(name - prefix), prefix, name);
}

bool sprqi_parts_is_as_written(const sprqi_parts *parts, const char *name) {
    const json_t *recorded = json_object_get(find_entry(parts->record, name), "crc32");
    sprqi_path path;
    sprq_blob content;
    if (!json_is_integer(recorded) || strchr(name, '/') ||
        sprqi_path_format(&path, NULL, "%s.%s", parts->prefix, name) != SPRQ_OK ||
        sprqi_file_read_as(SPRQI_FILE_UPKEEP, path.text, 0, &content, NULL) != SPRQ_OK)
        return false;
    bool same = json_integer_value(recorded) == checksum(sprqi_bytes(content.data, content.size));
    sprq_blob_free(&content);
    return same;
}

/* A record can outlive its files, and then says nothing of those that took their place. */
static bool has_a_part_as_written(const sprqi_parts *parts) {
    const char *name;
    json_t *entry;
    json_object_foreach(json_object_get(parts->record, "parts"), name, entry) {
        if (sprqi_parts_is_as_written(parts, name))
            return true;
    }
    return false;
}

static sprq_status parse_record(sprq_bytes text, sprqi_parts *parts, sprq_error *error) {
    SPRQI_TRY(sprqi_json_parse(text, &parts->record, error));
    SPRQI_TRY(
        sprqi_json_expect(json_object_get(parts->record, "parts"), "parts", JSON_OBJECT, error));
    return sprqi_json_get_int(parts->record, "tile_base", 0, UINT16_MAX, &parts->tile_base, error);
}

sprq_status sprqi_parts_open(const char *prefix, sprqi_parts *parts, sprq_error *error) {
    *parts = (sprqi_parts){.prefix = prefix};
    sprqi_path path;
    SPRQI_TRY(sprqi_parts_path(prefix, &path, error));
    if (access(path.text, F_OK) != 0)
        return SPRQ_OK;
    sprq_blob text;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_OUTPUT, path.text, SPRQI_JSON_MAX_SIZE, &text, error));
    sprq_status status = parse_record(sprqi_bytes(text.data, text.size), parts, error);
    sprq_blob_free(&text);
    if (status != SPRQ_OK || !has_a_part_as_written(parts))
        sprqi_parts_close(parts);
    return sprqi_error_at(error, status, "%s", path.text);
}

void sprqi_parts_close(sprqi_parts *parts) {
    json_decref(parts->record);
    parts->record = NULL;
}

bool sprqi_parts_has(const sprqi_parts *parts, const char *name) {
    sprqi_path path;
    return (!parts->record || find_entry(parts->record, name)) &&
           sprqi_path_format(&path, NULL, "%s.%s", parts->prefix, name) == SPRQ_OK &&
           access(path.text, F_OK) == 0;
}

sprq_status sprqi_compression_check(const char **name, sprq_error *error) {
    sprq_lz_format format;
    if (!*name || sprqi_same_name(*name, "none"))
        return SPRQ_OK;
    SPRQI_TRY(sprq_lz_format_from_name(*name, &format, error));
    *name = sprq_lz_format_name(format);
    return SPRQ_OK;
}

static sprq_status decompress(const char *name, sprq_blob *content, sprq_error *error) {
    sprq_blob stream = *content;
    sprq_lz_desc desc = {.struct_size = sizeof desc};
    *content = (sprq_blob){0};
    sprq_status status = sprq_lz_format_from_name(name, &desc.format, error);
    if (status == SPRQ_OK)
        status = sprq_lz_decode(&desc, sprqi_bytes(stream.data, stream.size), content, NULL, error);
    sprq_blob_free(&stream);
    return status;
}

sprq_status sprqi_parts_read(const sprqi_parts *parts, const char *name, const char *compression,
                             sprq_blob *content, sprq_error *error) {
    sprqi_path path, record_path;
    *content = (sprq_blob){0};
    SPRQI_TRY(sprqi_parts_path(parts->prefix, &record_path, error));
    SPRQI_TRY(sprqi_path_format(&path, error, "%s.%s", parts->prefix, name));
    const json_t *entry = find_entry(parts->record, name);
    if (parts->record && !entry && access(path.text, F_OK) == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s does not belong with the other parts, since the last conversion did "
                          "not write it; to use it all the same, delete %s",
                          path.text, record_path.text);
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_OUTPUT, path.text, 0, content, error));
    const char *recorded = json_string_value(json_object_get(entry, "compression"));
    if (!compression)
        compression = recorded;
    if (!compression || sprqi_same_name(compression, "none"))
        return SPRQ_OK;
    return sprqi_error_at(error, decompress(compression, content, error), "%s", path.text);
}

/* Whether a name ends as one of the parts that could be read back. */
static bool is_named_as_part(const char *name) {
    static const char *const endings[] = {".tiles",  ".pal",  ".map",   ".attr", ".meta",
                                          ".frames", ".dplc", ".loads", ".ticks"};
    for (size_t i = 0; i < SPRQI_COUNT(endings); i++)
        if (sprqi_ends_with(name, endings[i]))
            return true;
    return false;
}

static bool has_leftovers(const char *prefix, const json_t *record) {
    sprqi_path folder;
    const char *stem = sprqi_path_file_name(prefix);
    size_t length = strlen(stem);
    DIR *files = sprqi_path_beside(prefix, ".", &folder, NULL) ? NULL : opendir(folder.text);
    if (!files)
        return true;
    const struct dirent *file;
    while ((file = readdir(files)))
        if (strncasecmp(file->d_name, stem, length) == 0 && file->d_name[length] == '.' &&
            is_named_as_part(file->d_name) && !find_entry(record, file->d_name + length + 1))
            break;
    bool found = file != NULL;
    closedir(files);
    return found;
}

bool sprqi_parts_need_record(const char *prefix, const json_t *record) {
    sprqi_path path;
    return sprqi_parts_path(prefix, &path, NULL) != SPRQ_OK || access(path.text, F_OK) == 0 ||
           has_leftovers(prefix, record);
}

/* The note's line may end in any way. */
sprq_status sprqi_parts_find_clear_note(const sprqi_parts *parts, sprqi_file_role role, bool *found,
                                        sprq_error *error) {
    size_t length = strlen(SPRQI_CLEAR_NOTE);
    sprq_blob note = {0};
    sprqi_path path;
    SPRQI_TRY(sprqi_path_format(&path, error, "%s.clear", parts->prefix));
    if (sprqi_parts_has(parts, "clear"))
        SPRQI_TRY(sprqi_file_read_as(role, path.text, 0, &note, error));
    *found = note.data && note.size >= length && memcmp(note.data, SPRQI_CLEAR_NOTE, length) == 0;
    sprq_blob_free(&note);
    return SPRQ_OK;
}
