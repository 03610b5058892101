/* The compositor's kernels, on every tier, against their plain C. This program has the library's
 * hidden functions, which the core's tests do not. */
#include "support/kernel_trials.h"
#include "support/test.h"

static uint32_t result_of(const kernel_trial *trial, int seed, sprq_tier tier) {
    sprqi_kernels kernels;
    kernel_trial_choose(&kernels, tier);
    kernel_trial_prepare(trial, (uint64_t)seed, 64 + seed % 7 * 32);
    trial->run(&kernels, trial->variant);
    return kernel_trial_result();
}

TEST(every_tier_gives_what_the_plain_kernel_gives) {
    for (const kernel_trial *trial = kernel_trials; trial < kernel_trials + kernel_trial_count;
         trial++) {
        bool varies = false;
        uint32_t first = result_of(trial, 0, SPRQ_TIER_SCALAR);
        for (int seed = 0; seed < 28; seed++) {
            uint32_t expected = result_of(trial, seed, SPRQ_TIER_SCALAR);
            varies |= expected != first;
            FOR_EACH_TIER (tier)
                ck_assert_msg(result_of(trial, seed, tier) == expected, "%s on %s, seed %d",
                              trial->name, sprq_tier_name(tier), seed);
        }
        ck_assert_msg(varies, "%s gives nothing to compare", trial->name);
    }
}
