/* test-threads TARGET SEED...: runs the seeds on two threads at once, for ThreadSanitizer. */
#include "target.h"

#include <pthread.h>

typedef struct job {
    char **arguments;
    uint32_t digest;
} job;

static void *run_seeds(void *context) {
    job *mine = context;
    for (char **path = mine->arguments + 2; *path; path++) {
        sprq_blob seed;
        REQUIRE(sprq_file_read(*path, 0, &seed, NULL) == SPRQ_OK);
        mine->digest += run_trial(find_target(mine->arguments[1]), BYTES(seed)).digest;
        sprq_blob_free(&seed);
    }
    return NULL;
}

int main(int argc, char **argv) {
    REQUIRE(argc > 2);
    job jobs[] = {{argv, 0}, {argv, 0}};
    pthread_t other;
    REQUIRE(pthread_create(&other, NULL, run_seeds, &jobs[0]) == 0);
    run_seeds(&jobs[1]);
    pthread_join(other, NULL);
    REQUIRE(jobs[0].digest == jobs[1].digest);
    return 0;
}
