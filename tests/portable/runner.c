/* Runs every registered test without Check. */
#include "support/test.h"

#include <setjmp.h>

enum { MAX_TESTS = 4096 };

static const TTest *tests[MAX_TESTS];
static int test_count;
static jmp_buf on_failure;

void test_register(const char *file, const TTest *test) {
    (void)file;
    tests[test_count++] = test;
}

void abandon_test(void) {
    longjmp(on_failure, 1);
}

static bool passes(const TTest *test) {
    if (setjmp(on_failure))
        return false;
    test->run();
    return true;
}

int main(void) {
    int passed = 0;
    for (int i = 0; i < test_count; i++)
        passed += passes(tests[i]);
    printf("%d passed, %d failed (best tier: %s)\n", passed, test_count - passed,
           sprq_tier_name(sprq_tier_best()));
    return passed == 0 || passed < test_count;
}
