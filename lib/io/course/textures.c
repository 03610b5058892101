/* A course's textures: finding their shapes, and turning them to and from PNGs. */
#include "base/pixels.h"
#include "codec/texture_layouts.h"
#include "io/course/course.h"
#include "sprq/io/picture.h"
#include "sprq/io/png.h"

#include <stdio.h>

static size_t size_of(const sprq_f3dex_texture *shape) {
    return sprq_texture_size(shape->format, shape->width, shape->height);
}

const course_texture *sprqi_course_texture_at(const course_data *course, uint32_t address) {
    for (size_t i = 0; i < course->texture_count; i++)
        if (address - course->textures[i].shape.address < size_of(&course->textures[i].shape))
            return &course->textures[i];
    return NULL;
}

/* Without a name, the file is called after the address. */
static course_texture *add_texture(course_data *course, sprq_f3dex_texture shape,
                                   const char *name) {
    course_texture *texture = &course->textures[course->texture_count++];
    *texture = (course_texture){.shape = shape, .row = -1};
    if (name)
        snprintf(texture->file, sizeof texture->file, COURSE_TEXTURE_FOLDER "%s.png", name);
    else
        snprintf(texture->file, sizeof texture->file, COURSE_TEXTURE_FOLDER "%08X.png",
                 shape.address);
    return texture;
}

static bool has_tlut_for(const course_data *course, const sprq_f3dex_texture *shape) {
    return !sprqi_texture_has_tlut(shape->format) ||
           (segment_of(shape->tlut) < SPRQI_COUNT(course->game.segments) &&
            course->game.segments[segment_of(shape->tlut)].data);
}

/* The first triangle that uses a listed texture gives its shape, and those in segment 6 are known
 * only through their triangles. */
static sprq_status learn_from(course_data *course, const course_triangles *triangles,
                              sprq_error *error) {
    for (size_t i = 0; i < triangles->count; i++) {
        sprq_f3dex_texture shape = triangles->items[i].texture;
        if (shape.width == 0 || !has_tlut_for(course, &shape))
            continue;
        course_texture *known = (course_texture *)sprqi_course_texture_at(course, shape.address);
        size_t row = sprq_texture_size(shape.format, shape.width, 1);
        if (known && known->guessed && size_of(&known->shape) % row == 0) {
            shape.address = known->shape.address;
            shape.height = (int)(size_of(&known->shape) / row);
            known->shape = shape;
            known->guessed = false;
        } else if (!known && segment_of(shape.address) == SEGMENT_TEXTURES) {
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "display list 0x%08X uses texture 0x%08X, past the end of segment 5",
                              triangles->items[i].list, shape.address);
        } else if (!known && segment_of(shape.address) == SEGMENT_DATA) {
            if (course->texture_count == COURSE_MOST_TEXTURES)
                return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "there are more than %d textures",
                                  COURSE_MOST_TEXTURES);
            add_texture(course, shape, NULL);
        }
    }
    return SPRQ_OK;
}

static sprq_status fetch_texels(const course_game *game, course_texture *texture,
                                sprq_error *error) {
    const sprq_f3dex_texture *shape = &texture->shape;
    size_t size = size_of(shape), colours = shape->format == SPRQ_TEXTURE_CI4 ? 16 : 256;
    if (sprqi_texture_has_tlut(shape->format))
        SPRQI_TRY(sprq_segments_read(game->original, shape->tlut,
                                     sprqi_buffer(texture->tlut, 2 * colours), error));
    if (!texture->stream) {
        uint8_t *room = sprqi_builder_extend(&texture->texels, size);
        return room ? sprq_segments_read(game->original, shape->address, sprqi_buffer(room, size),
                                         error)
                    : SPRQI_NO_MEMORY(error);
    }
    SPRQI_TRY(sprqi_game_decompress(game, texture->stream, SIZE_MAX, &texture->texels, error));
    if (texture->texels.size != size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "ROM offset 0x%zX holds %zu bytes, not %zu",
                          texture->stream, texture->texels.size, size);
    return SPRQ_OK;
}

sprq_status sprqi_course_find_textures(course_data *course, sprq_error *error) {
    const course_game *game = &course->game;
    const course_profile *profile = &course->profile;
    sprq_f3dex_texture guess = {.address = address_in(SEGMENT_TEXTURES, 0), .width = 32};
    for (size_t row = 0; row < game->texture_count; row++) {
        guess.height = (int)(sprqi_load_be32(game_texture_row(game, row) + 8) / 64);
        course_texture *texture = add_texture(course, guess, NULL);
        texture->row = (int)row;
        texture->guessed = true;
        guess.address += (uint32_t)size_of(&guess);
    }
    size_t streams[PROFILE_MOST_ITEMS];
    SPRQI_TRY(sprqi_site_find_textures(game, profile, streams, error));
    for (size_t i = 0; i < profile->texture_count; i++) {
        const profile_texture *loaded = &profile->textures[i];
        if (streams[i] == 0 || !has_tlut_for(course, &loaded->shape))
            continue;
        course_texture *texture = add_texture(course, loaded->shape, loaded->name);
        texture->stream = streams[i];
        texture->first_pointer = loaded->pointer;
    }
    SPRQI_TRY(learn_from(course, &course->scenery, error));
    for (size_t i = 0; i < PROFILE_MOST_ITEMS; i++) {
        SPRQI_TRY(learn_from(course, &course->lists[i].model, error));
        SPRQI_TRY(learn_from(course, &course->signs[i].model, error));
    }
    for (size_t i = 0; i < course->texture_count; i++)
        SPRQI_TRY(sprqi_error_at(error, fetch_texels(game, &course->textures[i], error), "%s",
                                 course->textures[i].file));
    return SPRQ_OK;
}

