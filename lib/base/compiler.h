/* What differs between compilers, and between the library and the single header. */
#ifndef SPRQI_COMPILER_H
#define SPRQI_COMPILER_H

/* Marks a function that is shared between files but not exported. The single header makes it
 * static. */
#ifndef SPRQI_PRIVATE
#define SPRQI_PRIVATE
#endif

/* For Microsoft's target, clang has GNU C's attributes and built-ins but hides __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define SPRQI_GNU_C 1
#else
#define SPRQI_GNU_C 0
#endif

/* In tests and debug builds, compiling takes longer than running. */
#if defined(SPRQ_EMULATE_TIERS) || (SPRQI_GNU_C && !defined(__OPTIMIZE__))
#define SPRQI_INLINE static inline __attribute__((unused))
#define SPRQI_NOINLINE __attribute__((noinline))
#define SPRQI_UNROLL
#elif SPRQI_GNU_C
#define SPRQI_INLINE static inline __attribute__((always_inline, unused))
#define SPRQI_NOINLINE __attribute__((noinline))
/* Given a count, clang unrolls before inlining has made the bounds constant. */
#if defined(__clang__)
#define SPRQI_UNROLL _Pragma("clang loop unroll(full)")
#pragma clang diagnostic ignored "-Wpass-failed" /* a loop whose bounds vary stays a loop */
#else
#define SPRQI_UNROLL _Pragma("GCC unroll 16")
#endif
#else
#define SPRQI_INLINE static __forceinline
#define SPRQI_NOINLINE __declspec(noinline)
#define SPRQI_UNROLL
#endif

#if defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define SPRQI_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SPRQI_PRINTF(format_index)
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SPRQI_UNREACHABLE __builtin_unreachable()
#else
#define SPRQI_UNREACHABLE __assume(0)
#endif

#ifdef __cplusplus
#define SPRQI_ALIGNED(bytes) alignas(bytes)
#else
#define SPRQI_ALIGNED(bytes) _Alignas(bytes)
#endif

/* States what internal callers must ensure. Only test builds check it. */
#if defined(SPRQ_ASSERTIONS) || defined(SPRQ_EMULATE_TIERS)
#include <assert.h>
#define SPRQI_ASSERT(condition) assert(condition)
#else
#define SPRQI_ASSERT(condition) ((void)sizeof(condition))
#endif

/* For a branch in a hot loop that is seldom taken. */
#if defined(__GNUC__)
#define SPRQI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define SPRQI_UNLIKELY(condition) (condition)
#endif

#define SPRQI_COUNT(array) (sizeof(array) / sizeof *(array))
#define SPRQI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SPRQI_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
