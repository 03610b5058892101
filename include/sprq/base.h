/** Status codes, errors, memory ranges and SIMD tiers.
 *
 * A function's arguments come in this order: its handle or path, its descriptor or format, its
 * inputs, and its outputs. A descriptor is a struct of options. It starts with struct_size, which
 * you set to the struct's sizeof. Any other field that you leave at zero takes its default.
 *
 * A function that can fail returns a sprq_status. Its last argument is a sprq_error, which receives
 * the cause and may be NULL. As a rule, a mistake in the call fails with SPRQ_ERROR_ARGUMENT: a
 * NULL pointer that is not optional, a number out of range, an unknown name, or a buffer that is
 * too short. Bad content, such as a damaged stream, fails with SPRQ_ERROR_DATA.
 *
 * Release a handle with its _destroy function, and a struct that the library filled with its _free
 * function. Both accept NULL. The library has no global state, so separate handles may be used on
 * separate threads. Nothing prints or aborts.
 *
 * The annotations below follow a function, a parameter or a field, and say what its type cannot.
 * They expand to nothing in C. The bindings for other languages are generated from them.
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

/** The result of a call: success, or the kind of failure. */
typedef enum sprq_status {
    SPRQ_OK,
    SPRQ_ERROR_ARGUMENT,    /**< The call is wrong: a null pointer, a short buffer, a bad name. */
    SPRQ_ERROR_DATA,        /**< The input is damaged, or the target cannot represent it. */
    SPRQ_ERROR_UNSUPPORTED, /**< The input is valid, but this library or CPU does not handle it. */
    SPRQ_ERROR_LIMIT,       /**< A documented limit on size or effort was exceeded. */
    SPRQ_ERROR_MEMORY,      /**< An allocation failed. */
    SPRQ_ERROR_FILE,        /**< A file could not be read or written. */
    SPRQ_ERROR_CANCELLED    /**< The call's sprq_progress asked it to stop. */
} sprq_status;

/** The cause and place of a failure. A call that succeeds does not change it. */
typedef struct sprq_error {
    sprq_status status;
    char message[1020]; /**< One line of UTF-8, with no full stop. */
} sprq_error;

/** Memory that the caller lends for reading. SPRQ_BYTES(array) describes a whole array. */
typedef struct sprq_bytes {
    const void *data;
    size_t size;
} sprq_bytes;

/** Memory that the caller lends for writing. SPRQ_BUFFER(array) describes a whole array. */
typedef struct sprq_buffer {
    void *data;
    size_t size;
} sprq_buffer;

/** Memory that the library allocated. A zero byte follows the data, so text in it is a C string. */
typedef struct sprq_blob {
    uint8_t *data;
    size_t size;
} sprq_blob;

/* A whole array, as a sprq_bytes or a sprq_buffer. */
#define SPRQ_BYTES(array) (SPRQ_LITERAL(sprq_bytes){(array), sizeof(array)})
#define SPRQ_BUFFER(array) (SPRQ_LITERAL(sprq_buffer){(array), sizeof(array)})

/** Receives the progress of a long call, from 0 to 1. It is called many times a second, on the
 * caller's thread. If it returns false, the call fails with SPRQ_ERROR_CANCELLED and has no
 * result. */
typedef bool (*sprq_progress)(double done, void *user) SPRQ_DEFAULT(1);

/** A SIMD tier: the instruction set that the inner loops use. All tiers give the same results. */
typedef enum sprq_tier {
    SPRQ_TIER_BEST, /**< The fastest that this CPU can run. */
    SPRQ_TIER_SCALAR,
    SPRQ_TIER_SSSE3,
    SPRQ_TIER_AVX2,
    SPRQ_TIER_AVX512, /**< With the BW, VL and VBMI extensions. */
    SPRQ_TIER_NEON,
    SPRQ_TIER_SIMDE, /**< 128-bit vectors through SIMDe, for other processors and WebAssembly. */
    SPRQ_TIER_COUNT
} sprq_tier;

/** Returns the version of the library in use, which may be newer than SPRQ_VERSION. */
SPRQ_API const char *sprq_version(void);

/** Returns a status's name, such as "argument", or NULL for an unknown value. */
SPRQ_API const char *sprq_status_name(sprq_status status);

/** Releases a blob and empties it. */
SPRQ_API void sprq_blob_free(sprq_blob *blob);

/** Returns the tier that SPRQ_TIER_BEST stands for on this CPU. */
SPRQ_API sprq_tier sprq_tier_best(void);

/** Returns true if this build includes the tier and this CPU can run it. */
SPRQ_API bool sprq_tier_available(sprq_tier tier);

/** Returns a tier's name, such as "avx2", or NULL for an unknown value. */
SPRQ_API const char *sprq_tier_name(sprq_tier tier);

/** Finds a tier by name, in any letter case, even if it is not available on this CPU. */
SPRQ_API sprq_status sprq_tier_from_name(const char *name, sprq_tier *tier, sprq_error *error);

SPRQ_END_DECLS

#endif
