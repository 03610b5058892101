/* Drawing a frame, a band at a time. */
#include "base/pixels.h"
#include "stage/stage.h"

sprq_status sprqi_stage_check_target(const sprq_stage *stage, const sprq_image *image,
                                     sprq_error *error) {
    SPRQI_REQUIRE(stage, error);
    if (stage->pending)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a stage cannot be drawn from its own callback");
    SPRQI_TRY(sprq_image_check(image, error));
    if (image->width != stage->desc.width || image->top < 0 ||
        image->top > stage->desc.height - image->height)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the image is %dx%d from row %d, but the screen is %dx%d", image->width,
                          image->height, image->top, stage->desc.width, stage->desc.height);
    if (image->format == SPRQ_PIXEL_NATIVE8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "a stage has no native8 colours; index8 gives their numbers");
    return SPRQ_OK;
}

static sprq_status stage_check_numbers(sprq_pixel_format format, sprqi_needs needs, int colours,
                                       sprq_error *error) {
    if (colours > SPRQ_STAGE_MAX_COLOURS)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_LIMIT,
            "the frame's palettes and its pictures' own need %d colours, but the limit is %d",
            colours, SPRQ_STAGE_MAX_COLOURS);
    if (format >= SPRQ_PIXEL_NATIVE16 && needs.blending)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the frame has blending or true colour, which %s cannot hold",
                          sprq_pixel_format_name(format));
    if (format == SPRQ_PIXEL_INDEX8 && colours > 256)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the frame's palettes reach colour %d, which index8 cannot hold",
                          colours - 1);
    return SPRQ_OK;
}

SPRQI_INLINE void stage_paint(const sprq_stage *stage, sprqi_painter *painter,
                              const sprqi_item *item, const sprqi_area *band) {
    static const sprqi_blend_mode plain = {.tint = {255, 255, 255, 255}, .blend = SPRQ_BLEND_MIX};
    if (item->plain)
        sprqi_paint_block(painter, sprqi_atlas_block(&painter->atlas, item->surface, item->palette),
                          item->box.left, item->box.top, band, &plain);
    else
        sprqi_stage_paint_item(stage, painter, item, band);
}

static void stage_paint_band(const sprq_stage *stage, const sprqi_worker *worker,
                             const sprqi_area *band) {
    size_t words = (worker->items.count + 63) / 64;
    int first_bin = band->top >> stage->bin_bits, last_bin = (band->bottom - 1) >> stage->bin_bits;
    for (size_t word = 0; word < words; word++) {
        uint64_t present = 0;
        for (int bin = first_bin; bin <= last_bin; bin++)
            present |= worker->bins.items[bin * words + word];
        for (; present != 0; present &= present - 1)
            stage_paint(stage, worker->painter,
                        &worker->items.items[word * 64 + sprqi_lowest_bit(present)], band);
    }
}

sprq_status sprqi_stage_draw_rows(const sprq_stage *stage, sprqi_worker *worker,
                                  const sprq_image *image, int top, int bottom, sprq_error *error) {
    sprqi_painter *painter = worker->painter;
    sprqi_needs needs = sprqi_stage_list_items(stage, worker);
    int top_index = needs.top_palette > 0 ? stage->top_index : stage->top_stage_index;
    int colours = SPRQI_MIN((needs.top_palette << stage->atlas.palette_bits) + top_index + 1,
                            SPRQ_STAGE_MAX_COLOURS);
    int total = sprqi_stage_place_own_palettes(stage, colours, painter->own_bases);
    SPRQI_TRY(stage_check_numbers(image->format, needs, total, error));
    painter->atlas = stage->atlas;
    painter->atlas.own_bases = painter->own_bases;
    sprq_pixel_format format =
        needs.blending && image->format == SPRQ_PIXEL_RGB565 ? SPRQ_PIXEL_RGBA32 : image->format;

    for (sprqi_area band = {.left = 0, .top = top, .right = image->width, .bottom = top};
         band.top < bottom; band.top = band.bottom) {
        int change = sprqi_stage_load_colours(stage, worker, format, colours, band.top);
        band.bottom = SPRQI_MIN(band.top + painter->most_rows, bottom);
        /* A band of numbers can change its colours from line to line, but blending looks them up
         * early. */
        if (needs.blending)
            band.bottom = SPRQI_MIN(band.bottom, change);
        sprqi_output output = {.pixels = sprqi_image_row(image, band.top - image->top),
                               .pitch = sprqi_image_pitch(image),
                               .pixel_size = sprqi_pixel_size(image->format),
                               .width = image->width,
                               .rows = band.bottom - band.top};
        sprqi_paint_begin(painter, band.top, &output);
        stage_paint_band(stage, worker, &band);
        for (; change < band.bottom;
             change = sprqi_stage_load_colours(stage, worker, format, colours, change))
            sprqi_paint_finish(painter, change);
        sprqi_paint_finish(painter, band.bottom);
    }
    return SPRQ_OK;
}

sprq_status sprq_stage_draw_band(const sprq_stage *stage, int worker, const sprq_image *image,
                                 sprq_error *error) {
    SPRQI_TRY(sprqi_stage_check_target(stage, image, error));
    SPRQI_TRY(sprqi_check_range("worker", worker, 0, stage->desc.workers - 1, error));
    return sprqi_stage_draw_rows(stage, &stage->workers[worker], image, image->top,
                                 image->top + image->height, error);
}

sprq_status sprq_stage_draw(sprq_stage *stage, const sprq_image *image, sprq_error *error) {
    return sprq_stage_draw_band(stage, 0, image, error);
}
