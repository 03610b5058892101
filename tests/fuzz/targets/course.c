/* Building a course from edited files, or with another profile. The input's files replace those of
 * the ROM and its extracted folder, which seeds.py leaves in $SPRQ_FUZZ_COURSE. */
#include "fuzz/target.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

/* Links to every file of the extracted folder that the input has not replaced. */
static void link_the_rest(trial *t, const char *base) {
    trial_path pattern;
    glob_t found;
    harness_depth++;
    snprintf(pattern.text, sizeof pattern.text, "%s/*", base);
    REQUIRE(glob(pattern.text, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        trial_path link = path_of(t, strrchr(found.gl_pathv[i], '/') + 1);
        REQUIRE(access(link.text, F_OK) == 0 || symlink(found.gl_pathv[i], link.text) == 0);
    }
    globfree(&found);
    harness_depth--;
}

void fuzz_course(trial *t) {
    sprq_blob rom, built;
    REQUIRE(getenv("SPRQ_FUZZ_COURSE"));
    take_folder(t);
    link_the_rest(t, getenv("SPRQ_FUZZ_COURSE"));
    trial_path profile = path_of(t, "profile");
    const char *given = access(profile.text, F_OK) == 0 ? profile.text : NULL;
    if (!ok(t, sprq_file_read(path_of(t, "rom.z64").text, 0, &rom, &t->error)))
        return;
    if (ok(t, sprq_course_build(BYTES(rom), given, t->folder.text, &built, &t->error)))
        keep_blob(t, &built);
    sprq_blob_free(&rom);
}
