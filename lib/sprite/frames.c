#include "sprite/frames.h"

enum { FRAMES_OFFSET_RANGE = 65536, FRAMES_MAX = INT16_MAX / 2 };

/* The games test the sign of the count less one, so a larger count is an empty frame. */
static size_t frames_most_items(const sprqi_frames_layout *layout) {
    return layout->count_size == 1 ? 0x80 : 0x8000;
}

/* Reading */

size_t sprqi_frames_item_count(const sprqi_frames_layout *layout, const uint8_t *count) {
    size_t items =
        (size_t)layout->count_bias + (layout->count_size == 1 ? *count : sprqi_load_be16(count));
    return items > frames_most_items(layout) ? 0 : items;
}

static int frames_offset(const sprqi_frames_file *file, size_t number) {
    return (int16_t)sprqi_load_be16((const uint8_t *)file->data.data + file->start + 2 * number);
}

static sprq_status frames_check_room(const sprqi_frames_file *file, size_t at, size_t size,
                                     const char *what, size_t number, sprq_error *error) {
    if (at <= file->data.size && size <= file->data.size - at)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "offset %zu: frame %zu's %s runs past the end of the %zu bytes", at, number,
                      what, file->data.size);
}

/* Counts the table's entries, up to `most`. It ends where the first body after it begins. */
static sprq_status frames_count(const sprqi_frames_file *file, size_t most, size_t *count,
                                sprq_error *error) {
    for (*count = 0; *count < most; ++*count) {
        SPRQI_TRY(frames_check_room(file, file->start + 2 * *count, 2, "entry", *count, error));
        int entries_before_body = frames_offset(file, *count) / 2;
        if (entries_before_body > (int)*count)
            most = SPRQI_MIN(most, (size_t)entries_before_body);
    }
    return SPRQ_OK;
}

/* Sonic 2's bosses point frame 0 at their table, whose first word is then a count of 0. A second
 * zero is more likely to be padding than a table. */
static bool frames_starts_with_empty_frame(const sprqi_frames_file *file) {
    return file->layout->item_size > 2 && file->data.size >= file->start + 4 &&
           frames_offset(file, 0) == 0 && frames_offset(file, 1) > 0;
}

/* The first `table_entries` entries are known to be in the file. */
static sprq_status frames_body(const sprqi_frames_file *file, size_t number, size_t table_entries,
                               sprq_frame *body, sprq_error *error) {
    const sprqi_frames_layout *layout = file->layout;
    int offset = frames_offset(file, number);
    bool in_table = offset == 0 ? !frames_starts_with_empty_frame(file)
                                : offset > 0 && (size_t)offset < 2 * table_entries;
    const char *fault = in_table ? "into its own table"
                        : offset < 0 && (size_t)-offset > file->start
                            ? "before the start of the data"
                        : offset & (layout->count_size - 1) ? "at an odd address"
                                                            : NULL;
    if (fault)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "offset %zu: frame %zu points %s",
                          file->start + 2 * number, number, fault);

    size_t at = file->start + (size_t)offset;
    SPRQI_TRY(frames_check_room(file, at, (size_t)layout->count_size, "count", number, error));
    body->first = (uint32_t)(at + (size_t)layout->count_size);
    body->count = (uint32_t)sprqi_frames_item_count(layout, (const uint8_t *)file->data.data + at);
    return frames_check_room(file, at, layout->count_size + (size_t)layout->item_size * body->count,
                             "body", number, error);
}

sprq_status sprqi_frames_find(const sprqi_frames_file *file, size_t number, sprq_frame *body,
                              sprq_error *error) {
    size_t count;
    SPRQI_TRY(frames_count(file, number + 1, &count, error));
    if (number >= count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "offset %zu: there is no frame %zu in a set of %zu", file->start, number,
                          count);
    return frames_body(file, number, count, body, error);
}

/* The bytes in a set's table and different bodies, or 0 if it cannot be read. */
static size_t frames_used_size(const sprqi_frames_file *file) {
    uint8_t seen[FRAMES_OFFSET_RANGE / 8] = {1}; /* a body at offset 0 is part of the table */
    size_t count;
    if (frames_count(file, FRAMES_MAX, &count, NULL) != SPRQ_OK)
        return 0;
    size_t used = 2 * count;
    for (size_t number = 0; number < count; number++) {
        uint16_t offset = (uint16_t)frames_offset(file, number);
        sprq_frame body;
        if (frames_body(file, number, count, &body, NULL) != SPRQ_OK)
            return 0;
        if (!(seen[offset / 8] >> offset % 8 & 1))
            used += (size_t)file->layout->count_size + (size_t)file->layout->item_size * body.count;
        seen[offset / 8] |= (uint8_t)(1 << offset % 8);
    }
    return used;
}