static sprq_texture_desc describe(const course_texture *texture) {
    return (sprq_texture_desc){.struct_size = sizeof(sprq_texture_desc),
                               .format = texture->shape.format,
                               .width = texture->shape.width,
                               .height = texture->shape.height,
                               .tlut_format = texture->shape.tlut_format};
}

static sprq_status decode(const course_texture *texture, const uint8_t *texels, bool indexed,
                          sprq_image *image, sprq_error *error) {
    sprq_texture_desc desc = describe(texture);
    desc.indexed = indexed && sprqi_texture_has_tlut(desc.format);
    return sprq_texture_decode(&desc, sprqi_bytes(texels, texture->texels.size),
                               SPRQ_BYTES(texture->tlut), image, error);
}

sprq_status sprqi_course_texture_png(const course_texture *texture, sprq_blob *png,
                                     sprq_error *error) {
    sprq_image image;
    SPRQI_TRY(decode(texture, texture->texels.data, true, &image, error));
    sprq_status status = sprq_png_encode(&image, png, error);
    sprq_image_free(&image);
    return status;
}

/* An edit on its way into the ROM. */
typedef struct texture_edit {
    sprq_image given;  /* the file's picture */
    sprq_image stored; /* what the new texels show */
    sprq_image old;    /* what the old texels show, as it was extracted */
    sprq_blob unused_tlut;
} texture_edit;

static sprq_rgba pixel_at(const sprq_image *image, int x, int y) {
    const uint8_t *row = sprqi_image_row(image, y);
    return image->format == SPRQ_PIXEL_INDEX8 ? ((const sprq_rgba *)image->palette.data)[row[x]]
                                              : ((const sprq_rgba *)(const void *)row)[x];
}

/* Losing low bits is to be expected, but not losing a colour or a degree of transparency. */
static sprq_status compare(const course_texture *texture, const texture_edit *edit, bool *changed,
                           sprq_error *error) {
    enum { COARSEST_STEP = 36 };
    for (int y = 0; y < edit->old.height; y++)
        for (int x = 0; x < edit->old.width; x++) {
            sprq_rgba given = pixel_at(&edit->given, x, y), stored = pixel_at(&edit->stored, x, y);
            sprq_rgba old = pixel_at(&edit->old, x, y);
            const int losses[] = {given.a - stored.a, given.r - stored.r, given.g - stored.g,
                                  given.b - stored.b};
            for (int i = 0; i < (given.a == 0 ? 1 : 4); i++)
                if (losses[i] > COARSEST_STEP || losses[i] < -COARSEST_STEP)
                    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                      "pixel (%d, %d) is %s, which %s cannot store", x, y,
                                      i == 0 ? "partly transparent" : "not grey",
                                      sprq_texture_format_name(texture->shape.format));
            *changed |= memcmp(&stored, &old, sizeof old) != 0;
        }
    return SPRQ_OK;
}

static bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size) {
    return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool is_as_extracted(const sprq_image *given, const sprq_image *old) {
    return given->width == old->width && given->format == old->format &&
           same_bytes(given->pixels.data, given->pixels.size, old->pixels.data, old->pixels.size) &&
           same_bytes(given->palette.data, given->palette.size, old->palette.data,
                      old->palette.size);
}

static sprq_status encode(const course_texture *texture, texture_edit *edit, sprq_blob *texels,
                          bool *changed, sprq_error *error) {
    SPRQI_TRY(decode(texture, texture->texels.data, true, &edit->old, error));
    if (is_as_extracted(&edit->given, &edit->old))
        return SPRQ_OK;
    sprq_texture_desc desc = describe(texture);
    SPRQI_TRY(sprqi_texture_has_tlut(desc.format)
                  ? sprq_texture_encode_for_tlut(&desc, &edit->given, SPRQ_BYTES(texture->tlut),
                                                 texels, error)
                  : sprq_texture_encode(&desc, &edit->given, texels, &edit->unused_tlut, error));
    SPRQI_TRY(decode(texture, texels->data, false, &edit->stored, error));
    return compare(texture, edit, changed, error);
}

sprq_status sprqi_course_texture_edit(const course_texture *texture, const char *path,
                                      sprq_blob *texels, sprq_error *error) {
    texture_edit edit = {0};
    bool changed = false;
    *texels = (sprq_blob){0};
    SPRQI_TRY(sprq_image_load(path, NULL, &edit.given, error));
    sprq_status status = encode(texture, &edit, texels, &changed, error);
    if (status != SPRQ_OK || !changed)
        sprq_blob_free(texels);
    sprq_image_free(&edit.given);
    sprq_image_free(&edit.stored);
    sprq_image_free(&edit.old);
    sprq_blob_free(&edit.unused_tlut);
    return sprqi_error_at(error, status, "%s", path);
}
