/* Arrays that grow. One that is all zeros is empty. */
#ifndef SPRQI_LIST_H
#define SPRQI_LIST_H

#include "base/memory.h"

#define SPRQI_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a declarator */                        \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `total` items, or returns false. */
#define SPRQI_LIST_RESERVE(list, total)                                                            \
    sprqi_reserve(&(list).items, &(list).capacity, total, sizeof *(list).items)

#endif
