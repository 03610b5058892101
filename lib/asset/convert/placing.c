/* Visits the cells in the map's order, giving each its tile, and stores the maps. */
#include "asset/convert/faults.h"
#include "asset/convert/map_block.h"
#include "asset/convert/tileset.h"
#include "base/error.h"

/* What a cell of a pattern became. */
typedef struct placing_cell {
    sprq_map_entry entry;
    bool known, fits;
} placing_cell;

typedef struct placing_state {
    sprqi_conversion *job;
    placing_cell *cells; /* of each pattern */
    bool is_past_limit;  /* the tileset stopped growing at the limit of any conversion */
    sprqi_catalogue metatiles;
} placing_state;

static bool placing_new_cell(placing_state *placing, int pattern, int cell, placing_cell *placed) {
    sprqi_conversion *job = placing->job;
    const sprqi_form *form = &job->form;
    uint8_t pixels[SPRQI_MAX_CELL_PIXELS];
    int palette = job->pattern_palettes[pattern], unit = 0, flips = 0;
    if (sprqi_tileset_paint(job, pattern, cell, palette, pixels)) {
        unit = form->desc.keep_duplicates ? -1 : sprqi_tileset_find(job, pixels, &flips);
        if (unit < 0 &&
            sprqi_form_tile_count(form, job->units.count + 1) > SPRQ_CONVERT_MAX_TILES) {
            unit = job->units.count;
            placing->is_past_limit = true;
        } else if (unit < 0 && (unit = sprqi_catalogue_append(&job->units, pixels)) < 0) {
            return false;
        }
    }
    placed->known = !form->desc.keep_duplicates;
    placed->fits = sprqi_form_tile_count(form, unit + 1) <= job->art->info.tile_budget;
    placed->entry.tile =
        (uint16_t)sprqi_form_tile_number(form, sprqi_form_tile_place(form, unit, 0, 0));
    placed->entry.palette = (uint8_t)(form->desc.palette_base + palette);
    placed->entry.flip_x = flips & SPRQI_FLIP_X;
    placed->entry.flip_y = flips & SPRQI_FLIP_Y;
    placed->entry.priority = form->desc.priority;
    return true;
}

static bool placing_mask_is_set(const sprqi_form *form, const sprq_image *mask, int column,
                                int row) {
    int right = SPRQI_MIN((column + 1) * form->cell_width, mask->width);
    int bottom = SPRQI_MIN((row + 1) * form->cell_height, mask->height);
    for (int y = row * form->cell_height; y < bottom; y++)
        for (int x = column * form->cell_width; x < right; x++) {
            sprq_rgba colour = sprqi_image_colour(mask, x, y);
            if (!sprqi_is_clear(form->desc.transparent, colour) &&
                (colour.r | colour.g | colour.b) != 0)
                return true;
        }
    return false;
}

/* Returns false for lack of memory. */
static bool placing_fill_block(placing_state *placing, sprqi_input *input, sprqi_map_block *block,
                               int left, int top) {
    sprqi_conversion *job = placing->job;
    bool by_column = job->form.desc.column_order;
    int lines = by_column ? block->columns : block->rows;
    int length = by_column ? block->rows : block->columns;
    for (int line = 0; line < lines && sprqi_progress_step(job->progress, 0, 1); line++)
        for (int step = 0; step < length; step++) {
            int x = by_column ? line : step, y = by_column ? step : line;
            int column = left + x, row = top + y, pattern, cell;
            int area = sprqi_convert_locate_cell(job, input, column, row, &pattern, &cell);
            placing_cell *placed = &placing->cells[pattern * job->area_cells + cell];
            if (!placed->known && !placing_new_cell(placing, pattern, cell, placed))
                return false;
            if (!placed->fits)
                sprqi_fault_mark(job, input, area, NULL);
            sprq_map_entry *entry = &block->entries[y * block->columns + x];
            *entry = placed->entry;
            if (input->priority.width > 0)
                entry->priority |= placing_mask_is_set(&job->form, &input->priority, column, row);
        }
    return true;
}

