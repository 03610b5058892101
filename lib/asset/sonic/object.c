/* Opening a Sonic object's files, and drawing its frames. */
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
    sprq_lz_desc codec;
    sprq_blob plain;
    memset(&codec, 0, sizeof codec);
    codec.struct_size = sizeof codec;
    codec.format = object->desc.compression;
    codec.max_size = (size_t)SPRQ_SONIC_SHEET_MAX_TILES * 32;
    SPRQI_TRY(sprq_lz_decode(&codec, art, &plain, NULL, error));
    sprq_status status = object_take_tiles(object, sprqi_bytes(plain.data, plain.size), error);
    sprq_blob_free(&plain);
    return status;
}

static sprq_status object_read_set(sprqi_document *document, const sprqi_frames_kind *kind,
                                   int format, sprq_bytes data, const char *table,
                                   sprq_error *error) {
    sprq_frames_desc choice;
    memset(&choice, 0, sizeof choice);
    choice.table = table;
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

/* Drawing */

/* Draws the tile whose corner is `left` and `top`, and says whether what shows was within the cell.
 */
static bool object_draw_tile(const sprqi_object_tile *tile, int flags, int line, int left, int top,
                             const sprq_image *cell) {
    int flip_x = flags & SPRQ_SPRITE_FLIP_X ? 7 : 0, flip_y = flags & SPRQ_SPRITE_FLIP_Y ? 7 : 0;
    for (int y = 0; y < 8; y++) {
        const uint8_t *colours = tile->pixels + (ptrdiff_t)(y ^ flip_y) * 8;
        uint8_t *row =
            top + y >= 0 && top + y < cell->height ? sprqi_image_row(cell, top + y) : NULL;
        for (int x = 0; x < 8; x++) {
            if (colours[x ^ flip_x] == 0)
                continue;
            if (!row || left + x < 0 || left + x >= cell->width)
                return false;
            row[left + x] = (uint8_t)(line * 16 + colours[x ^ flip_x]);
        }
    }
    return true;
}

bool sprqi_object_draw_frame(sprqi_object *object, int frame, const sprq_image *cell) {
    int count;
    const sprq_piece *pieces = sprqi_object_load_frame(object, frame, &count);
    while (count-- > 0) {
        const sprq_piece *piece = &pieces[count];
        for (int x = 0; x < piece->width; x += 8)
            for (int y = 0; y < piece->height; y += 8) {
                int32_t tile = sprqi_object_art_tile(
                    object, piece->tile + sprqi_object_pixel_number(piece, x, y) / 64);
                if (tile < object->info.tiles &&
                    !object_draw_tile(
                        &object->tiles[tile], piece->flags, sprqi_object_piece_line(object, piece),
                        cell->width / 2 + piece->x + x, cell->height / 2 + piece->y + y, cell))
                    return false;
            }
    }
    return true;
}

static sprq_status object_draw_sheet(sprqi_object *object, sprq_image *sheet, sprq_error *error) {
    sprq_sonic_sheet_info *info = &object->info;
    int wanted = object->desc.cell_size;
    if (info->cell_size > SPRQ_SONIC_SHEET_MAX_CELL)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT,
                          "the frames need cells of %d pixels, past the limit of %d",
                          info->cell_size, SPRQ_SONIC_SHEET_MAX_CELL);
    if (wanted != 0 &&
        (wanted % 16 != 0 || wanted < info->cell_size || wanted > SPRQ_SONIC_SHEET_MAX_CELL))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "the size of these cells must be a multiple of 16 from %d to %d",
                          info->cell_size, SPRQ_SONIC_SHEET_MAX_CELL);
    info->cell_size = SPRQI_MAX(info->cell_size, wanted);
    int rows = (info->frames + SPRQ_SONIC_SHEET_COLUMNS - 1) / SPRQ_SONIC_SHEET_COLUMNS;
    SPRQI_TRY(sprq_image_create(
        SPRQ_SONIC_SHEET_COLUMNS * info->cell_size, rows * info->cell_size, SPRQ_PIXEL_INDEX8,
        sprqi_bytes(object->colours, sizeof object->colours), sheet, error));
    for (int frame = 0; frame < info->frames; frame++) {
        sprq_image cell = sprqi_object_cell(sheet, frame);
        sprqi_object_draw_frame(object, frame, &cell);
    }
    return SPRQ_OK;
}

sprq_status sprq_sonic_sheet_draw(const sprq_sonic_sheet_desc *desc, sprq_bytes art,
                                  sprq_bytes mappings, sprq_bytes dplc, sprq_image *sheet,
                                  sprq_sonic_sheet_info *info, sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    memset(sheet, 0, sizeof *sheet);
    sprqi_object *object;
    sprq_status status = sprqi_object_open(desc, art, mappings, dplc, &object, error);
    if (status == SPRQ_OK)
        status = object_draw_sheet(object, sheet, error);
    if (status == SPRQ_OK && info)
        *info = object->info;
    sprqi_object_destroy(object);
    return status;
}
