/* A course's lists of records, in the ROM and as JSON. */
#include "io/course/course.h"
#include "io/course/surfaces.h"

typedef enum field_type { FIELD_SIGNED, FIELD_UNSIGNED, FIELD_ADDRESS, FIELD_SURFACE } field_type;

typedef struct list_field {
    const char *name;
    uint8_t size;
    field_type type;
} list_field;

#define FIELD(key, bytes, kind) {.name = (key), .size = (bytes), .type = FIELD_##kind}
#define POSITION FIELD("x", 2, SIGNED), FIELD("y", 2, SIGNED), FIELD("z", 2, SIGNED)

static const struct list_layout {
    uint8_t file; /* its place in course_list_files */
    uint8_t record_size, field_count;
    uint32_t end_mark; /* a list ends at the record whose first field holds this */
    list_field fields[5];
} layouts[] = {
    [LIST_OBJECTS] = {.file = 0,
                      .record_size = 8,
                      .field_count = 4,
                      .end_mark = 0x8000,
                      .fields = {POSITION, FIELD("id", 2, SIGNED)}},
    [LIST_WIDE_OBJECTS] = {.file = 0,
                           .record_size = 10,
                           .field_count = 5,
                           .end_mark = 0x8000,
                           .fields = {POSITION, FIELD("id", 2, SIGNED), FIELD("extra", 2, SIGNED)}},
    [LIST_PATH] = {.file = 1,
                   .record_size = 8,
                   .field_count = 4,
                   .end_mark = 0x8000,
                   .fields = {POSITION, FIELD("section", 2, UNSIGNED)}},
    [LIST_SURFACES] = {.file = 2,
                       .record_size = 8,
                       .field_count = 4,
                       .end_mark = 0,
                       .fields = {FIELD("list", 4, ADDRESS), FIELD("type", 1, SURFACE),
                                  FIELD("section", 1, UNSIGNED), FIELD("flags", 2, UNSIGNED)}},
    [LIST_SECTIONS] = {.file = 3,
                       .record_size = 16,
                       .field_count = 4,
                       .fields = {FIELD("direction_0", 4, ADDRESS),
                                  FIELD("direction_1", 4, ADDRESS),
                                  FIELD("direction_2", 4, ADDRESS),
                                  FIELD("direction_3", 4, ADDRESS)}},
};

enum { NO_SECTION = 255 };

static const struct list_layout *layout_of(const course_list *list) {
    return &layouts[list->profile->kind];
}

const char *sprqi_list_file(const course_list *list) {
    return course_list_files[layout_of(list)->file];
}

static uint32_t load_field(const uint8_t *bytes, int size) {
    return size == 4 ? sprqi_load_be32(bytes) : size == 2 ? sprqi_load_be16(bytes) : *bytes;
}

static bool is_end_mark(const struct list_layout *layout, const uint8_t *record) {
    return load_field(record, layout->fields[0].size) == layout->end_mark;
}

sprq_status sprqi_list_locate(const course_game *game, course_list *list, sprq_error *error) {
    const struct list_layout *layout = layout_of(list);
    bool is_table = list->profile->kind == LIST_SECTIONS;
    sprq_mips_constant pointer;
    SPRQI_TRY(sprqi_site_read(game, list->profile->site, &pointer, error));
    list->address = pointer.value;
    list->record_size = layout->record_size;
    uint32_t segment = segment_of(list->address);
    if (segment != SEGMENT_DATA && !(is_table && segment == SEGMENT_TABLES))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the site \"%s\" at 0x%zX holds the wild address 0x%08X",
                          list->profile->site->name, pointer.high, list->address);
    for (list->count = 0; !is_table || list->count < (size_t)list->profile->most; list->count++) {
        uint8_t record[16];
        uint32_t address = list->address + (uint32_t)(list->count * list->record_size);
        sprq_status status = sprq_segments_read(game->original, address,
                                                sprqi_buffer(record, list->record_size), error);
        SPRQI_TRY(sprqi_error_at(error, status, "the site \"%s\" at 0x%zX",
                                 list->profile->site->name, pointer.high));
        if (!is_table && is_end_mark(layout, record))
            break;
        if (list->count == PROFILE_MOST_RECORDS)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                              "the list at 0x%08X has more than %d records", list->address,
                              PROFILE_MOST_RECORDS);
    }
    return SPRQ_OK;
}

static void print_field(const list_field *field, uint32_t value, sprqi_builder *text) {
    sprqi_builder_printf(text, "\"%s\": ", field->name);
    if (field->type == FIELD_ADDRESS)
        sprqi_builder_printf(text, "\"0x%08X\"", value);
    else if (field->type == FIELD_SURFACE && course_surface_of(value))
        sprqi_builder_printf(text, "\"%s\"", course_surface_of(value)->name);
    else
        sprqi_builder_printf(text, "%d", field->type == FIELD_SIGNED ? (int16_t)value : (int)value);
}

/* A record to a line, which jansson cannot do. */
void sprqi_list_print(const course_data *course, const course_list *list, sprqi_builder *text) {
    const struct list_layout *layout = layout_of(list);
    const uint8_t *bytes = course_records(&course->game, list).data;
    sprqi_builder_printf(text, "  \"%s\": [", list->profile->name);
    for (size_t record = 0; record < list->count; record++) {
        for (int i = 0; i < layout->field_count; bytes += layout->fields[i++].size) {
            sprqi_builder_printf(text, "%s", i > 0 ? ", " : record > 0 ? ",\n    {" : "\n    {");
            print_field(&layout->fields[i], load_field(bytes, layout->fields[i].size), text);
        }
        sprqi_builder_printf(text, "}");
    }
    sprqi_builder_printf(text, "\n  ]");
}

