/* The chunks of an Aseprite file that hold no pixels: palettes, tags and slices. */
#include "io/picture/aseprite.h"

#include <stdlib.h>

/* No index reaches an entry past 255. */
static void set_colour(ase_palette *palette, uint32_t index, sprq_rgba colour) {
    if (index >= SPRQI_COUNT(palette->colours))
        return;
    palette->colours[index] = colour;
    palette->count = SPRQI_MAX(palette->count, (int)index + 1);
}

static void read_new_palette(ase_cursor *data, ase_palette *palette) {
    enum { HAS_NAME = 1 };
    uint32_t size = ase_dword(data), first = ase_dword(data), last = ase_dword(data);
    palette->count = (int)SPRQI_MIN(size, SPRQI_COUNT(palette->colours));
    ase_take(data, 8);
    for (uint32_t index = first; index <= last && !data->overran; index++) {
        int flags = ase_word(data);
        uint8_t r = ase_byte(data), g = ase_byte(data), b = ase_byte(data), a = ase_byte(data);
        set_colour(palette, index, (sprq_rgba){.r = r, .g = g, .b = b, .a = a});
        if (flags & HAS_NAME)
            ase_take(data, ase_word(data));
    }
}

static uint8_t take_level(ase_cursor *data, bool has_6_bits) {
    uint8_t level = ase_byte(data);
    return has_6_bits ? (uint8_t)(level << 2 | (level & 63) >> 4) : level;
}

static void read_old_palette(ase_cursor *data, bool has_6_bits, ase_palette *palette) {
    uint32_t index = 0;
    for (int packets = ase_word(data); packets > 0 && !data->overran; packets--) {
        index += ase_byte(data);
        int count = ase_byte(data);
        for (int i = 0; i < (count ? count : 256); i++) {
            sprq_rgba colour = {.r = take_level(data, has_6_bits), .a = 255};
            colour.g = take_level(data, has_6_bits);
            colour.b = take_level(data, has_6_bits);
            set_colour(palette, index++, colour);
        }
    }
}

sprq_status sprqi_aseprite_change_palette(const ase_chunk *chunk, ase_palette *palette,
                                          sprq_error *error) {
    ase_cursor data = chunk->data;
    if (chunk->type == ASE_PALETTE)
        read_new_palette(&data, palette);
    else
        read_old_palette(&data, chunk->type == ASE_6_BIT_PALETTE, palette);
    return data.overran ? BAD_ASEPRITE(error, "the palette of frame %d ends early", chunk->frame)
                        : SPRQ_OK;
}

static sprq_status read_tag(const ase_sprite *sprite, ase_cursor *data) {
    enum { REVERSED = 1, PING_PONG = 2 };
    sprq_error *error = sprite->job->error;
    sprqi_tag tag = {.first = ase_word(data)};
    int last = ase_word(data), direction = ase_byte(data);
    tag.last = SPRQI_MIN(last, sprite->frame_count - 1); /* Aseprite lets a tag overhang */
    tag.is_reversed = direction & REVERSED;
    tag.is_ping_pong = direction & PING_PONG;
    tag.passes = ase_word(data);
    ase_take(data, 10);
    char *name = sprqi_aseprite_take_string(data);
    tag.name = name;
    sprq_status status = !name           ? SPRQI_NO_MEMORY(error)
                         : data->overran ? BAD_ASEPRITE(error, "the tags end early")
                         : tag.first > tag.last
                             ? BAD_ASEPRITE(error, "the tag \"%.100s\" has no frames", name)
                             : sprqi_flipbook_add_tag(sprite->job, &tag);
    sprqi_free(name);
    return status;
}

static sprq_status read_tags(const ase_sprite *sprite, ase_cursor data) {
    int count = ase_word(&data);
    ase_take(&data, 8);
    for (int i = 0; i < count; i++)
        SPRQI_TRY(read_tag(sprite, &data));
    return SPRQ_OK;
}

/* A key holds from its frame until the next key's. */
typedef struct slice_key {
    int64_t frame, pivot_x, pivot_y;
    bool is_hidden;
} slice_key;

static slice_key take_key(ase_cursor *data, bool has_centre) {
    slice_key key = {.frame = ase_dword(data)};
    key.pivot_x = (int32_t)ase_dword(data);
    key.pivot_y = (int32_t)ase_dword(data);
    key.is_hidden = ase_dword(data) == 0;
    ase_take(data, has_centre ? 20 : 4);
    key.pivot_x += (int32_t)ase_dword(data);
    key.pivot_y += (int32_t)ase_dword(data);
    return key;
}

static void apply_key(const sprqi_picture_job *job, slice_key key, int64_t end) {
    int64_t first = job->desc.frame;
    end = SPRQI_MIN(end, first + (int64_t)job->flipbook->frame_count);
    for (int64_t at = SPRQI_MAX(key.frame, first); at < end && !key.is_hidden; at++) {
        sprq_flipbook_frame *frame = sprqi_flipbook_frame(job->flipbook, (int)(at - first));
        if (!frame->has_pivot)
            *frame = (sprq_flipbook_frame){.duration = frame->duration,
                                           .pivot_x = (int)key.pivot_x,
                                           .pivot_y = (int)key.pivot_y,
                                           .has_pivot = true};
    }
}

static sprq_status read_slice(const ase_sprite *sprite, ase_cursor data) {
    enum { HAS_CENTRE = 1, HAS_PIVOT = 2, FURTHEST = 1 << 24 };
    uint32_t count = ase_dword(&data), flags = ase_dword(&data);
    ase_take(&data, 4);
    ase_take(&data, ase_word(&data)); /* its name */
    slice_key held = {.frame = -1, .is_hidden = true};
    for (uint32_t i = 0; flags & HAS_PIVOT && i < count; i++) {
        slice_key key = take_key(&data, flags & HAS_CENTRE);
        if (data.overran || key.frame <= held.frame || llabs(key.pivot_x) > FURTHEST ||
            llabs(key.pivot_y) > FURTHEST)
            return BAD_ASEPRITE(sprite->job->error, "key %u of a slice is damaged", i);
        apply_key(sprite->job, held, key.frame);
        held = key;
    }
    apply_key(sprite->job, held, sprite->frame_count);
    return SPRQ_OK;
}

sprq_status sprqi_aseprite_read_notes(const ase_sprite *sprite) {
    sprqi_picture_job *job = sprite->job;
    SPRQI_TRY(
        sprqi_picture_check_work(job, (uint64_t)sprite->notes.count * job->flipbook->frame_count));
    for (size_t i = 0; i < sprite->notes.count; i++) {
        const ase_chunk *chunk = &sprite->notes.items[i];
        SPRQI_TRY(chunk->type == ASE_TAGS ? read_tags(sprite, chunk->data)
                                          : read_slice(sprite, chunk->data));
    }
    return job->flipbook->animation_count ? SPRQ_OK : sprqi_flipbook_play_all(job, true);
}
