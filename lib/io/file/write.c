/* A file's new content is written beside it as a temporary file, which then takes its name. */
#include "sprq/io/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct temporary_file {
    bool streamed; /* it was written directly, and needs no temporary file */
    char *destination, *name;
} temporary_file;

static atomic_bool took_stdout;

bool sprqi_file_took_stdout(void) {
    return took_stdout;
}

static bool write_and_close(int descriptor, sprq_bytes content) {
    size_t done = 0;
    while (done < content.size) {
        ssize_t put = write(descriptor, (const uint8_t *)content.data + done, content.size - done);
        if (put < 0 && errno != EINTR)
            break;
        done += (size_t)SPRQI_MAX(put, 0);
    }
    return close(descriptor) == 0 && done == content.size;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Replacing the file that standard output or error goes to would lose what else is printed. */
static int find_standard_stream(const char *path) {
    struct stat file, stream;
    if (sprqi_path_is_standard(path))
        return STDOUT_FILENO;
    if (stat(path, &file) != 0)
        return -1;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && is_same_file(&file, &stream))
            return descriptor;
    return -1;
}

static sprq_status write_if_stream(const sprq_file *file, bool *streamed, sprq_error *error) {
    struct stat about;
    int standard = find_standard_stream(file->path);
    *streamed = standard >= 0 || (stat(file->path, &about) == 0 && !S_ISREG(about.st_mode));
    if (!*streamed)
        return SPRQ_OK;
    if (standard == STDOUT_FILENO) {
        fflush(stdout);
        took_stdout = true;
    }
    int stream = standard >= 0 ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                               : open(file->path, O_WRONLY | O_CLOEXEC);
    bool written = stream >= 0 && write_and_close(stream, file->content);
    return written ? SPRQ_OK : sprqi_path_fail("write", file->path, error);
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static sprq_status follow_links(const char *path, sprqi_path *end, sprq_error *error) {
    enum { MOST_LINKS = 40 };
    SPRQI_TRY(sprqi_path_format(end, error, "%s", path));
    for (int links = 0; links < MOST_LINKS; links++) {
        sprqi_path link = *end, target;
        ssize_t length = readlink(link.text, target.text, sizeof target.text - 1);
        if (length < 0)
            return SPRQ_OK;
        target.text[length] = 0;
        SPRQI_TRY(sprqi_path_beside(link.text, target.text, end, error));
    }
    errno = ELOOP;
    return sprqi_path_fail("write", path, error);
}

static const char *name_in_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Two paths to one file show themselves by wanting the same temporary file. */
static bool is_written_twice(const temporary_file *first, const temporary_file *temporary,
                             const char *name) {
    struct stat wanted, taken;
    for (const temporary_file *other = first; other < temporary; other++)
        if (other->name &&
            strcmp(name_in_folder(other->destination), name_in_folder(temporary->destination)) ==
                0 &&
            stat(name, &wanted) == 0 && stat(other->name, &taken) == 0 &&
            is_same_file(&wanted, &taken))
            return true;
    return false;
}

static sprq_status open_temporary(const char *path, mode_t mode, const temporary_file *first,
                                  temporary_file *temporary, int *descriptor, sprq_error *error) {
    enum { LONGEST_STEM = 200 }; /* leaves room for the rest in a name of 255 bytes */
    const char *stem = name_in_folder(temporary->destination);
    sprqi_path name;
    for (int attempt = 0;; attempt++) {
        SPRQI_TRY(sprqi_path_format(&name, error, "%.*s.%s.%ld-%d.tmp",
                                    (int)(stem - temporary->destination), temporary->destination,
                                    strlen(stem) > LONGEST_STEM ? "sprq" : stem, (long)getpid(),
                                    attempt));
        *descriptor = open(name.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (*descriptor >= 0)
            break;
        if (errno != EEXIST)
            return sprqi_path_fail("write", path, error);
        if (is_written_twice(first, temporary, name.text))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "two outputs would both be %s", path);
    }
    if ((temporary->name = strdup(name.text)))
        return SPRQ_OK;
    close(*descriptor);
    unlink(name.text);
    return SPRQI_NO_MEMORY(error);
}

static sprq_status write_temporary(const sprq_file *file, const temporary_file *first,
                                   temporary_file *temporary, sprq_error *error) {
    sprqi_path destination;
    struct stat old;
    int descriptor;
    SPRQI_TRY(follow_links(file->path, &destination, error));
    if (!(temporary->destination = strdup(destination.text)))
        return SPRQI_NO_MEMORY(error);
    bool exists = stat(destination.text, &old) == 0;
    if (exists ? access(destination.text, W_OK) != 0 : errno != ENOENT)
        return sprqi_path_fail("write", file->path, error);
    mode_t mode = exists ? old.st_mode & 0777 : 0666;
    SPRQI_TRY(open_temporary(file->path, mode, first, temporary, &descriptor, error));
    SPRQI_ASSERT(descriptor >= 0);
    if (exists) {
        (void)!fchown(descriptor, old.st_uid, old.st_gid); /* not every user may */
        fchmod(descriptor, mode);                          /* the umask may have taken bits away */
    }
    return write_and_close(descriptor, file->content) ? SPRQ_OK
                                                      : sprqi_path_fail("write", file->path, error);
}

static sprq_status replace_files(const sprq_file *files, temporary_file *temporaries, size_t count,
                                 sprq_error *error) {
    sprq_status status = SPRQ_OK;
    for (size_t i = 0; i < count && status == SPRQ_OK; i++)
        if (!temporaries[i].streamed)
            status = write_temporary(&files[i], temporaries, &temporaries[i], error);
    for (size_t i = 0; i < count; i++) {
        const char *name = temporaries[i].name;
        if (name && status == SPRQ_OK && rename(name, temporaries[i].destination) != 0)
            status = sprqi_path_fail("write", files[i].path, error);
        if (name && status != SPRQ_OK)
            unlink(name);
        free(temporaries[i].destination);
        free(temporaries[i].name);
    }
    return status;
}

/* Ctrl-C and its like wait until no temporary file is left, and the files are all new or all old.
 */
static sprq_status replace_undisturbed(const sprq_file *files, temporary_file *temporaries,
                                       size_t count, sprq_error *error) {
    static const int stops[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < SPRQI_COUNT(stops); i++)
        sigaddset(&held, stops[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    sprq_status status = replace_files(files, temporaries, count, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

static sprq_status check_files(sprqi_file_role role, const sprq_file *files, size_t count,
                               sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("files", files, count, 0, error));
    int to_stdout = 0;
    for (const sprq_file *file = files; count > 0 && file < files + count; file++) {
        SPRQI_REQUIRE(file->path, error);
        SPRQI_TRY(sprqi_check_size(file->path, file->content.data, file->content.size, 0, error));
        bool standard =
            sprqi_path_is_standard(file->path) || strcmp(file->path, "/dev/stdout") == 0;
        SPRQI_TRY(sprqi_record_check(role, standard ? "/dev/stdout" : file->path, error));
        if (standard && ++to_stdout > 1)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                              "two outputs would both be standard output");
    }
    return SPRQ_OK;
}

sprq_status sprqi_files_write_as(sprqi_file_role role, const sprq_file *files, size_t count,
                                 sprq_error *error) {
    SPRQI_TRY(check_files(role, files, count, error));
    temporary_file *temporaries = SPRQI_NEW(temporary_file, count);
    if (!temporaries)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = SPRQ_OK;
    /* Streams come first, since a pipe may make us wait. */
    for (size_t i = 0; i < count && status == SPRQ_OK; i++)
        status = write_if_stream(&files[i], &temporaries[i].streamed, error);
    if (status == SPRQ_OK)
        status = replace_undisturbed(files, temporaries, count, error);
    for (size_t i = 0; i < count && status == SPRQ_OK; i++)
        if (!temporaries[i].streamed)
            sprqi_record_written(role, files[i].path);
    sprqi_free(temporaries);
    return status;
}

sprq_status sprq_files_write(const sprq_file *files, size_t count, sprq_error *error) {
    return sprqi_files_write_as(SPRQI_FILE_BYTES, files, count, error);
}

sprq_status sprq_file_write(const char *path, sprq_bytes content, sprq_error *error) {
    return sprq_files_write(&(sprq_file){.path = path, .content = content}, 1, error);
}
