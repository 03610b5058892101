#include "asset/sheet/figure.h"

static uint64_t *figure_rows(const sprqi_figure *figure, uint64_t *mask) {
    return mask + figure->box.top * figure->stride;
}

static size_t figure_size(const sprqi_figure *figure) {
    return (size_t)(figure->box.bottom - figure->box.top) * figure->stride * sizeof(uint64_t);
}

static void figure_fill_mask(const sprqi_figure *figure, const uint8_t *numbers, int width,
                             const uint16_t *holders, unsigned palettes, uint64_t *mask) {
    memset(figure_rows(figure, mask), 0, figure_size(figure));
    for (int y = figure->box.top; y < figure->box.bottom; y++)
        for (int x = figure->box.left; x < figure->box.right;) {
            uint64_t word = 0, *place = mask + y * figure->stride + x / 64;
            for (int end = SPRQI_MIN((x | 63) + 1, figure->box.right); x < end; x++)
                word |= (uint64_t)((holders[numbers[y * width + x]] & palettes) != 0) << (x & 63);
            *place = word;
        }
}

void sprqi_figure_read(sprqi_figure *figure, const uint8_t *numbers, int width, sprqi_box box,
                       const uint16_t *holders) {
    unsigned any = 0, all = UINT16_MAX;
    for (int i = box.top * width; i < box.bottom * width; i++) {
        any |= holders[numbers[i]];
        all &= numbers[i] ? holders[numbers[i]] : UINT16_MAX;
    }
    figure->box = box;
    figure->stride = (size_t)(width + 63) / 64 + 1;
    figure->has_stored = false;
    figure->palette_count = 0;
    for (unsigned rest = all ? 1U << sprqi_lowest_bit(all) : any; rest; rest &= rest - 1) {
        int palette = sprqi_lowest_bit(rest);
        figure->palettes[figure->palette_count++] = (uint8_t)palette;
        figure_fill_mask(figure, numbers, width, holders, 1U << palette, figure->shown_by[palette]);
    }
    if (all)
        memcpy(figure_rows(figure, figure->whole),
               figure_rows(figure, figure->shown_by[figure->palettes[0]]), figure_size(figure));
    else
        figure_fill_mask(figure, numbers, width, holders, any, figure->whole);
}

void sprqi_figure_reset(sprqi_figure *figure, bool uncovered) {
    if (uncovered)
        memcpy(figure_rows(figure, figure->uncovered), figure_rows(figure, figure->whole),
               figure_size(figure));
    else
        memset(figure_rows(figure, figure->uncovered), 0, figure_size(figure));
}

SPRQI_INLINE int figure_first_row(const sprqi_figure *figure, sprqi_cover_piece piece) {
    return SPRQI_MAX(piece.y, figure->box.top);
}

SPRQI_INLINE int figure_end_row(const sprqi_figure *figure, sprqi_cover_piece piece) {
    return SPRQI_MIN(piece.y + piece.height, figure->box.bottom);
}

/* The uncovered pixels of a row that a piece would cover. */
SPRQI_INLINE uint64_t figure_gain(const sprqi_figure *figure, sprqi_cover_piece piece, int y) {
    uint64_t uncovered = sprqi_figure_bits(figure, figure->uncovered, piece.x, y, piece.width);
    if (figure->palette_count == 1)
        return uncovered;
    return uncovered & sprqi_figure_bits(figure, figure->shown_by[piece.palette], piece.x, y, 64);
}

sprqi_box sprqi_figure_reach(const sprqi_figure *figure, sprqi_cover_piece piece) {
    sprqi_box box = {0};
    uint64_t columns = 0, rows = 0;
    for (int y = figure_first_row(figure, piece); y < figure_end_row(figure, piece); y++) {
        uint64_t gain = figure_gain(figure, piece, y);
        columns |= gain;
        rows |= (uint64_t)(gain != 0) << (y - piece.y);
    }
    if (columns != 0) {
        box.left = piece.x + sprqi_lowest_bit(columns);
        box.right = piece.x + sprqi_highest_bit(columns) + 1;
        box.top = piece.y + sprqi_lowest_bit(rows);
        box.bottom = piece.y + sprqi_highest_bit(rows) + 1;
    }
    return box;
}

uint8_t sprqi_figure_best_palette(const sprqi_figure *figure, sprqi_cover_piece piece) {
    uint8_t best = figure->palettes[0];
    for (int i = 0, most = 0; i < figure->palette_count && figure->palette_count > 1; i++) {
        int pixels = 0;
        piece.palette = figure->palettes[i];
        for (int y = figure_first_row(figure, piece); y < figure_end_row(figure, piece); y++)
            pixels += sprqi_count_bits(figure_gain(figure, piece, y));
        if (pixels > most) {
            best = piece.palette;
            most = pixels;
        }
    }
    return best;
}

SPRQI_INLINE void figure_mark(sprqi_figure *figure, sprqi_cover_piece piece, bool uncovered) {
    uint64_t within = UINT64_MAX >> (64 - piece.width);
    unsigned shift = (unsigned)piece.x % 64;
    uint64_t words[2] = {within << shift, within >> 1 >> (63 - shift)};
    size_t stride = figure->stride, end = SPRQI_MAX(figure_end_row(figure, piece), 0) * stride;
    for (size_t i = 0; i < 2 && words[i]; i++)
        for (size_t at = figure_first_row(figure, piece) * stride + (unsigned)piece.x / 64 + i;
             at < end; at += stride) {
            uint64_t pixels = words[i] & figure->shown_by[piece.palette][at];
            figure->uncovered[at] =
                uncovered ? figure->uncovered[at] | pixels : figure->uncovered[at] & ~pixels;
        }
}

void sprqi_figure_lay(sprqi_figure *figure, sprqi_cover_piece piece) {
    figure_mark(figure, piece, false);
}

void sprqi_figure_lift(sprqi_figure *figure, sprqi_cover_piece piece) {
    figure_mark(figure, piece, true);
}

int sprqi_figure_widest_row(const sprqi_figure *figure, int sprite_width) {
    int most = 0;
    for (int y = figure->box.top; y < figure->box.bottom; y++) {
        int sprites = 0;
        for (int x = figure->box.left; x < figure->box.right;) {
            uint64_t ahead = sprqi_figure_bits(figure, figure->whole, x, y, 64);
            x += ahead ? sprqi_lowest_bit(ahead) + sprite_width : 64;
            sprites += ahead != 0;
        }
        most = SPRQI_MAX(most, sprites);
    }
    return most;
}
