/* Timing several ways of doing one job beside each other. */
#ifndef SPRQ_HARNESS_H
#define SPRQ_HARNESS_H

#include "base/compiler.h"
#include "sprq/base.h"

/* Defines a group of benchmarks, which `./run bench NAME` runs alone. */
#define BENCH_GROUP(name)                                                                          \
    static void name##_group(void);                                                                \
    __attribute__((constructor)) static void name##_register(void) {                               \
        bench_register(#name, name##_group);                                                       \
    }                                                                                              \
    static void name##_group(void)

void bench_register(const char *name, void (*run)(void));

/* Adds one way of doing the next job. The first is the baseline that ratios refer to. `context`
 * must last until bench_compare. */
void bench_add(void (*run)(void *context), void *context, const char *name_format, ...)
    SPRQI_PRINTF(3);

/* Times the ways added so far in alternation, and reports them. One run is `units` of the job,
 * such as 1 frame or 1000 pushes; times are for one unit. */
void bench_compare(double units, const char *job_format, ...) SPRQI_PRINTF(2);

/* Makes the optimiser assume that all memory reachable from `pointer` is read and written. */
static inline void bench_keep(const void *pointer) {
    __asm__ volatile("" : : "g"(pointer) : "memory");
}

/* Ends the program with the error's message unless `status` is SPRQ_OK. */
extern sprq_error bench_error;
void bench_check(sprq_status status);

/* The unit that carries between machines: a scalar palette lookup over 320x224 pixels. */
void bench_yardstick(void *unused);

#endif
