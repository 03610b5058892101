/* Which palettes hold a sheet's colours. */
#include "asset/pack/packer.h"
#include "asset/sheet/colours.h"
#include "codec/colours.h"
#include "codec/systems.h"
#include "sprq/convert.h"

static void sheet_hold(sprqi_cutting *job, int palette, int entry, int number) {
    job->entry_of[palette][number] = (uint8_t)entry;
    job->holders[number] |= (uint16_t)(1 << palette);
}

/* Takes as many whole palettes as `given` or the first `used` entries reach into. */
static int sheet_take_entries(sheet_colours *colours, sprq_bytes given, int used) {
    sprq_sheet_info *info = &colours->job->sheet->info;
    int size = colours->job->palette_size;
    int count = (int)SPRQI_MIN(given.size / sizeof(sprq_rgba), (size_t)info->palette_budget * size);
    memcpy(colours->entries, given.data, count * sizeof(sprq_rgba));
    info->palettes = (SPRQI_MAX(count, used) + size - 1) / size;
    return count;
}

static sprq_status sheet_match_fixed(sheet_colours *colours, sprq_error *error) {
    sprqi_cutting *job = colours->job;
    sprq_bytes master = job->desc.nes_master;
    int count = sheet_take_entries(colours, job->desc.palette, 1), size = job->palette_size;
    for (int number = 1; number < colours->count; number++) {
        sprq_rgba colour = colours->seen[number];
        for (int coarsely = 0; coarsely < 2 && !job->holders[number]; coarsely++)
            for (int i = count; i-- > 0;) {
                sprq_rgba entry = colours->entries[i];
                bool same = coarsely ? sprqi_colour_to_code(colours->format, master, entry) ==
                                           sprqi_colour_to_code(colours->format, master, colour)
                                     : sprqi_code_of(colours->format, entry) ==
                                           sprqi_code_of(colours->format, colour);
                if (same && i % size != 0 && entry.a >= SPRQI_CLEAR_BELOW)
                    sheet_hold(job, i / size, i % size, number);
            }
        if (!job->holders[number])
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "pixel (%d, %d): #%02x%02x%02x is not in the given palettes, whose "
                              "entry 0 is transparent",
                              colours->first_x[number], colours->first_y[number], colour.r,
                              colour.g, colour.b);
    }
    return SPRQ_OK;
}

/* Adds a set of colours, in parts of `step` colours if it is more than a palette. */
static bool sheet_add_set(sheet_colours *colours, sprqi_cset set, int step) {
    uint8_t members[SPRQI_CSET_COLOURS];
    sprqi_cset_remove(&set, 0);
    int count = sprqi_cset_list(set, members);
    colours->split |= count > colours->room;
    step = count > colours->room ? step : colours->room;
    for (int first = 0; first < count; first += step) {
        sprqi_cset part = {{0}};
        for (int i = first; i < SPRQI_MIN(first + step, count); i++)
            sprqi_cset_add(&part, members[i]);
        if (sprqi_catalogue_add(&colours->sets, &part) < 0)
            return false;
    }
    return true;
}

/* Adds the colours of each cell of each frame as a set. A cell with more than a palette holds needs
 * overlaid sprites anyway, so its colours need not stay together. */
static bool sheet_add_cells(sheet_colours *colours, int width, int height) {
    const sprq_sheet_info *info = &colours->job->sheet->info;
    bool added = true;
    for (int frame = 0; frame < colours->job->desc.frame_count; frame++)
        for (int top = 0; top < info->frame_height; top += height)
            for (int left = 0; left < info->frame_width; left += width) {
                sprqi_cset set = {{0}};
                for (int y = top; y < SPRQI_MIN(top + height, info->frame_height); y++) {
                    const uint8_t *row = sprqi_sheet_frame_row(colours->job, frame, y);
                    for (int x = left; x < SPRQI_MIN(left + width, info->frame_width); x++)
                        sprqi_cset_add(&set, row[x]);
                }
                added &= sheet_add_set(colours, set, 1);
            }
    return added;
}

/* Palettes that hold whole frames need the fewest sprites. Failing that they hold each cell of the
 * smallest sprite's size, and failing that any split of the colours can be shown by laying sprites
 * over each other. */
