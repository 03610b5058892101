/* From a frame's pixels to its pieces. */
#include "asset/sheet/cutting.h"

#include <stdlib.h>

static sprqi_box frames_find_box(const sprqi_cutting *job, int frame) {
    int width = job->sheet->info.frame_width, height = job->sheet->info.frame_height;
    sprqi_box box = {.left = width, .top = height, .right = 0, .bottom = 0};
    const sprqi_box none = {0};
    for (int y = 0; y < height; y++) {
        const uint8_t *row = sprqi_sheet_frame_row(job, frame, y);
        int left = 0, right = width;
        while (left < width && row[left] == 0)
            left++;
        if (left == width)
            continue;
        while (row[right - 1] == 0)
            right--;
        box.left = SPRQI_MIN(box.left, left);
        box.top = SPRQI_MIN(box.top, y);
        box.right = SPRQI_MAX(box.right, right);
        box.bottom = y + 1;
    }
    return box.right > 0 ? box : none;
}

/* A hash of a frame's pixels that neither moving nor flipping them changes. */
static uint64_t frames_hash(const sprqi_cutting *job, int frame) {
    sprqi_box box = job->frames[frame].box;
    int width = box.right - box.left, height = box.bottom - box.top;
    uint64_t hash = (uint64_t)width << 48 | (uint64_t)height << 32;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = sprqi_sheet_frame_row(job, frame, box.top + y) + box.left;
        uint64_t from_left = 0, from_right = 0;
        for (int x = 0; x < width; x++) {
            from_left = from_left * 257 + row[x];
            from_right = from_right * 257 + row[width - 1 - x];
        }
        hash += sprqi_hash_finish(from_left + from_right) *
                (uint64_t)sprqi_hash_finish((uint64_t)SPRQI_MIN(y + 1, height - y));
    }
    return hash;
}

static bool frames_match(const sprqi_cutting *job, int frame, int original, int flips) {
    sprqi_box box = job->frames[frame].box, other = job->frames[original].box;
    int width = box.right - box.left, height = box.bottom - box.top;
    if (other.right - other.left != width || other.bottom - other.top != height)
        return false;
    for (int y = 0; y < height; y++) {
        const uint8_t *row = sprqi_sheet_frame_row(job, frame, box.top + y) + box.left;
        const uint8_t *same = sprqi_sheet_frame_row(
            job, original, flips & SPRQI_FLIP_Y ? other.bottom - 1 - y : other.top + y);
        for (int x = 0; x < width; x++)
            if (row[x] != same[flips & SPRQI_FLIP_X ? other.right - 1 - x : other.left + x])
                return false;
    }
    return true;
}

