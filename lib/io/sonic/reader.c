#include "io/sonic/reader.h"

#include "base/bytes.h"

#include <stdio.h>

static const named_value engines[] = {{"S1", SONIC_S1}, {"S2", SONIC_S2}, {"S3K", SONIC_S3K}};
static const named_value codecs[] = {{"Uncompressed", UNCOMPRESSED},
                                     {"Kosinski", SPRQ_LZ_KOSINSKI},
                                     {"KosinskiM", SPRQ_LZ_KOSINSKI_M},
                                     {"Nemesis", SPRQ_LZ_NEMESIS},
                                     {"Enigma", SPRQ_LZ_ENIGMA}};

static sprq_status fail_in(const level_reader *reader, const sonic_setting *setting,
                           sprq_status status) {
    if (status == SPRQ_ERROR_ARGUMENT)
        status = sprqi_error_in_data(reader->error);
    return sprqi_error_at(reader->error, status, "line %d: %s", setting->line, setting->name);
}

sprq_status sprqi_sonic_read_choice(const level_reader *reader, const char *part,
                                    const char *suffix, sprqi_names choices, int *value) {
    char name[32];
    int row;
    snprintf(name, sizeof name, "%s%s", part, suffix);
    const sonic_setting *setting = sprqi_project_find(&reader->project, name);
    if (!setting)
        return SPRQ_OK;
    SPRQI_TRY(fail_in(reader, setting,
                      sprqi_name_find(choices, "value", setting->value, &row, reader->error)));
    *value = ((const named_value *)choices.rows)[row].value;
    return SPRQ_OK;
}

sprq_status sprqi_sonic_read_engine(const level_reader *reader, const char *part,
                                    sonic_engine *engine) {
    int value = (int)reader->engine;
    SPRQI_TRY(sprqi_sonic_read_choice(reader, part, "fmt", SPRQI_NAMES(engines), &value));
    *engine = (sonic_engine)value;
    return SPRQ_OK;
}

sprq_status sprqi_sonic_require(const level_reader *reader, const char *name,
                                const sonic_setting **setting) {
    *setting = sprqi_project_find(&reader->project, name);
    return *setting ? SPRQ_OK
                    : SPRQI_FAIL(reader->error, SPRQ_ERROR_DATA, "the level has no setting \"%s\"",
                                 name);
}

sprq_status sprqi_sonic_overlay(sprqi_builder *part, size_t offset, const uint8_t *bytes,
                                size_t size, sprq_error *error) {
    if (offset + size > SPRQ_SONIC_LEVEL_MAX_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu bytes are past the limit of %d",
                          offset + size, SPRQ_SONIC_LEVEL_MAX_SIZE);
    size_t added = offset + size > part->size ? offset + size - part->size : 0;
    uint8_t *room = sprqi_builder_extend(part, added);
    if (!room)
        return SPRQI_NO_MEMORY(error);
    memset(room, 0, added);
    memcpy(part->data + offset, bytes, size);
    return SPRQ_OK;
}

static sprq_status place_at_offset(sprqi_builder *part, const sonic_member *member,
                                   sprq_error *error) {
    return sprqi_sonic_overlay(part, member->number_count ? (size_t)member->numbers[0] : part->size,
                               member->content.data, member->content.size, error);
}

static sprq_status use_member(sonic_member *member, int codec, member_user *use,
                              sprqi_builder *part, sprq_error *error) {
    if (codec != UNCOMPRESSED) {
        sprq_lz_desc desc = {
            .struct_size = sizeof desc, .format = codec, .max_size = SPRQ_SONIC_LEVEL_MAX_SIZE};
        sprq_blob plain;
        SPRQI_TRY(sprq_lz_decode(&desc, sprqi_bytes(member->content.data, member->content.size),
                                 &plain, NULL, error));
        sprq_blob_free(&member->content);
        member->content = plain;
    }
    return use(part, member, error);
}

sprq_status sprqi_sonic_read_members(level_reader *reader, const sonic_setting *setting,
                                     const char *list, int codec, member_user *use,
                                     sprqi_builder *part) {
    sprq_error *error = reader->error;
    sprq_status status = SPRQ_OK;
    for (int count = 0; list && status == SPRQ_OK; count++) {
        sonic_member member = {0};
        status = count < SPRQ_SONIC_LEVEL_MAX_FILES
                     ? sprqi_project_take_member(&reader->project, &list, &member, error)
                     : SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "it joins over %d files",
                                  SPRQ_SONIC_LEVEL_MAX_FILES);
        if (status == SPRQ_OK)
            status = sprqi_error_at(error, use_member(&member, codec, use, part, error), "%s",
                                    member.name);
        sprq_blob_free(&member.content);
    }
    return fail_in(reader, setting, status);
}

sprq_status sprqi_sonic_read_part(level_reader *reader, const char *name, const char *stem,
                                  int codec, sprqi_builder *part) {
    const sonic_setting *setting;
    SPRQI_TRY(sprqi_sonic_require(reader, name, &setting));
    SPRQI_TRY(sprqi_sonic_read_codec(reader, stem, &codec));
    return sprqi_sonic_read_members(reader, setting, setting->value, codec, place_at_offset, part);
}

sprq_status sprqi_sonic_read_codec(const level_reader *reader, const char *part, int *codec) {
    return sprqi_sonic_read_choice(reader, part, "cmp", SPRQI_NAMES(codecs), codec);
}

sprq_status sprqi_sonic_read_version(level_reader *reader) {
    int version = SONIC_S1;
    SPRQI_TRY(sprqi_sonic_read_choice(reader, "version", "", SPRQI_NAMES(engines), &version));
    reader->engine = (sonic_engine)version;
    return SPRQ_OK;
}
