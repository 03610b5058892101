/* Covers that are laid in one pass: the plain grid, and rows or columns of sprites. */
#include "asset/sheet/cover.h"

static const sprqi_cover_piece *cover_smallest_shape(const sprqi_cover_rules *rules, int width,
                                                     int height) {
    const sprqi_cover_piece *shape = rules->shapes, *largest = shape + rules->shape_count - 1;
    while (shape->width < SPRQI_MIN(width, largest->width) ||
           shape->height < SPRQI_MIN(height, largest->height))
        shape++;
    return shape;
}

static bool cover_lay(sprqi_cover_job *job, sprqi_cover_piece piece, sprqi_cover *cover) {
    sprqi_box bounds = job->rules.bounds;
    if (cover->count == SPRQI_COVER_PIECES)
        return false;
    piece.x = (int16_t)SPRQI_MAX(SPRQI_MIN(piece.x, bounds.right - piece.width), 0);
    piece.y = (int16_t)SPRQI_MAX(SPRQI_MIN(piece.y, bounds.bottom - piece.height), bounds.top);
    piece.stored = sprqi_figure_stored(&job->figure, piece, piece.x, piece.x) != 0;
    sprqi_figure_lay(&job->figure, piece);
    cover->pieces[cover->count++] = piece;
    return true;
}

bool sprqi_cover_add(sprqi_cover_job *job, sprqi_cover_piece piece, bool leftward, bool upward,
                     sprqi_cover *cover) {
    if (job->rules.shape_count == 1)
        return cover_lay(job, piece, cover);
    sprqi_box box = sprqi_figure_reach(&job->figure, piece);
    sprqi_cover_piece laid =
        *cover_smallest_shape(&job->rules, box.right - box.left, box.bottom - box.top);
    int x = leftward ? box.right - laid.width : box.left;
    int y = upward ? box.bottom - laid.height : box.top;
    /* A shape of less area may still be longer than the piece, and then starts where that does. */
    laid.x = (int16_t)SPRQI_MAX(SPRQI_MIN(x, piece.x + piece.width - laid.width), piece.x);
    laid.y = (int16_t)SPRQI_MAX(SPRQI_MIN(y, piece.y + piece.height - laid.height), piece.y);
    laid.palette = piece.palette;
    return cover_lay(job, laid, cover);
}

/* Gives a piece its best palette, and says whether it then covers any uncovered pixel. */
static bool cover_is_useful(const sprqi_figure *figure, sprqi_cover_piece *piece) {
    piece->palette = sprqi_figure_best_palette(figure, *piece);
    return sprqi_figure_reach(figure, *piece).right > 0;
}

bool sprqi_cover_grid(sprqi_cover_job *job, bool keep_blank, sprqi_cover *cover) {
    const sprqi_cover_rules *rules = &job->rules;
    sprqi_cover_piece cell = *cover_smallest_shape(rules, rules->frame_width, rules->frame_height);
    sprqi_figure_reset(&job->figure, true);
    cover->count = 0;
    for (int y = 0; y < rules->frame_height; y += cell.height)
        for (int x = 0; x < rules->frame_width; x += cell.width) {
            sprqi_cover_piece piece =
                *cover_smallest_shape(rules, SPRQI_MIN(cell.width, rules->frame_width - x),
                                      SPRQI_MIN(cell.height, rules->frame_height - y));
            piece.x = (int16_t)x;
            piece.y = (int16_t)y;
            for (bool due = keep_blank; cover_is_useful(&job->figure, &piece) || due; due = false)
                if (!cover_lay(job, piece, cover))
                    return false;
        }
    return true;
}

/* The first column from x on in which a row of pieces has an uncovered pixel, or the box's right.
 */
static int cover_next_column(const sprqi_figure *figure, sprqi_cover_piece row, int x) {
    int end = SPRQI_MIN(row.y + row.height, figure->box.bottom);
    for (; x < figure->box.right; x += 64) {
        uint64_t columns = 0;
        for (int y = SPRQI_MAX(row.y, figure->box.top); y < end; y++)
            columns |= sprqi_figure_bits(figure, figure->uncovered, x, y, 64);
        if (columns)
            return x + sprqi_lowest_bit(columns);
    }
    return figure->box.right;
}

/* Moves a piece left as little as makes it need no new tiles, if there is such a place. */
static void cover_move_to_stored(const sprqi_figure *figure, sprqi_cover_piece *piece) {
    int left = SPRQI_MAX(piece->x + 1 - piece->width, 0);
    uint64_t places = sprqi_figure_stored(figure, *piece, left, piece->x);
    sprqi_cover_piece moved = *piece;
    moved.x = (int16_t)(places ? left + sprqi_highest_bit(places) : left);
    if (places && sprqi_figure_reach(figure, moved).right > 0)
        *piece = moved;
}

