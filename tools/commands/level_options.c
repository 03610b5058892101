#include "commands/level_options.h"

#include "base/bytes.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/picture/kind.h"
#include "io/tiled/picture.h"

/* What the options ask of every operand. */
typedef struct level_request {
    const cli_call *call;
    sprq_load_desc picture;
    sprq_tiled_export_desc level;
    sprq_plane *planes;
    const char **names, **next_name; /* every list of names is a run of these */
    char *fields, *classes;          /* copies, cut at their commas */
} level_request;

/* Lists the values of an option from one use of it up to the next --plane, or to the end. */
static const char *const *list_values(level_request *request, const char *option, int first_use,
                                      bool within_plane, size_t *count) {
    const cli_call *call = request->call;
    const char **list = request->next_name;
    for (int i = first_use; i < call->use_count; i++) {
        if (within_plane && strcmp(call->uses[i].option, "plane") == 0)
            break;
        if (strcmp(call->uses[i].option, option) == 0)
            *request->next_name++ = call->uses[i].value;
    }
    *count = (size_t)(request->next_name - list);
    return list;
}

static const char *const *list_words(level_request *request, char *text, size_t *count) {
    const char **list = request->next_name;
    for (char *word; (word = strsep(&text, ","));) {
        word += strspn(word, " ");
        if (*word)
            *request->next_name++ = word;
    }
    *count = (size_t)(request->next_name - list);
    return list;
}

static void read_planes(level_request *request) {
    const cli_call *call = request->call;
    sprq_tiled_export_desc *level = &request->level;
    level->layers = list_values(request, "layer", 0, true, &level->layer_count);
    level->priority_layers =
        list_values(request, "priority-layer", 0, true, &level->priority_layer_count);
    level->planes = request->planes;
    for (int i = 0; i < call->use_count; i++) {
        if (strcmp(call->uses[i].option, "plane") != 0)
            continue;
        sprq_plane *plane = &request->planes[level->plane_count++];
        plane->name = call->uses[i].value;
        plane->layers = list_values(request, "layer", i + 1, true, &plane->layer_count);
        plane->priority_layers =
            list_values(request, "priority-layer", i + 1, true, &plane->priority_layer_count);
    }
}

static char *copy_value(const cli_call *call, const char *option) {
    return sprqi_copy_string(cli_value(call, option) ? cli_value(call, option) : "");
}

static sprq_status read_request(level_request *request, sprq_error *error) {
    const cli_call *call = request->call;
    sprq_tiled_export_desc *level = &request->level;
    request->fields = copy_value(call, "object-fields");
    request->classes = copy_value(call, "object-classes");
    request->planes = SPRQI_NEW(sprq_plane, call->use_count);
    if (request->fields && request->classes)
        request->names = request->next_name = SPRQI_NEW(
            const char *, call->use_count + strlen(request->fields) + strlen(request->classes));
    if (!request->planes || !request->names)
        return SPRQI_NO_MEMORY(error);
    read_planes(request);
    level->collision_layer = cli_value(call, "collision");
    level->collision_property = cli_value(call, "collision-property");
    level->object_layers = list_values(request, "objects", 0, false, &level->object_layer_count);
    level->object_fields = list_words(request, request->fields, &level->object_field_count);
    level->object_classes = list_words(request, request->classes, &level->object_class_count);
    request->picture.layers = level->layers;
    request->picture.layer_count = level->layer_count;
    static const char *const sizes[] = {"8", "16"};
    int size = -1;
    SPRQI_TRY(cli_choice(call, "collision-bits", SPRQI_NAMES(sizes), &size, error));
    level->collision_bits = 8 * (size + 1);
    return frame_option_read(call, &request->picture, error);
}

/* The first of some options that was given, or NULL. */
static const char *first_given(const cli_call *call, sprqi_names options) {
    for (int i = 0; i < (int)options.count; i++)
        if (cli_value(call, sprqi_name_at(options, i)))
            return sprqi_name_at(options, i);
    return NULL;
}

