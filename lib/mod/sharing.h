/* Functions, and the groups that they are proved to form. */
#ifndef SPRQI_SHARING_H
#define SPRQI_SHARING_H

#include "base/compiler.h"
#include "sprq/mod_functions.h"

typedef struct share_function {
    int bank, address;
    const char *text;
    char symbol[32];
    bool candidate, supplied_by_user;
    int group_replacements;
    sprq_blob normalised; /* the text, with a placeholder for its own symbol */
    uint64_t hash;
    const struct share_function *representative; /* NULL outside a group */
} share_function;

typedef struct share_job {
    sprq_functions_desc desc;
    const sprq_function_rule *rules;
    size_t rule_count, count;
    share_function *functions;
    size_t candidate_count;
    /* At first this is every function, by place. Later it is the candidates, by text, so that the
     * members of a group stand together. */
    share_function **sorted;
} share_job;

SPRQI_PRIVATE sprq_status sprqi_share_write_code(const share_job *job, sprq_blob *text,
                                                 sprq_error *error);
SPRQI_PRIVATE sprq_status sprqi_share_write_report(const share_job *job, sprq_blob *text,
                                                   sprq_error *error);

#endif
