/* Drawing the frames of an Aseprite file as Aseprite exports them. */
#include "io/picture/aseprite.h"
#include "io/png/decoded.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct ase_painter {
    const ase_sprite *sprite;
    sprq_error *error;
    z_stream stream;
    uint8_t *unpacked; /* the cel in hand */
    size_t unpacked_capacity;
    sprq_rgba *colours; /* a row of the frame, for greys */
    uint8_t *turned;    /* a row of the frame, for flipped tiles */
    int frame;
    ase_palette palette; /* of that frame */
    size_t palettes_read;
} ase_painter;

/* Where pixels go, and how. */
typedef struct ase_target {
    const sprq_image *canvas;
    ase_blend blend;
    int opacity;
} ase_target;

/* Of a tileset, one tile below another. */
static uint64_t tileset_pixels(const ase_tileset *set) {
    return (uint64_t)set->tile_width * set->tile_height * set->tile_count;
}

/* A few bytes can ask for much drawing, so it is all counted before any is done. */
static sprq_status check_work(const ase_sprite *sprite) {
    enum { VISITING_A_LAYER = 16 };
    const sprqi_picture_job *job = sprite->job;
    uint64_t frames = job->flipbook->frame_count, work = 0, held = 0;
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const ase_layer *layer = &sprite->layers.items[i];
        bool has_canvas = layer->is_shown && layer->is_group && sprite->composes_groups;
        work += frames * (has_canvas ? (uint64_t)sprite->width * sprite->height : 0);
        work += frames * VISITING_A_LAYER;
    }
    for (size_t i = 0; i < sprite->tilesets.count && held <= job->desc.max_pixels; i++)
        held += tileset_pixels(&sprite->tilesets.items[i]);
    for (size_t i = 0; i < sprite->cels.count && held <= job->desc.max_pixels; i++) {
        const ase_cel *cel = &sprite->cels.items[i];
        const ase_layer *layer = &sprite->layers.items[cel->layer];
        if (!layer->is_shown || (uint64_t)(cel->frame - job->desc.frame) >= frames)
            continue;
        uint64_t size = (uint64_t)cel->content.width * cel->content.height;
        work += size +
                (cel->content.type == ASE_TILEMAP ? (uint64_t)sprite->width * sprite->height : 0);
        if (size > job->desc.max_pixels)
            held = size;
    }
    if (held > job->desc.max_pixels)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_LIMIT,
                          "a cel, or the tilesets together, have more than %zu pixels",
                          job->desc.max_pixels);
    return sprqi_picture_check_work(job, work);
}

/* Unpacks `size` bytes into the block at `block`, which grows as need be. */
static sprq_status unpack(ase_painter *painter, ase_cursor data, size_t size, uint8_t **block,
                          size_t *capacity) {
    size_t packed_size = (size_t)(data.end - data.at);
    if (!sprqi_could_inflate_to(packed_size, size))
        return BAD_ASEPRITE(painter->error, "there are too few bytes for the pixels");
    if (!sprqi_reserve((void *)block, capacity, size + 1, 1))
        return SPRQI_NO_MEMORY(painter->error);
    z_stream *stream = &painter->stream;
    inflateReset(stream);
    stream->next_in = data.at;
    stream->avail_in = (uInt)packed_size;
    stream->next_out = *block;
    stream->avail_out = (uInt)size;
    int result = inflate(stream, Z_FINISH);
    if (result == Z_MEM_ERROR)
        return SPRQI_NO_MEMORY(painter->error);
    if (result != Z_STREAM_END || stream->avail_out > 0)
        return BAD_ASEPRITE(painter->error, "the compressed pixels are damaged: %s",
                            stream->msg ? stream->msg : "they are not of the stated size");
    return SPRQ_OK;
}

/* Draws pixels that all lie on the canvas. Indices know no opacity or blending. */
static void draw_row(const ase_painter *painter, ase_target target, int x, int y,
                     const uint8_t *from, int count) {
    uint8_t *to = sprqi_pixel_at(target.canvas, x, y);
    const sprq_rgba *colours = (const sprq_rgba *)from;
    if (painter->sprite->pixel_size == 1) {
        int clear = painter->sprite->transparent_index, colour_count = painter->palette.count;
        for (int i = 0; i < count; i++)
            to[i] = from[i] == clear || from[i] >= colour_count ? to[i] : from[i];
        return;
    }
    if (painter->sprite->pixel_size == 2) {
        for (int i = 0; i < count; i++, from += 2)
            painter->colours[i] = (sprq_rgba){.r = *from, .g = *from, .b = *from, .a = from[1]};
        colours = painter->colours;
    }
    sprqi_aseprite_blend((sprq_rgba *)to, colours, count, target.blend, target.opacity);
}

