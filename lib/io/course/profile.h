/* What only the game's code knows about a course, as a profile's JSON gives it. */
#ifndef SPRQI_COURSE_PROFILE_H
#define SPRQI_COURSE_PROFILE_H

#include "io/course/game.h"
#include "io/json/json.h"
#include "sprq/mips.h"

enum { PROFILE_MOST_SITES = 256, PROFILE_MOST_ITEMS = 64, PROFILE_MOST_RECORDS = 4096 };

/* A place in the ROM that holds a constant. */
typedef struct profile_site {
    const char *name;
    sprq_mips_constant expected;
    bool is_word;  /* a word of a table rather than instructions */
    bool may_vary; /* a build may have changed its value */
} profile_site;

typedef enum list_kind {
    LIST_OBJECTS,
    LIST_WIDE_OBJECTS,
    LIST_PATH,
    LIST_SURFACES,
    LIST_SECTIONS
} list_kind;

typedef struct profile_list {
    const char *name;
    list_kind kind;
    const profile_site *site, *model; /* the second may be NULL */
    uint32_t texture;                 /* the one that code loads for the model, or 0 */
    int most;                         /* a section table has exactly this many rows */
    bool scan; /* all code that has the site's pointer means this list, not another course's */
} profile_list;

typedef struct profile_sign {
    const profile_site *position[3], *model;
} profile_sign;

/* A texture that code loads. */
typedef struct profile_texture {
    const char *name;
    uint32_t pointer;
    sprq_f3dex_texture shape;
} profile_texture;

/* Its strings belong to `root`. A course without a profile has an empty one. */
typedef struct course_profile {
    json_t *root;
    int number, most_objects;
    const json_t *drawing_order;
    size_t site_count, list_count, sign_count, texture_count;
    profile_site sites[PROFILE_MOST_SITES];
    profile_list lists[PROFILE_MOST_ITEMS];
    profile_sign signs[PROFILE_MOST_ITEMS];
    profile_texture textures[PROFILE_MOST_ITEMS];
} course_profile;

/* Reads the file at `path` or, if that is NULL, the built-in profile. `number` is -1 for the
 * default course. `profile` starts as zeros; release its root whether or not this succeeds. */
sprq_status sprqi_profile_load(course_profile *profile, const char *path, int number,
                               sprq_error *error);

/* Reads a whole number, which may also be text such as "0x0600" because JSON has no hexadecimal. */
sprq_status sprqi_course_json_word(const json_t *object, const char *key, uint32_t *word,
                                   sprq_error *error);

/* Reads what a site holds, and fails if it is not what the profile expects. */
sprq_status sprqi_site_read(const course_game *game, const profile_site *site,
                            sprq_mips_constant *found, sprq_error *error);

/* Points the code to a list's new address. */
sprq_status sprqi_site_repoint(course_game *game, const profile_list *list, uint32_t address,
                               sprq_error *error);

/* Advances an offset in segment 6 until no code points to it, so that a later scan for it cannot
 * catch another course's pointer. */
sprq_status sprqi_site_skip_used(const course_game *game, size_t *offset, sprq_error *error);

/* When a texture that code loads is moved, this goes before it, so that it can be found again. */
enum { MOVED_TEXTURE_HEADER = 16 };
SPRQI_INLINE void moved_texture_header(uint32_t first_pointer, uint8_t *header) {
    memcpy(header, "sprq texture", sizeof "sprq texture");
    sprqi_store_be32(header + MOVED_TEXTURE_HEADER - 4, first_pointer);
}

/* Finds the ROM offset of each of a profile's textures. It is 0 if neither the code nor the ROM has
 * one at its pointer, as when another tool has moved it. */
sprq_status sprqi_site_find_textures(const course_game *game, const course_profile *profile,
                                     size_t *streams, sprq_error *error);

/* Changes every call that loads the stream at `old` to load `size` bytes from `pointer`. */
sprq_status sprqi_site_repoint_texture(course_game *game, uint32_t old, uint32_t pointer,
                                       size_t size, sprq_error *error);

/* The profiles in data/courses, as one JSON list. */
extern const unsigned char sprqi_course_profiles[];

#endif
