/* The pieces of an edited frame: its old ones repainted if they can show it, or else a new cut. */
#include "asset/sonic/object.h"
#include "sprq/sheet.h"
#include "sprq/tiles.h"

static sprq_status drafts_add(sprqi_drafts *drafts, int frame, sprq_piece piece,
                              sprqi_draft **draft, sprq_error *error) {
    if (drafts->count == SPRQ_SONIC_SHEET_MAX_ITEMS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "the edited frames have over %d pieces",
                          SPRQ_SONIC_SHEET_MAX_ITEMS);
    if (!sprqi_reserve(&drafts->items, &drafts->capacity, drafts->count + 1, sizeof *drafts->items))
        return SPRQI_NO_MEMORY(error);
    *draft = &drafts->items[drafts->count++];
    memset(*draft, 0, sizeof **draft);
    (*draft)->frame = frame;
    (*draft)->piece = piece;
    return SPRQ_OK;
}

/* The pixel of a draft at a point measured from the object's position, or NULL. */
static uint8_t *drafts_pixel_at(sprqi_draft *draft, int x, int y) {
    const sprq_piece *piece = &draft->piece;
    if (x < piece->x || x >= piece->x + piece->width || y < piece->y ||
        y >= piece->y + piece->height)
        return NULL;
    return &draft->pixels[sprqi_object_pixel_number(piece, x - piece->x, y - piece->y)];
}

/* Repainting */

/* Gives the point to the first piece that has its palette line, and clears those in front. */
static bool drafts_paint(const sprqi_object *object, sprqi_draft *drafts, int count, int x, int y,
                         int index) {
    for (int i = 0; i < count; i++) {
        uint8_t *pixel = drafts_pixel_at(&drafts[i], x, y);
        if (!pixel)
            continue;
        bool shows = index != 0 && sprqi_object_piece_line(object, &drafts[i].piece) == index / 16;
        *pixel = (uint8_t)(shows ? index % 16 : 0);
        if (shows)
            return true;
    }
    return index == 0;
}

/* Fills `rest` with the pixels that no piece could take. */
static void drafts_repaint(const sprqi_object *object, sprqi_draft *drafts, int count,
                           const sprq_image *old, const sprq_image *cell, const sprq_image *rest) {
    int centre = cell->width / 2;
    for (int y = 0; y < cell->height; y++) {
        const uint8_t *before = sprqi_image_row(old, y), *after = sprqi_image_row(cell, y);
        for (int x = 0; x < cell->width; x++)
            if (before[x] != after[x] &&
                !drafts_paint(object, drafts, count, x - centre, y - centre, after[x]))
                sprqi_image_row(rest, y)[x] = after[x];
    }
}

static bool drafts_lacks_tiles(const sprqi_object *object, const sprqi_draft *draft) {
    for (int i = 0; i < sprqi_object_piece_tiles(&draft->piece); i++)
        if (draft->tiles[i] >= object->info.tiles)
            return true;
    return false;
}

/* Pieces that were blank before stay, as games use them to fill lines. */
static bool drafts_was_erased(const sprqi_object *object, const sprqi_draft *draft) {
    static const sprqi_object_tile blank = {{0}};
    bool showed = false;
    for (int i = 0; i < sprqi_object_piece_tiles(&draft->piece); i++) {
        if (draft->tiles[i] >= object->info.tiles ||
            memcmp(draft->pixels + (ptrdiff_t)i * 64, &blank, sizeof blank) != 0)
            return false;
        showed |= memcmp(&object->tiles[draft->tiles[i]], &blank, sizeof blank) != 0;
    }
    return showed;
}

/* Cutting anew */

/* A pixel has the priority of the old piece in front there, or else that of the frame's first. */
static int drafts_priority_at(const sprq_piece *pieces, int count, int x, int y) {
    for (const sprq_piece *piece = pieces; piece < pieces + count; piece++)
        if (x >= piece->x && x < piece->x + piece->width && y >= piece->y &&
            y < piece->y + piece->height)
            return piece->priority;
    return pieces->priority;
}

/* Cuts `layer`, whose pixels are colours of one line. Its corner is at the position of `model`,
 * which also gives the palette and priority. */
