/* A map's tree of layers, and what each inherits from its groups. */
#include "io/tiled/reader.h"

#include <limits.h>
#include <math.h>

static const sprq_rgba white = {255, 255, 255, 255};

static void layers_read(tiled_reader *reader, const json_t *owner, int parent, int depth);

static sprq_rgba tint_multiply(sprq_rgba a, sprq_rgba b) {
    return (sprq_rgba){(a.r * b.r + 127) / 255, (a.g * b.g + 127) / 255, (a.b * b.b + 127) / 255,
                       (a.a * b.a + 127) / 255};
}

static void layer_inherit(tiled_reader *reader, sprq_tiled_layer *layer) {
    if (layer->parent < 0)
        return;
    const sprq_tiled_layer *group = &reader->map->layers.items[layer->parent].about;
    layer->visible = layer->visible && group->visible;
    layer->opacity *= group->opacity;
    layer->tint = tint_multiply(layer->tint, group->tint);
    layer->offset_x += group->offset_x;
    layer->offset_y += group->offset_y;
    layer->parallax_x *= group->parallax_x;
    layer->parallax_y *= group->parallax_y;
    if (fmax(fmax(fabs(layer->offset_x), fabs(layer->offset_y)),
             fmax(fabs(layer->parallax_x), fabs(layer->parallax_y))) > TILED_MAX_DISTANCE)
        TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "with its groups, its offset or parallax passes %d",
                   TILED_MAX_DISTANCE);
}

static sprq_tiled_layer layer_read_common(tiled_reader *reader, const json_t *source, int parent) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
    sprq_tiled_layer layer = {.name = sprqi_tiled_text(reader, source, "name"),
                              .class_name = sprqi_tiled_text(reader, source, "class"),
                              .id = sprqi_tiled_int(reader, source, "id", 0, INT_MAX, 0),
                              .kind =
                                  sprqi_tiled_choice(reader, source, "type", SPRQI_NAMES(kinds)),
                              .parent = parent,
                              .visible = sprqi_tiled_flag(reader, source, "visible", true),
                              .tint = sprqi_tiled_colour(reader, source, "tintcolor", white),
                              .opacity = sprqi_tiled_opacity(reader, source),
                              .parallax_x = sprqi_tiled_real(reader, source, "parallaxx", 1),
                              .parallax_y = sprqi_tiled_real(reader, source, "parallaxy", 1),
                              .properties = sprqi_tiled_read_properties(reader, source, NULL)};
    /* Image layers were once placed by x and y. */
    bool by_position = layer.kind == SPRQ_TILED_IMAGE && !json_object_get(source, "offsetx") &&
                       !json_object_get(source, "offsety");
    layer.offset_x = sprqi_tiled_real(reader, source, by_position ? "x" : "offsetx", 0);
    layer.offset_y = sprqi_tiled_real(reader, source, by_position ? "y" : "offsety", 0);
    layer_inherit(reader, &layer);
    return layer;
}

static void layer_read_content(tiled_reader *reader, const json_t *source, int index, int depth) {
    static const char *const orders[] = {"topdown", "index"};
    tiled_layer *layer = &reader->map->layers.items[index];
    switch (layer->about.kind) {
    case SPRQ_TILED_TILES:
        sprqi_tiled_read_cells(reader, source, layer);
        break;
    case SPRQ_TILED_OBJECTS:
        layer->sorts_by_y = !sprqi_tiled_choice(reader, source, "draworder", SPRQI_NAMES(orders));
        layer->about.objects = sprqi_tiled_read_objects(reader, source);
        break;
    case SPRQ_TILED_IMAGE:
        layer->repeats_x = sprqi_tiled_flag(reader, source, "repeatx", false);
        layer->repeats_y = sprqi_tiled_flag(reader, source, "repeaty", false);
        break;
    case SPRQ_TILED_GROUP:
        if (depth == SPRQ_TILED_MAX_DEPTH)
            TILED_FAIL(reader, SPRQ_ERROR_LIMIT, "groups are nested more than %d deep", depth);
        layers_read(reader, source, index, depth + 1);
        break;
    }
}

static void layer_read_appearance(tiled_reader *reader, const json_t *source, tiled_layer *layer) {
    static const struct {
        const char *name;
        sprq_blend blend;
    } modes[] = {
        {"normal", SPRQ_BLEND_MIX}, {"add", SPRQ_BLEND_ADD}, {"multiply", SPRQ_BLEND_MULTIPLY}};
    if (layer->about.kind == SPRQ_TILED_IMAGE)
        layer->image = sprqi_tiled_read_image(reader, source);
    if (layer->image >= 0) {
        layer->image_width = reader->map->images.items[layer->image].pixels.width;
        layer->image_height = reader->map->images.items[layer->image].pixels.height;
    }
    layer->blend = modes[sprqi_tiled_choice(reader, source, "mode", SPRQI_NAMES(modes))].blend;
}

/* Artists hide sketches and photographs in their maps. One that cannot be drawn does no harm. */
static void layer_read_hidden_appearance(tiled_reader *reader, const json_t *source,
                                         tiled_layer *layer) {
    sprq_error *callers = reader->error, fault;
    reader->error = &fault;
    layer_read_appearance(reader, source, layer);
    reader->error = callers;
    sprq_status status = reader->status;
    reader->status = SPRQ_OK;
    if (status == SPRQ_ERROR_MEMORY || status == SPRQ_ERROR_LIMIT)
        TILED_FAIL(reader, status, "%s", fault.message);
    else if (status != SPRQ_OK)
        layer->fault = sprqi_tiled_keep(reader, json_string_nocheck(fault.message));
    if (status == SPRQ_ERROR_UNSUPPORTED && layer->image < 0) { /* Tiled reads more formats */
        const int most = TILED_MAX_DISTANCE;
        layer->image_width = sprqi_tiled_int(reader, source, "imagewidth", 0, most, 0);
        layer->image_height = sprqi_tiled_int(reader, source, "imageheight", 0, most, 0);
    }
}

static void layers_read(tiled_reader *reader, const json_t *owner, int parent, int depth) {
    const json_t *source;
    TILED_EACH(reader, owner, "layers", source) {
        int index = (int)reader->map->layers.count;
        tiled_layer layer = {.about = layer_read_common(reader, source, parent),
                             .image = -1,
                             .is_switched_on = sprqi_tiled_flag(reader, source, "visible", true)};
        if (layer.about.visible)
            layer_read_appearance(reader, source, &layer);
        else if (!TILED_FAILED(reader))
            layer_read_hidden_appearance(reader, source, &layer);
        if (TILED_ADD(reader, layers, SPRQ_TILED_MAX_LAYERS, layer))
            layer_read_content(reader, source, index, depth);
        if ((int)reader->map->layers.count > index + 1)
            continue; /* any failure is a member's, which has named itself */
        if (*layer.about.name)
            TILED_ERROR_AT(reader, "layer \"%.100s\"", layer.about.name);
        else
            TILED_ERROR_AT(reader, "layer %d", index);
    }
}

void sprqi_tiled_read_layers(tiled_reader *reader, const json_t *root) {
    layers_read(reader, root, -1, 0);
}
