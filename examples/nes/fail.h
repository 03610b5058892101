/* The player reports its own failures as the library does. */
#ifndef FAIL_H
#define FAIL_H

#include "sprq/base.h"

#include <stdio.h>

#define FAIL(error, kind, ...)                                                                     \
    (snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), (error)->status = (kind))

#define TRY(call)                                                                                  \
    do {                                                                                           \
        sprq_status tried = (call);                                                                \
        if (tried != SPRQ_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

#endif
