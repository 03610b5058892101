/* Opening a Sonic object's art, mappings and DPLCs. */
#include "asset/sonic/object.h"

#include "sprq/tiles.h"

static sprq_status object_take_tiles(sprqi_object *object, sprq_bytes art, sprq_error *error) {
    size_t count = art.size / 32;
    if (art.size % 32 != 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "%zu bytes are not whole tiles; if they are compressed, name the format "
                          "with --compress",
                          art.size);
    if (count > SPRQ_SONIC_SHEET_MAX_TILES)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "%zu tiles are past the limit of %d", count,
                          SPRQ_SONIC_SHEET_MAX_TILES);
    if (!sprqi_reserve(&object->tiles, &object->tile_capacity, count + 1, sizeof *object->tiles))
        return SPRQI_NO_MEMORY(error);
    object->info.tiles = (int)count;
    return sprq_tiles_decode(SPRQ_TILES_MD, SPRQ_TIER_BEST, art,
                             sprqi_buffer(object->tiles, count * sizeof *object->tiles), error);
}

static sprq_status object_read_art(sprqi_object *object, sprq_bytes art, sprq_error *error) {
    SPRQI_TRY(sprqi_check_size("art", art.data, art.size, 0, error));
    if (!object->desc.has_compression)
        return object_take_tiles(object, art, error);
    sprq_lz_desc codec = {.struct_size = sizeof codec,
                          .format = object->desc.compression,
                          .max_size = (size_t)SPRQ_SONIC_SHEET_MAX_TILES * 32};
    sprq_blob plain;
    SPRQI_TRY(sprq_lz_decode(&codec, art, &plain, NULL, error));
    sprq_status status = object_take_tiles(object, sprqi_bytes(plain.data, plain.size), error);
    sprq_blob_free(&plain);
    return status;
}

static sprq_status object_read_set(sprqi_document *document, const sprqi_frames_kind *kind,
                                   int format, sprq_bytes data, const char *table,
                                   sprq_error *error) {
    sprq_frames_desc choice = {.table = table};
    sprqi_document_close(document);
    SPRQI_TRY(sprqi_document_open(document, kind, format, data, &choice, error));
    size_t items = 0;
    for (size_t i = 0; i < document->set.frame_count; i++)
        items += document->set.frames[i].count;
    if (document->set.frame_count > SPRQ_SONIC_SHEET_MAX_FRAMES ||
        items > SPRQ_SONIC_SHEET_MAX_ITEMS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "%zu frames of %zu %ss are past the limit of %d and %d",
                          document->set.frame_count, items, kind->item_name,
                          SPRQ_SONIC_SHEET_MAX_FRAMES, SPRQ_SONIC_SHEET_MAX_ITEMS);
    return SPRQ_OK;
}

static sprq_status object_read_dplc(sprqi_object *object, sprq_bytes dplc, sprq_error *error) {
    sprq_sonic_sheet_desc *desc = &object->desc;
    const sprqi_frames_kind *kind = sprqi_dplc_kind();
    bool given = desc->has_dplc_format || desc->dplc_format != SPRQ_DPLC_S1;
    if (!given)
        desc->dplc_format = desc->format == SPRQ_MAPPINGS_S1 ? SPRQ_DPLC_S1 : SPRQ_DPLC_S2;
    sprq_status status =
        object_read_set(&object->dplc, kind, desc->dplc_format, dplc, desc->dplc_table, error);
    if (status == SPRQ_ERROR_DATA && !given && desc->format == SPRQ_MAPPINGS_S3K) {
        desc->dplc_format = SPRQ_DPLC_S3K_OBJECT;
        status =
            object_read_set(&object->dplc, kind, desc->dplc_format, dplc, desc->dplc_table, error);
    }
    SPRQI_TRY(status);
    if (object->mappings.table > 0 && object->dplc.assembly.table_count > 1 && !desc->dplc_table)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "there are several tables; choose one with --dplc-table");
    return SPRQ_OK;
}

