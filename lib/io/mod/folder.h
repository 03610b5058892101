/* One reading of a mod's folder: it keeps within the folder, and counts and reports the faults. */
#ifndef SPRQI_FOLDER_H
#define SPRQI_FOLDER_H

#include "io/file/path.h"
#include "io/json/json.h"
#include "io/mod/watch.h"
#include "sprq/mod_saves.h"

enum { SPRQI_FOLDER_MAX_FILE = 16 << 20 };

typedef struct sprqi_folder {
    const char *path;
    sprqi_watch *watch; /* gains each file that is read; may be NULL */
    json_t *pictures;   /* each one's stamp and tiles, from earlier readings; may be NULL */
    sprq_mod_reporter report;
    void *user;
    bool checking; /* write nothing, and remark on what is merely doubtful */
    size_t faults;
    sprqi_path real; /* `path` without links, found when first needed */
} sprqi_folder;

/* The path of `name`, which need not exist. Fails if that is outside the folder or not a file. */
sprq_status sprqi_folder_locate(sprqi_folder *folder, const char *name, sprqi_path *path,
                                sprq_error *error);

/* Says whether anything has that name. If not, the watch waits for it. */
bool sprqi_folder_has(sprqi_folder *folder, const char *name);

/* Watches a file, and returns what sprqi_watch_last_stamp does. */
sprq_bytes sprqi_folder_stamp(sprqi_folder *folder, const char *name);

/* Reads and watches a file of the folder. */
sprq_status sprqi_folder_read(sprqi_folder *folder, const char *name, sprq_blob *content,
                              sprq_error *error);
sprq_status sprqi_folder_read_json(sprqi_folder *folder, const char *name, json_t **root,
                                   sprq_error *error);

/* The same for a path that the user chose, which may be anywhere. */
sprq_status sprqi_folder_read_json_at(sprqi_folder *folder, const char *path, json_t **root,
                                      sprq_error *error);

/* Reports a fault and counts it, or with SPRQ_OK, makes a remark. */
void sprqi_folder_report(sprqi_folder *folder, sprq_status status, const char *format, ...)
    SPRQI_PRINTF(3);

/* Calls `visit` with the name of each PNG directly in the folder, in order. */
sprq_status sprqi_folder_each_png(sprqi_folder *folder,
                                  void (*visit)(sprqi_folder *, const char *name, void *context),
                                  void *context, sprq_error *error);

#endif
