/* Hands the different cells to the tile merger, and measures what reducing has changed. */
#include "asset/convert/tileset.h"
#include "asset/reduce/merge.h"

#include <stdlib.h>

typedef struct fewer_state {
    sprqi_conversion *job;
    sprqi_merge_job merge;
    sprqi_catalogue cells; /* each is its pixels, and a word for its palette */
    sprqi_builder details; /* a sprqi_merge_cell for each */
    uint32_t *uses;        /* of each pattern */
    sprq_rgba *colours;
    int given; /* units of the tileset, which stay as they are */
} fewer_state;

static sprqi_merge_cell *fewer_details(const fewer_state *state) {
    return (sprqi_merge_cell *)state->details.data;
}

/* Notes a cell of a pattern, unless it needs no tile of its own. */
static sprq_status fewer_add_cell(fewer_state *state, int pattern, int cell, sprq_error *error) {
    sprqi_conversion *job = state->job;
    int32_t *number = &job->merged_cells[pattern * job->area_cells + cell];
    uint8_t pixels[SPRQI_MAX_CELL_PIXELS + 8];
    sprqi_merge_cell details = {.palette = job->pattern_palettes[pattern]};
    *number = -1;
    if (!sprqi_tileset_paint(job, pattern, cell, details.palette, pixels))
        return SPRQ_OK;
    details.tile = sprqi_tileset_find(job, pixels, &details.flips);
    if (details.tile >= 0 && details.tile < state->given)
        return SPRQ_OK;
    if (details.tile < 0 && (details.tile = sprqi_catalogue_append(&job->units, pixels)) < 0)
        return SPRQI_NO_MEMORY(error);
    details.tile -= state->given;
    memset(pixels + job->form.cell_pixels, details.palette, 8);
    *number = sprqi_catalogue_add(&state->cells, pixels);
    if ((size_t)*number == state->details.size / sizeof details)
        sprqi_builder_append(&state->details, &details, sizeof details);
    if (*number < 0 || state->details.failed)
        return SPRQI_NO_MEMORY(error);
    fewer_details(state)[*number].weight += (int32_t)state->uses[pattern];
    return SPRQ_OK;
}

static sprq_status fewer_list_cells(fewer_state *state, sprq_error *error) {
    sprqi_conversion *job = state->job;
    uint64_t areas = 0;
    for (const sprqi_input *input = job->inputs; input < job->inputs + job->input_count; input++)
        for (int area = 0; area < input->area_columns * input->area_rows; area++, areas++)
            state->uses[input->patterns[area]]++;
    /* Each cell gets at least 1 below, which leaves this much to share out. */
    uint64_t cells = areas * job->area_cells, spare = SPRQI_MERGE_WEIGHT - SPRQI_MERGE_CELLS;
    SPRQI_TRY(sprqi_tileset_restart(job, error));
    state->given = job->units.count;
    for (int pattern = 0; pattern < job->patterns.count; pattern++) {
        if (cells > spare)
            state->uses[pattern] = (uint32_t)(state->uses[pattern] * spare / cells);
        for (int cell = 0; cell < job->area_cells; cell++)
            SPRQI_TRY(fewer_add_cell(state, pattern, cell, error));
    }
    for (int i = 0; i < state->cells.count; i++)
        fewer_details(state)[i].weight = SPRQI_MAX(fewer_details(state)[i].weight, 1);
    return SPRQ_OK;
}

/* The colours by which to judge. The Game Boy shows its greys whatever the picture had. */
static void fewer_list_colours(const fewer_state *state) {
    const sprqi_conversion *job = state->job;
    const sprqi_form *form = &job->form;
    bool lets_through = form->target.zero == SPRQ_ZERO_CLEAR && job->given_palette.size > 0;
    for (int i = 0; i < job->palette_count * form->palette_size; i++) {
        int entry = i % form->palette_size;
        sprq_rgba colour = job->entries[entry == 0 && form->target.zero != SPRQ_ZERO_OWN ? 0 : i];
        state->colours[i] = colour;
        if (form->desc.system == SPRQ_SYSTEM_GB)
            state->colours[i] = sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_GB],
                                                   job->art->palettes.data[0] >> 2 * i & 3);
        bool kept_apart = entry < form->desc.reserved || (entry == 0 && lets_through);
        state->colours[i].a = kept_apart ? 0 : colour.a;
    }
}

