/* From an edited sheet to an object's new art, mappings and DPLCs. */
#include "asset/sonic/object.h"
#include "sprq/tiles.h"

/* A set of mappings or DPLCs that is being made. It starts as a copy of the old set, and the items
 * of each edited frame are added at the end. */
typedef struct patch_set {
    sprqi_builder items;
    sprq_frame frames[SPRQ_SONIC_SHEET_MAX_FRAMES];
    size_t frame_count, item_size;
} patch_set;

typedef struct patch_job {
    sprqi_object *object, *patched;
    const sprq_image *sheet;
    sprq_image old, cell; /* one frame, as the files and as the sheet have it */
    bool trusts_indices, edited[SPRQ_SONIC_SHEET_MAX_FRAMES];
    int cells, frames, edited_frames;
    sprqi_drafts drafts;
    patch_set pieces, runs;
    sprq_blob art, mappings, dplc;
} patch_job;

static sprq_status patch_read_grid(patch_job *job, sprq_error *error) {
    const sprq_image *sheet = job->sheet;
    SPRQI_TRY(sprq_image_check(sheet, error));
    if (sheet->format > SPRQ_PIXEL_BGRA32 && sheet->format != SPRQ_PIXEL_INDEX8)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "a sheet must be rgba32, bgra32 or index8");
    int side = sheet->width / SPRQ_SONIC_SHEET_COLUMNS;
    if (sheet->width % (SPRQ_SONIC_SHEET_COLUMNS * 16) != 0 || sheet->height % side != 0)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "a sheet of %dx%d is not whole rows of %d square cells whose side is a multiple of 16",
            sheet->width, sheet->height, SPRQ_SONIC_SHEET_COLUMNS);
    job->cells = sheet->height / side * SPRQ_SONIC_SHEET_COLUMNS;
    if (side > SPRQ_SONIC_SHEET_MAX_CELL || job->cells > SPRQ_SONIC_SHEET_MAX_FRAMES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "%d cells of %d pixels are past the limit of %d and %d", job->cells, side,
                          SPRQ_SONIC_SHEET_MAX_FRAMES, SPRQ_SONIC_SHEET_MAX_CELL);
    if (job->cells < job->object->info.frames)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the sheet has %d cells, but the mappings have %d frames", job->cells,
                          job->object->info.frames);
    job->trusts_indices = sprqi_object_trusts_indices(job->object, sheet);
    SPRQI_TRY(
        sprq_image_create(side, side, SPRQ_PIXEL_INDEX8, sprqi_bytes(NULL, 0), &job->old, error));
    return sprq_image_create(side, side, SPRQ_PIXEL_INDEX8, sprqi_bytes(NULL, 0), &job->cell,
                             error);
}

/* Fills `old` and `cell`, and says whether they differ. */
static sprq_status patch_compare_frame(patch_job *job, sprqi_object *object, int frame,
                                       bool *differs, sprq_error *error) {
    size_t size = (size_t)job->old.width * (size_t)job->old.height;
    memset(job->old.pixels.data, 0, size);
    if (!sprqi_object_draw_frame(object, frame, &job->old))
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "it is larger than the sheet's cells of %d pixels, so the sheet is not this object's",
            job->old.width);
    SPRQI_TRY(sprqi_object_read_cell(object, job->sheet, job->trusts_indices, frame, &job->old,
                                     &job->cell, error));
    *differs = memcmp(job->old.pixels.data, job->cell.pixels.data, size) != 0;
    return SPRQ_OK;
}

static sprq_status patch_draft_frame(patch_job *job, int frame, sprq_error *error) {
    SPRQI_TRY(patch_compare_frame(job, job->object, frame, &job->edited[frame], error));
    if (!job->edited[frame])
        return SPRQ_OK;
    if (!sprqi_object_frame_uses_art(job->object, frame))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it uses other art, so its cell must stay empty");
    job->edited_frames++;
    job->frames = SPRQI_MAX(job->frames, frame + 1);
    return sprqi_object_draft_frame(job->object, frame, &job->old, &job->cell, &job->drafts, error);
}

