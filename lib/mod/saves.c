#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprq/mod_saves.h"

enum { SAVE_ID_SIZE = SPRQ_SAVE_MAX_ID + 1, SAVE_HEADER = SAVE_ID_SIZE + 2, SAVE_COUNT_SIZE = 2 };

typedef struct save_hook {
    char id[SAVE_ID_SIZE];
    sprq_save_getter get;
    sprq_save_setter set;
    void *user;
} save_hook;

struct sprq_save_hooks {
    sprq_save_hooks_desc desc;
    sprq_blob loaded; /* the records of the last load, for those that have no hook */
    size_t count;
    save_hook items[SPRQ_SAVE_MAX_HOOKS];
};

sprq_status sprq_save_hooks_create(const sprq_save_hooks_desc *desc, sprq_save_hooks **hooks,
                                   sprq_error *error) {
    sprq_save_hooks_desc wanted;
    SPRQI_REQUIRE(hooks, error);
    *hooks = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    if (!(*hooks = SPRQI_NEW(sprq_save_hooks, 1)))
        return SPRQI_NO_MEMORY(error);
    (*hooks)->desc = wanted;
    return SPRQ_OK;
}

void sprq_save_hooks_destroy(sprq_save_hooks *hooks) {
    if (hooks)
        sprq_blob_free(&hooks->loaded);
    sprqi_free(hooks);
}

/* The place of the hook for `id`, or the first free one. An id from a file may lack its zero. */
static size_t save_place(const sprq_save_hooks *hooks, const void *id) {
    size_t place = 0;
    while (place < hooks->count &&
           strncmp(hooks->items[place].id, (const char *)id, SAVE_ID_SIZE) != 0)
        place++;
    return place;
}

static void save_warn(const sprq_save_hooks *hooks, sprq_status status, const void *id,
                      const char *problem) {
    sprq_error warning;
    sprqi_error_set(&warning, status, "mod \"%.64s\" %s", (const char *)id, problem);
    if (hooks->desc.report)
        hooks->desc.report(status, warning.message, hooks->desc.user);
}

static size_t save_record_size(const uint8_t *record) {
    return SAVE_HEADER + (size_t)sprqi_load_le16(record + SAVE_ID_SIZE);
}

sprq_status sprq_save_hooks_add(sprq_save_hooks *hooks, const char *id, sprq_save_getter get,
                                sprq_save_setter set, void *user, sprq_error *error) {
    SPRQI_REQUIRE(hooks, error);
    SPRQI_REQUIRE(id, error);
    SPRQI_REQUIRE(get, error);
    SPRQI_REQUIRE(set, error);
    size_t length = strlen(id), place = save_place(hooks, id);
    SPRQI_TRY(sprqi_check_range("the id's length", (long long)length, 1, SPRQ_SAVE_MAX_ID, error));
    if (place == SPRQ_SAVE_MAX_HOOKS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "there are %d hooks already",
                          SPRQ_SAVE_MAX_HOOKS);
    save_hook hook = {.id = "", .get = get, .set = set, .user = user};
    memcpy(hook.id, id, length + 1);
    hooks->items[place] = hook;
    hooks->count += place == hooks->count;
    return SPRQ_OK;
}

/* Returns the number of records that it added. */
static size_t save_add_hooks(const sprq_save_hooks *hooks, sprqi_builder *section) {
    size_t count = 0;
    for (size_t i = 0; i < hooks->count; i++) {
        const save_hook *hook = &hooks->items[i];
        uint8_t record[SAVE_HEADER + SPRQ_SAVE_MAX_RECORD] = {0};
        int size = hook->get(sprqi_buffer(record + SAVE_HEADER, SPRQ_SAVE_MAX_RECORD), hook->user);
        if (size < 0 || size > SPRQ_SAVE_MAX_RECORD) {
            save_warn(hooks, SPRQ_ERROR_LIMIT, hook->id,
                      "is left out of the save: its state does not fit in 512 bytes");
            continue;
        }
        memcpy(record, hook->id, SAVE_ID_SIZE);
        sprqi_store_le16(record + SAVE_ID_SIZE, (unsigned)size);
        sprqi_builder_append(section, record, save_record_size(record));
        count++;
    }
    return count;
}