static sprq_status export_level(const level_request *request, const char *path,
                                const sprq_tiled *map, sprq_tiled_level *level, sprq_error *error) {
    static const char *const crops[] = {"origin", "size"};
    const char *crop = first_given(request->call, SPRQI_NAMES(crops));
    if (request->picture.frame > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "a map has only frame 0");
    char stem[200];
    sprqi_path_copy_stem(path, stem, sizeof stem);
    sprq_tiled_export_desc desc = request->level;
    desc.name = request->call->operand_count > 1 ? stem : NULL;
    SPRQI_TRY(sprq_tiled_export(map, &desc, level, error));
    if (crop && level->part_count > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--%s would not match the tables, which cover the whole level", crop);
    return SPRQ_OK;
}

static sprq_status read_operand(const level_request *request, const char *path, sprq_image *image,
                                sprq_tiled_level *level, sprq_error *error) {
    static const char *const for_maps[] = {"priority-layer",     "plane",          "collision",
                                           "collision-property", "collision-bits", "objects",
                                           "object-fields",      "object-classes"};
    const char *map_option = first_given(request->call, SPRQI_NAMES(for_maps));
    sprq_blob file;
    sprq_status status;
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_PICTURE, path, 0, &file, error));
    if (sprqi_picture_kind_of(sprqi_bytes(file.data, file.size)) == SPRQI_PICTURE_TILED) {
        sprq_tiled *map;
        SPRQI_TRY(sprqi_tiled_load_content(path, file, &map, error));
        status = export_level(request, path, map, level, error);
        sprq_tiled_destroy(map);
    } else {
        status = map_option
                     ? SPRQI_FAIL(error, SPRQ_ERROR_DATA, "--%s needs a Tiled map", map_option)
                     : sprq_image_decode(sprqi_bytes(file.data, file.size), &request->picture,
                                         image, error);
        sprq_blob_free(&file);
    }
    return sprqi_error_at(error, status, "%s", path);
}

static sprq_status read_operands(const level_request *request, level_operands *operands,
                                 sprq_error *error) {
    size_t count = (size_t)request->call->operand_count, planes = request->level.plane_count;
    operands->images = SPRQI_NEW(sprq_image, count);
    operands->levels = SPRQI_NEW(sprq_tiled_level, count);
    operands->pictures = SPRQI_NEW(sprq_picture, count * SPRQI_MAX(planes, 1));
    if (!operands->images || !operands->levels || !operands->pictures)
        return SPRQI_NO_MEMORY(error);
    operands->operand_count = count;
    for (size_t i = 0; i < count; i++) {
        const char *path = request->call->operands[i];
        const sprq_tiled_level *level = &operands->levels[i];
        SPRQI_TRY(read_operand(request, path, &operands->images[i], &operands->levels[i], error));
        sprq_picture *added = &operands->pictures[operands->picture_count];
        added->image = operands->images[i];
        for (size_t plane = 0; plane < level->picture_count; plane++)
            added[plane] = level->pictures[plane];
        if (planes == 0)
            added->name = path;
        operands->picture_count += SPRQI_MAX(planes, 1);
        sprqi_builder_append(&operands->parts, level->parts,
                             level->part_count * sizeof *level->parts);
        sprqi_builder_append(&operands->constants, level->constants,
                             level->constant_count * sizeof *level->constants);
    }
    return operands->parts.failed || operands->constants.failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

sprq_status level_operands_read(const cli_call *call, const sprq_convert_desc *form,
                                level_operands *operands, sprq_output_desc *output,
                                sprq_error *error) {
    level_request request = {
        .call = call,
        .picture = {.struct_size = sizeof request.picture, .index_greys = !form->keep_indices},
        .level = {.struct_size = sizeof request.level, .system = form->system}};
    sprq_status status = read_request(&request, error);
    if (status == SPRQ_OK)
        status = read_operands(&request, operands, error);
    sprqi_free(request.planes);
    sprqi_free((void *)request.names);
    sprqi_free(request.fields);
    sprqi_free(request.classes);
    output->parts = (const sprq_output_part *)operands->parts.data;
    output->part_count = operands->parts.size / sizeof *output->parts;
    output->constants = (const sprq_output_constant *)operands->constants.data;
    output->constant_count = operands->constants.size / sizeof *output->constants;
    return status;
}

void level_operands_free(level_operands *operands) {
    for (size_t i = 0; i < operands->operand_count; i++) {
        sprq_image_free(&operands->images[i]);
        sprq_tiled_level_free(&operands->levels[i]);
    }
    sprqi_free(operands->pictures);
    sprqi_free(operands->images);
    sprqi_free(operands->levels);
    sprqi_free(operands->parts.data);
    sprqi_free(operands->constants.data);
}