sprq_status sprqi_sheet_analyse_frames(sprqi_cutting *job, sprq_error *error) {
    int count = job->desc.frame_count;
    sprqi_catalogue hashes = {.item_size = sizeof(uint64_t)}; /* numbered as the frames are */
    job->frames = SPRQI_NEW(sprqi_sheet_frame, count);
    for (int i = 0; job->frames && i < count && hashes.count == i; i++) {
        sprqi_sheet_frame *frame = &job->frames[i];
        frame->box = frames_find_box(job, i);
        frame->original = i;
        uint64_t hash = frames_hash(job, i);
        int earlier = job->desc.keep_duplicates ? -1 : sprqi_catalogue_find(&hashes, &hash);
        for (int flips = job->flips; earlier >= 0 && flips >= 0; flips--)
            if (frames_match(job, i, earlier, flips)) {
                frame->original = earlier;
                frame->flips = flips;
            }
        sprqi_catalogue_append(&hashes, &hash);
    }
    bool complete = hashes.count == count;
    sprqi_catalogue_clear(&hashes);
    return complete ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

static void frames_append(sprq_sheet *sheet, const sprq_piece *pieces, int count) {
    sprq_frame frame = {(uint32_t)(sheet->pieces.size / sizeof *pieces), (uint32_t)count};
    sprqi_builder_append(&sheet->frames, &frame, sizeof frame);
    sprqi_builder_append(&sheet->pieces, pieces, frame.count * sizeof *pieces);
}

/* Gives a frame the pieces of its original, moved and flipped, unless the rules forbid that. */
static bool frames_repeat(sprqi_cutting *job, int number) {
    sprq_sheet *sheet = job->sheet;
    sprqi_sheet_frame frame = job->frames[number];
    sprqi_box box = frame.box, from = job->frames[frame.original].box;
    sprqi_box bounds = job->cover.rules.bounds;
    if (frame.original == number || sheet->frames.failed || sheet->pieces.failed ||
        sheet->loads.failed ||
        (job->cover.aims.grid && (frame.flips || box.left != from.left || box.top != from.top)))
        return false;
    sprq_frame body = ((const sprq_frame *)sheet->frames.data)[frame.original];
    sprq_piece pieces[SPRQI_COVER_PIECES];
    for (uint32_t i = 0; i < body.count; i++) {
        sprq_piece piece = ((const sprq_piece *)sheet->pieces.data)[body.first + i];
        int x = piece.x + sheet->info.pivot_x - from.left;
        int y = piece.y + sheet->info.pivot_y - from.top;
        x = frame.flips & SPRQI_FLIP_X ? box.right - x - piece.width : box.left + x;
        y = frame.flips & SPRQI_FLIP_Y ? box.bottom - y - piece.height : box.top + y;
        if (x < bounds.left || y < bounds.top || x + piece.width > bounds.right ||
            y + piece.height > bounds.bottom)
            return false;
        piece.x = (int16_t)(x - sheet->info.pivot_x);
        piece.y = (int16_t)(y - sheet->info.pivot_y);
        piece.flags = (uint16_t)(piece.flags ^ frame.flips);
        pieces[i] = piece;
    }
    frames_append(sheet, pieces, (int)body.count);
    if (job->desc.dplc) {
        sprq_frame load = ((const sprq_frame *)sheet->loads.data)[frame.original];
        sprqi_builder_append(&sheet->loads, &load, sizeof load);
    }
    return true;
}

static sprq_status frames_check_limits(const sprqi_cutting *job, const sprqi_cover *cover,
                                       sprqi_cover_lines lines, sprq_error *error) {
    const sprqi_cover_rules *rules = &job->cover.rules;
    const char *name = sprq_system_name(job->desc.system);
    const char *cut = job->desc.grid ? "the grid has" : "the best cut found has";
    if (cover->count > rules->sprites)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it takes %d sprites, but %s has %d",
                          cover->count, job->desc.max_sprites ? "a frame" : name, rules->sprites);
    if (lines.sprites > rules->line_sprites) {
        int least = sprqi_figure_widest_row(&job->cover.figure,
                                            rules->shapes[rules->shape_count - 1].width);
        bool proven = least > rules->line_sprites;
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s %d sprites on a line, but %s shows %d",
                          proven ? "any cut has at least" : cut, proven ? least : lines.sprites,
                          name, rules->line_sprites);
    }
    if (lines.pixels > rules->line_pixels)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%s %d pixels of sprites on a line, but %s shows %d", cut, lines.pixels,
                          name, rules->line_pixels);
    return SPRQ_OK;
}

