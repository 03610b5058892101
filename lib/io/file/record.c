#include "io/file/record.h"

#include "base/error.h"

#include <jansson.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Tells a file from another, and from itself after a change. */
typedef struct file_version {
    int64_t device, inode, size, seconds, nanoseconds;
} file_version;

typedef struct record_entry {
    file_version version;
    unsigned roles;
    char name[PATH_MAX]; /* as the caller gave it; stored only up to its end */
} record_entry;

/* Each table is keyed by real path, oldest first. jansson's objects keep that order. */
static struct {
    pthread_mutex_t lock;
    json_t *read, *written;
    bool single_job, overflowed;
} record = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void lock_record(void) {
    pthread_mutex_lock(&record.lock);
}

static void unlock_record(void) {
    pthread_mutex_unlock(&record.lock);
}

/* A child would otherwise inherit the lock from a thread that it does not have. */
__attribute__((constructor)) static void prepare_record_for_fork(void) {
    pthread_atfork(lock_record, unlock_record, unlock_record);
}

__attribute__((destructor)) static void free_record(void) {
    sprq_file_release(NULL);
}

static bool find_version(const char *path, file_version *version) {
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return false;
    *version = (file_version){.device = (int64_t)about.st_dev,
                              .inode = (int64_t)about.st_ino,
                              .size = about.st_size,
                              .seconds = about.st_mtim.tv_sec,
                              .nanoseconds = about.st_mtim.tv_nsec};
    return true;
}

static bool identify(const char *path, char real[PATH_MAX], file_version *version) {
    return find_version(path, version) && realpath(path, real);
}

static bool unpack_entry(const json_t *packed, record_entry *entry) {
    if (packed)
        memcpy(entry, json_string_value(packed), json_string_length(packed));
    return packed;
}

static bool store_entry(json_t **table, const char *real, const record_entry *entry) {
    size_t size = offsetof(record_entry, name) + strlen(entry->name) + 1;
    json_t *packed = json_stringn_nocheck((const char *)entry, size);
    if (!*table)
        *table = json_object();
    json_object_del(*table, real);
    if (json_object_size(*table) == SPRQ_FILE_MAX_RECORDED && !record.single_job) {
        json_object_del(*table, json_object_iter_key(json_object_iter(*table)));
        record.overflowed |= table == &record.read;
    }
    return json_object_set_new_nocheck(*table, real, packed) == 0;
}

sprq_status sprqi_record_read(sprqi_file_role role, const char *path, sprq_error *error) {
    char real[PATH_MAX];
    record_entry entry;
    file_version version;
    if (role == SPRQI_FILE_UPKEEP || !identify(path, real, &version))
        return SPRQ_OK;
    lock_record();
    bool known = unpack_entry(json_object_get(record.read, real), &entry);
    entry.roles = role | (known ? entry.roles : 0);
    entry.version = version;
    snprintf(entry.name, sizeof entry.name, "%s", path);
    bool stored = store_entry(&record.read, real, &entry);
    unlock_record();
    return stored ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

/* Without memory for the entry, a later write is at worst refused. */
void sprqi_record_written(sprqi_file_role role, const char *path) {
    char real[PATH_MAX];
    record_entry entry;
    if (!identify(path, real, &entry.version))
        return;
    entry.roles = role;
    entry.name[0] = '\0';
    lock_record();
    store_entry(&record.written, real, &entry);
    unlock_record();
}

static bool is_one_inode(const file_version *a, const file_version *b) {
    return a->device == b->device && a->inode == b->inode;
}

/* Inodes are used again, so a hard link counts only while the name that was read still has it. */
static bool find_linked_input(const file_version *output, record_entry *input) {
    const char *real;
    json_t *packed;
    file_version now;
    json_object_foreach(record.read, real, packed) {
        if (unpack_entry(packed, input) && is_one_inode(&input->version, output) &&
            find_version(real, &now) && is_one_inode(&now, output))
            return true;
    }
    return false;
}

static bool is_own_work(sprqi_file_role role, const char *real, const file_version *version) {
    record_entry written;
    return unpack_entry(json_object_get(record.written, real), &written) && written.roles == role &&
           memcmp(&written.version, version, sizeof *version) == 0;
}

static bool is_on_purpose(sprqi_file_role role, unsigned read_as) {
    if (role == SPRQI_FILE_OUTPUT)
        return read_as == SPRQI_FILE_OUTPUT;
    return role == SPRQI_FILE_BYTES || (read_as & (role | SPRQI_FILE_BYTES)) != 0;
}

sprq_status sprqi_record_check(sprqi_file_role role, const char *path, sprq_error *error) {
    char real[PATH_MAX];
    record_entry input;
    file_version version;
    struct stat about;
    if (role == SPRQI_FILE_UPKEEP || !identify(path, real, &version))
        return SPRQ_OK;
    bool has_links = stat(real, &about) == 0 && about.st_nlink > 1;
    lock_record();
    bool is_input = unpack_entry(json_object_get(record.read, real), &input) ||
                    (has_links && find_linked_input(&version, &input));
    bool refused = is_input && (record.single_job || !(is_on_purpose(role, input.roles) ||
                                                       is_own_work(role, real, &version)));
    unlock_record();
    if (refused)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the output %s would replace the input %s; choose another name", path,
                          input.name);
    return SPRQ_OK;
}

void sprqi_record_single_job(void) {
    record.single_job = true;
}

static void list_inputs(const json_t *outputs, sprqi_builder *names) {
    const char *real;
    json_t *packed;
    json_object_foreach(record.read, real, packed) {
        char found[PATH_MAX];
        record_entry input;
        if (json_object_get(outputs, real) || !find_version(real, &input.version))
            continue;
        unpack_entry(packed, &input);
        /* The working directory may have changed since. */
        bool name_holds = realpath(input.name, found) && strcmp(found, real) == 0;
        const char *name = name_holds ? input.name : real;
        sprqi_builder_append(names, name, strlen(name) + 1);
    }
}

sprq_status sprqi_record_list(const sprq_file *outputs, size_t count, sprqi_builder *names,
                              sprq_error *error) {
    char real[PATH_MAX];
    json_t *left_out = json_object();
    for (size_t i = 0; i < count; i++)
        if (realpath(outputs[i].path, real))
            names->failed |= json_object_set_new_nocheck(left_out, real, json_true()) != 0;
    lock_record();
    bool overflowed = record.overflowed;
    list_inputs(left_out, names);
    unlock_record();
    json_decref(left_out);
    if (overflowed)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "a make rule cannot list more than %d files read; release all the files "
                          "before each job",
                          SPRQ_FILE_MAX_RECORDED);
    return names->failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

sprq_status sprq_file_protect(const char *path, sprq_error *error) {
    SPRQI_REQUIRE(path, error);
    return sprqi_record_read(SPRQI_FILE_BYTES, path, error);
}

void sprq_file_release(const char *path) {
    char real[PATH_MAX];
    lock_record();
    if (!path) {
        json_decref(record.read);
        json_decref(record.written);
        record.read = record.written = NULL;
        record.overflowed = false;
    } else if (realpath(path, real)) {
        json_object_del(record.read, real);
    }
    unlock_record();
}
