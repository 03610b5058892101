/* A SonLVL project file: settings for the whole game, and then a section for each level. */
#ifndef SPRQI_SONIC_PROJECT_H
#define SPRQI_SONIC_PROJECT_H

#include "base/error.h"
#include "base/memory.h"
#include "sprq/io/sonic.h"

/* A section has no value. */
typedef struct sonic_setting {
    char *name, *value;
    int line;
} sonic_setting;

typedef struct sonic_project {
    const char *path;
    sprq_blob text;
    sonic_setting *settings;
    size_t count, capacity;
    size_t level; /* the chosen section */
} sonic_project;

/* Free the project even if this fails. */
sprq_status sprqi_project_read(sonic_project *project, const char *path, sprq_error *error);
void sprqi_project_free(sonic_project *project);

sprq_status sprqi_project_choose_level(sonic_project *project, const char *name, sprq_error *error);

/* The chosen level's setting, or else the game's, or NULL. */
const sonic_setting *sprqi_project_find(const sonic_project *project, const char *name);

/* One file in a setting such as "a.bin:0:16|b.bin", with the numbers after it. */
typedef struct sonic_member {
    sprq_blob content;
    char name[256];
    long numbers[3];
    int number_count;
} sonic_member;

/* Reads the first file of `*list`, and moves past it; after the last, `*list` is NULL. */
sprq_status sprqi_project_take_member(const sonic_project *project, const char **list,
                                      sonic_member *member, sprq_error *error);

#endif
