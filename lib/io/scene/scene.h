/* What the reader of each console's scenes fills in. */
#ifndef SPRQI_SCENE_H
#define SPRQI_SCENE_H

#include "base/bytes.h"
#include "base/error.h"
#include "io/file/path.h"
#include "io/json/json.h"
#include "sprq/io/scene.h"
#include "sprq/stage.h"

enum { SPRQI_SCENE_MEMORIES = 8, SPRQI_SCENE_REGISTERS = 48, SPRQI_TO_NAMED_REGISTER = -1 };

/* One of a console's memories. A write's `target` is its name, and its `index` counts units. */
typedef struct sprqi_scene_memory {
    const char *name;
    const char *file; /* NULL if it is not read from one */
    size_t size;      /* in bytes */
    size_t unit;      /* 1, or 2 for words */
    bool big_endian;
    bool behind_ports; /* writes to named registers can change it */
} sprqi_scene_memory;

typedef struct sprqi_scene_register {
    const char *name;
    int address; /* in the console's own terms */
    int bytes;
    bool is_port;       /* it can be written, but has no starting value */
    bool is_only_start; /* the other way round */
} sprqi_scene_register;

typedef struct sprqi_scene_write {
    int line;
    int target; /* a memory, or SPRQI_TO_NAMED_REGISTER */
    int index;  /* within that memory, or of that register */
    uint32_t value;
} sprqi_scene_write;

typedef struct sprqi_scene_kind {
    const char *name;
    sprqi_names further_keys;
    sprqi_names memories; /* of sprqi_scene_memory */
    /* Of sprqi_scene_register. Without any, "registers" is a list that fills the first memory. */
    sprqi_names registers;
    /* If given, it sets the sizes of memories that depend on the description, or 0 for none. */
    sprq_status (*measure)(sprq_scene *scene, const json_t *root, sprq_error *error);
    /* Makes the console, once the memories, registers and writes are read. */
    sprq_status (*create)(sprq_scene *scene, const json_t *root, sprq_error *error);
    /* For named registers. Each gets its starting value in this way before every frame. */
    sprq_status (*set_register)(sprq_scene *scene, const sprqi_scene_register *name, uint32_t value,
                                sprq_error *error);
} sprqi_scene_kind;

struct sprq_scene {
    sprq_scene_desc desc;
    sprq_size size;
    sprq_stage *stage; /* for a map; the rest is for a folder */

    const sprqi_scene_kind *kind;
    sprqi_path json_path;
    sprq_console *console;
    size_t sizes[SPRQI_SCENE_MEMORIES];
    uint8_t *memories[SPRQI_SCENE_MEMORIES];
    uint8_t *originals[SPRQI_SCENE_MEMORIES]; /* of those that writes change */
    uint32_t starting_values[SPRQI_SCENE_REGISTERS];
    sprqi_scene_write *writes;
    size_t write_count;
    /* A write's line is this many rows of the picture, which starts at the chip's first_line. */
    int rows_per_line, first_line;
};

sprq_status sprqi_scene_load_folder(sprq_scene *scene, const char *path, sprq_error *error);
sprq_status sprqi_scene_draw_folder(sprq_scene *scene, const sprq_image *image, bool by_line,
                                    sprq_error *error);

/* Puts the memories and the registers as they are before line 0. */
sprq_status sprqi_scene_start(sprq_scene *scene, sprq_error *error);

/* Stores a byte or a word, as the memory has them. */
void sprqi_scene_store(sprq_scene *scene, int memory, size_t index, uint32_t value);

#define SPRQI_SCENE_NAMES(table)                                                                   \
    {.rows = (table), .count = SPRQI_COUNT(table), .row_size = sizeof *(table)}

SPRQI_INLINE sprq_bytes sprqi_scene_bytes(const sprq_scene *scene, int memory) {
    return sprqi_bytes(scene->memories[memory], scene->sizes[memory]);
}

SPRQI_INLINE const sprqi_scene_memory *sprqi_scene_memory_at(const sprq_scene *scene, int memory) {
    return (const sprqi_scene_memory *)scene->kind->memories.rows + memory;
}

SPRQI_INLINE const sprqi_scene_register *sprqi_scene_register_at(const sprq_scene *scene,
                                                                 int index) {
    return (const sprqi_scene_register *)scene->kind->registers.rows + index;
}

extern const sprqi_scene_kind sprqi_md_scenes, sprqi_nes_scenes, sprqi_dmg_scenes, sprqi_cgb_scenes,
    sprqi_sms_scenes, sprqi_gg_scenes, sprqi_pce_scenes, sprqi_snes_scenes, sprqi_gba_scenes,
    sprqi_jcap_scenes;

#endif
