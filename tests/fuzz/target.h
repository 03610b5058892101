/* A target feeds one input to a family of parsers, and uses whatever they accept.
 *
 * libFuzzer drives the targets with hostile inputs (fuzzer.c). The tests drive them with their
 * seeds, failing each allocation in turn (starve.c) and on several threads at once (threads.c).
 */
#ifndef SPRQ_TARGET_H
#define SPRQ_TARGET_H

#include "base/compiler.h"
#include "sprq/io.h"

#include <stdlib.h>
#include <string.h>

/* Larger pictures are only slower, and the limits have tests of their own. */
enum { MOST_PIXELS = 1 << 18, MOST_BYTES = 1 << 20 };

typedef struct trial_path {
    char text[512];
} trial_path;

/* One run of a target. */
typedef struct trial {
    sprq_bytes input;   /* what has not been taken yet */
    trial_path folder;  /* empty; path_of makes it */
    uint32_t digest;    /* of all the results */
    sprq_error error;   /* for the last argument of each call */
    sprq_error failure; /* the first that there was */
    bool out_of_memory;
} trial;

typedef void (*target)(trial *t);

void fuzz_assembly(trial *t);
void fuzz_codecs(trial *t);
void fuzz_compression(trial *t);
void fuzz_consoles(trial *t);
void fuzz_converter(trial *t);
void fuzz_course(trial *t);
void fuzz_course_rom(trial *t);
void fuzz_flipbooks(trial *t);
void fuzz_mod_files(trial *t);
void fuzz_mod_memory(trial *t);
void fuzz_pictures(trial *t);
void fuzz_pipeline(trial *t);
void fuzz_rom(trial *t);
void fuzz_scenes(trial *t);
void fuzz_sonic(trial *t);
void fuzz_sprites(trial *t);
void fuzz_stage(trial *t);
void fuzz_stored_art(trial *t);
void fuzz_tiled(trial *t);

/* Stops the program if there is no such target. */
target find_target(const char *name);

/* Runs a target in a new folder under $TMPDIR, which it then removes. */
trial run_trial(target run, sprq_bytes input);

#define REQUIRE(condition) ((condition) ? (void)0 : stop(__FILE__, __LINE__, #condition))
_Noreturn void stop(const char *file, int line, const char *condition);

/* Says whether a call succeeded, and checks that a failure comes with its message. */
bool ok(trial *t, sprq_status status);

/* These take from the front of the input, and give zeros once it runs out. */
unsigned take_byte(trial *t);
unsigned take_word(trial *t);
/* The bytes after a word that counts them, or all that are left. Each is a block of its own, so
 * that the sanitizer sees a read past its end. */
sprq_buffer take_block(trial *t);
sprq_buffer take_rest(trial *t);

/* Several files in one input: each follows a line "=== NAME". After "=== NAME SIZE" the content is
 * repeated or cut to that size. The caller frees it. */
typedef struct trial_file {
    char name[64];
    sprq_buffer content;
} trial_file;
bool take_file(trial *t, trial_file *file);

/* Writes the files that are left in the folder, and gives the path of the first. */
trial_path take_folder(trial *t);

/* Takes an output format, a bank and a compression, for files named after `prefix`. */
sprq_output_desc take_output(trial *t, const trial_path *prefix);
/* The toolchain that art must be made for, to be written in that format. */
sprq_toolchain toolchain_of(const sprq_output_desc *output);

trial_path path_of(trial *t, const char *name);
void put_file(trial *t, const char *name, sprq_bytes content);

/* These add a result to the digest, which reads every byte of it. The last two release it. */
void keep(trial *t, const void *data, size_t size);
void keep_text(trial *t, const char *text);
void keep_blob(trial *t, sprq_blob *blob);
void keep_image(trial *t, sprq_image *image);

#define BYTES(memory) ((sprq_bytes){(memory).data, (memory).size})

/* Memory for the target's own use, which starve.c never refuses. It is zeroed. */
sprq_buffer spare(size_t size);

/* While this is above 0, allocations are the harness's own. Compilers assume that malloc
 * reads no such thing, hence volatile. */
extern _Thread_local volatile int harness_depth;

/* What the libraries have asked for. Only starve.c counts it. */
extern size_t bytes_allocated;

#endif
