#define _GNU_SOURCE /* NOLINT: for memmem */
#include "target.h"

#include <ctype.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

_Thread_local volatile int harness_depth;
size_t bytes_allocated;

target find_target(const char *name) {
    static const struct {
        const char *name;
        target run;
    } targets[] = {{"assembly", fuzz_assembly},
                   {"codecs", fuzz_codecs},
                   {"compression", fuzz_compression},
                   {"consoles", fuzz_consoles},
                   {"converter", fuzz_converter},
                   {"course", fuzz_course},
                   {"mod_files", fuzz_mod_files},
                   {"mod_memory", fuzz_mod_memory},
                   {"pictures", fuzz_pictures},
                   {"rom", fuzz_rom},
                   {"scenes", fuzz_scenes},
                   {"sonic", fuzz_sonic},
                   {"sprites", fuzz_sprites},
                   {"pipeline", fuzz_pipeline},
                   {"stage", fuzz_stage},
                   {"stored_art", fuzz_stored_art},
                   {"tiled", fuzz_tiled},
                   {"course_rom", fuzz_course_rom},
                   {"flipbooks", fuzz_flipbooks}};
    for (size_t i = 0; name && i < SPRQI_COUNT(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].run;
    stop(__FILE__, __LINE__, "the target is a file of tests/fuzz/targets");
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

trial run_trial(target run, sprq_bytes input) {
    trial t = {.input = input};
    run(&t);
    harness_depth++;
    REQUIRE(!t.folder.text[0] || nftw(t.folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
    harness_depth--;
    return t;
}

void stop(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: it is not so that %s\n", file, line, condition);
    abort();
}

bool ok(trial *t, sprq_status status) {
    if (status == SPRQ_OK)
        return true;
    REQUIRE(t->error.status == status && t->error.message[0]);
    REQUIRE(!strchr(t->error.message, '\n'));
    if (t->failure.status == SPRQ_OK)
        t->failure = t->error;
    t->out_of_memory |= status == SPRQ_ERROR_MEMORY;
    t->error.status = SPRQ_OK;
    return false;
}

sprq_buffer spare(size_t size) {
    harness_depth++;
    sprq_buffer memory = {calloc(1, size), size}; /* NOLINT: an empty block is meant */
    harness_depth--;
    REQUIRE(memory.data);
    return memory;
}

static const char *advance(trial *t, size_t size) {
    const char *start = t->input.data;
    t->input = (sprq_bytes){start + size, t->input.size - size};
    return start;
}

unsigned take_byte(trial *t) {
    return t->input.size > 0 ? (uint8_t)*advance(t, 1) : 0;
}

unsigned take_word(trial *t) {
    unsigned high = take_byte(t);
    return high << 8 | take_byte(t);
}

static sprq_buffer take(trial *t, size_t size) {
    sprq_buffer block = spare(SPRQI_MIN(size, t->input.size));
    memcpy(block.data, advance(t, block.size), block.size);
    return block;
}

sprq_buffer take_block(trial *t) {
    return take(t, take_word(t));
}

sprq_buffer take_rest(trial *t) {
    return take(t, t->input.size);
}

static const char file_mark[] = "\n=== ";

static size_t distance_to_mark(const trial *t) {
    const char *mark = memmem(t->input.data, t->input.size, file_mark, strlen(file_mark));
    return mark ? (size_t)(mark - (const char *)t->input.data) : t->input.size;
}

bool take_file(trial *t, trial_file *file) {
    advance(t, distance_to_mark(t));
    if (t->input.size == 0)
        return false;
    advance(t, strlen(file_mark));
    *file = (trial_file){.name = "_"};
    unsigned next = take_byte(t);
    /* No name can lead out of the folder, since none starts with a dot or has a slash. */
    for (size_t i = 0; next > ' ' && i + 1 < sizeof file->name; next = take_byte(t), i++)
        file->name[i] = (char)(next == '/' || (next == '.' && i == 0) ? '_' : next);
    size_t size = 0;
    while (next >= ' ' && isdigit(next = take_byte(t)))
        size = (size * 10 + next - '0') % MOST_BYTES;
    size_t given = distance_to_mark(t);
    const char *start = advance(t, given);
    file->content = spare(size ? size : given);
    for (size_t at = 0; given > 0 && at < file->content.size; at += given)
        memcpy((char *)file->content.data + at, start, SPRQI_MIN(given, file->content.size - at));
    return true;
}

trial_path path_of(trial *t, const char *name) {
    trial_path path;
    if (!t->folder.text[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(t->folder.text, sizeof t->folder.text, "%s/sprq-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(t->folder.text));
    }
    int length = snprintf(path.text, sizeof path.text, "%s/%s", t->folder.text, name);
    REQUIRE((size_t)length < sizeof path.text);
    return path;
}

void put_file(trial *t, const char *name, sprq_bytes content) {
    int file = open(path_of(t, name).text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    REQUIRE(file >= 0 && write(file, content.data, content.size) == (ssize_t)content.size);
    close(file);
}

trial_path take_folder(trial *t) {
    trial_path first = path_of(t, "");
    trial_file file;
    for (int count = 0; take_file(t, &file); count++) {
        if (count == 0)
            first = path_of(t, file.name);
        put_file(t, file.name, BYTES(file.content));
        free(file.content.data);
    }
    return first;
}

sprq_output_desc take_output(trial *t, const trial_path *prefix) {
    unsigned format = take_byte(t);
    unsigned compression = take_byte(t) % (SPRQ_LZ_FORMAT_COUNT + 1);
    return (sprq_output_desc){.struct_size = sizeof(sprq_output_desc),
                              .prefix = prefix->text,
                              .format = format % SPRQ_OUTPUT_FORMAT_COUNT,
                              .bank = (int)format / SPRQ_OUTPUT_FORMAT_COUNT,
                              .compression =
                                  compression ? sprq_lz_format_name(compression - 1) : NULL};
}

sprq_toolchain toolchain_of(const sprq_output_desc *output) {
    sprq_toolchain toolchain;
    if (sprq_toolchain_from_name(sprq_output_format_name(output->format), &toolchain, NULL))
        return SPRQ_TOOLCHAIN_NONE;
    return toolchain;
}

void keep(trial *t, const void *data, size_t size) {
    uint8_t copy[4096]; /* the sanitizer checks memcpy, but not zlib */
    for (size_t at = 0; at < size; at += sizeof copy) {
        size_t length = SPRQI_MIN(sizeof copy, size - at);
        memcpy(copy, (const uint8_t *)data + at, length);
        t->digest = (uint32_t)crc32_z(t->digest, copy, length);
    }
}

void keep_text(trial *t, const char *text) {
    keep(t, text, strlen(text));
}

void keep_blob(trial *t, sprq_blob *blob) {
    keep(t, blob->data, blob->size);
    sprq_blob_free(blob);
}

void keep_image(trial *t, sprq_image *image) {
    keep(t, image->pixels.data, image->pixels.size);
    keep(t, image->palette.data, image->palette.size);
    sprq_image_free(image);
}
