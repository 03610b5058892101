/** Shared functions: one body for the code that a recompiled game repeats in several banks.
 *
 * A function is `void func_9000_b1(void)`, after its address and bank, or `void func_C000(void)`
 * from $C000 up in the last bank. Functions whose generated C is the same but for their own symbols
 * form a group if they span two banks. One member keeps the body, and the others call it, so a mod
 * can replace them all at once.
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
    /** Never share it: it is the reset, NMI or IRQ entry, a coroutine's yield point, or has further
     * entry points. */
    bool pinned;
} sprq_function;

/** What the user asks for one function. */
typedef enum sprq_function_action {
    SPRQ_FUNCTION_REPLACE_MEMBER, /**< The user supplies it; its twins may still share. */
    SPRQ_FUNCTION_REPLACE_GROUP,  /**< The user supplies it, and its whole group calls it. */
    SPRQ_FUNCTION_EXCLUDE,        /**< It keeps its own body and joins no group. */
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
    bool deduplicate;     /**< Without it, only replaced members are left out. */
    const char *prologue; /**< C to put first, such as #include lines. Optional. */
} sprq_functions_desc;

/** Gives the C for all the functions, in their order, and the JSON report of the groups.
 *
 * The report is empty unless `deduplicate` is set. It is a failure to replace a group without
 * `deduplicate`, through a function that is in none, or twice.
 */
SPRQ_API sprq_status sprq_functions_share(const sprq_functions_desc *desc,
                                          const sprq_function *functions, size_t function_count,
                                          const sprq_function_rule *rules SPRQ_OPTIONAL,
                                          size_t rule_count, sprq_blob *code SPRQ_HOLDS(char),
                                          sprq_blob *report SPRQ_HOLDS(char), sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