/* Until all are known, a metatile's number takes a word in the console's byte order. */
static sprq_status placing_add_metatile(placing_state *placing, const sprqi_map_block *block,
                                        sprqi_builder *map, sprq_error *error) {
    sprq_art *art = placing->job->art;
    placing->metatiles.item_size = block->size;
    int number = sprqi_catalogue_add(&placing->metatiles, block->bytes);
    if (number < 0)
        return SPRQI_NO_MEMORY(error);
    if (number == SPRQ_CONVERT_MAX_TILES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "there are more than %d different metatiles",
                          SPRQ_CONVERT_MAX_TILES);
    if (number == art->info.metatiles) {
        sprqi_builder_append(&art->metatiles, block->bytes, block->map_size);
        sprqi_builder_append(&art->metatile_attributes, block->bytes + block->map_size,
                             block->attributes_size);
        art->info.metatiles++;
    }
    uint8_t word[2];
    sprqi_store16(word, (unsigned)number, art->desc.system == SPRQ_SYSTEM_MD);
    sprqi_builder_append(map, word, sizeof word);
    return SPRQ_OK;
}

static void placing_narrow_numbers(const sprq_art *art, sprqi_builder *map) {
    map->size /= 2;
    for (size_t i = 0; i < map->size; i++)
        map->data[i] = (uint8_t)sprqi_load16(map->data + 2 * i, art->desc.system == SPRQ_SYSTEM_MD);
}

static sprq_status placing_picture(placing_state *placing, int number, sprqi_map_block *block,
                                   sprq_error *error) {
    sprqi_conversion *job = placing->job;
    const sprqi_form *form = &job->form;
    sprqi_input *input = &job->inputs[number];
    sprqi_art_picture *picture = &job->art->pictures[number];
    SPRQI_TRY(sprqi_map_block_open(form, input->columns, input->rows, block, error));
    int across = input->columns / block->columns, down = input->rows / block->rows;
    for (int step = 0; step < across * down; step++) {
        int x, y;
        sprqi_form_locate(form, step, across, down, &x, &y);
        if (!placing_fill_block(placing, input, block, x * block->columns, y * block->rows))
            return SPRQI_NO_MEMORY(error);
        SPRQI_TRY(sprqi_progress_status(job->progress, error));
        if (form->desc.no_map || job->faulty_areas > 0)
            continue;
        SPRQI_TRY(sprqi_map_block_pack(form, block, error));
        if (form->has_metatiles) {
            SPRQI_TRY(placing_add_metatile(placing, block, &picture->map, error));
        } else {
            sprqi_builder_append(&picture->map, block->bytes, block->map_size);
            sprqi_builder_append(&picture->attributes, block->bytes + block->map_size,
                                 block->attributes_size);
        }
    }
    return picture->map.failed || picture->attributes.failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

static sprq_status placing_run(placing_state *placing, sprq_error *error) {
    sprqi_conversion *job = placing->job;
    sprq_art *art = job->art;
    SPRQI_TRY(sprqi_tileset_restart(job, error));
    for (int i = 0; i < job->input_count; i++) {
        sprqi_map_block block;
        sprq_status status = placing_picture(placing, i, &block, error);
        sprqi_map_block_close(&block);
        SPRQI_TRY(status);
    }
    if (job->faulty_areas > 0) {
        sprqi_error_set(
            error, SPRQ_ERROR_DATA,
            "its tile does not fit: %s%d tiles are needed, but %s has room for %d%s",
            placing->is_past_limit ? "more than " : "",
            sprqi_form_tile_count(&job->form, job->units.count), job->form.name,
            art->info.tile_budget,
            job->form.desc.reduce || job->form.desc.keep_duplicates ? "" : "; redraw or reduce it");
        return sprqi_fault_report(job, error);
    }
    if (art->metatiles.failed || art->metatile_attributes.failed)
        return SPRQI_NO_MEMORY(error);
    if (job->form.has_metatiles && sprqi_metatile_number_size((size_t)art->info.metatiles) == 1)
        for (int i = 0; i < job->input_count; i++)
            placing_narrow_numbers(art, &art->pictures[i].map);
    if (job->units.count == 0) { /* every cell is omitted, and the map needs a tile to name */
        const uint8_t blank[SPRQI_MAX_CELL_PIXELS] = {0};
        if (sprqi_catalogue_append(&job->units, blank) < 0)
            return SPRQI_NO_MEMORY(error);
    }
    return sprqi_tileset_store(job, error);
}

sprq_status sprqi_convert_place(sprqi_conversion *job, sprq_error *error) {
    placing_state placing = {.job = job};
    placing.cells = SPRQI_NEW(placing_cell, (size_t)job->patterns.count * job->area_cells);
    sprq_status status = placing.cells ? placing_run(&placing, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(placing.cells);
    sprqi_catalogue_clear(&placing.metatiles);
    return status;
}
