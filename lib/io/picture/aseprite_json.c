/* A sprite sheet as Aseprite exports it: JSON that lists the frames and tags of a picture. */
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/json/json.h"
#include "io/picture/readers.h"
#include "io/png/decoded.h"

typedef struct sheet_rect {
    int x, y, width, height;
} sheet_rect;

static sprq_status read_point(const json_t *parent, const char *key, const char *first,
                              const char *second, int least, int *x, int *y, sprq_error *error) {
    const json_t *point = sprqi_json_get(parent, key);
    *x = *y = 0;
    SPRQI_TRY(sprqi_json_expect(point, key, JSON_OBJECT, error));
    sprq_status status = sprqi_json_get_int(point, first, least, SPRQ_IMAGE_MAX_SIDE, x, error);
    if (status == SPRQ_OK)
        status = sprqi_json_get_int(point, second, least, SPRQ_IMAGE_MAX_SIDE, y, error);
    return sprqi_error_at(error, status, "%s", key);
}

/* A trimmed frame is smaller than the sprite, and says where in it it goes. */
static sprq_status copy_frame(sprqi_picture_job *job, const json_t *entry, const sprq_image *sheet,
                              int number) {
    sprq_error *error = job->error;
    if (json_is_true(sprqi_json_get(entry, "rotated")))
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED, "it is rotated; export without rotation");
    sheet_rect from;
    int x, y;
    SPRQI_TRY(read_point(entry, "frame", "x", "y", 0, &from.x, &from.y, error));
    SPRQI_TRY(read_point(entry, "frame", "w", "h", 0, &from.width, &from.height, error));
    SPRQI_TRY(read_point(entry, "spriteSourceSize", "x", "y", 0, &x, &y, error));
    SPRQI_TRY(sprqi_json_get_int(entry, "duration", 0, UINT16_MAX,
                                 &sprqi_flipbook_frame(job->flipbook, number)->duration, error));
    sprq_image to = sprqi_flipbook_view(job->flipbook, number);
    if (from.x + from.width > sheet->width || from.y + from.height > sheet->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it lies outside the picture, which is %dx%d",
                          sheet->width, sheet->height);
    if (x + from.width > to.width || y + from.height > to.height)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "it does not fit the sprite, which is %dx%d; export without inner padding", to.width,
            to.height);
    for (int row = 0; row < from.height; row++)
        memcpy(sprqi_pixel_at(&to, x, y + row), sprqi_pixel_at(sheet, from.x, from.y + row),
               (size_t)from.width * sprqi_pixel_size(sheet->format));
    return SPRQ_OK;
}

static sprq_status copy_frames(sprqi_picture_job *job, const json_t *frames, sprq_image *sheet) {
    sprq_flipbook *flipbook = job->flipbook;
    const sprq_rgba *palette = sheet->palette.data;
    size_t count = sheet->palette.size / sizeof *palette, clear = 0;
    while (clear < count && palette[clear].a != 0)
        clear++;
    if (count > 0 && clear == count) { /* no index could fill what trimming cut away */
        SPRQI_TRY(sprqi_replace_with_colours(sheet, job->error));
        count = clear = 0;
    }
    SPRQI_TRY(sprqi_flipbook_make_image(job, count ? palette : NULL, count));
    memset(flipbook->image.pixels.data, (int)clear, flipbook->image.pixels.size);
    for (int i = 0, at = job->desc.frame; i < (int)flipbook->frame_count; i++, at++)
        SPRQI_TRY(sprqi_error_at(job->error, copy_frame(job, json_array_get(frames, at), sheet, i),
                                 "frame %d", at));
    return SPRQ_OK;
}

static sprq_status read_frames(sprqi_picture_job *job, const char *path, const json_t *frames,
                               const json_t *meta) {
    sprq_error *error = job->error;
    int width, height;
    SPRQI_TRY(sprqi_check_range("the count of frames", (long long)json_array_size(frames), 1,
                                SPRQ_FLIPBOOK_MAX_FRAMES, error));
    SPRQI_TRY(
        read_point(json_array_get(frames, 0), "sourceSize", "w", "h", 1, &width, &height, error));
    SPRQI_TRY(sprqi_flipbook_plan(job, width, height, (int)json_array_size(frames)));
    const char *name;
    sprqi_path beside;
    sprq_blob file;
    sprq_image sheet;
    SPRQI_TRY(sprqi_json_get_string(meta, "image", &name, error));
    SPRQI_TRY(sprqi_path_beside(path, name, &beside, error));
    SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, beside.text, 0, &file, error));
    sprq_status status = sprq_image_decode(sprqi_bytes(file.data, file.size), NULL, &sheet, error);
    sprq_blob_free(&file);
    SPRQI_TRY(sprqi_error_at(error, status, "%s", beside.text));
    status = copy_frames(job, frames, &sheet);
    sprq_image_free(&sheet);
    return status;
}

