/** Pointers and floats that big-endian MIPS code holds in its instructions.
 *
 * A constant is named by two offsets into the code: `high`, of its lui, and `low`, of the
 * instruction that completes it. They are the same for a lone instruction.
 */
#ifndef SPRQ_MIPS_H
#define SPRQ_MIPS_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** What completes a constant. */
typedef enum sprq_mips_kind {
    SPRQ_MIPS_LONE, /**< Nothing: a lui alone, or `addiu reg, zero, 0`, which can become one. */
    SPRQ_MIPS_ORI,
    SPRQ_MIPS_ADDIU,
    SPRQ_MIPS_LW,     /**< The value is the address that it loads from. */
    SPRQ_MIPS_ACCESS, /**< Likewise, any other load or store. */
    SPRQ_MIPS_KIND_COUNT
} sprq_mips_kind;

/** A constant and its place. */
typedef struct sprq_mips_constant {
    size_t high, low;
    uint32_t value;
    float as_float; /**< The same bits. */
    sprq_mips_kind kind;
    int target; /**< The number of the register that the lui sets. */
} sprq_mips_constant;

/** Returns a kind's name, such as "addiu", or NULL if it is not one. */
SPRQ_API const char *sprq_mips_kind_name(sprq_mips_kind kind);

/** Finds a kind by name, in any letter case. */
SPRQ_API sprq_status sprq_mips_kind_from_name(const char *name, sprq_mips_kind *kind,
                                              sprq_error *error);

/** Reads a constant. Instructions that do not form one are refused. */
SPRQ_API sprq_status sprq_mips_read(sprq_bytes code, size_t high, size_t low,
                                    sprq_mips_constant *constant, sprq_error *error);

/** Checks a constant as sprq_mips_read does, and rewrites both of its halves.
 *
 * A lone instruction refuses a value whose low half is not zero. So does a lui that would have to
 * change, if sprq_mips_find shows that it also serves another constant.
 */
SPRQ_API sprq_status sprq_mips_write(sprq_buffer code, size_t high, size_t low, uint32_t value,
                                     sprq_error *error);

/** Writes each constant's `value` at its `high` and `low` as sprq_mips_write does, all or none.
 *
 * A shared lui may change if all the constants that it serves are given, and agree on it.
 */
SPRQ_API sprq_status sprq_mips_write_all(sprq_buffer code, const sprq_mips_constant *constants,
                                         size_t count, sprq_error *error);

/** Writes the bits of a finite float as sprq_mips_write does. Nothing is rounded to make it fit. */
SPRQ_API sprq_status sprq_mips_write_float(sprq_buffer code, size_t high, size_t low, float value,
                                           sprq_error *error);

/** Finds the pairs whose value lies from `least` to `most`, in order of `low`.
 *
 * A lui counts for the next 1,024 instructions, or until its register is set, or is lost in a call
 * or return that no branch skips. Stores the first `capacity` pairs, and sets `count` to how many
 * there are.
 */
SPRQ_API sprq_status sprq_mips_find(sprq_bytes code, uint32_t least, uint32_t most,
                                    sprq_mips_constant *constants, size_t capacity, size_t *count,
                                    sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
