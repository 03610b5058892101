/** Reading and patching the pointers and floats that big-endian MIPS code holds in its
 * instructions.
 *
 * MIPS code builds a 32-bit constant in two halves. A lui instruction sets the high half, and a
 * later instruction adds the low half. These functions identify a constant by the offsets of the
 * two instructions in the code, `high` and `low`. For a lone instruction, both offsets are the
 * same.
 */
#ifndef SPRQ_MIPS_H
#define SPRQ_MIPS_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The kind of instruction that supplies a constant's low half. */
typedef enum sprq_mips_kind {
    /** There is none. The instruction is a lone lui, or `addiu reg, zero, 0`, which can become
     * one. */
    SPRQ_MIPS_LONE,
    SPRQ_MIPS_ORI,
    SPRQ_MIPS_ADDIU,
    SPRQ_MIPS_LW,     /**< A lw. The constant is the address that it loads from. */
    SPRQ_MIPS_ACCESS, /**< Any other load or store. The constant is its address. */
    SPRQ_MIPS_KIND_COUNT
} sprq_mips_kind;

/** A constant and its place. */
typedef struct sprq_mips_constant {
    size_t high, low;
    uint32_t value;
    float as_float; /**< The same bits, read as a float. */
    sprq_mips_kind kind;
    int target; /**< The number of the register that the lui sets. */
} sprq_mips_constant;

/** Returns a kind's name, such as "addiu", or NULL for an unknown value. */
SPRQ_API const char *sprq_mips_kind_name(sprq_mips_kind kind);

/** Finds a kind by name, in any letter case. */
SPRQ_API sprq_status sprq_mips_kind_from_name(const char *name, sprq_mips_kind *kind,
                                              sprq_error *error);

/** Reads the constant at `high` and `low`. It fails if those instructions do not form one. */
SPRQ_API sprq_status sprq_mips_read(sprq_bytes code, size_t high, size_t low,
                                    sprq_mips_constant *constant, sprq_error *error);

/** Checks a constant as sprq_mips_read does, and rewrites both of its halves.
 *
 * For a lone instruction, it fails unless the value's low half is zero. It also fails if the lui
 * would have to change and sprq_mips_find shows that another constant shares it.
 */
SPRQ_API sprq_status sprq_mips_write(sprq_buffer code, size_t high, size_t low, uint32_t value,
                                     sprq_error *error);

/** Writes each constant's `value` at its `high` and `low`, as sprq_mips_write does.
 *
 * A shared lui may change if every constant that shares it is given, and all need the same high
 * half. A failure changes nothing.
 */
SPRQ_API sprq_status sprq_mips_write_all(sprq_buffer code, const sprq_mips_constant *constants,
                                         size_t count, sprq_error *error);

/** Writes the bits of a finite float as sprq_mips_write does. Nothing is rounded to make it fit. */
SPRQ_API sprq_status sprq_mips_write_float(sprq_buffer code, size_t high, size_t low, float value,
                                           sprq_error *error);

/** Finds the pairs of instructions whose constant is from `least` to `most`, in order of `low`.
 *
 * A lui can pair with any of the next 1,024 instructions. It stops counting sooner if its register
 * is overwritten, or is lost in a call or return that no branch skips. The first `capacity` pairs
 * are stored, and `count` receives how many there are in all.
 */
SPRQ_API sprq_status sprq_mips_find(sprq_bytes code, uint32_t least, uint32_t most,
                                    sprq_mips_constant *constants, size_t capacity, size_t *count,
                                    sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
