#include "asset/convert/tileset.h"

#include "base/error.h"
#include "codec/tile_runs.h"
#include "sprq/tiles.h"

bool sprqi_tileset_paint(const sprqi_conversion *job, int pattern, int cell, int palette,
                         uint8_t *pixels) {
    int size = job->form.cell_pixels;
    const uint8_t *numbers = sprqi_catalogue_at(&job->patterns, pattern) + cell * size;
    int merged = job->merged_pixels ? job->merged_cells[pattern * job->area_cells + cell] : -1;
    if (merged >= 0) {
        memcpy(pixels, job->merged_pixels + (size_t)merged * size, (size_t)size);
        return true;
    }
    const uint8_t *entry_of = job->palettes[palette].entry_of;
    SPRQI_UNROLL
    for (int i = 0; i < size; i++)
        pixels[i] = entry_of[numbers[i]];
    return numbers[0] != job->omitted;
}

bool sprqi_tileset_flip(const sprqi_form *form, const uint8_t *pixels, int flips,
                        uint8_t *flipped) {
    if ((flips & SPRQI_FLIP_X && form->desc.no_flip_x) ||
        (flips & SPRQI_FLIP_Y && form->desc.no_flip_y))
        return false;
    sprqi_copy_flipped(pixels, (size_t)form->cell_width, form->cell_width, form->cell_height, flips,
                       flipped);
    return true;
}

int sprqi_tileset_find(const sprqi_conversion *job, const uint8_t *pixels, int *flips) {
    for (*flips = 0; *flips < SPRQI_FLIPS; ++*flips) {
        uint8_t flipped[SPRQI_MAX_CELL_PIXELS];
        if (!sprqi_tileset_flip(&job->form, pixels, *flips, flipped))
            continue;
        int unit = sprqi_catalogue_find(&job->units, flipped);
        if (unit >= 0)
            return unit;
    }
    *flips = 0;
    return -1;
}

/* Copies a unit's tiles between its pixels and their places in an array of decoded tiles. */
static void tileset_copy_unit(const sprqi_form *form, int unit, uint8_t *pixels, uint8_t *array,
                              bool to_array) {
    size_t width = (size_t)form->cell_width;
    for (int y = 0; y < form->cell_height / 8; y++)
        for (int x = 0; x < form->cell_width / 8; x++) {
            uint8_t *tile = array + sprqi_form_tile_place(form, unit, x, y) * SPRQI_TILE_PIXELS;
            uint8_t *corner = pixels + 8 * (y * width + x);
            sprqi_copy_square(8, to_array ? tile : corner, to_array ? 8 : width,
                              to_array ? corner : tile, to_array ? width : 8);
        }
}

static sprq_status tileset_take_given(sprqi_conversion *job, int count, uint8_t *array,
                                      sprq_error *error) {
    const sprqi_form *form = &job->form;
    int units = 0;
    while (sprqi_form_tile_count(form, units) < count)
        units++;
    if (sprqi_form_tile_count(form, units) * form->tile_size != form->desc.tileset.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the given tileset has %zu bytes, which is not whole %dx%d tiles of %s",
                          form->desc.tileset.size, form->cell_width, form->cell_height, form->name);
    SPRQI_TRY(sprq_tiles_decode(form->target.tile_format, SPRQ_TIER_BEST, form->desc.tileset,
                                sprqi_buffer(array, (size_t)count * SPRQI_TILE_PIXELS), error));
    for (int unit = 0; unit < units; unit++) {
        uint8_t pixels[SPRQI_MAX_CELL_PIXELS];
        tileset_copy_unit(form, unit, pixels, array, false);
        if (sprqi_catalogue_append(&job->units, pixels) < 0)
            return SPRQI_NO_MEMORY(error);
    }
    return SPRQ_OK;
}

sprq_status sprqi_tileset_restart(sprqi_conversion *job, sprq_error *error) {
    size_t count = job->form.desc.tileset.size / job->form.tile_size;
    sprqi_catalogue_clear(&job->units);
    if (job->form.desc.tileset.size == 0)
        return SPRQ_OK;
    if (count > (size_t)job->art->info.tile_budget)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the given tileset has %zu tiles, but there is room for %d", count,
                          job->art->info.tile_budget);
    uint8_t *array = SPRQI_NEW(uint8_t, count *SPRQI_TILE_PIXELS);
    sprq_status status =
        array ? tileset_take_given(job, (int)count, array, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(array);
    return status;
}

sprq_status sprqi_tileset_store(sprqi_conversion *job, sprq_error *error) {
    const sprqi_form *form = &job->form;
    int count = job->art->info.tiles = sprqi_form_tile_count(form, job->units.count);
    size_t size = count * form->tile_size, pixels = (size_t)count * SPRQI_TILE_PIXELS;
    bool in_order = form->cell_pixels == SPRQI_TILE_PIXELS;
    uint8_t *stored = sprqi_builder_extend(&job->art->tiles, size);
    uint8_t *array = in_order ? job->units.items : SPRQI_NEW(uint8_t, pixels);
    for (int unit = 0; unit < job->units.count && array && !in_order; unit++)
        tileset_copy_unit(form, unit, sprqi_catalogue_at(&job->units, unit), array, true);
    sprq_status status =
        stored && array
            ? sprq_tiles_encode(form->target.tile_format, SPRQ_TIER_BEST,
                                sprqi_bytes(array, pixels), sprqi_buffer(stored, size), error)
            : SPRQI_NO_MEMORY(error);
    if (!in_order)
        sprqi_free(array);
    return status;
}
