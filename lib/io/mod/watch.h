/* Noticing that one of many files has changed, at a cost that does not grow with their number. */
#ifndef SPRQI_WATCH_H
#define SPRQI_WATCH_H

#include "sprq/base.h"

/* All zeros is an empty watch. */
typedef struct sprqi_watch {
    struct watched_file *files;
    size_t count, capacity, next;
    bool notifying; /* `notices` is open */
    int notices;
    bool incomplete; /* some file's folder sends no notices */
} sprqi_watch;

/* Adds a file, which need not exist. Call it before reading the file. */
sprq_status sprqi_watch_add(sprqi_watch *watch, const char *path, sprq_error *error);

/* Gives the content of the file added last. */
void sprqi_watch_note_content(sprqi_watch *watch, sprq_bytes content);

/* Bytes that any later edit will change, for the file added last. There are none if it is missing,
 * or was edited a moment ago. They last until the next file is added. */
sprq_bytes sprqi_watch_last_stamp(const sprqi_watch *watch);

bool sprqi_watch_changed(sprqi_watch *watch);
void sprqi_watch_clear(sprqi_watch *watch);
void sprqi_watch_free(sprqi_watch *watch);

#endif