static sprq_status fewer_merge(fewer_state *state, sprq_error *error) {
    sprqi_conversion *job = state->job;
    const sprqi_form *form = &job->form;
    sprqi_merge_job *merge = &state->merge;
    SPRQI_TRY(fewer_list_cells(state, error));
    int room = 0, count = state->cells.count;
    while (sprqi_form_tile_count(form, room + 1) <= job->art->info.tile_budget)
        room++;
    if (job->units.count <= room || room <= state->given) /* the second is placing's to report */
        return SPRQ_OK;
    if (count > SPRQI_MERGE_CELLS || count * form->cell_pixels > SPRQI_MERGE_PIXELS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the different cells are past the limit of %d tiles that can be merged",
                          (int)SPRQI_MERGE_CELLS);
    merge->pixels = job->merged_pixels = SPRQI_NEW(uint8_t, (size_t)count * form->cell_pixels);
    if (!merge->pixels)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < count; i++)
        memcpy(merge->pixels + (size_t)i * form->cell_pixels, sprqi_catalogue_at(&state->cells, i),
               (size_t)form->cell_pixels);
    fewer_list_colours(state);
    merge->width = form->cell_width;
    merge->height = form->cell_height;
    merge->flips =
        (form->desc.no_flip_x ? 0 : SPRQI_FLIP_X) | (form->desc.no_flip_y ? 0 : SPRQI_FLIP_Y);
    merge->palette_count = job->palette_count;
    merge->palette_size = form->palette_size;
    merge->colours = state->colours;
    merge->cells = fewer_details(state);
    merge->cell_count = count;
    merge->tile_count = job->units.count - state->given;
    merge->most_tiles = room - state->given;
    merge->progress = job->progress;
    job->art->info.tiles_before_merging = sprqi_form_tile_count(form, job->units.count);
    return sprqi_merge_tiles(merge, error);
}

sprq_status sprqi_convert_merge_tiles(sprqi_conversion *job, sprq_error *error) {
    fewer_state state = {.job = job};
    state.cells.item_size = (size_t)job->form.cell_pixels + 8;
    state.uses = SPRQI_NEW(uint32_t, job->patterns.count);
    state.colours = SPRQI_NEW(sprq_rgba, (size_t)job->palette_count * job->form.palette_size);
    job->merged_cells = SPRQI_NEW(int32_t, (size_t)job->patterns.count * job->area_cells);
    sprq_status status = state.uses && state.colours && job->merged_cells
                             ? fewer_merge(&state, error)
                             : SPRQI_NO_MEMORY(error);
    sprqi_catalogue_clear(&state.cells);
    sprqi_free(state.details.data);
    sprqi_free(state.uses);
    sprqi_free(state.colours);
    return status;
}

typedef struct fewer_change {
    uint64_t pixels, changed, difference;
} fewer_change;

static void fewer_measure_cell(const sprqi_conversion *job, const sprqi_input *input, int column,
                               int row, fewer_change *change) {
    const sprqi_form *form = &job->form;
    int pattern, cell;
    sprqi_convert_locate_cell(job, input, column, row, &pattern, &cell);
    int palette = job->pattern_palettes[pattern];
    const sprq_rgba *entries = job->entries + palette * form->palette_size;
    const uint8_t *numbers = sprqi_catalogue_at(&job->patterns, pattern) + cell * form->cell_pixels;
    uint8_t shown[SPRQI_MAX_CELL_PIXELS];
    bool has_tile = sprqi_tileset_paint(job, pattern, cell, palette, shown);
    int left = column * form->cell_width, top = row * form->cell_height;
    for (int y = 0; y < SPRQI_MIN(form->cell_height, input->image.height - top); y++)
        for (int x = 0; x < SPRQI_MIN(form->cell_width, input->image.width - left); x++) {
            int at = y * form->cell_width + x;
            change->pixels++;
            if (!has_tile)
                continue;
            sprq_rgba now = entries[shown[at]];
            sprq_rgba before = entries[job->palettes[palette].entry_of[numbers[at]]];
            if (job->reduced.width > 0 && before.a != 0)
                before = sprqi_image_colour(&input->original, left + x, top + y);
            if ((now.a == 0) != (before.a == 0)) {
                change->changed++;
                change->difference += 3 * 255;
            } else if (now.a != 0 && sprqi_code_of(form->target.colour_format, now) !=
                                         sprqi_code_of(form->target.colour_format, before)) {
                change->changed++;
                change->difference += (uint64_t)(abs(now.r - before.r) + abs(now.g - before.g) +
                                                 abs(now.b - before.b));
            }
        }
}

void sprqi_convert_measure_change(const sprqi_conversion *job) {
    fewer_change change = {.pixels = 0};
    for (const sprqi_input *input = job->inputs; input < job->inputs + job->input_count; input++)
        for (int row = 0; row < input->rows && sprqi_progress_step(job->progress, 0, 1); row++)
            for (int column = 0; column < input->columns; column++)
                fewer_measure_cell(job, input, column, row, &change);
    double pixels = (double)SPRQI_MAX(change.pixels, 1);
    job->art->info.changed = (double)change.changed / pixels;
    job->art->info.mean_error = (double)change.difference / (3 * pixels);
}
