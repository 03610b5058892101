/* The part of Check that tests/core uses, for targets that have no build of it. */
#ifndef SPRQ_PORTABLE_CHECK_H
#define SPRQ_PORTABLE_CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct TTest {
    void (*run)(void);
} TTest;

#define START_TEST(name)                                                                           \
    static void name##_run(void);                                                                  \
    static const TTest name[] = {{name##_run}};                                                    \
    static void name##_run(void)
#define END_TEST

_Noreturn void abandon_test(void);

#define ck_abort_msg(...)                                                                          \
    (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), abandon_test())
#define ck_assert_msg(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(condition) ck_assert_msg(condition, "%s", #condition)

#define ck_assert_int_eq(a, b) ck_assert((long long)(a) == (long long)(b))
#define ck_assert_int_ne(a, b) ck_assert((long long)(a) != (long long)(b))
#define ck_assert_int_lt(a, b) ck_assert((long long)(a) < (long long)(b))
#define ck_assert_int_le(a, b) ck_assert((long long)(a) <= (long long)(b))
#define ck_assert_int_gt(a, b) ck_assert((long long)(a) > (long long)(b))
#define ck_assert_int_ge(a, b) ck_assert((long long)(a) >= (long long)(b))
#define ck_assert_uint_eq(a, b) ck_assert((unsigned long long)(a) == (unsigned long long)(b))
#define ck_assert_uint_lt(a, b) ck_assert((unsigned long long)(a) < (unsigned long long)(b))
#define ck_assert_uint_le(a, b) ck_assert((unsigned long long)(a) <= (unsigned long long)(b))
#define ck_assert_uint_gt(a, b) ck_assert((unsigned long long)(a) > (unsigned long long)(b))
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)
#define ck_assert_mem_ne(a, b, size) ck_assert(memcmp(a, b, size) != 0)
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_null(a) ck_assert((a) == NULL)
#define ck_assert_ptr_nonnull(a) ck_assert((a) != NULL)

#endif
