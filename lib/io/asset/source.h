/* Arrays of bytes as C or assembly. */
#ifndef SPRQI_SOURCE_H
#define SPRQI_SOURCE_H

#include "base/memory.h"
#include "sprq/io/output.h"

typedef struct sprqi_source {
    sprq_output_format format;
    const char *stem; /* any text; symbols start with it */
    const sprq_output_part *parts;
    size_t count;
} sprqi_source;

/* Such as "asm". */
const char *sprqi_source_extension(sprq_output_format format);

/* Fails if two parts come to one symbol. */
sprq_status sprqi_source_check(const sprqi_source *source, sprq_error *error);

void sprqi_source_define(const sprqi_source *source, sprqi_builder *text);

/* The header that goes with C. */
void sprqi_source_declare(const sprqi_source *source, sprqi_builder *text);

#endif
