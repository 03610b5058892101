/* Building a course from edited files, or with another profile. The input's files replace those of
 * the ROM's extracted folder, which seeds.py leaves with it in $SPRQ_FUZZ_COURSE. */
#include "fuzz/target.h"

#include <fcntl.h>
#include <glob.h>
#include <jansson.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static trial_path in_base(const char *name) {
    trial_path path;
    REQUIRE(getenv("SPRQ_FUZZ_COURSE"));
    snprintf(path.text, sizeof path.text, "%s/%s", getenv("SPRQ_FUZZ_COURSE"), name);
    return path;
}

static sprq_bytes rom;

static void map_rom(void) {
    int file = open(in_base("rom.z64").text, O_RDONLY);
    REQUIRE(file >= 0);
    rom.size = (size_t)lseek(file, 0, SEEK_END);
    rom.data = mmap(NULL, rom.size, PROT_READ, MAP_PRIVATE, file, 0);
    REQUIRE(rom.data != MAP_FAILED && close(file) == 0);
}

/* Links to each file of the extracted folder that the input has not replaced. */
static void link_the_rest(trial *t, const char *pattern) {
    glob_t found;
    REQUIRE(glob(in_base(pattern).text, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        trial_path link = path_of(t, found.gl_pathv[i] + strlen(in_base("").text));
        REQUIRE(access(link.text, F_OK) == 0 || symlink(found.gl_pathv[i], link.text) == 0);
    }
    globfree(&found);
}

/* The input has pixels to lay over a texture's own, since no changed PNG would pass its CRC. */
static bool put_texture(trial *t, const trial_file *file) {
    char name[16 + sizeof file->name];
    sprq_image image;
    snprintf(name, sizeof name, "textures/%s", file->name);
    if (sprq_png_load(in_base(name).text, SPRQ_PNG_INDEXED, &image, NULL) != SPRQ_OK)
        return false;
    memcpy(image.pixels.data, file->content.data, SPRQI_MIN(image.pixels.size, file->content.size));
    bool saved = sprq_png_save(path_of(t, name).text, &image, NULL) == SPRQ_OK;
    sprq_image_free(&image);
    return saved;
}

static bool put_json(trial *t, const trial_file *file) {
    json_t *root = json_loadb(file->content.data, file->content.size, 0, NULL);
    bool parsed = root;
    json_decref(root);
    if (parsed)
        put_file(t, file->name, BYTES(file->content));
    return parsed;
}

/* Opening a course is slow, so none is opened for an input that jansson would refuse. */
static bool make_folder(trial *t) {
    bool usable = false;
    REQUIRE(mkdir(path_of(t, "textures").text, 0700) == 0);
    for (trial_file file; take_file(t, &file);) {
        bool is_json = strstr(file.name, ".json") || strcmp(file.name, "profile") == 0;
        usable = is_json ? put_json(t, &file) : put_texture(t, &file);
        free(file.content.data);
        if (!usable)
            break;
    }
    if (usable) {
        link_the_rest(t, "*.json");
        link_the_rest(t, "textures/*");
    }
    return usable;
}

/* Few blocks of a built ROM differ from the original, and comparing is quicker than digesting. */
static void keep_changes(trial *t, sprq_bytes original, sprq_blob *built) {
    enum { BLOCK = 1 << 14 };
    REQUIRE(built->size >= original.size);
    for (size_t at = 0; at < built->size; at += BLOCK) {
        const char *block = (const char *)built->data + at;
        size_t size = SPRQI_MIN(built->size - at, (size_t)BLOCK);
        if (at + size > original.size || memcmp(block, (const char *)original.data + at, size) != 0)
            keep(t, block, size);
    }
    sprq_blob_free(built);
}

void fuzz_course(trial *t) {
    harness_depth++;
    bool usable = make_folder(t);
    harness_depth--;
    if (!usable)
        return;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    REQUIRE(pthread_once(&once, map_rom) == 0);
    trial_path profile = path_of(t, "profile");
    const char *given = access(profile.text, F_OK) == 0 ? profile.text : NULL;
    sprq_blob built;
    if (ok(t, sprq_course_build(rom, given, t->folder.text, &built, &t->error)))
        keep_changes(t, rom, &built);
}
