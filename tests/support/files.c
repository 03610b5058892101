#include "support/files.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *path_under(const char *folder, const char *format, va_list arguments) {
    static char paths[8][4096];
    static unsigned next;
    char *path = paths[next++ % SPRQI_COUNT(paths)];
    int used = snprintf(path, sizeof *paths, "%s/", folder);
    vsnprintf(path + used, sizeof *paths - used, format, arguments);
    return path;
}

#define RETURN_PATH_UNDER(folder, keep)                                                            \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *path = path_under(folder, format, arguments);                                      \
    va_end(arguments);                                                                             \
    return (keep) ? path : NULL

const char *data_path(const char *format, ...) {
    RETURN_PATH_UNDER(SOURCE_DIR "/tests/data", 1);
}

const char *shared_path(const char *format, ...) {
    const char *chosen = getenv("SPRQ_SHARED");
    RETURN_PATH_UNDER(chosen ? chosen : SOURCE_DIR "/../shared", access(path, R_OK) == 0);
}

static char scratch[4096];

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *format, ...) {
    if (!scratch[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(scratch, sizeof scratch, "%s/sprq-XXXXXX", temporary ? temporary : "/tmp");
        if (!mkdtemp(scratch))
            abort();
        atexit(remove_scratch);
    }
    RETURN_PATH_UNDER(scratch, 1);
}