static sprq_status frames_cover(sprqi_cutting *job, int frame, sprqi_cover *cover,
                                sprq_error *error) {
    sprq_sheet_info *info = &job->sheet->info;
    sprqi_cover_job *search = &job->cover;
    sprqi_box box = job->frames[frame].box;
    sprqi_figure_read(&search->figure, sprqi_sheet_frame_row(job, frame, 0), info->frame_width, box,
                      job->holders);
    if (job->desc.no_overlays && search->figure.palette_count > 1)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "no one palette holds all its colours; redraw or reduce it");
    bool laid = true;
    cover->count = 0;
    if (search->aims.grid) {
        laid = sprqi_cover_grid(search, job->desc.keep_blank, cover);
    } else if (box.right > 0) {
        sprqi_sheet_find_stored(job, frame);
        laid = sprqi_cover_start(search, cover);
        if (laid)
            sprqi_cover_refine(search, cover);
    }
    SPRQI_TRY(sprqi_progress_status(job->progress, error));
    if (!laid)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it takes over %d sprites, but %s has %d",
                          (int)SPRQI_COVER_PIECES, sprq_system_name(info->system),
                          info->sprite_budget);
    sprqi_cover_lines lines = sprqi_cover_measure(search, cover);
    info->sprites = SPRQI_MAX(info->sprites, cover->count);
    info->line_sprites = SPRQI_MAX(info->line_sprites, lines.sprites);
    return frames_check_limits(job, cover, lines, error);
}

static sprq_status frames_make_piece(sprqi_cutting *job, int frame, sprqi_cover_piece cut,
                                     sprq_piece *piece, sprq_error *error) {
    const sprq_sheet_info *info = &job->sheet->info;
    uint8_t pixels[SPRQI_SPRITE_SIDE * SPRQI_SPRITE_SIDE];
    int width = SPRQI_MIN(cut.width, info->frame_width - cut.x);
    memset(pixels, 0, (size_t)cut.width * cut.height);
    for (int y = SPRQI_MAX(-cut.y, 0); y < SPRQI_MIN(cut.height, info->frame_height - cut.y); y++) {
        const uint8_t *row = sprqi_sheet_frame_row(job, frame, cut.y + y) + cut.x;
        for (int x = 0; x < width; x++)
            pixels[y * cut.width + x] = job->entry_of[cut.palette][row[x]];
    }
    memset(piece, 0, sizeof *piece);
    piece->x = (int16_t)(cut.x - info->pivot_x);
    piece->y = (int16_t)(cut.y - info->pivot_y);
    piece->width = cut.width;
    piece->height = cut.height;
    piece->palette = (uint8_t)(cut.palette + job->desc.palette_base);
    return sprqi_sheet_place(job, pixels, piece, error);
}

static int frames_reading_order(const void *a, const void *b) {
    const sprqi_cover_piece *first = (const sprqi_cover_piece *)a;
    const sprqi_cover_piece *second = (const sprqi_cover_piece *)b;
    int order[] = {first->y - second->y, first->x - second->x, first->palette - second->palette,
                   first->width - second->width, first->height - second->height};
    size_t i = 0;
    while (i + 1 < SPRQI_COUNT(order) && order[i] == 0)
        i++;
    return order[i];
}

sprq_status sprqi_sheet_cut_frame(sprqi_cutting *job, int frame, sprq_error *error) {
    sprq_sheet_info *info = &job->sheet->info;
    sprqi_cover cover;
    sprq_piece pieces[SPRQI_COVER_PIECES];
    if (frames_repeat(job, frame))
        return SPRQ_OK;
    SPRQI_TRY(frames_cover(job, frame, &cover, error));
    qsort(cover.pieces, (size_t)cover.count, sizeof *cover.pieces, frames_reading_order);
    for (int i = 0; i < cover.count; i++)
        SPRQI_TRY(frames_make_piece(job, frame, cover.pieces[i], &pieces[i], error));
    int loaded = (int)job->store.taken.size;
    if (job->desc.dplc)
        SPRQI_TRY(sprqi_sheet_list_loads(job, pieces, cover.count, &loaded, error));
    job->out_of_tiles = loaded > job->tile_limit;
    if (job->out_of_tiles)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "with it there are %d tiles in video memory, but room for %d", loaded,
                          job->tile_limit);
    info->loaded_tiles = SPRQI_MAX(info->loaded_tiles, loaded);
    for (int i = 0; i < cover.count; i++)
        pieces[i].tile = (uint16_t)(pieces[i].tile + job->desc.tile_base);
    frames_append(job->sheet, pieces, cover.count);
    return SPRQ_OK;
}
