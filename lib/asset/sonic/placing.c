/* Finding places in an object's art for the tiles of its edited frames. */
#include "asset/sonic/object.h"

typedef enum object_tile_use {
    OBJECT_TILE_UNUSED, /* by these mappings, so perhaps by others: it stays as it is */
    OBJECT_TILE_FREE,   /* only edited frames used it */
    OBJECT_TILE_KEPT
} object_tile_use;

typedef struct object_store {
    sprqi_object *object;
    uint8_t *uses;   /* an object_tile_use for each tile */
    int32_t reach;   /* the tiles that mappings or DPLCs can name */
    int32_t foreign; /* the first tile past the art that a frame names; the art must not reach it */
    size_t item_count; /* of the frames that have been marked */
} object_store;

static void object_store_mark(object_store *store, int32_t tile, object_tile_use use) {
    if (tile < store->object->info.tiles)
        store->uses[tile] = (uint8_t)SPRQI_MAX(store->uses[tile], (uint8_t)use);
    else
        store->foreign = SPRQI_MIN(store->foreign, tile);
}

static sprq_tile_run object_store_tiles_of(const sprqi_object *object, const void *items,
                                           size_t item) {
    if (object->has_dplc)
        return ((const sprq_tile_run *)items)[item];
    const sprq_piece *piece = (const sprq_piece *)items + item;
    sprq_tile_run run = {piece->tile, (uint16_t)sprqi_object_piece_tiles(piece)};
    return run;
}

/* `edited` is NULL for another table of the file, all of whose frames keep their tiles. */
static sprq_status object_store_mark_set(object_store *store, const sprqi_frames_read_set *set,
                                         const bool *edited, sprq_error *error) {
    const sprqi_object *object = store->object;
    for (size_t frame = 0; frame < set->frame_count; frame++) {
        sprq_frame items = set->frames[frame];
        bool is_free = edited && edited[frame] && !object->desc.append;
        store->item_count += items.count;
        SPRQI_TRY(sprqi_document_check_items(store->item_count, error));
        for (uint32_t i = 0; i < items.count && sprqi_object_frame_uses_art(object, (int)frame);
             i++) {
            sprq_tile_run run = object_store_tiles_of(object, set->items, items.first + i);
            for (int tile = 0; tile < run.count; tile++)
                object_store_mark(store, run.first + tile,
                                  is_free ? OBJECT_TILE_FREE : OBJECT_TILE_KEPT);
        }
    }
    return SPRQ_OK;
}

/* A table that does not read as this kind is of the other, in a file that has both. */
static sprq_status object_store_mark_uses(object_store *store, const bool *edited,
                                          sprq_error *error) {
    const sprqi_object *object = store->object;
    const sprqi_document *document = object->has_dplc ? &object->dplc : &object->mappings;
    SPRQI_TRY(object_store_mark_set(store, &document->set, edited, error));
    for (size_t table = 0; table < document->assembly.table_count; table++) {
        if (table == document->table)
            continue;
        sprqi_frames_read_set set;
        sprq_error cause;
        sprq_status status = sprqi_document_read_table(document, table, 0, &set, &cause);
        if (status == SPRQ_ERROR_DATA) {
            store->item_count += set.item_count;
            SPRQI_TRY(sprqi_document_check_items(store->item_count, error));
            continue;
        }
        if (status != SPRQ_OK)
            return SPRQI_FAIL(error, status, "%s", cause.message);
        status = object_store_mark_set(store, &set, NULL, error);
        sprqi_frames_free(&set);
        SPRQI_TRY(status);
    }
    return SPRQ_OK;
}

static bool object_store_holds(const object_store *store, int32_t tile, const uint8_t *pixels) {
    return tile < store->object->info.tiles && memcmp(&store->object->tiles[tile], pixels, 64) == 0;
}

static void object_store_take(object_store *store, sprqi_draft *draft) {
    for (int i = 0; i < sprqi_object_piece_tiles(&draft->piece); i++) {
        if (draft->tiles[i] >= store->object->info.tiles)
            continue;
        const uint8_t *pixels = draft->pixels + (ptrdiff_t)i * 64;
        store->object->art_changed |= !object_store_holds(store, draft->tiles[i], pixels);
        memcpy(&store->object->tiles[draft->tiles[i]], pixels, 64);
        store->uses[draft->tiles[i]] = OBJECT_TILE_KEPT;
    }
    draft->is_placed = true;
}

