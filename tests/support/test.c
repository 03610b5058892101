#include "support/test.h"

sprq_error test_error;

void test_assert_status(sprq_status got, sprq_status expected, const char *words, const char *file,
                        int line) {
    if (got == expected && (got == SPRQ_OK || strstr(test_error.message, words)))
        return;
    ck_abort_msg("%s:%d: expected %s \"%s\", got %s \"%s\"", file, line, sprq_status_name(expected),
                 words, sprq_status_name(got), got == SPRQ_OK ? "" : test_error.message);
}

sprq_tier test_next_tier(sprq_tier tier) {
    do
        tier++;
    while (tier < SPRQ_TIER_COUNT && !sprq_tier_available(tier));
    return tier;
}
