/* The files are compared with their stamps when the system says that their folder has changed. A
 * few are also compared in turn at each look, because shared and network folders send no notice. */
#include "io/mod/watch.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "sprq/io/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

enum { FILES_IN_TURN = 8, COARSEST_FILE_TIME = 2 };

typedef struct file_stamp {
    int64_t inode, size, modified, changed;
} file_stamp;

typedef struct watched_file {
    char *path;
    file_stamp stamp;
    bool recent; /* so a second edit might leave the stamp as it is, and `crc` decides */
    uLong crc;
} watched_file;

#ifdef __linux__
static bool ask_for_notices(sprqi_watch *watch, const char *path) {
    sprqi_path folder;
    if (!watch->notifying)
        watch->notifying = (watch->notices = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) >= 0;
    return watch->notifying && sprqi_path_beside(path, ".", &folder, NULL) == SPRQ_OK &&
           inotify_add_watch(watch->notices, folder.text,
                             IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE |
                                 IN_MOVE | IN_MOVE_SELF) >= 0;
}
#else
static bool ask_for_notices(sprqi_watch *watch, const char *path) {
    (void)watch, (void)path;
    return false;
}
#endif

static bool take_notices(const sprqi_watch *watch) {
    char events[4096];
    bool any = false;
    while (watch->notifying && read(watch->notices, events, sizeof events) > 0)
        any = true;
    return any;
}

static file_stamp stamp_of(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0)
        return (file_stamp){0};
    return (file_stamp){.inode = (int64_t)about.st_ino,
                        .size = about.st_size,
                        .modified = about.st_mtime,
                        .changed = about.st_ctime};
}

static bool is_recent(const file_stamp *stamp) {
    return llabs(time(NULL) - stamp->changed) <= COARSEST_FILE_TIME;
}

sprq_status sprqi_watch_add(sprqi_watch *watch, const char *path, sprq_error *error) {
    char *copy = sprqi_copy_string(path);
    if (!copy ||
        !sprqi_reserve(&watch->files, &watch->capacity, watch->count + 1, sizeof *watch->files)) {
        sprqi_free(copy);
        return SPRQI_NO_MEMORY(error);
    }
    watch->incomplete |= !ask_for_notices(watch, path);
    watch->files[watch->count++] = (watched_file){.path = copy, .stamp = stamp_of(path)};
    return SPRQ_OK;
}

void sprqi_watch_note_content(sprqi_watch *watch, sprq_bytes content) {
    watched_file *file = &watch->files[watch->count - 1];
    file->recent = is_recent(&file->stamp);
    if (file->recent)
        file->crc = crc32_z(0, content.data, content.size);
}

sprq_bytes sprqi_watch_last_stamp(const sprqi_watch *watch) {
    const file_stamp *stamp = &watch->files[watch->count - 1].stamp;
    return (sprq_bytes){stamp, stamp->changed == 0 || is_recent(stamp) ? 0 : sizeof *stamp};
}

static bool file_changed(watched_file *file) {
    file_stamp now = stamp_of(file->path);
    if (memcmp(&now, &file->stamp, sizeof now) != 0)
        return true;
    if (!file->recent)
        return false;
    sprq_blob content;
    file->recent = is_recent(&now);
    bool same = sprq_file_read(file->path, (size_t)now.size + 1, &content, NULL) == SPRQ_OK &&
                crc32_z(0, content.data, content.size) == file->crc;
    sprq_blob_free(&content);
    return !same;
}

bool sprqi_watch_changed(sprqi_watch *watch) {
    bool all = take_notices(watch) || watch->incomplete;
    for (size_t left = all ? watch->count : SPRQI_MIN(watch->count, FILES_IN_TURN); left > 0;
         left--) {
        watch->next = (watch->next + 1) % watch->count;
        if (file_changed(&watch->files[watch->next]))
            return true;
    }
    return false;
}

void sprqi_watch_clear(sprqi_watch *watch) {
    while (watch->count > 0)
        sprqi_free(watch->files[--watch->count].path);
    watch->incomplete = false;
}

void sprqi_watch_free(sprqi_watch *watch) {
    sprqi_watch_clear(watch);
    sprqi_free(watch->files);
    if (watch->notifying)
        close(watch->notices);
    *watch = (sprqi_watch){0};
}