static sprq_status parse_field(const list_field *field, const json_t *record, uint32_t *value,
                               sprq_error *error) {
    const json_t *given = sprqi_json_get(record, field->name);
    int number, values = 1 << 8 * SPRQI_MIN(field->size, 2);
    int least = field->type == FIELD_SIGNED ? -values / 2 : 0;
    if (field->type == FIELD_ADDRESS)
        return sprqi_course_json_word(record, field->name, value, error);
    if (field->type == FIELD_SURFACE && json_is_string(given)) {
        SPRQI_TRY(
            sprqi_json_choice(given, field->name, SPRQI_NAMES(course_surfaces), &number, error));
        number = course_surfaces[number].code;
    } else {
        SPRQI_TRY(
            sprqi_json_get_int(record, field->name, least, least + values - 1, &number, error));
    }
    *value = (uint32_t)number;
    return SPRQ_OK;
}

static sprq_status parse_record(const course_list *list, const json_t *given, uint8_t *record,
                                sprq_error *error) {
    const struct list_layout *layout = layout_of(list);
    sprqi_names keys = {
        .rows = layout->fields, .count = layout->field_count, .row_size = sizeof *layout->fields};
    SPRQI_TRY(sprqi_json_check_keys(given, keys, error));
    uint8_t *bytes = record;
    for (const list_field *field = layout->fields; field < layout->fields + keys.count; field++) {
        uint32_t value;
        SPRQI_TRY(parse_field(field, given, &value, error));
        for (int byte = field->size; byte-- > 0;)
            *bytes++ = (uint8_t)(value >> 8 * byte);
    }
    if (list->profile->kind != LIST_SECTIONS && is_end_mark(layout, record))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the game takes that %s for the end of the list",
                          layout->fields[0].name);
    return SPRQ_OK;
}

sprq_status sprqi_list_parse(const course_list *list, const json_t *items, sprqi_builder *records,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_json_expect(items, list->profile->name, JSON_ARRAY, error));
    uint8_t *record = sprqi_builder_extend(records, json_array_size(items) * list->record_size);
    if (!record)
        return SPRQI_NO_MEMORY(error);
    for (size_t i = 0; i < json_array_size(items); i++, record += list->record_size)
        SPRQI_TRY(sprqi_error_at(error, parse_record(list, json_array_get(items, i), record, error),
                                 "%s[%zu]", list->profile->name, i));
    return SPRQ_OK;
}

sprq_status sprqi_list_draw(const course_game *game, const course_list *list, sprq_bytes records,
                            course_triangles *triangles, sprq_error *error) {
    if (layout_of(list)->fields[0].type != FIELD_ADDRESS)
        return SPRQ_OK;
    size_t step = list->profile->kind == LIST_SECTIONS ? 4 : list->record_size;
    uint32_t *addresses = SPRQI_NEW(uint32_t, records.size / step);
    if (!addresses)
        return SPRQI_NO_MEMORY(error);
    for (size_t at = 0; at < records.size; at += step)
        addresses[at / step] = sprqi_load_be32((const uint8_t *)records.data + at);
    sprq_status status = sprqi_course_draw(game, addresses, records.size / step, triangles, error);
    sprqi_free(addresses);
    return status;
}

static uint32_t section_of(const course_list *list, sprq_bytes records, size_t number) {
    const uint8_t *record = (const uint8_t *)records.data + number * list->record_size;
    return list->profile->kind == LIST_PATH ? sprqi_load_be16(record + 6) : record[5];
}

static bool was_in_use(const course_game *game, const course_list *list, uint32_t section) {
    for (size_t i = 0; i < list->count; i++)
        if (section_of(list, course_records(game, list), i) == section)
            return true;
    return false;
}

/* The game looks sections up in the section table, from 1, without checking them. Any other number
 * is safe only if the list had it already, as the coarse path has 0. */
static sprq_status check_sections(const course_data *course, const course_list *list,
                                  sprq_bytes records, sprq_error *error) {
    size_t sections = 0;
    for (size_t i = 0; i < course->profile.list_count; i++)
        if (course->lists[i].profile->kind == LIST_SECTIONS)
            sections = course->lists[i].count;
    bool is_surfaces = list->profile->kind == LIST_SURFACES;
    if (sections == 0 || !(is_surfaces || list->profile->kind == LIST_PATH))
        return SPRQ_OK;
    for (size_t i = 0; i < records.size / list->record_size; i++) {
        uint32_t section = section_of(list, records, i);
        bool is_known =
            (section >= 1 && section <= sections) || (is_surfaces && section == NO_SECTION);
        if (!is_known && !was_in_use(&course->game, list, section))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "record %zu is in section %u, but the course has 1 to %zu", i,
                              section, sections);
    }
    return SPRQ_OK;
}

static sprq_status check_count(const profile_list *profile, size_t count, sprq_error *error) {
    size_t most = (size_t)profile->most;
    size_t least = profile->kind == LIST_SECTIONS ? most : profile->kind == LIST_PATH ? 2 : 0;
    if (count >= least && count <= most)
        return SPRQ_OK;
    const char *bound = count < least ? "at least" : "at most";
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has %zu records, but the game takes %s %zu",
                      count, least == most ? "exactly" : bound, count < least ? least : most);
}

sprq_status sprqi_list_check(const course_data *course, const course_list *list, sprq_bytes records,
                             sprq_error *error) {
    SPRQI_TRY(check_count(list->profile, records.size / list->record_size, error));
    SPRQI_TRY(check_sections(course, list, records, error));
    course_triangles drawn = {0};
    sprq_status status = sprqi_list_draw(&course->game, list, records, &drawn, error);
    sprqi_free(drawn.items);
    return status;
}
