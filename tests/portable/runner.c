/* Runs every registered test without Check. */
#include "support/test.h"

enum { MAX_TESTS = 4096 };

static const TTest *tests[MAX_TESTS];
static int test_count;

void test_register(const char *file, const TTest *test) {
    (void)file;
    tests[test_count++] = test;
}

int main(void) {
    for (int i = 0; i < test_count; i++)
        tests[i]->run();
    printf("%d passed, 0 failed (best tier: %s)\n", test_count, sprq_tier_name(sprq_tier_best()));
    return test_count == 0;
}
