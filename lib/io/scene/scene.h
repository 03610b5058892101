/* What the reader of each console's scenes fills in. */
#ifndef SPRQI_SCENE_H
#define SPRQI_SCENE_H

#include "base/error.h"
#include "io/file/path.h"
#include "io/json/json.h"
#include "sprq/io/scene.h"
#include "sprq/stage.h"

typedef struct sprqi_scene_write {
    int line, target, index, value;
} sprqi_scene_write;

/* The memories that writes can change. They are put back before each frame. */
typedef union sprqi_scene_memory {
    struct {
        uint8_t registers[24], cram[128], vsram[80];
    } md;
    struct {
        uint8_t palette[32], registers[4];
    } nes;
    struct {
        uint8_t registers[12], palettes[2][64], palette_indices[2];
    } gb;
} sprqi_scene_memory;

typedef struct sprqi_scene_kind {
    const char *name;
    sprqi_names keys, write_keys;
    /* Reads the files and registers, and makes the console. */
    sprq_status (*load)(sprq_scene *scene, const json_t *root, sprq_error *error);
    sprq_status (*read_write)(const json_t *object, sprqi_scene_write *write, sprq_error *error);
    void (*start)(sprq_scene *scene); /* if given, before each frame */
    sprq_status (*apply)(sprq_scene *scene, const sprqi_scene_write *write, sprq_error *error);
} sprqi_scene_kind;

struct sprq_scene {
    sprq_scene_desc desc;
    sprq_size size;
    sprq_stage *stage; /* for a map; the rest is for a folder */

    const sprqi_scene_kind *kind;
    sprqi_path json_path;
    sprq_console *console;
    sprq_blob files[8];
    int file_count;
    sprqi_scene_memory memory, initial;
    sprqi_scene_write *writes;
    size_t write_count;
};

sprq_status sprqi_scene_load_folder(sprq_scene *scene, const char *path, sprq_error *error);
sprq_status sprqi_scene_draw_folder(sprq_scene *scene, const sprq_image *image, bool by_line,
                                    sprq_error *error);

/* The keys that every scene may have. Only the first bears on the picture. */
#define SPRQI_SCENE_KEYS "system", "about", "agreed", "differed", "credit"
#define SPRQI_SCENE_NAMES(table) {table, SPRQI_COUNT(table), sizeof *(table)}

/* Reads a file of the scene's folder, which must have `size` bytes. */
sprq_status sprqi_scene_file(sprq_scene *scene, const char *name, size_t size, sprq_bytes *content,
                             sprq_error *error);

/* The same, copied to `memory`. */
sprq_status sprqi_scene_copy_file(sprq_scene *scene, const char *name, void *memory, size_t size,
                                  sprq_error *error);

/* Reads "registers", an object with a byte for each of `names`. */
sprq_status sprqi_scene_registers(const json_t *root, sprqi_names names, uint8_t *values,
                                  sprq_error *error);

/* Reads a write of the form {"register": NAME, "value": BYTE}. */
sprq_status sprqi_scene_register_write(const json_t *object, sprqi_names names,
                                       sprqi_scene_write *write, sprq_error *error);

extern const sprqi_scene_kind sprqi_md_scenes, sprqi_nes_scenes, sprqi_dmg_scenes, sprqi_cgb_scenes,
    sprqi_jcap_scenes;

#endif
