#include "sprq/io/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static sprq_status read_to_end(int descriptor, const char *path, size_t max_size,
                               sprqi_builder *content, sprq_error *error) {
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return sprqi_path_fail("read", path, error);
    size_t step = (size_t)about.st_size + 4096;
    while ((uint64_t)about.st_size <= max_size && content->size <= max_size) {
        uint8_t *room = sprqi_builder_extend(content, step);
        if (!room)
            return SPRQI_NO_MEMORY(error);
        ssize_t got = read(descriptor, room, step);
        if (got < 0 && errno != EINTR)
            return sprqi_path_fail("read", path, error);
        content->size -= step - (size_t)SPRQI_MAX(got, 0);
        if (got == 0)
            return SPRQ_OK;
        step = SPRQI_MAX(content->capacity - content->size - 1, 4096);
    }
    return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%s is larger than the limit of %zu bytes", path,
                      max_size);
}

sprq_status sprq_file_read(const char *path, size_t max_size, sprq_blob *content,
                           sprq_error *error) {
    SPRQI_REQUIRE(content, error);
    *content = (sprq_blob){0};
    SPRQI_REQUIRE(path, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return sprqi_path_fail("read", path, error);
    sprqi_builder builder = {0};
    sprq_status status =
        read_to_end(descriptor, path, max_size ? max_size : SPRQ_FILE_MAX_SIZE, &builder, error);
    close(descriptor);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&builder, content, error);
    sprqi_free(builder.data);
    return status;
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

/* A file's new content, waiting beside it. Both names are NULL for a pipe or a device. */
typedef struct file_draft {
    char *destination; /* from realpath, if the file exists */
    sprq_blob name;
} file_draft;

static sprq_status draft_write(const sprq_file *file, file_draft *draft, sprq_error *error) {
    SPRQI_REQUIRE(file->path, error);
    SPRQI_TRY(sprqi_check_size(file->path, file->content.data, file->content.size, 0, error));
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        int device = open(file->path, O_WRONLY | O_CLOEXEC);
        bool written = device >= 0 && write_and_close(device, file->content);
        return written ? SPRQ_OK : sprqi_path_fail("write", file->path, error);
    }
    if (exists &&
        (access(file->path, W_OK) != 0 || !(draft->destination = realpath(file->path, NULL))))
        return sprqi_path_fail("write", file->path, error);

    sprqi_path name;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        SPRQI_TRY(sprqi_path_format(&name, error, "%s.%ld-%d.tmp",
                                    exists ? draft->destination : file->path, (long)getpid(),
                                    attempt));
        descriptor = open(name.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                          exists ? old.st_mode & 0777 : 0666);
        if (descriptor < 0 && errno != EEXIST)
            return sprqi_path_fail("write", file->path, error);
    }
    if (exists)
        fchmod(descriptor, old.st_mode & 0777); /* the umask may have taken bits away */
    sprqi_builder kept = {0};
    sprq_status status = SPRQ_OK;
    if (write_and_close(descriptor, file->content)) {
        sprqi_builder_printf(&kept, "%s", name.text);
        status = sprqi_builder_finish(&kept, &draft->name, error);
    } else {
        status = sprqi_path_fail("write", file->path, error);
    }
    if (status != SPRQ_OK)
        unlink(name.text);
    return status;
}

sprq_status sprq_files_write(const sprq_file *files, size_t count, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("files", files, count, 0, error));
    file_draft *drafts = SPRQI_NEW(file_draft, count);
    if (!drafts)
        return SPRQI_NO_MEMORY(error);
    sprq_status status = SPRQ_OK;
    for (size_t i = 0; i < count && status == SPRQ_OK; i++)
        status = draft_write(&files[i], &drafts[i], error);
    for (size_t i = 0; i < count; i++) {
        const char *name = (const char *)drafts[i].name.data;
        const char *destination = drafts[i].destination ? drafts[i].destination : files[i].path;
        if (name && status == SPRQ_OK && rename(name, destination) != 0)
            status = sprqi_path_fail("write", files[i].path, error);
        if (name && status != SPRQ_OK)
            unlink(name);
        free(drafts[i].destination);
        sprq_blob_free(&drafts[i].name);
    }
    sprqi_free(drafts);
    return status;
}

sprq_status sprq_file_write(const char *path, sprq_bytes content, sprq_error *error) {
    return sprq_files_write(&(sprq_file){path, content}, 1, error);
}
