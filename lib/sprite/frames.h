/* What mappings and DPLC files share: a table of offsets, and bodies of a count and items. */
#ifndef SPRQI_FRAMES_H
#define SPRQI_FRAMES_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprq/mappings.h"

enum { SPRQI_FRAMES_FORMATS = 3, SPRQI_FRAMES_MOST_OPERANDS = 14 };

typedef struct sprqi_frames_layout {
    const char *name;
    int count_size, item_size;
    int count_bias; /* items - stored count */
} sprqi_frames_layout;

typedef struct sprqi_item_macro {
    const char *name; /* or NULL */
    int operands;
} sprqi_item_macro;

/* Mappings or DPLCs. An item is a sprq_piece or a sprq_tile_run. */
typedef struct sprqi_frames_kind {
    const char *name, *item_name, *usual_label, *version_symbol, *header_macro;
    sprqi_item_macro item_macros[2];
    const sprqi_frames_layout *layouts[SPRQI_FRAMES_FORMATS];
    size_t item_size;
    sprq_status (*read)(const sprqi_frames_layout *layout, const uint8_t *stored, void *item,
                        sprq_error *error);
    /* Appends one item, as any number of stored ones. */
    sprq_status (*store)(const sprqi_frames_layout *layout, const void *items, size_t index,
                         sprqi_builder *data, sprq_error *error);
    /* These two go between a stored item and the line of its macro. */
    void (*print)(const sprqi_frames_layout *layout, const uint8_t *stored, sprqi_builder *text);
    sprq_status (*expand)(const sprqi_frames_layout *layout, const int32_t *operands, int count,
                          uint8_t *stored, sprq_error *error);
} sprqi_frames_kind;

SPRQI_PRIVATE const sprqi_frames_kind *sprqi_mappings_kind(void);
SPRQI_PRIVATE const sprqi_frames_kind *sprqi_dplc_kind(void);

/* The items that a stored count stands for. */
SPRQI_PRIVATE size_t sprqi_frames_item_count(const sprqi_frames_layout *layout,
                                             const uint8_t *count);

/* A set within a file. */
typedef struct sprqi_frames_file {
    const sprqi_frames_layout *layout;
    sprq_bytes data;
    size_t start;
} sprqi_frames_file;

/* A frame of an array of `item_count` items. */
SPRQI_INLINE sprq_status sprqi_frame_get(const sprq_frame *frames, size_t frame_count,
                                         size_t item_count, size_t number, sprq_frame *frame,
                                         sprq_error *error) {
    if (number >= frame_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "there is no frame %zu in a set of %zu", number,
                          frame_count);
    *frame = frames[number];
    if ((uint64_t)frame->first + frame->count > item_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "frame %zu runs past the end of an array of %zu", number, item_count);
    return SPRQ_OK;
}

/* Finds where in the file one frame's items are, checking that the table has that frame. */
SPRQI_PRIVATE sprq_status sprqi_frames_find(const sprqi_frames_file *file, size_t number,
                                            sprq_frame *body, sprq_error *error);

/* Whether the file holds one set and nothing else. */
SPRQI_PRIVATE bool sprqi_frames_fill_file(const sprqi_frames_file *file);

/* Bytes of one format often read as another without a fault. This fails if the set leaves part of
 * its file unused, while in the `other` layout it would fill the file exactly. */
SPRQI_PRIVATE sprq_status sprqi_frames_rule_out(const sprqi_frames_file *file,
                                                const sprqi_frames_layout *other,
                                                sprq_error *error);

typedef struct sprqi_frames_read_set {
    sprq_frame *frames;
    void *items;
    size_t frame_count, item_count;
    size_t frames_begun; /* after a failure, the last of these is at fault */
} sprqi_frames_read_set;

/* Reads a whole set. A `frame_count` of 0 is worked out. */
SPRQI_PRIVATE sprq_status sprqi_frames_read(const sprqi_frames_kind *kind,
                                            const sprqi_frames_file *file, size_t frame_count,
                                            sprqi_frames_read_set *set, sprq_error *error);
SPRQI_PRIVATE void sprqi_frames_free(sprqi_frames_read_set *set);

/* A set to write. */
typedef struct sprqi_frames_source {
    const sprqi_frames_kind *kind;
    int format;
    const sprq_frame *frames;
    const void *items;
    size_t frame_count, item_count;
} sprqi_frames_source;

/* Appends the count and the items of one frame. */
SPRQI_PRIVATE sprq_status sprqi_frames_write_body(const sprqi_frames_source *source,
                                                  sprq_frame frame, sprqi_builder *data,
                                                  sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_frames_write(const sprqi_frames_source *source, sprq_blob *data,
                                             sprq_error *error);

#endif
