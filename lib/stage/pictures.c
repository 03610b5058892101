/* Still pictures: cutting them from images, and flipping them. */
#include "base/pixels.h"
#include "stage/stage.h"

static sprq_status picture_check_room(uint64_t end, sprq_error *error) {
    if (end + SPRQI_PAINT_OVERRUN > INT32_MAX)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the stage's pictures would pass 2 GiB");
    return SPRQ_OK;
}

sprq_status sprqi_stage_add_face(sprq_stage *stage, sprqi_face face, size_t size, uint32_t *number,
                                 sprq_error *error) {
    sprqi_art *art = &stage->art;
    /* Faces start on a multiple of 64, so that small tiles share few cache lines. */
    uint64_t start = size >= 64 ? (stage->pixel_count + 63) / 64 * 64 : stage->pixel_count;
    SPRQI_TRY(picture_check_room(start + size, error));
    size_t end = (size_t)start + size, count = stage->face_count + 1;
    if (!sprqi_reserve(&art->pixels, &stage->pixel_capacity, end + SPRQI_PAINT_OVERRUN, 1) ||
        !sprqi_reserve(&art->faces, &stage->face_capacity, count, sizeof *art->faces) ||
        !sprqi_reserve(&art->offsets, &stage->offset_capacity, count, sizeof *art->offsets))
        return SPRQI_NO_MEMORY(error);
    memset(art->pixels + end, 0, SPRQI_PAINT_OVERRUN);
    stage->pixel_count = end;
    *number = (uint32_t)stage->face_count++;
    art->faces[*number] = face;
    art->offsets[*number] = (uint32_t)start;
    return SPRQ_OK;
}

sprq_status sprqi_stage_reserve_pictures(sprq_stage *stage, size_t count, sprq_error *error) {
    if (count > SPRQ_STAGE_MAX_PICTURES + 1 - stage->pictures.count)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu more pictures would pass the limit of %d",
                          count, SPRQ_STAGE_MAX_PICTURES);
    if (!SPRQI_LIST_RESERVE(stage->pictures, stage->pictures.count + count))
        return SPRQI_NO_MEMORY(error);
    memset(stage->pictures.items + stage->pictures.count, 0, count * sizeof(sprqi_stage_picture));
    return SPRQ_OK;
}

static size_t picture_bytes(const sprqi_face *face) {
    return (size_t)face->width * face->height * (face->true_colour ? 4 : 1);
}

SPRQI_INLINE void picture_copy_flipped(const uint8_t *from, const sprqi_face *to, unsigned flips,
                                       ptrdiff_t size, uint8_t *pixels) {
    ptrdiff_t across = flips & SPRQI_FLIP_D ? to->height * size : size;
    ptrdiff_t down = flips & SPRQI_FLIP_D ? size : to->width * size;
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = from + down * (flips & SPRQI_FLIP_V ? to->height - 1 - y : y);
        for (int x = 0; x < to->width; x++, pixels += size)
            memcpy(pixels, row + across * (flips & SPRQI_FLIP_H ? to->width - 1 - x : x), size);
    }
}

static void picture_fill_flipped(sprqi_art *art, const sprqi_stage_picture *picture,
                                 unsigned flips) {
    const uint8_t *from = art->pixels + art->offsets[picture->faces[0]];
    const sprqi_face to = art->faces[picture->faces[flips]];
    uint8_t *pixels = art->pixels + art->offsets[picture->faces[flips]];
    if (to.true_colour)
        picture_copy_flipped(from, &to, flips, 4, pixels);
    else
        picture_copy_flipped(from, &to, flips, 1, pixels);
}

sprq_status sprqi_stage_flip(sprq_stage *stage, uint32_t picture, unsigned flips,
                             sprq_error *error) {
    sprqi_stage_picture *still = &stage->pictures.items[picture];
    if (still->ready >> flips & 1)
        return SPRQ_OK;
    const sprqi_face upright = stage->art.faces[still->faces[0]];
    sprqi_face face = upright;
    face.name |= (uint32_t)flips << SPRQI_FLIP_SHIFT;
    face.width = flips & SPRQI_FLIP_D ? upright.height : upright.width;
    face.height = flips & SPRQI_FLIP_D ? upright.width : upright.height;
    SPRQI_TRY(sprqi_stage_add_face(stage, face, picture_bytes(&face), &still->faces[flips], error));
    picture_fill_flipped(&stage->art, still, flips);
    still->ready |= 1 << flips;
    return SPRQ_OK;
}

static sprq_status picture_check_image(const sprq_image *image, sprq_error *error) {
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8 && image->format != SPRQ_PIXEL_RGBA32)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %s, but a picture is index8 or rgba32",
                          sprq_pixel_format_name(image->format));
    return SPRQ_OK;
}

