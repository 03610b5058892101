/* Still pictures: cutting them from images, and replacing their pixels. */
#include "base/pixels.h"
#include "stage/stage.h"

static sprq_status picture_check_image(const sprq_image *image, sprq_error *error) {
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->format != SPRQ_PIXEL_INDEX8 && image->format != SPRQ_PIXEL_RGBA32)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %s, but a picture is index8 or rgba32",
                          sprq_pixel_format_name(image->format));
    return SPRQ_OK;
}

static void picture_fill(sprqi_atlas *atlas, uint32_t surface, const sprq_image *image,
                         sprq_stage_rect rect, const sprqi_colouring *colouring) {
    size_t pitch = (size_t)rect.width * (colouring->true_colour ? 4 : 1);
    uint8_t *to = atlas->pixels + atlas->offsets[surface];
    for (int y = 0; y < rect.height; y++, to += pitch) {
        const uint8_t *from = sprqi_pixel_at(image, rect.x, rect.y + y);
        if (colouring->has_own)
            sprqi_colouring_apply(colouring, from, rect.width, to);
        else
            memcpy(to, from, pitch);
    }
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
        .x = sheet->margin + (int)(i % cuts->columns) * (sheet->tile_width + sheet->spacing),
        .y = sheet->margin + (int)(i / cuts->columns) * (sheet->tile_height + sheet->spacing),
        .width = sheet->tile_width,
        .height = sheet->tile_height};
    return rect;
}

/* Marks the indices in the cuts. Each must be below `size`, which messages call `limit`. */
static sprq_status picture_find_indices(const sprq_image *image, const picture_cuts *cuts, int size,
                                        const char *limit, bool used[256], sprq_error *error) {
    for (size_t i = 0; i < cuts->count; i++) {
        sprq_stage_rect rect = picture_cut_at(cuts, i);
        for (int y = rect.y; y < rect.y + rect.height; y++) {
            const uint8_t *row = sprqi_image_row(image, y);
            for (int x = rect.x; x < rect.x + rect.width; x++) {
                if (row[x] >= size)
                    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "pixel (%d, %d) is %d, but %s is %d",
                                      x, y, row[x], limit, size);
                used[row[x]] = true;
            }
        }
    }
    return SPRQ_OK;
}

/* Decides how to store the cuts: in the colours of `palette`, unless that is empty. */
static sprq_status picture_colour(sprq_stage *stage, const sprq_image *image, sprq_bytes palette,
                                  const picture_cuts *cuts, sprqi_colouring *colouring,
                                  sprq_error *error) {
    memset(colouring, 0, sizeof *colouring);
    colouring->true_colour = image->format == SPRQ_PIXEL_RGBA32;
    if (colouring->true_colour)
        return SPRQ_OK;
    bool used[256] = {false};
    int size = palette.size ? (int)(palette.size / sizeof(sprq_rgba)) : stage->desc.palette_size;
    SPRQI_TRY(picture_find_indices(
        image, cuts, size, palette.size ? "the size of its palette" : "palette_size", used, error));
    for (int i = 0; i < size; i++)
        colouring->top_index = used[i] ? i : colouring->top_index;
    return palette.size ? sprqi_stage_choose_colouring(stage, palette, cuts->sheet.opaque, used,
                                                       colouring, error)
                        : SPRQ_OK;
}

static uint64_t picture_room(const picture_cuts *cuts, int pixel_size) {
    uint64_t room = 0;
    for (size_t i = 0; i < cuts->count; i++) {
        sprq_stage_rect rect = picture_cut_at(cuts, i);
        room += sprqi_surface_room((uint64_t)rect.width * rect.height * pixel_size);
    }
    return room;
}

static void picture_add(sprq_stage *stage, uint32_t number, const sprq_image *image,
                        sprq_stage_rect rect, const sprq_stage_sheet *sheet,
                        const sprqi_colouring *colouring) {
    sprqi_surface surface = {.width = rect.width,
                             .height = rect.height,
                             .offset_x = sheet->offset_x,
                             .offset_y = sheet->offset_y,
                             .name = number,
                             .palette = (uint8_t)(colouring->true_colour ? 0 : sheet->palette),
                             .own_palette = (uint8_t)colouring->own_palette,
                             .true_colour = colouring->true_colour};

    sprqi_stage_picture picture = {.surfaces = {sprqi_stage_add_surface(stage, &surface)},
                                   .most_pieces = 1,
                                   .extent = SPRQI_MAX(rect.width, rect.height),
                                   .top_palette = surface.palette,
                                   .top_index = (uint8_t)colouring->top_index,
                                   .ready = 1};
    picture_fill(&stage->atlas, picture.surfaces[0], image, rect, colouring);
    sprqi_stage_put_picture(stage, number, &picture);
}

