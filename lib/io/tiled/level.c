/* Exporting a level: its planes, and the lists that hold its results. */
#include "io/tiled/level.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* Gives a string for sprqi_free, or NULL. */
static char *make_name(const level_export *job, char separator, const char *kind,
                       const char *name) {
    sprqi_builder text = {0};
    sprq_blob finished = {0};
    if (job->desc.name)
        sprqi_builder_printf(&text, "%s%.*s", job->desc.name, *kind || *name, &separator);
    sprqi_builder_printf(&text, "%s%s", kind, name);
    sprqi_builder_finish(&text, &finished, NULL);
    return (char *)finished.data;
}

sprq_status sprqi_level_add_part(level_export *job, const char *name, int unit, int columns,
                                 int rows, uint8_t **content) {
    sprq_tiled_level *level = job->level;
    size_t size = (size_t)unit * columns * rows;
    if (!sprqi_reserve((void *)&level->parts, &job->part_capacity, level->part_count + 1,
                       sizeof *level->parts))
        return SPRQI_NO_MEMORY(job->error);
    *content = SPRQI_NEW(uint8_t, size);
    sprq_output_part part = {.name = make_name(job, '.', "", name),
                             .content = {*content, size},
                             .unit = unit,
                             .columns = columns,
                             .rows = rows};
    ((sprq_output_part *)level->parts)[level->part_count++] = part;
    return part.name && *content ? SPRQ_OK : SPRQI_NO_MEMORY(job->error);
}

sprq_status sprqi_level_add_constant(level_export *job, const char *kind, const char *name,
                                     int value) {
    sprq_tiled_level *level = job->level;
    if (!sprqi_reserve((void *)&level->constants, &job->constant_capacity,
                       level->constant_count + 1, sizeof *level->constants))
        return SPRQI_NO_MEMORY(job->error);
    sprq_output_constant constant = {.name = make_name(job, '.', kind, name), .value = value};
    ((sprq_output_constant *)level->constants)[level->constant_count++] = constant;
    return constant.name ? SPRQ_OK : SPRQI_NO_MEMORY(job->error);
}

static bool plane_has(const tiled_plane *plane, unsigned role) {
    for (size_t i = 0; i < plane->map->layers.count; i++)
        if (plane->roles[i] & role && plane->map->layers.items[i].about.kind != SPRQ_TILED_GROUP)
            return true;
    return false;
}

/* A collision layer holds markers, not art, unless it is named as art too. */
static sprq_status leave_out_markers(const level_export *job, tiled_plane *plane) {
    const char *name = job->desc.collision_layer;
    SPRQI_TRY(sprqi_tiled_plane_assign(plane, name, 0, job->error));
    for (size_t i = 0; i < plane->map->layers.count; i++)
        if (plane->choices[i].is_chosen)
            plane->roles[i] = 0;
    if (!plane_has(plane, TILED_IS_DRAWN))
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "only the collision layer is visible; if it is the art too, give "
                          "--layer \"%.100s\"",
                          name);
    return SPRQ_OK;
}

static sprq_status choose_layers(const level_export *job, const sprq_plane *wanted,
                                 tiled_plane *plane) {
    sprq_error *error = job->error;
    SPRQI_TRY(sprqi_check_names("layers", wanted->layers, wanted->layer_count, error));
    SPRQI_TRY(sprqi_check_names("priority_layers", wanted->priority_layers,
                                wanted->priority_layer_count, error));
    if (wanted->name && wanted->layer_count == 0)
        SPRQI_TRY(sprqi_tiled_plane_add(plane, &wanted->name, 1, error));
    else
        SPRQI_TRY(sprqi_tiled_plane_add(plane, wanted->layers, wanted->layer_count, error));
    if (!wanted->name && wanted->layer_count == 0 && job->desc.collision_layer)
        SPRQI_TRY(leave_out_markers(job, plane));
    for (size_t i = 0; i < wanted->priority_layer_count; i++)
        SPRQI_TRY(sprqi_tiled_plane_assign(plane, wanted->priority_layers[i],
                                           TILED_IS_DRAWN | TILED_GIVES_PRIORITY, error));
    return SPRQ_OK;
}

/* Any pixel that shows counts, black or faint. */
static sprq_status draw_mask(const tiled_plane *plane, sprq_image *mask, sprq_error *error) {
    static const sprq_rgba marks[] = {{.a = 0}, {.r = 255, .g = 255, .b = 255, .a = 255}};
    sprq_image drawn;
    SPRQI_TRY(sprqi_tiled_plane_draw(plane, TILED_GIVES_PRIORITY, &drawn, error));
    sprq_status status = sprq_image_create(drawn.width, drawn.height, SPRQ_PIXEL_INDEX8,
                                           SPRQ_BYTES(marks), mask, error);
    const sprq_rgba *colours = drawn.pixels.data;
    uint8_t *indices = mask->pixels.data;
    for (size_t i = 0, count = mask->pixels.size; i < count; i++)
        indices[i] = colours[i].a != 0;
    sprq_image_free(&drawn);
    return status;
}

