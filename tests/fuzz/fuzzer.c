/* libFuzzer's entry points. $SPRQ_FUZZ_TARGET names the target. */
#include "io/png/decoded.h"
#include "target.h"

#include <signal.h>

void __sanitizer_malloc_hook(void *block, size_t size); /* NOLINT: ASan fixes the name */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static target chosen;

/* ASan maps each large block anew, and faults on a ROM's pages would take a quarter of a run. */
void __sanitizer_malloc_hook(void *block, size_t size) { /* NOLINT: ASan fixes the name */
    sprqi_prefer_large_pages((sprq_buffer){block, size});
}

/* libFuzzer can only count time on the clock, so `ulimit -t` bounds a run instead. */
static void finish(int number) {
    (void)number;
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { /* NOLINT: libFuzzer fixes the types */
    (void)argc, (void)argv;
    chosen = find_target(getenv("SPRQ_FUZZ_TARGET"));
    signal(SIGXCPU, finish);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    run_trial(chosen, (sprq_bytes){data, size});
    /* libFuzzer would take the record of files read for a leak, and run each input twice. */
    sprq_file_release(NULL);
    return 0;
}