/* A cel or a tile, and where it goes. */
typedef struct ase_bitmap {
    const uint8_t *pixels;
    int64_t x, y;
    int width, height;
    bool flip_x, flip_y, flip_d;
} ase_bitmap;

/* A tile that is not square loses what a diagonal flip takes outside it. */
static const uint8_t *turn_row(const ase_painter *painter, const ase_bitmap *bitmap, int left,
                               int right, int y) {
    size_t size = (size_t)painter->sprite->pixel_size;
    uint8_t *to = painter->turned;
    for (int x = left; x < right; x++, to += size) {
        int across = bitmap->flip_x ? bitmap->width - 1 - x : x;
        int from_x = bitmap->flip_d ? y : across, from_y = bitmap->flip_d ? across : y;
        if (from_x < bitmap->width && from_y < bitmap->height)
            memcpy(to, bitmap->pixels + ((size_t)from_y * bitmap->width + from_x) * size, size);
        else
            memset(to, size == 1 ? painter->sprite->transparent_index : 0, size);
    }
    return painter->turned;
}

static void draw_bitmap(const ase_painter *painter, ase_target target, const ase_bitmap *bitmap) {
    const sprq_image *canvas = target.canvas;
    if (bitmap->x >= canvas->width || bitmap->y >= canvas->height)
        return;
    int x = (int)bitmap->x, left = SPRQI_MAX(-x, 0);
    int y = (int)bitmap->y, bottom = SPRQI_MIN(bitmap->height, canvas->height - y);
    int right = SPRQI_MIN(bitmap->width, canvas->width - x);
    for (int row = SPRQI_MAX(-y, 0); row < bottom && left < right; row++) {
        int from_row = bitmap->flip_y ? bitmap->height - 1 - row : row;
        size_t start = ((size_t)from_row * bitmap->width + left) * painter->sprite->pixel_size;
        draw_row(painter, target, x + left, y + row,
                 bitmap->flip_x || bitmap->flip_d ? turn_row(painter, bitmap, left, right, from_row)
                                                  : bitmap->pixels + start,
                 right - left);
    }
}

static sprq_status draw_tilemap(ase_painter *painter, ase_target target, const ase_cel *cel) {
    const ase_sprite *sprite = painter->sprite;
    const ase_content *map = &cel->content;
    ase_tileset *set = sprqi_aseprite_find_tileset(sprite, &sprite->layers.items[cel->layer]);
    if (!set || tileset_pixels(set) == 0)
        return BAD_ASEPRITE(painter->error, "the tileset is missing");
    if (set->is_external)
        return SPRQI_FAIL(painter->error, SPRQ_ERROR_UNSUPPORTED,
                          "an external tileset is not supported");
    size_t tile_size = (size_t)set->tile_width * set->tile_height * sprite->pixel_size;
    if (!set->pixels)
        SPRQI_TRY(
            unpack(painter, set->data, tile_size * set->tile_count, &set->pixels, &(size_t){0}));
    size_t count = (size_t)map->width * map->height;
    SPRQI_TRY(
        unpack(painter, map->data, 4 * count, &painter->unpacked, &painter->unpacked_capacity));
    for (size_t i = 0; i < count; i++) {
        uint32_t entry = sprqi_load_le32(painter->unpacked + 4 * i);
        uint32_t number = entry & map->number_mask;
        if (number >= set->tile_count || (number == 0 && set->has_empty_zero))
            continue;
        draw_bitmap(painter, target,
                    &(ase_bitmap){.pixels = set->pixels + number * tile_size,
                                  .x = cel->x + (int64_t)(i % map->width) * set->tile_width,
                                  .y = cel->y + (int64_t)(i / map->width) * set->tile_height,
                                  .width = set->tile_width,
                                  .height = set->tile_height,
                                  .flip_x = entry & map->flip_x_mask,
                                  .flip_y = entry & map->flip_y_mask,
                                  .flip_d = entry & map->flip_d_mask});
    }
    return SPRQ_OK;
}