bool sprqi_frames_fill_file(const sprqi_frames_file *file) {
    size_t used = frames_used_size(file);
    return used == file->data.size || used + used % 2 == file->data.size;
}

sprq_status sprqi_frames_rule_out(const sprqi_frames_file *file, const sprqi_frames_layout *other,
                                  sprq_error *error) {
    sprqi_frames_file as_other = *file;
    as_other.layout = other;
    size_t used = file->start == 0 && file->data.data ? frames_used_size(file) : 0;
    if (used == 0 || sprqi_frames_fill_file(file) || !sprqi_frames_fill_file(&as_other))
        return SPRQ_OK;
    return SPRQI_FAIL(
        error, SPRQ_ERROR_DATA,
        "offset 0: as %s the set takes %zu of the %zu bytes, but as %s it takes them all; "
        "check --from, or give the number of frames with --frames",
        file->layout->name, used, file->data.size, other->name);
}

/* `readers` has, for each offset, one more than the frame that read the body there. */
static sprq_status frames_read_bodies(const sprqi_frames_kind *kind, const sprqi_frames_file *file,
                                      uint16_t *readers, sprqi_frames_read_set *set,
                                      sprq_error *error) {
    size_t capacity = 0, item_size = kind->item_size;
    for (size_t number = 0; number < set->frame_count; number++) {
        uint16_t *reader = &readers[(uint16_t)frames_offset(file, number)];
        if (*reader) {
            set->frames[number] = set->frames[*reader - 1];
            continue;
        }
        *reader = (uint16_t)(number + 1);
        set->frames_begun = number + 1;
        sprq_frame body;
        SPRQI_TRY(frames_body(file, number, set->frame_count, &body, error));
        if (set->item_count + body.count > SPRQ_MAPPINGS_MAX_ITEMS)
            return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "offset %u: the set has over %d items",
                              body.first, SPRQ_MAPPINGS_MAX_ITEMS);
        if (!sprqi_reserve(&set->items, &capacity, set->item_count + body.count + 1, item_size))
            return SPRQI_NO_MEMORY(error);
        set->frames[number].first = (uint32_t)set->item_count;
        set->frames[number].count = body.count;
        for (size_t i = 0, at = body.first; i < body.count;
             i++, at += (size_t)file->layout->item_size) {
            sprq_status status =
                kind->read(file->layout, (const uint8_t *)file->data.data + at,
                           (uint8_t *)set->items + set->item_count++ * item_size, error);
            if (status != SPRQ_OK)
                return sprqi_error_at(error, status, "offset %zu: frame %zu", at, number);
        }
    }
    return SPRQ_OK;
}

sprq_status sprqi_frames_read(const sprqi_frames_kind *kind, const sprqi_frames_file *file,
                              size_t frame_count, sprqi_frames_read_set *set, sprq_error *error) {
    memset(set, 0, sizeof *set);
    SPRQI_TRY(sprqi_check_size("data", file->data.data, file->data.size, 0, error));
    SPRQI_TRY(sprqi_check_range("offset", (long long)file->start, 0, INT32_MAX, error));
    SPRQI_TRY(sprqi_check_range("frames", (long long)frame_count, 0, FRAMES_MAX, error));
    sprq_frame body;
    SPRQI_TRY(sprqi_frames_find(file, 0, &body, error));
    SPRQI_TRY(frames_count(file, frame_count ? frame_count : (size_t)FRAMES_MAX, &set->frame_count,
                           error));
    if (set->frame_count < frame_count)
        return sprqi_frames_find(file, frame_count - 1, &body, error);

    uint16_t *readers = SPRQI_NEW(uint16_t, FRAMES_OFFSET_RANGE);
    set->frames = SPRQI_NEW(sprq_frame, set->frame_count);
    sprq_status status = readers && set->frames
                             ? frames_read_bodies(kind, file, readers, set, error)
                             : SPRQI_NO_MEMORY(error);
    sprqi_free(readers);
    if (status == SPRQ_ERROR_DATA && frame_count == 0 && set->frames_begun > 1 && error) {
        sprq_error cause = *error;
        sprqi_error_set(error, status,
                        "%s; if a second table follows the first, give the number of frames with "
                        "--frames",
                        cause.message);
    }
    if (status != SPRQ_OK)
        sprqi_frames_free(set);
    return status;
}