/* Raises `top_index` to the highest index in part of an image, which must fit a palette. */
static sprq_status picture_check_indices(const sprq_stage *stage, const sprq_image *image,
                                         sprq_stage_rect rect, int *top_index, sprq_error *error) {
    int top = *top_index;
    for (int y = rect.y;
         image->format == SPRQ_PIXEL_INDEX8 && top < 255 && y < rect.y + rect.height; y++) {
        const uint8_t *row = sprqi_image_row(image, y);
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (row[x] >= stage->desc.palette_size)
                return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                                  "pixel (%d, %d) is %d, but palette_size is %d", x, y, row[x],
                                  stage->desc.palette_size);
            top = SPRQI_MAX(top, row[x]);
        }
    }
    *top_index = top;
    return SPRQ_OK;
}

static void picture_fill(sprqi_art *art, uint32_t face, const sprq_image *image,
                         sprq_stage_rect rect) {
    size_t pitch = (size_t)rect.width * sprqi_pixel_size(image->format);
    for (int y = 0; y < rect.height; y++)
        memcpy(art->pixels + art->offsets[face] + y * pitch,
               sprqi_pixel_at(image, rect.x, rect.y + y), pitch);
}

/* Pictures to cut: listed in `rects`, or else the tiles of `sheet`, `columns` to a row. */
typedef struct picture_cuts {
    const sprq_stage_rect *rects;
    sprq_stage_sheet sheet;
    size_t columns, count;
} picture_cuts;

static sprq_stage_rect picture_cut_at(const picture_cuts *cuts, size_t i) {
    if (cuts->rects)
        return cuts->rects[i];
    const sprq_stage_sheet *sheet = &cuts->sheet;
    sprq_stage_rect rect = {
        sheet->margin + (int)(i % cuts->columns) * (sheet->tile_width + sheet->spacing),
        sheet->margin + (int)(i / cuts->columns) * (sheet->tile_height + sheet->spacing),
        sheet->tile_width, sheet->tile_height};
    return rect;
}

static sprq_status picture_cut_each(sprq_stage *stage, const sprq_image *image,
                                    const picture_cuts *cuts, sprq_error *error) {
    int top_index = stage->top_index;
    bool true_colour = image->format == SPRQ_PIXEL_RGBA32;
    for (size_t i = 0; i < cuts->count; i++) {
        sprq_stage_rect rect = picture_cut_at(cuts, i);
        SPRQI_TRY(picture_check_indices(stage, image, rect, &top_index, error));
        sprqi_face face = {rect.width,
                           rect.height,
                           cuts->sheet.offset_x,
                           cuts->sheet.offset_y,
                           (uint32_t)(stage->pictures.count + i),
                           (uint8_t)(true_colour ? 0 : cuts->sheet.palette),
                           true_colour};
        sprqi_stage_picture *picture = &stage->pictures.items[face.name];
        SPRQI_TRY(
            sprqi_stage_add_face(stage, face, picture_bytes(&face), &picture->faces[0], error));
        picture_fill(&stage->art, picture->faces[0], image, rect);
        picture->ready = picture->most_pieces = 1;
        picture->extent = SPRQI_MAX(rect.width, rect.height);
        picture->top_palette = face.palette;
    }
    stage->top_index = top_index;
    return SPRQ_OK;
}

static sprq_status picture_cut(sprq_stage *stage, const sprq_image *image, const picture_cuts *cuts,
                               uint32_t *first, sprq_error *error) {
    SPRQI_REQUIRE(first, error);
    SPRQI_TRY(sprqi_check_range("palette", cuts->sheet.palette, 0, 255, error));
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, cuts->count, error));
    uint64_t end = stage->pixel_count; /* so that too much is refused before any is copied */
    for (size_t i = 0; i < cuts->count; i++) {
        sprq_stage_rect rect = picture_cut_at(cuts, i);
        end += (uint64_t)rect.width * rect.height * sprqi_pixel_size(image->format);
    }
    SPRQI_TRY(picture_check_room(end, error));
    size_t pixel_count = stage->pixel_count, face_count = stage->face_count;
    sprq_status status = picture_cut_each(stage, image, cuts, error);
    if (status != SPRQ_OK) {
        stage->pixel_count = pixel_count;
        stage->face_count = face_count;
        return status;
    }
    *first = (uint32_t)stage->pictures.count;
    stage->pictures.count += cuts->count;
    return SPRQ_OK;
}

/* How many tiles fit one side of a sheet. As in Tiled, only the leading margin has to be there. */
static sprq_status picture_count_tiles(const char *name, int *tile, int side,
                                       const sprq_stage_sheet *sheet, size_t *count,
                                       sprq_error *error) {
    *tile = *tile ? *tile : side - sheet->margin;
    SPRQI_TRY(sprqi_check_range(name, *tile, 1, side - sheet->margin, error));
    *count = (size_t)((side - sheet->margin + sheet->spacing) / (*tile + sheet->spacing));
    return SPRQ_OK;
}