static sprq_status draw_cel(ase_painter *painter, ase_target target, const ase_cel *cel) {
    const ase_content *content = &cel->content;
    size_t size = (size_t)content->width * content->height * painter->sprite->pixel_size;
    target.opacity = ase_multiply(target.opacity, cel->opacity);
    if (size == 0)
        return SPRQ_OK;
    if (content->type == ASE_TILEMAP)
        return draw_tilemap(painter, target, cel);
    if (content->type == ASE_PACKED)
        SPRQI_TRY(
            unpack(painter, content->data, size, &painter->unpacked, &painter->unpacked_capacity));
    else if (size > (size_t)(content->data.end - content->data.at))
        return BAD_ASEPRITE(painter->error, "there are too few bytes for the pixels");
    draw_bitmap(
        painter, target,
        &(ase_bitmap){.pixels = content->type == ASE_RAW ? content->data.at : painter->unpacked,
                      .x = cel->x,
                      .y = cel->y,
                      .width = content->width,
                      .height = content->height});
    return SPRQ_OK;
}

static sprq_status draw_layers(ase_painter *painter, const sprq_image *canvas, int first, int end);

/* A group is drawn by itself first, and then blended as one layer. */
static sprq_status draw_group(ase_painter *painter, ase_target target, int index) {
    int end = painter->sprite->layers.items[index].end;
    const sprq_image *canvas = target.canvas;
    if (canvas->format == SPRQ_PIXEL_INDEX8)
        return draw_layers(painter, canvas, index + 1, end);
    sprq_image group;
    SPRQI_TRY(sprq_image_create(canvas->width, canvas->height, canvas->format, (sprq_bytes){0},
                                &group, painter->error));
    sprq_status status = draw_layers(painter, &group, index + 1, end);
    for (int y = 0; status == SPRQ_OK && y < canvas->height; y++)
        sprqi_aseprite_blend((sprq_rgba *)sprqi_image_row(canvas, y),
                             (const sprq_rgba *)sprqi_image_row(&group, y), canvas->width,
                             target.blend, target.opacity);
    sprq_image_free(&group);
    return status;
}

/* A cel, or a group that is drawn as one layer. */
typedef struct ase_item {
    const ase_cel *cel;
    int layer, order, z;
} ase_item;

static int item_compare(const void *a, const void *b) {
    const ase_item *first = a, *second = b;
    return first->order != second->order ? first->order - second->order : first->z - second->z;
}

