/* What every C test includes. Tests under core/ use only libc and the ck_assert macros that
 * portable/check.h has, so that they also run on other processors. */
#ifndef SPRQ_TEST_H
#define SPRQ_TEST_H

#include "sprq/base.h"

#include <check.h>
#include <string.h>

/* Defines a test and adds it to the suite named after its file. */
#define TEST(name) TEST_IF(name, true)

/* A test that needs `path` among the public samples (see files.h), and is skipped without it. */
#define SHARED_TEST(name, path) TEST_IF(name, shared_path(path) || test_skip(#name, path))

#define TEST_IF(name, wanted)                                                                      \
    static void name##_body(void);                                                                 \
    START_TEST(name) {                                                                             \
        name##_body();                                                                             \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_register(void) {                               \
        if (wanted)                                                                                \
            test_register(__FILE__, name);                                                         \
    }                                                                                              \
    static void name##_body(void)

void test_register(const char *file, const TTest *test);
/* Reports the skip, and returns false. */
bool test_skip(const char *name, const char *missing);

/* For the last argument of calls inside ASSERT_OK and ASSERT_FAILS. */
extern sprq_error test_error;

#define ASSERT_OK(call) test_assert_status(call, SPRQ_OK, "", __FILE__, __LINE__)
/* The call must fail with `status` and a message that contains `words`. */
#define ASSERT_FAILS(call, status, words)                                                          \
    test_assert_status(call, status, words, __FILE__, __LINE__)
void test_assert_status(sprq_status got, sprq_status expected, const char *words, const char *file,
                        int line);

#define FOR_EACH_TIER(tier)                                                                        \
    for (sprq_tier tier = SPRQ_TIER_SCALAR; (tier) < SPRQ_TIER_COUNT; (tier) = test_next_tier(tier))
sprq_tier test_next_tier(sprq_tier tier);

#endif
