/* From pixels to patterns. An area whose bytes were met before costs a hash and a comparison. */
#include "asset/convert/faults.h"
#include "asset/kept_indices.h"

enum { SCAN_PIXEL_BITS = 10, SCAN_MOST_AREA_BITS = 16 };

typedef struct scan_code {
    uint32_t last_area; /* the serial number of the last area that had it */
    sprq_rgba seen;
    int16_t number; /* plus 1 */
} scan_code;

typedef struct scan_pixel {
    uint32_t bytes;
    uint32_t code; /* plus 1 */
} scan_pixel;

typedef struct scan_state {
    sprqi_conversion *job;
    sprqi_input *input;
    int area_width, area_height;
    uint32_t serial;
    sprqi_kept_indices kept;
    scan_pixel recent_pixels[1 << SCAN_PIXEL_BITS];
    uint16_t area_codes[SPRQI_MAX_CELL_PIXELS], present_codes[SPRQI_MAX_CELL_PIXELS];
    scan_code codes[SPRQI_CODE_COUNT];
} scan_state;

static sprq_status scan_check_index(scan_state *scan, int index, sprq_error *error) {
    const sprqi_conversion *job = scan->job;
    sprq_bytes palette = scan->input->image.palette;
    size_t count = palette.size / sizeof(sprq_rgba);
    if (!job->form.desc.keep_indices && (size_t)index >= count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "index %d is past the palette's %zu colours",
                          index, count);
    if (job->form.desc.keep_indices && job->form.desc.palette.size == 0 &&
        !sprqi_colour_same(sprqi_entry_colour(palette, index),
                           sprqi_entry_colour(job->given_palette, index)))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "index %d is another colour in another of the pictures", index);
    return job->form.desc.keep_indices ? sprqi_check_kept_index(&scan->kept, palette, index, error)
                                       : SPRQ_OK;
}

/* Works out the code of a pixel that is not among the recent ones. */
static sprq_status scan_new_pixel(scan_state *scan, int x, int y, uint32_t *code,
                                  sprq_error *error) {
    const sprqi_form *form = &scan->job->form;
    const sprq_image *image = &scan->input->image;
    const uint8_t *pixel = sprqi_pixel_at(image, x, y);
    if (image->format == SPRQ_PIXEL_INDEX8)
        SPRQI_TRY(scan_check_index(scan, *pixel, error));
    sprq_rgba colour = sprqi_image_colour(image, x, y);
    if (form->desc.keep_indices) {
        *code = *pixel;
    } else if (sprqi_is_clear(form->desc.transparent, colour)) {
        *code = SPRQI_CODE_BLANK;
        scan->job->has_transparency = true;
        return SPRQ_OK;
    } else if (colour.a < SPRQI_OPAQUE_FROM) {
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "#%02x%02x%02x has alpha %d, so it is neither opaque nor transparent",
                          colour.r, colour.g, colour.b, colour.a);
    } else {
        *code = sprqi_code_of(form->target.colour_format, colour);
    }
    sprq_rgba *seen = &scan->codes[*code].seen;
    sprq_art_info *info = &scan->job->art->info;
    if (seen->a == 0 || form->desc.keep_indices) {
        *seen = colour;
    } else if (!info->colours_merged && !sprqi_colour_same(*seen, colour)) {
        info->colours_merged = true;
        info->merged_colour = colour;
        info->merged_into = *seen;
    }
    return SPRQ_OK;
}

SPRQI_INLINE sprq_status scan_read_row(scan_state *scan, int left, int y, int pixel_size, int count,
                                       uint16_t *codes, sprq_error *error) {
    const uint8_t *pixel = sprqi_image_row(&scan->input->image, y) + (size_t)left * pixel_size;
    for (int x = 0; x < count; x++, pixel += pixel_size) {
        uint32_t bytes = pixel_size == 1 ? *pixel : sprqi_load_le32(pixel), code;
        uint64_t place = pixel_size == 1 ? bytes : sprqi_hash(bytes, SCAN_PIXEL_BITS);
        scan_pixel *recent = &scan->recent_pixels[place];
        if (recent->bytes != bytes || recent->code == 0) {
            SPRQI_TRY(scan_new_pixel(scan, left + x, y, &code, error));
            recent->bytes = bytes;
            recent->code = code + 1;
        }
        codes[x] = (uint16_t)(recent->code - 1);
    }
    return SPRQ_OK;
}

static bool scan_is_omitted(const scan_state *scan, const uint16_t *codes) {
    const sprqi_form *form = &scan->job->form;
    sprq_rgba wanted = form->desc.omit_colour, seen = scan->codes[codes[0]].seen;
    if (!form->desc.omit || memcmp(codes, codes + 1, (form->cell_pixels - 1) * sizeof *codes) != 0)
        return false;
    if (wanted.a == 0 || sprqi_is_clear(form->desc.transparent, wanted))
        return sprqi_is_clear(form->desc.transparent, seen);
    return seen.a != 0 && sprqi_code_of(form->target.colour_format, seen) ==
                              sprqi_code_of(form->target.colour_format, wanted);
}

