/* The compositor's kernels alone, on a line of 256 pixels, with plain C as the baseline. */
#include "harness.h"
#include "support/kernel_trials.h"

static const kernel_trial *trial;

static void run(void *kernels) {
    trial->run(kernels, trial->variant);
}

BENCH_GROUP(kernels) {
    static sprqi_kernels kernels[SPRQ_TIER_COUNT];
    for (trial = kernel_trials; trial < kernel_trials + kernel_trial_count; trial++) {
        kernel_trial_prepare(trial, 0, 256);
        for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++) {
            if (!sprq_tier_available(tier))
                continue;
            kernel_trial_choose(&kernels[tier], tier);
            bench_add(run, &kernels[tier], "%s", sprq_tier_name(tier));
        }
        bench_compare(1, "%s", trial->name);
    }
}