static sprq_status drafts_cut(const sprqi_object *object, int frame, const sprq_image *layer,
                              sprq_piece model, sprqi_drafts *drafts, sprq_error *error) {
    sprq_sheet_desc desc = {.struct_size = sizeof desc, .system = SPRQ_SYSTEM_MD};
    desc.keep_indices = desc.has_pivot = desc.fewest_tiles = true;
    desc.pivot_x = -model.x;
    desc.pivot_y = -model.y;
    desc.two_player = object->desc.two_player;
    sprq_sheet *sheet;
    SPRQI_TRY(sprq_sheet_cut(&desc, layer, &sheet, error));
    const sprq_mappings *cut = sprq_sheet_mappings(sheet);
    const uint8_t *tiles = (const uint8_t *)sprq_sheet_tiles(sheet).data;
    sprq_status status = SPRQ_OK;
    for (size_t i = 0; i < cut->piece_count && status == SPRQ_OK; i++) {
        sprq_piece piece = cut->pieces[i];
        size_t count = (size_t)sprqi_object_piece_tiles(&piece);
        sprqi_draft *draft;
        piece.palette = model.palette;
        piece.priority = model.priority;
        status = drafts_add(drafts, frame, piece, &draft, error);
        if (status == SPRQ_OK)
            status = sprq_tiles_decode(SPRQ_TILES_MD, SPRQ_TIER_BEST,
                                       sprqi_bytes(tiles + (size_t)piece.tile * 32, count * 32),
                                       sprqi_buffer(draft->pixels, count * 64), error);
    }
    sprq_sheet_destroy(sheet);
    return status;
}

/* Each palette line and priority is a layer of its own, cropped to what it shows. */
static sprq_status drafts_recut(const sprqi_object *object, int frame, const sprq_piece *old,
                                int old_count, const sprq_image *cell, const sprq_image *layer,
                                sprqi_drafts *drafts, sprq_error *error) {
    int side = cell->width, centre = side / 2;
    bool has_line[4] = {false, false, false, false};
    for (int y = 0; y < side; y++) {
        const uint8_t *row = sprqi_image_row(cell, y);
        for (int x = 0; x < side; x++)
            if (row[x] != 0)
                has_line[row[x] / 16] = true;
    }
    for (int kind = 0; kind < 8; kind++) {
        int line = kind % 4, priority = kind / 4, left = side, top = side, right = 0, bottom = 0;
        for (int y = 0; y < side && has_line[line]; y++) {
            const uint8_t *from = sprqi_image_row(cell, y);
            uint8_t *to = sprqi_image_row(layer, y);
            memset(to, 0, (size_t)side);
            for (int x = 0; x < side; x++) {
                if (from[x] == 0 || from[x] / 16 != line ||
                    drafts_priority_at(old, old_count, x - centre, y - centre) != priority)
                    continue;
                to[x] = from[x] % 16;
                left = SPRQI_MIN(left, x);
                top = SPRQI_MIN(top, y);
                right = SPRQI_MAX(right, x + 1);
                bottom = y + 1;
            }
        }
        if (right == 0)
            continue;
        if (SPRQI_MAX(right - left, bottom - top) > SPRQ_SHEET_MAX_FRAME_SIDE)
            return SPRQI_FAIL(
                error, SPRQ_ERROR_LIMIT,
                "over %d pixels a side cannot be cut anew; draw only within its pieces",
                SPRQ_SHEET_MAX_FRAME_SIDE);
        sprq_piece model;
        memset(&model, 0, sizeof model);
        model.x = (int16_t)(left - centre);
        model.y = (int16_t)(top - centre);
        model.palette = (uint8_t)((line + 4 - object->desc.palette_line) % 4);
        model.priority = (uint8_t)priority;
        sprq_image cropped = sprqi_image_view(layer, left, top, right - left, bottom - top);
        SPRQI_TRY(drafts_cut(object, frame, &cropped, model, drafts, error));
    }
    return SPRQ_OK;
}

/* Choosing between the two */