static void scan_fill(uint16_t *codes, int count, int code) {
    for (int i = 0; i < count; i++)
        codes[i] = (uint16_t)code;
}

static sprq_status scan_read_cell(scan_state *scan, int column, int row, uint16_t *codes,
                                  sprq_error *error) {
    const sprqi_form *form = &scan->job->form;
    const sprq_image *image = &scan->input->image;
    bool in_map = column < scan->input->columns && row < scan->input->rows;
    int left = column * form->cell_width, top = row * form->cell_height;
    int width = SPRQI_MIN(form->cell_width, image->width - left);
    int height = SPRQI_MIN(form->cell_height, image->height - top);
    if (width < form->cell_width || height < form->cell_height) {
        if (in_map && !form->desc.pad)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_DATA,
                "the picture is %dx%d, which is not whole %s of %dx%d; crop or pad it",
                image->width, image->height,
                form->has_metatiles ? "metatiles"
                : form->has_screens ? "screens"
                                    : "cells",
                form->cell_width * form->block_columns, form->cell_height * form->block_rows);
        scan_fill(codes, form->cell_pixels, SPRQI_CODE_BLANK);
    }
    for (int y = 0; y < height && width > 0; y++) {
        uint16_t *line = codes + y * form->cell_width;
        SPRQI_TRY(image->format == SPRQ_PIXEL_INDEX8
                      ? scan_read_row(scan, left, top + y, 1, width, line, error)
                      : scan_read_row(scan, left, top + y, 4, width, line, error));
    }
    if (!in_map || scan_is_omitted(scan, codes))
        scan_fill(codes, form->cell_pixels, SPRQI_CODE_OMITTED);
    return SPRQ_OK;
}

/* Gives numbers to the area's new codes, unless the area has more than a palette holds. */
static sprq_status scan_number_codes(scan_state *scan, sprq_error *error) {
    sprqi_conversion *job = scan->job;
    uint16_t *present = scan->present_codes;
    int count = 0;
    uint32_t serial = ++scan->serial;
    SPRQI_UNROLL
    for (int i = 0, size = (int)job->patterns.item_size; i < size; i++) {
        uint32_t *last_area = &scan->codes[scan->area_codes[i]].last_area;
        if (*last_area != serial) {
            *last_area = serial;
            present[count++] = scan->area_codes[i];
        }
    }
    int colours = count - (scan->codes[SPRQI_CODE_BLANK].last_area == serial) -
                  (scan->codes[SPRQI_CODE_OMITTED].last_area == serial);
    if (colours > job->form.palette_size && !job->form.desc.keep_indices)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it has %d colours, but %s allows %d; redraw or reduce it", colours,
                          job->form.name, job->form.palette_size);
    for (int i = 0; i < count; i++) {
        scan_code *code = &scan->codes[present[i]];
        if (code->number != 0)
            continue;
        if (job->colour_count == SPRQI_CSET_COLOURS)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_DATA,
                "it takes the colours past %d in all, more than the palettes can hold",
                (int)SPRQI_CSET_COLOURS);
        job->colours[job->colour_count].code = present[i];
        job->colours[job->colour_count].seen = code->seen;
        code->number = (int16_t)++job->colour_count;
    }
    return SPRQ_OK;
}

static sprq_status scan_new_area(scan_state *scan, int column, int row, int32_t *pattern,
                                 sprq_error *error) {
    sprqi_conversion *job = scan->job;
    const sprqi_form *form = &job->form;
    for (int cell = 0; cell < job->area_cells; cell++)
        SPRQI_TRY(scan_read_cell(scan, column * form->area_columns + cell % form->area_columns,
                                 row * form->area_rows + cell / form->area_columns,
                                 scan->area_codes + cell * form->cell_pixels, error));
    SPRQI_TRY(scan_number_codes(scan, error));
    uint8_t numbers[SPRQI_MAX_CELL_PIXELS];
    SPRQI_UNROLL
    for (size_t i = 0, size = job->patterns.item_size; i < size; i++)
        numbers[i] = (uint8_t)(scan->codes[scan->area_codes[i]].number - 1);
    if (job->area_cells == 1 && job->patterns.count == SPRQ_CONVERT_MAX_TILES &&
        sprqi_catalogue_find(&job->patterns, numbers) < 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it is past the limit of %d different tiles",
                          SPRQ_CONVERT_MAX_TILES);
    *pattern = sprqi_catalogue_add(&job->patterns, numbers);
    return *pattern >= 0 ? SPRQ_OK : SPRQ_ERROR_MEMORY;
}

