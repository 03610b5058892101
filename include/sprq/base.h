/** Status codes, errors, memory ranges and SIMD tiers.
 *
 * A call takes its handle or path, then its descriptor or format, its inputs and its outputs. One
 * that can fail returns a sprq_status and takes a sprq_error last, which may be NULL. A descriptor
 * starts with struct_size, which the caller sets to its sizeof; any other field left at zero means
 * the default.
 *
 * A handle is released by its _destroy, and a struct that the library filled by its _free; both
 * accept NULL. The library has no global state, so separate handles may be used on separate
 * threads. Nothing prints or aborts.
 *
 * Marks after a function, a parameter or a field say what its type cannot. They expand to nothing
 * in C, and the bindings for other languages follow them.
 *
 *     SPRQ_KEEPS      The handle goes on using the memory, callbacks
 *                     and handles that this function is given.
 *     SPRQ_SLOW       The function may take long, or uses files.
 *     SPRQ_REENTRANT  The function's callback may use the handle.
 *     SPRQ_C_ONLY     The bindings leave the function out.
 *     SPRQ_IN_OUT     The parameter, or an image's pixels, is changed
 *                     in place.
 *     SPRQ_OPTIONAL   The parameter may be left at zero, or the
 *                     function may return NULL.
 *     SPRQ_HOLDS(T)   The bytes are an array of T, or the integer is
 *                     a member of the enum T.
 *     SPRQ_FLIPS(P)   The field has the bits P_FLIP_X and P_FLIP_Y.
 *     SPRQ_DEFAULT(V) In the bindings, the field starts as V and not
 *                     zero, or a callback that returns nothing gives V.
 */
#ifndef SPRQ_BASE_H
#define SPRQ_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SPRQ_VERSION "2.0.0"

#ifndef SPRQ_API
#if defined(_WIN32) && defined(DLL_EXPORT)
#define SPRQ_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SPRQ_API __attribute__((visibility("default")))
#else
#define SPRQ_API
#endif
#endif

#ifndef SPRQ_KEEPS
#define SPRQ_KEEPS
#define SPRQ_SLOW
#define SPRQ_REENTRANT
#define SPRQ_C_ONLY
#define SPRQ_IN_OUT
#define SPRQ_OPTIONAL
#define SPRQ_HOLDS(type)
#define SPRQ_FLIPS(prefix)
#define SPRQ_DEFAULT(value)
#endif

#ifdef __cplusplus
#define SPRQ_BEGIN_DECLS extern "C" {
#define SPRQ_END_DECLS }
#define SPRQ_LITERAL(type) type
#else
#define SPRQ_BEGIN_DECLS
#define SPRQ_END_DECLS
#define SPRQ_LITERAL(type) (type)
#endif

SPRQ_BEGIN_DECLS

/** What kind of thing failed. */
typedef enum sprq_status {
    SPRQ_OK,
    SPRQ_ERROR_ARGUMENT,    /**< The call is wrong: a null pointer, a short buffer, a bad name. */
    SPRQ_ERROR_DATA,        /**< The input is damaged, or the target cannot represent it. */
    SPRQ_ERROR_UNSUPPORTED, /**< The input is valid, but this library or CPU does not handle it. */
    SPRQ_ERROR_LIMIT,       /**< A stated limit of size or effort was passed. */
    SPRQ_ERROR_MEMORY,      /**< An allocation failed. */
    SPRQ_ERROR_FILE,        /**< A file could not be read or written. */
    SPRQ_ERROR_CANCELLED    /**< The call's sprq_progress asked it to stop. */
} sprq_status;

/** The cause and place of a failure. A call that succeeds leaves it alone. */
typedef struct sprq_error {
    sprq_status status;
    char message[1020]; /**< One line of UTF-8, with no full stop. */
} sprq_error;

/** Memory that the caller lends for reading. SPRQ_BYTES(array) is a whole array. */
typedef struct sprq_bytes {
    const void *data;
    size_t size;
} sprq_bytes;

/** Memory that the caller lends for writing. SPRQ_BUFFER(array) is a whole array. */
typedef struct sprq_buffer {
    void *data;
    size_t size;
} sprq_buffer;

/** Memory that the library allocated. A zero byte follows it, so text is a string. */
typedef struct sprq_blob {
    uint8_t *data;
    size_t size;
} sprq_blob;

/* A whole array, as a sprq_bytes or a sprq_buffer. */
#define SPRQ_BYTES(array) (SPRQ_LITERAL(sprq_bytes){(array), sizeof(array)})
#define SPRQ_BUFFER(array) (SPRQ_LITERAL(sprq_buffer){(array), sizeof(array)})

/** Hears how much of a long call is done, from 0 to 1, many times a second on the caller's thread.
 * If it returns false, the call fails with SPRQ_ERROR_CANCELLED and has no result. */
typedef bool (*sprq_progress)(double done, void *user) SPRQ_DEFAULT(1);

/** An instruction set. Every tier gives the same results. */
typedef enum sprq_tier {
    SPRQ_TIER_BEST, /**< The fastest that this CPU can run. */
    SPRQ_TIER_SCALAR,
    SPRQ_TIER_SSSE3,
    SPRQ_TIER_AVX2,
    SPRQ_TIER_AVX512, /**< With BW, VL and VBMI. */
    SPRQ_TIER_NEON,
    SPRQ_TIER_SIMDE, /**< 128-bit vectors through SIMDe, for other processors and WebAssembly. */
    SPRQ_TIER_COUNT
} sprq_tier;

/** Returns the version of the library in use, which may be newer than SPRQ_VERSION. */
SPRQ_API const char *sprq_version(void);

/** Returns a word for a status, such as "argument", or NULL if it is not one. */
SPRQ_API const char *sprq_status_name(sprq_status status);

/** Releases a blob and empties it. */
SPRQ_API void sprq_blob_free(sprq_blob *blob);

/** Returns the tier that SPRQ_TIER_BEST stands for on this CPU. */
SPRQ_API sprq_tier sprq_tier_best(void);

/** Says whether this build has a tier and this CPU can run it. */
SPRQ_API bool sprq_tier_available(sprq_tier tier);

/** Returns a tier's name, such as "avx2", or NULL if it is not one. */
SPRQ_API const char *sprq_tier_name(sprq_tier tier);

/** Finds a tier by name, in any letter case. It need not be available. */
SPRQ_API sprq_status sprq_tier_from_name(const char *name, sprq_tier *tier, sprq_error *error);

SPRQ_END_DECLS

#endif
