/* Finding where a frame shows what a stored sprite does, by a hash that rolls along rows and
 * columns. The hashes only steer the search: tiles are shared by comparing their pixels. */
#include "asset/sheet/cutting.h"

/* The odd multipliers of the hash, for a step along a row and a step down a column. */
static const uint64_t reuse_across = 0x9E3779B97F4A7C15U, reuse_down = 0xC2B2AE3D27D4EB4FU;

static uint64_t reuse_power(uint64_t base, int exponent) {
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= base;
    return power;
}

bool sprqi_sheet_remember(const sprqi_cutting *job, const uint8_t *pixels,
                          sprqi_catalogue *hashes) {
    sprqi_cover_piece shape = job->cover.rules.shapes[0];
    hashes->item_size = sizeof(uint64_t);
    for (int flips = 0; flips <= job->flips; flips++) {
        uint8_t flipped[SPRQI_SPRITE_SIDE * SPRQI_SPRITE_SIDE];
        uint64_t hash = 0;
        sprqi_copy_flipped(pixels, shape.width, shape.width, shape.height, flips, flipped);
        for (int x = 0; x < shape.width; x++) {
            uint64_t column = 0;
            for (int y = 0; y < shape.height; y++)
                column = column * reuse_down + flipped[y * shape.width + x];
            hash = hash * reuse_across + column;
        }
        if (sprqi_catalogue_add(hashes, &hash) < 0)
            return false;
    }
    return true;
}

static void reuse_find_with_palette(sprqi_cutting *job, int frame, int palette) {
    sprqi_figure *figure = &job->cover.figure;
    sprqi_box box = figure->box;
    SPRQI_ASSERT(box.left >= 0 && box.right <= SPRQ_SHEET_MAX_FRAME_SIDE);
    const uint8_t *entry_of = job->entry_of[palette];
    int width = job->cover.rules.shapes[0].width, height = job->cover.rules.shapes[0].height;
    uint64_t leaving_row = reuse_power(reuse_down, height);
    uint64_t leaving_column = reuse_power(reuse_across, width);
    static const uint8_t blank[SPRQ_SHEET_MAX_FRAME_SIDE] = {0};
    uint64_t padded[SPRQ_SHEET_MAX_FRAME_SIDE + 2 * SPRQI_SPRITE_SIDE] = {0};
    uint64_t *columns = padded + SPRQI_SPRITE_SIDE;
    memset(figure->stored[palette], 0,
           (box.bottom + SPRQI_SPRITE_SIDE) * figure->stride * sizeof(uint64_t));
    for (int top = box.top + 1 - height; top < box.bottom; top++) {
        int last = top + height - 1;
        const uint8_t *entering =
            last < box.bottom ? sprqi_sheet_frame_row(job, frame, last) : blank;
        const uint8_t *leaving = top > box.top ? sprqi_sheet_frame_row(job, frame, top - 1) : blank;
        for (int x = box.left; x < box.right; x++)
            columns[x] = columns[x] * reuse_down + entry_of[entering[x]] -
                         entry_of[leaving[x]] * leaving_row;
        uint64_t hash = 0;
        uint64_t *row = figure->stored[palette] + (top + SPRQI_SPRITE_SIDE) * figure->stride;
        for (int x = box.left + 1 - width; x < box.right; x++) {
            hash = hash * reuse_across + columns[x + width - 1] - columns[x - 1] * leaving_column;
            if (x >= 0 && hash != 0 && sprqi_catalogue_find(&job->stored, &hash) >= 0)
                row[x / 64] |= (uint64_t)1 << x % 64;
        }
    }
}

void sprqi_sheet_find_stored(sprqi_cutting *job, int frame) {
    sprqi_figure *figure = &job->cover.figure;
    figure->has_stored = job->stored.count > 0;
    for (int i = 0; figure->has_stored && i < figure->palette_count; i++)
        reuse_find_with_palette(job, frame, figure->palettes[i]);
}
