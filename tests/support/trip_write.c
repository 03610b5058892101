/* Preloaded, it trips write number $TRIP_AT to a file, pipes apart: half is written, and then the
 * signal $TRIP_SIGNAL is raised or, if that is 0, the disk is full. So are all later ones. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static long setting(const char *name) {
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

ssize_t write(int descriptor, const void *data, size_t size) { /* NOLINT: libc's own names differ */
    static long count;
    if (lseek(descriptor, 0, SEEK_CUR) < 0 || ++count < setting("TRIP_AT"))
        return syscall(SYS_write, descriptor, data, size);
    ssize_t done = syscall(SYS_write, descriptor, data, (size + 1) / 2);
    if (setting("TRIP_SIGNAL") != 0)
        return raise((int)setting("TRIP_SIGNAL")), done;
    errno = ENOSPC;
    return -1;
}
