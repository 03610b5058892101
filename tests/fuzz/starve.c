/* test-starve TARGET [--all] SEED...: runs each seed again with each of its allocations failing.
 *
 * The run must then fail with SPRQ_ERROR_MEMORY or give the same results. AddressSanitizer finds
 * the leaks. Without --all, only the first allocation from each chain of calls is tried.
 */
#define _GNU_SOURCE /* NOLINT: for dladdr */
#include "target.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <stdio.h>
#include <zlib.h>

enum { MOST_ALLOCATIONS = 1 << 18, CHAINS = 1 << 24, DEEPEST = 6 };

static bool armed, exhausted, try_all;
static size_t made, doomed; /* counted from 1; with none doomed, a run finds those worth trying */
static bool worth_trying[MOST_ALLOCATIONS], chain_seen[CHAINS];

/* Only our own innermost calls count: the linker marks where our code lies. */
static bool is_new_chain(void) {
    extern char __executable_start[], etext[]; /* NOLINT */
    void *calls[64], *chain[DEEPEST] = {0};
    harness_depth++;
    int count = backtrace(calls, SPRQI_COUNT(calls));
    harness_depth--;
    for (int i = 0, ours = 0; i < count && ours < DEEPEST; i++)
        if ((char *)calls[i] >= __executable_start && (char *)calls[i] < etext)
            chain[ours++] = calls[i];
    bool *seen = &chain_seen[crc32_z(0, (const uint8_t *)chain, sizeof chain) % CHAINS];
    bool is_new = !*seen;
    *seen = true;
    return is_new;
}

/* jansson up to 2.14 overruns its heap if a token's buffer cannot grow but the next allocation
 * succeeds. So once such a buffer is refused, everything is. */
static bool may_be_a_token(size_t size, const void *caller) {
    Dl_info place;
    return size >= 32 && (size & (size - 1)) == 0 && dladdr(caller, &place) &&
           strstr(place.dli_fname, "jansson");
}

static bool refuse(size_t size, const void *caller) {
    if (!armed || harness_depth > 0)
        return false;
    bytes_allocated += size;
    REQUIRE(++made < MOST_ALLOCATIONS);
    if (doomed == 0)
        worth_trying[made] = try_all || is_new_chain();
    if (made != doomed && !exhausted)
        return false;
    exhausted |= may_be_a_token(size, caller);
    errno = ENOMEM;
    return true;
}

/* These stand in front of the sanitizer's, for us and for the libraries that we call. */
void *__interceptor_malloc(size_t size);               /* NOLINT */
void *__interceptor_calloc(size_t count, size_t size); /* NOLINT */
void *__interceptor_realloc(void *block, size_t size); /* NOLINT */

#pragma GCC visibility push(default)
void *malloc(size_t size) {
    return refuse(size, __builtin_return_address(0)) ? NULL : __interceptor_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    return refuse(nmemb * size, NULL) ? NULL : __interceptor_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    return refuse(size, NULL) ? NULL : __interceptor_realloc(ptr, size);
}
#pragma GCC visibility pop

static trial run_failing(target run, sprq_blob seed, size_t allocation) {
    made = 0;
    doomed = allocation;
    exhausted = false;
    armed = true;
    trial t = run_trial(run, BYTES(seed));
    armed = false;
    return t;
}

/* Returns the number of faults. */
static int starve(target run, const char *path, size_t *tried) {
    sprq_blob seed;
    REQUIRE(sprq_file_read(path, 0, &seed, NULL) == SPRQ_OK);
    trial fed = run_failing(run, seed, 0);
    int faults = 0;
    for (size_t allocation = 1, count = made; allocation <= count; allocation++) {
        if (!worth_trying[allocation])
            continue;
        trial starved = run_failing(run, seed, allocation);
        bool same = starved.failure.status == fed.failure.status && starved.digest == fed.digest;
        if (!same && !starved.out_of_memory) {
            printf("%s, allocation %zu: %s\n", path, allocation,
                   starved.failure.status ? starved.failure.message : "the results differ");
            faults++;
        }
        ++*tried;
    }
    sprq_blob_free(&seed);
    return faults;
}

int main(int argc, char **argv) {
    REQUIRE(argc > 2);
    try_all = strcmp(argv[2], "--all") == 0;
    size_t tried = 0;
    int faults = 0;
    for (int i = 2 + try_all; i < argc; i++)
        faults += starve(find_target(argv[1]), argv[i], &tried);
    printf("%zu allocations failed in turn, with %d faults\n", tried, faults);
    fflush(stdout);
    return faults > 0 || tried == 0;
}
