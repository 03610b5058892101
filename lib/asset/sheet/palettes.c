/* Which colours a sheet has, and which palettes hold them. */
#include "asset/kept_indices.h"
#include "asset/pack/packer.h"
#include "asset/sheet/cutting.h"
#include "codec/colours.h"
#include "codec/systems.h"
#include "sprq/convert.h"

typedef struct sheet_pixel {
    uint32_t bytes;
    uint8_t number;
    bool known;
} sheet_pixel;

typedef struct sheet_colours {
    sprqi_cutting *job;
    sprq_colour_format format;
    int count, room; /* with number 0; in one palette */
    sprq_rgba seen[256];
    int first_x[256], first_y[256];
    sprq_rgba entries[256];
    uint8_t number_of_code[1 << 15];
    sheet_pixel recent[256];
    sprqi_kept_indices kept;
    sprqi_catalogue sets;
    bool split; /* some set was more than a palette */
    sprqi_packing packing;
} sheet_colours;

static sprq_status sheet_number_pixel(sheet_colours *colours, int x, int y, uint8_t *number,
                                      sprq_error *error) {
    const sprqi_cutting *job = colours->job;
    sprq_rgba colour = sprqi_image_colour(&job->source.image, x, y);
    int budget = job->sheet->info.palette_budget;
    if (job->desc.keep_indices) {
        int index = sprqi_image_row(&job->source.image, y)[x];
        *number = (uint8_t)(index % job->palette_size ? index : 0);
        colours->count = SPRQI_MAX(colours->count, *number + 1);
        if (*number >= budget * job->palette_size)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "index %d is past the %d entries on offer",
                              index, budget * job->palette_size);
        return sprqi_check_kept_index(&colours->kept, job->source.image.palette, index, error);
    }
    if (sprqi_is_clear(job->desc.transparent, colour))
        return SPRQ_OK;
    if (colour.a < SPRQI_OPAQUE_FROM)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "alpha %d is neither transparent nor opaque",
                          colour.a);
    uint8_t *known = &colours->number_of_code[sprqi_code_of(colours->format, colour)];
    if (*known == 0 && colours->count > budget * colours->room)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "#%02x%02x%02x is colour number %d, but %d sprite palette%s can hold "
                          "only %d besides transparency",
                          colour.r, colour.g, colour.b, colours->count, budget,
                          budget == 1 ? "" : "s", budget * colours->room);
    if (*known == 0) {
        *known = (uint8_t)colours->count++;
        colours->seen[*known] = colour;
        colours->first_x[*known] = x;
        colours->first_y[*known] = y;
    }
    colours->job->colours_merged |= !sprqi_colour_same(colours->seen[*known], colour);
    *number = *known;
    return SPRQ_OK;
}

/* Says whether any pixel of the frame is opaque. */
static sprq_status sheet_number_frame(sheet_colours *colours, int frame, bool *shows,
                                      sprq_error *error) {
    sprqi_cutting *job = colours->job;
    const sprq_image *image = &job->source.image;
    int width = job->desc.frame_width, height = job->desc.frame_height, shift_x, shift_y;
    int left = frame % job->sheet->info.columns * width;
    int top = frame / job->sheet->info.columns * height;
    bool indexed = image->format == SPRQ_PIXEL_INDEX8, any_clear = false;
    sprqi_sheet_frame_shift(job, frame, &shift_x, &shift_y);
    for (int y = 0; y < height; y++) {
        const uint8_t *pixels = sprqi_pixel_at(image, left, top + y);
        uint8_t *numbers = sprqi_sheet_frame_row(job, frame, shift_y + y) + shift_x;
        for (int x = 0; x < width; x++) {
            uint32_t bytes = indexed ? pixels[x] : sprqi_load_le32(pixels + 4 * (size_t)x);
            sheet_pixel *recent = &colours->recent[indexed ? bytes : sprqi_hash(bytes, 8)];
            if (!recent->known || recent->bytes != bytes) {
                recent->number = 0;
                SPRQI_TRY(sprqi_error_at(
                    error, sheet_number_pixel(colours, left + x, top + y, &recent->number, error),
                    "frame %d, pixel (%d, %d)", frame, left + x, top + y));
                recent->bytes = bytes;
                recent->known = true;
            }
            numbers[x] = recent->number;
            any_clear |= recent->number == 0;
            *shows |= recent->number != 0;
        }
    }
    job->sheet->info.opaque &= !any_clear;
    return SPRQ_OK;
}

static sprq_status sheet_number_frames(sheet_colours *colours, sprq_error *error) {
    sprqi_cutting *job = colours->job;
    sprq_sheet_desc *desc = &job->desc;
    sprq_sheet_info *info = &job->sheet->info;
    int frames = desc->frame_count ? desc->frame_count
                                   : job->source.image.height / desc->frame_height * info->columns;
    job->numbers = SPRQI_NEW(uint8_t, (size_t)frames * info->frame_width * info->frame_height);
    if (!job->numbers)
        return SPRQI_NO_MEMORY(error);
    info->opaque = true;
    for (int frame = 0; frame < frames && sprqi_progress_step(job->progress, 0, 1); frame++) {
        bool shows = false;
        SPRQI_TRY(sheet_number_frame(colours, frame, &shows, error));
        if (shows && frame >= desc->frame_count)
            desc->frame_count = frame + 1;
    }
    SPRQI_TRY(sprqi_progress_status(job->progress, error));
    if (desc->frame_count == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "every pixel is transparent");
    return SPRQ_OK;
}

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

/* Adds the colours of each cell of each frame. One that needs overlays anyway ties none together.
 */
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
                        .format = SPRQ_PIXEL_RGBA32,
                        .palette = {NULL, 0}};
    sprq_convert_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.system = job->desc.system;
    desc.nes_master = job->desc.nes_master;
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
    SPRQI_TRY(sheet_number_frames(colours, error));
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
