#include "sprq/io/file.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/file/path.h"
#include "io/file/record.h"

#include <errno.h>
#include <fcntl.h>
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

sprq_status sprqi_file_read_as(sprqi_file_role role, const char *path, size_t max_size,
                               sprq_blob *content, sprq_error *error) {
    SPRQI_REQUIRE(content, error);
    *content = (sprq_blob){0};
    SPRQI_REQUIRE(path, error);
    bool standard = sprqi_path_is_standard(path);
    int descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return sprqi_path_fail("read", path, error);
    sprqi_builder builder = {0};
    sprq_status status =
        read_to_end(descriptor, path, max_size ? max_size : SPRQ_FILE_MAX_SIZE, &builder, error);
    close(descriptor);
    if (status == SPRQ_OK)
        status = sprqi_record_read(role, standard ? "/dev/stdin" : path, error);
    if (status == SPRQ_OK)
        return sprqi_builder_finish(&builder, content, error);
    sprqi_free(builder.data);
    return status;
}

sprq_status sprq_file_read(const char *path, size_t max_size, sprq_blob *content,
                           sprq_error *error) {
    return sprqi_file_read_as(SPRQI_FILE_BYTES, path, max_size, content, error);
}