/* The new sets */

static void patch_start_set(patch_set *set, const sprqi_frames_read_set *old, size_t item_size) {
    set->item_size = item_size;
    set->frame_count = old->frame_count;
    if (old->frame_count > 0)
        memcpy(set->frames, old->frames, old->frame_count * sizeof *old->frames);
    sprqi_builder_append(&set->items, old->items, old->item_count * item_size);
}

static void patch_start_frame(patch_set *set, int frame) {
    set->frames[frame].first = (uint32_t)(set->items.size / set->item_size);
    set->frames[frame].count = 0;
    set->frame_count = SPRQI_MAX(set->frame_count, (size_t)frame + 1);
}

static void patch_add_item(patch_set *set, int frame, const void *item) {
    sprqi_builder_append(&set->items, item, set->item_size);
    set->frames[frame].count++;
}

/* Gives the place of a piece's tiles among those that its frame loads, adding them if need be. */
static sprq_status patch_load_piece(sprqi_object *object, const sprqi_draft *draft, int *place,
                                    sprq_error *error) {
    int count = sprqi_object_piece_tiles(&draft->piece);
    size_t size = (size_t)count * sizeof *draft->tiles;
    for (int i = 0; i < count; i++)
        if (draft->tiles[i] == SPRQI_OBJECT_NOT_LOADED)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "it shows tiles that its DPLC does not load, so that cannot change");
    for (*place = 0; *place + count <= object->loaded; *place += 1 + object->desc.two_player)
        if (memcmp(object->vram + *place, draft->tiles, size) == 0)
            return SPRQ_OK;
    *place = object->loaded;
    if (object->loaded + count > SPRQI_OBJECT_VRAM_TILES)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it needs more tiles than video memory holds");
    memcpy(object->vram + object->loaded, draft->tiles, size);
    object->loaded += count;
    return SPRQ_OK;
}

static sprq_status patch_rebuild_frame(patch_job *job, int frame, const sprqi_draft *drafts,
                                       size_t count, sprq_error *error) {
    sprqi_object *object = job->object;
    object->loaded = 0;
    patch_start_frame(&job->pieces, frame);
    for (size_t i = 0; i < count; i++) {
        sprq_piece piece = drafts[i].piece;
        int tile = drafts[i].tiles[0];
        if (object->has_dplc)
            SPRQI_TRY(patch_load_piece(object, &drafts[i], &tile, error));
        if (piece.two_player) /* it goes on naming the tile that it did */
            piece.two_player ^= (uint16_t)(piece.tile / 2 ^ tile / 2);
        piece.tile = (uint16_t)tile;
        patch_add_item(&job->pieces, frame, &piece);
    }
    patch_start_frame(&job->runs, frame);
    for (int i = 0; i < object->loaded;) {
        sprq_tile_run run = {(uint16_t)object->vram[i], 0};
        for (; i < object->loaded && object->vram[i] == run.first + run.count && run.count < 16;
             i++)
            run.count++;
        patch_add_item(&job->runs, frame, &run);
    }
    return SPRQ_OK;
}

/* A frame that was only repainted where it lay keeps its mapping and its DPLC. */
static sprq_status patch_rebuild_frames(patch_job *job, sprq_error *error) {
    const sprqi_object *object = job->object;
    const sprqi_drafts *drafts = &job->drafts;
    patch_start_set(&job->pieces, &object->mappings.set, sizeof(sprq_piece));
    patch_start_set(&job->runs, &object->dplc.set, sizeof(sprq_tile_run));
    size_t next = 0;
    for (int frame = 0; frame < job->frames; frame++) {
        size_t first = next;
        bool moved = false;
        for (; next < drafts->count && drafts->items[next].frame == frame; next++)
            moved |= drafts->items[next].moved;
        if (job->edited[frame] && (moved || next - first != job->pieces.frames[frame].count))
            SPRQI_TRY(sprqi_error_at(
                error, patch_rebuild_frame(job, frame, drafts->items + first, next - first, error),
                "frame %d", frame));
    }
    return job->pieces.items.failed || job->runs.items.failed ? SPRQI_NO_MEMORY(error) : SPRQ_OK;
}

