/* sprq-bench [--json] [--cold] [GROUP]...: a table, or one JSON object a line. */
#include "harness.h"

#include "base/names.h"

#include <assert.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_GROUPS = 32, MAX_WAYS = 40, ROUNDS = 31, NS_A_SAMPLE = 1000000 };

typedef struct group {
    const char *name;
    void (*run)(void);
} group;

typedef struct way {
    char name[80];
    void (*run)(void *context);
    void *context;
    long runs_a_sample;
    double ns[ROUNDS]; /* for one run, sorted once all are taken */
} way;

sprq_error bench_error;
static group groups[MAX_GROUPS];
static way ways[MAX_WAYS];
static size_t group_count, way_count;
static const char *current_group;
static bool as_json, cold;

void bench_register(const char *name, void (*run)(void)) {
    assert(group_count < MAX_GROUPS);
    groups[group_count].name = name;
    groups[group_count++].run = run;
}

void bench_check(sprq_status status) {
    if (status == SPRQ_OK)
        return;
    fprintf(stderr, "sprq-bench: %s\n", bench_error.message);
    exit(EXIT_FAILURE);
}

void bench_add(void (*run)(void *context), void *context, const char *name_format, ...) {
    assert(way_count < MAX_WAYS);
    way *added = &ways[way_count++];
    *added = (way){.run = run, .context = context, .runs_a_sample = 1};
    va_list arguments;
    va_start(arguments, name_format);
    vsnprintf(added->name, sizeof added->name, name_format, arguments);
    va_end(arguments);
}

static double thread_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void empty_the_caches(void) {
    static char ballast[64 << 20];
    for (size_t at = 0; at < sizeof ballast; at += 64)
        ballast[at]++;
    bench_keep(ballast);
}

static double sample(const way *timed) {
    timed->run(timed->context); /* the way before this one left its own data in the caches */
    if (cold)
        empty_the_caches();
    thread_ns(); /* so that the clock itself is never cold */
    double start = thread_ns();
    for (long i = 0; i < timed->runs_a_sample; i++)
        timed->run(timed->context);
    return (thread_ns() - start) / (double)timed->runs_a_sample;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(const way *timed) {
    return timed->ns[ROUNDS / 2];
}

static void report(const char *job, const way *timed, double units, double yardstick_ns) {
    double ns = median(timed) / units, ratio = median(&ways[0]) / median(timed);
    double spread = (timed->ns[ROUNDS * 3 / 4] - timed->ns[ROUNDS / 4]) / median(timed);
    if (as_json) {
        json_t *row = json_pack("{ss ss ss sf sf sf sf ss sf}", "group", current_group, "job", job,
                                "way", timed->name, "median_ns", ns, "least_ns",
                                timed->ns[0] / units, "spread", spread, "yardsticks",
                                ns / yardstick_ns, "baseline", ways[0].name, "ratio", ratio);
        json_dumpf(row, stdout, JSON_REAL_PRECISION(5));
        json_decref(row);
        putchar('\n');
        return;
    }
    printf("  %-44s %10.2f %s +-%3.0f%% %9.3g yardsticks %7.2fx\n", timed->name,
           ns < 1000 ? ns : ns / 1000, ns < 1000 ? "ns" : "us", spread * 50, ns / yardstick_ns,
           ratio);
}

void bench_compare(double units, const char *job_format, ...) {
    char job[160];
    va_list arguments;
    va_start(arguments, job_format);
    vsnprintf(job, sizeof job, job_format, arguments);
    va_end(arguments);

    bench_add(bench_yardstick, NULL, "yardstick");
    for (way *timed = ways; timed < ways + way_count; timed++)
        while (!cold && sample(timed) * (double)timed->runs_a_sample < NS_A_SAMPLE)
            timed->runs_a_sample *= 2;
    for (int round = 0; round < ROUNDS; round++)
        for (way *timed = ways; timed < ways + way_count; timed++)
            timed->ns[round] = sample(timed);
    for (way *timed = ways; timed < ways + way_count; timed++)
        qsort(timed->ns, ROUNDS, sizeof *timed->ns, ascending);

    double yardstick_ns = median(&ways[--way_count]);
    if (!as_json)
        printf("%s: %s (yardstick %.1f us)\n", current_group, job, yardstick_ns / 1000);
    for (const way *timed = ways; timed < ways + way_count; timed++)
        report(job, timed, units, yardstick_ns);
    fflush(stdout);
    way_count = 0;
}

int main(int argc, char **argv) {
    bool chosen[MAX_GROUPS] = {false}, any_chosen = false;
    for (int i = 1, row; i < argc; i++) {
        bool *flag = strcmp(argv[i], "--json") == 0   ? &as_json
                     : strcmp(argv[i], "--cold") == 0 ? &cold
                                                      : NULL;
        if (flag) {
            *flag = true;
            continue;
        }
        sprqi_names names = {groups, group_count, sizeof *groups};
        bench_check(sprqi_name_find(names, "group", argv[i], &row, &bench_error));
        any_chosen = chosen[row] = true;
    }
    for (size_t i = 0; i < group_count; i++) {
        current_group = groups[i].name;
        if (chosen[i] || !any_chosen)
            groups[i].run();
    }
    return EXIT_SUCCESS;
}