void sprqi_frames_free(sprqi_frames_read_set *set) {
    sprqi_free(set->frames);
    sprqi_free(set->items);
    set->frames = NULL;
    set->items = NULL;
}

/* Writing */

sprq_status sprqi_frames_write_body(const sprqi_frames_source *source, sprq_frame frame,
                                    sprqi_builder *data, sprq_error *error) {
    const sprqi_frames_layout *layout = source->kind->layouts[source->format];
    size_t start = data->size, count = 0;
    sprqi_builder_extend(data, (size_t)layout->count_size);
    for (uint32_t i = 0; i < frame.count && !data->failed; i++) {
        sprq_status status =
            source->kind->store(layout, source->items, frame.first + i, data, error);
        if (status != SPRQ_OK)
            return sprqi_error_at(error, status, "%s %u", source->kind->item_name, i);
        count = (data->size - start - (size_t)layout->count_size) / (size_t)layout->item_size;
        if (count > frames_most_items(layout))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has room for only %zu %ss in a frame",
                              layout->name, frames_most_items(layout), source->kind->item_name);
    }
    /* Not every loader tests for a count of -1, so an empty frame loads tile 0 instead. */
    for (; count < (size_t)layout->count_bias; count++)
        sprqi_builder_append(data, "\0", 2);
    if (data->failed)
        return SPRQI_NO_MEMORY(error);
    if (layout->count_size == 1)
        data->data[start] = (uint8_t)count;
    else
        sprqi_store_be16(data->data + start, (unsigned)count - (unsigned)layout->count_bias);
    return SPRQ_OK;
}

/* Frames with one `first` are chained, as one more than their numbers: from `heads`, by `links`. */
static sprq_status frames_write_all(const sprqi_frames_source *source, uint16_t *heads,
                                    uint16_t *links, sprqi_builder *data, sprq_error *error) {
    if (!sprqi_builder_extend(data, 2 * source->frame_count))
        return SPRQI_NO_MEMORY(error);
    for (size_t number = 0; number < source->frame_count; number++) {
        sprq_frame frame;
        SPRQI_TRY(sprqi_frame_get(source->frames, source->frame_count, source->item_count, number,
                                  &frame, error));
        size_t twin = heads[frame.first];
        while (twin && source->frames[twin - 1].count != frame.count)
            twin = links[twin - 1];
        if (twin) {
            memcpy(data->data + 2 * number, data->data + 2 * (twin - 1), 2);
            continue;
        }
        links[number] = heads[frame.first];
        heads[frame.first] = (uint16_t)(number + 1);
        if (data->size > INT16_MAX)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_DATA,
                "frame %zu would start at offset %zu, past the %d that a table reaches", number,
                data->size, INT16_MAX);
        sprqi_store_be16(data->data + 2 * number, (unsigned)data->size);
        SPRQI_TRY(sprqi_error_at(error, sprqi_frames_write_body(source, frame, data, error),
                                 "frame %zu", number));
    }
    sprqi_builder_append(data, "", data->size % 2);
    return SPRQ_OK;
}

sprq_status sprqi_frames_write(const sprqi_frames_source *source, sprq_blob *data,
                               sprq_error *error) {
    SPRQI_REQUIRE(data, error);
    SPRQI_TRY(sprqi_check_range("format", source->format, 0, SPRQI_FRAMES_FORMATS - 1, error));
    SPRQI_TRY(sprqi_check_size("frames", source->frames, source->frame_count, 0, error));
    SPRQI_TRY(
        sprqi_check_size(source->kind->item_name, source->items, source->item_count, 0, error));
    if (source->frame_count < 1 || source->frame_count > FRAMES_MAX)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "a set has 1 to %d frames, not %zu", FRAMES_MAX,
                          source->frame_count);
    sprqi_builder builder = {.data = NULL};
    uint16_t *links = SPRQI_NEW(uint16_t, source->frame_count + source->item_count + 1);
    sprq_status status =
        links ? frames_write_all(source, links + source->frame_count, links, &builder, error)
              : SPRQI_NO_MEMORY(error);
    sprqi_free(links);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&builder, data, error);
    sprqi_free(builder.data);
    return status;
}