/* The new files */

static sprq_status patch_copy(sprq_bytes bytes, sprq_blob *copy, sprq_error *error) {
    sprqi_builder builder = {0};
    sprqi_builder_append(&builder, bytes.data, bytes.size);
    return sprqi_builder_finish(&builder, copy, error);
}

static sprq_status patch_write_art(patch_job *job, sprq_error *error) {
    const sprqi_object *object = job->object;
    size_t count = (size_t)object->info.tiles;
    sprqi_builder builder = {0};
    sprqi_builder_extend(&builder, count * 32);
    SPRQI_TRY(sprqi_builder_finish(&builder, &job->art, error));
    SPRQI_TRY(sprq_tiles_encode(SPRQ_TILES_MD, SPRQ_TIER_BEST,
                                sprqi_bytes(object->tiles, count * 64),
                                sprqi_buffer(job->art.data, job->art.size), error));
    if (!object->desc.has_compression)
        return SPRQ_OK;
    sprq_blob plain = job->art;
    sprq_lz_desc codec = {.struct_size = sizeof codec, .format = object->desc.compression};
    memset(&job->art, 0, sizeof job->art);
    sprq_status status =
        sprq_lz_compress(&codec, sprqi_bytes(plain.data, plain.size), &job->art, error);
    sprq_blob_free(&plain);
    /* The games' sources include one file after another, and the next may need an even address. */
    if (status == SPRQ_OK && job->art.size % 2 != 0) {
        plain = job->art; /* a blob has a zero after its last byte, which becomes the padding */
        memset(&job->art, 0, sizeof job->art);
        status = patch_copy(sprqi_bytes(plain.data, plain.size + 1), &job->art, error);
        sprq_blob_free(&plain);
    }
    return status;
}

static sprq_status patch_write_set(const sprqi_document *document, const patch_set *set,
                                   sprq_blob *file, sprq_error *error) {
    sprqi_frames_source source = {.kind = document->assembly.kind,
                                  .format = document->format,
                                  .frames = set->frames,
                                  .items = set->items.data,
                                  .frame_count = set->frame_count,
                                  .item_count = set->items.size / set->item_size};
    return sprqi_error_at(error, sprqi_document_edit(document, &source, file, error), "the %s",
                          source.kind->name);
}

/* One file may hold both tables. It is then edited twice, and given twice. */
static sprq_status patch_write_sets(patch_job *job, sprq_bytes mappings, sprq_bytes dplc,
                                    sprq_error *error) {
    sprqi_object *object = job->object;
    SPRQI_TRY(patch_write_set(&object->mappings, &job->pieces, &job->mappings, error));
    if (!object->has_dplc)
        return patch_copy(dplc, &job->dplc, error);
    if (mappings.size != dplc.size || memcmp(mappings.data, dplc.data, dplc.size) != 0)
        return patch_write_set(&object->dplc, &job->runs, &job->dplc, error);
    sprq_frames_desc choice = {.table = object->desc.dplc_table};
    sprqi_document_close(&object->dplc);
    SPRQI_TRY(sprqi_document_open(&object->dplc, sprqi_dplc_kind(), object->desc.dplc_format,
                                  sprqi_bytes(job->mappings.data, job->mappings.size), &choice,
                                  error));
    SPRQI_TRY(patch_write_set(&object->dplc, &job->runs, &job->dplc, error));
    sprq_blob_free(&job->mappings);
    return patch_copy(sprqi_bytes(job->dplc.data, job->dplc.size), &job->mappings, error);
}

