/* The hidden file .NAME.sprq, the record of which binary files belong together and of how they are
 * stored.
 *
 * It is written only where the files would otherwise be misread. Parts that an earlier run left are
 * not deleted, because nothing tells them from a user's files, such as a linker's map.
 */
#ifndef SPRQI_PARTS_H
#define SPRQI_PARTS_H

#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"

/* The line in PREFIX.clear. Only the CGB's palettes have a spare bit that programs are known to
 * ignore; for the others this tells transparent pixels from those of the backdrop's colour. */
#define SPRQI_CLEAR_NOTE "Entry 0 of each palette stands for transparent pixels."

/* Checks a name that may also be NULL or "none", and leaves it as the library spells it. */
sprq_status sprqi_compression_check(const char **name, sprq_error *error);

/* A record that lists nothing, or NULL for lack of memory. */
json_t *sprqi_parts_create(int tile_base);

/* Lists PREFIX.`name`. `compression` may be NULL. Returns false for lack of memory. */
bool sprqi_parts_add(json_t *record, const char *name, sprq_bytes content, const char *compression);

sprq_status sprqi_parts_path(const char *prefix, sprqi_path *path, sprq_error *error);

/* Whether the folder has an older record, or files that could be taken for parts of this one. */
bool sprqi_parts_need_record(const char *prefix, const json_t *record);

/* The files of a prefix. */
typedef struct sprqi_parts {
    const char *prefix;
    json_t *record; /* NULL if there is none */
    int tile_base;
} sprqi_parts;

sprq_status sprqi_parts_open(const char *prefix, sprqi_parts *parts, sprq_error *error);
void sprqi_parts_close(sprqi_parts *parts);

/* Whether PREFIX.`name` is there and current. */
bool sprqi_parts_has(const sprqi_parts *parts, const char *name);

/* Whether the record lists it, and it has not been edited. */
bool sprqi_parts_is_as_written(const sprqi_parts *parts, const char *name);

/* Reads a current part, and decompresses it as `compression` says, or if that is NULL as the record
 * does. */
sprq_status sprqi_parts_read(const sprqi_parts *parts, const char *name, const char *compression,
                             sprq_blob *content, sprq_error *error);

/* Whether PREFIX.clear is there, is current and holds the note. */
sprq_status sprqi_parts_find_clear_note(const sprqi_parts *parts, sprqi_file_role role, bool *found,
                                        sprq_error *error);

#endif