static sprq_status picture_cut(sprq_stage *stage, const sprq_image *image, const picture_cuts *cuts,
                               uint32_t *first, sprq_error *error) {
    SPRQI_REQUIRE(first, error);
    const int most = SPRQ_IMAGE_MAX_SIDE;
    SPRQI_TRY(sprqi_check_range("offset_x", cuts->sheet.offset_x, -most, most, error));
    SPRQI_TRY(sprqi_check_range("offset_y", cuts->sheet.offset_y, -most, most, error));
    SPRQI_TRY(sprqi_check_range("palette", cuts->sheet.palette, 0, 255, error));
    uint32_t number;
    SPRQI_TRY(sprqi_stage_reserve_pictures(stage, cuts->count, &number, error));
    /* This refuses too much before any of it is read. */
    SPRQI_TRY(sprqi_stage_reserve_surfaces(
        stage, cuts->count, picture_room(cuts, sprqi_pixel_size(image->format)), error));
    sprq_bytes palette = image->palette;
    if (cuts->sheet.palette != 0 || cuts->sheet.stage_colours)
        palette.size = 0;
    sprqi_colouring colouring;
    SPRQI_TRY(picture_colour(stage, image, palette, cuts, &colouring, error));
    if (colouring.has_own && colouring.true_colour)
        SPRQI_TRY(sprqi_stage_reserve_surfaces(stage, cuts->count, picture_room(cuts, 4), error));
    for (size_t i = 0; i < cuts->count; i++)
        picture_add(stage, number + (uint32_t)i, image, picture_cut_at(cuts, i), &cuts->sheet,
                    &colouring);
    sprqi_stage_use_colouring(stage, &colouring, cuts->count);
    *first = number;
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

sprq_status sprqi_stage_cut(sprq_stage *stage, const sprq_image *image,
                            const sprq_stage_sheet *sheet, const sprq_stage_rect *rects,
                            size_t count, uint32_t *first, sprq_error *error) {
    SPRQI_TRY(picture_check_image(image, error));
    SPRQI_TRY(sprqi_check_size("rects", rects, count, 0, error));
    for (size_t i = 0; i < count; i++)
        SPRQI_TRY(
            sprqi_error_at(error, picture_check_rect(image, rects[i], error), "rectangle %zu", i));
    picture_cuts cuts = {.rects = rects, .sheet = *sheet, .count = count};
    return picture_cut(stage, image, &cuts, first, error);
}

sprq_status sprq_stage_add_atlas(sprq_stage *stage, const sprq_image *image, int palette,
                                 const sprq_stage_rect *rects, size_t count, uint32_t *first,
                                 sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    sprq_stage_sheet sheet = {.palette = palette};
    return sprqi_stage_cut(stage, image, &sheet, rects, count, first, error);
}

/* Decides how to store an image in place of a surface, which cannot change its format. */
static sprq_status picture_recolour(sprq_stage *stage, const sprqi_surface *surface,
                                    const sprq_image *image, sprqi_colouring *colouring,
                                    sprq_error *error) {
    sprq_bytes palette = image->palette;
    const sprqi_own_palette *own =
        surface->own_palette ? &stage->own_palettes.items[surface->own_palette - 1] : NULL;
    if (!surface->true_colour && !own) {
        palette.size = 0;
    } else if (own && palette.size == 0) {
        palette.data = own->colours;
        palette.size = own->size * sizeof(sprq_rgba);
    }
    bool fits = image->format == SPRQ_PIXEL_RGBA32 ? surface->true_colour
                                                   : !surface->true_colour || palette.size > 0;
    if (!fits || image->width != surface->width || image->height != surface->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %dx%d %s, but the picture is %dx%d %s", image->width,
                          image->height, sprq_pixel_format_name(image->format), (int)surface->width,
                          (int)surface->height, surface->true_colour ? "rgba32" : "index8");
    sprq_stage_rect whole = {.x = 0, .y = 0, .width = image->width, .height = image->height};
    picture_cuts cuts = {.rects = &whole, .count = 1};
    cuts.sheet.opaque = own && own->zero == own->size;
    SPRQI_TRY(picture_colour(stage, image, palette, &cuts, colouring, error));
    if (colouring->true_colour && !surface->true_colour)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the image's palette needs true colour, but the picture is index8");
    if (surface->true_colour && image->format == SPRQ_PIXEL_INDEX8) {
        colouring->true_colour = colouring->has_own = true;
        colouring->own_palette = colouring->top_index = 0;
    }
    return SPRQ_OK;
}

sprq_status sprq_stage_set_picture(sprq_stage *stage, uint32_t picture, const sprq_image *image,
                                   sprq_error *error) {
    SPRQI_STAGE_CHANGE(stage, error);
    SPRQI_TRY(picture_check_image(image, error));
    SPRQI_TRY(sprqi_stage_check_still(stage, picture, error));
    sprqi_stage_picture *still = &stage->pictures.items[picture];
    sprqi_surface *surface = &stage->atlas.surfaces[still->surfaces[0]];
    sprqi_colouring colouring;
    SPRQI_TRY(picture_recolour(stage, surface, image, &colouring, error));
    sprqi_stage_use_colouring(stage, &colouring, 1);
    if (surface->own_palette)
        stage->own_palettes.items[surface->own_palette - 1].users--;
    bool recoloured = surface->own_palette != colouring.own_palette;
    surface->own_palette = (uint8_t)colouring.own_palette;
    still->top_index = (uint8_t)colouring.top_index;
    sprq_stage_rect whole = {.x = 0, .y = 0, .width = image->width, .height = image->height};
    picture_fill(&stage->atlas, still->surfaces[0], image, whole, &colouring);
    sprqi_stage_refresh_flips(stage, picture);
    if (recoloured) {
        for (size_t i = 0; i < stage->layers.count; i++)
            stage->layers.items[i].grid.traits.mixed_colours = true;
        sprqi_stage_animate(stage);
        sprqi_stage_forget_colours(stage);
    }
    return SPRQ_OK;
}