static sprq_status draw_plane(level_export *job, const sprq_plane *wanted, tiled_plane *plane,
                              sprq_picture *picture) {
    char *name = make_name(job, '_', "", wanted->name ? wanted->name : "");
    picture->name = name;
    if (!name)
        return SPRQI_NO_MEMORY(job->error);
    while ((name = strpbrk(name, "./"))) /* a picture's name is read as a file's */
        *name = '_';
    SPRQI_TRY(choose_layers(job, wanted, plane));
    SPRQI_TRY(sprqi_tiled_plane_draw(plane, TILED_IS_DRAWN, &picture->image, job->error));
    if (plane_has(plane, TILED_GIVES_PRIORITY))
        SPRQI_TRY(draw_mask(plane, &picture->priority, job->error));
    return SPRQ_OK;
}

/* Leaves the last plane's layers in `plane`. */
static sprq_status draw_planes(level_export *job, tiled_plane *plane) {
    const sprq_tiled_export_desc *desc = &job->desc;
    sprq_plane single = {.layers = desc->layers,
                         .layer_count = desc->layer_count,
                         .priority_layers = desc->priority_layers,
                         .priority_layer_count = desc->priority_layer_count};
    size_t count = SPRQI_MAX(desc->plane_count, 1);
    sprq_picture *pictures = SPRQI_NEW(sprq_picture, count);
    if (!pictures)
        return SPRQI_NO_MEMORY(job->error);
    job->level->pictures = pictures;
    job->level->picture_count = count;
    for (size_t i = 0; i < count; i++) {
        memset(plane->roles, 0, job->map->layers.count);
        SPRQI_TRY(
            draw_plane(job, desc->plane_count ? &desc->planes[i] : &single, plane, &pictures[i]));
    }
    return SPRQ_OK;
}

static sprq_status export_all(level_export *job, tiled_plane *plane) {
    const sprq_tiled_export_desc *desc = &job->desc;
    SPRQI_TRY(draw_planes(job, plane));
    if (desc->collision_layer) {
        memset(plane->roles, 0, job->map->layers.count);
        SPRQI_TRY(
            sprqi_tiled_plane_assign(plane, desc->collision_layer, TILED_IS_DRAWN, job->error));
    }
    if (desc->collision_layer || desc->collision_property)
        SPRQI_TRY(sprqi_level_add_collision(job, plane));
    return desc->object_layer_count ? sprqi_level_add_objects(job) : SPRQ_OK;
}

static sprq_status check_desc(const sprq_tiled_export_desc *desc, sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("system", desc->system, 0, SPRQ_SYSTEM_COUNT - 1, error));
    SPRQI_TRY(sprqi_check_range("the number of planes", (long long)desc->plane_count, 0,
                                SPRQ_LEVEL_MAX_PLANES, error));
    for (size_t i = 0; i < desc->plane_count; i++)
        if (!desc->planes || !desc->planes[i].name)
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "plane %zu has no name", i);
    const char *fault = NULL;
    if (desc->plane_count > 0 && desc->layer_count + desc->priority_layer_count > 0)
        fault = "with planes, each layer must be given after the plane that it belongs to";
    else if (desc->plane_count > 1 && desc->collision_property && !desc->collision_layer)
        fault = "with several planes, a collision property needs a collision layer";
    else if (desc->collision_bits && !desc->collision_layer && !desc->collision_property)
        fault = "collision bits need a collision layer or property";
    else if (desc->collision_bits && desc->collision_bits != 8 && desc->collision_bits != 16)
        fault = "a cell of a collision map has 8 or 16 bits";
    else if (desc->object_field_count + desc->object_class_count > 0 && !desc->object_layer_count)
        fault = "object fields and classes need a layer of objects";
    return fault ? SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "%s", fault) : SPRQ_OK;
}

sprq_status sprq_tiled_export(const sprq_tiled *map, const sprq_tiled_export_desc *desc,
                              sprq_tiled_level *level, sprq_error *error) {
    SPRQI_REQUIRE(level, error);
    *level = (sprq_tiled_level){0};
    SPRQI_REQUIRE(map, error);
    level_export job = {.map = map, .level = level, .error = error};
    SPRQI_TRY(sprqi_read_desc(&job.desc, sizeof job.desc, desc, error));
    SPRQI_TRY(check_desc(&job.desc, error));
    job.is_big_endian = job.desc.system == SPRQ_SYSTEM_MD;
    tiled_plane plane;
    sprq_status status = sprqi_tiled_plane_create(map, &plane, error);
    if (status == SPRQ_OK)
        status = export_all(&job, &plane);
    sprqi_tiled_plane_free(&plane);
    if (status != SPRQ_OK)
        sprq_tiled_level_free(level);
    return status;
}

void sprq_tiled_level_free(sprq_tiled_level *level) {
    if (!level)
        return;
    for (size_t i = 0; i < level->picture_count; i++) {
        sprq_picture *picture = (sprq_picture *)&level->pictures[i];
        sprqi_free((void *)picture->name);
        sprq_image_free(&picture->image);
        sprq_image_free(&picture->priority);
    }
    for (size_t i = 0; i < level->part_count; i++) {
        sprqi_free((void *)level->parts[i].name);
        sprqi_free((void *)level->parts[i].content.data);
    }
    for (size_t i = 0; i < level->constant_count; i++)
        sprqi_free((void *)level->constants[i].name);
    sprqi_free((void *)level->pictures);
    sprqi_free((void *)level->parts);
    sprqi_free((void *)level->constants);
    *level = (sprq_tiled_level){0};
}
