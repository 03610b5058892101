/* The GBA's bitmaps: rows of pixels, each an index or a colour, in place of tiles and a map. */
#include "asset/convert/conversion.h"

static sprq_status bitmap_colour(const sprq_convert_desc *desc, sprq_rgba colour, uint8_t *stored,
                                 sprq_error *error) {
    if (sprqi_is_clear(desc->transparent, colour))
        colour = desc->backdrop;
    if (colour.a < SPRQI_OPAQUE_FROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it is not opaque, as a bitmap of 16 bits must be; give a backdrop for "
                          "transparent pixels, or a depth of 8");
    sprqi_store_le16(stored, sprqi_code_of(SPRQ_COLOURS_BGR555, colour));
    return SPRQ_OK;
}

sprq_status sprqi_convert_colour_bitmaps(sprqi_conversion *job, sprq_error *error) {
    const sprq_convert_desc *desc = &job->form.desc;
    for (int i = 0; i < job->input_count; i++) {
        const sprqi_input *input = &job->inputs[i];
        const sprq_image *image = &input->image;
        size_t pitch = 16 * (size_t)input->columns, size = pitch * 8 * input->rows;
        if ((image->width % 8 != 0 || image->height % 8 != 0) && !desc->pad)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "%s%sthe picture is %dx%d, which is not whole cells of 8x8; crop or "
                              "pad it",
                              input->name, *input->name ? ": " : "", image->width, image->height);
        uint8_t *stored = sprqi_builder_extend(&job->art->pictures[i].map, size);
        if (!stored)
            return SPRQI_NO_MEMORY(error);
        memset(stored, 0, size);
        for (int y = 0; y < image->height; y++) {
            if (!sprqi_progress_step(job->progress, (size_t)y, (size_t)image->height))
                return sprqi_progress_status(job->progress, error);
            for (int x = 0; x < image->width; x++)
                if (bitmap_colour(desc, sprqi_image_colour(image, x, y),
                                  stored + y * pitch + 2 * (size_t)x, error) != SPRQ_OK)
                    return sprqi_error_at(error, SPRQ_ERROR_DATA, "%s%spixel (%d, %d)", input->name,
                                          *input->name ? ": " : "", desc->crop_x + x,
                                          desc->crop_y + y);
        }
    }
    return SPRQ_OK;
}

sprq_status sprqi_convert_tiles_to_bitmaps(sprqi_conversion *job, sprq_error *error) {
    sprq_art *art = job->art;
    const uint8_t *tile = art->tiles.data;
    for (int i = 0; i < job->input_count; i++) {
        size_t columns = (size_t)job->inputs[i].columns, cells = columns * job->inputs[i].rows;
        uint8_t *stored = sprqi_builder_extend(&art->pictures[i].map, cells * SPRQI_TILE_PIXELS);
        if (!stored)
            return SPRQI_NO_MEMORY(error);
        for (size_t cell = 0; cell < cells; cell++)
            for (size_t y = 0; y < 8; y++, tile += 8)
                memcpy(stored + 8 * ((cell / columns * 8 + y) * columns + cell % columns), tile, 8);
    }
    art->tiles.size = 0;
    art->info.tiles = 0;
    return SPRQ_OK;
}
