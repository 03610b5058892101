/* The frames and chunks of an Aseprite file, and which of its layers to show. */
#include "io/picture/aseprite.h"

#include "io/picture/layers.h"

#include <stdlib.h>

#define ASE_ADD(sprite, list, item)                                                                \
    (sprqi_reserve((void *)&(sprite)->list.items, &(sprite)->list.capacity,                        \
                   (sprite)->list.count + 1, sizeof(item))                                         \
         ? ((sprite)->list.items[(sprite)->list.count++] = (item), SPRQ_OK)                        \
         : SPRQI_NO_MEMORY((sprite)->job->error))

char *sprqi_aseprite_take_string(ase_cursor *cursor) {
    ase_cursor text = ase_take(cursor, ase_word(cursor));
    size_t length = (size_t)(text.end - text.at);
    char *copy = SPRQI_NEW(char, length + 1);
    if (copy) {
        memcpy(copy, text.at, length);
        sprqi_make_printable(copy);
    }
    return copy;
}

static int cel_compare(const void *a, const void *b) {
    const ase_cel *first = a, *second = b;
    return first->frame != second->frame ? first->frame - second->frame
                                         : first->layer - second->layer;
}

const ase_cel *sprqi_aseprite_find_cel(const ase_sprite *sprite, int frame, int layer) {
    const ase_cel key = {.frame = frame, .layer = layer};
    return sprite->cels.count
               ? bsearch(&key, sprite->cels.items, sprite->cels.count, sizeof key, cel_compare)
               : NULL;
}

ase_tileset *sprqi_aseprite_find_tileset(const ase_sprite *sprite, const ase_layer *layer) {
    for (size_t i = 0; i < sprite->tilesets.count; i++)
        if (sprite->tilesets.items[i].id == layer->tileset)
            return &sprite->tilesets.items[i];
    return NULL;
}

static sprq_status check_count(const ase_sprite *sprite, size_t count, const char *kind) {
    if (count == SPRQ_ASEPRITE_MAX_LAYERS)
        return SPRQI_FAIL(sprite->job->error, SPRQ_ERROR_LIMIT, "it has more than %d %s",
                          SPRQ_ASEPRITE_MAX_LAYERS, kind);
    return SPRQ_OK;
}

/* A layer belongs to the nearest one before it that is a level higher. */
static sprq_status find_parent(ase_sprite *sprite, ase_layer *layer) {
    ase_layer *layers = sprite->layers.items;
    layer->parent = (int)sprite->layers.count - 1;
    while (layer->parent >= 0 && layers[layer->parent].level >= layer->level)
        layer->parent = layers[layer->parent].parent;
    if (layer->level > SPRQ_ASEPRITE_MAX_DEPTH)
        return SPRQI_FAIL(sprite->job->error, SPRQ_ERROR_LIMIT,
                          "its groups are nested more than %d deep", SPRQ_ASEPRITE_MAX_DEPTH);
    if (layer->level > 0 && (layer->parent < 0 || !layers[layer->parent].is_group))
        return BAD_ASEPRITE(sprite->job->error, "layer %zu is a member of no group",
                            sprite->layers.count);
    layer->end = (int)sprite->layers.count + 1;
    for (int group = layer->parent; group >= 0; group = layers[group].parent)
        layers[group].end = layer->end;
    return SPRQ_OK;
}

static sprq_status read_layer(ase_sprite *sprite, ase_cursor *data) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    enum { GROUP = 1, TILEMAP = 2 };
    SPRQI_TRY(check_count(sprite, sprite->layers.count, "layers"));
    int flags = ase_word(data), type = ase_word(data);
    ase_layer layer = {.is_visible = flags & VISIBLE,
                       .is_background = flags & BACKGROUND,
                       .is_reference = flags & REFERENCE,
                       .is_group = type == GROUP,
                       .level = ase_word(data)};
    if (type > TILEMAP)
        return SPRQI_FAIL(sprite->job->error, SPRQ_ERROR_UNSUPPORTED,
                          "layer %zu is of type %d, which is not supported", sprite->layers.count,
                          type);
    ase_take(data, 4);
    int blend = ase_word(data), opacity = ase_byte(data);
    layer.blend = layer.is_background ? ASE_NORMAL : (ase_blend)SPRQI_MIN(blend, ASE_BLEND_COUNT);
    layer.opacity = sprite->has_layer_opacity && !layer.is_background ? opacity : 255;
    ase_take(data, 3);
    SPRQI_TRY(find_parent(sprite, &layer));
    SPRQI_TRY(ASE_ADD(sprite, layers, layer));
    ase_layer *added = &sprite->layers.items[sprite->layers.count - 1];
    added->name = sprqi_aseprite_take_string(data);
    added->tileset = type == TILEMAP ? ase_dword(data) : UINT32_MAX;
    return added->name ? SPRQ_OK : SPRQI_NO_MEMORY(sprite->job->error);
}