/* Rows of sprites never share a line, so each line has as few as its row's outline allows. */
static bool cover_in_rows(sprqi_cover_job *job, int top, bool reuse, sprqi_cover *cover) {
    sprqi_figure *figure = &job->figure;
    sprqi_cover_piece row = job->rules.shapes[job->rules.shape_count - 1], line = row;
    line.height = 1;
    for (row.y = (int16_t)top; row.y < figure->box.bottom; row.y = line.y) {
        for (int x = figure->box.left;
             (x = cover_next_column(figure, row, x)) < figure->box.right;) {
            sprqi_cover_piece piece = row;
            piece.x = (int16_t)x;
            piece.palette = sprqi_figure_best_palette(figure, piece);
            if (reuse)
                cover_move_to_stored(figure, &piece);
            if (!sprqi_cover_add(job, piece, false, false, cover))
                return false;
        }
        line.y = (int16_t)(row.y + row.height);
        while (line.y < figure->box.bottom &&
               cover_next_column(figure, line, figure->box.left) == figure->box.right)
            line.y++;
    }
    return true;
}

/* With one palette, a line has at most one sprite of each column. */
static bool cover_in_columns(sprqi_cover_job *job, int left, sprqi_cover *cover) {
    sprqi_figure *figure = &job->figure;
    sprqi_cover_piece piece = job->rules.shapes[job->rules.shape_count - 1];
    for (int x = left; x < figure->box.right; x += piece.width)
        for (int y = figure->box.top; y < figure->box.bottom; y++)
            while (sprqi_figure_bits(figure, figure->uncovered, x, y, piece.width)) {
                piece.x = (int16_t)x;
                piece.y = (int16_t)y;
                piece.palette = sprqi_figure_best_palette(figure, piece);
                if (!sprqi_cover_add(job, piece, false, false, cover))
                    return false;
            }
    return true;
}

sprqi_cover_lines sprqi_cover_measure(const sprqi_cover_job *job, const sprqi_cover *cover) {
    typedef struct line_change {
        int16_t sprites, pixels;
    } line_change;
    line_change changes[SPRQI_FIGURE_ROWS + SPRQI_SPRITE_SIDE];
    int top = job->figure.box.top, bottom = top;
    for (int i = 0; i < cover->count; i++) {
        top = SPRQI_MIN(top, cover->pieces[i].y);
        bottom = SPRQI_MAX(bottom, cover->pieces[i].y + cover->pieces[i].height);
    }
    memset(changes, 0, (size_t)(bottom - top + 1) * sizeof *changes);
    for (int i = 0; i < cover->count; i++) {
        sprqi_cover_piece piece = cover->pieces[i];
        line_change *first = changes + (piece.y - top), *after = first + piece.height;
        first->sprites++;
        first->pixels = (int16_t)(first->pixels + piece.width);
        after->sprites--;
        after->pixels = (int16_t)(after->pixels - piece.width);
    }
    sprqi_cover_lines lines = {0};
    lines.excess = SPRQI_MAX(cover->count - job->aims.sprites, 0) * SPRQI_SPRITE_SIDE;
    for (int y = 0, sprites = 0, pixels = 0; y < bottom - top; y++) {
        sprites += changes[y].sprites;
        pixels += changes[y].pixels;
        lines.busiest = sprites > lines.sprites ? 1 : lines.busiest + (sprites == lines.sprites);
        lines.sprites = SPRQI_MAX(lines.sprites, sprites);
        lines.pixels = SPRQI_MAX(lines.pixels, pixels);
        lines.excess += SPRQI_MAX(sprites - job->rules.line_sprites, 0) +
                        SPRQI_MAX(pixels - job->rules.line_pixels + 7, 0) / 8;
    }
    return lines;
}

/* The best cover so far, and the one being tried. */
typedef struct cover_search {
    sprqi_cover_job *job;
    sprqi_cover *best, trial;
    int64_t line_cost, size_cost;
} cover_search;

/* Keeps the trial if it is complete and better, and makes ready for the next. */
static void cover_keep_if_better(cover_search *search, bool complete) {
    sprqi_cover_job *job = search->job;
    int64_t lines = sprqi_cover_line_cost(job, sprqi_cover_measure(job, &search->trial));
    int64_t size = sprqi_cover_size_cost(job, &search->trial);
    if (complete &&
        (lines < search->line_cost || (lines == search->line_cost && size < search->size_cost))) {
        sprqi_cover_copy(search->best, &search->trial);
        search->line_cost = lines;
        search->size_cost = size;
    }
    search->trial.count = 0;
    sprqi_figure_reset(&job->figure, true);
}

bool sprqi_cover_start(sprqi_cover_job *job, sprqi_cover *cover) {
    sprqi_box box = job->figure.box;
    sprqi_cover_piece largest = job->rules.shapes[job->rules.shape_count - 1];
    cover_search search;
    sprqi_cover *trial = &search.trial;
    search.job = job;
    search.best = cover;
    search.line_cost = search.size_cost = INT64_MAX;
    cover->count = trial->count = 0;
    sprqi_figure_reset(&job->figure, true);
    cover_keep_if_better(&search, cover_in_rows(job, box.top, false, trial));
    cover_keep_if_better(&search, sprqi_cover_grid(job, false, trial));
    if (cover->count == 1)
        return true;
    for (int top = box.top; top > box.top - largest.height; top--)
        for (int reuse = top == box.top; reuse <= job->figure.has_stored; reuse++)
            cover_keep_if_better(&search, cover_in_rows(job, top, reuse, trial));
    for (int left = box.left; left > box.left - largest.width && left >= 0; left--)
        cover_keep_if_better(&search, cover_in_columns(job, left, trial));
    return cover->count > 0;
}