/* Whether a repainted piece can have its old tiles. One that the art lacks must be left blank. */
static bool object_store_can_stay(const object_store *store, const sprqi_draft *draft,
                                  bool may_write) {
    static const sprqi_object_tile blank = {{0}};
    for (int i = 0; i < sprqi_object_piece_tiles(&draft->piece); i++) {
        const uint8_t *pixels = draft->pixels + (ptrdiff_t)i * 64;
        int32_t tile = draft->tiles[i];
        if (tile >= store->object->info.tiles
                ? memcmp(pixels, &blank, sizeof blank) != 0
                : !object_store_holds(store, tile, pixels) &&
                      !(may_write && store->uses[tile] == OBJECT_TILE_FREE))
            return false;
        for (int j = 0; j < i; j++)
            if (draft->tiles[j] == tile &&
                memcmp(draft->pixels + (ptrdiff_t)j * 64, pixels, 64) != 0)
                return false;
    }
    return true;
}

/* The first run of tiles that is the draft's already or, if `may_write`, can be made so; or -1. */
static int32_t object_store_find_run(const object_store *store, const sprqi_draft *draft,
                                     bool may_write) {
    const sprqi_object *object = store->object;
    int count = sprqi_object_piece_tiles(&draft->piece), tiles = object->info.tiles;
    int step = object->desc.two_player && !object->has_dplc ? 2 : 1;
    int32_t end = SPRQI_MIN(may_write ? store->foreign : tiles, store->reach);
    for (int32_t first = 0; first + count <= end; first += step) {
        int i = 0;
        while (i < count &&
               ((may_write && (first + i >= tiles || store->uses[first + i] == OBJECT_TILE_FREE)) ||
                object_store_holds(store, first + i, draft->pixels + (ptrdiff_t)i * 64)))
            i++;
        if (i == count)
            return first;
    }
    return -1;
}

static sprq_status object_store_move(object_store *store, sprqi_draft *draft, sprq_error *error) {
    sprqi_object *object = store->object;
    int count = sprqi_object_piece_tiles(&draft->piece);
    for (int i = 0; i < count && draft->is_old; i++)
        if (draft->tiles[i] >= SPRQI_MIN(store->foreign, object->info.tiles))
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                              "the edit changes a piece that uses tiles which the art lacks");
    int32_t first = object_store_find_run(store, draft, false);
    first = first >= 0 ? first : object_store_find_run(store, draft, true);
    if (first < 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the art has no room for %d more tiles, as %s %d",
                          count,
                          store->foreign < store->reach ? "frames use other art from tile"
                                                        : "the format names no tile from",
                          (int)SPRQI_MIN(store->foreign, store->reach));
    if (!sprqi_reserve(&object->tiles, &object->tile_capacity, (size_t)first + (size_t)count,
                       sizeof *object->tiles))
        return SPRQI_NO_MEMORY(error);
    object->art_changed |= object->info.tiles < first + count;
    for (; object->info.tiles < first + count; object->info.tiles++)
        memset(&object->tiles[object->info.tiles], 0, sizeof *object->tiles);
    for (int i = 0; i < count; i++)
        draft->tiles[i] = first + i;
    draft->moved = true;
    object_store_take(store, draft);
    return SPRQ_OK;
}

/* Pieces that did not change keep their tiles first, then those that can be repainted where they
 * are, and the rest take what is left. */
static sprq_status object_store_place(object_store *store, sprqi_drafts *drafts,
                                      sprq_error *error) {
    for (int may_write = 0; may_write < 2; may_write++)
        for (size_t i = 0; i < drafts->count; i++) {
            sprqi_draft *draft = &drafts->items[i];
            if (draft->is_old && !draft->is_placed &&
                object_store_can_stay(store, draft, may_write))
                object_store_take(store, draft);
        }
    for (size_t i = 0; i < drafts->count; i++)
        if (!drafts->items[i].is_placed)
            SPRQI_TRY(sprqi_error_at(error, object_store_move(store, &drafts->items[i], error),
                                     "frame %d", drafts->items[i].frame));
    return SPRQ_OK;
}

sprq_status sprqi_object_place_drafts(sprqi_object *object, const bool *edited,
                                      sprqi_drafts *drafts, sprq_error *error) {
    object_store store;
    store.object = object;
    store.item_count = 0;
    store.foreign = INT32_MAX;
    store.reach =
        object->has_dplc && object->dplc.format == SPRQ_DPLC_S2 ? 4096 : SPRQI_OBJECT_VRAM_TILES;
    store.uses = SPRQI_NEW(uint8_t, (size_t)SPRQI_MAX(object->info.tiles, store.reach));
    sprq_status status =
        store.uses ? object_store_mark_uses(&store, edited, error) : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK)
        status = object_store_place(&store, drafts, error);
    sprqi_free(store.uses);
    return status;
}