static sprq_status sheet_pack(sheet_colours *colours, sprq_error *error) {
    sprqi_cutting *job = colours->job;
    sprqi_cset all = {{0}};
    for (int number = 0; number < colours->count; number++)
        sprqi_cset_add(&all, number);
    colours->sets.item_size = sizeof all;
    for (int attempt = colours->count - 1 <= colours->room ? 2 : 0; attempt <= 2; attempt++) {
        sprqi_catalogue_clear(&colours->sets);
        colours->split = false;
        sprqi_cover_piece cell = job->cover.rules.shapes[0];
        if (!(attempt == 0
                  ? sheet_add_cells(colours, SPRQ_SHEET_MAX_FRAME_SIDE, SPRQ_SHEET_MAX_FRAME_SIDE)
              : attempt == 1 ? sheet_add_cells(colours, cell.width, cell.height)
                             : sheet_add_set(colours, all, colours->room)))
            return SPRQI_NO_MEMORY(error);
        if (attempt == 0 && colours->split)
            continue;
        sprqi_pack_job problem = {.sets = (const sprqi_cset *)colours->sets.items,
                                  .count = (size_t)colours->sets.count,
                                  .palette_size = colours->room,
                                  .most_palettes = job->sheet->info.palette_budget,
                                  .effort = job->desc.effort,
                                  .progress = job->progress};
        SPRQI_TRY(sprqi_pack(&problem, &colours->packing, NULL, error));
        if (colours->packing.outcome <= SPRQI_PACK_FITS)
            break;
    }
    job->sheet->info.palettes = colours->packing.count;
    for (int palette = 0; palette < colours->packing.count; palette++) {
        uint8_t members[SPRQI_CSET_COLOURS];
        sprq_rgba *entries = colours->entries + (size_t)palette * job->palette_size;
        int count = sprqi_cset_list(colours->packing.palettes[palette], members);
        for (int i = 0; i < count; i++) { /* from light to dark, as Game Boy programs expect */
            int entry = 1;
            for (int j = 0; j < count; j++)
                entry += sprqi_colour_grey(colours->seen[members[j]]) + (j < i) >
                         sprqi_colour_grey(colours->seen[members[i]]);
            entries[entry] = colours->seen[members[i]];
            sheet_hold(job, palette, entry, members[i]);
        }
    }
    return SPRQ_OK;
}

/* The converter fits the colours to the console, so that they match those of backgrounds. */
static sprq_status sheet_store_palettes(sheet_colours *colours, sprq_error *error) {
    const sprqi_cutting *job = colours->job;
    uint8_t clear[16 * 16 * 4] = {0};
    sprq_image blank = {.pixels = sprqi_buffer(clear, sizeof clear),
                        .width = 16,
                        .height = 16,
                        .format = SPRQ_PIXEL_RGBA32};
    sprq_convert_desc desc = {
        .struct_size = sizeof desc, .system = job->desc.system, .nes_master = job->desc.nes_master};
    int count = job->sheet->info.palettes, step = job->desc.system == SPRQ_SYSTEM_GB ? 1 : count;
    for (int first = 0; first < count; first += step) {
        sprq_art *art;
        desc.palette = sprqi_bytes(colours->entries + (size_t)first * job->palette_size,
                                   sizeof(sprq_rgba) * step * job->palette_size);
        SPRQI_TRY(sprq_convert(&desc, &blank, &art, error));
        sprqi_builder_append(&job->sheet->palettes, sprq_art_palettes(art).data,
                             sprq_art_palettes(art).size);
        sprq_art_destroy(art);
    }
    return job->sheet->palettes.failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

static sprq_status sheet_make_palettes(sheet_colours *colours, sprq_error *error) {
    sprqi_cutting *job = colours->job;
    SPRQI_TRY(sprqi_sheet_number_colours(colours, error));
    if (job->desc.keep_indices) {
        sheet_take_entries(colours,
                           job->desc.palette.size ? job->desc.palette : job->source.image.palette,
                           colours->count);
        for (int index = 0; index < colours->count; index++)
            if (index % job->palette_size != 0)
                sheet_hold(job, index / job->palette_size, index % job->palette_size, index);
    } else {
        SPRQI_TRY(job->desc.palette.size ? sheet_match_fixed(colours, error)
                                         : sheet_pack(colours, error));
    }
    return sheet_store_palettes(colours, error);
}

sprq_status sprqi_sheet_make_palettes(sprqi_cutting *job, sprq_error *error) {
    sheet_colours *colours = SPRQI_NEW(sheet_colours, 1);
    if (!colours)
        return SPRQI_NO_MEMORY(error);
    colours->job = job;
    colours->format = sprqi_systems[job->desc.system].background.colour_format;
    colours->kept.colour_format = colours->format;
    colours->kept.palette_size = job->palette_size;
    colours->kept.zero_shared = true;
    colours->kept.key = job->desc.transparent;
    colours->count = 1;
    colours->room = job->palette_size - 1;
    sprq_status status = sheet_make_palettes(colours, error);
    sprqi_catalogue_clear(&colours->sets);
    sprqi_free(colours);
    return status;
}