typedef struct scan_area {
    const uint8_t *pixels;
    int32_t pattern;
} scan_area;

typedef struct scan_recent_areas {
    scan_area *areas;
    uint32_t mask;
    size_t pitch;
} scan_recent_areas;

/* Finds the place of an area among the recent ones. It has no pattern if it is new. */
SPRQI_INLINE scan_area *scan_recall_sized(const scan_recent_areas *recent, const uint8_t *pixels,
                                          size_t row_size, int rows) {
    uint64_t hash = 0, differences = 0;
    for (int y = 0; y < rows; y++)
        hash = sprqi_hash_mix(hash, pixels + y * recent->pitch, row_size);
    scan_area *area = &recent->areas[sprqi_hash_finish(hash) & recent->mask];
    for (int y = 0; y < rows && area->pixels; y++) {
        SPRQI_UNROLL
        for (size_t x = 0; x < row_size; x += 8) {
            uint64_t ours, theirs;
            memcpy(&ours, pixels + y * recent->pitch + x, sizeof ours);
            memcpy(&theirs, area->pixels + y * recent->pitch + x, sizeof theirs);
            differences |= ours ^ theirs;
        }
    }
    if (!area->pixels || differences != 0) {
        area->pixels = pixels;
        area->pattern = SPRQI_NO_PATTERN;
    }
    return area;
}

static scan_area *scan_recall(const scan_recent_areas *recent, const uint8_t *pixels,
                              size_t row_size, int rows) {
    if (row_size == 8 && rows == 8)
        return scan_recall_sized(recent, pixels, 8, 8);
    if (row_size == 32)
        return scan_recall_sized(recent, pixels, 32, rows);
    return scan_recall_sized(recent, pixels, row_size, rows);
}

static sprq_status scan_areas(scan_state *scan, const scan_recent_areas *recent,
                              sprq_error *error) {
    sprqi_input *input = scan->input;
    const sprq_image *image = &input->image;
    size_t row_size = (size_t)scan->area_width * sprqi_pixel_size(image->format);
    int whole_columns = image->width / scan->area_width;
    int whole_rows = image->height / scan->area_height;
    for (int row = 0, number = 0; row < input->area_rows; row++) {
        if (!sprqi_progress_step(scan->job->progress, (size_t)row, (size_t)input->area_rows))
            return sprqi_progress_status(scan->job->progress, error);
        for (int column = 0; column < input->area_columns; column++, number++) {
            scan_area partial = {.pattern = SPRQI_NO_PATTERN}, *area = &partial;
            if (column < whole_columns && row < whole_rows)
                area = scan_recall(
                    recent, sprqi_image_row(image, row * scan->area_height) + column * row_size,
                    row_size, scan->area_height);
            if (area->pattern == SPRQI_NO_PATTERN &&
                scan_new_area(scan, column, row, &area->pattern,
                              scan->job->faulty_areas ? NULL : error) == SPRQ_ERROR_MEMORY)
                return SPRQI_NO_MEMORY(error);
            input->patterns[number] = area->pattern;
            if (area->pattern == SPRQI_NO_PATTERN)
                sprqi_fault_mark(scan->job, input, number, error);
        }
    }
    return SPRQ_OK;
}

static sprq_status scan_input(scan_state *scan, sprqi_input *input, sprq_error *error) {
    uint32_t size = 1;
    while (size < 1U << SCAN_MOST_AREA_BITS &&
           size / 2 < (uint32_t)input->area_columns * input->area_rows)
        size *= 2;
    scan_recent_areas recent = {.areas = SPRQI_NEW(scan_area, size),
                                .mask = size - 1,
                                .pitch = sprqi_image_pitch(&input->image)};
    scan->input = input;
    memset(scan->recent_pixels, 0, sizeof scan->recent_pixels);
    sprq_status status = recent.areas ? scan_areas(scan, &recent, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(recent.areas);
    return status;
}

sprq_status sprqi_convert_scan(sprqi_conversion *job, sprq_error *error) {
    scan_state *scan = SPRQI_NEW(scan_state, 1);
    if (!scan)
        return SPRQI_NO_MEMORY(error);
    scan->job = job;
    scan->area_width = job->form.area_columns * job->form.cell_width;
    scan->area_height = job->form.area_rows * job->form.cell_height;
    scan->kept.colour_format = job->form.target.colour_format;
    scan->kept.palette_size = job->form.palette_size;
    scan->kept.zero_shared = job->form.target.zero != SPRQ_ZERO_OWN;
    sprq_status status = SPRQ_OK;
    for (int i = 0; i < job->input_count && status == SPRQ_OK; i++)
        status = scan_input(scan, &job->inputs[i], error);
    job->keeps_clear_zero = scan->kept.clear;
    sprqi_free(scan);
    return status;
}
