/* What the parts of text overriding share. */
#ifndef SPRQI_MOD_TEXT_H
#define SPRQI_MOD_TEXT_H

#include "mod/encoding.h"

typedef struct text_named_encoding {
    char *name;
    sprqi_encoding encoding;
} text_named_encoding;

typedef struct text_patch {
    size_t offset;
    sprq_blob bytes;
} text_patch;

typedef struct text_patches {
    text_patch *items;
    size_t count, capacity;
} text_patches;

typedef struct text_pattern {
    size_t size;
    uint8_t wanted[SPRQ_TEXT_MAX_PATTERN], replacement[SPRQ_TEXT_MAX_PATTERN];
} text_pattern;

struct sprq_text_mods {
    uint8_t *prg, *pristine;
    size_t prg_size;
    text_patches staged, applied;
    text_pattern *patterns;
    size_t pattern_count, pattern_capacity, encoding_count;
    text_named_encoding encodings[SPRQ_TEXT_MAX_ENCODINGS];
};

SPRQI_PRIVATE sprq_status sprqi_text_find_encoding(const sprq_text_mods *mods, const char *name,
                                                   const sprqi_encoding **encoding,
                                                   sprq_error *error);
SPRQI_PRIVATE void sprqi_text_free_patches(text_patches *patches);

#endif
