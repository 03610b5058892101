/** Shared functions: one body for the code that a recompiled game repeats in several banks.
 *
 * A generated function is named after its address and bank, as in `void func_9000_b1(void)`. From
 * $C000 up in the last bank, it is named after its address alone, as in `void func_C000(void)`.
 *
 * Functions whose C is the same, apart from their own names, form a group if they lie in at least
 * two banks. One member of the group keeps the body and the others call it, so a mod can replace
 * them all at once.
 */
#ifndef SPRQ_MOD_FUNCTIONS_H
#define SPRQ_MOD_FUNCTIONS_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The most banks in a game. */
#define SPRQ_FUNCTIONS_MAX_BANKS 4096

/** A generated function. */
typedef struct sprq_function {
    int bank;    /**< A negative number means the last. */
    int address; /**< Code below $8000 runs from RAM, and is never shared. */
    const char *text;
    /** Prevents sharing. Set it for the reset, NMI and IRQ entries, for a coroutine's yield point,
     * and for a function that has further entry points. */
    bool pinned;
} sprq_function;

/** What the user asks for one function. */
typedef enum sprq_function_action {
    /** The user supplies it; the rest of its group may still share. */
    SPRQ_FUNCTION_REPLACE_MEMBER,
    SPRQ_FUNCTION_REPLACE_GROUP, /**< The user supplies it, and its whole group calls it. */
    SPRQ_FUNCTION_EXCLUDE,       /**< It keeps its own body and joins no group. */
    SPRQ_FUNCTION_ACTION_COUNT
} sprq_function_action;

/** An action, and the function that it is for. */
typedef struct sprq_function_rule {
    sprq_function_action action;
    int bank; /**< A negative number means the last. */
    int address;
} sprq_function_rule;

/** The game, and how to write its code. */
typedef struct sprq_functions_desc {
    size_t struct_size;
    int bank_count;
    bool deduplicate; /**< Turns sharing on. Otherwise only the replaced members are left out. */
    const char *prologue; /**< C to put first, such as #include lines. Optional. */
} sprq_functions_desc;

/** Generates the C for all the functions, in their order, and a JSON report of the groups.
 *
 * The report is empty unless `deduplicate` is set. A rule that replaces a group is an error if
 * `deduplicate` is not set, if its function is in no group, or if another rule replaces that group
 * too.
 */
SPRQ_API sprq_status sprq_functions_share(const sprq_functions_desc *desc,
                                          const sprq_function *functions, size_t function_count,
                                          const sprq_function_rule *rules SPRQ_OPTIONAL,
                                          size_t rule_count, sprq_blob *code SPRQ_HOLDS(char),
                                          sprq_blob *report SPRQ_HOLDS(char), sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
