/* Runs every registered test. CK_RUN_SUITE=name picks the tests of name.c. */
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static SRunner *runner;

void test_register(const char *file, const TTest *test) {
    enum { MAX_FILES = 256, SECONDS_ALLOWED = 300 };
    static char names[MAX_FILES][64];
    static const char *last_file = "";
    static TCase *tests;
    static int file_count;
    if (!runner)
        runner = srunner_create(NULL);
    if (strcmp(file, last_file) != 0) {
        const char *base = strrchr(file, '/') + 1;
        char *name = names[file_count++];
        snprintf(name, sizeof *names, "%.*s", (int)strcspn(base, "."), base);
        Suite *suite = suite_create(name);
        tests = tcase_create(name);
        tcase_set_timeout(tests, SECONDS_ALLOWED);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
        last_file = file;
    }
    tcase_add_test(tests, test);
}

bool test_skip(const char *name, const char *missing) {
    printf("1 skipped: %s, since the public samples lack %s\n", name, missing);
    fflush(stdout); /* or each test's process would print it again */
    return false;
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
