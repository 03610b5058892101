/* A course as extracting and building both see it: what the game's table and the profile locate,
 * what its display lists draw, and the files that stand for all that. */
#ifndef SPRQI_COURSE_H
#define SPRQI_COURSE_H

#include "io/course/profile.h"

enum { COURSE_MOST_TEXTURES = 512, COURSE_MOST_TRIANGLES = 1 << 18, COURSE_NAME_SIZE = 48 };

typedef struct course_triangles {
    sprq_f3dex_triangle *items;
    size_t count;
} course_triangles;

/* One of the profile's lists, as the ROM has it. */
typedef struct course_list {
    const profile_list *profile;
    uint32_t address;
    size_t count, record_size;
    course_triangles model;
} course_list;

typedef struct course_sign {
    float position[3];
    course_triangles model;
} course_sign;

/* A texture that is extracted as a PNG. The game keeps it in one of three ways: as a row of the
 * texture list, as a MIO0 stream that its code loads, or within segment 6. */
typedef struct course_texture {
    char file[COURSE_NAME_SIZE];
    sprq_f3dex_texture shape;
    int row;                /* or -1 */
    size_t stream;          /* a ROM offset, or 0 */
    uint32_t first_pointer; /* what the unedited game has for that stream */
    bool guessed;           /* nothing that was drawn gave its shape */
    sprqi_builder texels;
    uint8_t tlut[512];
} course_texture;

typedef struct course_data {
    course_game game;
    course_profile profile;
    course_list lists[PROFILE_MOST_ITEMS];
    course_sign signs[PROFILE_MOST_ITEMS];
    course_triangles scenery;
    size_t texture_count;
    course_texture textures[COURSE_MOST_TEXTURES];
} course_data;

/* course.c. Arguments are as for sprqi_profile_load. Close it whether or not this succeeds. */
sprq_status sprqi_course_open(sprq_bytes rom, const char *profile, int number, course_data **opened,
                              sprq_error *error);
void sprqi_course_close(course_data *course);

/* scenery.c. Release the items with sprqi_free, whether or not these succeed. */
sprq_status sprqi_course_draw(const course_game *game, const uint32_t *lists, size_t count,
                              course_triangles *triangles, sprq_error *error);
sprq_status sprqi_course_draw_scenery(course_data *course, sprq_error *error);

/* lists.c. Lists of one kind share a file. */
static const char *const course_list_files[] = {"objects.json", "paths.json", "surfaces.json",
                                                "sections.json"};
const char *sprqi_list_file(const course_list *list);
sprq_status sprqi_list_locate(const course_game *game, course_list *list, sprq_error *error);
void sprqi_list_print(const course_data *course, const course_list *list, sprqi_builder *text);
/* Turns a list's JSON into records, without an end mark. */
sprq_status sprqi_list_parse(const course_list *list, const json_t *items, sprqi_builder *records,
                             sprq_error *error);
/* Refuses new records that would crash the game. */
sprq_status sprqi_list_check(const course_data *course, const course_list *list, sprq_bytes records,
                             sprq_error *error);
/* Draws the display lists that surface or section records name, in order. */
sprq_status sprqi_list_draw(const course_game *game, const course_list *list, sprq_bytes records,
                            course_triangles *triangles, sprq_error *error);

SPRQI_INLINE sprq_bytes course_records(const course_game *game, const course_list *list) {
    return sprqi_bytes(game->segments[segment_of(list->address)].data + offset_of(list->address),
                       list->count * list->record_size);
}

SPRQI_INLINE bool course_has_objects(const course_list *list) {
    return list->profile->kind == LIST_OBJECTS || list->profile->kind == LIST_WIDE_OBJECTS;
}

SPRQI_INLINE const sprq_f3dex_vertex *course_corner(const sprq_f3dex_triangle *triangle,
                                                    size_t corner) {
    return corner == 0 ? &triangle->a : corner == 1 ? &triangle->b : &triangle->c;
}

/* The x, y or z of an object or a path's point. */
SPRQI_INLINE int course_coordinate(const course_game *game, const course_list *list, size_t record,
                                   int axis) {
    const uint8_t *records = course_records(game, list).data;
    return (int16_t)sprqi_load_be16(records + record * list->record_size + 2 * axis);
}

/* textures.c */
#define COURSE_TEXTURE_FOLDER "textures/"
sprq_status sprqi_course_find_textures(course_data *course, sprq_error *error);
/* The texture that holds an address, or NULL. */
const course_texture *sprqi_course_texture_at(const course_data *course, uint32_t address);
sprq_status sprqi_course_texture_png(const course_texture *texture, sprq_blob *png,
                                     sprq_error *error);
/* Gives the texels of the PNG at `path`, or none if it shows the same picture as before. */
sprq_status sprqi_course_texture_edit(const course_texture *texture, const char *path,
                                      sprq_blob *texels, sprq_error *error);

/* gltf.c and map.c */
#define COURSE_MODEL_FILE "model.gltf"
#define COURSE_MESH_FILE "model.bin"
sprq_status sprqi_course_model(const course_data *course, sprq_blob *text, sprq_blob *meshes,
                               sprq_error *error);
sprq_status sprqi_course_map(const course_data *course, sprq_blob *png, sprq_error *error);

/* fingerprint.c. The manifest names the course, and has a fingerprint of each file that cannot be
 * put back. A fingerprint covers a PNG's pixels or a JSON file's values, not its bytes, so saving a
 * file again in another program does not count as an edit. */
#define COURSE_MANIFEST_FILE "course.json"
#define COURSE_SIGNS_FILE "signs.json"
sprq_status sprqi_course_fingerprint(const char *name, sprq_bytes content, uint32_t *fingerprint,
                                     sprq_error *error);

/* patch.c. Each puts one edit in the game's segments, or its ROM. */
typedef struct course_patch {
    course_game *game;
    size_t free; /* where the next thing that moves goes, or 0 until one does */
    bool data_changed, tables_changed, changed;
} course_patch;

sprq_status sprqi_patch_texture(course_patch *patch, const course_texture *texture,
                                sprq_bytes texels, sprq_error *error);
sprq_status sprqi_patch_list(course_patch *patch, const course_list *list, sprq_bytes records,
                             sprq_error *error);
/* Stores the segments that changed, and hands the finished ROM to the caller. */
sprq_status sprqi_patch_finish(course_patch *patch, sprq_blob *rom, sprq_error *error);

#endif