const sprq_piece *sprqi_object_load_frame(sprqi_object *object, int frame, int *count) {
    const sprqi_frames_read_set *loads = &object->dplc.set, *set = &object->mappings.set;
    object->loaded = *count = 0;
    if (!sprqi_object_frame_uses_art(object, frame))
        return NULL;
    for (uint32_t i = 0; (size_t)frame < loads->frame_count && i < loads->frames[frame].count;
         i++) {
        sprq_tile_run run = ((const sprq_tile_run *)loads->items)[loads->frames[frame].first + i];
        for (int tile = 0; tile < run.count && object->loaded < (int)SPRQI_COUNT(object->vram);
             tile++)
            object->vram[object->loaded++] = run.first + tile;
    }
    *count = (size_t)frame < set->frame_count ? (int)set->frames[frame].count : 0;
    return *count ? (const sprq_piece *)set->items + set->frames[frame].first : NULL;
}

static void object_measure(sprqi_object *object) {
    sprq_sonic_sheet_info *info = &object->info;
    int reach = 1;
    info->frames = (int)object->mappings.set.frame_count;
    info->loaded_tiles = object->has_dplc ? 0 : info->tiles;
    for (int frame = 0, count; frame < info->frames; frame++) {
        const sprq_piece *piece = sprqi_object_load_frame(object, frame, &count);
        bool incomplete = false;
        for (; count > 0; count--, piece++) {
            reach = SPRQI_MAX(reach, SPRQI_MAX(-piece->x, piece->x + piece->width));
            reach = SPRQI_MAX(reach, SPRQI_MAX(-piece->y, piece->y + piece->height));
            for (int i = 0; i < sprqi_object_piece_tiles(piece); i++)
                incomplete |= sprqi_object_art_tile(object, piece->tile + i) >= info->tiles;
        }
        info->incomplete_frames += incomplete;
        info->loaded_tiles = SPRQI_MAX(info->loaded_tiles, object->loaded);
    }
    info->cell_size = (2 * reach + 15) / 16 * 16;
}

sprq_status sprqi_object_open(const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                              sprq_bytes mappings, sprq_bytes dplc, sprqi_object **opened,
                              sprq_error *error) {
    sprqi_object *object = *opened = SPRQI_NEW(sprqi_object, 1);
    if (!object)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprqi_read_desc(&object->desc, sizeof object->desc, desc, error));
    desc = &object->desc;
    if (!desc->has_format && desc->format == SPRQ_MAPPINGS_S1)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "mappings do not say which game they are for; give their format");
    object->desc.has_compression |= desc->compression != SPRQ_LZ_MIO0;
    object->has_dplc = dplc.size > 0;
    SPRQI_TRY(sprqi_check_range("palette_line", desc->palette_line, 0, 3, error));
    SPRQI_TRY(sprqi_check_range("art_first_frame", desc->art_first_frame, 0, INT16_MAX, error));
    SPRQI_TRY(sprqi_check_range("art_frame_count", desc->art_frame_count, 0, INT16_MAX, error));
    SPRQI_TRY(sprqi_object_fill_colours(object, error));
    SPRQI_TRY(sprqi_error_at(error, object_read_art(object, art, error), "the art"));
    SPRQI_TRY(sprqi_error_at(error,
                             object_read_set(&object->mappings, sprqi_mappings_kind(), desc->format,
                                             mappings, desc->table, error),
                             "the mappings"));
    if (object->has_dplc)
        SPRQI_TRY(sprqi_error_at(error, object_read_dplc(object, dplc, error), "the DPLCs"));
    object_measure(object);
    return SPRQ_OK;
}

void sprqi_object_destroy(sprqi_object *object) {
    if (!object)
        return;
    sprqi_document_close(&object->mappings);
    sprqi_document_close(&object->dplc);
    sprqi_free(object->tiles);
    sprqi_free(object);
}