static sprq_status read_tag(sprqi_picture_job *job, const json_t *entry) {
    enum { REVERSED = 1, PING_PONG = 2 };
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    sprq_error *error = job->error;
    int direction, last = (int)job->flipbook->frame_count - 1;
    sprqi_tag tag = {0};
    SPRQI_TRY(sprqi_json_get_string(entry, "name", &tag.name, error));
    SPRQI_TRY(sprqi_json_get_int(entry, "from", 0, last, &tag.first, error));
    SPRQI_TRY(sprqi_json_get_int(entry, "to", tag.first, last, &tag.last, error));
    SPRQI_TRY(sprqi_json_choice(sprqi_json_get(entry, "direction"), "direction",
                                SPRQI_NAMES(directions), &direction, error));
    tag.is_reversed = direction & REVERSED;
    tag.is_ping_pong = direction & PING_PONG;
    const char *repeat =
        json_string_value(sprqi_json_get(entry, "repeat")); /* digits in a string */
    long passes = repeat ? strtol(repeat, NULL, 10) : 0;
    SPRQI_TRY(sprqi_check_range("repeat", passes, 0, UINT16_MAX, error));
    tag.passes = (int)passes;
    return sprqi_flipbook_add_tag(job, &tag);
}

/* A key holds from its frame until the next key's, and an earlier slice comes first. */
static sprq_status read_pivots(sprqi_picture_job *job, const json_t *keys) {
    const int least = -SPRQ_IMAGE_MAX_SIDE;
    int end = job->desc.frame + (int)job->flipbook->frame_count;
    for (size_t i = json_array_size(keys); i > 0; i--) {
        const json_t *key = json_array_get(keys, i - 1);
        int first, left, top, x, y;
        if (!sprqi_json_get(key, "pivot"))
            continue;
        SPRQI_TRY(sprqi_json_get_int(key, "frame", 0, UINT16_MAX, &first, job->error));
        SPRQI_TRY(read_point(key, "bounds", "x", "y", least, &left, &top, job->error));
        SPRQI_TRY(read_point(key, "pivot", "x", "y", least, &x, &y, job->error));
        for (; end > SPRQI_MAX(first, job->desc.frame); end--) {
            sprq_flipbook_frame *frame =
                sprqi_flipbook_frame(job->flipbook, end - 1 - job->desc.frame);
            if (!frame->has_pivot)
                *frame = (sprq_flipbook_frame){.duration = frame->duration,
                                               .pivot_x = left + x,
                                               .pivot_y = top + y,
                                               .has_pivot = true};
        }
    }
    return SPRQ_OK;
}

static sprq_status read_notes(sprqi_picture_job *job, const json_t *meta) {
    const json_t *tags = sprqi_json_get(meta, "frameTags"),
                 *slices = sprqi_json_get(meta, "slices");
    SPRQI_TRY(sprqi_picture_check_work(job, (uint64_t)json_array_size(slices) *
                                                job->flipbook->frame_count));
    for (size_t i = 0; i < json_array_size(slices); i++)
        SPRQI_TRY(sprqi_error_at(
            job->error, read_pivots(job, sprqi_json_get(json_array_get(slices, i), "keys")),
            "slice %zu", i));
    for (size_t i = 0; !job->desc.has_frame && i < json_array_size(tags); i++)
        SPRQI_TRY(sprqi_error_at(job->error, read_tag(job, json_array_get(tags, i)), "tag %zu", i));
    return job->flipbook->animation_count ? SPRQ_OK : sprqi_flipbook_play_all(job, true);
}

/* Says whether two names differ only in their last number, and the first has the greater. */
static bool names_descend(const char *first, const char *second) {
    static const char digits[] = "0123456789";
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    while (at > 0 && strchr(digits, first[at - 1]))
        at--;
    const char *first_end = first + at + strspn(first + at, digits);
    const char *second_end = second + at + strspn(second + at, digits);
    return second_end > second + at && strcmp(first_end, second_end) == 0 &&
           !strpbrk(first_end, digits) &&
           strtol(first + at, NULL, 10) > strtol(second + at, NULL, 10);
}

/* A tool that sorts keys puts frame 10 before frame 2, and tags would then name the wrong ones. */
static sprq_status check_order(json_t *frames, sprq_error *error) {
    const char *last = "";
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        const char *name = json_object_iter_key(at);
        if (names_descend(last, name))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "frame \"%.80s\" comes before \"%.80s\"; if the order was changed, "
                              "export the sheet again, or if it is meant, export it as an array",
                              last, name);
        last = name;
    }
    return SPRQ_OK;
}

/* The frames are an array, or an object whose members are in their order. */
static json_t *list_frames(json_t *frames) {
    if (!json_is_object(frames))
        return json_incref(frames);
    json_t *list = json_array();
    for (void *at = json_object_iter(frames); list && at; at = json_object_iter_next(frames, at)) {
        if (json_array_append(list, json_object_iter_value(at)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static sprq_status read_sheet(sprqi_picture_job *job, const char *path, const json_t *root) {
    json_t *meta = sprqi_json_get(root, "meta"), *frames = sprqi_json_get(root, "frames");
    if (!json_is_object(meta) || !frames)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA,
                          "a sheet's JSON needs \"frames\" and \"meta\"");
    if (job->desc.layer_count > 0)
        return SPRQI_FAIL(job->error, SPRQ_ERROR_DATA, "an exported sheet has no layers");
    SPRQI_TRY(check_order(frames, job->error));
    if (!(frames = list_frames(frames)))
        return SPRQI_NO_MEMORY(job->error);
    sprq_status status = read_frames(job, path, frames, meta);
    json_decref(frames);
    return status == SPRQ_OK ? read_notes(job, meta) : status;
}

sprq_status sprqi_aseprite_json_read(sprqi_picture_job *job, const char *path, sprq_bytes file) {
    json_t *root;
    SPRQI_TRY(sprqi_json_parse(file, &root, job->error));
    sprq_status status = read_sheet(job, path, root);
    json_decref(root);
    return status;
}