static size_t save_add_unhooked(const sprq_save_hooks *hooks, sprqi_builder *section) {
    size_t count = 0;
    for (size_t at = 0; at < hooks->loaded.size; at += save_record_size(hooks->loaded.data + at)) {
        const uint8_t *record = hooks->loaded.data + at;
        if (save_place(hooks, record) == hooks->count) {
            sprqi_builder_append(section, record, save_record_size(record));
            count++;
        }
    }
    return count;
}

sprq_status sprq_save_hooks_save(const sprq_save_hooks *hooks, sprq_blob *section,
                                 sprq_error *error) {
    SPRQI_REQUIRE(section, error);
    memset(section, 0, sizeof *section);
    SPRQI_REQUIRE(hooks, error);
    sprqi_builder builder = {0};
    sprqi_builder_extend(&builder, SAVE_COUNT_SIZE);
    size_t count = save_add_hooks(hooks, &builder);
    count += save_add_unhooked(hooks, &builder);
    if (count > UINT16_MAX) {
        sprqi_free(builder.data);
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "a save cannot hold %zu mod records", count);
    }
    SPRQI_TRY(sprqi_builder_finish(&builder, section, error));
    sprqi_store_le16(section->data, (unsigned)count);
    return SPRQ_OK;
}

/* Finds the records of a section, without its count or anything after them. */
static sprq_status save_find_records(sprq_bytes section, sprq_bytes *records, sprq_error *error) {
    const uint8_t *bytes = (const uint8_t *)section.data;
    SPRQI_TRY(sprqi_check_size("section", bytes, section.size, 0, error));
    if (section.size < SAVE_COUNT_SIZE)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the mod section is cut short in its count");
    size_t at = SAVE_COUNT_SIZE;
    for (unsigned number = 1, count = sprqi_load_le16(bytes); number <= count; number++) {
        size_t left = section.size - at;
        size_t size = left < SAVE_HEADER ? (size_t)SAVE_HEADER : save_record_size(bytes + at);
        if (size > SAVE_HEADER + SPRQ_SAVE_MAX_RECORD)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "mod record %u has %zu bytes, more than %d",
                              number, size - SAVE_HEADER, SPRQ_SAVE_MAX_RECORD);
        if (size > left)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the mod section is cut short in record %u of %u", number, count);
        at += size;
    }
    *records = sprqi_bytes(bytes + SAVE_COUNT_SIZE, at - SAVE_COUNT_SIZE);
    return SPRQ_OK;
}

sprq_status sprq_save_section_check(sprq_bytes section, sprq_error *error) {
    sprq_bytes records;
    return section.size == 0 ? SPRQ_OK : save_find_records(section, &records, error);
}

sprq_status sprq_save_hooks_load(sprq_save_hooks *hooks, sprq_bytes section, sprq_error *error) {
    sprqi_builder builder = {0};
    sprq_bytes records;
    sprq_blob copy;
    SPRQI_REQUIRE(hooks, error);
    if (section.size == 0)
        return SPRQ_OK;
    SPRQI_TRY(save_find_records(section, &records, error));
    sprqi_builder_append(&builder, records.data, records.size);
    SPRQI_TRY(sprqi_builder_finish(&builder, &copy, error));
    for (size_t at = 0; at < copy.size; at += save_record_size(copy.data + at)) {
        const uint8_t *record = copy.data + at;
        sprq_bytes state =
            sprqi_bytes(record + SAVE_HEADER, save_record_size(record) - SAVE_HEADER);
        size_t place = save_place(hooks, record);
        if (place == hooks->count)
            save_warn(hooks, SPRQ_ERROR_UNSUPPORTED, record,
                      "is not running; its record is kept for the next save");
        else if (!hooks->items[place].set(state, hooks->items[place].user))
            save_warn(hooks, SPRQ_ERROR_DATA, record, "refused its saved state");
    }
    sprq_blob_free(&hooks->loaded);
    hooks->loaded = copy;
    return SPRQ_OK;
}