static sprq_status drafts_copy_pieces(const sprqi_object *object, int frame,
                                      const sprq_piece *pieces, int count, sprqi_drafts *drafts,
                                      sprq_error *error) {
    for (int i = 0; i < count; i++) {
        sprqi_draft *draft;
        SPRQI_TRY(drafts_add(drafts, frame, pieces[i], &draft, error));
        draft->is_old = true;
        for (int j = 0; j < sprqi_object_piece_tiles(&pieces[i]); j++) {
            draft->tiles[j] = sprqi_object_art_tile(object, pieces[i].tile + j);
            if (draft->tiles[j] < object->info.tiles)
                memcpy(draft->pixels + (ptrdiff_t)j * 64, &object->tiles[draft->tiles[j]], 64);
        }
    }
    return SPRQ_OK;
}

/* Whether the new pieces among a frame's drafts are only a small addition to the old ones. */
static bool drafts_add_little(const sprqi_drafts *drafts, size_t first) {
    enum { MOST_PIECES = 2, FEW_TILES = 2 };
    int added_pieces = 0, added_tiles = 0, old_tiles = 0;
    for (size_t i = first; i < drafts->count; i++) {
        const sprqi_draft *draft = &drafts->items[i];
        *(draft->is_old ? &old_tiles : &added_tiles) += sprqi_object_piece_tiles(&draft->piece);
        added_pieces += !draft->is_old;
    }
    return added_pieces <= MOST_PIECES && added_tiles <= SPRQI_MAX(old_tiles / 4, (int)FEW_TILES);
}

static sprq_status drafts_choose(sprqi_object *object, int frame, const sprq_image *old,
                                 const sprq_image *cell, const sprq_image *rest,
                                 const sprq_image *layer, sprqi_drafts *drafts, sprq_error *error) {
    int count;
    const sprq_piece *pieces = sprqi_object_load_frame(object, frame, &count);
    size_t first = drafts->count;
    SPRQI_TRY(drafts_copy_pieces(object, frame, pieces, count, drafts, error));
    bool incomplete = false, may_keep = count > 0;
    for (int i = 0; i < count; i++) {
        incomplete |= drafts_lacks_tiles(object, &drafts->items[first + i]);
        may_keep &=
            !object->desc.two_player || (pieces[i].height % 16 == 0 && pieces[i].tile % 2 == 0);
    }
    if (may_keep) {
        drafts_repaint(object, drafts->items + first, count, old, cell, rest);
        drafts->count = first;
        for (size_t i = first; i < first + (size_t)count; i++)
            if (!drafts_was_erased(object, &drafts->items[i]))
                memmove(&drafts->items[drafts->count++], &drafts->items[i], sizeof *drafts->items);
        SPRQI_TRY(drafts_recut(object, frame, pieces, count, rest, layer, drafts, error));
        if (incomplete || drafts_add_little(drafts, first))
            return SPRQ_OK;
    }
    if (incomplete)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "it uses tiles that the art lacks, which a new cut would lose");

    /* A new frame takes its priority from the object's first piece. */
    static const sprq_piece plain = {0};
    const sprqi_frames_read_set *set = &object->mappings.set;
    if (count == 0)
        pieces = set->item_count ? (const sprq_piece *)set->items : &plain;
    drafts->count = first;
    return drafts_recut(object, frame, pieces, count, cell, layer, drafts, error);
}

sprq_status sprqi_object_draft_frame(sprqi_object *object, int frame, const sprq_image *old,
                                     const sprq_image *cell, sprqi_drafts *drafts,
                                     sprq_error *error) {
    int side = cell->width;
    sprq_image scratch;
    SPRQI_TRY(sprq_image_create(side, 2 * side, SPRQ_PIXEL_INDEX8,
                                sprqi_bytes(object->colours, 16 * sizeof(sprq_rgba)), &scratch,
                                error));
    sprq_image rest = sprqi_image_view(&scratch, 0, 0, side, side),
               layer = sprqi_image_view(&scratch, 0, side, side, side);
    sprq_status status = drafts_choose(object, frame, old, cell, &rest, &layer, drafts, error);
    sprq_image_free(&scratch);
    return status;
}