/* Hand-made files can overlap their frames in ways that an edit upsets, so the result is drawn. */
static sprq_status patch_check(patch_job *job, sprq_error *error) {
    sprq_sonic_sheet_desc desc = job->object->desc;
    desc.struct_size = sizeof desc;
    desc.has_dplc_format = true;
    SPRQI_TRY(sprqi_object_open(&desc, sprqi_bytes(job->art.data, job->art.size),
                                sprqi_bytes(job->mappings.data, job->mappings.size),
                                sprqi_bytes(job->dplc.data, job->dplc.size), &job->patched, error));
    for (int frame = 0; frame < job->frames; frame++) {
        bool differs = false;
        SPRQI_TRY(sprqi_error_at(error,
                                 patch_compare_frame(job, job->patched, frame, &differs, error),
                                 "frame %d", frame));
        if (differs)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "frame %d would not look as it does on the sheet", frame);
    }
    return SPRQ_OK;
}

static sprq_status patch_run(patch_job *job, const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                             sprq_bytes mappings, sprq_bytes dplc, sprq_sonic_sheet_info *info,
                             sprq_error *error) {
    SPRQI_TRY(sprqi_object_open(desc, art, mappings, dplc, &job->object, error));
    SPRQI_TRY(patch_read_grid(job, error));
    sprq_sonic_sheet_info before = *info = job->object->info;
    job->frames = before.frames;
    for (int frame = 0; frame < job->cells; frame++)
        SPRQI_TRY(sprqi_error_at(error, patch_draft_frame(job, frame, error), "frame %d", frame));
    if (job->edited_frames == 0) {
        SPRQI_TRY(patch_copy(art, &job->art, error));
        SPRQI_TRY(patch_copy(mappings, &job->mappings, error));
        return patch_copy(dplc, &job->dplc, error);
    }
    SPRQI_TRY(sprqi_object_place_drafts(job->object, job->edited, &job->drafts, error));
    SPRQI_TRY(patch_rebuild_frames(job, error));
    SPRQI_TRY(job->object->art_changed
                  ? sprqi_error_at(error, patch_write_art(job, error), "the art")
                  : patch_copy(art, &job->art, error));
    SPRQI_TRY(patch_write_sets(job, mappings, dplc, error));
    SPRQI_TRY(sprqi_error_at(error, patch_check(job, error), "once patched"));
    *info = job->patched->info;
    info->edited_frames = job->edited_frames;
    info->added_tiles = info->tiles - before.tiles;
    info->added_loaded_tiles = info->loaded_tiles - before.loaded_tiles;
    return SPRQ_OK;
}

sprq_status sprq_sonic_sheet_patch(const sprq_sonic_sheet_desc *desc, const sprq_image *sheet,
                                   sprq_bytes art, sprq_bytes mappings, sprq_bytes dplc,
                                   sprq_blob *new_art, sprq_blob *new_mappings, sprq_blob *new_dplc,
                                   sprq_sonic_sheet_info *info, sprq_error *error) {
    SPRQI_REQUIRE(new_art, error);
    SPRQI_REQUIRE(new_mappings, error);
    SPRQI_REQUIRE(new_dplc, error);
    patch_job *job = SPRQI_NEW(patch_job, 1);
    if (!job)
        return SPRQI_NO_MEMORY(error);
    sprq_sonic_sheet_info made;
    job->sheet = sheet;
    sprq_status status = patch_run(job, desc, art, mappings, dplc, &made, error);
    if (status != SPRQ_OK) {
        sprq_blob_free(&job->art);
        sprq_blob_free(&job->mappings);
        sprq_blob_free(&job->dplc);
    } else if (info) {
        *info = made;
        info->cell_size = job->cell.width;
    }
    *new_art = job->art;
    *new_mappings = job->mappings;
    *new_dplc = job->dplc;
    sprqi_object_destroy(job->object);
    sprqi_object_destroy(job->patched);
    sprq_image_free(&job->old);
    sprq_image_free(&job->cell);
    sprqi_free(job->drafts.items);
    sprqi_free(job->pieces.items.data);
    sprqi_free(job->runs.items.data);
    sprqi_free(job);
    return status;
}
