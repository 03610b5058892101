/* Each of the compositor's kernels alone, on random input, for its test and its benchmark. */
#ifndef SPRQ_KERNEL_TRIALS_H
#define SPRQ_KERNEL_TRIALS_H

#include "compose/compositor.h"

typedef struct kernel_trial {
    const char *name;
    /* Where a tier lacks the kernel, this does its work with the kernels that it stands for. */
    void (*run)(const sprqi_kernels *kernels, int variant);
    int variant;
} kernel_trial;

extern const kernel_trial kernel_trials[];
extern const size_t kernel_trial_count;

/* Sets every kernel of a tier. */
void kernel_trial_choose(sprqi_kernels *kernels, sprq_tier tier);

/* Makes the input, for a line of `width` pixels: a multiple of 32, from 64 to 256. */
void kernel_trial_prepare(const kernel_trial *trial, uint64_t seed, int width);

/* A hash of all that the last run gave, and that the kernel's header specifies. */
uint32_t kernel_trial_result(void);

#endif