static sprq_status draw_item(ase_painter *painter, const sprq_image *canvas, ase_item item) {
    const ase_layer *layer = &painter->sprite->layers.items[item.layer];
    ase_target target = {.canvas = canvas, .blend = layer->blend, .opacity = layer->opacity};
    if (painter->sprite->pixel_size == 2 && target.blend >= ASE_HUE &&
        target.blend <= ASE_LUMINOSITY)
        target.blend = ASE_NORMAL; /* as Aseprite has it for greys */
    /* Aseprite 1.3.15 changed what Hue and Saturation draw, and a file does not say which it meant.
     */
    const char *refused = target.blend == ASE_HUE           ? "Hue"
                          : target.blend == ASE_SATURATION  ? "Saturation"
                          : target.blend == ASE_BLEND_COUNT ? "after Divide"
                                                            : NULL;
    if (refused && canvas->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(
            painter->error, SPRQ_ERROR_UNSUPPORTED,
            "layer \"%.100s\": the blend mode %s is not supported; merge the layer down",
            layer->name, refused);
    if (!item.cel)
        return draw_group(painter, target, item.layer);
    return sprqi_error_at(painter->error, draw_cel(painter, target, item.cel),
                          "frame %d, layer \"%.100s\"", painter->frame, layer->name);
}

/* A cel's z-index moves it past that many layers, hidden ones too, but never behind the background.
 */
static sprq_status draw_layers(ase_painter *painter, const sprq_image *canvas, int first, int end) {
    const ase_sprite *sprite = painter->sprite;
    ase_item *items = SPRQI_NEW(ase_item, end - first);
    if (!items)
        return SPRQI_NO_MEMORY(painter->error);
    size_t count = 0;
    for (int index = first, order = 0; index < end; order++) {
        const ase_layer *layer = &sprite->layers.items[index];
        const ase_cel *cel = sprqi_aseprite_find_cel(sprite, painter->frame, index);
        bool is_whole = layer->is_group && sprite->composes_groups;
        int z = layer->is_background ? 4 * INT16_MIN : cel ? cel->z : 0;
        if (layer->is_shown && (cel || is_whole))
            items[count++] = (ase_item){.cel = cel, .layer = index, .order = order + z, .z = z};
        index = is_whole ? layer->end : index + 1;
    }
    qsort(items, count, sizeof *items, item_compare);
    sprq_status status = SPRQ_OK;
    for (size_t i = 0; i < count && status == SPRQ_OK; i++)
        status = draw_item(painter, canvas, items[i]);
    sprqi_free(items);
    return status;
}

/* Brings the palette up to the frame in hand. The transparent index is opaque on a background. */
static sprq_status update_palette(ase_painter *painter, ase_palette *shown) {
    const ase_sprite *sprite = painter->sprite;
    const ase_chunk *chunks = sprite->palettes.items;
    while (painter->palettes_read < sprite->palettes.count &&
           chunks[painter->palettes_read].frame <= painter->frame)
        SPRQI_TRY(sprqi_aseprite_change_palette(&chunks[painter->palettes_read++],
                                                &painter->palette, painter->error));
    if (painter->palette.count == 0)
        return BAD_ASEPRITE(painter->error, "it is indexed, but has no palette");
    const ase_layer *bottom = sprite->layers.items;
    *shown = painter->palette;
    shown->count = SPRQI_MAX(shown->count, sprite->transparent_index + 1);
    if (!bottom || !bottom->is_background || !bottom->is_shown)
        shown->colours[sprite->transparent_index].a = 0;
    return SPRQ_OK;
}

/* For frames that do not share a palette. */
static sprq_status draw_in_own_colours(ase_painter *painter, const sprq_image *view) {
    ase_palette palette;
    sprq_image indices;
    SPRQI_TRY(update_palette(painter, &palette));
    SPRQI_TRY(sprq_image_create(view->width, view->height, SPRQ_PIXEL_INDEX8, (sprq_bytes){0},
                                &indices, painter->error));
    memset(indices.pixels.data, painter->sprite->transparent_index, indices.pixels.size);
    sprq_status status = draw_layers(painter, &indices, 0, (int)painter->sprite->layers.count);
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++)
            ((sprq_rgba *)sprqi_image_row(view, y))[x] =
                palette.colours[sprqi_image_row(&indices, y)[x]];
    sprq_image_free(&indices);
    return status;
}

static sprq_status draw_frames(ase_painter *painter) {
    const ase_sprite *sprite = painter->sprite;
    sprqi_picture_job *job = sprite->job;
    const sprq_flipbook *flipbook = job->flipbook;
    ase_palette palette = {0};
    if (sprite->pixel_size == 1)
        SPRQI_TRY(update_palette(painter, &palette));
    bool palette_varies = sprite->pixel_size == 1 && flipbook->frame_count > 1 &&
                          painter->palettes_read < sprite->palettes.count;
    SPRQI_TRY(sprqi_flipbook_make_image(job, palette.colours, palette_varies ? 0 : palette.count));
    if (flipbook->image.format == SPRQ_PIXEL_INDEX8)
        memset(flipbook->image.pixels.data, sprite->transparent_index, flipbook->image.pixels.size);
    for (int place = 0; place < (int)flipbook->frame_count; place++, painter->frame++) {
        sprq_image view = sprqi_flipbook_view(flipbook, place);
        SPRQI_TRY(palette_varies ? draw_in_own_colours(painter, &view)
                                 : draw_layers(painter, &view, 0, (int)sprite->layers.count));
    }
    return SPRQ_OK;
}

sprq_status sprqi_aseprite_draw(const ase_sprite *sprite) {
    SPRQI_TRY(check_work(sprite));
    ase_painter painter = {.sprite = sprite,
                           .error = sprite->job->error,
                           .colours = SPRQI_NEW(sprq_rgba, sprite->width),
                           .turned = SPRQI_NEW(uint8_t, sizeof(sprq_rgba) * sprite->width),
                           .frame = sprite->job->desc.frame};
    sprq_status status = painter.colours && painter.turned && inflateInit(&painter.stream) == Z_OK
                             ? draw_frames(&painter)
                             : SPRQI_NO_MEMORY(painter.error);
    inflateEnd(&painter.stream);
    sprqi_free(painter.unpacked);
    sprqi_free(painter.colours);
    sprqi_free(painter.turned);
    return status;
}