static sprq_status read_content(ase_cursor *data, ase_content *content, sprq_error *error) {
    content->width = ase_word(data);
    content->height = ase_word(data);
    if (content->type == ASE_TILEMAP) {
        int bits = ase_word(data);
        if (bits != 32 && !data->overran)
            return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                              "a tilemap of %d bits a tile is not supported", bits);
        content->number_mask = ase_dword(data);
        content->flip_x_mask = ase_dword(data);
        content->flip_y_mask = ase_dword(data);
        content->flip_d_mask = ase_dword(data);
        ase_take(data, 10);
    }
    content->data = *data;
    return SPRQ_OK;
}

static sprq_status read_cel(ase_sprite *sprite, int frame, ase_cursor *data) {
    sprq_error *error = sprite->job->error;
    ase_cel cel = {.frame = frame, .layer = ase_word(data)};
    cel.x = (int16_t)ase_word(data);
    cel.y = (int16_t)ase_word(data);
    cel.opacity = ase_byte(data);
    int type = ase_word(data);
    cel.z = (int16_t)ase_word(data);
    ase_take(data, 5);
    if ((size_t)cel.layer >= sprite->layers.count || sprite->layers.items[cel.layer].is_group)
        return BAD_ASEPRITE(error, "frame %d has a cel for layer %d, which can have none", frame,
                            cel.layer);
    if (type > ASE_TILEMAP)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "frame %d has a cel of type %d, which is not supported", frame, type);
    cel.content.type = (ase_cel_type)type;
    if (type == ASE_LINKED)
        cel.linked_frame = ase_word(data);
    else
        SPRQI_TRY(read_content(data, &cel.content, error));
    return ASE_ADD(sprite, cels, cel);
}

static sprq_status read_tileset(ase_sprite *sprite, ase_cursor *data) {
    enum { LINKS_TO_FILE = 1, HAS_TILES = 2, ZERO_IS_EMPTY = 4 };
    SPRQI_TRY(check_count(sprite, sprite->tilesets.count, "tilesets"));
    ase_tileset set = {.id = ase_dword(data)};
    uint32_t flags = ase_dword(data);
    set.is_external = !(flags & HAS_TILES);
    set.has_empty_zero = flags & ZERO_IS_EMPTY;
    set.tile_count = ase_dword(data);
    set.tile_width = ase_word(data);
    set.tile_height = ase_word(data);
    ase_take(data, 16);
    ase_take(data, ase_word(data)); /* its name */
    ase_take(data, flags & LINKS_TO_FILE ? 8 : 0);
    if (!set.is_external)
        set.data = ase_take(data, ase_dword(data));
    return ASE_ADD(sprite, tilesets, set);
}

/* Files that have the new palette chunk repeat it in an old one, without its alpha. */
static sprq_status keep_palette(ase_sprite *sprite, ase_chunk chunk) {
    size_t count = sprite->palettes.count;
    bool has_new = count > 0 && sprite->palettes.items[count - 1].type == ASE_PALETTE;
    return has_new && chunk.type != ASE_PALETTE ? SPRQ_OK : ASE_ADD(sprite, palettes, chunk);
}

static sprq_status read_chunk(ase_sprite *sprite, ase_chunk *chunk) {
    switch (chunk->type) {
    case ASE_LAYER:
        return read_layer(sprite, &chunk->data);
    case ASE_CEL:
        return read_cel(sprite, chunk->frame, &chunk->data);
    case ASE_TILESET:
        return read_tileset(sprite, &chunk->data);
    case ASE_OLD_PALETTE:
    case ASE_6_BIT_PALETTE:
    case ASE_PALETTE:
        return keep_palette(sprite, *chunk);
    case ASE_TAGS:
    case ASE_SLICE:
        return ASE_ADD(sprite, notes, *chunk);
    default:
        return SPRQ_OK;
    }
}

static sprq_status read_frame(ase_sprite *sprite, int frame, int usual_duration, ase_cursor *file) {
    enum { FRAME_MAGIC = 0xF1FA };
    sprqi_picture_job *job = sprite->job;
    ase_cursor data = ase_take(file, (size_t)ase_dword(file) - 4); /* sizes count themselves */
    if (data.overran)
        return BAD_ASEPRITE(job->error, "the file ends early, in frame %d", frame);
    if (ase_word(&data) != FRAME_MAGIC)
        return BAD_ASEPRITE(job->error, "frame %d has no header", frame);
    uint32_t old_count = ase_word(&data);
    int duration = ase_word(&data), place = frame - job->desc.frame;
    ase_take(&data, 2);
    uint32_t count = ase_dword(&data);
    if (place >= 0 && (size_t)place < job->flipbook->frame_count)
        sprqi_flipbook_frame(job->flipbook, place)->duration = duration ? duration : usual_duration;
    for (uint32_t i = 0; i < (count ? count : old_count); i++) {
        ase_chunk chunk = {.frame = frame, .data = ase_take(&data, (size_t)ase_dword(&data) - 4)};
        chunk.type = ase_word(&chunk.data);
        if (!chunk.data.overran)
            SPRQI_TRY(read_chunk(sprite, &chunk));
        if (chunk.data.overran)
            return BAD_ASEPRITE(job->error, "chunk %u of frame %d ends early", i, frame);
    }
    return SPRQ_OK;
}

