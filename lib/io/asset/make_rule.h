/* The rule that tells make what outputs depend on. */
#ifndef SPRQI_MAKE_RULE_H
#define SPRQI_MAKE_RULE_H

#include "base/memory.h"
#include "sprq/io/file.h"

/* Appends a rule by which the outputs need every file that has been read. */
sprq_status sprqi_make_rule(const sprq_file *outputs, size_t count, sprqi_builder *rule,
                            sprq_error *error);

#endif