sprq_status sprq_stage_add_sheet(sprq_stage *stage, const sprq_image *image,
                                 const sprq_stage_sheet *sheet, uint32_t *first, uint32_t *count,
                                 sprq_error *error) {
    const int most = SPRQ_IMAGE_MAX_SIDE;
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(picture_check_image(image, error));
    picture_cuts cuts;
    sprq_stage_sheet *read = &cuts.sheet;
    size_t rows;
    SPRQI_TRY(sprqi_read_desc(read, sizeof *read, sheet, error));
    SPRQI_TRY(sprqi_check_range("margin", read->margin, 0,
                                SPRQI_MIN(image->width, image->height) - 1, error));
    SPRQI_TRY(sprqi_check_range("spacing", read->spacing, 0, most, error));
    SPRQI_TRY(sprqi_check_range("offset_x", read->offset_x, -most, most, error));
    SPRQI_TRY(sprqi_check_range("offset_y", read->offset_y, -most, most, error));
    SPRQI_TRY(picture_count_tiles("tile_width", &read->tile_width, image->width, read,
                                  &cuts.columns, error));
    SPRQI_TRY(
        picture_count_tiles("tile_height", &read->tile_height, image->height, read, &rows, error));
    cuts.rects = NULL;
    cuts.count = cuts.columns * rows;
    SPRQI_TRY(picture_cut(stage, image, &cuts, first, error));
    if (count)
        *count = (uint32_t)cuts.count;
    return SPRQ_OK;
}

static sprq_status picture_check_rect(const sprq_image *image, sprq_stage_rect rect,
                                      sprq_error *error) {
    SPRQI_TRY(sprqi_check_range("x", rect.x, 0, image->width - 1, error));
    SPRQI_TRY(sprqi_check_range("y", rect.y, 0, image->height - 1, error));
    SPRQI_TRY(sprqi_check_range("width", rect.width, 1, image->width - rect.x, error));
    return sprqi_check_range("height", rect.height, 1, image->height - rect.y, error);
}

sprq_status sprq_stage_add_atlas(sprq_stage *stage, const sprq_image *image, int palette,
                                 const sprq_stage_rect *rects, size_t count, uint32_t *first,
                                 sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(picture_check_image(image, error));
    SPRQI_TRY(sprqi_check_size("rects", rects, count, 0, error));
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(
            sprqi_error_at(error, picture_check_rect(image, rects[i], error), "rectangle %zu", i));
    picture_cuts cuts = {rects, {0, 0, 0, 0, 0, 0, 0, palette}, 1, count};
    return picture_cut(stage, image, &cuts, first, error);
}

sprq_status sprq_stage_set_picture(sprq_stage *stage, uint32_t picture, const sprq_image *image,
                                   sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(picture_check_image(image, error));
    SPRQI_TRY(sprqi_stage_check_still(stage, picture, error));
    const sprqi_stage_picture *still = &stage->pictures.items[picture];
    const sprqi_face *face = &stage->art.faces[still->faces[0]];
    sprq_pixel_format format = face->true_colour ? SPRQ_PIXEL_RGBA32 : SPRQ_PIXEL_INDEX8;
    if (image->width != face->width || image->height != face->height || image->format != format)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %dx%d %s, but the picture is %dx%d %s", image->width,
                          image->height, sprq_pixel_format_name(image->format), (int)face->width,
                          (int)face->height, sprq_pixel_format_name(format));
    sprq_stage_rect whole = {0, 0, image->width, image->height};
    SPRQI_TRY(picture_check_indices(stage, image, whole, &stage->top_index, error));
    picture_fill(&stage->art, still->faces[0], image, whole);
    for (unsigned flips = 1; flips < 8; flips++)
        if (still->faces[flips])
            picture_fill_flipped(&stage->art, still, flips);
    return SPRQ_OK;
}

sprq_status sprqi_stage_check_picture(const sprq_stage *stage, uint32_t picture,
                                      sprq_error *error) {
    if (picture < stage->pictures.count)
        return SPRQ_OK;
    return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "there is no picture %lu; the stage has %zu",
                      (unsigned long)picture, stage->pictures.count - 1);
}

sprq_status sprqi_stage_check_still(const sprq_stage *stage, uint32_t picture, sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_picture(stage, picture, error));
    if (picture == 0 || stage->pictures.items[picture].kind != SPRQI_STILL)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "picture %lu is not a still picture",
                          (unsigned long)picture);
    return SPRQ_OK;
}