static sprq_status link_cels(ase_sprite *sprite) {
    ase_cel *cels = sprite->cels.items;
    if (sprite->cels.count > 0)
        qsort(cels, sprite->cels.count, sizeof *cels, cel_compare);
    for (size_t i = 0; i < sprite->cels.count; i++) {
        if (i > 0 && cel_compare(&cels[i - 1], &cels[i]) == 0)
            return BAD_ASEPRITE(sprite->job->error, "frame %d has two cels for layer %d",
                                cels[i].frame, cels[i].layer);
        if (cels[i].content.type != ASE_LINKED)
            continue;
        const ase_cel *linked =
            sprqi_aseprite_find_cel(sprite, cels[i].linked_frame, cels[i].layer);
        if (!linked || linked->content.type == ASE_LINKED)
            return BAD_ASEPRITE(sprite->job->error,
                                "layer %d links frame %d to frame %d, where it has no cel",
                                cels[i].layer, cels[i].frame, cels[i].linked_frame);
        cels[i].content = linked->content;
    }
    return SPRQ_OK;
}

static sprq_status show_chosen(ase_sprite *sprite, sprqi_layer_choice *choices, const char *name) {
    ase_layer *layers = sprite->layers.items;
    if (!sprqi_layers_choose(choices, sprite->layers.count, name, ""))
        return sprqi_layers_lack(choices, sprite->layers.count, name, sprite->job->error);
    for (int i = 0; i < (int)sprite->layers.count; i++)
        for (int shown = i; choices[i].is_chosen && shown >= 0; shown = layers[shown].parent)
            layers[shown].is_shown = !layers[shown].is_reference;
    return SPRQ_OK;
}

static sprq_status show_layers(ase_sprite *sprite) {
    const sprq_load_desc *desc = &sprite->job->desc;
    sprqi_layer_choice *choices = SPRQI_NEW(sprqi_layer_choice, sprite->layers.count);
    if (!choices)
        return SPRQI_NO_MEMORY(sprite->job->error);
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const ase_layer *layer = &sprite->layers.items[i];
        choices[i] = (sprqi_layer_choice){
            .name = layer->name, .parent = layer->parent, .is_included = layer->is_visible};
    }
    sprq_status status = desc->layer_count ? SPRQ_OK : show_chosen(sprite, choices, NULL);
    for (size_t i = 0; i < desc->layer_count && status == SPRQ_OK; i++)
        status = show_chosen(sprite, choices, desc->layers[i]);
    sprqi_free(choices);
    return status;
}

static sprq_status read_sprite(ase_sprite *sprite, ase_cursor file) {
    enum { HEADER_SIZE = 128, LAYER_OPACITY = 1, GROUP_BLENDING = 2 };
    ase_cursor header = ase_take(&file, HEADER_SIZE);
    if (header.overran)
        return BAD_ASEPRITE(sprite->job->error, "the file ends early");
    ase_take(&header, 6);
    sprite->frame_count = ase_word(&header);
    sprite->width = ase_word(&header);
    sprite->height = ase_word(&header);
    sprite->pixel_size = ase_word(&header) / 8;
    uint32_t flags = ase_dword(&header);
    sprite->has_layer_opacity = flags & LAYER_OPACITY;
    sprite->composes_groups = flags & GROUP_BLENDING;
    int usual_duration = ase_word(&header);
    ase_take(&header, 8);
    sprite->transparent_index = ase_byte(&header);
    SPRQI_TRY(sprqi_flipbook_plan(sprite->job, sprite->width, sprite->height, sprite->frame_count));
    for (int frame = 0; frame < sprite->frame_count; frame++)
        SPRQI_TRY(read_frame(sprite, frame, usual_duration, &file));
    SPRQI_TRY(link_cels(sprite));
    SPRQI_TRY(show_layers(sprite));
    SPRQI_TRY(sprqi_aseprite_read_notes(sprite));
    return sprqi_aseprite_draw(sprite);
}

sprq_status sprqi_aseprite_read(sprqi_picture_job *job, sprq_bytes file) {
    ase_sprite sprite = {.job = job};
    const uint8_t *start = file.data;
    sprq_status status = read_sprite(&sprite, (ase_cursor){.at = start, .end = start + file.size});
    for (size_t i = 0; i < sprite.layers.count; i++)
        sprqi_free(sprite.layers.items[i].name);
    for (size_t i = 0; i < sprite.tilesets.count; i++)
        sprqi_free(sprite.tilesets.items[i].pixels);
    sprqi_free(sprite.layers.items);
    sprqi_free(sprite.cels.items);
    sprqi_free(sprite.tilesets.items);
    sprqi_free(sprite.palettes.items);
    sprqi_free(sprite.notes.items);
    return status;
}
